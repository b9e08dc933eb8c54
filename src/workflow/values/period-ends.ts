/** Ends of a range of days that lie a different number of days away each day. A week starts on Monday. */

import type { Json } from "../../common/json.js";
import { dayFrom, isKind, mondayOf, partsOf } from "../../schedule/calendar.js";

/** The Sunday that ends this week, or from Saturday on, the week that is about to begin. */
export const WEEK_AHEAD_END = "week_ahead_end";
const END = /^(?:(last|next)_)?(week|month)_(start|end)$/;

export function wholePeriod(period: `${"" | "last_" | "next_"}${"week" | "month"}`): [string, string] {
  return [`${period}_start`, `${period}_end`];
}

export function isPeriodEnd(end: Json): end is string {
  return typeof end === "string" && (end === WEEK_AHEAD_END || END.test(end));
}

export function dayOfEnd(end: string, today: number): number {
  if (end === WEEK_AHEAD_END) return mondayOf(today) + (isKind(today, "business_day") ? 6 : 13);
  const [, which, unit, side] = END.exec(end) ?? [];
  const isEnd = Number(side === "end");
  const ahead = (which === "next" ? 1 : which === "last" ? -1 : 0) + isEnd;
  const { year, month } = partsOf(today);
  return (unit === "week" ? mondayOf(today) + 7 * ahead : dayFrom(year, month + ahead, 1)) - isEnd;
}

/** "Next month", and which end of it this is. */
export function periodOf(end: string): { period: string; side: string } {
  const [, which = "this", unit, side = "end"] = END.exec(end) ?? [];
  return { period: unit ? `${which} ${unit}` : "this week (at a weekend, the week ahead)", side };
}
