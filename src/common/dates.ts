import { DateTime } from "luxon";
import type { Json } from "./json.js";
import type { Readings, Scale } from "./readings.js";
import { toWall } from "./wall-clock.js";

const MAX_LENGTH = 60;
const MONTHS = "january february march april may june july august september october november december".split(" ");
const ISO = /^\d{4}-\d\d-\d\d([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d)?)?$/;
const WEEKDAY = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const TIME = /,? (?:at )?(\d\d?)(?::(\d\d)(?::(\d\d))?|(?= ?[ap]m$)) ?([ap]m)?$/;
const DAY = String.raw`(?<day>\d\d?)(?:st|nd|rd|th)?`;
const MONTH = String.raw`(?<month>[a-z]{3,9})\.?`;
const YEAR = String.raw`(?<year>\d{4}|\d\d)`;

/** Spellings with one reading. Dots are only used where the day comes first. */
const CLEAR = [
  String.raw`(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)`,
  String.raw`(?<day>\d\d?)\. ?(?<month>\d\d?)\. ?${YEAR}`,
  `${DAY}[ -]${MONTH},?[ -]${YEAR}`,
  `${MONTH} ${DAY},? ${YEAR}`,
].map((source) => new RegExp(`^${source}$`));
const EITHER_ORDER = /^(\d\d?)[/-](\d\d?)[/-](\d{4}|\d\d)$/;

const FIX = "Write it as 2027-03-15 or 15 Mar 2027.";

function midnight(year = "", month = "", day = ""): number | undefined {
  const date = DateTime.utc(
    // A two-digit year in a chore is far more often ahead than half a century back.
    Number(year) + (year.length > 2 ? 0 : Number(year) < 70 ? 2000 : 1900),
    /^\d/.test(month) ? Number(month) : MONTHS.findIndex((name) => name.startsWith(month)) + 1,
    Number(day),
  );
  return date.isValid ? date.toMillis() : undefined;
}

function timeOfDay([, hours = "0", minutes = "0", seconds = "0", half]: (string | undefined)[]): number | undefined {
  if (Number(hours) > (half ? 12 : 23) || Number(minutes) > 59 || Number(seconds) > 59) return undefined;
  const hour = half ? (Number(hours) % 12) + (half === "pm" ? 12 : 0) : Number(hours);
  return ((hour * 60 + Number(minutes)) * 60 + Number(seconds)) * 1000;
}

function daysIn(text: string): Readings {
  const [, first, second, year] = EITHER_ORDER.exec(text) ?? [];
  if (year) return [midnight(year, first, second), midnight(year, second, first)];
  const parts = CLEAR.map((spelling) => spelling.exec(text)?.groups).find(Boolean);
  const day = parts && midnight(parts.year, parts.month, parts.day);
  return [day, day];
}

/** As a wall clock in `zone` shows it. A date with no offset is on that clock already. */
function read(value: Json, zone: string): Readings | undefined {
  if (typeof value !== "string" || value.length > MAX_LENGTH) return undefined;
  const iso = ISO.exec(value.trim());
  if (iso) {
    const instant = Date.parse(iso[1] && !iso[4] ? `${iso[0]}Z` : iso[0]);
    if (Number.isNaN(instant)) return undefined;
    const wall = iso[4] ? toWall(instant, zone) : instant;
    return [wall, wall];
  }
  const text = value.trim().toLowerCase().replace(/\s+/g, " ").replace(WEEKDAY, "");
  const time = timeOfDay(TIME.exec(text) ?? []);
  const [first, second] = daysIn(text.replace(TIME, ""));
  if (time === undefined || (first ?? second) === undefined) return undefined;
  return [first === undefined ? first : first + time, second === undefined ? second : second + time];
}

export function datesIn(zone: string): Scale {
  return { read: (value) => read(value, zone), fix: FIX };
}

export const DATES = datesIn("UTC");

export function todayIn(zone: string, now: number): string {
  return new Date(toWall(now, zone)).toISOString().slice(0, 10);
}
