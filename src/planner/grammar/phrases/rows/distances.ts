/** The ways to say how far a row's date is from today. */

import type { Scan } from "../../../../language/scan.js";
import type { Token } from "../../../../language/tokens.js";
import { WEEK_AHEAD_END, wholePeriod } from "../../../../workflow/values/period-ends.js";

export type Days = [number | string | null, number | string | null];

export const SOON = 7;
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
  { said: "[at least] _ (past|since), at least _ after|ago|old", days: (count) => [null, -count] },
  { said: "_ after", days: (count) => [-count, -count], isMoment: true },
  { said: "_ (away [from], from, out, left [until|before|on], to go)", days: (count) => [0, count] },
  { said: "on the day [of|that|when], [on] the day|morning of", days: () => [0, 0], isMoment: true },
  { said: `[it] (has|is) been ${MORE} _ [since]`, days: (count) => [null, -count - 1] },
  { said: `[who] has|have been waiting|open|sitting [for] ${MORE} _`, days: (count) => [null, -count - 1] },
  { said: "[come~ up] (within|in|over) the next|coming _", days: (count) => [0, count] },
  { said: "[come~ up] within|in|inside _", days: (count) => [0, count], needsEvent: true },
  { said: "about to, soon, close to, (near|nearing|approaching), come~ up", days: () => [0, SOON], needsEvent: true },
  { said: "[already] (passes|passed|past !<name>, gone by)", days: () => [null, -1], needsEvent: true },
  { said: "[for] today or|and tomorrow", days: () => [0, 1] },
  { said: "[for] (today|tonight, that day)", days: () => [0, 0] },
  { said: "[for] (tomorrow, the next day)", days: () => [1, 1] },
  { said: "[for|from] yesterday", days: () => [-1, -1] },
  { said: "[for|in] this|that month", days: () => wholePeriod("month"), needsEvent: true },
  { said: "[for|in] the coming month", days: () => [0, 30], needsEvent: true },
];

const PERIODS: [string, Days][] = [
  ["this|that week", [0, WEEK_AHEAD_END]],
  ["the coming week", [0, 7]],
  ["next week", wholePeriod("next_week")],
  ["last week", wholePeriod("last_week")],
  ["next month", wholePeriod("next_month")],
];

/** A week or a month of the calendar. */
export function periodIn(scan: Scan): { tokens: Token[]; days: Days } | undefined {
  for (const [said, days] of PERIODS) {
    const period = scan.find(`[come~ up] [for|in|from] (${said})`);
    if (period) return { tokens: period.tokens, days: [...days] };
  }
  return undefined;
}
