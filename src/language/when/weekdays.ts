import { type Position, WEEKDAYS, type Weekday } from "../../schedule/timing.js";
import type { Cursor } from "./cursor.js";
import { readMonth, readWeekday } from "./dates.js";
import type { Facts } from "./facts.js";

export const BUSINESS_DAYS = WEEKDAYS.slice(0, 5);
const BUSINESS_DAY = 'weekday, week|business day, week "-" day';
const OF_A_PERIOD = "of|in the|every|a month|quarter|year, every month|quarter|year";
const THROUGHOUT = "[on|for] every of, [every day, daily] for|during|in|over|throughout, every day on|of, daily on";
const INITIALS = /^(m)?(tu|t(?!h))?(w)?(th|r)?(f)?(sa)?(su)?$/;

/** "MWF" and "TTh", or a single initial. */
function daysOfInitials(word: string): Weekday[] {
  const letters = INITIALS.exec(word);
  return WEEKDAYS.filter((_, index) => letters?.[index + 1]);
}

/** In a list with slashes, "Tu", "We" and "Sun" are all days. */
function dayOfShortName(word: string): Weekday | undefined {
  return daysOfInitials(word)[0] ?? WEEKDAYS.find((day) => word.length > 1 && day.startsWith(word));
}

function readInitials(cursor: Cursor): Weekday[] | undefined {
  const { word } = cursor.next();
  const days = daysOfInitials(word);
  if (days.length > 1)
    return ["mwf", "tth", "tuth", "mw", "mtwthf", "mtwrf", "mtwth"].includes(word) ? days : undefined;
  const first = dayOfShortName(word);
  if (!first) return undefined;
  days[0] = first;
  const isRange = cursor.take('"-"');
  while (isRange || (days.length < WEEKDAYS.length && cursor.take('"/"'))) {
    const day = dayOfShortName(cursor.next().word);
    if (!day) return undefined;
    if (isRange) return through(first, day);
    days.push(day);
  }
  return days.length > 1 ? days : undefined;
}

function through(first: Weekday, last: Weekday): Weekday[] {
  const week = [...WEEKDAYS, ...WEEKDAYS].slice(WEEKDAYS.indexOf(first));
  return week.slice(0, week.indexOf(last) + 1);
}

function readDayRun(cursor: Cursor): Weekday[] | undefined {
  if (cursor.take(`${BUSINESS_DAY}, weeknight|weeknights, during the week`)) return BUSINESS_DAYS;
  // "Work mornings".
  if (cursor.sees("business morning|afternoon|evening|night") && cursor.next()) return BUSINESS_DAYS;
  if (cursor.take("[the] weekend, weekend day")) return ["sat", "sun"];
  const initials = cursor.peek(1).word === "/" && cursor.peek(2).word.length < 3 && cursor.read(readInitials);
  if (initials) return initials;
  const first = readWeekday(cursor);
  if (!first) return readInitials(cursor);
  const last = cursor.after('"-"|to|through', readWeekday);
  return last ? through(first, last) : [first];
}

/** "mon-thu", "tuesdays and fridays", "weekends". A single singular day does not repeat by itself. */
export function readWeekdays(cursor: Cursor): Facts | undefined {
  const from = cursor.at;
  const days = cursor.list(readDayRun, '"," [and], and [on|every], "/", as well as, plus, "-"')?.flat();
  if (!days) return undefined;
  const weekdays = WEEKDAYS.filter((day) => days.includes(day));
  const said = cursor.tokens.slice(from, cursor.at);
  const parts: Facts = said.some(({ word }) => word.startsWith("weeknight")) ? { parts: ["night"] } : {};
  // "At the weekend" may be one day of the coming one.
  if (said.length === 2 && said[0]?.word === "the" && !said[1]?.plural) return { weekdays };
  return weekdays.length > 1 || said.some(({ plural }) => plural)
    ? { weekdays, recurring: true, ...parts }
    : { weekdays };
}

function readNth(cursor: Cursor): number | undefined {
  cursor.take("the");
  if (cursor.take('penultimate, next to last, next "-" to "-" last, last but one, last "-" but "-" one')) return -2;
  if (cursor.take("[very] last, closing")) return -1;
  const nth = cursor.value("ordinal");
  return nth && cursor.take('[to|"-"|from] last, "-" to "-" last') ? -nth : nth;
}

function readKindOfDay(cursor: Cursor): Position["day"] | undefined {
  if (cursor.take(BUSINESS_DAY)) return "business_day";
  return cursor.take("[calendar] day") ? "day" : readWeekday(cursor);
}

/** "The first 3 business days" are each of them. */
function readEdgeDays(cursor: Cursor): Position[] | undefined {
  cursor.take("the");
  const sign = cursor.take("last") ? -1 : cursor.value("ordinal") === 1 ? 1 : 0;
  const length = cursor.value("number") ?? 0;
  const day = readKindOfDay(cursor);
  if (!sign || !day || !Number.isInteger(length) || length < 2 || length > 31) return undefined;
  return Array.from({ length }, (_, index) => ({ nth: sign > 0 ? index + 1 : index - length, day }));
}

function peekEdgeDays(cursor: Cursor): true | undefined {
  const from = cursor.at;
  const isThere = readEdgeDays(cursor) && cursor.sees(OF_A_PERIOD);
  cursor.at = from;
  return isThere || undefined;
}

function readPositionRun(cursor: Cursor): Position[] | undefined {
  const before = cursor.peek(-1).word;
  const edgeDays = cursor.read(readEdgeDays);
  // "Mail from the last 3 days" looks back.
  if (edgeDays) return before === "on" || (before !== "from" && cursor.sees(OF_A_PERIOD)) ? edgeDays : undefined;
  const edge = cursor.take("[the] end, [the] start, the starting");
  if (edge) return cursor.sees("of") ? [{ nth: edge.endsWith("end") ? -1 : 1, day: "day" }] : undefined;
  const numbered = cursor.after("[business] day", () => cursor.value("number"));
  if (numbered) return [{ nth: numbered, day: cursor.peek(-3).word === "business" ? "business_day" : "day" }];
  const places = cursor.list(readNth, '"," [and], and, "/"');
  const day = readKindOfDay(cursor);
  if (cursor.sees("night of every, night of the month")) cursor.next();
  if (!places || (!day && places.join() === "-1" && !cursor.sees("of"))) return undefined;
  return places.map((nth) => ({ nth, day: day ?? "day" }));
}

function readPeriod(cursor: Cursor): Facts | undefined {
  cursor.take("of|in");
  const which = cursor.take("the|every|all|a|this|next|per");
  cursor.take("calendar");
  const months = cursor.list(readMonth);
  if (months) return which === "every" ? { months, recurring: true } : { months };
  const unit = (which || cursor.peek(-1).word === "of") && cursor.take("month|quarter|year");
  if (!unit) return undefined;
  if (which === "this" || which === "next") return undefined;
  return { every: { amount: 1, unit: `${unit as "month"}s` }, recurring: true };
}

/** "Each month's", before its day. */
function readOwningPeriod(cursor: Cursor): Facts | undefined {
  cursor.take("the");
  const owner = cursor.take("month's|quarter's");
  return owner
    ? { every: { amount: 1, unit: owner === "month's" ? "months" : "quarters" }, recurring: true }
    : undefined;
}

/** "the 1st and 15th", "the last Friday of the month", "3rd business day". */
export function readPositions(cursor: Cursor): Facts | undefined {
  const opensClause = cursor.peek(-1).kind === "mark";
  const isSetFor = cursor.peek(-1).word === "reminder" && cursor.take("for");
  const isStretch = cursor.read(() => cursor.take(THROUGHOUT) && peekEdgeDays(cursor));
  const lead = isSetFor || isStretch ? "on" : cursor.take("on [every], every, at");
  const closing = cursor.take('eom, month|quarter ["-"] end');
  if (closing) {
    const unit = closing.startsWith("quarter") ? "quarters" : "months";
    const positions: Position[] = [{ nth: -1, day: "day" }];
    return closing === "eom" ? { positions } : { positions, every: { amount: 1, unit }, recurring: true };
  }
  const owner = cursor.read(readOwningPeriod);
  // "Quarterly, first in April" names the first run.
  if (!lead && cursor.sees("first in")) return undefined;
  const opening = cursor.peek().word;
  const positions = cursor.list(readPositionRun)?.flat();
  if (!positions) return undefined;
  const period = owner ?? (cursor.sees("of this|next") ? undefined : cursor.read(readPeriod));
  const [{ nth, day } = { nth: 0, day: "day" }] = positions;
  if (!period) {
    const isEdge = cursor.sees("of") && !cursor.sees("of this|next month");
    const isPlaced =
      lead === "on" ||
      lead === "every" ||
      cursor.followsPhrase ||
      cursor.sees("of|at|every") ||
      (cursor.sees('","|"-"') && (positions.length > 1 || opensClause));
    const isPastDay = opening === "last" && !lead && !cursor.followsPhrase && !cursor.sees("of|at|every");
    const isAdjective = day === "day" && cursor.peek().kind === "word" && !cursor.sees(FOLLOWS_A_DATE);
    if (isEdge || isPastDay || isAdjective || (!isPlaced && day === "day")) return undefined;
    cursor.take("of");
  }
  if (
    positions.some((place) => Math.abs(place.nth) > (place.day === "day" ? 31 : place.day === "business_day" ? 23 : 5))
  ) {
    return { dayDoubt: { question: "No month has that day. Which day did you mean?", answers: [] } };
  }
  if (
    lead === "every" &&
    !period &&
    nth > 1 &&
    positions.length === 1 &&
    day !== "day" &&
    !cursor.sees("every month, monthly")
  ) {
    const question = "Is that once a month, or counted in weeks from a first date?";
    const answers = [
      `the ${["2nd", "3rd", "4th", "5th"][nth - 2]} ${day} of every month`,
      `every ${nth} weeks on ${day}`,
    ];
    return {
      weekdays: day === "business_day" ? BUSINESS_DAYS : [day as Weekday],
      every: { amount: nth, unit: "weeks" },
      recurring: true,
      unanchored: { question, answers },
    };
  }
  return {
    positions,
    ...((lead?.endsWith("every") || (day !== "day" && cursor.peek(-1).plural)) && { recurring: true }),
    ...period,
  };
}

const FOLLOWS_A_DATE =
  "of|at|or|every|monthly|to|about|that|remind|post|send|ping|tell|please|and|from|starting|until|in|noon|instead|morning|evening|except";
