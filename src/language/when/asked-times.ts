import { isDeepStrictEqual } from "node:util";
import { WEEKDAYS } from "../../schedule/timing.js";
import { DAY_KEYS, type Facts, has, LIMIT_KEYS, stepMinutes, TIME_KEYS, without } from "./facts.js";

/** Everything asked for: one set of facts for each group of days with its own times. */
export type AskedTimes = Facts[];

const LISTS = ["weekdays", "positions", "months", "dates", "clocks", "parts", "skipDays", "except"] as const;
const SHARED = [...LIMIT_KEYS, "zone", "zoneDoubt", "leadMinutes"] as const;
const RHYTHM = ["every", "recurring", "timesPer", "unanchored", "months"] as const;

const DISAGREEMENT = { question: "Two parts of that disagree. What should the whole schedule be?", answers: [] };
const SAID_ONCE = ["start", "from", "to", "count", "lasting", "leadMinutes"] as const;

function contradicts(known: Facts, facts: Facts): boolean {
  return SAID_ONCE.some((key) => known[key] && facts[key] && !isDeepStrictEqual(known[key], facts[key]));
}

function combine(known: Facts, facts: Facts): Facts {
  const lists = LISTS.filter((key) => known[key] && facts[key]).map((key) => [key, [known[key], facts[key]].flat()]);
  // "Every hour, every day" and "every 2 weeks, weekly": the more particular rhythm stands.
  const keepsRhythm =
    known.every && (stepMinutes(known) || (known.every.amount > 1 && facts.every?.amount === 1 && !stepMinutes(facts)));
  const isEveryDay = (rhythm: Facts): boolean => rhythm.every?.unit === "days" && rhythm.every.amount === 1;
  const restartsDaily = (stepMinutes(known) && isEveryDay(facts)) || (stepMinutes(facts) && isEveryDay(known));
  return {
    ...(restartsDaily && { restartsDaily: true }),
    ...known,
    ...without(facts, keepsRhythm ? ["link", "every"] : ["link"]),
    ...Object.fromEntries(lists),
    ...(contradicts(known, facts) && { limitDoubt: DISAGREEMENT }),
    ...(facts.leadMinutes && facts.link === "adds" && known.clocks && { leadAdds: true }),
    ...(facts.clocks && facts.link === "adds" && { clocksJoined: true }),
  };
}

function startsAnotherGroup(group: Facts, facts: Facts): boolean {
  const hasDays = has(group, ["weekdays", "positions", "dates"]) || group.every?.unit === "days";
  if (facts.parts && group.parts && group.clocks?.length === group.parts.length) return true;
  if (facts.delayMinutes && group.delayMinutes) return true;
  if ((stepMinutes(facts) && stepMinutes(group)) || (facts.from && group.from && group.to)) return true;
  return hasDays && has(group, ["clocks", "from"]) && has(facts, ["weekdays", "positions", "dates"]);
}

function dropDays(group: Facts, days: Facts["weekdays"] = []): Facts {
  if (has(group, ["positions", "dates"])) return group;
  return { ...group, weekdays: (group.weekdays ?? WEEKDAYS).filter((day) => !days.includes(day)) };
}

function append(askedTimes: AskedTimes, facts: Facts, previous: Facts): AskedTimes {
  const [earlier, group = {}] = [askedTimes.slice(0, -1), askedTimes.at(-1)];
  if (facts.asWell && group.recurring && !has(group, DAY_KEYS)) return askedTimes;
  // "Weekdays at 5pm, except Fridays at 3pm" gives Friday its own time.
  if (facts.clocks && previous.skipDays && group.clocks) {
    const rest = dropDays(without(group, ["skipDays"]), previous.skipDays);
    return [...earlier, rest, { ...facts, weekdays: previous.skipDays, recurring: true }];
  }
  // In "8am weekdays and 10am weekends" the time comes first, so the next time opens a group.
  const endsWithDays =
    group.clocks &&
    has(previous, ["weekdays", "positions", "dates", "parts"]) &&
    Object.keys(group).indexOf("clocks") === 0;
  if (facts.clocks && endsWithDays && !(group.clocks?.[0]?.usual && !facts.link))
    return [...askedTimes, without(facts, ["link"])];
  // Days named twice with no "and" between them must agree.
  if (facts.weekdays && group.weekdays && !group.clocks && !group.from && facts.link !== "adds") {
    return [...earlier, { ...group, weekdays: facts.weekdays.filter((day) => group.weekdays?.includes(day)) }];
  }
  if (!startsAnotherGroup(group, facts)) return [...earlier, combine(group, facts)];
  return [...earlier, group, facts];
}

/** "At lunchtime, 12:30" is one time. */
function exact(group: Facts): Facts {
  const clocks = group.clocks?.filter(({ usual }) => !usual) ?? [];
  const isRestated = clocks.length === 1 && group.clocks?.length === 2 && !group.clocksJoined;
  return isRestated ? { ...without(group, ["note"]), clocks } : group;
}

/** Fills each group from its neighbours, as in "weekdays at 8am and 10am on weekends". */
function settle(askedTimes: AskedTimes): AskedTimes {
  const [first = {}, second] = askedTimes;
  // "Daily at 9, weekdays only" narrows the days.
  const isNarrowed =
    second?.weekdays &&
    !has(second, [...TIME_KEYS, "parts", "link"]) &&
    !has(first, DAY_KEYS) &&
    ((first.clocks?.length ?? 0) < 2 || has(first, ["timesPer", "clocksJoined"]));
  const groups = isNarrowed
    ? [combine(first, second), ...askedTimes.slice(2)]
    : askedTimes.map((group) => ({ ...group }));
  for (const [index, group] of groups.entries()) {
    const before = groups[index - 1];
    if (!before) continue;
    const named = groups.slice(0, index).flatMap(({ weekdays }) => weekdays ?? WEEKDAYS);
    if (group.otherDays) group.weekdays = WEEKDAYS.filter((day) => !named.includes(day));
    // "The 30th at 9am (28th in February)" moves a run.
    const isAnnotation = before.recurring && before.clocks?.length === 1 && !has(group, [...TIME_KEYS, "link"]);
    if (group.positions && has(before, DAY_KEYS) && isAnnotation) group.limitDoubt ??= DISAGREEMENT;
    if (!has(group, TIME_KEYS) && !group.parts && before.clocks) {
      group.clocks = before.clocks.slice(-1);
      if (before.clocks.length > 1 && group.link !== "adds") before.clocks = before.clocks.slice(0, -1);
      else group.clocks = before.clocks;
    }
    // "Saturdays at 8am, Sundays at 9".
    if (group.clocks && has(group, DAY_KEYS)) group.clocks = keepHalf(before, group).clocks;
    if (!has(group, DAY_KEYS)) Object.assign(group, { ...without(before, [...TIME_KEYS, "parts"]), ...group });
    else if (group.weekdays && (before.recurring || before.weekdays)) group.recurring = before.recurring = true;
    else if (group.positions && !group.every)
      Object.assign(group, { every: before.positions && before.every, recurring: before.recurring });
    const isNarrower = group.weekdays && group.weekdays.length < (before.weekdays ?? WEEKDAYS).length;
    if (group.weekdays && before.weekdays && before.every?.unit === "weeks") group.every ??= before.every;
    if (isNarrower && group.link !== "adds" && has(before, [...DAY_KEYS, "recurring"]))
      groups[index - 1] = dropDays(before, group.weekdays);
  }
  // In "7 in the morning and 7 at night every day", the days come last and are those of both.
  const last = groups.at(-1) ?? {};
  for (const group of groups) {
    if (!has(group, [...DAY_KEYS, "recurring", "delayMinutes"]))
      Object.assign(group, { ...without(last, [...TIME_KEYS, "parts"]), ...group });
    if (groups.some(({ repeats }) => repeats) && has(group, ["weekdays", "positions"])) group.recurring = true;
  }
  const shared = Object.fromEntries(
    groups.flatMap(Object.entries).filter(([key]) => SHARED.some((name) => name === key)),
  );
  return groups.map((group) => ({ ...without(exact(group), ["link"]), ...shared }));
}

function replaceIn(group: Facts, change: Facts): Facts {
  const stale: (keyof Facts)[] = [];
  if (has(change, ["clocks", "delayMinutes"]) || (change.parts && !group.clocks?.some(({ open }) => open)))
    stale.push(...TIME_KEYS, "parts", "half", "note");
  if (change.clocks && stepMinutes(group)) stale.push("every");
  if (has(change, ["clocks", "dates"]) && !group.clocks && !group.dates) stale.push("leadMinutes");
  if (
    has(change, [...DAY_KEYS, "delayMinutes"]) ||
    (change.every && !stepMinutes(change) && (change.every.unit === "days" || group.dayDoubt))
  )
    stale.push(...DAY_KEYS);
  if (change.weekdays && group.every?.unit !== "weeks" && !stepMinutes(group)) stale.push("every", "timesPer");
  if (change.positions && group.every && ["days", "weeks"].includes(group.every.unit))
    stale.push("every", "unanchored");
  if (change.delayMinutes) stale.push(...RHYTHM);
  if (change.dates && group.recurring && !group.dayDoubt && group.every?.unit !== "years") stale.push("start");
  if (change.every) stale.push("unanchored", "timesPer", "timeDoubt");
  if (stepMinutes(change)) stale.push("clocks", "parts");
  if (change.zone) stale.push("zoneDoubt");
  if (change.weekdays) stale.push("skipDays");
  if (has(change, ["end", "count", "lasting"])) stale.push("end", "count", "lasting");
  const kept = without(group, [...stale, "limitDoubt"]);
  const skips = combine(kept, {
    ...(change.except && { except: change.except }),
    ...(change.skipDays && { skipDays: change.skipDays }),
  });
  return { ...skips, ...without(change, ["link", "except", "skipDays"]) };
}

/** Lays later words over earlier ones: what they mention is replaced, and the rest stays. */
export function overlay(askedTimes: AskedTimes, change: Facts): AskedTimes {
  return askedTimes.map((group) => replaceIn(group, change));
}

export function gather(said: Facts[]): AskedTimes {
  let askedTimes: AskedTimes = [{}];
  for (const [index, facts] of said.entries()) {
    const previous = said[index - 1] ?? {};
    const isCorrection = facts.link === "corrects" || (previous.link === "corrects" && facts.link !== "adds");
    const last = askedTimes.at(-1) ?? {};
    askedTimes = isCorrection
      ? [...askedTimes.slice(0, -1), replaceIn(last, keepHalf(last, facts))]
      : append(askedTimes, facts, previous);
  }
  return settle(askedTimes);
}

/** "Make it 4", said of 3 PM, is 4 PM: an open hour goes to the half of the day nearer the old time. */
export function keepHalf(old: Facts, change: Facts): Facts {
  const [was] = old.clocks ?? [];
  if (!was || was.open || !change.clocks || change.parts || change.clocks.length > 1) return change;
  const clocks = change.clocks.map((clock) => {
    const near = [clock.minute, clock.minute + 720].find((minute) => Math.abs(minute - was.minute) <= 240);
    return clock.open && near !== undefined ? { minute: near } : clock;
  });
  return { ...change, clocks };
}
