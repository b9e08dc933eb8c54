import { isObject, type Json } from "../../common/json.js";
import { keyIn } from "../../common/keys.js";
import type { ActionTraits, FieldRole } from "../catalog/action.js";
import type { Catalog } from "../catalog/index.js";
import type { Definition } from "../format/definition.js";
import { isBlank } from "../validation/params.js";
import { listSource, pathsIn, refOf, splitPath, templateOf } from "../values/values.js";
import { handlesItems, type WrittenCall } from "./calls.js";
import { outlineOf, type StepNode } from "./outline.js";
import { isVouched } from "./vouching.js";

/** Chained defaults can double the work with every step. */
const MAX_TRACED = 5000;

/** The parts of a written value that can choose a destination. */
function partsOf(value: Json | undefined, role: FieldRole, roleOf: (field: string) => FieldRole): Json[] {
  if (Array.isArray(value)) return value.flatMap((entry) => partsOf(entry, role, roleOf));
  if (!isObject(value)) return [];
  if (role === "destination") return [value];
  if (refOf(value) !== undefined) return role === "group" ? [value] : partsOf(value.default, role, roleOf);
  return Object.entries(value).flatMap(([field, child]) => partsOf(child, roleOf(field), roleOf));
}

/**
 * Whether incoming content or model output can reach one of a call's destinations. The answer comes from the
 * definition alone, so the preview and the run always agree. Whatever cannot be traced counts as untrusted.
 * `vouched` names the fields of the payload that the service itself set.
 */
export function hasUntrustedDestination(
  call: WrittenCall,
  action: ActionTraits,
  definition: Definition,
  catalog: Catalog,
  vouched: readonly string[] = [],
): boolean {
  if (call.byModel) return call.byModel.untrusted;
  const { byId } = outlineOf(definition);
  const traced = new Map<string, boolean>();

  /** `keys` narrows the question to one part of the value. */
  const fromValue = (value: Json | undefined, keys: string[], node: StepNode): boolean => {
    const [key, ...deeper] = keys;
    const ref = refOf(value);
    if (ref !== undefined && isObject(value)) {
      return fromPath([...splitPath(ref), ...keys], node) || fromValue(value.default, keys, node);
    }
    if (key !== undefined && isObject(value) && templateOf(value) === undefined) {
      return fromValue(value[keyIn(value, key) ?? key], deeper, node);
    }
    return pathsIn(value).some((path) => fromPath(splitPath(path), node));
  };

  const fromPath = (path: string[], node: StepNode): boolean => {
    const question = JSON.stringify([node.id, path]);
    if (!traced.has(question) && traced.size < MAX_TRACED) traced.set(question, trace(path, node));
    return traced.get(question) ?? true;
  };

  const trace = ([root = "", ...keys]: string[], node: StepNode): boolean => {
    if (root === "run") return false;
    if (isVouched([root, ...keys], node, { byId, catalog, vouched })) return false;
    if (root === "trigger") return true;
    if (root === "item" || root === "index") {
      const loop = node.kind === "rules" || node.kind === "gate" ? undefined : byId.get(node.loopId ?? "");
      return loop?.kind !== "loop" || fromValue(listSource(loop.for_each), [], loop);
    }
    const source = node.earlier.includes(root) ? byId.get(root) : undefined;
    if (source?.kind === "filter") return fromValue(listSource(source.filter), [], source);
    if (source?.kind !== "action") return true;
    const pure = catalog.actions.get(source.action)?.pure;
    return !pure || fromValue(source.params, pure === "copies" ? keys : [], source);
  };

  return (action.destinations ?? []).some((input) => {
    const written = call.params?.[input];
    if (!isBlank(written)) {
      const parts = action.destinationsWithin ? partsOf(written, "group", action.destinationsWithin) : [written];
      return parts.some((part) => fromValue(part, [], call.node));
    }
    return handlesItems(call) && action.fromItem?.[input] !== undefined;
  });
}
