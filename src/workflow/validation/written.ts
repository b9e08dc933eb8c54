import { isNested, isObject, type Json } from "../../common/json.js";
import { joinPath } from "../../common/schema-issues.js";
import { callsAt } from "../analysis/calls.js";
import type { StepNode } from "../analysis/outline.js";
import { categoriesOf } from "../analysis/routing.js";
import type { Comparison } from "../format/steps.js";
import { testsIn } from "../values/comparison.js";
import { listSource, refOf, templateOf } from "../values/values.js";

/** A place in a step where references can stand. */
export type Written = ({ value: Json | undefined } | { comparison: Comparison | undefined }) & {
  at: string;
  /** Set where the step itself supplies `item`. A rules step or gate names no list of its own. */
  perItem?: { list?: Json };
};

export function writtenIn(node: StepNode): Written[] {
  const { at } = node;
  const list = (source: Json, field: string): Written => ({ at: `${at}.${field}`, value: listSource(source) });
  switch (node.kind) {
    case "action":
    case "approval":
      return [{ at: `${at}.params`, value: node.params }];
    case "rules":
    case "gate":
      return callsAt(node).map((call) => ({ at: `${call.at}.params`, value: call.params, perItem: {} }));
    case "classify":
      return [
        list(node.input_from, "input_from"),
        { at: `${at}.attached`, value: node.attached },
        ...categoriesOf(node).map(({ when }, index) => ({
          at: `${at}.categories[${index}].when`,
          comparison: when,
          perItem: { list: node.input_from },
        })),
      ];
    case "condition":
      return [{ at: `${at}.if`, comparison: node.if }];
    case "filter":
      return [
        list(node.filter, "filter"),
        { at: `${at}.where`, comparison: node.where, perItem: { list: node.filter } },
      ];
    case "loop":
      return [list(node.for_each, "for_each")];
    case "wait":
      return [];
  }
}

export interface Leaf {
  at: string;
  value: Json;
}

function leavesOf(value: Json | undefined, at: string): Leaf[] {
  if (value === undefined) return [];
  if (!isNested(value) || (isObject(value) && (refOf(value) ?? templateOf(value)) !== undefined))
    return [{ at, value }];
  return Object.entries(value).flatMap(([key, entry]) =>
    leavesOf(entry, joinPath(at, [Array.isArray(value) ? Number(key) : key])),
  );
}

/** Each plain value, reference and template at one place. */
export function leavesIn(written: Written): Leaf[] {
  if ("value" in written) return leavesOf(written.value, written.at);
  return (written.comparison ? testsIn(written.comparison, written.at) : []).flatMap(({ test, at }) => [
    ...leavesOf(test.left, `${at}.left`),
    ...leavesOf(test.right, `${at}.right`),
  ]);
}
