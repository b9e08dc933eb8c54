/**
 * The chore tree. The grammar, the model and edits all write it, and it is checked and compiled in one place.
 *
 * A node says what to do, and the compiler finds its inputs: the nearest items, or the nearest result. Text in a node may
 * hold `{{@item.subject}}`, `{{@slack.author}}` (a person's Slack id), `{{@path.Amount}}` (where an item holds a field)
 * and `{{@result.url}}`. A node with `written` was lifted from a definition, and compiles back to just what it was.
 */

import type { JsonObject } from "../common/json.js";
import type { Span } from "../language/tokens.js";
import type { Timing } from "../schedule/timing.js";
import type { FieldTest, ItemKind } from "../workflow/catalog/wording.js";
import type { Trigger } from "../workflow/format/definition.js";
import type { Comparison } from "../workflow/format/steps.js";

export type Test =
  /** `guessed` is a column that the words only hint at: "renews" for a renewal date. `crosses` holds only if it did not before. */
  | (FieldTest & { guessed?: true; crosses?: true })
  /** How many items there are, or with `ofResult` the figure that was just worked out from them. `once` holds only as it crosses. */
  | { count: "is" | "gt" | "gte" | "lt" | "lte"; value: number; ofResult?: true; once?: true }
  | { not: Test }
  | { all: Test[] }
  | { any: Test[] }
  | { written: Comparison };

interface Placed {
  /** The words that it came from. */
  spans: Span[];
  /** The fields of its step that the node has no place for, its id among them. */
  written?: JsonObject;
}

export type When = Placed &
  (
    | { kind: "event"; source: string; params: JsonObject }
    /** `text` is the request with only its words about time left readable. `polls` stands in for an event. */
    | { kind: "schedule"; text: string; timing?: Timing; polls?: true }
    | { kind: "request" }
    | { kind: "now" }
    | { kind: "written"; trigger: Trigger }
  );

export type Read = Placed & { kind: "read"; source: string; params: JsonObject };
/** `id` names the filter step, where written steps already read it. */
export type Where = Placed & { kind: "where"; test: Test; steps: Node[]; otherwise: Node[]; id?: string };
/** Without `over`, it goes through the nearest items. With it, through that field of the item at hand. */
export type Each = Placed & { kind: "each"; over?: string; steps: Node[] };
export type Derive = Placed & { kind: "derive"; verb: string; params: JsonObject };
export type Do = Placed & {
  kind: "do";
  verb: string;
  params: JsonObject;
  /** The person's own words for what it carries. */
  text?: string;
  /** The fields that it carries, with `@item` for the whole item and `@result` for the last result. */
  show?: string[];
  /** What a recipe gives it to carry. */
  given?: JsonObject;
  /** The person did not order this write in so many words, so it asks first. */
  asks?: true;
};
/** Approval from these people or the owner, or with `offers` the question whether to do those for the item. */
export type Ask = Placed & { kind: "ask"; who: string[]; channel?: string; offers?: Do[] };
export type Wait = Placed & { kind: "wait"; length: string };
/** `steps` go where the recipe has something to tell or to file. */
export type Recipe = Placed & { kind: "recipe"; name: string; params: JsonObject; steps: Node[] };
export type Opaque = Placed & { kind: "opaque"; written: JsonObject };

export interface Category {
  name: string;
  /** What the model or the person goes by. */
  description?: string;
  test?: Test;
  steps: Node[];
}

export interface Choice {
  id: string;
  label: string;
  steps: Node[];
}

export type Judge = Placed & {
  kind: "judge";
  categories: Category[];
  /** What unsure items are offered, beyond the categories. Without it, a judge asks only where it must. */
  offers?: (Choice | string)[];
  /** It never asks. */
  quiet?: true;
};

/** Words with a role but no reading. The answer, or the `fixes` entry that it names, takes their place in the request. */
export type Hole = Placed & {
  kind: "hole";
  role: "trigger" | "source" | "condition" | "action" | "recipient";
  question: string;
  fixes: Record<string, string>;
  /** The words may have been meant to narrow items of this kind. */
  among?: ItemKind;
};

export type Node = Read | Where | Judge | Each | Derive | Do | Ask | Wait | Recipe | Hole | Opaque;

export interface Chore {
  when: When;
  steps: Node[];
  /** The definition's other fields, such as its name and its digest. */
  settings: JsonObject;
  /** Words that set those, or that are honoured without a node. */
  spans: Span[];
  /** Assumptions, for the preview. */
  notes: string[];
  template?: string;
  /** A model read it, which knows words that the grammar's lists lack. */
  byModel?: boolean;
}

/** The lists of nodes that a node holds. */
export function bodiesOf(node: Node): Node[][] {
  switch (node.kind) {
    case "where":
      return [node.steps, node.otherwise];
    case "each":
    case "recipe":
      return [node.steps];
    case "judge":
      return [...node.categories, ...(node.offers ?? [])].flatMap((part) =>
        typeof part === "string" ? [] : [part.steps],
      );
    case "ask":
      return node.offers ? [node.offers] : [];
    default:
      return [];
  }
}

export function allNodes(nodes: Node[]): Node[] {
  return nodes.flatMap((node) => [node, ...bodiesOf(node).flatMap(allNodes)]);
}

export function nodesOf<Kind extends Node["kind"]>(nodes: Node[], kind: Kind): Extract<Node, { kind: Kind }>[] {
  return allNodes(nodes).filter((node): node is Extract<Node, { kind: Kind }> => node.kind === kind);
}

/** Puts what `change` gives in the place of each node, at any depth, the innermost first. */
export function rewrite(nodes: Node[], change: (node: Node) => Node[]): void {
  const changed = nodes.flatMap((node) => {
    for (const body of bodiesOf(node)) rewrite(body, change);
    return change(node);
  });
  nodes.splice(0, nodes.length, ...changed);
}

/** The tests that must all hold for this one to. */
export function partsOf(test: Test | undefined): Test[] {
  return !test ? [] : "all" in test ? test.all : [test];
}

export function allOf(...tests: (Test | undefined)[]): Test | undefined {
  const all = tests.flatMap(partsOf);
  return all.length > 1 ? { all } : all[0];
}

export function anyOf(...tests: (Test | undefined)[]): Test | undefined {
  const any = tests.flatMap((test) => (test && "any" in test ? test.any : (test ?? [])));
  return any.length > 1 ? { any } : any[0];
}

export function not(test: Test): Test {
  return "not" in test ? test.not : { not: test };
}

export function fieldTestsIn(test: Test | undefined): (FieldTest & { guessed?: true; crosses?: true })[] {
  if (!test) return [];
  if ("not" in test) return fieldTestsIn(test.not);
  if ("all" in test || "any" in test) return ("all" in test ? test.all : test.any).flatMap(fieldTestsIn);
  return "field" in test ? [test] : [];
}

/** The person's words as template text, in which braces open nothing. */
export function inert(words: string): string {
  return words.replace(/\{(?=\{|$)/g, "{ ");
}

export const REFERENCE = /\{\{@(item|slack|address|path|result)\.([^{}]+)\}\}/g;

/** It is a mail to an address that the item holds. */
export function isToItem({ params }: Do): boolean {
  return String(params.to).startsWith("{{@address.");
}

/** The `derive` that lets each item through once. */
export const ONLY_NEW = "data.only_new";

export function onlyNew(): Node {
  return { kind: "derive", verb: ONLY_NEW, params: { round: { $ref: "run.last_success_at", default: "" } }, spans: [] };
}

export function tellsOnce(steps: Node[]): boolean {
  return nodesOf(steps, "derive").some(({ verb }) => verb === ONLY_NEW);
}

export function isExclusion(test: Test): boolean {
  return "not" in test || ("all" in test && test.all.every(isExclusion));
}
