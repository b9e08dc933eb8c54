import { isObject, type Json, type JsonObject, mapValues } from "../../common/json.js";
import type { WrittenCall } from "../analysis/calls.js";
import { codeReads } from "../analysis/code-reads.js";
import { type NodeOf, type Outline, outlineOf, type StepNode } from "../analysis/outline.js";
import { isTurns, leadsToTurn } from "../analysis/turns.js";
import { AGENT_ACTION } from "../format/agent-task.js";
import { type Definition, firstIdOf } from "../format/definition.js";
import type { Step } from "../format/steps.js";
import { listAt } from "../preview/origin.js";
import { rewriteTemplate, splitPath } from "../values/values.js";

/** By a step's present id, its new one. */
type Names = ReadonlyMap<string, string>;

export const CODE_ACTION = "code.run";
const PROMPTS = ["prompt", "instructions", "question"];
const LISTS = ["for_each", "filter", "input_from"];
const FIRST_NAME = /^(\s*)([\w-]+)/;
const IN_ITEM = /^(\s*item\.)([\w-]+)/;
const IN_TURN = /^(\s*[\w-]+\.items(?:\.\d+|\[\d+\])\.)([\w-]+)/;
const IN_ENTRY = /^()([\w-]+)(?=[.[])/;

function renameAt(pattern: RegExp, path: string, names: Names): string {
  return path.replace(pattern, (_whole, lead: string, id: string) => lead + (names.get(id) ?? id));
}

/** The instructions that a call gives a model, by input. */
export function promptsOf({ action, params = {} }: Pick<WrittenCall, "action" | "params">): [string, string][] {
  const inputs = action.startsWith("ai.") || action === AGENT_ACTION ? PROMPTS : [];
  return inputs.flatMap((input): [string, string][] => {
    const prompt = params[input];
    return typeof prompt === "string" ? [[input, prompt]] : [];
  });
}

function renamedInCode(code: string, names: Names, isTurn: (keys: string[]) => boolean): string {
  return codeReads(code).reduceRight((text, { name, holder, start, end, spell }) => {
    const next = names.get(name);
    return next && holder && isTurn(holder) ? text.slice(0, start) + spell(next) + text.slice(end) : text;
  }, code);
}

/** The code and prompts of an action, with the names changed that can only mean a step. */
function renamedTexts(node: NodeOf<"action">, names: Names, outline: Outline): JsonObject {
  const { code, input } = node.params ?? {};
  const loop = outline.byId.get(node.loopId ?? "");
  if (node.action === CODE_ACTION && typeof code === "string")
    return { code: renamedInCode(code, names, (keys) => leadsToTurn(input, keys, loop, outline)) };
  const inBraces = (path: string): string => renameAt(FIRST_NAME, path, names);
  return Object.fromEntries(promptsOf(node).map(([name, prompt]) => [name, rewriteTemplate(prompt, inBraces)]));
}

function rewrite(value: Json, rename: (path: string) => string, plain: (text: string) => string): Json {
  if (typeof value === "string") return plain(value);
  if (Array.isArray(value)) return value.map((entry) => rewrite(entry, rename, plain));
  if (!isObject(value)) return value;
  return mapValues(value, (entry, key) => {
    if (typeof entry !== "string") return rewrite(entry, rename, plain);
    if (key === "$ref") return rename(entry);
    return key === "$template" ? rewriteTemplate(entry, rename) : plain(entry);
  });
}

function renamedStep(node: StepNode, step: Step, names: Names, outline: Outline): Step {
  const { byId } = outline;
  const inner = (nodes: StepNode[], steps: Json): Json =>
    nodes.map((each, index) => renamedStep(each, (steps as Step[])[index] as Step, names, outline)) as Json;
  const renamer = (itemsFrom: StepNode | undefined) => (path: string) => {
    const [root = ""] = splitPath(path);
    if (root === "item")
      return isTurns(itemsFrom && listAt(itemsFrom), outline) ? renameAt(IN_ITEM, path, names) : path;
    return renameAt(FIRST_NAME, isTurns({ $ref: root }, outline) ? renameAt(IN_TURN, path, names) : path, names);
  };
  const loop = byId.get(node.loopId ?? "");
  const handlesSorted = (node.kind === "rules" || node.kind === "gate") && node.sorterId;
  const own =
    node.kind === "filter" || node.kind === "classify" ? node : handlesSorted ? byId.get(handlesSorted) : loop;
  // An action that lists or totals a loop's turns names their fields in plain text.
  const namesFields = node.kind === "action" && isTurns(node.params?.items, outline);
  const plain = (text: string): string => (namesFields ? renameAt(IN_ENTRY, text, names) : text);
  return mapValues(step as JsonObject, (value, key) => {
    if (key === "id") return names.get(node.id) ?? node.id;
    if (key === "then" || key === "steps") return inner(node.body, value);
    if (key === "else") return inner(node.otherwise, value);
    const rename = renamer(LISTS.includes(key) ? loop : own);
    if (typeof value === "string") return LISTS.includes(key) ? rename(value) : value;
    const rewritten = rewrite(value, rename, plain);
    const hasTexts = key === "params" && node.kind === "action" && isObject(rewritten);
    return hasTexts ? { ...rewritten, ...renamedTexts(node, names, outline) } : rewritten;
  }) as Step;
}

/** Gives steps new ids, all at once, and follows them in everything that reads them. */
export function renameSteps(definition: Definition, names: Names): Definition {
  if ([...names].every(([id, next]) => id === next)) return definition;
  const outline = outlineOf(definition);
  const { first_ids: _replaced, ...rest } = definition;
  const steps = outline.roots.map((node, index) => renamedStep(node, definition.steps[index] as Step, names, outline));
  const firsts = outline.all
    .map(({ id }) => [names.get(id) ?? id, firstIdOf(definition, id)])
    .filter(([id, first]) => id !== first);
  return { ...rest, steps, ...(firsts.length > 0 && { first_ids: Object.fromEntries(firsts) }) };
}

const originals = new WeakMap<Definition, Definition>();

/** The same definition, had no step ever been renamed. */
export function withFirstIds(definition: Definition): Definition {
  const original =
    originals.get(definition) ?? renameSteps(definition, new Map(Object.entries(definition.first_ids ?? {})));
  originals.set(definition, original);
  return original;
}

/** By its id in `before`, the id in `after` of each step that was renamed between them. */
export function renamesBetween(before: Definition, after: Definition): Map<string, string> {
  const later = new Map(outlineOf(after).all.map(({ id }) => [firstIdOf(after, id), id]));
  const pairs = outlineOf(before).all.map(({ id }) => [id, later.get(firstIdOf(before, id)) ?? id] as const);
  return new Map(pairs.filter(([id, next]) => id !== next));
}
