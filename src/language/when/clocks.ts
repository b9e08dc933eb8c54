import { quote } from "../../common/words.js";
import type { Cursor } from "./cursor.js";
import type { Clock, DayPart, Facts, Half } from "./facts.js";
import { readUnit } from "./lengths.js";

const AT = "at [about|around|exactly|approx|like], around";
/** What may follow a number that stands for a time with nothing else to mark it. */
const AFTER_BARE_TIME = `","|"."|";"|":"|")"|"!"|"?"|"-"|"/", and|to|about|that|remind|post|send|ping|tell|please|instead,
  on|every|daily|nightly|morning|evening|weekday|weekend|today|tomorrow|tonight|this|$weekday, in the, at night`;

interface WrittenClock extends Clock {
  /** Unmistakably a time: it has a colon, am or pm, or a word such as "noon". */
  marked: boolean;
  half?: Half;
}

function readHalf(cursor: Cursor): Half | undefined {
  const isAttached = cursor.peek().start === cursor.peek(-1).end;
  const word = cursor.take(isAttached ? "am|pm|a|p" : "am|pm");
  return word ? (word.startsWith("a") ? "am" : "pm") : undefined;
}

/** An impossible time has a minute of NaN. */
function readDigits(cursor: Cursor): WrittenClock | undefined {
  const { kind, raw, value } = cursor.next();
  if (kind !== "clock" && !(kind === "number" && Number.isInteger(value) && value < 2400)) return undefined;
  const isPacked = kind === "number" && /^\d{3,4}$/.test(raw);
  let [hour = 0, minute = 0] = kind === "clock" ? raw.split(/\D/).map(Number) : [value];
  if (isPacked) [hour, minute] = [Math.floor(value / 100), value % 100];
  const spoken = cursor.peek();
  const isSpoken = spoken.kind === "number" && spoken.value >= 10 && spoken.value < 60;
  // "Seven thirty" and "7 30 am" are times, but in "one 10am digest" only the figures are.
  const isSpelt = /^\D/.test(spoken.raw) || (/^\d/.test(raw) && ["am", "pm"].includes(cursor.peek(1).word));
  if (kind === "number" && isSpoken && isSpelt) minute = cursor.next().value;
  const suffix = cursor.take(isPacked || kind === "clock" ? "h|hour|uhr" : "h|uhr");
  const oclock = cursor.take('oclock, o clock, ["-"] ish');
  const half = readHalf(cursor);
  if (!half && !oclock && cursor.read(readUnit) && cursor.peek(-1).word !== "m") return undefined;
  if (cursor.peek(-1).word === "m") cursor.at--;
  cursor.take("sharp|ish");
  const is24 = Boolean(suffix) || /^0|h/i.test(kind === "clock" || /^\d/.test(raw) ? raw : "") || hour > 12;
  const marked = Boolean(half || suffix || oclock) || /\d[:h]/i.test(raw) || (isPacked && raw.startsWith("0"));
  if (hour > 23 || minute > 59 || (half === "am" && hour > 12)) return { minute: Number.NaN, marked };
  if (half) return { minute: ((hour % 12) + (half === "pm" ? 12 : 0)) * 60 + minute, marked, half };
  return is24 ? { minute: hour * 60 + minute, marked } : { minute: (hour % 12) * 60 + minute, open: true, marked };
}

function readPlainClock(cursor: Cursor): WrittenClock | undefined {
  if (cursor.take("[12|12:00] noon")) return { minute: 720, marked: true };
  if (cursor.take("[12] midnight")) return { minute: 0, marked: true, midnight: true };
  return readDigits(cursor);
}

function readPastAmount(cursor: Cursor): number | undefined {
  const isSpelt = /^\D/.test(cursor.peek().raw);
  // "At 10 to 5" is a time, where "10 to 5" is a stretch of hours.
  const isMoment = cursor.peek(-1).word === "at" && cursor.peek(1).word === "to" && cursor.peek().value <= 25;
  const amount = cursor.take("half") ? 30 : cursor.take("[a] quarter") ? 15 : cursor.value("number");
  const hasUnit = cursor.take("minute");
  if (amount === undefined || amount > 59) return undefined;
  if (cursor.take("past|after")) return amount;
  if (amount === 30 && isSpelt && cursor.peek().kind === "number") return amount;
  return (isSpelt || hasUnit || isMoment) && amount % 5 === 0 && cursor.take("to|until") ? -amount : undefined;
}

function readSpokenClock(cursor: Cursor): WrittenClock | undefined {
  const amount = readPastAmount(cursor);
  const hour = amount === undefined ? undefined : readPlainClock(cursor);
  if (!hour || amount === undefined) return undefined;
  const cycle = hour.open ? 720 : 1440;
  return { minute: (hour.minute + amount + cycle) % cycle, open: hour.open, marked: true };
}

function readClock(cursor: Cursor): WrittenClock | undefined {
  return cursor.read(readSpokenClock) ?? cursor.read(readPlainClock);
}

export function readTime(cursor: Cursor): Facts | undefined {
  const opensRequest = ["me", "us", "\n"].includes(cursor.peek(-1).word) || cursor.peek(-1).kind === "opaque";
  const hasAt = Boolean(cursor.take(AT));
  const first = cursor.peek();
  const clock = readClock(cursor);
  if (!clock) return undefined;
  const standsAlone = cursor.peek().word === "\n" || cursor.peek().kind === "opaque" || cursor.sees(AFTER_BARE_TIME);
  const isCompound = cursor.sees('"-"') && cursor.peek(1).kind === "word" && cursor.peek(1).start === first.end + 1;
  if (isCompound && !clock.marked && !hasAt) return undefined;
  const isListItem = first === cursor.peek(-1) && cursor.peek(-2).word === "\n" && cursor.sees('"."|")"');
  const isPlaced = cursor.followsPhrase || (opensRequest && !isListItem);
  const clues = [hasAt, isPlaced, standsAlone, first.kind === "clock"].filter(Boolean).length;
  if (!clock.marked && (clues < 2 || !(hasAt || isPlaced))) return undefined;
  if (!Number.isNaN(clock.minute)) return { clocks: [clock] };
  if (!clock.marked && !hasAt) return undefined;
  return {
    timeDoubt: { question: `${quote(first.raw)} is not a time on the clock. What time did you mean?`, answers: [] },
  };
}

export function readValidClock(cursor: Cursor): WrittenClock | undefined {
  cursor.take(AT);
  const clock = readClock(cursor);
  return clock && !Number.isNaN(clock.minute) ? clock : undefined;
}

/** "between 9 and 5", "from 9am to noon", "9-5". */
export function readHours(cursor: Cursor): Facts | undefined {
  if (cursor.take("during business|office hour, in business hour, business hour only, during the weekday")) {
    return {
      from: { minute: 540 },
      to: { minute: 1020 },
      skipDays: ["sat", "sun"],
      note: "Working hours are 9:00 AM to 5:00 PM on weekdays.",
    };
  }
  const opener = cursor.take("[only] between, [only] from, only");
  const from = readClock(cursor);
  const to = from && cursor.after(opener?.endsWith("between") ? 'and|"-"|to' : '"-"|to|until|through', readValidClock);
  if (!from || !to || Number.isNaN(from.minute)) return undefined;
  return opener || from.marked || to.marked || cursor.followsPhrase ? { from, to } : undefined;
}

const AFTER_MINUTES_TO = '[the|each|every] hour, and, ","|"."';

/** "at quarter past", "at :15 and :45", "on the hour". */
export function readMinutesPast(cursor: Cursor): Facts | undefined {
  const mark = cursor.take("on the [half] hour, at the top of the hour, at the top of, top of");
  if (mark)
    return mark.endsWith("of") && !cursor.sees("every hour")
      ? undefined
      : { minutesPast: [mark.includes("half") ? 30 : 0] };
  cursor.take("at, on the");
  const minutesPast = cursor.list(() => {
    // "Fridays: 1pm" has a colon before its time, and no minutes.
    if (cursor.sees('":"') && cursor.peek().end !== cursor.peek(1).start) return undefined;
    const amount = cursor.after('[xx] ":", minute', () => cursor.value("number")) ?? readPastAmount(cursor);
    // In "at 5 to stretch", "to" opens what is to be done.
    if (cursor.peek(-1).word === "to" && cursor.peek().raw && !cursor.sees(AFTER_MINUTES_TO)) return undefined;
    return amount === undefined || amount > 59 || cursor.read(readPlainClock) ? undefined : (amount + 60) % 60;
  });
  cursor.take("the hour");
  return minutesPast && (cursor.followsPhrase || cursor.sees("every hour")) ? { minutesPast } : undefined;
}

export function readDayPart(cursor: Cursor): Facts | undefined {
  const isAttached = cursor.followsPhrase;
  const named = cursor.take(
    "[at] eod, cob, [at] end of day, at the end of the day, at|by [the] close|end of business|play, at close of day, last thing",
  );
  const endsEachDay = cursor.sees("at the end of every weekday|day, at the end of every business day");
  if (named || (endsEachDay && cursor.take("at the end of")))
    return { clocks: [{ minute: 1020, usual: true }], note: "The end of the day is 5:00 PM." };
  if (cursor.take(isAttached ? "at lunchtime|lunch, lunchtime" : "at lunchtime|lunch"))
    return { clocks: [{ minute: 720, usual: true }], note: "Lunchtime is 12:00 PM." };
  if (cursor.take("first thing")) return { parts: ["morning"] };
  const lead = cursor.take("in the, at, this, every [single]");
  const { plural } = cursor.peek();
  const part = cursor.take("morning|afternoon|evening|night") as DayPart | undefined;
  const later = part === "morning" && cursor.take("and afternoon|evening|night");
  if (later) return { parts: [part, later.slice("and ".length) as DayPart], recurring: lead !== "this" };
  if (!part || !(lead || isAttached || plural || cursor.sees("at") || cursor.peek().value > 0)) return undefined;
  if (lead === "every") cursor.take("of the week");
  if (lead === "this") return { parts: [part], dates: [cursor.today] };
  return lead?.startsWith("every") || plural ? { parts: [part], recurring: true } : { parts: [part] };
}
