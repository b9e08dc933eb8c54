/** The words around a brief's list, which say when it comes and for whom. */

import { find, isAt, matchAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { isPunctuation, isWithin, type Token } from "../../../language/tokens.js";
import { readSchedule, type ScheduleContext } from "../../../language/when/index.js";
import { CONDITIONS, isCapitalized, isGlue, NEGATIONS } from "../../../language/words.js";
import type { Chore } from "../../tree.js";
import { kindIn } from "../items/evidence.js";
import type { Words } from "../words.js";
import { without } from "./talk.js";
import { masked, timeWordsIn } from "./time-words.js";

export const NAME =
  "wrap|brief|briefing|digest|overview|rundown|roundup|round-up|recap|summary|snapshot|update|report|wrap-up|catch-up|check-in|status|kickoff|kick-off|message|dm|note|post, wrap|round|catch up, day|week in review, [my|the] day|week|morning at a glance";
export const SORT =
  "single|combined|quick|short|little|slack|morning|lunchtime|midday|afternoon|evening|daily|weekly|end-of-day|start-of-day|team|status, good morning, end|start of [the] day|week";
const WHOLE = `a|one [single] <clock> (${NAME}), [a|an|one|my|the] [${SORT}] [${SORT}] (${NAME}), a|an|my <word> [<word>] brief|briefing|digest|overview, <word> (${NAME}) &<colon>, a|an|one [${SORT}] email|mail, morning|evening email &(with|of|listing|covering)`;
export const WHOM = "<channel>|<person>|<address>";
const PADDING = "<comma>|<colon>|<stop>|please|pls|all|together|just";
const OPENS = [
  WHOLE,
  PADDING,
  "why not, how about, put, can|could|should my|the, [should|to] have|include|contain|cover",
  "(send|give|tell|show|dm|message|email|mail|brief|update|get|slack|ping) me [and <person>] [on|about], catch me up [on], fill me in [on], for me",
  `(send|post|share|dm|email|give|tell|in|to|for) (${WHOM}) [and me|${WHOM}], send|post|share|dm|prepare|combine|gather|compile|bundle, pull|put|bring together`,
  "i [would] want|like|need|love [to get|see|have], i would be grateful for, can|could [you|i] [get|have], start|begin|open [off] my|the [work|working] day|week|morning|workday, start|begin my &$weekday|weekday|workday, kick off [my|the day|week], end|finish|start|begin (each|every|the day|week, &(each|every)), i would like|love to, i want to, make|build|write|create me, (prep|prepare me, get me ready, set me up) for (tomorrow, the day|week [ahead]), before work, help me (plan|start|organize, get ready for) my|the day|week, sum up, wrap|round|finish up|off my|the day|week, (before, ahead of, in time for) [the|our|my] standup|stand-up, before i (start [work], log|sign off|on|in, leave, finish [work], head home|out)",
  `with|of|on|covering|containing|including|listing|showing|combining|comprising, setting out, consisting of, made up of, of the day|week &(<colon>|with), out of, that has|covers|lists|shows|includes, a|an|on &$weekday, $weekday &([morning|afternoon|evening] (${NAME}, email)), a|an &(<clock>|daily|weekly), [a look at] the|my day|week ahead &(with|<colon>)`,
];
const CLOSES = [
  "<comma> [all] [posted|sent|shared] in|to <channel>, for <channel>",
  `[rolled|combined|bundled|merged|gathered|wrapped [up]] [in|as|into] (one|single, a single, the same) [${SORT}] (${NAME}, email|mail|go|place), in|as|into a|my [${SORT}] (${NAME})`,
  PADDING,
  `[and] send|post|dm|email [it|them|that] [all] (to me, me, in|to ${WHOM}), to me|${WHOM}`,
  "<stop> [please] (tell|show|dm|message|give me [it|them|that] [all], let me know)",
];
const CLOCK = "(<clock>, at <number>)";
/** The list is yet to come. */
const LEADS_IN = "<colon>, (send|give|tell|show|dm|message|email me, i [would] want|like|need), ?<comma> send|post";
const OF_AN_ENTRY =
  "today|tomorrow|yesterday|this|last|next|my, [the] weekend [s] calendar|agenda|schedule|diary|event|plan";
const MAX_SPARE_WORDS = 5;

interface Times {
  /** The words that are plainly about time. */
  all: Set<Token>;
  isTime(token: Token): boolean;
}

export function timesIn(tokens: Token[], { text }: Words, context: ScheduleContext): Times {
  const { all } = timeWordsIn(tokens);
  const rough = readSchedule(masked(text, tokens, []), context);
  const timed = rough.kind === "none" ? [] : rough.spans;
  const isTime = (token: Token): boolean =>
    all.has(token) ||
    (isWithin(token, timed) && !isAt(tokens, tokens.indexOf(token), OF_AN_ENTRY) && !/['’]s$/.test(token.value));
  return { all, isTime };
}

/** The tokens at the start that `said` or the schedule accounts for, one phrase after another. */
function reach(tokens: Token[], said: string[], isTime: (token: Token) => boolean): number {
  let at = 0;
  for (let token = tokens[0]; token; token = tokens[at]) {
    const end = Math.max(...said.map((each) => matchAt(each, tokens, at)?.end ?? at), at + Number(isTime(token)));
    if (end === at) break;
    at = end;
  }
  return at;
}

/** In "I'm on the ward by 7, so at 6:15…", the first hour is only a reason for the second. */
function reasonLength(tokens: Token[], { lexicon }: Words): number {
  const end = matchAt(`i|we ... <comma> so &(... ${CLOCK})`, tokens, 0)?.end ?? 0;
  return kindIn(tokens.slice(0, end), lexicon) || says(tokens.slice(0, end), "want|need|like") ? 0 : end;
}

/** The words of a title or an occasion: "the lay of the land", "over breakfast". None, if they may say more than that. */
function spareIn(opening: Token[], tokens: Token[], { isTime }: Times, { lexicon }: Words): Token[] | undefined {
  const spare: Token[] = [];
  for (
    let at = reach(opening, OPENS, isTime);
    at < opening.length;
    at += 1 + reach(opening.slice(at + 1), OPENS, isTime)
  )
    spare.push(opening[at] as Token);
  const said = spare.filter((token) => !isGlue(token));
  const mayChooseDays = says(spare, "every|each|$unit|weekend") && !says(tokens, "$weekday|weekday");
  const mayNameReader =
    !says(tokens, WHOM) &&
    opening.some(
      (token, at) => spare.includes(token) && isAt(opening, at - 2, "send|tell|give|to|for|email my|our|the"),
    );
  const isPlain = (token: Token): boolean =>
    token.kind === "word" &&
    (token === tokens[0] || !isCapitalized(token)) &&
    (!lexicon.verbWords.has(token.word) || isAt(tokens, tokens.indexOf(token) - 1, "a|the|my")) &&
    !NEGATIONS.has(token.word) &&
    !CONDITIONS.has(token.word);
  const isSpare =
    said.length <= MAX_SPARE_WORDS &&
    said.every(isPlain) &&
    !kindIn(said, lexicon) &&
    !says(spare, "$weekday|holiday|term|season|other|first|last|second|third|only");
  return isSpare && !mayChooseDays && !mayNameReader ? said : undefined;
}

/** Where the list starts and ends, and the words before it that say nothing. */
export function listIn(tokens: Token[], times: Times, words: Words): { from: number; to: number; idle: Token[] } {
  const { all, isTime } = times;
  const start = reasonLength(tokens, words);
  const known = start + reach(tokens.slice(start), OPENS, isTime);
  const lead = find(LEADS_IN, tokens.slice(known));
  const end = known + (lead?.start ?? 0);
  const spare = lead && all.size > 0 ? spareIn(tokens.slice(start, end), tokens, times, words) : undefined;
  const from = spare ? end + reach(tokens.slice(end), OPENS, isTime) : known;
  const closesAt = (at: number): boolean =>
    !isAt(tokens, at - 1, "assigned|addressed|sent to") &&
    (isPunctuation(tokens[at] as Token) ||
      all.has(tokens[at] as Token) ||
      isAt(tokens, at, `on, ${CLOSES.join(", ")}`)) &&
    reach(tokens.slice(at), CLOSES, isTime) === tokens.length - at;
  const closing = tokens.findIndex((_token, at) => at > from && closesAt(at));
  return { from, to: closing < 0 ? tokens.length : closing, idle: [...tokens.slice(0, start), ...(spare ?? [])] };
}

/** A "morning briefing" comes every day, and a "Friday wrap-up" every week. */
function impliedRhythm(frame: Token[]): string {
  if (says(frame, `my|the (workday, work|working day), weekday|workday (${NAME})`) && !says(frame, "every|each"))
    return "every weekday";
  if (says(frame, "every|each|daily|weekly|monthly|weekday|workday|mon-fri|tomorrow|today|tonight|this|next"))
    return "";
  if (says(frame, "$weekday"))
    return says(frame, `(${NAME}), email with|of, start|begin|kick, week ahead`) ? "every week" : "";
  return says(
    frame,
    "morning|evening|lunchtime|midday|day|end-of-day|start-of-day|start|work|breakfast|coffee|brief|briefing|digest, before i",
  )
    ? "every day"
    : "";
}

export function scheduleOf(
  tokens: Token[],
  frame: Token[],
  idle: Token[],
  { all, isTime }: Times,
  words: Words,
  context: ScheduleContext,
): Chore["when"] | undefined {
  // A name such as "morning brief" says when only where nothing else does.
  const names = new Scan(frame)
    .takeAll(
      `(${SORT}) (${NAME}), before (work, [the|our|my] standup|stand-up), help me <word> my|the day|week, for (tomorrow, the day|week), of the day|week`,
    )
    .flatMap((match) => match.tokens);
  const isName = (token: Token): boolean =>
    names.includes(token) && !all.has(token) && !isAt([token], 0, "morning|afternoon|evening");
  const when = frame.filter(
    (token) =>
      !isName(token) &&
      !idle.includes(token) &&
      (all.has(token) || !isAt([token], 0, "a|an|start|end|my")) &&
      !isAt(frame, frame.indexOf(token), `one (${SORT}, ${NAME})`) &&
      (isTime(token) || isAt([token], 0, "morning|afternoon|evening|$weekday")),
  );
  const texts = [when, when.filter((token) => all.has(token) || !names.includes(token))].map(
    (said) =>
      `${masked(
        without(
          words.text,
          tokens.filter((token) => !said.includes(token) && !isPunctuation(token)),
        ),
        said,
        [],
      )} ${impliedRhythm(frame)}`,
  );
  const text = texts.find((each) => readSchedule(each, context).kind === "found") ?? texts[0] ?? "";
  return readSchedule(text, context).kind === "none" ? undefined : { kind: "schedule", text, spans: when };
}
