import { DATES } from "../../../common/dates.js";
import { dayFrom, dayOf, mondayOf, partsOf } from "../../../schedule/calendar.js";
import { cellIn, type RowItem } from "./rows.js";

export const PERIODS = ["day", "week", "month", "quarter"] as const;
type Period = (typeof PERIODS)[number];

/** The first day of the period that lies `back` periods before today's. */
function startOf(period: Period, today: number, back: number): number {
  if (period === "day") return today - back;
  if (period === "week") return mondayOf(today) - 7 * back;
  const { year, month } = partsOf(today);
  const length = period === "month" ? 1 : 3;
  return dayFrom(year, month - ((month - 1) % length) - back * length, 1);
}

/** A first day, and the day after the last. */
export type Span = [number, number];

export function spansOf(period: Period, today: number, soFar: boolean): Span[] {
  const [current = 0, last = 0, before = 0] = [0, 1, 2].map((back) => startOf(period, today, back));
  if (!soFar)
    return [
      [last, current],
      [before, last],
    ];
  return [
    [current, today + 1],
    [last, Math.min(last + today + 1 - current, current)],
  ];
}

/** The rows of each span, and those whose date does not settle where they belong. A row of totals is in neither. */
export function rowsByDate(
  items: RowItem[],
  header: string,
  spans: Span[],
): { periods: RowItem[][]; undated: RowItem[] } {
  const periods = spans.map((): RowItem[] => []);
  const undated: RowItem[] = [];
  for (const item of items.filter((each) => !/^((grand )?totals?|sum)?:?$/i.test(String(cellIn(each, header))))) {
    const days = (DATES.read(cellIn(item, header)) ?? []).flatMap((wall) => (wall === undefined ? [] : dayOf(wall)));
    const places = new Set(days.map((day) => spans.findIndex(([first, next]) => day >= first && day < next)));
    if (places.size === 1) periods[[...places][0] ?? -1]?.push(item);
    else undated.push(item);
  }
  return { periods, undated };
}
