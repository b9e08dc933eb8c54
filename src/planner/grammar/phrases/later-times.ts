/** The day and the hour of something that follows a chore's start: a post of answers, or a deadline. */

import { clockOf, minuteOf } from "../../../common/wall-clock.js";
import { find, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import { WEEKDAYS } from "../../../workflow/asking/canvass.js";

export const CLOCK = "<clock>|<number>|noon|midday";
const HALF_DAY = 12 * 60;
const SOON = 4 * 60;
const LATE_EVENING = 21 * 60;

/** The first day that is named, in full or in short. */
export function weekdayIn(tokens: Token[]): (typeof WEEKDAYS)[number] | undefined {
  const short = find("$weekday", tokens)?.tokens[0]?.word.slice(0, 3);
  return WEEKDAYS.find((name) => name.slice(0, 3).toLowerCase() === short);
}

/** A bare hour is in the working day: "at 10" is the morning, and "at 3" the afternoon. */
export function timeOf({ word, value }: Token, isEvening = false): string | undefined {
  if (word === "noon" || word === "midday") return "12:00";
  const [, digits = "", minute = "0", half] = /^(\d\d?)(?:[:.h](\d\d))? ?(?:([ap])\.?m\.?)?$/i.exec(value) ?? [];
  const hour = Number(digits);
  if (!digits || hour > 23 || Number(minute) > 59) return undefined;
  const isLate = half ? half.toLowerCase() === "p" : isEvening || hour === 12 || (hour < 7 && !digits.startsWith("0"));
  return clockOf((hour > 12 ? hour : (hour % 12) + (isLate ? 12 : 0)) * 60 + Number(minute));
}

function isBare({ value }: Token): boolean {
  return /^([1-9]|1[0-2])([:.]\d\d)?$/.test(value);
}

/** The time at which these words start a chore. A part of the day counts only where it says when. */
export function startIn(words: Token[]): string | undefined {
  const hour = find(`?at (${CLOCK}), <clock>`, words)?.tokens[0];
  const isIn = (part: string): boolean => says(words, `(every|each|this|tomorrow|weekday|$weekday, in the) ${part}`);
  const time = hour && timeOf(hour, isIn("evening|night") || says(words, "tonight|nightly, at night, ^ evening|night"));
  return time && isBare(hour) && time >= "13:00" && isIn("morning") ? clockOf(minuteOf(time) - HALF_DAY) : time;
}

/**
 * A bare hour leaves the working day if it then comes soon after `start` ("at 6:45pm, and at 7:15"), or early that
 * evening in place of the next morning ("at 10am, and by 7").
 */
export function timeAfter(hour: Token, start: string | undefined): string | undefined {
  const usual = timeOf(hour);
  if (!usual || !start || !isBare(hour)) return usual;
  const [from, other] = [minuteOf(start), (minuteOf(usual) + HALF_DAY) % (2 * HALF_DAY)];
  const gap = (other - from + 2 * HALF_DAY) % (2 * HALF_DAY);
  const isThatEvening = usual <= start && other > from && other < LATE_EVENING;
  return (gap > 0 && gap <= SOON) || isThatEvening ? clockOf(other) : usual;
}
