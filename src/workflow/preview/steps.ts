import { describeDuration, parseDuration } from "../../common/duration.js";
import { asText, canonical, type Json, type JsonObject } from "../../common/json.js";
import { humanize, listOf, uncapitalize } from "../../common/words.js";
import { callsAt, callsOf, type WrittenCall } from "../analysis/calls.js";
import { optionsOf, quotedLabel } from "../analysis/options.js";
import { type NodeOf, outlineOf, type StepNode } from "../analysis/outline.js";
import { categoriesOf, handlersFor, handlersOf, meansUnsure, unsureGate } from "../analysis/routing.js";
import { describeAudience } from "../asking/audience.js";
import { ASK_REASONS, reasonToAsk } from "../asking/consent.js";
import type { Catalog, CatalogAction } from "../catalog/index.js";
import { roleAt } from "../catalog/people.js";
import { taskOf } from "../format/agent-task.js";
import { type Definition, learns } from "../format/definition.js";
import { listSource, pathsIn, refOf, splitPath } from "../values/values.js";
import { agentLines } from "./agent.js";
import { CATCH_ALL, categoryClause, judges } from "./categories.js";
import { describeComparison } from "./comparisons.js";
import { describeCall } from "./describe.js";
import { withFixedValues } from "./fixed-values.js";
import { asksIfRead, guardedBy } from "./idioms.js";
import { asMention } from "./mentions.js";
import { listName } from "./names.js";
import { type Previewed, type Scope, scopeAround, scopeAt, stepOf } from "./origin.js";
import type { PreviewLine } from "./sentences.js";
import { isHousekeeping, onlyMovesData } from "./unsaid.js";
import { describeText } from "./values.js";
import { isSaidAsCondition, watchIn } from "./watches.js";

type Part = Omit<PreviewLine, "stepId">;

const UNSURE = "anything I'm unsure of";

const CATEGORY_WORDS = new Map([
  ["newsletter", "newsletters"],
  ["automated", "automated notices"],
  ["teammate_request", "requests from teammates"],
]);

function askWhom({ approvers }: { approvers?: string[] | undefined }): string {
  return `Ask ${approvers?.length ? listOf(approvers.map(asMention), "or") : "you"}`;
}

function inCategory(name: string, sorterId: string | undefined, previewed: Previewed): string {
  const sorter = stepOf(sorterId, previewed);
  const category = sorter?.kind === "classify" ? categoriesOf(sorter).find((known) => known.name === name) : undefined;
  if (sorter?.kind !== "classify" || !category) return CATEGORY_WORDS.get(name) ?? humanize(name);
  if (name === CATCH_ALL && !category.when) return "anything else";
  const test = category.when && `when ${describeComparison(category.when, scopeAt(sorter, previewed))}`;
  if (judges(sorter) && category.description) return `if ${categoryClause(category)}${test ? `, and ${test}` : ""}`;
  if (!test) return CATEGORY_WORDS.get(name) ?? humanize(name);
  return `${category.description ? `${humanize(name)}, and ` : ""}${test}`;
}

/** Code that opens with a comment is shown by that comment. It can only compute, whatever the comment claims. */
function captionOf({ action, params }: WrittenCall): string | undefined {
  const comment = action === "code.run" ? /^\/\/ *(.{1,200}?)\.?\n/.exec(asText(params?.code))?.[1] : undefined;
  return comment && `${comment} (a small script)`;
}

function wordsFor(call: WrittenCall, action: CatalogAction, previewed: Previewed): string {
  const params = withFixedValues(call.params ?? {}, outlineOf(previewed.definition), previewed.catalog) as JsonObject;
  const words = captionOf(call) ?? describeCall(action, params, scopeAt(call.node, previewed));
  const aside = action.aside?.(params);
  return aside ? `${words} (${aside})` : words;
}

function callParts(call: WrittenCall, outer: string[], previewed: Previewed): Part[] {
  const { node, category } = call;
  const action = previewed.catalog.actions.get(call.action);
  if (!action) return [];
  const task = taskOf(call);
  if (task) return agentLines(call, task, previewed).map((previewLine) => ({ ...previewLine, around: outer }));
  if (call.option) return [];
  const text = wordsFor(call, action, previewed);
  const reason = reasonToAsk(call, action, previewed);
  const around = category ? [...outer, inCategory(category, node.sorterId, previewed)] : outer;
  if (reason) return [{ kind: "ask", around, text: `${text}. I ask first because ${ASK_REASONS[reason]}` }];
  if (onlyMovesData(call, action)) return [];
  if (isHousekeeping(call, action, outer) || isSaidAsCondition(node.id, previewed))
    return [{ kind: "detail", around, text }];
  return [{ kind: action.risk === "read" ? "read" : "automatic", around, text }];
}

/** The only option that does anything does just what its sorter's rules do, which has been said. */
function repeatsRule(gate: NodeOf<"gate">, previewed: Previewed): boolean {
  const offered = callsAt(gate).filter(({ option }) => option);
  const ruled = callsOf(previewed.definition).filter(
    ({ node }) => node.kind === "rules" && node.sorterId === gate.sorterId,
  );
  const deeds = (calls: WrittenCall[]): string => canonical(calls.map(({ action, params }) => [action, params ?? {}]));
  const mayAsk = offered.some((call) => {
    const action = previewed.catalog.actions.get(call.action);
    return action && reasonToAsk(call, action, { ...previewed, chosenBy: "rule" });
  });
  return !mayAsk && new Set(offered.map(({ option }) => option?.id)).size === 1 && deeds(offered) === deeds(ruled);
}

/** What each of a gate's options does, where its label does not say it all. */
function optionParts(gate: NodeOf<"gate">, previewed: Previewed): Part[] {
  if (repeatsRule(gate, previewed)) return [];
  return optionsOf(gate).flatMap(({ id, label }) => {
    const said = callsAt(gate).flatMap((call) => {
      const action = previewed.catalog.actions.get(call.action);
      if (call.option?.id !== id || !action || taskOf(call)) return [];
      const reason = reasonToAsk(call, action, { ...previewed, chosenBy: "rule" });
      if (!reason && (action.pure === "copies" || gate.options.some((written) => written === id))) return [];
      const why = reason ? `, after your approval, because ${ASK_REASONS[reason]}` : "";
      return `${uncapitalize(wordsFor(call, action, previewed))}${why}`;
    });
    const bare = listOf(said.map((words) => words.replace(/ the \w+/, ""))).toLowerCase();
    if (said.length === 0 || label.toLowerCase().replace(/^[^:]*: /, "") === bare) return [];
    return [{ kind: "ask", around: [], text: `${quotedLabel(label)} means: ${said.join("; then ")}` }];
  });
}

export function describeList(list: Json, scope: Scope): string {
  const path = refOf(list);
  return path === undefined ? describeText(list, scope) : listName(path, scope);
}

function gatePart(gate: NodeOf<"gate">, outer: string[], previewed: Previewed): Part {
  const { definition } = previewed;
  const subjects = [
    ...(gate.category && !meansUnsure(gate.category) ? [inCategory(gate.category, gate.sorterId, previewed)] : []),
    ...(unsureGate(handlersOf(gate.sorterId, definition)) === gate ? [UNSURE] : []),
  ];
  const plain = optionsOf(gate).map(({ label }) => label);
  // Bare labels would run into the list that holds them.
  const labels = plain.some((label) => /[,:]| (?:and|or) /.test(label)) ? plain.map(quotedLabel) : plain;
  const learning = learns(definition) ? " I learn from your answers, so I ask less over time." : "";
  const isClause = subjects.length > 1 && /^(?:when|if) /.test(subjects[0] ?? "");
  const about = isClause ? `${subjects[0]}, or I'm unsure` : listOf(subjects);
  const around = about ? [...outer, about] : outer;
  if (gate.ask === false)
    return { kind: "untouched", around, text: "leave it alone, unless one of your rules covers it" };
  return {
    kind: "ask",
    around,
    text: `${askWhom(gate)} to choose ${listOf(labels, "or")}.${describeAudience(gate)}${learning}`,
  };
}

/** Every item has an id, so a category that asks only for one leaves nothing in doubt. */
function takesEverything(sorter: NodeOf<"classify">): boolean {
  return categoriesOf(sorter).some(
    ({ when }) => when && "op" in when && when.op === "not_empty" && refOf(when.left) === "item.id",
  );
}

function untouchedParts(sorter: NodeOf<"classify">, outer: string[], previewed: Previewed): Part[] {
  const handlers = handlersOf(sorter.id, previewed.definition);
  if (handlers.length === 0) return [];
  const left = categoriesOf(sorter).filter(
    ({ name }) => !meansUnsure(name) && handlersFor(name, handlers).length === 0,
  );
  const subjects = [
    ...left.map(({ name }) => inCategory(name, sorter.id, previewed)),
    ...(unsureGate(handlers) || takesEverything(sorter) ? [] : [UNSURE]),
  ];
  return subjects.map((subject) => ({ kind: "untouched", around: [...outer, subject], text: "leave it alone" }));
}

function ownParts(node: StepNode, around: string[], previewed: Previewed): Part[] {
  switch (node.kind) {
    case "gate":
      return [gatePart(node, around, previewed), ...(node.ask === false ? [] : optionParts(node, previewed))];
    case "classify":
      return untouchedParts(node, around, previewed);
    case "approval":
      return [
        {
          kind: "ask",
          around,
          text: `${askWhom(node)} to approve ${describeText(node.params.message, scopeAt(node, previewed))}.${describeAudience(node)}`,
        },
      ];
    case "filter": {
      const [list, scope] = [listSource(node.filter), scopeAround(node, previewed)];
      const entries = describeList(list, scope).replace(/^all /, "");
      const test = describeComparison(node.where, scopeAt(node, previewed));
      const speaksOfOne = /(?:^| and | or )it /.test(test);
      const text = speaksOfOne ? `Of ${entries}, keep each only if ${test}` : `Keep only ${entries} where ${test}`;
      return [{ kind: "read", around, text }];
    }
    default:
      return [];
  }
}

function nestedLines(node: StepNode, around: string[], previewed: Previewed): PreviewLine[] {
  const scope = scopeAround(node, previewed);
  // "Message each reviewer" says it already.
  if (node.kind === "loop" && roleAt(splitPath(refOf(listSource(node.for_each)) ?? "")))
    return previewLinesIn(node.body, around, previewed);
  if (node.kind === "loop")
    return previewLinesIn(
      node.body,
      [...around, `for each of ${describeList(listSource(node.for_each), scope)}`],
      previewed,
    );
  if (node.kind !== "condition") return [];
  const entries = node.otherwise.length === 0 && guardedBy(node.if, scope);
  if (entries) {
    // Nobody notices a read or a loop that is skipped for want of anything to go through.
    return previewLinesIn(node.body, around, previewed).map((previewLine) =>
      previewLine.kind === "read" || previewLine.around.includes(`for each of those ${entries}`)
        ? previewLine
        : { ...previewLine, needs: [entries, ...(previewLine.needs ?? [])] },
    );
  }
  // That a list can be worked on only if it was read goes without saying.
  if (node.otherwise.length === 0 && asksIfRead(node.if, scope)) return previewLinesIn(node.body, around, previewed);
  const watch = watchIn(node.if, previewed);
  if (watch && !watch.finding && node.otherwise.length === 0) return previewLinesIn(node.body, around, previewed);
  const none = guardedBy(node.if, scope);
  const test = watch?.finding ?? describeComparison(node.if, scope);
  return [
    ...previewLinesIn(node.body, [...around, `if ${test}`], previewed),
    ...previewLinesIn(node.otherwise, [...around, none ? `if there are no ${none}` : `unless ${test}`], previewed),
  ];
}

function afterWait({ wait }: NodeOf<"wait">, { definition: { trigger }, catalog }: Previewed): string {
  const after = `after ${describeDuration(parseDuration(wait) ?? 0)}`;
  const rereads = trigger.type === "event" && catalog.events.get(trigger.source)?.rereads;
  if (!rereads) return after;
  const tested = pathsIn(trigger.filter).map((path) => splitPath(path)[2] ?? "");
  const canLapse = rereads.narrows(trigger.params ?? {}) || tested.some((field) => rereads.fields.includes(field));
  return canLapse ? `${after}, if it still matches` : after;
}

function previewLinesIn(nodes: StepNode[], outer: string[], previewed: Previewed): PreviewLine[] {
  let around = outer;
  return nodes.flatMap((node) => {
    const parts = [
      ...ownParts(node, around, previewed),
      ...callsAt(node).flatMap((call) => callParts(call, around, previewed)),
    ];
    const previewLines = [
      ...parts.map((part) => ({ ...part, stepId: node.id })),
      ...nestedLines(node, around, previewed),
    ];
    if (node.kind === "wait") around = [...around, afterWait(node, previewed)];
    if (node.kind === "approval" && around.at(-1) !== "once approved") around = [...around, "once approved"];
    return previewLines;
  });
}

export function previewLinesOf(definition: Definition, catalog: Catalog, owner?: Previewed["owner"]): PreviewLine[] {
  return previewLinesIn(outlineOf(definition).roots, [], { definition, catalog, owner });
}
