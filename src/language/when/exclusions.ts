import { dateOf } from "../../schedule/calendar.js";
import type { Exclusion } from "../../schedule/timing.js";
import { readValidClock } from "./clocks.js";
import { Cursor } from "./cursor.js";
import { readDate, readDayOfMonth, readMonth, readStretch } from "./dates.js";
import type { Doubt, Facts } from "./facts.js";
import type { Token } from "./tokens.js";
import { readPositions, readWeekdays } from "./weekdays.js";

const EXCEPT = `except [for], with the exception of, that aren't, that are not, excepting, barring, bar,
  save [for], aside|apart from, but [not|skip], not, skip, skipping, other than, never, minus, no [more|need],
  without, leave|miss|leaving out, drop, remove, dont run [it], do not run, dont send it, dont post|do,
  stop running, nothing, [there's] none, there is none, omit, exclude, ignore, i|we dont work`;

/** "None on the 29th" may mean the coming one or all of them. */
function onceOrMonthly({ today, homeZone }: Cursor, said: Token[]): Doubt {
  const ordinals = said.filter(({ kind }) => kind === "ordinal");
  const days = ordinals.map(({ raw }) => raw).join(" and ");
  const dates = ordinals.flatMap((token) => readDayOfMonth(new Cursor([token], today, homeZone))?.dates ?? []);
  return {
    question: `Should I skip the ${days} just once, or every month?`,
    answers: [`except ${dates.map(dateOf).join(" and ")}`, `except the ${days} of every month`],
  };
}

function readSkipped(cursor: Cursor): Facts | undefined {
  const lead = cursor.take("on [a], at, in, during, from, between, for");
  cursor.take("all [of], the whole [month] of, the [entire] month of");
  const hasWeek = cursor.take("[the] week of");
  const date = cursor.read(() => readDate(cursor, false));
  if (date?.dayDoubt) return { limitDoubt: { ...date.dayDoubt, answers: [] } };
  const [first, last] = [date?.dates?.[0], date && cursor.after('"-"|to|through|until', readDate)?.dates?.[0]];
  const between = (from: number, to: number): Exclusion => ({ from: dateOf(from), to: dateOf(to) });
  const other = lead === "between" && (date?.dates?.[1] ?? cursor.after("and", readDate)?.dates?.[0]);
  const isRange = (date?.dates?.length ?? 0) > 2;
  if (first && other && !isRange) return { except: [between(first, other)] };
  if (first && (last || hasWeek)) return { except: [between(first, last ?? first + 6)] };
  if (date?.dates) return { except: date.dates.map((day) => between(day, day)) };
  const wasAttached = cursor.followsPhrase;
  cursor.followsPhrase = true;
  const from = cursor.at;
  const place = cursor.read(readPositions);
  cursor.followsPhrase = wasAttached;
  const isBareDate = cursor.peek(-1).kind === "ordinal" && place?.positions;
  if (isBareDate) return { limitDoubt: onceOrMonthly(cursor, cursor.tokens.slice(from, cursor.at)) };
  if (place?.positions)
    return { except: [{ in_month: place.positions, ...(place.months && { months: place.months }) }] };
  const skipDays = cursor.read(readWeekdays)?.weekdays;
  const months = skipDays && cursor.after("in|during", () => cursor.list(readMonth, '"," [and], and, or, "/"'));
  if (months) return { except: [{ weekdays: skipDays, months }] };
  if (skipDays) return { skipDays };
  const month = readMonth(cursor);
  if (month) return { except: [{ months: [month] }] };
  const stretch = cursor.sees("this|next") ? readStretch(cursor) : undefined;
  return stretch && { except: [between(...stretch)] };
}

export function readExcept(cursor: Cursor): Facts | undefined {
  const lead = cursor.take(EXCEPT);
  // "Close the bar Friday" and "save Friday's file" exclude nothing.
  if ((lead === "bar" || lead === "save") && !cursor.followsPhrase) return undefined;
  if (lead === "not" && cursor.read(readValidClock)?.marked) return {};
  const skipped = lead && cursor.list(readSkipped, '"," [and], and, or, "/", nor');
  if (!skipped) return undefined;
  const [skipDays, except] = [skipped.flatMap((s) => s.skipDays ?? []), skipped.flatMap((s) => s.except ?? [])];
  return {
    ...Object.assign({}, ...skipped),
    ...(skipDays.length > 0 && { skipDays }),
    ...(except.length > 0 && { except }),
  };
}
