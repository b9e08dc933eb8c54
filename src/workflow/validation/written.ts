import type { Json } from "../../common/json.js";
import { callsAt } from "../analysis/calls.js";
import type { StepNode } from "../analysis/outline.js";
import { categoriesOf } from "../analysis/routing.js";
import type { Comparison } from "../format/steps.js";
import { listSource } from "../values/values.js";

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
