/** Some days of the week and a stretch of each, as `during` takes them: "mon tue wed thu fri 09:00-17:00". */

import { ActionError } from "../../common/errors.js";
import { clockOf, DAY_MS, MINUTE_MS, minuteOf, toWall } from "../../common/wall-clock.js";
import { listOf } from "../../common/words.js";
import { clockWords, DAY_NAMES } from "../../schedule/phrases.js";

export interface Hours {
  /** Monday is 0. None means every day. */
  days: number[];
  /** In minutes of the day. One that ends before it starts runs past midnight. */
  stretch?: [number, number] | undefined;
}

const DAYS = DAY_NAMES.map((name) => name.slice(0, 3).toLowerCase());
const STRETCH = /^((?:[01]\d|2[0-3]):[0-5]\d)-((?:[01]\d|2[0-3]):[0-5]\d)$/;

export function parseHours(text: string): Hours | undefined {
  const parts = text.trim().toLowerCase().split(/\s+/);
  const [, from, to] = STRETCH.exec(parts.at(-1) ?? "") ?? [];
  const days = parts.slice(0, from ? -1 : undefined).map((day) => DAYS.indexOf(day));
  if (days.includes(-1) || (from && from === to)) return undefined;
  return { days, stretch: from && to ? [minuteOf(from), minuteOf(to)] : undefined };
}

export function hoursIn(text: string): Hours {
  const hours = parseHours(text);
  if (hours) return hours;
  throw new ActionError("refused", "Give days, hours or both, as in “sat sun” or “mon tue 09:00-17:00”.");
}

export function writeHours({ days, stretch }: Hours): string {
  return [...days.map((day) => DAYS[day]), stretch?.map(clockOf).join("-") ?? []].flat().join(" ");
}

export function isDuring(ms: number, zone: string, { days, stretch = [0, 1440] }: Hours): boolean {
  const wall = toWall(ms, zone);
  const minute = (wall % DAY_MS) / MINUTE_MS;
  const [from, to] = stretch;
  const isOnDay = days.length === 0 || days.includes((new Date(wall).getUTCDay() + 6) % 7);
  return isOnDay && (from < to ? minute >= from && minute < to : minute >= from || minute < to);
}

export function describeHours({ days, stretch }: Hours): string {
  const named = { "0,1,2,3,4": "a weekday", "5,6": "a weekend" }[days.join()];
  const names = days.map((day) => `a ${DAY_NAMES[day]}`);
  const on = days.length > 0 ? `on ${named ?? listOf(names, "or")}` : "";
  return [on, stretch && `between ${stretch.map(clockWords).join(" and ")}`].filter(Boolean).join(" ");
}
