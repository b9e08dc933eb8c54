/** What the actions that remind until Done is pressed have in common: their inputs, terms and preview. */

import { z } from "zod";
import { DAY, MINUTE, parseDuration } from "../../common/duration.js";
import { minuteOf } from "../../common/wall-clock.js";
import { listOf } from "../../common/words.js";
import { clockWords, ordinal } from "../../schedule/phrases.js";
import { CLOCK, clock } from "../../schedule/timing.js";
import { type Deadline, lengthInput, MAX_REMINDERS, type Task, WEEKDAYS } from "./canvass.js";

/** For a deadline that names a day and no time. */
export const END_OF_DAY = "17:00";
export const DEADLINE_MS = { least: 5 * MINUTE, most: 90 * DAY };

export const remindingInput = z.object({
  every: lengthInput(5 * MINUTE, 31 * DAY)
    .default("1 day")
    .describe("how long to leave between reminders"),
  at_first: lengthInput(5 * MINUTE, DAY)
    .optional()
    .describe("a shorter gap for the first day"),
  days_off: z.array(z.enum(WEEKDAYS)).max(6).optional().describe("the days on which it does not come back"),
  late_at: clock.optional().describe("a deadline: the time of day at which to report who has not pressed Done"),
  late_on: z
    .union([z.enum(WEEKDAYS), z.int().min(1).max(31)])
    .optional()
    .describe("the deadline's day of the week or of the month"),
  late_after: lengthInput(DEADLINE_MS.least, DEADLINE_MS.most)
    .optional()
    .describe("the deadline as a length from the first reminder, without `late_at` or `late_on`"),
});

type Reminding = z.infer<typeof remindingInput>;
type Shown = { [Name in keyof Reminding]?: string | undefined };

function deadlineFor(
  { late_at, late_on, late_after }: Reminding,
  audience: Deadline["audience"],
): Deadline | undefined {
  if (!late_at && !late_on) return late_after ? { audience, due: parseDuration(late_after) ?? 0 } : undefined;
  const day = typeof late_on === "string" ? { weekday: WEEKDAYS.indexOf(late_on) } : late_on && { date: late_on };
  return { audience, due: { minute: minuteOf(late_at ?? END_OF_DAY), ...(day || {}) } };
}

export function taskFor(wanted: Reminding & { text: string }, audience: Deadline["audience"] = null): Task {
  const { text, every, at_first, days_off = [] } = wanted;
  const deadline = deadlineFor(wanted, audience);
  return {
    kind: "task",
    text,
    everyMs: parseDuration(every) ?? 0,
    ...(days_off.length > 0 && { daysOff: days_off.map((day) => WEEKDAYS.indexOf(day)) }),
    ...(at_first && { atFirstMs: parseDuration(at_first) ?? 0 }),
    ...(deadline && { deadline }),
  };
}

function describeDeadline({ late_at, late_on, late_after }: Shown): string | undefined {
  if (!late_at && !late_on) return late_after && `after ${late_after}`;
  const time = late_at ?? END_OF_DAY;
  const day = late_on ? ` on ${/^\d+$/.test(late_on) ? `the ${ordinal(Number(late_on))}` : late_on}` : "";
  return `by ${CLOCK.test(time) ? clockWords(minuteOf(time)) : time}${day}`;
}

export function describeReminding(shown: Shown, told = "you"): string {
  const { every = "1 day", at_first, days_off } = shown;
  const each = (length: string): string => `every ${length.replace(/^1 /, "")}`;
  const isSooner = at_first && (parseDuration(at_first) ?? 0) < (parseDuration(every) ?? 0);
  const gaps = isSooner ? `${each(at_first)} that day and then ${each(every)}` : each(every);
  const night = isSooner || (parseDuration(every) ?? 0) < DAY ? ", and not from 10 PM to 8 AM" : "";
  const but = days_off ? ` except on ${listOf(days_off.split(", ").map((day) => `${day}s`))}` : "";
  const deadline = describeDeadline(shown);
  const late = deadline ? `. If it isn't done ${deadline}, tell ${told} once` : "";
  return `again ${gaps}${but} until Done is pressed (at most ${MAX_REMINDERS} times${night})${late}`;
}
