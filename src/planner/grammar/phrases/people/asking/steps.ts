/** Fits a question into its chore: what it is about, and what takes its answers further. */

import { type PatternMatch, says } from "../../../../../language/patterns.js";
import type { Token } from "../../../../../language/tokens.js";
import { type ItemKind, namesColleagues } from "../../../../../workflow/catalog/wording.js";
import type { Lexicon } from "../../../../lexicon.js";
import { allNodes, bodiesOf, type Chore, type Do, type Each, type Node, nodesOf, rewrite } from "../../../../tree.js";
import { spanOver } from "../../phrase.js";

const ABOUT = "slack.ask_people_about";
const EACH_ITS_OWN = "Each one is a question of its own, with its own answers.";
const MAX_ASKED_ABOUT = 50;
const AT_MOST = `If there are more than ${MAX_ASKED_ABOUT} at once, I ask about none and tell you.`;

/** The order, working on the answers of the step `id`: in the row that was asked about, a row for each, or as its text. */
function fedWith(order: Do, id: string, isOwn: boolean, lexicon: Lexicon): Node {
  const verb = lexicon.verb(order.verb);
  if (verb?.inputs?.column) {
    const steps = [{ ...order, params: { ...order.params, value: { $ref: `${id}.reply` } } }];
    const test = { written: { left: { $ref: `${id}.reply` }, op: "not_empty" } } as const;
    return { kind: "where", test, steps, otherwise: [], spans: [] };
  }
  if (!verb?.cells) return { ...order, text: `{{${id}.text}}` };
  const row = {
    Date: { $ref: "run.now" },
    ...(!isOwn && { Name: { $ref: "item.name" } }),
    Answer: { $ref: "item.text" },
  };
  const steps = [{ ...order, params: { ...order.params, [verb.cells]: row } }];
  return { kind: "each", written: { for_each: `${id}.answers` }, steps, spans: [] };
}

/** The loop that puts this question once for each item. A new one takes in all that follows the question. */
export function loopOver(chore: Chore, node: Do): Each | undefined {
  if (!chore.notes.includes(EACH_ITS_OWN)) chore.notes.push(EACH_ITS_OWN);
  // A list can be read again, where the rows of an event would be lost.
  if (chore.when.kind !== "event" && !chore.settings.limits) {
    chore.settings.limits = { loop_items: MAX_ASKED_ABOUT };
    chore.notes.push(AT_MOST);
  }
  const loop = nodesOf(chore.steps, "each").findLast(({ steps }) => allNodes(steps).includes(node));
  if (loop) return loop;
  const body = [chore.steps, ...allNodes(chore.steps).flatMap(bodiesOf)].find((steps) => steps.includes(node));
  const made: Each = { kind: "each", steps: body?.splice(body.indexOf(node)) ?? [], spans: [] };
  body?.push(made);
  return body && made;
}

function isRecord(kind: ItemKind | undefined): boolean {
  return kind !== undefined && (kind.openAt !== undefined || namesColleagues(kind));
}

/** A question that follows a read shows what was read, and is put once for each item where it speaks of one. */
export function relate(chore: Chore, node: Do, question: Token[], isForEach: boolean, lexicon: Lexicon): void {
  const nodes = allNodes(chore.steps);
  const isAfterRead = nodes.slice(0, nodes.indexOf(node)).some(({ kind }) => kind === "read");
  if (chore.when.kind !== "event") chore.template = "ask-people";
  // Mail and messages are private, where a row, a ticket or a call is what the question is about.
  else if (says(question, "it|this|that") || isRecord(lexicon.source(chore.when.source)?.gives)) node.verb = ABOUT;
  if (!isAfterRead) return;
  node.verb = ABOUT;
  const isLooped = nodesOf(chore.steps, "each").some(({ steps }) => allNodes(steps).includes(node));
  if (isLooped || isForEach || says(question, "it|its|each")) loopOver(chore, node);
}

/** Hands the answers to the orders from `onward` on. False if there are none. */
export function passOn(chore: Chore, node: Do, onward: PatternMatch, lexicon: Lexicon): boolean {
  const from = spanOver(onward.tokens).start;
  const later = nodesOf(chore.steps, "do").filter(
    (each) => each !== node && each.spans.some((span) => span.start >= from),
  );
  if (later.length === 0) return false;
  const [id, isOwn] = [node.verb.replace("slack.", ""), node.params.people === "me"];
  rewrite(chore.steps, (each) => [later.includes(each as Do) ? fedWith(each as Do, id, isOwn, lexicon) : each]);
  chore.notes.push("An answer that comes after that is not passed on.");
  return true;
}
