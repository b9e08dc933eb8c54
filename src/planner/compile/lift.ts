/** Reads any definition as a tree that compiles back to it, so that it can be changed in words. */

import type { JsonObject } from "../../common/json.js";
import { copyOf } from "../../common/long-numbers.js";
import type { Definition } from "../../workflow/format/definition.js";
import { kindOf, type Step, type StepShapes } from "../../workflow/format/steps.js";
import type { Choice, Chore, Do, Judge, Node } from "../tree.js";

type Call = { action: string; params?: JsonObject | undefined };

function callOf({ action, params = {}, ...rest }: Call): Do {
  return { kind: "do", verb: action, params, spans: [], written: rest as JsonObject };
}

function choiceOf(option: StepShapes["gate"]["options"][number]): Choice | string {
  if (typeof option === "string") return option;
  const { id, label, action, params, then = [] } = option;
  return { id, label, steps: action ? [{ action, params }, ...then].map(callOf) : [] };
}

function judgeOf(sorter: StepShapes["classify"], rules?: StepShapes["rules"], gate?: StepShapes["gate"]): Judge {
  const { categories, ...sort } = sorter;
  const { rules: calls = [], ...act } = rules ?? {};
  const { options, ask: asks = options !== undefined, ...ask } = gate ?? {};
  return {
    kind: "judge",
    spans: [],
    categories: categories.map((category) => {
      const { name, description, when } = typeof category === "string" ? { name: category } : category;
      const steps = calls.filter((rule) => rule.category === name).map(({ category: _name, ...call }) => callOf(call));
      return { name, ...(description && { description }), ...(when && { test: { written: when } }), steps };
    }),
    ...(options && { offers: options.map(choiceOf) }),
    ...(!asks && { quiet: true }),
    written: { sort, act, ask } as JsonObject,
  };
}

function nodeOf(step: Step): Node {
  switch (kindOf(step)) {
    case "action":
      return callOf(step as StepShapes["action"]);
    case "condition": {
      const { if: written, then, else: otherwise = [], ...rest } = step as StepShapes["condition"];
      return {
        kind: "where",
        test: { written },
        steps: liftSteps(then),
        otherwise: liftSteps(otherwise),
        spans: [],
        written: rest,
      };
    }
    case "loop": {
      const { steps, ...rest } = step as StepShapes["loop"];
      return { kind: "each", steps: liftSteps(steps), spans: [], written: rest };
    }
    case "wait": {
      const { wait, ...rest } = step as StepShapes["wait"];
      return { kind: "wait", length: wait, spans: [], written: rest as JsonObject };
    }
    default:
      return { kind: "opaque", spans: [], written: step as JsonObject };
  }
}

export function liftSteps(steps: Step[]): Node[] {
  const rest = [...steps];
  const take = <Kind extends "rules" | "gate">(kind: Kind): StepShapes[Kind] | undefined =>
    rest[0] && kindOf(rest[0]) === kind ? (rest.shift() as StepShapes[Kind]) : undefined;
  const nodes: Node[] = [];
  for (let step = rest.shift(); step; step = rest.shift())
    nodes.push(
      kindOf(step) === "classify" ? judgeOf(step as StepShapes["classify"], take("rules"), take("gate")) : nodeOf(step),
    );
  return nodes;
}

export function lift(definition: Definition): Chore {
  const { trigger, steps, ...settings } = copyOf(definition);
  return {
    when: { kind: "written", trigger, spans: [] },
    steps: liftSteps(steps),
    settings: settings as JsonObject,
    spans: [],
    notes: [],
  };
}
