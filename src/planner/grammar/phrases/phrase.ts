/**
 * Some chores are set phrases whose words would mislead the clause reader: a question inside an order, or something that
 * has not happened. A phrase is read first. Plain words stand in for it, and what they give is then put right.
 */

import { quote } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { isWithin, type Span, type Token, wordsOf } from "../../../language/tokens.js";
import { isGlue } from "../../../language/words.js";
import type { Chore, Hole, Node } from "../../tree.js";
import { allNodes, rewrite } from "../../tree.js";
import { LEAVE_OUT } from "../holes.js";
import { without } from "../message/talk.js";
import type { Words } from "../words.js";

export interface Phrase {
  /** The words that it accounts for. */
  spans: Span[];
  /** What the rest of the grammar reads in their place. It is no longer than the words that it covers. */
  standIn?: { at: number; words: string };
  /** The rest may hold another phrase of its kind. */
  repeats?: true;
  /** False if the chores turned out to have no place for it. `read` is for words of its own that make a chore by themselves. */
  complete(chores: Chore[], read: (text: string) => Chore[]): boolean;
}

export type PhraseReader = (tokens: Token[], words: Words) => Phrase | undefined;

export const PING = "ping me";

export function withStandIn(text: string, { spans, standIn }: Pick<Phrase, "spans" | "standIn">): string {
  const rest = without(text, spans);
  return standIn ? rest.slice(0, standIn.at) + standIn.words + rest.slice(standIn.at + standIn.words.length) : rest;
}

export function spanOver(tokens: Token[]): Span {
  return { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
}

/** An opening sentence that says why, before the one with the order at `order`: "I want to know how people are doing." */
export function reasonBefore(tokens: Token[], order: number): Token[] {
  const reason = tokens.slice(0, find("<stop>, <comma> so", tokens)?.end ?? 0);
  const isReason =
    reason.length <= order &&
    (!says(reason, "daily|weekly|monthly") ||
      says(tokens.slice(reason.length, order), "every|each|weekday|$weekday")) &&
    isAt(reason, 0, "i|we|our|my|people|nobody|the") &&
    !says(reason, "if|when|whenever|every|each|$weekday|<clock>|<person>|<channel>|<address>|<link>|me");
  return isReason ? reason : [];
}

/** Puts nodes in the place of the order that stood in at `at`. Gives its chore. `meant` are words after it that it may read. */
export function replaceOrder(
  chores: Chore[],
  at: number,
  nodes: Node[],
  text: string,
  meant: Span[] = [],
): Chore | undefined {
  const isStandIn = (node: Node): boolean => node.kind === "do" && node.spans.some(({ start }) => start === at);
  let home: Chore | undefined;
  for (const chore of chores) {
    const nodesBefore = allNodes(chore.steps).slice(0, allNodes(chore.steps).findIndex(isStandIn) + 1);
    const reads = nodesBefore.flatMap((node) => (node.kind === "read" ? node.spans : []));
    rewrite(chore.steps, (node) => {
      if (!isStandIn(node)) return [node];
      // The stand-in may have drawn in words that come after it, as a second recipient or as items to read.
      const drawn = [...node.spans, ...reads].filter(
        (span) => span.start > at + PING.length && !isGlue(span as Token) && !isWithin(span, meant),
      );
      const stray = drawn.length > 0 && !nodes.some(({ kind }) => kind === "hole");
      const own = stray
        ? [objection(drawn, `I can't fit ${quote(wordsOf(text, drawn), 80)} in here. What should stand there?`)]
        : [];
      const isFirst = home === undefined;
      home ??= chore;
      return isFirst ? [...nodes, ...own] : [];
    });
  }
  return home;
}

/** Words beside a phrase that it can't honour. They are put as a question, since going on would do something else. */
export function objection(spans: Span[], question: string, fixes: Hole["fixes"] = { [LEAVE_OUT]: "" }): Hole {
  return { kind: "hole", role: "action", question, fixes, spans };
}
