/** Chooses how often a reminder comes back, where the person did not say. */

import { DAY, HOUR } from "../../common/duration.js";
import { toWall } from "../../common/wall-clock.js";
import { says } from "../../language/patterns.js";
import { nextFires } from "../../schedule/next-fire.js";
import { type Chore, nodesOf } from "../tree.js";
import { ask, type Checking } from "./asking.js";

/** By the shortest time between two starts. A day can have 25 hours. */
const GAPS: [upTo: number, every: string][] = [
  [2 * HOUR, "15 minutes"],
  [DAY + HOUR, "1 hour"],
  [4 * DAY, "3 hours"],
];

const DAILY = "(every|each day, daily)";
const CLOCK = "(<clock>|noon, at <number>)";
const START = "starting|beginning|from|today|tomorrow|next|month|$weekday";

/** "Every day at 8 until I confirm" suits pills, which are due again the next day, and a passport, which is not. */
function askIfAfresh({ when, steps }: Chore, checking: Checking): void {
  const { lexicon, request } = checking;
  const tokens = lexicon.read(request.text);
  const order = nodesOf(steps, "do").find(({ params, written }) => !written && params.every === "1 day");
  if (!order || when.kind !== "schedule" || when.timing?.type !== "schedule" || when.timing.repeat) return;
  if (!says(tokens, `${DAILY} [at] ${CLOCK}, ${CLOCK} ${DAILY}`) || says(tokens, START)) return;
  const { timezone = request.timezone } = when.timing;
  const [fire = 0] = nextFires(when.timing, request.now, 1);
  const wall = new Date(toWall(fire, timezone));
  const text = "Once it's done, is that the end of it, or is it due again the next day?";
  const read = (answer: string): boolean | undefined => {
    const said = lexicon.read(answer);
    return says(said, "end|once|stop|not|no|one") ? false : says(said, "again|every|each|daily|next") || undefined;
  };
  if (!ask(checking, { field: "afresh", text, choices: ["Due again every day", "That's the end"] }, read)) return;
  const schedule = `${wall.getUTCMinutes()} ${wall.getUTCHours()} * * *`;
  when.timing = { type: "cron", schedule, timezone };
  delete order.params.every;
}

/** A reminder that came back no sooner than its schedule comes round would add nothing to it. */
export function setPersistence(chore: Chore, checking: Checking): void {
  const [{ when, steps }, { lexicon, request, notes }] = [chore, checking];
  askIfAfresh(chore, checking);
  const fires = when.kind === "schedule" && when.timing ? nextFires(when.timing, request.now, 8) : [];
  const shortest = Math.min(...fires.slice(1).map((at, index) => at - (fires[index] ?? at)));
  // A list's schedule says when to look for its items.
  const isList = nodesOf(steps, "read").length + nodesOf(steps, "each").length > 0;
  const every = isList ? undefined : GAPS.find(([upTo]) => shortest <= upTo)?.[1];
  for (const { verb, params, written } of nodesOf(steps, "do")) {
    const { of } = lexicon.verb(verb) ?? {};
    if (written || !of?.waitsForPeople || !("every" in of.input.shape) || params.every) continue;
    if (every) params.every = every;
    notes.push(`You didn't say how often to remind, so I do it every ${every?.replace(/^1 /, "") ?? "day"}.`);
  }
}
