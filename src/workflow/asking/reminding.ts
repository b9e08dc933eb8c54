/** What the actions that remind until Done is pressed have in common: their inputs, terms and preview. */

import { z } from "zod";
import { DAY, MINUTE, parseDuration } from "../../common/duration.js";
import { minuteOf } from "../../common/wall-clock.js";
import { listOf } from "../../common/words.js";
import { clockWords, ordinal } from "../../schedule/phrases.js";
import { CLOCK, clock } from "../../schedule/timing.js";
import { type Audience, type Deadline, lengthInput, MAX_REMINDERS, type Task, WEEKDAYS } from "./canvass.js";

/** For a deadline that names a day and no time. */
export const END_OF_DAY = "17:00";
export const DEADLINE_MS = { least: 5 * MINUTE, most: 90 * DAY };

const dayInput = z.union([z.enum(WEEKDAYS), z.int().min(1).max(31)]).optional();
const delayInput = lengthInput(DEADLINE_MS.least, DEADLINE_MS.most).optional();

export const remindingInput = z.object({
  every: lengthInput(5 * MINUTE, 31 * DAY)
    .default("1 day")
    .describe("how long to leave between reminders"),
  at_first: lengthInput(5 * MINUTE, DAY)
    .optional()
    .describe("a shorter gap for the first day"),
  days_off: z.array(z.enum(WEEKDAYS)).max(6).optional().describe("the days on which it does not come back"),
  late_at: clock.optional().describe("a deadline: the time of day at which to report who has not pressed Done"),
  late_on: dayInput.describe("the deadline's day of the week or of the month"),
  late_after: delayInput.describe("the deadline as a length from the first reminder, without `late_at` or `late_on`"),
  later_at: clock.optional().describe("a second deadline: the next such time of day after the first"),
  later_on: dayInput.describe("the second deadline's day of the week or of the month"),
  later_after: delayInput.describe("the second deadline as a length from the first, without `later_at` or `later_on`"),
});

type Reminding = z.infer<typeof remindingInput>;
type Shown = { [Name in keyof Reminding]?: string | undefined };
type Stage = "late" | "later";

function deadlineFor(wanted: Reminding, stage: Stage, audience: Audience = null): Deadline | undefined {
  const [at, on, after] = [wanted[`${stage}_at`], wanted[`${stage}_on`], wanted[`${stage}_after`]];
  if (!at && !on) return after ? { audience, due: parseDuration(after) ?? 0 } : undefined;
  const day = typeof on === "string" ? { weekday: WEEKDAYS.indexOf(on) } : on && { date: on };
  return { audience, due: { minute: minuteOf(at ?? END_OF_DAY), ...(day || {}) } };
}

export function taskFor(wanted: Reminding & { text: string }, told: { [Name in Stage]?: Audience } = {}): Task {
  const { text, every, at_first, days_off = [] } = wanted;
  const [deadline, laterDeadline] = [deadlineFor(wanted, "late", told.late), deadlineFor(wanted, "later", told.later)];
  return {
    kind: "task",
    text,
    everyMs: parseDuration(every) ?? 0,
    ...(days_off.length > 0 && { daysOff: days_off.map((day) => WEEKDAYS.indexOf(day)) }),
    ...(at_first && { atFirstMs: parseDuration(at_first) ?? 0 }),
    ...(deadline && { deadline }),
    ...(laterDeadline && { laterDeadline }),
  };
}

function describeDeadline(shown: Shown, stage: Stage): string | undefined {
  const [at, on, after] = [shown[`${stage}_at`], shown[`${stage}_on`], shown[`${stage}_after`]];
  const follows = stage === "later" && describeDeadline(shown, "late") !== undefined;
  if (!at && !on) return after && (follows ? `${after} after that` : `after ${after}`);
  const time = at ?? END_OF_DAY;
  const isNextDay = follows && shown.late_at && minuteOf(time) <= minuteOf(shown.late_at);
  const day = on ? ` on ${/^\d+$/.test(on) ? `the ${ordinal(Number(on))}` : on}` : isNextDay ? " the next day" : "";
  return `by ${CLOCK.test(time) ? clockWords(minuteOf(time)) : time}${day}`;
}

export function describeReminding(shown: Shown, told = "you", toldLater = "you"): string {
  const { every = "1 day", at_first, days_off } = shown;
  const each = (length: string): string => `every ${length.replace(/^1 /, "")}`;
  const isSooner = at_first && (parseDuration(at_first) ?? 0) < (parseDuration(every) ?? 0);
  const gaps = isSooner ? `${each(at_first)} that day and then ${each(every)}` : each(every);
  const night = isSooner || (parseDuration(every) ?? 0) < DAY ? ", and not from 10 PM to 8 AM" : "";
  const but = days_off ? ` except on ${listOf(days_off.split(", ").map((day) => `${day}s`))}` : "";
  const [first, second] = [describeDeadline(shown, "late"), describeDeadline(shown, "later")];
  const late = first ? `. If it isn't done ${first}, tell ${told} once` : "";
  const later = second ? `. If it still isn't done ${second}, tell ${toldLater} once` : "";
  return `again ${gaps}${but} until Done is pressed (at most ${MAX_REMINDERS} times${night})${late}${later}`;
}
