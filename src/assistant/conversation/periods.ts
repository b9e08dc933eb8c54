import { DAY_MS, toInstant, toWall } from "../../common/wall-clock.js";
import { tokenize } from "../../language/tokens.js";
import { readSchedule, type ScheduleContext } from "../../language/when/index.js";
import { isGlue } from "../../language/words.js";
import { dayOf, mondayOf, weekdayOf } from "../../schedule/calendar.js";
import { nextFire } from "../../schedule/next-fire.js";
import { dayName } from "../../schedule/phrases.js";

export interface Period {
  from: number;
  to: number;
  /** Ends a sentence: "yesterday", "in the last 7 days". */
  words: string;
}

export const MAX_PAUSE_DAYS = 366;
const FRIDAY = 4;
const RECENT_DAYS = 7;
const HAS_HOUR = /\d ?(am|pm)\b|\d:\d|\bat \d|^\d\d?$|noon|evening|night|\b(hours?|hrs?|minutes?|mins?)\b|\d[hm]\b/;

/** The one moment that all of these words name. */
function momentOf(text: string, context: ScheduleContext): number | undefined {
  const read = readSchedule(text, context);
  if (read.kind !== "found" || read.timing.type !== "schedule" || read.timing.once?.length !== 1) return undefined;
  const isRead = tokenize(text).every(
    (token) => isGlue(token) || read.spans.some(({ start, end }) => token.start >= start && token.end <= end),
  );
  return (isRead && nextFire(read.timing, context.now)) || undefined;
}

/** When a pause ends. "Until Monday" ends as Monday begins, so Monday's runs happen; "through Monday" ends after it. */
export function pauseEnd(when: string, context: ScheduleContext): number | undefined {
  const { now, timezone } = context;
  const words = when.toLowerCase();
  const today = dayOf(toWall(now, timezone));
  const startOf = (day: number): number => toInstant(day * DAY_MS, timezone);
  if (/^(for )?(today|(the rest of )?the day)$/.test(words)) return startOf(today + 1);
  if (/^((for )?(this|the rest of (the|this)) week|(until|till?) next week)$/.test(words))
    return startOf(mondayOf(today) + 7);

  // A pause starts at once, so earlier in the week it would also swallow working days.
  if (/^(for|over|through) (the|this) weekend$/.test(words))
    return today - mondayOf(today) >= FRIDAY ? startOf(mondayOf(today) + 7) : undefined;

  const said = words.replace(/^for (the next )?/, "in ").replace(/^(until|till?|through) | morning$/g, "");
  const hasHour = HAS_HOUR.test(said);
  const isToday = dayName(weekdayOf(today)).toLowerCase().startsWith(said.padEnd(3));
  // The reply names the date, so "next Tuesday" can safely mean the one in next week.
  const nextWeek = Array.from({ length: 7 }, (_none, days) => mondayOf(today) + 7 + days);
  const next = nextWeek.find((each) => `next ${dayName(weekdayOf(each)).toLowerCase()}`.startsWith(said.padEnd(8)));
  if (next !== undefined) return startOf(next + Number(words.startsWith("through")));
  const day = isToday ? "in 7 days" : said.replace(/^the /, "on the ");
  const moment = momentOf(hasHour ? said.replace(/^(?=\d\d?$)/, "at ") : `${day} at 11:59pm`, context);
  if (moment === undefined) return undefined;
  const end = hasHour ? moment : startOf(dayOf(toWall(moment, timezone)) + Number(words.startsWith("through")));
  return end > now && end <= now + MAX_PAUSE_DAYS * DAY_MS ? end : undefined;
}

/** The stretch of the past that a question is about. */
export function pastPeriod(when: string | undefined, { now, timezone }: ScheduleContext): Period | undefined {
  const words = when?.toLowerCase() ?? "recently";
  const today = dayOf(toWall(now, timezone));
  const days = (from: number, to: number, said = when ?? ""): Period => ({
    from: toInstant(from * DAY_MS, timezone),
    to: toInstant(to * DAY_MS, timezone),
    words: said,
  });
  const amount = /^(recently|lately)$/.test(words)
    ? RECENT_DAYS
    : Number(/(?:last|past) (\d{1,3}) days$/.exec(words)?.[1]);
  if (amount) return days(today - amount, today + 1, `in the last ${amount} days`);
  if (words === "this week") return days(mondayOf(today), today + 1);
  if (words === "last week") return days(mondayOf(today) - 7, mondayOf(today));
  if (words === "today") return days(today, today + 1);
  if (words === "this morning") return days(today, today + 0.5);
  if (/^(last night|overnight)$/.test(words)) return days(today - 0.25, today + 0.5);
  const named = words.replace(/^(since |on )?(last )?/, "");
  const lastWeek = Array.from({ length: 7 }, (_none, back) => today - back - Number(words.includes("last")));
  const day =
    named === "yesterday" ? today - 1 : lastWeek.find((each) => dayName(weekdayOf(each)).toLowerCase() === named);
  return day === undefined ? undefined : days(day, (words.startsWith("since") ? today : day) + 1);
}
