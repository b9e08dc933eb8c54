/** What can be said anywhere beside a question: whose clock counts, nudges, how long to wait, and who may see. */

import { describeDuration, MINUTE } from "../../../../../common/duration.js";
import type { JsonObject } from "../../../../../common/json.js";
import { find, isAt, says } from "../../../../../language/patterns.js";
import { Scan } from "../../../../../language/scan.js";
import type { Token } from "../../../../../language/tokens.js";
import { readerOf } from "../../../../../language/values/index.js";
import { CLOCK, startIn, timeAfter } from "../../later-times.js";
import { reasonBefore } from "../../phrase.js";
import { PRIVATE, placesIn, TO } from "./answers.js";
import type { Verb } from "./order.js";
import { MEETING, PROPOSING } from "./order.js";

const ALSO = "[<comma>|<stop>] [and]";
const ANSWER = "answer~|reply~|respond~";
const TO_ANSWER = "[to answer|reply|respond]";
const TELL_ME = "(tell me, let me know)";
const OWN_ZONE =
  "[<comma>] [each] (in|at|on|by their|each|everyone|everyones [person] [own|local] (timezone|time|zone|clock, time zone), their [own|local] time, in [the] (timezone, time zone) of each [person], [in] local time)";
const NO_ANSWER = `(has|have|does|do|did not [${ANSWER}] [yet], ignore~|miss~ it, [has|have|is] go~|gone|stay~|is|are [still|being] quiet|silent|late|slow|behind|missing ${TO_ANSWER}, forget~|lag~)`;
const CHASE =
  "nudge|remind|chase|ping|poke [up] ([the] anyone|whoever|those|people|them|him|her|stragglers [up] [once], not responder [once], once)";
const ONE_REMINDER =
  "(with|send~|give~ [them|him|her], &one) a|one [single|gentle] reminder|nudge|poke [to|for [the] anyone|whoever|those|stragglers|latecomers]";
const NUDGE = `${ALSO} [only] (${CHASE}, ${ONE_REMINDER} !(at) &(<comma>|<stop>|and|if|who|that, $), one reminder|nudge (is plenty|enough|fine, will do, only)) [[who|that|if] [they|he|she] ${NO_ANSWER}, if needed|necessary] [once]`;
const NO_NUDGE =
  "[<comma>|<stop>] [and|but|with] (no|without, do not, no need to) nudge~|reminder|remind~|chase~ [them|anyone]";
const MISSING = `[<comma>|<stop>] (and|with|including|plus, along with, with [the] names of, [and] (say|show|list|note|name|flag, ${TELL_ME})) (who|anyone|whoever [who] [still] [has|have|did] not|never ${ANSWER}|say|said|vote~, who is missing, who skipped [it], who stay~|keep~ quiet|silent, not responder, stragglers)`;
const LATE = `<comma>|<stop> [and] (if $someone|somebody ${ANSWER}|is late, late answer|reply|response) [<comma>] [just|simply|should|can] add~|update~|edit~|go~ [it|them] [in|to|into] [the] [post|message]`;
const LATE_TOO = "[<comma>] [and] add~|include~ [any|the] late answer|reply|response|ones [as they come [in]]";
const SAYS =
  "[$someone|somebody|he|she|either, any|one of them, the|their|his|her|any answer|reply] say~|answer~|pick~|vote~|choose~|is";
const OR_SILENT = `[<comma>] or ([if] [$someone|he|she] ${NO_ANSWER}, [says] nothing, [if] [there is] no answer|reply|response)`;
const FLAGGED = `(if|when ${SAYS} <word>|<quote>|<number> [<word>], if not|so) [${OR_SILENT}]`;
const ALERTED = `${TO} [<comma> ${TO}] [and ${TO}]`;
const ALERT = `[only] (tell|alert|ping|dm|notify|warn|message ${ALERTED}, let ${ALERTED} know, post [it] in <channel>)`;
/** "Only tell me if she says no", or "if not, ping @Kim". */
const ONLY_IF = `[<comma>|<stop>] [and|but] (${ALERT} [only] ${FLAGGED}, ${FLAGGED} [<comma>] [then] ${ALERT}) &(<comma>|<stop>, $)`;
const ASKING_AGAIN = [
  "!(is|are) asking [them|him|her] &(what|how|which|where|when|whether|if|for|about)",
  "<comma>|<stop> [so] ask him|her|them [for it] &(and|<comma>|<stop>, $)",
];
const OCCASION = `^ (${MEETING} prep, for (${MEETING}, the|our|my <word> [<word>] !($weekday|$unit|morning))) <colon>|<comma>`;
/** A name for the chore, before its order: "Film night vote, …", "Could we do a weekly pulse?" */
const HEADING = `^ [${PROPOSING}] [a|an|our|the|my] [<word>] [<word>] ${MEETING}|vote|poll|survey [check] <colon>|<comma>|<stop>`;
const OFTEN = "$weekday|daily|weekly|monthly|fortnightly|quarterly|weekday";
const SIGNED = "[<comma>] [along] with (the|todays date [and [their] name], [their] name and [the] date)";
const SILENT_BY = `if $someone|he|she ${NO_ANSWER} by (${CLOCK})`;
const CLOSING = [
  // The answers name whoever has given none.
  `${ALSO} (${SILENT_BY} [<comma>] ${TELL_ME}, ${TELL_ME} ${SILENT_BY})`,
  `${ALSO} ${TELL_ME} at|by (${CLOCK}) who has|did not ${ANSWER}`,
  `${ALSO} (give them|him|her|people|everyone, wait, they|he|she has|have) until|till (${CLOCK}) ${TO_ANSWER}`,
  `${ALSO} close|end [it, the poll|vote|voting] at|by (${CLOCK})`,
];
const ALLOWING = `${ALSO} (give them|people|everyone, wait) _ ${TO_ANSWER}`;

export interface Asides {
  params: JsonObject;
  isPrivate: boolean;
  /** Words that ask for answers without names. */
  unnamed: Token[];
  /** Words that ask to hear only of one answer, and that answer. */
  onlyIf: Token[];
  flagged: string;
  used: Token[];
  rest: Token[];
}

function flaggedIn(onlyIf: Token[]): string {
  if (says(onlyIf, "if not|so")) return says(onlyIf, "if not") ? "no" : "yes";
  const rest = onlyIf.slice(find(`if|when ${SAYS}`, onlyIf)?.end);
  return rest
    .slice(0, find(`<comma>|then, ${OR_SILENT}, ${ALERT}`, rest)?.start)
    .map(({ value }) => value)
    .join(" ");
}

/** Less its words about when to run, unless the days are named after it. */
function headingIn(all: Token[], verb: Verb): Token[] {
  const heading = find(HEADING, all.slice(0, verb.start))?.tokens ?? [];
  const hasDays = says(all.slice(heading.length), "$weekday|weekday|every");
  const isKept = (token: Token): boolean => isAt([token], 0, OFTEN) && !(hasDays && isAt([token], 0, "daily|weekly"));
  return says(heading, `every|each|at|on|before|after|during|remind|me`)
    ? []
    : heading.filter((token) => !isKept(token));
}

export function takeAsides(all: Token[], verb: Verb, text: string): Asides {
  const scan = new Scan(all);
  const [isLocal, isQuiet] = [scan.take(OWN_ZONE), scan.take(NO_NUDGE)];
  // These ask for what is done anyway.
  for (const said of [OCCASION, NUDGE, MISSING, LATE, LATE_TOO, ...ASKING_AGAIN]) scan.take(said);
  scan.use([...headingIn(all, verb), ...verb.group]);
  const closing = scan.take(CLOSING) ?? scan.take(`?(${PRIVATE}) [<comma>] at|by (${CLOCK}) $`);
  const closesAt = closing && timeAfter(find(CLOCK, closing.tokens)?.tokens[0] as Token, startIn(scan.rest()));
  const onlyIf = scan.take(ONLY_IF)?.tokens ?? [];
  scan.use(reasonBefore(all, verb.start));
  const isPrivate = scan.take(PRIVATE) !== undefined;
  scan.take(SIGNED);
  const allowed = scan.take(ALLOWING, readerOf("minutes", text));
  const unnamed = scan.take("anonymously|anonymous, without [their] names")?.tokens ?? [];
  const alerted = placesIn(onlyIf);
  const params = {
    ...(allowed && { wait: describeDuration(Number(allowed.values[0]) * MINUTE) }),
    ...(closesAt && { post_at: closesAt }),
    ...alerted,
    ...(alerted.channel && says(onlyIf, OR_SILENT) && { or_silent: true }),
    ...(isQuiet && { nudge: false }),
    ...(isLocal && { own_time_zones: true }),
  };
  const flagged = flaggedIn(onlyIf);
  return { params, isPrivate, unnamed, onlyIf, flagged, used: scan.used(), rest: scan.rest() };
}
