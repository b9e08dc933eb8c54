/** What can be read at one place in a workflow: the fields that the catalog declares, and those of a real sample. */

import { AMOUNTS } from "../../common/amounts.js";
import { DATES } from "../../common/dates.js";
import { asText, isNumeric, isObject, type Json } from "../../common/json.js";
import { capitalize, humanize, oneLine, quote } from "../../common/words.js";
import { flowOf, shapeAt, type View } from "../analysis/flow.js";
import { outlineOf, type StepNode } from "../analysis/outline.js";
import { type Shape, shapeOfSchema } from "../analysis/shapes.js";
import type { ItemKind } from "../catalog/wording.js";
import type { Trigger } from "../format/definition.js";
import { itemSchema } from "../item.js";
import {
  actionAt,
  eventOf,
  isIndex,
  type Origin,
  originOf,
  type Previewed,
  type Scope,
  scopeAround,
  scopeAt,
} from "../preview/origin.js";
import { entriesOf, readWithin, splitInnerPath } from "../values/values.js";

export interface Known {
  path: string;
  label: string;
  /** Absent where it could be anything. */
  type?: "text" | "who" | "number" | "date" | "flag" | undefined;
  many?: boolean | undefined;
}

export interface Readable {
  label: string;
  values: Known[];
}

export interface Surroundings extends Previewed {
  /** The latest payload that this kind of trigger received. */
  sample?: Json | undefined;
  /** The headers of each sheet, by where the step or trigger that reads it is written. */
  columns?: Record<string, string[]>;
}

type Found = [inner: string, Partial<Known> & { example?: string }];

const MAX_FIELDS = 150;
const MAX_DEPTH = 5;
const MAX_EXAMPLE = 30;
const SPELLABLE = /^[^"{}]+$/;
const VERDICT = [".category", ".confidence", ".reasoning"];
const TYPES: Partial<Record<Shape["kind"], Known["type"]>> = { number: "number", boolean: "flag" };
const RUN: Known[] = [
  { path: "run.now", label: "Now", type: "date" },
  { path: "run.today", label: "Today", type: "date" },
  { path: "run.last_success_at", label: "When it last succeeded", type: "date" },
];

/** Events that an earlier trigger received say nothing about this one's. */
export function sampleFor(
  trigger: Trigger,
  events: { source: string; payload: { shown: Json } | null }[],
): Json | undefined {
  const wanted = trigger.type === "event" ? trigger.source : trigger.type;
  return events.find(({ source }) => source === wanted)?.payload?.shown;
}

function step(key: string): string {
  return /^[\w-]+$/.test(key) ? `.${key}` : `["${key}"]`;
}

function typeOfSample(value: Json): Known["type"] {
  if (typeof value === "boolean") return "flag";
  if (isNumeric(value)) return "number";
  // Digits in text may be an amount or a code.
  if (typeof value !== "string" || !value || AMOUNTS.read(value)) return undefined;
  return DATES.read(value) ? "date" : /^[^\s@]+@[^\s@]+$/.test(value) ? "who" : "text";
}

/** The shallowest first. A name that no reference can spell is left out. */
function inSample(sample: Json | undefined): Found[] {
  const found: Found[] = [];
  const queue: [Json | undefined, string, number][] = [[sample, "", 0]];
  for (const [value, path, depth] of queue) {
    const entries = isObject(value) && depth < MAX_DEPTH ? Object.entries(value) : [];
    for (const [key, inner] of entries.filter(([name]) => SPELLABLE.test(name)).slice(0, MAX_FIELDS)) {
      const at = path + step(key);
      if (found.length >= MAX_FIELDS) return found;
      if (isObject(inner)) queue.push([inner, at, depth + 1]);
      else if (Array.isArray(inner)) found.push([at, { many: true }]);
      else found.push([at, { type: typeOfSample(inner), example: oneLine(asText(inner), MAX_EXAMPLE) }]);
    }
  }
  return found;
}

/** Declared text may hold an amount or a date, so only a kind of item can vouch that it is words. */
function inShape({ fields = {} }: Shape, path = "", depth = 1): Found[] {
  return Object.entries(fields).flatMap(([key, shape]): Found[] => {
    const type = TYPES[shape.kind] ?? (shape.kind === "text" && key.endsWith("_at") ? "date" : undefined);
    const own: Found = [path + step(key), { type, many: shape.kind === "list" || undefined }];
    return depth < 2 ? [own, ...inShape(shape, own[0], depth + 1)] : [own];
  });
}

/** A row's cells, or else those of the first row in a list. */
function inColumns({ fields = {} }: Shape, columns: Record<string, string[]>, path = "", lead = "Column"): Found[] {
  const [key, cells] = Object.entries(fields).find(([, { columnsOf }]) => columnsOf) ?? [];
  if (key === undefined) {
    const first = path ? undefined : fields.items?.entry;
    return first ? inColumns(first, columns, ".items[0]", "First row's") : [];
  }
  return (columns[cells?.columnsOf ?? ""] ?? [])
    .filter((name) => SPELLABLE.test(name))
    .map((name) => [path + step(key) + step(name), { label: `${lead} ${quote(name, 60)}`, many: false }]);
}

function inKind({ fields }: ItemKind): Found[] {
  return Object.entries(fields).flatMap(([name, { type, many, paths = [name] }]): Found[] => {
    const label = capitalize(humanize(name));
    return paths.length === 1 ? [[`.${paths[0]}`, { label, type: type === "days" ? "number" : type, many }]] : [];
  });
}

function kindAt(origin: Origin, scope: Scope): ItemKind | undefined {
  const source =
    origin.from === "step" ? actionAt(origin.step, scope) : origin.from === "trigger" ? eventOf(scope) : undefined;
  const wordings = [source?.wording ?? []].flat().flatMap((wording) => ("gives" in wording ? [wording] : []));
  const path = origin.keys.map((key) => (isIndex(key) ? "0" : key)).join(".");
  return wordings.find(
    ({ entries, single }) => path === (entries ? `${entries}.0` : origin.from === "trigger" || single ? "" : "0"),
  )?.gives;
}

function sampleAt(sample: Json | undefined, keys: string[]): Json | undefined {
  const descend = (value: Json | undefined, key: string): Json | undefined =>
    (isIndex(key) ? entriesOf(value ?? null)?.[Number(key)] : undefined) ?? readWithin(value ?? null, `["${key}"]`);
  return keys.reduce(descend, sample);
}

function fieldsAt(root: string, scope: Scope, view: View, { sample, columns = {} }: Surroundings): Found[] {
  const [origin, shape] = [originOf(root, scope), shapeAt(root, view)];
  const isList = origin.from !== "step" || origin.step.id !== root;
  if (root !== "item" && root !== "trigger.payload" && isList) return inShape(shape);
  const kind = kindAt(origin, scope);
  const held = origin.from === "trigger" ? sampleAt(sample, origin.keys) : undefined;
  const real = inSample(root === "item" && origin.keys.length === 0 ? (entriesOf(held ?? null)?.[0] ?? held) : held);
  const isDeclared = shape.kind !== "unknown" && shape.fields;
  const declared = inShape(isDeclared || !kind ? shape : shapeOfSchema(itemSchema, ""));
  const typed = (kind ? inKind(kind) : []).filter(
    ([path]) => !isDeclared || declared.some(([other]) => other === path),
  );
  return [...inColumns(shape, columns), ...typed, ...declared, ...real];
}

/** Where a field is known in several ways, the first says what it is. */
function described(root: string, found: Found[]): Known[] {
  const merged = new Map<string, Found[1]>();
  for (const [inner, facts] of found) {
    const given = Object.entries(merged.get(inner) ?? {}).filter(([, value]) => value !== undefined);
    merged.set(inner, { ...facts, ...Object.fromEntries(given) });
  }
  const fields = [...merged].slice(0, MAX_FIELDS).map(([inner, { example, label, ...known }]) => {
    const name = label ?? capitalize(splitInnerPath(inner.replace(/^\./, "")).map(humanize).join(" › "));
    return { ...known, path: root + inner, label: example ? `${name} (${example})` : name };
  });
  return [...fields, { path: root, label: "All of it" }];
}

/** `perItem` is for the places where the step itself supplies `item`. With no step, only the trigger has happened. */
export function readableBy(node: StepNode | undefined, around: Surroundings, perItem = false): Readable[] {
  const { definition, catalog } = around;
  const flow = flowOf(definition, catalog);
  const view = node ? flow.viewOf(node, perItem) : flow.top;
  const scope = node ? (perItem ? scopeAt : scopeAround)(node, around) : around;
  const at = (root: string): Found[] => fieldsAt(root, scope, view, around);
  const itemFields = (): Found[] => {
    if (!perItem || node?.kind === "filter") return at("item");
    // Sorting gives any entry a title and a text, and afterwards a verdict.
    const given = [".title", ".text", ".category"].map((path): Found => [path, { type: "text" }]);
    const isSorted = node?.kind !== "classify" && node?.sorterId !== undefined;
    return [...at("item"), ...given].filter(([path, { example }]) => isSorted || example || !VERDICT.includes(path));
  };
  const earlier = outlineOf(definition).all.filter(
    ({ id, kind }) => node?.earlier.includes(id) && kind !== "wait" && kind !== "condition",
  );
  return [
    ...(perItem || node?.loopId ? [{ label: "The current item", values: described("item", itemFields()) }] : []),
    ...earlier.map(({ id }) => ({ label: `Step ${id}`, values: described(id, at(id)) })),
    { label: "The trigger", values: described("trigger.payload", at("trigger.payload")) },
    { label: "This run", values: RUN },
  ];
}
