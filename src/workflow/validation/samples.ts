/** Nothing declares what a webhook or a run by hand brings, so its fields are checked against what came before. */

import type { Issue } from "../../common/errors.js";
import { isNested, isObject, type Json, type JsonObject } from "../../common/json.js";
import { keyIn } from "../../common/keys.js";
import { HIDDEN } from "../../common/redact.js";
import { nearest, suggest } from "../../common/schema-issues.js";
import { quote } from "../../common/words.js";
import { ITEM_FIELDS } from "../analysis/flow.js";
import type { Place } from "../analysis/places.js";
import { isIndex, originOf, type Scope } from "../preview/origin.js";
import { testsIn } from "../values/comparison.js";
import { pathsCalled, pathsOf } from "../values/field-paths.js";
import { entriesOf, pathsIn, splitPath } from "../values/values.js";
import { leavesIn } from "./written.js";

const MAX_VALUES = 200;
const MAX_NAMES = 500;
const MAX_PATHS = 200;

interface Sampled {
  values: Json[];
  /** The first name in the path that no sample has, and what was looked in. */
  lacking?: { name: string; holders: Json[] };
}

export function takesAnyData(triggerType: unknown): boolean {
  return triggerType === "webhook" || triggerType === "manual";
}

export function isSentByCaller(path: string, scope: Scope): boolean {
  const [root, field] = splitPath(path);
  if (root === "trigger" && field !== "payload") return false;
  return takesAnyData(scope.definition.trigger.type) && originOf(path, scope).from === "trigger";
}

function fieldOf(holder: Json, name: string): Json[] {
  const key = isNested(holder) ? keyIn(holder, name) : undefined;
  return key === undefined ? [] : [(holder as JsonObject)[key] ?? null];
}

/** An index stands for every entry. A step that takes a list also takes what has `items`, or a lone value. */
export function sampledAt(path: string, scope: Scope, samples: Json[]): Sampled {
  const isDirect = splitPath(path)[0] === "trigger";
  const { keys } = originOf(path, scope);
  let values = samples;
  for (const name of keys) {
    // These say nothing of what is usually there.
    const holders = values.filter((value) => value !== null && value !== HIDDEN).slice(0, MAX_VALUES);
    const entries = holders.flatMap((holder) => entriesOf(holder) ?? [holder]).slice(0, MAX_VALUES);
    const searched = isDirect ? holders : [...new Set([...holders.filter(isObject), ...entries])];
    values = isIndex(name) ? entries : searched.flatMap((holder) => fieldOf(holder, name));
    if (values.length > 0) continue;
    const isAdded = !isDirect && [...ITEM_FIELDS, "count", "length"].includes(name);
    return isIndex(name) || isAdded || searched.length === 0
      ? { values }
      : { values, lacking: { name, holders: searched } };
  }
  return { values };
}

/** `mayLack` is for a reference that is ready for an absent value. It is doubted only if it looks mistyped. */
function doubtOf(path: string, scope: Scope, samples: Json[], mayLack: boolean): string[] {
  const { lacking } = sampledAt(path, scope, samples);
  if (!lacking) return [];
  const { name, holders } = lacking;
  const names = [...new Set(holders.filter(isObject).flatMap(Object.keys))].slice(0, MAX_NAMES);
  const near = nearest(name, names) ?? pathsCalled(name, pathsOf(holders[0] ?? null))[0];
  if (mayLack && near === undefined) return [];
  const advice = near === undefined ? suggest(name, names) || " Check its name." : ` Did you mean ${near}?`;
  return [`No recent event or test sample has ${quote(path)}.${advice}`];
}

/** Only advice, since a sender may leave a field out of some events. */
export function findUnsampled(places: Place[], samples: Json[]): Issue[] {
  if (samples.length === 0) return [];
  const reads = places.flatMap(({ written, scope }) => {
    const tests = "comparison" in written && written.comparison ? testsIn(written.comparison, written.at) : [];
    const probes = tests.filter(({ test }) => test.op.endsWith("empty")).map(({ at }) => `${at}.left`);
    return leavesIn(written).flatMap(({ at, value }) => {
      const mayLack = probes.includes(at) || (isObject(value) && value.default !== undefined);
      return [...new Set(pathsIn(value))].map((path) => ({ at, path, scope, mayLack }));
    });
  });
  return reads
    .filter(({ path, scope }) => isSentByCaller(path, scope))
    .slice(0, MAX_PATHS)
    .flatMap(({ at, path, scope, mayLack }) =>
      doubtOf(path, scope, samples, mayLack).map((message) => ({ path: at, message })),
    );
}
