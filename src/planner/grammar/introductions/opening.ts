/** People often bring a thing up before they say what to do with it: "Our form can call a webhook. For each submission…". */

import { isAt, says } from "../../../language/patterns.js";
import type { Span, Token } from "../../../language/tokens.js";
import { isGlue, JOINERS, splitAt } from "../../../language/words.js";
import { CONDITION, leadAt } from "../clauses/leads.js";
import type { Words } from "../words.js";

/** The request in one piece, and the sources of which it must then use one. */
export interface Joined {
  text: string;
  of: RegExp;
  /** It holds even where the words as they stand read with no flaw, since "when the alarm is set off" reads as a test. */
  isSure?: boolean;
}

export const WATCH = "watch|track|monitor|check|follow|poll, keep [an] eye|tabs on";
export const RECIPIENT = "<channel>|<person>|<group>|<address>";

const LIMITS_TIME =
  "every|each|on|at|in|until|till|during|for|while|after|before|between|starting|from|only|this|next|daily|weekly|hourly|tomorrow|today|tonight|weekday|weekend|$weekday|<clock>";

/** It says when or for how long, or holds a reminder, and so is no introduction. */
export function isTimed(part: Token[]): boolean {
  return (
    (isAt(part, 0, LIMITS_TIME) && !isAt(part, 0, "this|each <word> ... $be|has|can|will|<page>")) ||
    says(part, "remind~|reminder")
  );
}

export function ordersAt(tokens: Token[], at: number, { lexicon }: Words): boolean {
  const { end, asks } = leadAt(tokens, at);
  const isNoun = isAt(
    tokens,
    end + 1,
    "is|are|has|have|can|will, [<word>] (can|will|sends|posts|calls|publishes) &<word>",
  );
  const isListed = isAt(tokens, end, "email|message|text|comment|note (and <word>, $)");
  const forms =
    isAt(tokens, end + 1, "a|an") || isAt(tokens, end, "puts|adds|logs, dms|tells|messages me|us|<person>|<channel>")
      ? tokens[end]?.nouns
      : [tokens[end]?.word ?? ""];
  return asks || (Boolean(forms?.some((word) => lexicon.verbWords.has(word))) && !isNoun && !isListed);
}

/** Cuts at every mark, and at an "and" or "so" that leads to an order or a condition. */
export function partsOf(tokens: Token[], words: Words): Token[][] {
  const isBreak = (token: Token, at: number): boolean =>
    isAt(
      tokens,
      at,
      "<stop>|<comma>|<colon>, that &(makes|creates|opens|files a|an, puts|adds|posts|logs <word>, dms|tells|messages me|us|<person>|<channel>)",
    ) ||
    (JOINERS.has(token.word) &&
      (ordersAt(tokens, at + 1, words) || isAt(tokens, at + 1, `${CONDITION}, for each|every, ${WATCH}`)));
  return splitAt(tokens, isBreak).filter((part) => !part.every(isGlue) || says(part, "one|it|me|us"));
}

export function textOf({ text }: Words, tokens: Span[]): string {
  return text.slice(tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0);
}

/** The text from this place on, with other words for some of its tokens. */
export function restOf({ text }: Words, from: number, changes: [Span[], string][]): string {
  const letters = text.split("");
  for (const [[first, ...others], words] of changes)
    if (first) letters.fill("", first.start, (others.at(-1) ?? first).end)[first.start] = words;
  return letters
    .slice(from)
    .join("")
    .replace(/^(?:[\s,.;:?]|(?:and|so|then)\b)+/i, "")
    .replace(/([.?;])\s*[,.?;:]+(?=\s|$)/g, "$1");
}
