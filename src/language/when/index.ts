import { MINUTE_MS } from "../../common/wall-clock.js";
import { nextFire, nextFires } from "../../schedule/next-fire.js";
import { OR_LAST, ordinal } from "../../schedule/phrases.js";
import type { Timing } from "../../schedule/timing.js";
import { describeTiming } from "../../schedule/wording.js";
import type { AskedTimes } from "./asked-times.js";
import { assemble } from "./assemble.js";
import { unframed } from "./edit-words.js";
import { has, type ScheduleContext, type ScheduleReading, Unclear } from "./facts.js";
import { answered } from "./replies.js";
import { isAboutTheMessage, revised } from "./revision.js";
import { parseSentence, type Sentence } from "./sentence.js";

export type { ScheduleContext, ScheduleReading } from "./facts.js";

const MAX_CHOICES = 4;
const FIRES_COMPARED = 12;

function attempt({ askedTimes, words }: Sentence, context: ScheduleContext): ReturnType<typeof assemble> | Unclear {
  try {
    return assemble(askedTimes, words, context);
  } catch (error) {
    if (error instanceof Unclear) return error;
    throw error;
  }
}

/** The timing in words, parsed again, provided that those words mean exactly the same. */
function inWords(timing: Timing, context: ScheduleContext): (Sentence & { text: string }) | undefined {
  const zone = timing.timezone ?? "UTC";
  // What happens in a short month follows from the rest, so the reader has no words for it.
  const text = `${describeTiming(timing).replaceAll(OR_LAST, "")}${zone === context.timezone ? "" : ` (${zone})`}`;
  const sentence = parseSentence(text, context);
  const again = sentence.askedTimes.length > 0 ? attempt(sentence, context) : undefined;
  if (!again || again instanceof Unclear) return undefined;
  // "In 20 minutes" keeps its seconds, which words leave out.
  const [ours, theirs] = [timing, again.timing].map((each) =>
    nextFires(each, context.now, FIRES_COMPARED)
      .map((at) => Math.floor(at / MINUTE_MS))
      .join(),
  );
  return ours === theirs ? { ...sentence, text } : undefined;
}

function choicesFor(sentence: Sentence, doubt: Unclear, context: ScheduleContext, depth = 2): string[] {
  return doubt.answers.flatMap((answer) => {
    const next = {
      ...sentence,
      askedTimes: answered(sentence.askedTimes, parseSentence(answer, context, true).askedTimes, sentence.words),
    };
    const result = attempt(next, context);
    if (!(result instanceof Unclear)) return inWords(result.timing, context)?.text ?? [];
    return depth > 1 ? choicesFor(next, result, context, depth - 1) : [];
  });
}

function conclude(sentence: Sentence, context: ScheduleContext): ScheduleReading {
  const { askedTimes, spans } = sentence;
  if (askedTimes.length === 0) return { kind: "none" };
  const result = attempt(sentence, context);
  if (!(result instanceof Unclear)) return { kind: "found", spans, ...result };
  const choices = [...new Set(choicesFor(sentence, result, context))].slice(0, MAX_CHOICES);
  return { kind: "unclear", spans, question: result.message, choices };
}

/** A bare number is a date when that is what was asked for. */
function spelledOut(reply: string, asked: Sentence, context: ScheduleContext): string {
  const date = Number(/^\s*(\d\d?)\W*$/.exec(reply)?.[1]);
  const doubt = date && asked.askedTimes.length > 0 ? attempt(asked, context) : undefined;
  return doubt instanceof Unclear && doubt.message.includes("day of the month")
    ? `the ${ordinal(date)}`
    : unframed(reply).text;
}

function withReplies(sentence: Sentence, replies: string[], context: ScheduleContext): ScheduleReading {
  let { askedTimes } = sentence;
  for (const reply of replies) {
    const words = spelledOut(reply, { ...sentence, askedTimes }, context);
    askedTimes = answered(askedTimes, parseSentence(words, context, true).askedTimes, sentence.words);
  }
  return conclude({ ...sentence, askedTimes }, context);
}

/** Finds when a request should run. */
export function readSchedule(text: string, context: ScheduleContext): ScheduleReading {
  return conclude(parseSentence(text, context), context);
}

/** Combines a reply, and any `earlier` ones, with the request that was asked about. The spans are those of `original`. */
export function answerSchedule(
  original: string,
  answer: string,
  context: ScheduleContext,
  earlier: string[] = [],
): ScheduleReading {
  const sentence = parseSentence(original, context);
  return withReplies(sentence, [...earlier, answer], context);
}

/** The times that an edit leads to, or undefined when only the whole schedule can settle it. */
function editedTimes(current: Timing, text: string, edit: Sentence, context: ScheduleContext): AskedTimes | undefined {
  const known = inWords(current, context)?.askedTimes;
  if (known) return revised(known, edit);
  const [change = {}] = edit.askedTimes;
  const zone = current.timezone ?? "UTC";
  const inZone = edit.askedTimes.map((group) => ({ ...(zone !== context.timezone && { zone }), ...group }));
  // A reminder that has been delivered has nothing to keep.
  if (current.type === "schedule" && !current.repeat && nextFire(current, context.now) === null) return inZone;
  const whole = readSchedule(text, { ...context, timezone: zone });
  return whole.kind === "found" && has(change, ["recurring"]) && whole.assumptions.length === 0 ? inZone : undefined;
}

/**
 * Applies an edit such as "make it 9" or "skip Fridays". `answers` are the replies so far to the questions that it
 * raised, oldest first. The spans are those of `text`, and take in words such as "how about".
 */
export function reviseSchedule(
  current: Timing,
  text: string,
  context: ScheduleContext,
  answers: string[] = [],
): ScheduleReading {
  const plain = unframed(text);
  const parsed = parseSentence(plain.text, context, true);
  if (parsed.askedTimes.length === 0 || isAboutTheMessage(parsed)) return { kind: "none" };
  const edit = { ...parsed, spans: [...parsed.spans, ...plain.spans].sort((one, other) => one.start - other.start) };
  const askedTimes = editedTimes(current, plain.text, edit, context);
  const first = askedTimes && conclude({ ...edit, askedTimes }, context);
  if (first?.kind === "found") return first;
  if (askedTimes) return withReplies({ ...edit, askedTimes }, answers, context);
  // Asked for the whole schedule, people still name only what changes.
  const known = inWords(current, context)?.askedTimes ?? [];
  const base = known.length === 1 ? known : [];
  if (answers.some((answer) => parseSentence(unframed(answer).text, context, true).askedTimes.length > 0))
    return withReplies({ ...edit, askedTimes: base }, answers, context);
  const question = `It now runs like this: ${describeTiming(current)}. What should the whole schedule be?`;
  return { kind: "unclear", spans: edit.spans, question, choices: [] };
}

/** One schedule can be written in several ways, and rewriting it is no change. */
export function isSameTiming(one: Timing, other: Timing): boolean {
  return describeTiming(one) === describeTiming(other) && (one.timezone ?? "UTC") === (other.timezone ?? "UTC");
}
