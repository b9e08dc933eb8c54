/** Counts time without Saturdays and Sundays. There is no calendar of holidays. */

import { DAY_MS, toInstant, toWall } from "../common/wall-clock.js";
import { isKind, mondayOf } from "./calendar.js";

const A_MONDAY = mondayOf(0);

/** A clock that counts days, and stands still over the weekend. `day` may have a fraction. */
function workingClock(day: number): number {
  const monday = mondayOf(day);
  return ((monday - A_MONDAY) / 7) * 5 + Math.min(day - monday, 5);
}

/** The last instant since which that many working days have passed. */
export function workingDaysBefore(now: number, days: number, zone: string): number {
  const clock = workingClock(toWall(now, zone) / DAY_MS) - days;
  const weeks = Math.floor(clock / 5);
  return toInstant(Math.round((A_MONDAY + clock + weeks * 2) * DAY_MS), zone);
}

/**
 * How many working days off a day is, negative for the past. Seen from a weekend it is half a day more or less, so that
 * Friday has passed and no exact distance comes up twice.
 */
export function workingDaysAway(today: number, day: number): number {
  if (day === today) return 0;
  const here = workingClock(today) - (isKind(today, "business_day") ? 0 : 0.5);
  return (day > today ? workingClock(day) : workingClock(day + 1) - 1) - here;
}
