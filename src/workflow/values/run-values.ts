import { todayIn } from "../../common/dates.js";
import { instantOrNull } from "../../common/instant.js";
import type { JsonObject } from "../../common/json.js";
import type { Definition } from "../format/definition.js";

export const RUN_FIELDS = ["now", "today", "last_success_at"];

interface Times {
  startedAt: number | null;
  lastSuccessAt: number | null;
}

/** What `run` stands for. `today` follows the clock, since a run can wait for weeks. Comparisons read `timezone`. */
export function runValues({ startedAt, lastSuccessAt }: Times, now: number, timezone: string): JsonObject {
  return {
    now: instantOrNull(startedAt),
    today: todayIn(timezone, now),
    last_success_at: instantOrNull(lastSuccessAt),
    timezone,
  };
}

const known = new WeakMap<Definition, boolean>();

/** Most workflows never ask what day it is, and are spared the look-up of their owner's zone. */
export function needsZone(definition: Definition): boolean {
  const needs = known.get(definition) ?? /today|days_away|during"/.test(JSON.stringify(definition));
  known.set(definition, needs);
  return needs;
}
