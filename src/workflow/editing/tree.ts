import { Refusal } from "../../common/errors.js";
import { copyOf } from "../../common/long-numbers.js";
import { quote } from "../../common/words.js";
import { outlineOf, type StepNode } from "../analysis/outline.js";
import type { Definition } from "../format/definition.js";
import type { Step } from "../format/steps.js";
import { ALWAYS_READABLE, ITEM_NAMES } from "../validation/references.js";
import { renameSteps } from "./renaming.js";

/** `start`, or a step's id behind `before:`, `after:`, or the list of its to begin: `then:`, `else:`, `steps:`. */
export type InsertionPoint = string;

function listsIn(step: Step): Step[][] {
  if ("if" in step) return [step.then, step.else ?? []];
  return "for_each" in step ? [step.steps] : [];
}

function search(list: Step[], id: string): { list: Step[]; index: number; step: Step } | undefined {
  for (const [index, step] of list.entries()) {
    if (step.id === id) return { list, index, step };
    for (const inner of listsIn(step)) {
      const found = search(inner, id);
      if (found) return found;
    }
  }
  return undefined;
}

function locate({ steps }: Definition, id: string): NonNullable<ReturnType<typeof search>> {
  const found = search(steps, id);
  if (!found) throw new Refusal("not_found", `This workflow has no step ${quote(id)}.`);
  return found;
}

export function stepIn(definition: Definition, id: string): Step {
  return locate(definition, id).step;
}

export function insertStep(definition: Definition, place: InsertionPoint, added: Step): Definition {
  if (place === "start") return { ...definition, steps: [added, ...definition.steps] };
  const copy = copyOf(definition);
  const [relation, id = ""] = place.split(":");
  const { list, index, step } = locate(copy, id);
  if (relation === "before" || relation === "after") list.splice(index + Number(relation === "after"), 0, added);
  else if (relation === "then" && "if" in step) step.then.unshift(added);
  else if (relation === "else" && "if" in step) step.else = [added, ...(step.else ?? [])];
  else if (relation === "steps" && "for_each" in step) step.steps.unshift(added);
  else throw new Refusal("invalid", "A step can't go there.");
  return copy;
}

export function replaceStep(definition: Definition, id: string, ...replacements: Step[]): Definition {
  const copy = copyOf(definition);
  const { list, index } = locate(copy, id);
  list.splice(index, 1, ...replacements);
  return copy;
}

/** Replaces a step that is saved already. If its id differs, everything that reads it follows. */
export function reviseStep(definition: Definition, { id, at }: StepNode, revised: Step): Definition {
  const edited = replaceStep(definition, id, { ...revised, id });
  if (revised.id === id) return edited;
  const isTaken = [...outlineOf(definition).byId.keys(), ...ALWAYS_READABLE, ...ITEM_NAMES].includes(revised.id);
  const message = `The name ${quote(revised.id)} is taken. Pick another.`;
  if (isTaken) throw new Refusal("invalid", "Nothing was saved.", [{ path: `${at}.id`, message }]);
  return renameSteps(edited, new Map([[id, revised.id]]));
}

function assertNoneEmpty(definition: Definition): Definition {
  const loop = outlineOf(definition).all.find(({ kind, body }) => kind === "loop" && body.length === 0);
  if (!loop && definition.steps.length > 0) return definition;
  throw new Refusal("invalid", `A ${loop ? "loop" : "workflow"} needs at least one step. Add another first.`);
}

export function removeStep(definition: Definition, id: string): Definition {
  return assertNoneEmpty(replaceStep(definition, id));
}

export function moveStep(definition: Definition, id: string, place: InsertionPoint): Definition {
  const step = stepIn(definition, id);
  if (search([step], place.split(":")[1] ?? "")) throw new Refusal("invalid", "A step can't move inside itself.");
  return assertNoneEmpty(insertStep(replaceStep(definition, id), place, step));
}

/** Everywhere that a step could move to, in the order of the flow. */
export function placesFor(definition: Definition, id: string): { value: InsertionPoint; label: string }[] {
  const around = (node: StepNode): { value: InsertionPoint; label: string }[] => {
    if (node.id === id) return [];
    const opening = (list: string, label: string, nodes: StepNode[]): ReturnType<typeof around> => [
      { value: `${list}:${node.id}`, label: `Inside ${node.id}${label}` },
      ...nodes.flatMap(around),
    ];
    return [
      ...(node.kind === "loop" ? opening("steps", "", node.body) : []),
      ...(node.kind === "condition"
        ? [...opening("then", ", if so", node.body), ...opening("else", ", otherwise", node.otherwise)]
        : []),
      { value: `after:${node.id}`, label: `After ${node.id}` },
    ];
  };
  return [{ value: "start", label: "At the start" }, ...outlineOf(definition).roots.flatMap(around)];
}

export function unusedId(definition: Definition, wanted: string): string {
  const taken = new Set([
    ...outlineOf(definition).byId.keys(),
    ...Object.entries(definition.first_ids ?? {}).flat(),
    ...ALWAYS_READABLE,
    ...ITEM_NAMES,
  ]);
  let id = wanted;
  for (let copy = 2; taken.has(id); copy += 1) id = `${wanted}_${copy}`;
  return id;
}

/** The innermost step that an issue's path lies in. */
export function stepAt(definition: Definition, path: string): StepNode | undefined {
  return outlineOf(definition).all.findLast(({ at }) => path === at || path.startsWith(`${at}.`));
}

/** Choosing an integration's action or event allows it. An empty list already allows them all. */
export function allowing(definition: Definition, tool: string | undefined): Definition {
  const { mcp_tools: listed = [] } = definition;
  return !tool || listed.length === 0 || listed.includes(tool)
    ? definition
    : { ...definition, mcp_tools: [...listed, tool] };
}
