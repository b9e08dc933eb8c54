/** Finds the words after a question that say where its answers go. */

import type { JsonObject } from "../../../../../common/json.js";
import { find, isAt, matchAt, type PatternMatch, says } from "../../../../../language/patterns.js";
import { Scan } from "../../../../../language/scan.js";
import type { Token } from "../../../../../language/tokens.js";
import type { Lexicon } from "../../../../lexicon.js";
import { CLOCK } from "../../later-times.js";
import {
  BARE_DELIVERY,
  DELIVERY,
  FURTHER_PLACE,
  NEXT_ORDER,
  ONWARD,
  RENAMED,
  takeAudience,
  takeDeadline,
} from "./answers.js";
import { OPTIONS } from "./choices.js";
import { ASKS_ABOUT, type Order } from "./order.js";
import { APPROVAL, OPENS, TO_ANSWER } from "./question.js";

export interface Delivery {
  /** They are posted in Slack. */
  post: PatternMatch | undefined;
  /** A later step takes them elsewhere. */
  onward: PatternMatch | undefined;
  /** The first order after the question, whatever it is about. */
  next: PatternMatch | undefined;
  /** What may be the question. */
  lead: Token[];
}

export function deliveryIn(tokens: Token[], order: Order, lexicon: Lexicon): Delivery {
  const { start, end, form, tellingEnd, isOnEvent } = order;
  const after = (said: string, from = end): PatternMatch | undefined => find(said, tokens, {}, from);
  const [onward, bare] = [after(ONWARD), after(BARE_DELIVERY)];
  const lead = tokens.slice(end, bare?.start);
  const isAboutItem = bare && says(bare.tokens, "it|that") && says(tokens.slice(0, start), "when|whenever, !it if");
  const isQuestion =
    form !== "ask" ||
    tellingEnd ||
    isAt(tokens, 0, `${ASKS_ABOUT} ... "?"`) ||
    (says(lead, `${OPENS}, ${OPTIONS}`) && !isAt(lead, 0, "to")) ||
    isAt(lead, 0, TO_ANSWER);
  const renamed = isQuestion && !isOnEvent ? after(RENAMED) : undefined;
  const noun = renamed?.tokens.slice(find("the|their", renamed.tokens)?.end) ?? [];
  const isOfAnswers = renamed && !lexicon.kinds.some(({ said }) => says(noun, said));
  const implied = isQuestion && !isAboutItem && !says(lead, APPROVAL);
  const offered =
    (form === "collect" ? matchAt("for &(<channel> $)", tokens, end) : undefined) ??
    after(DELIVERY, tellingEnd) ??
    (form === "stand-up" ? after("in &(<channel> $)") : undefined) ??
    (implied ? (bare ?? (isOfAnswers ? renamed : undefined)) : undefined);
  const isOnward = onward && offered && onward.start <= offered.start && offered.start < onward.end;
  return { post: isOnward ? undefined : offered, onward, next: after(NEXT_ORDER), lead };
}

/** The places and the time for the answers, with the words that gave them. */
export function termsOf(tokens: Token[], delivery: Delivery, text: string): { params: JsonObject; used: Token[] } {
  const { post, onward } = delivery;
  const closing = post ?? onward;
  if (!closing) return { params: {}, used: [] };
  const [before, after] = [tokens.slice(0, closing.start), tokens.slice(closing.end)];
  const end = after.findIndex(
    (_token, at) => isAt(after, at, "<stop>|and|then") && !(post && isAt(after, at, FURTHER_PLACE)),
  );
  const hour = find(`at ${CLOCK}`, closing.tokens)?.tokens ?? [];
  const tail = new Scan([...(end < 0 ? after : after.slice(0, end)), ...hour]);
  const named = post && isAt(post.tokens, 0, "for|in") ? (tail.take("<channel>")?.tokens ?? []) : [];
  const audience = post && takeAudience(tail, [...post.tokens, ...named], before);
  tail.take("only|privately|directly|instead $");
  return { params: { ...audience, ...takeDeadline(tail, before, text) }, used: tail.used() };
}
