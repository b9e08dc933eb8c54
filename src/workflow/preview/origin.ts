import { isObject, type Json } from "../../common/json.js";
import { outlineOf, type StepNode } from "../analysis/outline.js";
import type { Catalog, CatalogAction, CatalogEvent } from "../catalog/index.js";
import type { Definition } from "../format/definition.js";
import { listSource, refOf, splitPath, templateOf } from "../values/values.js";

export interface Previewed {
  definition: Definition;
  catalog: Catalog;
  /** The Slack id and mail address that read as "you". */
  owner?: readonly string[] | undefined;
}

/** Where a value is written. `holder` is the step whose list supplies `item` there. */
export interface Scope extends Previewed {
  holder?: StepNode | undefined;
}

/** What a path reads, once loops, filters and copies are seen through. */
export type Origin =
  | { from: "trigger" | "run" | "nowhere"; keys: string[] }
  | { from: "step"; keys: string[]; step: StepNode }
  | { from: "written"; keys: string[]; value: Json; scope: Scope };

/** A definition that is not yet valid may refer in a circle. */
const MAX_HOPS = 400;

export function stepOf(id: string | undefined, { definition }: Previewed): StepNode | undefined {
  return outlineOf(definition).byId.get(id ?? "");
}

export function actionAt(step: StepNode, { catalog }: Previewed): CatalogAction | undefined {
  return step.kind === "action" ? catalog.actions.get(step.action) : undefined;
}

export function eventOf({ definition: { trigger }, catalog }: Previewed): CatalogEvent | undefined {
  return trigger.type === "event" ? catalog.events.get(trigger.source) : undefined;
}

/** The scope around a step, in which its own list is read. */
export function scopeAround(node: StepNode, previewed: Previewed): Scope {
  return { ...previewed, holder: stepOf(node.loopId, previewed) };
}

/** The scope of a step's params and tests. */
export function scopeAt(node: StepNode, previewed: Previewed): Scope {
  const around = scopeAround(node, previewed);
  if (node.kind === "filter" || node.kind === "classify") return { ...around, holder: node };
  const sorter = node.kind === "rules" || node.kind === "gate" ? stepOf(node.sorterId, previewed) : undefined;
  return sorter ? { ...around, holder: sorter } : around;
}

export function listAt(node: StepNode): Json | undefined {
  if (node.kind === "loop") return listSource(node.for_each);
  if (node.kind === "filter") return listSource(node.filter);
  return node.kind === "classify" ? listSource(node.input_from) : undefined;
}

export function isIndex(key: string | undefined): boolean {
  return /^\d+$/.test(key ?? "");
}

function within(value: Json, keys: string[], scope: Scope, hops: number): Origin {
  const ref = refOf(value);
  if (ref !== undefined) return follow([...splitPath(ref), ...keys], scope, hops + 1);
  const [key = "", ...deeper] = keys;
  const isRecord = isObject(value) && templateOf(value) === undefined && Object.hasOwn(value, key);
  return isRecord ? within(value[key] ?? null, deeper, scope, hops) : { from: "written", keys, value, scope };
}

function inList(holder: StepNode, keys: string[], scope: Scope, hops: number): Origin {
  const list = listAt(holder) ?? null;
  const origin = within(list, keys, scopeAround(holder, scope), hops);
  // A classify step takes a lone payload as a list of one.
  return refOf(list) === "trigger.payload" && isIndex(keys[0]) ? { ...origin, keys: keys.slice(1) } : origin;
}

function follow([root = "", ...keys]: string[], scope: Scope, hops: number): Origin {
  if (hops > MAX_HOPS) return { from: "nowhere", keys };
  if (root === "run") return { from: "run", keys };
  if (root === "index") return { from: "run", keys: [root] };
  if (root === "trigger") return { from: keys[0] === "scheduled_for" ? "run" : "trigger", keys: payloadKeys(keys) };
  if (root === "item")
    return scope.holder ? inList(scope.holder, ["0", ...keys], scope, hops) : { from: "trigger", keys };
  const step = stepOf(root, scope);
  if (!step) return { from: "nowhere", keys };
  if (step.kind === "filter" || step.kind === "classify") {
    return inList(step, keys[0] === "items" ? keys.slice(1) : keys, scope, hops);
  }
  if (step.kind === "action" && actionAt(step, scope)?.pure === "copies") {
    const params = step.params ?? {};
    const standsForItems = "items" in params && (keys.length === 0 || isIndex(keys[0]));
    return within(params, standsForItems ? ["items", ...keys] : keys, scopeAround(step, scope), hops);
  }
  return { from: "step", step, keys: keys[0] === "items" ? keys.slice(1) : keys };
}

function payloadKeys(keys: string[]): string[] {
  return keys[0] === "payload" || keys[0] === "summary" ? keys.slice(1) : keys;
}

export function originOf(path: string, scope: Scope): Origin {
  return follow(splitPath(path), scope, 0);
}
