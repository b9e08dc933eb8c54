/** A date that was typed in as text, such as 3/4/2027, does not say whether its day or its month comes first. */

import { z } from "zod";
import { DATES } from "../../../common/dates.js";
import type { JsonObject } from "../../../common/json.js";

const ORDERS = ["month first", "day first"] as const;
const LEAP_YEAR = 2000;

export type DateOrder = (typeof ORDERS)[number];

export const dateOrderInput = z
  .enum(ORDERS)
  .optional()
  .describe("how to read a date such as 3/4/2027 that was typed in as text, where its column does not settle it");

/** Many people leave the year out of a birthday. */
export function readingsOf(cell: number | string): { whole: boolean; readings: readonly (number | undefined)[] } {
  const whole = DATES.read(cell);
  const text = String(cell).replace(/\.$/, "");
  const joiner = /^\d\d?([./-])\d\d?$/.exec(text)?.[1] ?? " ";
  const yearless = typeof cell === "string" ? DATES.read(`${text}${joiner}${LEAP_YEAR}`) : undefined;
  return { whole: whole !== undefined, readings: whole ?? yearless ?? [] };
}

/** A sheet takes "January 2027" for the first of that month when it is typed in, and so does this where it stayed text. */
export function monthIn(text: string): string | undefined {
  const [wall] = (/^\p{L}+\.?,?[ -]\d{4}$/u.test(text.trim()) && DATES.read(`1 ${text}`)) || [];
  return wall === undefined ? undefined : new Date(wall).toISOString().slice(0, 10);
}

/** Which of a date's readings a column keeps to. One 15/3/2027 settles every 3/4/2027, unless there is a 3/15/2027 too. */
export function habitOf(cells: (number | string)[], said?: DateOrder): number | undefined {
  const all = cells.map((cell) => readingsOf(cell).readings).filter(({ length }) => length > 0);
  const fitting = [0, 1].filter((habit) => all.every((readings) => readings[habit] !== undefined));
  return fitting.length === 1 ? fitting[0] : said && ORDERS.indexOf(said);
}

export function hasUnclearDate(cells: (number | string)[]): boolean {
  const isUnclear = (cell: number | string): boolean =>
    new Set(readingsOf(cell).readings.filter((wall) => wall !== undefined)).size > 1;
  return cells.some(isUnclear) && habitOf(cells) === undefined;
}

export function describeOrder({ date_order }: JsonObject): string | undefined {
  return date_order ? `3/4 is ${date_order === "day first" ? "3 April" : "March 4"}` : undefined;
}
