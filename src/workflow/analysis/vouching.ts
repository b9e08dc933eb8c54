import { isObject, type Json } from "../../common/json.js";
import type { Catalog } from "../catalog/index.js";
import { listSource, refOf, splitPath } from "../values/values.js";
import type { StepNode } from "./outline.js";

interface Tracing {
  byId: ReadonlyMap<string, StepNode>;
  catalog: Catalog;
  /** The fields of the payload that the service itself set. */
  vouched: readonly string[];
}

const MAX_HOPS = 20;
/** Stands in a path for any entry of a list. */
const ENTRY = Symbol("entry");
type Path = (string | typeof ENTRY)[];

/** Whether a path leads, through loops, filters, sorting and copies alone, to a field that a service itself set. */
export function isVouched([root, ...keys]: Path, node: StepNode, tracing: Tracing, hops = 0): boolean {
  const { byId, catalog, vouched } = tracing;
  const through = (value: Json | undefined, rest: Path, from: StepNode): boolean => {
    const ref = isObject(value) && !("default" in value) ? refOf(value) : undefined;
    return ref !== undefined && hops < MAX_HOPS && isVouched([...splitPath(ref), ...rest], from, tracing, hops + 1);
  };
  const isAmong = (fields: readonly string[] | undefined, [field, ...rest]: Path): boolean =>
    typeof field === "string" && fields?.includes(field) === true && rest.every((key) => key === ENTRY);

  const [first, ...deeper] = keys;
  if (root === "trigger") return first === "payload" && isAmong(vouched, deeper);
  if (root === "item") {
    const loop = node.kind === "rules" || node.kind === "gate" ? undefined : byId.get(node.loopId ?? "");
    return loop?.kind === "loop" && through(listSource(loop.for_each), [ENTRY, ...keys], loop);
  }
  const source = typeof root === "string" && node.earlier.includes(root) ? byId.get(root) : undefined;
  const isEntry = first === "items" && deeper[0] === ENTRY;
  if (source?.kind === "filter") return isEntry && through(listSource(source.filter), deeper, source);
  if (source?.kind !== "action") return false;
  const action = catalog.actions.get(source.action);
  if (action?.pure === "copies") return typeof first === "string" && through(source.params?.[first], deeper, source);
  if (isAmong(Object.keys(action?.roles ?? {}), keys)) return true;
  if (source.action === "data.list") return isEntry && through(source.params?.items, deeper, source);
  const lists = source.action === "data.merge_lists" ? source.params?.lists : undefined;
  if (Array.isArray(lists)) return isEntry && lists.every((list) => through(list, deeper, source));
  return isEntry && isAmong(action?.vouches, deeper.slice(1));
}
