/** The ways to say how far a row's date is from today. */

import { says } from "../../../../language/patterns.js";
import type { Scan } from "../../../../language/scan.js";
import type { Token } from "../../../../language/tokens.js";

export type Days = [number | null, number | null];

export const SOON = 7;
const WEEKDAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
export const MORE = "(more|longer than, over)";

/** Each way to say how far off the date is. The first that is found counts. */
export const DISTANCES: { said: string; days(count: number): Days; isMoment?: true; needsEvent?: true }[] = [
  { said: "[on] the day before", days: () => [1, 1], isMoment: true },
  { said: "[on] the day after", days: () => [-1, -1], isMoment: true },
  { said: "(within, less than, under) _ (of|from|before, away [from])", days: (count) => [0, count] },
  {
    said: "_ (before|beforehand|early, ahead [of [time]], in advance [of], prior to)",
    days: (count) => [count, count],
    isMoment: true,
  },
  { said: `${MORE} _ (after|past|since|ago|old)`, days: (count) => [null, -count - 1] },
  { said: "_ (past|since)", days: (count) => [null, -count] },
  { said: "_ after", days: (count) => [-count, -count], isMoment: true },
  { said: "_ (away [from], from, out, left [until|before|on], to go)", days: (count) => [0, count] },
  { said: "on the day [of|that|when], [on] the day|morning of", days: () => [0, 0], isMoment: true },
  { said: `[it] (has|is) been ${MORE} _ [since]`, days: (count) => [null, -count - 1] },
  { said: `[who] has|have been waiting|open|sitting [for] ${MORE} _`, days: (count) => [null, -count - 1] },
  { said: "[come~ up] (within|in|over) the next|coming _", days: (count) => [0, count] },
  { said: "[come~ up] within|in|inside _", days: (count) => [0, count], needsEvent: true },
  { said: "about to, soon, close to, (near|nearing|approaching), come~ up", days: () => [0, SOON], needsEvent: true },
  { said: "[already] (passes|passed, gone by, past)", days: () => [null, -1], needsEvent: true },
  { said: "[for] today or|and tomorrow", days: () => [0, 1] },
  { said: "[for] (today|tonight, that day)", days: () => [0, 0] },
  { said: "[for] (tomorrow, the next day)", days: () => [1, 1] },
  { said: "[for|from] yesterday", days: () => [-1, -1] },
  { said: "[for|in] this|that|(the coming) month", days: () => [0, 30], needsEvent: true },
];

/** A week or a month is a number of days off only from a known day in it. */
export function weekIn(scan: Scan): { tokens: Token[]; days: Days } | undefined {
  const month = says(scan.tokens, "(last day, end) of the|each|every month") && scan.find("[for|in] next month");
  if (month) return { tokens: month.tokens, days: [1, 31] };
  const week = scan.find("[come~ up] [for|in|from] (this|that|next|last, the coming) week");
  const [day, another] = WEEKDAYS.filter((each) => says(scan.tokens, each));
  if (!week || !day || another) return undefined;
  const monday = -WEEKDAYS.indexOf(day);
  const isNext = says(week.tokens, "next") || (day === "sunday" && !says(week.tokens, "last"));
  const first = isNext ? monday + 7 : says(week.tokens, "last") ? monday - 7 : 0;
  return { tokens: week.tokens, days: [first, first === 0 ? monday + 6 : first + 6] };
}
