import { z } from "zod";
import type { Issue } from "../../common/errors.js";
import { isNested, isObject, type Json } from "../../common/json.js";
import { keyAmong } from "../../common/keys.js";
import { joinPath, suggest } from "../../common/schema-issues.js";
import { listOf, quote } from "../../common/words.js";
import { type Outline, outlineOf, type StepNode } from "../analysis/outline.js";
import type { Catalog } from "../catalog/index.js";
import type { Definition } from "../format/definition.js";
import type { Comparison } from "../format/steps.js";
import { itemSchema } from "../item.js";
import { testsIn } from "../values/comparison.js";
import { listSource, pathsIn, refOf, splitPath, templateOf } from "../values/values.js";
import { ALWAYS_READABLE, ITEM_NAMES } from "./references.js";
import { writtenIn } from "./written.js";

const TRIGGER_FIELDS = ["payload", "summary", "type", "source", "scheduled_for"];
const COUNTS = ["{auto_count}", "{interrupt_count}", "{memory_count}"];
const MAX_FIELDS_LISTED = 30;

/** What a written value can read. */
interface View {
  definition: Definition;
  outline: Outline;
  catalog: Catalog;
  /** The list that `item` comes from, and the step that reads it. */
  list?: { source: Json; node: StepNode } | undefined;
}

/** A source that declares the bare item adds fields of its own, which the catalog cannot list. */
function fieldsOf(schema: unknown): Record<string, unknown> {
  return schema instanceof z.ZodObject && schema !== itemSchema ? schema.shape : {};
}

function outputOf(node: StepNode | undefined, { catalog }: View): Record<string, unknown> {
  return node?.kind === "action" ? fieldsOf(catalog.actions.get(node.action)?.output) : {};
}

function itemFieldsOf(source: Json, reader: StepNode, view: View): string[] {
  const [root = "", ...keys] = splitPath(refOf(listSource(source)) ?? "");
  if (!reader.earlier.includes(root) || !["", "items"].includes(keys.join("."))) return [];
  const node = view.outline.byId.get(root);
  if (node?.kind === "filter") return itemFieldsOf(node.filter, node, view);
  const { items } = outputOf(node, view);
  return items instanceof z.ZodArray ? Object.keys(fieldsOf(items.element)) : [];
}

/** The first field of a path that the catalog can vouch for. No `known` fields means that any may be there. */
function fieldRead(path: string, view: View): { field: string | undefined; known: string[] } {
  const [root = "", field, inner] = splitPath(path);
  const { trigger } = view.definition;
  if (root === "item") return { field, known: view.list ? itemFieldsOf(view.list.source, view.list.node, view) : [] };
  if (root !== "trigger") return { field, known: Object.keys(outputOf(view.outline.byId.get(root), view)) };
  if (field !== "payload") return { field, known: TRIGGER_FIELDS };
  const source = trigger.type === "event" ? view.catalog.events.get(trigger.source) : undefined;
  return { field: inner, known: Object.keys(fieldsOf(source?.output)) };
}

function unknownField(path: string, view: View): string[] {
  const { field, known } = fieldRead(path, view);
  if (field === undefined || known.length === 0 || keyAmong(known, field) !== undefined) return [];
  const advice = suggest(field, known) || ` Use ${listOf(known.slice(0, MAX_FIELDS_LISTED), "or")}.`;
  return [`${quote(path)} reads a field that is not known there.${advice}`];
}

function looksLikePath(text: string, { outline }: View): boolean {
  const [root = ""] = splitPath(text);
  return [...ALWAYS_READABLE, ...ITEM_NAMES].includes(root) || outline.byId.has(root);
}

function inValue(value: Json | undefined, at: string, view: View): Issue[] {
  if (typeof value === "string") {
    const path = pathsIn({ $template: value }).find((candidate) => looksLikePath(candidate, view));
    if (path === undefined) return [];
    const message = `This is plain text, so ${quote(`{{${path}}}`)} stays as it is. To fill it in, put the text under $template.`;
    return [{ path: at, message }];
  }
  if (!isNested(value)) return [];
  if (isObject(value) && (refOf(value) ?? templateOf(value)) !== undefined) {
    const messages = new Set(pathsIn(value).flatMap((path) => unknownField(path, view)));
    return [...messages].map((message) => ({ path: at, message }));
  }
  return Object.entries(value).flatMap(([key, entry]) =>
    inValue(entry, joinPath(at, [Array.isArray(value) ? Number(key) : key]), view),
  );
}

function inComparison(comparison: Comparison | undefined, where: string, view: View): Issue[] {
  return (comparison ? testsIn(comparison, where) : []).flatMap(({ test, at }) =>
    (["left", "right"] as const).flatMap((side) => {
      const value = test[side];
      // On the right, a word such as "item" is most likely the text to look for.
      const isPath =
        typeof value === "string" && looksLikePath(value, view) && (side === "left" || /\w\.\w/.test(value));
      if (!isPath) return inValue(value, `${at}.${side}`, view);
      const message = `This compares the words ${quote(value)}. To compare the value there, put them under $ref.`;
      return [{ path: `${at}.${side}`, message }];
    }),
  );
}

function inStep(node: StepNode, top: View): Issue[] {
  const over = (source: Json | undefined, reader: StepNode): View =>
    source === undefined ? top : { ...top, list: { source, node: reader } };
  const loop = top.outline.byId.get(node.loopId ?? "");
  const here = loop?.kind === "loop" ? over(loop.for_each, loop) : top;
  return writtenIn(node).flatMap((written) => {
    const view = written.perItem ? over(written.perItem.list, node) : here;
    return "value" in written
      ? inValue(written.value, written.at, view)
      : inComparison(written.comparison, written.at, view);
  });
}

function inDigest({ completion }: Definition): Issue[] {
  const unknown = completion?.message?.match(/\{+[\w. ]{1,100}\}\}?/g)?.find((written) => !COUNTS.includes(written));
  const message = `${quote(unknown ?? "")} is not filled in. Use ${listOf(COUNTS, "or")}.`;
  return unknown ? [{ path: "completion.message", message }] : [];
}

/** Warnings about what is valid but seldom meant, and would give a wrong result without failing. */
export function findSlips(definition: Definition, catalog: Catalog): Issue[] {
  const view: View = { definition, catalog, outline: outlineOf(definition) };
  return [
    ...inComparison(definition.trigger.filter, "trigger.filter", view),
    ...view.outline.all.flatMap((node) => inStep(node, view)),
    ...inDigest(definition),
  ];
}
