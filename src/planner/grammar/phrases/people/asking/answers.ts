/** What is to become of the answers to a question: a post, or any later step. */

import { describeDuration, MINUTE } from "../../../../../common/duration.js";
import type { JsonObject } from "../../../../../common/json.js";
import { find, isAt, says } from "../../../../../language/patterns.js";
import type { Scan } from "../../../../../language/scan.js";
import type { Token } from "../../../../../language/tokens.js";
import { readerOf } from "../../../../../language/values/index.js";
import { CLOCK, startIn, timeAfter, timeOf, weekdayIn } from "../../later-times.js";

export const ANSWERS = "answer|reply|response|result|vote|tally|outcome|winner";
const SHARE =
  "post~|share~|send~|put~|dm~|tell~|give~|show~|report~|publish~|drop~|collect~|gather~|compile~|list~|summarize~|write~|forward~|dump~|pass~|announce~|pop~|stick~|throw~|relay~|round~|text~";
const KEEP =
  "add~|log~|record~|save~|write~|append~|track~|store~|note~|keep~|enter~|put~|stick~|pop~|drop~|jot~|collect~|send~|email~|mail~";
export const TO = "me|<person>|<channel>";
const AT_PLACE = "in|to|on|into|with [the]";
const ALL_TO = `[both] ${TO} [<comma> ${TO}] [<comma> ${TO}] [[<comma>] and ${TO}]`;
/** A further place is followed by no words of its own: not "and @Bo should…". */
const PLACE_ENDS =
  "$, <comma>|<stop>|<clock>|and|at|by|after|once|when|on|in|within|too|only|privately|the|next|that, as well";
export const FURTHER_PLACE = `(<comma> [and], and) [also] [[${SHARE}|with (it|them, a copy)] ${AT_PLACE}] ${TO} [channel] &(${PLACE_ENDS})`;
const JOINED = `([<comma>|<stop>] [and] [then], (<comma>|<stop> [and], and) [then] at ${CLOCK})`;
const PARTED = "(<comma>|<stop> [and] [then], and [then], then)";
const WHO_IS =
  "who is|can|will|has [not] [in &(<comma>|and|in), out|coming|available|free|said|answered|come, make it]";
const NAMED = `([all] [the|their|his|her|everyones|my] ${ANSWERS}|rating|score|update|suggestion|pick|idea|total|count|headcount|average, what you have|got, what come~|came in|back, what they|he|she|everyone|people|i say~|said|answer~|pick~|chose|reply~|write~|wrote|put, (who, how many) say~|said <word>, ${WHO_IS} [[<comma>] [and] ${WHO_IS}] [[<comma>] [and] ${WHO_IS}])`;
const UNNAMED =
  "(it|them|that|those|both|everything [all], the lot, a|the|one [single|combined] summary|roundup|digest|list|number|figure, em)";
const GOING = "go~|come~|land~|belong~";
const PASSED = "posted|shared|sent|published|reported|announced|collected|gathered|compiled";
const SAME = "there, in|to the|that same channel, in|to that channel";
const SAME_DAY = "(that [same], the same, in the) day|morning|afternoon|evening|night";
const THERE = `&(${AT_PLACE} [both] ${TO}, ${SAME})`;
export const DELIVERY = `(and|then) ${TO} &($, <stop>), ${JOINED} ([just|only] ${SHARE} [[just|only] ${ALL_TO}], let ${ALL_TO} know|have, i (want|need, would like), inform|notify|update ${ALL_TO} of|with|about) ${NAMED} [back|together|on] [only|just|privately], ${JOINED} (${SHARE}, put|pull together) ((them [all], it all, everything) [together], a|the summary|roundup|digest) ${THERE}, (<comma>|<stop> [with|and], with) [the|their|his|her] ${ANSWERS}|summary|roundup [should|can] [${GOING}|posted|sent|shared] [only|just|straight|back|privately] (${THERE}, &(at|by ${CLOCK})), <comma> [and] [to be] ${PASSED} [back] (${THERE}, &(at|by ${CLOCK}))`;
/** The asker's own word for the answers: "post the lineup in #demos". */
export const RENAMED = `${PARTED} ${SHARE} (the|their [<word>] <word> ${THERE}, me the|their <word> &($, at|by|after))`;
/** That the answers are for the owner alone, as they are unless a place is named. */
export const PRIVATE = `<comma> [and] (show|tell only|just me, just|only for me, for me only, for my eyes only) $, ${PARTED} ((only|just i, nobody|noone else, no one else) [should|can|may, get~|need~ to] see~|get~|read~ (${NAMED}, them), [keep] (${NAMED}, it|them) [is|are|stay~] (private, [just|only] for me [only], [for] my eyes only), do not post|share (${NAMED}, it|them) [anywhere|publicly])`;
/** Only after a real question is it plain that these speak of the answers. */
export const BARE_DELIVERY = `${PARTED} [just|only] (${SHARE} [${UNNAMED}] [on|along|back] ${THERE}, it|they [all] [should] ${GOING} ${THERE}, (${SHARE} me [${UNNAMED}], let me have ${UNNAMED}, let ${ALL_TO} know, tell|notify|inform ${ALL_TO}, report back) &($, <stop>|<comma>|at|by|after))`;
const PLACE =
  "(in|to|on|into|by|via|as [the|a|an|my|our|its] .. <address>|sheet|spreadsheet|doc|document|email|mail|column|<link>)";
export const ONWARD = `${PARTED} (${KEEP} [me] [${NAMED}, ${UNNAMED}] &${PLACE}, email|mail me|<address> (${NAMED}, ${UNNAMED}), email|mail (${NAMED}, ${UNNAMED}) &(to me))`;
/** An order after the question, which is no part of it. */
export const NEXT_ORDER = `(<comma> [and|but] [then], and|but [then], then) [only|just|also|please] (<word> .. the|their ${ANSWERS}, <word> [only|just] ${TO}, ${SHARE}|${KEEP} (${UNNAMED}, in|to))`;

/** `before` is the words up to the delivery. Where they say when to ask, a day in `scan` says when to post. */
export function takeDeadline(scan: Scan, before: Token[], text: string): JsonObject {
  const wait = scan.take("after|in|within _, _ later", readerOf("minutes", text));
  const nextDay = scan.take("[the] next|following day|morning, the day|morning after");
  const isTimed = says(before, "every|each|daily|weekly|weekday|$weekday");
  const day = isTimed && !says(scan.rest(), "every|each") ? scan.take("[on|by] $weekday [morning]") : undefined;
  const dayName = day && weekdayIn(day.tokens);
  const isChores = says(scan.rest(), "every|each|daily|weekly|weekday|tomorrow|$weekday");
  const clock = isChores
    ? undefined
    : scan.find(`[${SAME_DAY}] (${day ? "[at|by]" : "at|by"} (${CLOCK}), <clock>) [mine, my time] [${SAME_DAY}]`);
  const hour = clock && (find(CLOCK, clock.tokens)?.tokens[0] as Token);
  const start = startIn(before);
  const said =
    hour &&
    (says(clock.tokens, "evening|night") ? timeOf(hour, true) : timeAfter(hour, day || nextDay ? undefined : start));
  if (clock && said) scan.use(clock.tokens);
  // A time of day is the first that comes round, which may be the same day.
  if (said && nextDay && said > (start ?? "00:00")) scan.release(nextDay.tokens);
  const isMorning = day || says(nextDay?.tokens ?? [], "morning");
  const isEvening = !said && scan.take("at|by [the] (end of [the] day, eod, close of business)");
  const time = said ?? (isEvening ? "17:00" : isMorning ? "09:00" : undefined);
  if (!time) scan.take("once|when|after everyone|everybody|all|they [has|have] answer~|reply~|respond~");
  return {
    ...(time && { post_at: time }),
    ...(dayName && { post_on: dayName }),
    ...(nextDay && !time && { wait: "1 day" }),
    ...(wait && !time && { wait: describeDuration(Number(wait.values[0]) * MINUTE) }),
  };
}

/** The input that sends the answers to those named. With none but the owner, it is left out. */
export function placesIn(words: Token[]): { channel?: string } {
  const places = words
    .filter((token) => isAt([token], 0, TO))
    .map(({ kind, value }) => (kind === "word" ? "me" : value));
  return places.some((place) => place !== "me") ? { channel: [...new Set(places)].join(", ") } : {};
}

/** `opening` is the words that began the delivery, which may name them instead: "let @Bo and me know". */
export function takeAudience(scan: Scan, opening: Token[], before: Token[]): JsonObject {
  // To "post" the answers, with no place named, is to put them where the question was.
  const isPlaceless = says(opening, "post~|announce~") && !says([...opening, ...scan.rest()], TO);
  const there = (scan.take(`^ (${SAME})`) || isPlaceless) && before.findLast(({ kind }) => kind === "channel");
  const first = there ? [there] : scan.take(`${AT_PLACE} [both] ${TO} [channel]`)?.tokens;
  const named = [...(first ?? opening)];
  for (let more = scan.take(FURTHER_PLACE); more; more = scan.take(FURTHER_PLACE)) named.push(...more.tokens);
  if (named.filter((token) => isAt([token], 0, TO)).length > 1) scan.take("too, as well");
  return placesIn(named);
}

/** The words of an onward order that stand for the answers. */
export function answersIn(order: Token[]): Token[] {
  const at = order.findIndex((_token, index) => isAt(order, index, KEEP));
  return find(`${NAMED}, ${UNNAMED}`, order, {}, at + 1)?.tokens ?? [];
}
