/** Reads lengths of time, days and moments that are an action's inputs. Schedules are read in `when/`. */

import { DateTime, Info } from "luxon";
import { describeDuration, MINUTE } from "../../common/duration.js";
import { ordinal } from "../../schedule/phrases.js";
import { isAt, matchAt } from "../patterns.js";
import { type Token, wordsOf } from "../tokens.js";
import { number } from "./numbers.js";
import type { Reader } from "./reader.js";

const MINUTES: Record<string, number> = { minute: 1, min: 1, m: 1, hour: 60, hr: 60, h: 60, day: 1440, d: 1440 };
const DAYS: Record<string, number> = {
  week: 7,
  wk: 7,
  w: 7,
  mo: 30,
  mth: 30,
  yr: 365,
  fortnight: 14,
  month: 30,
  quarter: 90,
  year: 365,
};

function minutesOfDay(token: Token | undefined): number | undefined {
  const [, hour, minute = 0, half] =
    (token?.kind === "clock" && /^(\d+)(?:[:.h](\d\d))? ?([ap])?/i.exec(token.value)) || [];
  return hour
    ? ((half ? Number(hour) % 12 : Number(hour)) + (half?.toLowerCase() === "p" ? 12 : 0)) * 60 + Number(minute)
    : undefined;
}

/** In minutes. The end of "2pm to 4pm" gives the time between them. */
export const length: Reader = (tokens, at) => {
  const half = matchAt("half an|a hour, [a] half hour, half-hour", tokens, at);
  if (half) return [{ value: 30, end: half.end }];
  const [from, until] = [tokens[at - 2], tokens[at]].map((token) => minutesOfDay(token));
  if (from !== undefined && until !== undefined && until > from) return [{ value: until - from, end: at + 1 }];
  const [, joined, glued] = /^(\d{1,4})-?([a-z]+?)s?$/.exec(tokens[at]?.word ?? "") ?? [];
  const few = matchAt("[a] couple [of]", tokens, at);
  const counted = few ? { value: 2, end: few.end } : isAt(tokens, at, "a|an") ? { value: 1, end: at + 1 } : undefined;
  const { value, end } = joined ? { value: Number(joined), end: at } : (counted ?? number(tokens, at)[0] ?? {});
  const names = glued ? [glued] : (tokens[end ?? -1]?.nouns ?? []);
  const size = names.map((name) => MINUTES[name] ?? (DAYS[name] ?? 0) * 1440).find(Boolean);
  return size && end !== undefined ? [{ value: Number(value) * size, end: end + 1 }] : [];
};

/** A day as the calendar actions take it. */
export const day: Reader = (tokens, at) => {
  const named = matchAt("[next|this|on] today|tomorrow|$weekday, [the] next|same|following day, that day", tokens, at);
  if (!named) return length(tokens, at).map(({ value, end }) => ({ value: `${Number(value) / 1440} days`, end }));
  const { word = "" } = named.tokens.at(-1) ?? {};
  const value = word === "day" ? (isAt(tokens, named.end - 2, "next|following") ? "tomorrow" : "today") : word;
  return value.endsWith("day") || value === "tomorrow" ? [{ value, end: named.end }] : [];
};

const clock: Reader = (tokens, at) => {
  const token = tokens[at];
  const value = token?.word === "noon" ? "12pm" : token?.kind === "clock" && token.value.toLowerCase();
  return value ? [{ value: value.replace(/[.h](?=\d)/, ":").replaceAll(".", ""), end: at + 1 }] : [];
};

export const moment: Reader = (tokens, at) => {
  const after = (read: Reader, from: number): ReturnType<Reader> =>
    read(tokens, from + Number(isAt(tokens, from, "at")));
  return [
    ...day(tokens, at).flatMap((on) =>
      after(clock, on.end).map(({ value, end }) => ({ value: `${on.value} ${value}`, end })),
    ),
    ...clock(tokens, at).flatMap((time) => [
      ...day(tokens, time.end).map(({ value, end }) => ({ value: `${value} ${time.value}`, end })),
      time,
    ]),
  ];
};

const HOURS = { morning: "8:00", afternoon: "13:00", evening: "18:00", night: "20:00" };
const LOOSE_TIMES = { "next week": "monday", "[the|this] weekend": "saturday", tonight: HOURS.evening };

const MONTHS = Info.months("long", { locale: "en" }).map((month) => month.toLowerCase());

/** A date as "15 march 2027", "15 march", or for a day of the next month that has it, "the 15th" or "the last day". */
const calendarDay: Reader = (tokens, at) => {
  const monthAt = (from: number): string | undefined =>
    MONTHS.find((month) => [month, month.slice(0, 3), month.slice(0, 4)].includes(tokens[from]?.word ?? ""));
  const numberAt = (from: number): number => {
    const { value = "", word } = tokens[from] ?? {};
    const found = word === "first" ? 1 : Number(/^(\d\d?)(?:st|nd|rd|th)?$/i.exec(value)?.[1] ?? 0);
    return found <= 31 ? found : 0;
  };
  const past = (said: string, from: number): number => matchAt(said, tokens, from)?.end ?? from;
  const dated = (number: number, month: string, end: number): ReturnType<Reader> => {
    const yearAt = past("<comma>", end);
    const year = /^20\d\d$/.exec(tokens[yearAt]?.value ?? "")?.[0];
    return [year ? { value: `${number} ${month} ${year}`, end: yearAt + 1 } : { value: `${number} ${month}`, end }];
  };
  const start = past("the", at);
  if (/^\d{4}-\d\d-\d\d$/.test(tokens[start]?.value ?? ""))
    return [{ value: tokens[start]?.value ?? "", end: start + 1 }];
  const opening = past("start|beginning of", start);
  const month = monthAt(opening);
  if (month) {
    const dayAt = past("the", opening + 1);
    return numberAt(dayAt) ? dated(numberAt(dayAt), month, dayAt + 1) : dated(1, month, opening + 1);
  }
  const next = matchAt("[the] next month", tokens, opening);
  if (next) return [{ value: "the 1st", end: next.end }];
  const last = matchAt("(end, last day) of [the|this|each] month, month end", tokens, start);
  if (last) return [{ value: "the last day", end: last.end }];
  const number = numberAt(start);
  const named = monthAt(past("of", start + 1));
  if (number && named) return dated(number, named, past("of", start + 1) + 1);
  // Only the 1st of next month is sure to be the next such day.
  const end = past(`of the|each|every${number === 1 ? "|next" : ""} month`, start + 1);
  return number && start > at && !isAt(tokens, end, "of") ? [{ value: `the ${ordinal(number)}`, end }] : [];
};

/** Where a stretch of time ends: a length, a day, a part of one, a date or a moment. */
export const until: Reader = (tokens, at) => {
  const partAt = (from: number, on = ""): ReturnType<Reader> =>
    Object.entries(HOURS).flatMap(([part, hour]) => {
      const end = matchAt(`[in] [the|this] ${part}`, tokens, from)?.end;
      if (!end) return [];
      const [digits = "", minutes = "00"] = isAt(tokens, end, "at <number>|<clock>")
        ? (tokens[end + 1]?.value.match(/\d+/g) ?? [])
        : [];
      const exact = `${(Number(digits) % 12) + (part === "morning" ? 0 : 12)}:${minutes}`;
      return [{ value: `${on} ${digits ? exact : hour}`.trim(), end: digits ? end + 2 : end }];
    });
  const lengths = length(tokens, at).map(({ value, end }) => ({
    value: describeDuration(Number(value) * MINUTE),
    end,
  }));
  if (lengths.length > 0) return lengths;
  const days = day(tokens, at);
  const loose = Object.entries(LOOSE_TIMES).flatMap(([said, value]) => {
    const end = matchAt(said, tokens, at)?.end;
    return end ? [{ value, end }] : [];
  });
  // A bare hour is one of the working day.
  const atHour = days.flatMap((on) => {
    const hour = isAt(tokens, on.end, "at <number> &($, and|then|<comma>|<stop>)")
      ? Number(tokens[on.end + 1]?.value)
      : 0;
    return Number.isInteger(hour) && hour > 0 && hour < 24
      ? [{ value: `${on.value} ${hour < 7 ? hour + 12 : hour}:00`, end: on.end + 2 }]
      : [];
  });
  return [
    ...atHour,
    ...calendarDay(tokens, at).flatMap((date) => [
      ...clock(tokens, date.end + Number(isAt(tokens, date.end, "at"))).map(({ value, end }) => ({
        value: `${date.value} ${value}`,
        end,
      })),
      date,
    ]),
    ...moment(tokens, at),
    ...days.flatMap(({ value, end }) => partAt(end, `${value}`)),
    ...days,
    ...partAt(at),
    ...loose,
  ];
};

/** A date with its year, as an ISO date. */
export function writtenDate(text: string): Reader {
  return (tokens, at) =>
    (tokens.slice(at, at + 4).some(({ word }) => /\d{4}/.test(word)) ? [4, 3, 1] : []).flatMap((size) => {
      const written = wordsOf(text, tokens.slice(at, at + size)).replace(/(?<=\d)(st|nd|rd|th)\b/, "");
      const date = ["d MMMM y", "d MMM y", "MMMM d, y", "MMM d, y", "MMMM d y", "y-MM-dd"]
        .map((form) => DateTime.fromFormat(written, form, { locale: "en" }))
        .find(({ isValid }) => isValid);
      return date && at + size <= tokens.length && /\d{4}/.test(written)
        ? [{ value: date.toISODate(), end: at + size }]
        : [];
    });
}
