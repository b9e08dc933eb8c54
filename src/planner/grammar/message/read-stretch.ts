/** Reads one stretch of a message, as started by an event or by a schedule. */

import { isAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { isWithin, type Token } from "../../../language/tokens.js";
import { readSchedule, type ScheduleContext } from "../../../language/when/index.js";
import { isGlue } from "../../../language/words.js";
import { allNodes, type Chore, nodesOf } from "../../tree.js";
import { flawsIn } from "../flaws.js";
import { choreHole } from "../holes.js";
import { bestReading, readingOf } from "../readings.js";
import { starterFor } from "../starter.js";
import type { Words } from "../words.js";
import { readBrief } from "./brief.js";
import { framingIn, withOneAsArticle } from "./framing.js";
import { masked, type TimeWords, timeWordsIn } from "./time-words.js";

export function readStretch(said: Token[], words: Words, context: ScheduleContext, isTimed: boolean): Chore[] {
  const chores = readClauses(said, words, context, isTimed);
  const brief = readBrief(said, words, context);
  if (!brief) return chores;
  // The clauses say more of what is to be done with each read, such as to summarize it, where they are all understood.
  const reads = (all: Chore[]): number => all.flatMap(({ steps }) => nodesOf(steps, "read")).length;
  const isWhole = reads(chores) >= reads([brief]) && flawsIn(chores, said, words.lexicon).count === 0;
  const derived = (all: Chore[]): number => all.flatMap(({ steps }) => nodesOf(steps, "derive")).length;
  const saysMore = reads(chores) > reads([brief]) || derived(chores) > derived([brief]);
  const isJudged = chores.some(({ steps }) => nodesOf(steps, "judge").length > 0);
  const isClear = chores.every(
    ({ when }) => when.kind !== "schedule" || readSchedule(when.text, context).kind === "found",
  );
  if (!isWhole || !isClear || isJudged || timeWordsIn(said).rhythm.length === 0) return [brief];
  const [first, another] = chores;
  if (saysMore) return chores;
  return [first?.when.kind === "schedule" && !another ? { ...brief, when: first.when } : brief];
}

function readClauses(said: Token[], words: Words, context: ScheduleContext, isTimed: boolean): Chore[] {
  const tokens = withOneAsArticle(said);
  const framing = framingIn(tokens);
  const rest = tokens.filter((token) => !framing.includes(token));
  const chores = readUnframed(
    rest,
    words,
    context,
    isTimed || (says(framing, "brief|briefing") && !says(rest, "when|whenever|if")),
  );
  if (framing.length === 0) return chores;
  if (!chores.some(({ steps }) => nodesOf(steps, "read").length > 0))
    return readUnframed(tokens, words, context, isTimed);
  chores[0]?.spans.push(...framing);
  return chores;
}

/** The message as the schedule reader is to see it, with what a first reading claims for the chore masked. */
function scheduleText(tokens: Token[], { rhythm, all }: TimeWords, words: Words, context: ScheduleContext): string {
  // The schedule reader says how far the words that are plainly about time reach.
  const rough = readSchedule(masked(words.text, tokens, []), context);
  const timed = (rough.kind === "none" ? [] : rough.spans).filter((span) =>
    [...all].some((token) => isWithin(token, [span])),
  );
  const mayBeOwn = (at: number): boolean =>
    rhythm.length > 0 &&
    (isAt(tokens, at, "today|tomorrow|yesterday") || (isAt(tokens, at, "<clock>") && !all.has(tokens[at] as Token)));
  const steering = new Scan(tokens)
    .takeAll("[then] a|an|<number>|two|three $unit later, once <person>|<name>|i")
    .flatMap((match) => match.tokens);
  const first = readingOf(
    tokens.filter(
      (token, at) => !all.has(token) && (!isWithin(token, timed) || mayBeOwn(at) || steering.includes(token)),
    ),
    words,
    true,
  ).chores;
  return masked(words.text, tokens, first);
}

/** A hole that offers more than a reminder says better what is wrong than one for the whole chore would. */
function offersFix({ steps }: Chore): boolean {
  return nodesOf(steps, "hole").some(({ fixes }) => Object.keys(fixes).length > 0 && !("Remind me instead" in fixes));
}

function readUnframed(tokens: Token[], words: Words, context: ScheduleContext, isTimed: boolean): Chore[] {
  const { rhythm, all } = timeWordsIn(tokens);
  // "The weekly report" sets no rhythm where something else starts the chore.
  const isNamed =
    rhythm.length === 1 &&
    rhythm[0]?.word.endsWith("ly") &&
    isAt(tokens, tokens.indexOf(rhythm[0] as Token) - 1, "the|my|our|as|about|label|it|them");
  const untimed = !isTimed && (rhythm.length === 0 || isNamed) ? bestReading(tokens, words, false) : undefined;
  if (untimed) {
    const { chores } = untimed;
    const hasHoles = chores.some(({ steps }) => nodesOf(steps, "hole").length > 0);
    // A remark may name things that Errand knows, and ask nothing of them.
    const isRemark =
      untimed.clauses.every(({ role }) => role === "phrase") &&
      isAt(tokens, 0, "my|our|the|i|we|this|that") &&
      !says(tokens, "<address>|<channel>|<link>|<quote>|should|must");
    if (isRemark && hasHoles) return [];
    const isEvent = chores.length > 0 && chores.every(({ when }) => when.kind === "event");
    const opensWithDate = isAt(tokens, 0, "on the") && /^\d\d?(st|nd|rd|th)$/i.test(tokens[2]?.value ?? "");
    const opensWithTime =
      opensWithDate || all.has(tokens[0] as Token) || isAt(tokens, 0, "tomorrow|on|in <number>, tomorrow|tonight");
    // A time of day that is only passed over, or taken for what mail is about, says when to run.
    const used = chores
      .flatMap(({ when, steps }) => [when, ...allNodes(steps)])
      .flatMap(({ kind, spans }) => (kind === "judge" ? [] : spans));
    const usesTimes = !hasHoles && [...all].every((token) => isGlue(token) || isWithin(token, used));
    if (isEvent && !opensWithTime && (all.size === 0 || isNamed || usesTimes || says(tokens, "when|whenever|if")))
      return chores;
  }
  const text = scheduleText(tokens, { rhythm, all }, words, context);
  const read = readSchedule(text, context);
  const spans = read.kind === "none" ? [] : read.spans;
  const rest = tokens.filter((token) => !isWithin(token, spans));
  const { chores, clauses } =
    untimed && read.kind === "none" ? untimed : bestReading(rest, words, isTimed || read.kind !== "none");
  const starter = starterFor(clauses, chores, rest, words);
  const understood = chores.some(({ steps }) => allNodes(steps).some(({ kind }) => kind !== "hole"));
  if (!starter && !understood && !isTimed && read.kind === "none" && clauses.every(({ role }) => role === "phrase"))
    return [];
  const hasOrder = clauses.some(({ role }) => role === "order");
  if (starter) chores.splice(0, chores.length, starter);
  else if (!understood && (hasOrder || read.kind !== "none") && !rest.every(isGlue) && !chores.some(offersFix))
    chores.splice(0, chores.length, {
      when: { kind: "schedule", text, spans: [] },
      steps: [choreHole(rest, words, hasOrder)],
      settings: {},
      spans: [],
      notes: [],
    });
  for (const { when } of chores) if (when.kind === "schedule") Object.assign(when, { text, spans });
  return chores;
}
