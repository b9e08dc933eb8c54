/** Chooses how often a reminder comes back, where the person did not say. */

import { DAY, HOUR } from "../../common/duration.js";
import { toWall } from "../../common/wall-clock.js";
import { find, says } from "../../language/patterns.js";
import { readSchedule } from "../../language/when/index.js";
import { nextFires } from "../../schedule/next-fire.js";
import { WEEKDAYS } from "../../workflow/asking/canvass.js";
import {
  allNodes,
  bodiesOf,
  type Chore,
  type Do,
  fieldTestsIn,
  nodesOf,
  ONLY_NEW,
  onlyNew,
  tellsOnce,
} from "../tree.js";
import { ask, type Checking } from "./asking.js";

/** By the shortest time between two starts. A day can have 25 hours. */
const GAPS: [upTo: number, every: string][] = [
  [2 * HOUR, "15 minutes"],
  [DAY + HOUR, "1 hour"],
  [4 * DAY, "3 hours"],
];

/** What is asked for in the evening is mostly meant for that evening. By the latest start that leaves room before night. */
const EVENING = 17 * HOUR;
const EVENING_GAPS: [before: number, every: string][] = [
  [20.5 * HOUR, "1 hour"],
  [21.5 * HOUR, "30 minutes"],
];

const DAILY = "(every|each day|morning|afternoon|evening|night, daily|nightly)";
const CLOCK = "([at] <clock>|noon, at <number>)";
const START = "starting|beginning|from|today|tomorrow|next|month|$weekday";
const MOST_DAYS = 4;
const RULED_OUT = "(not|never|except|skip~, apart from) [on|at|over|for] [the] weekend|$weekday [and|or $weekday]";
const WORKDAYS =
  "weekday|workday only, only on weekday|workday, every|each (weekday|workday, working|business day) until|till";

const AFRESH = {
  field: "afresh",
  text: "Once it's done, is that the end of it, or is it due again the next day?",
  choices: ["Due again every day", "That's the end"],
};

/** "Every day at 8 until I confirm" suits pills, which are due again the next day, and a passport, which is not. */
function askIfAfresh({ when }: Chore, order: Do, checking: Checking): void {
  const { lexicon, request } = checking;
  if (when.kind !== "schedule" || !when.timing) return;
  const { timing } = when;
  const tokens = lexicon.read(request.text);
  const isOpen =
    timing.type === "cron"
      ? /^\d+ \d+ \* \* \*$/.test(timing.schedule) &&
        !order.params.every &&
        says(tokens, `${DAILY} [${CLOCK}] until|till|til`)
      : order.params.every === "1 day" && says(tokens, `${DAILY} ${CLOCK}, ${CLOCK} ${DAILY}`);
  if (!isOpen || says(tokens, START)) return;
  const isAfresh = ask(checking, AFRESH, (answer) => {
    const said = lexicon.read(answer);
    return says(said, "end|once|stop|not|no|one") ? false : says(said, "again|every|each|daily|next") || undefined;
  });
  if (isAfresh === undefined) return;
  const { timezone = request.timezone } = timing;
  const wall = new Date(toWall(nextFires(timing, request.now, 1)[0] ?? 0, timezone));
  const clock = wall.toLocaleTimeString("en-US", { timeZone: "UTC", timeStyle: "short" }).replace(/\s/, "");
  const read = readSchedule(`${isAfresh ? "every day " : ""}at ${clock}`, { ...request, timezone });
  if (read.kind === "found") when.timing = read.timing;
  if (isAfresh) delete order.params.every;
  else order.params.every = "1 day";
}

/** A late row or an open ticket is one task, so a daily look must not raise it again once it is done. */
function raiseOnce({ steps }: Chore, order: Do, { lexicon }: Checking): boolean {
  if (tellsOnce(steps)) return true;
  const isChecklist =
    nodesOf(steps, "read").some(({ source }) => lexicon.source(source)?.gives.openAt) &&
    !nodesOf(steps, "where").some(({ test }) => fieldTestsIn(test).some(({ op }) => op === "days"));
  const loop = nodesOf(steps, "each").find((each) => nodesOf(each.steps, "do").includes(order));
  if (isChecklist || !loop) return false;
  const body = [steps, ...allNodes(steps).flatMap(bodiesOf)].find((nodes) => nodes.includes(loop));
  body?.splice(body.indexOf(loop), 0, onlyNew());
  return true;
}

function fromMonday(isOff: (name: string, day: number) => boolean): string[] {
  return WEEKDAYS.filter(isOff).toSorted((a, b) => Number(a === "Sunday") - Number(b === "Sunday"));
}

/** The days that a schedule of most days leaves out, or that the words rule out. */
function daysOff({ when }: Chore, { lexicon, request }: Checking): string[] {
  const timing = when.kind === "schedule" ? when.timing : undefined;
  const [first = 0] = timing ? nextFires(timing, request.now, 1) : [];
  const week = timing ? WEEKDAYS.flatMap((_name, day) => nextFires(timing, first + day * DAY - 2 * HOUR, 1)) : [];
  const walls = week
    .filter((at) => at - first <= 7 * DAY)
    .map((at) => toWall(at, timing?.timezone ?? request.timezone));
  const days = new Set(walls.map((wall) => new Date(wall).getUTCDay()));
  if (days.size >= MOST_DAYS) return fromMonday((_name, day) => !days.has(day));
  const tokens = lexicon.read(request.text);
  const ruledOut = find(RULED_OUT, tokens)?.tokens ?? [];
  const hasWeekend = says(ruledOut, "weekend") || says(tokens, WORKDAYS);
  return fromMonday((name, day) => says(ruledOut, name.toLowerCase()) || (hasWeekend && day % 6 === 0));
}

/** A reminder that came back no sooner than its schedule comes round would add nothing to it. */
export function setPersistence(chore: Chore, checking: Checking): void {
  const [{ when, steps }, { lexicon, request, notes }] = [chore, checking];
  const isList = nodesOf(steps, "read").length > 0;
  for (const order of nodesOf(steps, "do")) {
    const { of } = lexicon.verb(order.verb) ?? {};
    if (order.written || !of?.waitsForPeople || !("every" in of.input.shape)) continue;
    if (!isList) askIfAfresh(chore, order, checking);
    const fires = when.kind === "schedule" && when.timing ? nextFires(when.timing, request.now, 8) : [];
    const off = daysOff(chore, checking);
    if (off.length > 0) order.params.days_off = off;
    const shortest = Math.min(...fires.slice(1).map((at, index) => at - (fires[index] ?? at)));
    const suited = GAPS.find(([upTo]) => shortest <= upTo)?.[1];
    const every = suited && isList && raiseOnce(chore, order, checking) ? undefined : suited;
    const zone = (when.kind === "schedule" && when.timing?.timezone) || request.timezone;
    if ((order.params.late_at || order.params.later_at) && zone !== request.timezone)
      notes.push("The deadline goes by your own clock.");
    if (order.params.every) continue;
    const starts = fires.map((at) => toWall(at, zone) % DAY);
    const atFirst = EVENING_GAPS.find(([before]) => starts.every((time) => time >= EVENING && time < before))?.[1];
    const isEvening = !every && !isList && atFirst && starts.length > 0;
    if (isEvening) order.params.at_first = atFirst;
    if (every) order.params.every = every;
    const gaps = isEvening ? `${atFirst} that evening, and then every day` : (every ?? "day");
    notes.push(`You didn't say how often to remind, so I do it every ${gaps.replace(/^1 /, "")}.`);
  }
  // A run that waits for people has passed its items on, long before it succeeds.
  if (nodesOf(steps, "do").some(({ verb }) => lexicon.verb(verb)?.of?.waitsForPeople))
    for (const { verb, params, written } of nodesOf(steps, "derive"))
      if (verb === ONLY_NEW && !written) delete params.round;
}
