import { todayIn } from "../../common/dates.js";
import { instantOrNull } from "../../common/instant.js";
import type { Json, JsonObject } from "../../common/json.js";
import { DAY_MS, MINUTE_MS, toWall } from "../../common/wall-clock.js";
import { dayOf } from "../../schedule/calendar.js";
import { clockWords, dateWords } from "../../schedule/phrases.js";
import type { Definition } from "../format/definition.js";

export const RUN_FIELDS = ["now", "today", "last_success_at"];

interface Times {
  startedAt: number | null;
  lastSuccessAt: number | null;
}

/** What `run` stands for. `today` follows the clock, since a run can wait for weeks. Comparisons read `timezone` and `clock`. */
export function runValues({ startedAt, lastSuccessAt }: Times, now: number, timezone: string): JsonObject {
  return {
    now: instantOrNull(startedAt),
    today: todayIn(timezone, now),
    last_success_at: instantOrNull(lastSuccessAt),
    timezone,
    clock: now,
  };
}

const MOMENT_FIELD = /(?<!last_success)_at\b/;
const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/;

/** "Mon 4 Jan 2027, 9:05 AM" for a field such as `received_at`. Anything else stays as it is. */
export function shownMoment(path: string, found: Json, zone: string): Json {
  const at =
    typeof found === "string" && MOMENT_FIELD.test(path) && INSTANT.test(found) ? Date.parse(found) : Number.NaN;
  if (Number.isNaN(at)) return found;
  const wall = toWall(at, zone);
  return `${dateWords(dayOf(wall))}, ${clockWords((wall - dayOf(wall) * DAY_MS) / MINUTE_MS)}`;
}

const ZONED = new RegExp(`today|days_away|working_days"|during"|${MOMENT_FIELD.source}`);
const known = new WeakMap<Definition, boolean>();

/** Most workflows never ask what day it is, and are spared the look-up of their owner's zone. */
export function needsZone(definition: Definition): boolean {
  const needs = known.get(definition) ?? ZONED.test(JSON.stringify(definition));
  known.set(definition, needs);
  return needs;
}
