import { z } from "zod";
import type { Issue } from "../../common/errors.js";
import { isObject, type Json } from "../../common/json.js";
import { joinPath } from "../../common/schema-issues.js";
import { quote } from "../../common/words.js";
import { callsAt, handlesItems, type WrittenCall } from "../analysis/calls.js";
import { type Flow, flowOf, shapeAt, shapeOfValue, type View } from "../analysis/flow.js";
import { outlineOf, type StepNode } from "../analysis/outline.js";
import { bare, listShape, type Shape } from "../analysis/shapes.js";
import { annotations } from "../catalog/annotations.js";
import type { Catalog } from "../catalog/index.js";
import type { Definition } from "../format/definition.js";
import type { Comparison } from "../format/steps.js";
import { ORDERINGS, testsIn } from "../values/comparison.js";
import { isLiteral, listSource, refOf, templateOf } from "../values/values.js";
import type { Warning } from "./findings.js";
import { isBlank } from "./params.js";
import { writtenIn } from "./written.js";

const KIND_WORDS: Record<string, string> = {
  text: "text",
  string: "text",
  number: "a number",
  int: "a number",
  boolean: "yes or no",
  list: "a list",
  array: "a list",
  object: "a set of fields",
  record: "a set of fields",
};

/** Inputs convert what they are given in many ways, so each is tried with values of the kind. */
const SAMPLES: Record<Shape["kind"], Json[]> = {
  text: ["words", "1", "true", "[]", "{}"],
  number: [1],
  boolean: [true],
  list: [[], ["1"]],
  object: [{}],
  unknown: [],
};

/** The kinds that a schema wants instead. None if it takes the value, or objects only to its content. */
function wantedBy(issues: readonly z.core.$ZodIssue[]): string[] {
  return issues.flatMap((issue) => {
    if (issue.path.length > 0) return [];
    if (issue.code === "invalid_type") return [KIND_WORDS[issue.expected] ?? "something else"];
    const options = issue.code === "invalid_union" ? issue.errors.map(wantedBy) : [];
    return options.every((wanted) => wanted.length > 0) ? options.flat() : [];
  });
}

function misfit(value: Json, path: string, is: string | undefined, needed: string): Issue[] {
  const ref = refOf(listSource(value));
  return [{ path, message: `${ref === undefined ? "This" : quote(ref)} is ${is}, but ${needed} is needed here.` }];
}

function inInput(value: Json | undefined, schema: z.core.$ZodType, at: string, view: View): Issue[] {
  if (value === undefined || isLiteral(value)) return [];
  const inner = bare(schema);
  if (Array.isArray(value) && inner instanceof z.ZodArray)
    return value.flatMap((entry, index) => inInput(entry, inner.element, joinPath(at, [index]), view));
  if (isObject(value) && (refOf(value) ?? templateOf(value)) === undefined && inner instanceof z.ZodObject)
    return inFields(value, inner, at, view);

  const shape = shapeOfValue(value, view);
  if (shape.optional && z.safeParse(schema, undefined).success) return [];
  const needsId = annotations.get(inner)?.idOf;
  if (needsId && shape.idOf && shape.idOf !== needsId)
    return misfit(value, at, `the id of a ${shape.idOf}`, `that of a ${needsId}`);
  const samples = shape.kind === "object" && listShape(shape) ? [{ items: [] }] : SAMPLES[shape.kind];
  const wanted = samples.map((sample) => wantedBy(z.safeParse(schema, sample).error?.issues ?? []));
  if (wanted.length === 0 || wanted.some((kinds) => kinds.length === 0)) return [];
  return misfit(value, at, KIND_WORDS[shape.kind], [...new Set(wanted[0])].join(" or "));
}

function inFields(fields: Record<string, Json>, schema: z.ZodObject, at: string, view: View): Issue[] {
  return Object.entries<z.ZodType>(schema.shape).flatMap(([name, field]) =>
    inInput(fields[name], field, joinPath(at, [name]), view),
  );
}

function inCall(call: WrittenCall, { trigger }: Definition, catalog: Catalog, flow: Flow): Issue[] {
  const action = catalog.actions.get(call.action);
  if (!action) return [];
  const view = flow.viewOf(call.node, handlesItems(call));
  const issues = inFields(call.params ?? {}, action.input, `${call.at}.params`, view);
  const { atHand } = action;
  if (!atHand || !isBlank(call.params?.[atHand.input])) return issues;
  const isOne = (path: string): boolean => shapeAt(`${path}.id`, view).idOf === atHand.kind;
  // What is posted or typed could be one that another workflow passed on.
  if (trigger.type === "webhook" || trigger.type === "manual" || isOne("trigger.payload")) return issues;
  if (handlesItems(call) && (view("item").kind === "unknown" || isOne("item"))) return issues;
  const message = `This needs a ${atHand.kind}, and the workflow does not start from one. Give a link to it as ${atHand.input}.`;
  return [...issues, { path: `${call.at}.params.${atHand.input}`, message }];
}

function inComparison(comparison: Comparison | undefined, where: string, view: View): Issue[] {
  const tests = (comparison ? testsIn(comparison, where) : []).filter(({ test }) => ORDERINGS.includes(test.op));
  return tests.flatMap(({ test, at }) =>
    (["left", "right"] as const).flatMap((side) => {
      const { kind } = shapeOfValue(test[side], view);
      if (kind !== "list" && kind !== "object") return [];
      return misfit(test[side] ?? null, `${at}.${side}`, KIND_WORDS[kind], "a number or a date");
    }),
  );
}

function inList(node: StepNode, view: View): Issue[] {
  if (node.kind !== "loop" && node.kind !== "filter") return [];
  const [field, list] = node.kind === "loop" ? ["for_each", node.for_each] : ["filter", node.filter];
  const shape = shapeOfValue(listSource(list), view);
  return listShape(shape) ? [] : misfit(list, `${node.at}.${field}`, KIND_WORDS[shape.kind], "a list");
}

/** References that can never suit the place where they stand. Whatever might work is let through. */
export function findMisfits(definition: Definition, catalog: Catalog): Warning[] {
  const flow = flowOf(definition, catalog);
  const inStep = (node: StepNode): Issue[] => [
    ...inList(node, flow.viewOf(node)),
    ...callsAt(node).flatMap((call) => inCall(call, definition, catalog, flow)),
    ...writtenIn(node).flatMap((written) =>
      "comparison" in written
        ? inComparison(written.comparison, written.at, flow.viewOf(node, written.perItem !== undefined))
        : [],
    ),
  ];
  return [
    ...inComparison(definition.trigger.filter, "trigger.filter", flow.top),
    ...outlineOf(definition).all.flatMap(inStep),
  ].map((issue) => ({ ...issue, blocks: true }));
}
