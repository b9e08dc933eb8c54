/** Ends of a range of days that lie a different number of days away each day. */

import { DAY } from "../../common/duration.js";
import type { Json } from "../../common/json.js";

export const THIS_MONTH = ["month_start", "month_end"];

export function isMonthEnd(end: Json): boolean {
  return typeof end === "string" && THIS_MONTH.includes(end);
}

/** How many days from today, which is an ISO date, that end of its month lies. */
export function daysToMonthEnd(end: Json, today: string): number {
  const now = new Date(today);
  const [year, month] = [now.getUTCFullYear(), now.getUTCMonth()];
  return ((end === "month_start" ? Date.UTC(year, month, 1) : Date.UTC(year, month + 1, 0)) - now.getTime()) / DAY;
}
