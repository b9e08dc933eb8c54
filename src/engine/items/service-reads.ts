import { canonical, isEmpty, isObject, type Json, type JsonObject } from "../../common/json.js";
import { inSameScope, outlineOf, type StepNode } from "../../workflow/analysis/outline.js";
import { toItem } from "../../workflow/item.js";
import { entriesOf } from "../../workflow/values/values.js";
import type { Pass } from "../passes/pass.js";
import type { Scope } from "../passes/scope.js";

/** These steps reshape what they are given, and vouch for nothing. */
const RESHAPES = /^(data|code|ai|memory)\./;

export function objectsIn(value: Json | undefined): JsonObject[] {
  if (Array.isArray(value)) return value.flatMap(objectsIn);
  return isObject(value) ? [value, ...Object.values(value).flatMap(objectsIn)] : [];
}

/** `data.list` rewrites an entry's text, which must not change whose it is. */
export function fingerprint(entry: Json): string {
  return canonical(isObject(entry) ? { ...entry, text: null } : entry);
}

function isServiceRead({ runtime }: Pass, node: StepNode): boolean {
  return (
    node.kind === "action" && !RESHAPES.test(node.action) && runtime.catalog.actions.get(node.action)?.risk === "read"
  );
}

export function readsFromService(pass: Pass): boolean {
  return outlineOf(pass.definition).all.some((node) => isServiceRead(pass, node));
}

/** The part of a step's output that services gave. A loop's output holds that of its steps, turn by turn. */
function readIn(pass: Pass, node: StepNode, output: Json): Json {
  if (node.kind !== "loop") return isServiceRead(pass, node) ? output : null;
  const steps = inSameScope(node.body);
  const turns = (entriesOf(output) ?? []).filter(isObject);
  return turns.flatMap((turn) => steps.map((step) => readIn(pass, step, turn[step.id] ?? null)));
}

function identityOf(entry: JsonObject): string {
  if (isEmpty(entry.id)) return fingerprint(entry);
  const { id, sender } = toItem(entry);
  return JSON.stringify([id, sender]);
}

const indexes = new WeakMap<JsonObject, Map<string, JsonObject>>();

/** An entry as a service gave it to this run, if one did: with the same id and sender, or without an id, the same fields. */
export function asRead(pass: Pass, scope: Scope, entry: Json): JsonObject | undefined {
  if (!isObject(entry)) return undefined;
  const identity = identityOf(entry);
  for (const node of outlineOf(pass.definition).all.toReversed()) {
    const output = node.kind === "loop" || isServiceRead(pass, node) ? scope.roots(node.id) : undefined;
    if (!isObject(output)) continue;
    const index =
      indexes.get(output) ?? new Map(objectsIn(readIn(pass, node, output)).map((read) => [identityOf(read), read]));
    indexes.set(output, index);
    if (index.has(identity)) return index.get(identity);
  }
  return undefined;
}
