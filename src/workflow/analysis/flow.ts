import { isNested, isNumeric, type Json, mapValues } from "../../common/json.js";
import { APPROVAL_OPTIONS } from "../asking/question.js";
import type { Catalog } from "../catalog/index.js";
import type { Definition } from "../format/definition.js";
import { itemSchema } from "../item.js";
import { isLiteral, listSource, refOf, splitPath, templateOf } from "../values/values.js";
import { optionsOf } from "./options.js";
import { inSameScope, type NodeOf, outlineOf, type StepNode } from "./outline.js";
import { verdictsOf } from "./routing.js";
import { entryShape, fieldShape, holding, listShape, type Shape, shapeOfSchema, UNKNOWN } from "./shapes.js";

const TEXT: Shape = { kind: "text" };
const NUMBER: Shape = { kind: "number" };
/** Fields that sorting fills in or replaces, whatever the entry held. */
const SORTED = ["title", "text", "sender", "revision", "category", "confidence", "reasoning"];
/** Fields that an entry may gain on becoming an item and being sorted. */
const GAINED = ["list_id", "url", "suggested_action", "sorted_by", "handled_by", "unsorted"];
export const ITEM_FIELDS = ["id", ...SORTED, ...GAINED];

/** What the references at one place in a definition stand for. */
export type View = (root: string) => Shape;

export interface Flow {
  /** Where only the trigger has happened. */
  top: View;
  /** `perItem` is for the places where the step itself supplies `item`. */
  viewOf(node: StepNode, perItem?: boolean): View;
}

export function shapeAt(path: string, view: View): Shape {
  const [root = "", ...names] = splitPath(path);
  return names.reduce(fieldShape, view(root));
}

export function shapeOfValue(value: Json | undefined, view: View): Shape {
  if (value === undefined || value === null) return UNKNOWN;
  if (!isNested(value)) return { kind: typeof value === "string" ? "text" : isNumeric(value) ? "number" : "boolean" };
  if (Array.isArray(value)) return { kind: "list", entry: value.length === 1 ? shapeOfValue(value[0], view) : UNKNOWN };
  if (templateOf(value) !== undefined) return TEXT;
  const ref = refOf(value);
  if (ref === undefined) return holding(mapValues(value, (field) => shapeOfValue(field, view)));
  const shape = shapeAt(ref, view);
  if (!shape.optional || value.default === undefined) return shape;
  return shape.kind === shapeOfValue(value.default, view).kind && !shape.oneOf ? { ...shape, closed: false } : UNKNOWN;
}

function listing(entry: Shape): Shape {
  return holding({ items: { kind: "list", entry }, count: NUMBER });
}

function unknowns(names: string[]): Record<string, Shape> {
  return Object.fromEntries(names.map((name) => [name, UNKNOWN]));
}

function oneOf(names: string[], optional = false): Shape {
  return { ...UNKNOWN, oneOf: [...new Set(names)], optional };
}

function withField(shape: Shape, name: string, field: Shape): Shape {
  return { ...shape, fields: { ...shape.fields, [name]: field } };
}

function answersOf(gate: NodeOf<"gate">): Shape {
  const ids = optionsOf(gate).map(({ id }) => id);
  if (!gate.sorterId) return holding({ option: oneOf(ids), ...unknowns(["result", "id", "title", "url"]) });
  return withField(listing(withField(UNKNOWN, "option", oneOf(ids, true))), "chosen", holding(unknowns(ids)));
}

function asItem(entry: Shape): Shape {
  if (entry.kind === "unknown" || !entry.fields) return UNKNOWN;
  const id = entry.fields.id?.kind === "text" ? entry.fields.id : TEXT;
  const fields = { ...unknowns(GAINED), ...entry.fields, ...unknowns(SORTED), id };
  return { kind: "object", fields, closed: entry.closed };
}

/** Follows the shapes that the catalog declares through a valid definition's steps. */
export function flowOf(definition: Definition, catalog: Catalog): Flow {
  const { trigger } = definition;
  const { byId } = outlineOf(definition);
  const output = trigger.type === "event" ? catalog.events.get(trigger.source)?.output : undefined;
  // A source that declares the bare item adds fields of its own.
  const payload = output && output !== itemSchema ? shapeOfSchema(output, "trigger") : UNKNOWN;
  const fixed = new Map<string, Shape>([
    ["trigger", holding({ payload, summary: TEXT, ...unknowns(["type", "source", "scheduled_for"]) })],
    ["run", { kind: "object", fields: { now: TEXT, today: TEXT } }],
    ["index", NUMBER],
  ]);
  const top: View = (root) => fixed.get(root) ?? UNKNOWN;
  const known = new Map<string, Shape>();
  const once = (key: string, work: () => Shape): Shape => {
    const shape = known.get(key) ?? work();
    known.set(key, shape);
    return shape;
  };

  const sorted = (item: Shape, sorterId: string | undefined): Shape => {
    const sorter = byId.get(sorterId ?? "");
    return sorter?.kind === "classify" ? withField(item, "category", oneOf(verdictsOf(sorter, definition))) : item;
  };

  /** The entries that a step works through. */
  const itemsOf = (node: StepNode | undefined): Shape => {
    if (!node) return UNKNOWN;
    const source = (list: Json): Shape => once(`list ${node.id}`, () => shapeOfValue(listSource(list), viewOf(node)));
    if (node.kind === "loop") return entryShape(source(node.for_each));
    if (node.kind === "filter") return entryShape(source(node.filter));
    if (node.kind === "classify") {
      const input = source(node.input_from);
      return asItem(listShape(input) ? entryShape(input) : input);
    }
    if (node.sorterId) return sorted(itemsOf(byId.get(node.sorterId)), node.sorterId);
    return asItem(node.loopId ? itemsOf(byId.get(node.loopId)) : payload);
  };

  /** Of what a step gave in one turn of a loop, only the names that it chose between are vouched for. */
  const inTurn = (node: StepNode): [string, Shape] => {
    const { fields = {} } = once(`output ${node.id}`, () => outputOf(node));
    const chosen = Object.entries(fields).filter(([, field]) => field.oneOf);
    return [node.id, chosen.length > 0 ? { ...UNKNOWN, optional: true, fields: Object.fromEntries(chosen) } : UNKNOWN];
  };

  const outputOf = (node: StepNode): Shape => {
    if (node.kind === "filter") return listing(itemsOf(node));
    if (node.kind === "classify") return listing(sorted(itemsOf(node), node.id));
    if (node.kind === "loop") return listing(holding(Object.fromEntries(inSameScope(node.body).map(inTurn))));
    if (node.kind === "rules") return listing(sorted(UNKNOWN, node.sorterId));
    if (node.kind === "gate") return answersOf(node);
    if (node.kind === "approval") return holding({ option: oneOf(APPROVAL_OPTIONS.map(({ id }) => id)), by: UNKNOWN });
    if (node.kind === "condition") return holding({ result: { kind: "boolean" } });
    if (node.kind === "wait") return holding({ until: TEXT });
    const action = catalog.actions.get(node.action);
    if (!action) return UNKNOWN;
    if (action.pure === "copies") return shapeOfValue(node.params ?? {}, viewOf(node));
    const declared = shapeOfSchema(action.output, node.at);
    const { picks } = action;
    const offered = picks && node.params?.[picks.input];
    const names = picks && isLiteral(offered) && action.input.shape[picks.input]?.safeParse(offered).data;
    if (picks && Array.isArray(names)) return withField(declared, picks.output, { ...oneOf(names), kind: "text" });
    if (!action.entries?.passedOn) return declared;
    const given = entryShape(shapeOfValue(node.params?.[action.entries.input], viewOf(node)));
    const entry: Shape = given.fields ? { ...given, fields: { ...given.fields, text: UNKNOWN } } : UNKNOWN;
    return { ...declared, fields: { ...declared.fields, items: { kind: "list", entry } } };
  };

  const viewOf =
    (node: StepNode, perItem = false): View =>
    (root) => {
      if (root === "item") return itemsOf(perItem ? node : byId.get(node.loopId ?? ""));
      const step = node.earlier.includes(root) ? byId.get(root) : undefined;
      if (!step) return top(root);
      const shape = once(`output ${root}`, () => outputOf(step));
      // A step in a branch may have been skipped, and one that may fail may have given nothing.
      const mayBeAbsent = step.depth > 1 || (step.kind === "action" && step.on_error === "continue");
      return mayBeAbsent ? { ...shape, optional: true } : shape;
    };

  return { top, viewOf };
}
