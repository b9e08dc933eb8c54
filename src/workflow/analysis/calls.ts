import type { JsonObject } from "../../common/json.js";
import type { Match } from "../catalog/action.js";
import type { Definition } from "../format/definition.js";
import type { CallPolicy, Option } from "../format/steps.js";
import { callsOfOption, optionsOf } from "./options.js";
import { outlineOf, type StepNode } from "./outline.js";

/** One place where a definition uses an action: a step, a rule, or an option of a gate. */
export interface WrittenCall extends CallPolicy {
  node: StepNode;
  at: string;
  action: string;
  params?: JsonObject | undefined;
  auto?: boolean | undefined;
  category?: string | undefined;
  option?: Option;
  /** An agent's tool call, whose params are plain data. `untrusted` means that the model chose where it goes. */
  byModel?: { untrusted: boolean; usesSource: boolean; found?: Record<string, Match> };
}

export function callsAt(node: StepNode): WrittenCall[] {
  switch (node.kind) {
    case "action": {
      const { at, action, params, auto, approval, on_error, retry } = node;
      return [{ node, at, action, params, auto, approval, on_error, retry }];
    }
    case "rules":
      return node.rules.map((rule, index) => ({ ...rule, node, at: `${node.at}.rules[${index}]` }));
    case "gate":
      return optionsOf(node).flatMap((option, index) =>
        callsOfOption(option).map(({ action, params }, position) => {
          const at = `${node.at}.options[${index}]${position > 0 ? `.then[${position - 1}]` : ""}`;
          return { node, at, action, params, option };
        }),
      );
    default:
      return [];
  }
}

export function callsOf(definition: Definition): WrittenCall[] {
  return outlineOf(definition).all.flatMap(callsAt);
}

export function handlesItems(call: WrittenCall): boolean {
  return call.node.kind !== "action";
}
