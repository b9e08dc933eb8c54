import { isDeepStrictEqual } from "node:util";
import { DAY_MS, MINUTE_MS, toWall, writeMoment } from "../../common/wall-clock.js";
import { dateOf, dayOf, weekdayOf } from "../../schedule/calendar.js";
import { repeatToCron } from "../../schedule/cron-repeats.js";
import { nextFire } from "../../schedule/next-fire.js";
import { clockWords } from "../../schedule/phrases.js";
import { timingProblems } from "../../schedule/problems.js";
import {
  type Repeat,
  type ScheduleTiming,
  scheduleTimingSchema,
  type Timing,
  WEEKDAYS,
} from "../../schedule/timing.js";
import type { AskedTimes } from "./asked-times.js";
import { DAY_KEYS, type Facts, has, type ScheduleContext, stepMinutes, Unclear } from "./facts.js";
import { type Scene, settleTimes } from "./hours.js";
import { addLength, isUnderADay, minutesIn } from "./lengths.js";
import { firstDay, instantOf, toRule } from "./rules.js";

function raiseDoubts(facts: Facts): void {
  const unanchored = has(facts, ["start", "dates"]) ? undefined : facts.unanchored;
  const doubt = facts.limitDoubt ?? facts.dayDoubt ?? unanchored ?? facts.timeDoubt ?? facts.zoneDoubt;
  if (doubt) throw new Unclear(doubt.question, doubt.answers);
  if (facts.refersBack && !has(facts, [...DAY_KEYS, "recurring"])) throw new Unclear("On which days should this run?");
  if (facts.every?.unit === "days" && facts.every.amount < 7 && facts.weekdays?.length === 1)
    throw new Unclear("Is that every day, or one day a week?", ["every day", `every ${facts.weekdays[0]}`]);
  // "The last working day, not the last calendar day" draws a contrast, and skips nothing.
  if (facts.positions && facts.except?.some(({ in_month, months }) => in_month && !months))
    throw new Unclear("I see two days of the month. What should the whole schedule be?");
  if (facts.repeats && !facts.recurring) throw new Unclear("How often should it repeat?", ["every day", "weekdays"]);
  if (!facts.recurring && !facts.dates && (facts.weekdays?.length ?? 0) > 1)
    throw new Unclear("On which day, or every weekend?", ["saturday", "sunday", "weekends"]);
  const [part, clock] = [facts.parts?.join(), facts.clocks?.length === 1 ? facts.clocks[0] : undefined];
  if (
    clock &&
    !clock.open &&
    (part === "morning" ? clock.minute > 780 : part && clock.minute >= 300 && clock.minute < 720)
  ) {
    const hour = clockWords(clock.minute).slice(0, -3);
    throw new Unclear(`${clockWords(clock.minute)} is not in the ${part}. Which did you mean?`, [
      `${hour}am`,
      `${hour}pm`,
    ]);
  }
  if (facts.count && facts.count > 1 && facts.count === facts.clocks?.length && !facts.dates) {
    throw new Unclear(
      `Is that ${facts.count} times in all, or each day? Give me the days, the times and any end date.`,
    );
  }
  const namesADay = has(facts, ["weekdays", "positions", "dates"]) && facts.weekdays?.length !== 7;
  if (namesADay && facts.clocks?.some(({ midnight }) => midnight) && !facts.parts?.includes("night")) {
    throw new Unclear("Is that midnight at the start of the day, or at its end?", ["12:00am", "11:59pm"]);
  }
  if (facts.leadMinutes && !(facts.leadMinutes % 1440 === 0 ? has(facts, DAY_KEYS) : facts.clocks)) {
    throw new Unclear("I don't know when that is. On which day and at what time should this run?");
  }
}

function checkTimesPer(askedTimes: AskedTimes): void {
  const { amount = 0, unit } = askedTimes.find(({ timesPer }) => timesPer)?.timesPer ?? {};
  const listed = askedTimes.flatMap(
    (facts): unknown[] =>
      (unit === "days"
        ? (facts.clocks ?? facts.parts)
        : (facts.weekdays ?? facts.months ?? facts.dates ?? facts.positions)) ?? [],
  );
  if (listed.length >= amount) return;
  if (unit === "days") throw new Unclear("At which times of day?", amount === 2 ? ["9am and 5pm"] : []);
  throw new Unclear("On which days?", amount === 2 && unit === "weeks" ? ["mon and thu", "tue and fri"] : []);
}

function isRecurring(facts: Facts): boolean {
  if (facts.within) return Boolean(facts.recurring) || (facts.positions?.length ?? 0) > 1;
  return Boolean(
    facts.recurring ||
      (facts.months?.length ?? 0) > 1 ||
      (facts.positions?.length ?? 0) > 1 ||
      (!facts.dates && has(facts, ["end", "count", "lasting", "skipDays"])),
  );
}

/** "15 minutes before 9:30 on Mondays" as plain facts; only a repeat that stays simple can be moved. */
function applyLead(facts: Facts, scene: Scene): Facts {
  const lead = facts.leadMinutes;
  if (!lead) return facts;
  const times = settleTimes(facts, scene).map((minute) => minute - lead);
  const back = -Math.floor((times[0] ?? 0) / 1440);
  const clocks = times.map((minute) => ({ minute: minute + back * 1440 }));
  if (facts.leadAdds) {
    if (back !== 0) throw new Unclear("On which days, and at which times?");
    return { ...facts, clocks: [...times.map((minute) => ({ minute: minute + lead })), ...clocks] };
  }
  if (back === 0) return { ...facts, clocks };
  const positions = facts.positions?.map(({ nth, day }) => {
    if (day !== "day") throw new Unclear("Which day of the month should this run?");
    return { nth: nth > 0 && nth <= back ? nth - back - 1 : nth - back, day };
  });
  const weekdays = facts.weekdays?.map((day) => weekdayOf(WEEKDAYS.indexOf(day) + 4 - back));
  return { ...facts, clocks, positions, weekdays, dates: facts.dates?.map((day) => day - back) };
}

function onceInstants(facts: Facts, scene: Scene): number[] {
  if (facts.positions?.some(({ day }) => day !== "day") && !has(facts, ["months", "within", "start"]))
    throw new Unclear("Is that every month, or on one date?", ["every month"]);
  if (facts.except) throw new Unclear("On which day should this run?");
  if (has(facts, ["end", "lasting"]) || (facts.count ?? 1) > (facts.dates?.length ?? 1))
    throw new Unclear("How often should it repeat?", ["every day"]);
  if (facts.delayMinutes) {
    if (has(facts, ["clocks", "weekdays"]) || facts.dates?.some((day) => day !== scene.today))
      throw new Unclear("I see two different times. When should this run?");
    return [Math.ceil(scene.now / 1000) * 1000 + facts.delayMinutes * MINUTE_MS];
  }
  if (facts.to || (facts.from && facts.clocks))
    throw new Unclear("At what time exactly?", [clockWords(facts.from?.minute ?? 540)]);
  if (facts.sameTime && facts.within && !has(facts, ["dates", "weekdays"]) && facts.within[1] - facts.within[0] === 6)
    return onceInstants({ ...facts, weekdays: [weekdayOf(scene.today)] }, scene);
  if (!facts.dates && !facts.weekdays && !facts.positions && has(facts, ["within", "months"]))
    throw new Unclear("On which day?", facts.within?.map(dateOf));
  const times = settleTimes(facts.from ? { ...facts, clocks: [facts.from] } : facts, scene);
  // "Tonight at 1" and "Friday night at midnight" fall on the next date.
  const late = (minute: number): number =>
    facts.parts?.includes("night") && has(facts, DAY_KEYS) && minute < 300 ? minute + 1440 : minute;
  const filter = { weekdays: facts.weekdays, in_month: facts.positions, months: facts.months };
  return times.map(late).flatMap((minute) => {
    const earliest = Math.max(scene.today + Number(minute <= scene.minuteNow), facts.within?.[0] ?? facts.start ?? 0);
    const days = facts.dates ?? [firstDay(earliest, filter)];
    if (facts.dates && facts.weekdays && !facts.weekdays.some((day) => days.some((date) => weekdayOf(date) === day))) {
      throw new Unclear("That date and that weekday differ. Which did you mean?", [
        dateOf(days[0] ?? 0),
        ...facts.weekdays,
      ]);
    }
    const instants = days.map((day) => instantOf(day, minute, scene));
    if (instants.some((instant) => instant <= scene.now))
      throw new Unclear("That time has already passed. When should it run?", ["tomorrow"]);
    return instants;
  });
}

function addLimits(timing: ScheduleTiming, facts: Facts, scene: Scene): ScheduleTiming {
  const { within, count, except, lasting } = facts;
  const [startDay, endDay] = [facts.start ?? within?.[0], facts.end ?? within?.[1]];
  const limited = { ...(startDay && { start: dateOf(startDay) }), ...(endDay && { end: dateOf(endDay) }), ...timing };
  const first = nextFire({ ...limited, except }, scene.now) ?? scene.now;
  if (lasting && isUnderADay(lasting)) {
    const from = limited.start && facts.from ? first : scene.now;
    limited.end = writeMoment(from + (minutesIn(lasting) ?? 0) * MINUTE_MS, scene.zone);
  } else if (lasting) limited.end = dateOf(addLength(dayOf(toWall(first, scene.zone)), lasting) - 1);
  if (count) limited.start ??= writeMoment(first, scene.zone);
  return { ...limited, ...(except && { except }), ...(count && { count }) };
}

/** Rules for the same days read better as one. */
function merged(repeats: Repeat[]): Repeat[] {
  const [first] = repeats;
  const daysOf = (repeat: Repeat): Repeat => ({ ...repeat, at: [] });
  if (!first || !repeats.every((repeat) => repeat.at && isDeepStrictEqual(daysOf(repeat), daysOf(first))))
    return repeats;
  return [{ ...first, at: [...new Set(repeats.flatMap(({ at }) => at ?? []))].sort() }];
}

function simplest(timing: ScheduleTiming): Timing {
  const { type: _, timezone, repeat = [], ...rest } = timing;
  const schedule =
    repeat[0] && repeat.length === 1 && Object.keys(rest).length === 0 ? repeatToCron(repeat[0]) : undefined;
  return schedule ? { type: "cron", schedule, timezone } : timing;
}

/** Turns what is asked for into a timing, or throws `Unclear`. */
export function assemble(
  askedTimes: AskedTimes,
  words: Set<string>,
  context: ScheduleContext,
): { timing: Timing; assumptions: string[] } {
  const [shared = {}] = askedTimes;
  const zone = shared.zone ?? context.timezone;
  const wall = toWall(context.now, zone);
  const assumptions = askedTimes.flatMap(({ note }) => note ?? []);
  const scene = {
    zone,
    now: context.now,
    today: dayOf(wall),
    minuteNow: Math.floor((wall % DAY_MS) / MINUTE_MS),
    words,
    isEarly: context.isEarly === true,
    assumptions,
  };
  askedTimes.forEach(raiseDoubts);
  checkTimesPer(askedTimes);
  const groups = askedTimes.map((facts) => applyLead(facts, scene));
  if (
    groups.some(
      (facts) =>
        facts.delayMinutes && facts.recurring && (!stepMinutes(facts) || has(facts, ["from", "clocks", "weekdays"])),
    )
  )
    throw new Unclear("At what time should it repeat?");
  const rules = groups.filter(isRecurring).map((facts) => toRule(facts, scene));
  const once = groups.filter((facts) => !isRecurring(facts)).flatMap((facts) => onceInstants(facts, scene));
  let timing: ScheduleTiming = { type: "schedule", timezone: zone };
  if (once.length > 0) timing.once = once.sort((a, b) => a - b).map((instant) => writeMoment(instant, zone));
  if (rules.length > 0) {
    const bounds = Object.assign({}, ...rules.map(({ repeat: _, ...rest }) => rest));
    timing = addLimits({ ...timing, repeat: merged(rules.map(({ repeat }) => repeat)), ...bounds }, shared, scene);
  }
  if (!scheduleTimingSchema.safeParse(timing).success)
    throw new Unclear("That is more than one schedule can hold. What is the main one?");
  if (timingProblems(timing).length > 0 || nextFire(timing, context.now) === null) {
    throw new Unclear("That would never run. When should it?");
  }
  return { timing: simplest(timing), assumptions: [...new Set(assumptions)] };
}
