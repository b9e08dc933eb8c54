/** Dates, times and ages in running text. Those that only stamp a page change at every look. */

import { DATES } from "./dates.js";
import { DAY_MS } from "./wall-clock.js";

/** It may be tomorrow already where the page is written. */
const AHEAD_MS = 2 * DAY_MS;
/** A date with no year that is further back than this is taken for its next coming. */
const RECENT_MS = 60 * DAY_MS;
const MONTH = String.raw`(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?`;
const WEEKDAY = String.raw`(?:(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\.?,? )?`;
const DAY = String.raw`\d{1,2}(?:st|nd|rd|th)?\b`;
const YEAR = String.raw`(?:19|20)\d\d\b`;
const CLOCK = String.raw`\d{1,2}:\d\d(?::\d\d(?:\.\d{1,9})?)?(?: ?[ap]\.?m\b\.?)?(?:z|[+-]\d\d:?\d\d| (?:utc|gmt|bst|ces?t|[ecmp][sd]t))?(?!\d)`;
const UNIT = "(?:s|m|h|d|w|mo|y|(?:sec(?:ond)?|min(?:ute)?|hr|hour|day|week|month|year|moment)s?)";

const DATE = [
  String.raw`\d{4}[-/]\d\d[-/]\d\d(?:t${CLOCK})?`,
  String.raw`\d{1,2}[-/.]\d{1,2}[-/.]${YEAR}`,
  String.raw`\d{1,2}/\d{1,2}/\d\d\b`,
  `${WEEKDAY}(?:${MONTH} ${DAY}|${DAY} (?:of )?${MONTH})(?:,? ${YEAR})?`,
].join("|");
const AGE = [
  String.raw`(?:(?:about|over|almost|less than) )?(?:(?:\d{1,4}|an?|one|a few) ?${UNIT},? ){1,3}ago\b`,
  String.raw`(?:just now|moments ago|today|yesterday|last (?:week|month|year))\b`,
].join("|");
/** Without seconds, so that 10:31:07-05:00 is one moment with its offset. */
const HOUR = String.raw`\d{1,2}:\d\d(?: ?[ap]\.?m\b\.?)?(?![:\d])`;
const HOURS = `${HOUR} ?(?:[-–—]|to|until) ?${HOUR}`;

/** A time of day that follows a date or an age belongs to it. */
const TIME = new RegExp(
  String.raw`\b(?:(${HOURS})|(?:(${DATE})|${AGE})(?:,? (?:at )?(?!${HOURS})${CLOCK})?|(${CLOCK}))`,
  "gi",
);
const STAMPING = /\b(?:updated|checked|refreshed|generated|posted|as of)(?: at|:)? $/i;
const MAX_STAMPING_LENGTH = 20;

function isAhead(time: string, now: number): boolean {
  const date = time.replace(" of ", " ");
  const readings = (text: string): number[] => DATES.read(text)?.filter((at) => at !== undefined) ?? [];
  const dated = readings(date);
  if (dated.length > 0) return dated.every((at) => at > now + AHEAD_MS);
  const year = new Date(now).getUTCFullYear();
  const comings = [year - 1, year, year + 1].flatMap((each) => readings(`${date} ${each}`));
  return comings.length > 0 && !comings.some((at) => at > now - RECENT_MS && at <= now + AHEAD_MS);
}

function joined(masked: string): string {
  return masked.replace(/\0(?:,? (?:at )?\0)+/g, "\0");
}

/** Two lines that differ only in a date, a time of day or an age come out the same. */
export function withoutTimes(line: string): string {
  return joined(line.replace(TIME, "\0"));
}

/** Opening hours, a date that is still to come and the times of day on its line are what a page says, and no stamp. */
export function withoutStamps(line: string, now: number): string {
  const dates = new Set(Array.from(line.matchAll(TIME), ([, , date]) => date));
  const coming = new Set([...dates].filter((date) => date && isAhead(date, now)));
  const masked = line.replace(TIME, (time, hours?: string, date?: string, clock?: string, at = 0) => {
    const isStamping = (): boolean => STAMPING.test(line.slice(Math.max(at - MAX_STAMPING_LENGTH, 0), at));
    const isAppointed = clock && coming.size > 0 && !/:\d\d:/.test(clock) && !isStamping();
    return hours || coming.has(date) || isAppointed ? time : "\0";
  });
  return joined(masked);
}
