/** The steps of one rule, from its orders. */

import { isEmpty, type Json } from "../../../common/json.js";
import { isAt, says } from "../../../language/patterns.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { type Do, type Hole, type Node, nodesOf } from "../../tree.js";
import { limitIn } from "../holes.js";
import type { Part } from "../orders/objects.js";
import type { Order } from "../orders/order.js";
import type { Words } from "../words.js";
import type { Assembly } from "./lots.js";
import { beyondPronouns, type Rule } from "./rules.js";

/** In "it goes to my assistant, so forward it to kim@example.com", the order with no recipient only echoes the other. */
function withoutEchoes(steps: Node[], { lexicon }: Words): Node[] {
  const recipientOf = (node: Node | undefined): Json | undefined => {
    const reaches = node?.kind === "do" ? lexicon.verb(node.verb)?.reaches : undefined;
    return node?.kind === "do" && reaches && "input" in reaches && node.text === undefined
      ? node.params[reaches.input]
      : undefined;
  };
  return steps.filter((node, at) => {
    const other =
      recipientOf(node) === "" &&
      [steps[at - 1], steps[at + 1]].find((each) => String(recipientOf(each)).includes("@"));
    // And so does "acknowledge it" before "by replying…", or "draft only" after the draft.
    const isSame = (each: Node | undefined): boolean =>
      each?.kind === "do" && node.kind === "do" && each.verb === node.verb;
    const before = steps[at - 1];
    const twin = isSame(steps[at + 1])
      ? steps[at + 1]
      : isSame(before) && before?.kind === "do" && before.text && before;
    const isBare =
      node.kind === "do" &&
      node.text === undefined &&
      Object.keys(node.params).length === 0 &&
      lexicon.verb(node.verb)?.takes;
    const kept = other || (isBare && twin);
    if (kept) kept.spans.push(...node.spans);
    return !kept;
  });
}

/** "Archive Jira mail" only names a sender, and "copy it to Jira" a place that is out of reach. */
function limitOf(
  { clause, verb, parts }: Order,
  namesItems: boolean,
  kind: ItemKind | undefined,
  words: Words,
): Hole | undefined {
  const tokens = clause.tokens.slice(0, clause.text?.at);
  const places = tokens.filter(
    (_token, at) =>
      (isAt(tokens, at - 1, "to|into|via|through|by|as|a|an") ||
        isAt(tokens, at + 1, "group|channel") ||
        isAt(tokens, at - 2, "text my phone") ||
        isAt(tokens, at - 2, "to|into|in my|our|the")) &&
      (isAt(tokens, at, "spam|junk|trash|bin") ? verb?.also || !verb?.inputs?.label : !isAt(tokens, at - 1, "as")) &&
      !isAt(tokens, at + 1, "[<name>] sheet|spreadsheet|doc|label|email|mail|notification|receipt, <name> folder"),
  );
  const left = namesItems
    ? []
    : beyondPronouns(
        parts.flatMap((part) => part.tokens),
        kind,
      );
  return (
    limitIn(tokens, words, verb ? [...places, ...left] : tokens, verb?.takes) ??
    limitIn(clause.lead, words, [], verb?.of?.hidesItem ? verb.takes : undefined)
  );
}

function sharesObject(first: Order | undefined, next: Order["clause"]): boolean {
  const own = first?.clause.tokens ?? [];
  const isBare = first?.parts.every(({ tokens }) => tokens.length === 0) && !says(own, "it|them|me");
  return Boolean(first?.verb?.takes && isBare) && !says(next.lead, "then");
}

/** The steps of a rule, with an approval before the write that it is about. */
export function stepsOf(
  assembly: Assembly,
  rule: Rule,
  part: Part | undefined,
  kind: ItemKind | undefined,
  shared = true,
): Node[] {
  const steps: Node[] = [];
  let offering = false;
  for (const [index, order] of rule.orders.entries()) {
    const { control, verb, clause } = order;
    assembly.spans.push(...order.read);
    if (order.clause.denied || (!shared && order !== rule.naming)) continue;
    const derives = (order === rule.naming ? (part?.derives ?? []) : order.parts.flatMap((each) => each.derives)).map(
      (node) => ({ ...node }),
    );
    // In "summarize #eng and mail me a summary", there is one summary.
    const [twin] =
      order === rule.naming || derives.length !== 1 ? [] : steps.filter(({ kind }) => kind === "derive").slice(-1);
    const [again] = derives;
    if (twin?.kind === "derive" && again?.kind === "derive" && twin.verb === again.verb && isEmpty(again.params))
      twin.spans = [...twin.spans, ...derives.splice(0).flatMap(({ spans }) => spans)];
    const object = order.parts.flatMap(({ tokens }) => tokens);
    if (order !== rule.naming && (verb || control))
      assembly.spans.push(...object.filter((token) => !beyondPronouns(object, kind).includes(token)));
    const limit = limitOf(order, order === rule.naming, kind, assembly.words);
    if (limit) {
      steps.push(limit);
      continue;
    }
    const nodes = structuredClone(order.nodes);
    // With no items, "email it too" means the words of the order before.
    const { text } = nodesOf(steps, "do").at(-1) ?? {};
    for (const node of !kind && text && says(object, "it|that|same") ? nodesOf(nodes, "do") : []) node.text ??= text;
    const isConsumed =
      (verb?.derives || (verb?.reaches?.who === "me" && isAt(clause.tokens, 0, "list|get") && order === rule.naming)) &&
      order.recipients.length === 0 &&
      rule.orders.slice(index + 1).some((next) => next.verb?.carries);
    const recipe = derives.find((node) => node.kind === "recipe");
    if (control === "askWhether" && rule.orders[index + 1]?.verb) offering = true;
    else if (control === "askWhether")
      steps.splice(
        Math.max(
          steps.findLastIndex((node) => node.kind === "do"),
          0,
        ),
        0,
        { kind: "ask", who: [], spans: [] },
      );
    else if (control === "approval" && rule.orders.slice(index + 1).every((next) => !next.verb))
      steps.splice(
        Math.max(
          steps.findLastIndex((node) => node.kind === "do"),
          0,
        ),
        0,
        ...nodes,
      );
    else if (recipe) steps.push({ ...recipe, steps: nodes });
    else if (offering) steps.push({ kind: "ask", who: [], offers: nodesOf(nodes, "do"), spans: [] });
    else {
      // In "mark as read and archive it after a week", the verbs share their object, and so the wait.
      const isShared = index === 1 && sharesObject(rule.orders[0], clause);
      steps.splice(isShared ? 0 : steps.length, 0, ...nodes.filter((node) => node.kind === "wait"));
      steps.push(
        ...(order === rule.naming && part?.alsoLists ? structuredClone(nodesOf(nodes, "do")) : []),
        ...derives,
        ...nodes.filter((node) => node.kind !== "wait" && !isConsumed),
      );
    }
  }
  // An action that always asks is not asked about twice.
  const isNeedless = (node: Node, next: Node | undefined): boolean =>
    node.kind === "ask" &&
    node.who.length === 0 &&
    !node.offers &&
    next?.kind === "do" &&
    next === steps.at(-1) &&
    assembly.words.lexicon.verb(next.verb)?.of?.asksOncePer !== undefined;
  const needless = steps.filter((node, at) => isNeedless(node, steps[at + 1]));
  assembly.spans.push(...needless.flatMap(({ spans }) => spans));
  return withoutEchoes(
    steps.filter((node) => !needless.includes(node)),
    assembly.words,
  );
}

export function tellMe(assembly: Assembly): Do[] {
  const verb = assembly.words.lexicon.verbs.find(({ reaches }) => reaches?.who === "me");
  return verb ? [{ kind: "do", verb: verb.name, params: {}, spans: [] }] : [];
}
