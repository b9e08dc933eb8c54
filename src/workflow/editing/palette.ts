import { Refusal } from "../../common/errors.js";
import { asText, type JsonObject } from "../../common/json.js";
import { capitalize, humanize, quote } from "../../common/words.js";
import { callsAt } from "../analysis/calls.js";
import { actionsOf } from "../analysis/options.js";
import type { StepNode } from "../analysis/outline.js";
import type { Risk } from "../catalog/action.js";
import type { Catalog } from "../catalog/index.js";
import type { Definition } from "../format/definition.js";
import type { Step, StepKind } from "../format/steps.js";
import { unusedId } from "./tree.js";

/** A step that can be added. */
export interface Offer {
  name: string;
  title: string;
  group: string;
  description: string;
  risk?: Risk;
}

const PAYLOAD = "trigger.payload";
const INITIALS = /\b(?:csv|dm|json|pdf|url)(?=s?\b)/g;

const CONTROLS: Record<Exclude<StepKind, "action">, [title: string, description: string, start: JsonObject]> = {
  condition: ["Branch", "Takes one path if a condition holds, and another otherwise.", { if: { op: "eq" }, then: [] }],
  loop: ["Loop", "Repeats its steps for each item of a list.", {}],
  filter: ["Filter", "Keeps the items of a list that pass a test.", { filter: PAYLOAD, where: { op: "contains" } }],
  wait: ["Wait", "Pauses for a length of time.", { wait: "1h" }],
  approval: ["Approval", "Goes on only once a person approves.", { action: "approval", params: {} }],
  classify: [
    "Sort",
    "Classifies items into categories.",
    { action: "llm_classify", categories: ["newsletter", "automated"] },
  ],
  rules: [
    "Act by category",
    "Has rules that give each category of sorted items an action.",
    { rules: actionsOf("archive", []).map((action) => ({ category: "newsletter", action })) },
  ],
  gate: [
    "Ask when unsure",
    "Asks about sorted items, and learns from each answer.",
    { action: "interrupt", options: ["archive", "skip"] },
  ],
};

function verbOf(action: string): string {
  return action.slice(action.indexOf(".") + 1);
}

function wordsFor(action: string): string {
  return humanize(verbOf(action)).replace(INITIALS, (initials) => initials.toUpperCase());
}

export function titleOf(node: StepNode, catalog: Catalog): string {
  if (node.kind !== "action") return CONTROLS[node.kind][0];
  const service = catalog.actions.get(node.action)?.integration.title;
  return service ? `${service}: ${wordsFor(node.action)}` : node.action;
}

/** The control steps and actions that hold every word of the search. */
export function offersFor(catalog: Catalog, search: string): Offer[] {
  const controls = Object.entries(CONTROLS).map(([name, [title, description]]) => ({
    name,
    title,
    description,
    group: "Flow",
  }));
  const actions = [...catalog.actions.values()].map(({ name, description, risk, integration }) => ({
    name,
    title: capitalize(wordsFor(name)),
    description,
    risk,
    group: integration.title,
  }));
  const words = search.toLowerCase().split(/\s+/);
  return [...controls, ...actions].filter((offer) => {
    const text = [offer.name, offer.title, offer.group, offer.description].join(" ").toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

/** What an offer's form starts from. It need not be valid yet. */
export function startingStep(name: string, definition: Definition, catalog: Catalog): Step {
  if (catalog.actions.has(name)) return { id: unusedId(definition, verbOf(name)), action: name };
  const [, control] = Object.entries(CONTROLS).find(([kind]) => kind === name) ?? [];
  if (!control) throw new Refusal("not_found", `There is no step called ${quote(name)}.`);
  const id = unusedId(definition, control[0].toLowerCase().replaceAll(" ", "_"));
  if (name !== "loop") return { id, ...control[2] } as Step;
  // A loop may not be empty.
  const first = { id: unusedId(definition, "current"), action: "data.set", params: { item: { $ref: "item" } } };
  return { id, for_each: PAYLOAD, steps: [first] };
}

/** What `mcp_tools` must list for a step's actions, but those that are built in. */
export function toolsOf(node: StepNode, catalog: Catalog): string[] {
  return callsAt(node).flatMap(({ action: name, params }) => {
    const action = catalog.actions.get(name);
    if (action?.serverInput) return asText(params?.[action.serverInput]);
    return !action || action.integration.builtIn ? [] : action.integration.name;
  });
}
