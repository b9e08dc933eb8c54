import { parseDuration } from "../common/duration.js";
import { ActionError } from "../common/errors.js";
import { readMoment, toWall } from "../common/wall-clock.js";
import { quote } from "../common/words.js";
import { dateOf, dayOf, mondayOf } from "../schedule/calendar.js";
import { dayName } from "../schedule/phrases.js";
import { WEEKDAYS } from "../schedule/timing.js";

const DAYS = ["yesterday", "today", "tomorrow"];
export const DAY_NAMES = WEEKDAYS.map((day) => dayName(day).toLowerCase());
const WRITTEN = /^(\d{4}-\d\d-\d\d|(?:next )?[a-z]+day|tomorrow)?[ ,t]*(?:at )?(?:(\d\d?)(?::(\d\d))? ?(am|pm)?)?$/;
const EXAMPLES = "Write it like “tomorrow 14:00”, “2pm”, “2027-01-31” or “3 days”.";

export interface Moment {
  at: number;
  /** The date in the owner's zone. */
  date: string;
  /** No time of day was written. */
  wholeDay: boolean;
}

/** A weekday is the next one, counting today unless it is called the next. */
function dateNamed(name: string, today: number): string {
  if (name.startsWith("next ")) return dateNamed(name.slice("next ".length), today + 1);
  if (DAYS.includes(name)) return dateOf(today + DAYS.indexOf(name) - 1);
  if (!DAY_NAMES.includes(name)) return name;
  const thisWeek = mondayOf(today) + DAY_NAMES.indexOf(name);
  return dateOf(thisWeek < today ? thisWeek + 7 : thisWeek);
}

/** A length of time counts from `now`, and a time without a day is on the day of `now`. */
export function momentIn(text: string, now: number, zone: string): Moment {
  const written = text.trim().toLowerCase();
  const dateAt = (at: number): string => dateOf(dayOf(toWall(at, zone)));
  const moment = (at: number, wholeDay = false): Moment => {
    if (Number.isNaN(new Date(at).getTime()))
      throw new ActionError("refused", `I can't tell when ${quote(text)} is. ${EXAMPLES}`);
    return { at, date: dateAt(at), wholeDay };
  };
  const length = written === "now" ? 0 : parseDuration(written.replace(/^in /, ""));
  if (length !== undefined) return moment(now + length);
  const parts = written ? WRITTEN.exec(written) : null;
  if (!parts) return moment(/^\d{4}-\d\d-\d\dt/.test(written) ? readMoment(written.toUpperCase(), zone) : Number.NaN);
  const [, day = "today", hour, minute, half] = parts;
  const date = dateNamed(day, dayOf(toWall(now, zone)));
  if (hour === undefined) return moment(readMoment(date, zone), true);
  // A bare "3" may be morning or afternoon.
  if (half ? Number(hour) > 12 : minute === undefined) return moment(Number.NaN);
  const hours = half ? (Number(hour) % 12) + (half === "pm" ? 12 : 0) : Number(hour);
  return moment(readMoment(`${date}T${String(hours).padStart(2, "0")}:${minute ?? "00"}`, zone));
}
