/** Settles whether a time that was given once comes round. */

import { quote } from "../../common/words.js";
import { isAt, says } from "../../language/patterns.js";
import { readSchedule } from "../../language/when/index.js";
import { nextFires } from "../../schedule/next-fire.js";
import type { Timing } from "../../schedule/timing.js";
import { type Chore, fieldTestsIn, type Node, nodesOf } from "../tree.js";
import { ask, type Checking } from "./asking.js";

export const CLOCK =
  /\b(?:at \d\d?(?:[:.]\d\d)?(?: ?[ap]m)?|\d\d?(?:[:.]\d\d)? ?[ap]m|\d\d?:\d\d|(?:at )?(?:noon|midday|midnight))\b/gi;
const BESIDE_TIMES =
  "at|on|by|from|before|after|bed|work|lunch|and|again|then|in|the|that|day|around|morning|afternoon|evening|night|oclock|<colon>|<comma>|<stop>";
const ONCE = "now|one-off, just|only|this once, one time";
const TODAY = "today|tonight, this morning|afternoon|evening";
export const DAY_OF_MONTH = /^(?:\d\d?(?:st|nd|rd|th)|first)$/i;

export function timeWordsOf(text: string, request: Checking["request"]): string {
  const said = readSchedule(text, request);
  return (said.kind === "found" ? said.spans : []).map(({ start, end }) => text.slice(start, end)).join(" ");
}

/** How often these words would come round, unless they name one date. */
export function unitOf(words: string, { lexicon }: Checking): "day" | "week" | "month" | undefined {
  const [day, another] = lexicon.read(words.replace(CLOCK, " ")).filter((token) => !isAt([token], 0, BESIDE_TIMES));
  if (!words || another) return undefined;
  return !day ? "day" : isAt([day], 0, "$weekday") ? "week" : DAY_OF_MONTH.test(day.value) ? "month" : undefined;
}

export function watchesDates({ steps }: Chore, { lexicon }: Checking): boolean {
  const isDaily = nodesOf(steps, "read").some(({ source }) => lexicon.source(source)?.daily);
  return isDaily || nodesOf(steps, "where").some(({ test }) => fieldTestsIn(test).some(({ op }) => op === "days"));
}

/** "On the 1st" is one day for a reminder, but a report comes every month, and a watch on dates every day. */
export function withRhythm(chore: Chore, timing: Timing, checking: Checking): Timing {
  const { request, lexicon, notes } = checking;
  const { when, steps } = chore;
  if (timing.type !== "schedule" || timing.repeat || when.kind !== "schedule" || nodesOf(steps, "read").length === 0)
    return timing;
  const words = when.spans.map(({ start, end }) => when.text.slice(start, end)).join(" ");
  const unit = /\b(starting|beginning)\b/i.test(words) ? "day" : unitOf(words, checking);
  const isImplied = unit === "month" || (unit === "day" && watchesDates(chore, checking));
  if (!isImplied || says(lexicon.read(request.text), "once|one-off, one time")) return timing;
  const read = readSchedule(`every ${unit} ${words}`, { ...request, isEarly: true });
  if (read.kind !== "found") return timing;
  notes.push(`I take ${quote(words, 40)} to mean every ${unit}.`);
  return read.timing;
}

/**
 * "At 9", "Monday at 9" and "on the 25th" are one moment for a plain reminder. For other work they may as well come round, and
 * so may two times of day.
 */
export function onceOrAgain({ when, steps }: Chore, timing: Timing, checking: Checking): Timing {
  const { request, lexicon } = checking;
  if (timing.type !== "schedule" || timing.repeat || when.kind !== "schedule") return timing;
  if (nodesOf(steps, "hole").length > 0 || says(lexicon.read(request.text), ONCE)) return timing;
  const words = timeWordsOf(when.text, request);
  const unit = unitOf(words, checking);
  // "Today's calendar" is that of whichever day it runs.
  if (unit === "day" && says(lexicon.read(request.text.replace(/\btoday['’]s\b/gi, "")), TODAY)) return timing;
  const isPlain = (node: Node): boolean =>
    node.kind === "do" && node.text !== undefined && (unit === "day" || !lexicon.verb(node.verb)?.of?.waitsForPeople);
  if (!unit || (steps.every(isPlain) && (unit !== "day" || nextFires(timing, request.now, 2).length === 1)))
    return timing;
  const read = (answer: string): Timing | undefined => {
    const tokens = lexicon.read(answer);
    if (says(tokens, "not|no")) return undefined;
    const rhythm = unit === "day" && says(tokens, "weekday|workday") ? "weekday" : unit;
    const again = readSchedule(`every ${rhythm} ${words}`, { ...request, isEarly: true });
    if (says(tokens, `every|each|daily|weekly|monthly|weekday|workday|always|repeat~, a ${unit}`))
      return again.kind === "found" ? again.timing : undefined;
    return says(tokens, "once|one|this|next|today") ? timing : undefined;
  };
  if (!read("always")) return timing;
  const text = `Is ${quote(words, 60)} just once, or every ${unit}?`;
  const choices = [`Every ${unit}`, ...(unit === "day" ? ["Every weekday"] : []), "Just once"];
  return ask(checking, { field: "repeats", text, choices }, read) ?? timing;
}

/** Turns that are announced only once would never change. */
export function turnRhythm({ when }: Chore, checking: Checking): Timing | undefined {
  const { request, lexicon } = checking;
  const words = timeWordsOf(when.kind === "schedule" ? when.text : "", request);
  const clock = (words.match(CLOCK) ?? []).join(" ");
  const read = (answer: string): Timing | undefined =>
    [`${answer} ${clock}`, answer]
      .flatMap((each) => {
        const found = readSchedule(each, request);
        return found.kind === "found" ? found.timing : [];
      })
      .find((timing) => timing.type !== "schedule" || timing.repeat);
  const unit = unitOf(words, checking);
  if (unit === "week" || unit === "month")
    return read(`every ${unit} ${words.replace(CLOCK, " ").replaceAll(",", " ").trim()}`);
  const tokens = lexicon.read(request.text);
  if (unit && says(tokens, "a|one weekday|workday (each, at a time), each|every weekday|workday"))
    return read("every weekday");
  if (unit && says(tokens, "a|one day|night (each, at a time), whose|whoevers day, day by day"))
    return read("every day");
  const choices = ["Every day", "Every weekday", "Every Monday"];
  return ask(checking, { field: "turns", text: "On which days should I say whose turn it is?", choices }, read);
}
