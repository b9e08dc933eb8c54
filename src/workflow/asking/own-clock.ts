/** A question by each person's own clock starts at its owner's midnight. What people read, and change, is the hour of asking. */

import { asText, isObject, type JsonObject } from "../../common/json.js";
import type { Timing } from "../../schedule/timing.js";
import { type Definition, timingOf } from "../format/definition.js";

export const OWN_ZONES = "in each person's own time zone";
const AT_MIDNIGHT = /^0 0 (?=\S)/;

export function asksByOwnClock(params: JsonObject): boolean {
  return params.own_time_zones === true && params.ask_at !== undefined;
}

/** Nothing unless it starts early for the step with these params. */
export function atHourOfAsking<Given extends Timing>(timing: Given, params: JsonObject): Given | undefined {
  const [, hour, minute] = /^(?:today )?(\d\d?):(\d\d)$/.exec(asText(params.ask_at)) ?? [];
  if (!asksByOwnClock(params) || !hour || timing.type !== "cron" || !AT_MIDNIGHT.test(timing.schedule))
    return undefined;
  return { ...timing, schedule: timing.schedule.replace(AT_MIDNIGHT, `${Number(minute)} ${Number(hour)} `) };
}

export function askingTimingOf(definition: Definition): Timing | undefined {
  const [timing, [first]] = [timingOf(definition), definition.steps];
  return timing && first && "params" in first && isObject(first.params)
    ? atHourOfAsking(timing, first.params)
    : undefined;
}
