import { clockOf, DAY_MS, MINUTE_MS, toInstant, writeMoment } from "../../common/wall-clock.js";
import { dateOf, mondayOf, partsOf, passes, weekdayOf } from "../../schedule/calendar.js";
import { clockWords, dateWords, dayName } from "../../schedule/phrases.js";
import { type DayFilter, type Position, type Repeat, WEEKDAYS } from "../../schedule/timing.js";
import { type Facts, has, stepMinutes, Unclear } from "./facts.js";
import { type Scene, settleHours, settleTimes } from "./hours.js";
import { MONTHS_IN } from "./lengths.js";

export interface Rule {
  repeat: Repeat;
  start?: string;
  end?: string;
}

const LONG_STEP = 240;
const DAYS_SEARCHED = 8 * 366;

export function instantOf(day: number, minute: number, { zone }: Scene): number {
  return toInstant(day * DAY_MS + minute * MINUTE_MS, zone);
}

export function firstDay(from: number, filter: DayFilter): number {
  for (let day = from; day < from + DAYS_SEARCHED; day++) if (passes(day, filter)) return day;
  throw new Unclear("No date fits all of that. Which day did you mean?");
}

function weekdaysOf({ weekdays, skipDays = [] }: Facts): DayFilter {
  const kept = WEEKDAYS.filter((day) => (weekdays ?? WEEKDAYS).includes(day) && !skipDays.includes(day));
  if (kept.length === 0) throw new Unclear("That leaves no day to run on. Which days should it run?");
  return kept.length < 7 ? { weekdays: kept } : {};
}

function elapsed(step: number): Repeat["every"] {
  return step % 60 === 0 ? { amount: step / 60, unit: "hours" } : { amount: step, unit: "minutes" };
}

function intervalRule(facts: Facts, step: number, scene: Scene): Rule {
  const days = {
    ...weekdaysOf(facts),
    ...(facts.positions && { in_month: facts.positions }),
    ...(facts.months && { months: facts.months }),
  };
  // "Every 6 hours at 8am" starts there. With a shorter step, the time could as well be the end, or part of the message.
  if (facts.clocks?.length === 1 && !has(facts, ["to", "start", "dates"]) && step < LONG_STEP) {
    const time = clockWords(settleTimes(facts, scene)[0] ?? 0);
    throw new Unclear(`Should it start or stop at ${time}?`, [
      `every ${step} minutes from ${time}`,
      `every ${step} minutes until ${time}`,
    ]);
  }
  const [first = facts.clocks && settleTimes(facts, scene)[0], last] = settleHours(facts);
  const [past = 0, ...others] = facts.minutesPast ?? [];
  if (facts.parts && first === undefined && !(facts.to && facts.dates?.[0] === scene.today))
    throw new Unclear("Between which hours should it run?", ["9am to 5pm"]);
  const spacing = step / (others.length + 1);
  if (others.length > 0 && step === 60 && others.every((minute, index) => minute === past + spacing * (index + 1))) {
    return intervalRule({ ...facts, minutesPast: [past] }, spacing, scene);
  }
  if (others.length > 0 || (facts.clocks?.length ?? 0) > 1)
    throw new Unclear("How often should it run?", ["every 30 minutes"]);
  const day = facts.dates?.[0] ?? facts.start;
  const nextAt = (minute: number): number =>
    instantOf(day ?? scene.today + Number(minute <= scene.minuteNow), minute, scene);
  const hours = (from: number, to: number): Repeat => ({
    ...days,
    between: { from: clockOf(from), to: clockOf(to), every_minutes: step },
  });
  const oneDay = facts.dates && { start: dateOf(facts.dates[0] ?? 0), end: dateOf(facts.dates.at(-1) ?? 0) };
  const namesDays = days.weekdays ?? facts.restartsDaily;
  const endsOnce = last !== undefined && (facts.end !== undefined || !namesDays) && first === undefined;
  const end = endsOnce
    ? { end: writeMoment(facts.end ? instantOf(facts.end, last, scene) : nextAt(last), scene.zone) }
    : {};
  const isDaily = last !== undefined ? !endsOnce : first !== undefined && namesDays;
  if (isDaily && step <= 1440) {
    const from = first ?? 0;
    // One night's stretch would be cut at midnight by its dates, so it runs as elapsed time.
    const onlyDay = facts.dates?.length === 1 ? facts.dates[0] : facts.end === facts.start ? facts.start : undefined;
    if (onlyDay !== undefined && last !== undefined && last < from) {
      const [start, end] = [from, last + 1440].map((minute) =>
        writeMoment(instantOf(onlyDay, minute, scene), scene.zone),
      );
      return { repeat: { every: elapsed(step) }, start, end };
    }
    return { repeat: hours(facts.minutesPast ? from + ((past - from + 1440) % 60) : from, last ?? 1439), ...oneDay };
  }
  if (first === undefined && !facts.delayMinutes && 1440 % step === 0 && step < 1440)
    return { repeat: hours(past % step, 1439), ...oneDay, ...end };
  if (step > 1000 && step % 60 !== 0) throw new Unclear("How often should it run, in whole hours?");
  if (first === undefined && !facts.delayMinutes) scene.assumptions.push("I'm counting from now.");
  const start =
    first === undefined
      ? scene.now - (scene.now % MINUTE_MS) + (facts.delayMinutes ?? step) * MINUTE_MS
      : nextAt(first);
  return { repeat: { ...days, every: elapsed(step) }, start: writeMoment(start, scene.zone), ...end };
}

function askForFirstDate(facts: Facts, filter: DayFilter, { today }: Scene): never {
  const first = firstDay(today + 1, filter);
  const second = firstDay(facts.weekdays ? mondayOf(first) + 7 : first + 1, filter);
  const answers = [first, second].map((day) => `starting ${dateOf(day)}`);
  throw new Unclear("Which date should be the first?", answers);
}

function weeklyRule(facts: Facts, amount: number, anchor: number | undefined, scene: Scene): Rule {
  const weekdays = facts.weekdays ?? (anchor === undefined ? undefined : [weekdayOf(anchor)]);
  if (!weekdays) throw new Unclear("Which day of the week?", ["monday", "friday"]);
  const repeat = { weekdays, ...weekdaysOf({ ...facts, weekdays }) };
  if (amount === 1) return { repeat };
  const first = firstDay(anchor ?? scene.today + 1, repeat);
  if (anchor === undefined)
    scene.assumptions.push(`You didn't say which week comes first, so I start on ${dateWords(first, false)}.`);
  return { repeat: { ...repeat, every: { amount, unit: "weeks" } }, start: dateOf(first) };
}

function isLateDate({ nth, day }: Position): boolean {
  return day === "day" && nth > 28;
}

/** Dates that a short month lacks fall on its last day. */
function withinShortMonths(positions: Position[], amount: number, anchor: number | undefined): Position[] {
  const first = anchor === undefined ? 1 : partsOf(anchor).month;
  // The first run can be in the month after the anchor's, if the date has passed by then.
  const slips = anchor !== undefined && positions.every(({ nth }) => nth < partsOf(anchor).date);
  const meetsFebruary = Array.from({ length: 12 }, (_, step) => (first + Number(slips) + step * amount) % 12).includes(
    2,
  );
  return positions.map((position) => {
    if (!isLateDate(position)) return position;
    if (position.nth === 31) return { ...position, nth: -1 };
    return meetsFebruary ? { ...position, or_last: true } : position;
  });
}

function monthlyRule(facts: Facts, amount: number, anchor: number | undefined, scene: Scene): Rule {
  const dated = (facts.dates ?? (anchor === undefined ? [] : [anchor])).map(partsOf);
  const in_month =
    facts.positions ?? [...new Set(dated.map(({ date }) => date))].map((nth) => ({ nth, day: "day" as const }));
  const [place] = in_month;
  if (!place) {
    const day = facts.weekdays?.[0] ? dayName(facts.weekdays[0]) : "day";
    throw new Unclear(amount === 12 ? "On which date each year?" : "Which day of the month?", [
      `on the first ${day}`,
      `on the last ${day}`,
    ]);
  }
  // Counting months promises a run in each of them. A bare "on the 31st" names only a date.
  const countsMonths = !facts.months && amount !== 12 && (amount > 1 || anchor !== undefined);
  const repeat: Repeat = {
    in_month: countsMonths ? withinShortMonths(in_month, amount, anchor) : in_month,
    ...weekdaysOf(facts),
  };
  if (amount < 12 && !facts.months && !countsMonths && in_month.some(isLateDate)) {
    scene.assumptions.push("Months without that date are skipped. Say “the last day of the month” to include them.");
  }
  if (facts.months || amount === 1) return { repeat };
  if (amount === 12 && facts.dates) {
    if (in_month.length > 1 && dated.some(({ month }) => month !== dated[0]?.month))
      throw new Unclear("Which one date each year?");
    return { repeat: { ...repeat, months: [...new Set(dated.map(({ month }) => month))] } };
  }
  const isCalendar = facts.every?.amount === 1 && anchor === undefined;
  if (isCalendar && amount === 12 && place.nth > 1) throw new Unclear("In which month?");
  if (isCalendar) {
    const months = Array.from({ length: 12 / amount }, (_, index) => index * amount + (place.nth < 0 ? amount : 1));
    return { repeat: { ...repeat, months } };
  }
  if (anchor === undefined) askForFirstDate(facts, repeat, scene);
  return { repeat: { ...repeat, every: { amount, unit: "months" } }, start: dateOf(firstDay(anchor, repeat)) };
}

function daysRule(facts: Facts, times: number[], scene: Scene): Rule {
  const anchor = facts.start ?? facts.dates?.[0];
  const { amount, unit } = facts.every ?? { amount: 1, unit: facts.positions ? "months" : "days" };
  const months = MONTHS_IN[unit];
  if (months) return monthlyRule(facts, amount * months, anchor, scene);
  if (facts.positions) throw new Unclear("Should that be every week, or once a month?", ["every month"]);
  if (unit === "weeks") return weeklyRule(facts, amount, anchor, scene);
  if (amount === 1) return { repeat: weekdaysOf(facts) };
  const start = anchor ?? scene.today + Number(times.every((minute) => minute <= scene.minuteNow));
  if (anchor === undefined)
    scene.assumptions.push(`The first is ${dateWords(start, false)} at ${clockWords(times[0] ?? 0)}.`);
  return { repeat: { ...weekdaysOf(facts), every: { amount, unit: "days" } }, start: dateOf(start) };
}

/** One group of recurring facts as a rule. */
export function toRule(facts: Facts, scene: Scene): Rule {
  const step = stepMinutes(facts) ?? (facts.minutesPast && !facts.clocks ? 60 : undefined);
  // In "daily until Friday at 9", the time is that of every run.
  if (!step && facts.to && facts.end && !facts.from && !facts.clocks)
    return toRule({ ...facts, to: undefined, clocks: [facts.to] }, scene);
  if (step) return intervalRule(facts, step, scene);
  if (facts.to || (facts.from && facts.clocks))
    throw new Unclear("At what time, or how often between those hours?", ["every hour"]);
  const times = settleTimes(facts.from ? { ...facts, clocks: [facts.from] } : facts, scene);
  const rule = daysRule(facts, times, scene);
  const start = facts.dates?.[0] !== undefined && !rule.repeat.months ? { start: dateOf(facts.dates[0]) } : {};
  return {
    ...start,
    ...rule,
    repeat: { ...rule.repeat, ...(facts.months && { months: facts.months }), at: times.map(clockOf) },
  };
}
