/** A message may hold several chores, each in a stretch of its own. */

import { isAt, matchAt, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import { isGlue, trimmed } from "../../../language/words.js";
import { clausesOf } from "../clauses/index.js";
import type { Words } from "../words.js";
import { saysNow } from "./now.js";
import { timeWordsIn } from "./time-words.js";

const MAX_CHORES = 20;

/** Cuts a message where a part with a time and an order of its own begins. */
export function stretchesOf(tokens: Token[], { lexicon }: Words): Token[][] {
  const stretches: Token[][] = [];
  const isOrder = (part: Token[]): boolean =>
    clausesOf(part.slice(0, 80), lexicon, true).some(
      ({ role, tokens: own }) =>
        role === "order" &&
        lexicon.verbWords.has(own[0]?.word ?? "") &&
        !isAt(own, 0, "report|ask") &&
        !says(own.slice(1, 3), "it|them|that"),
    );
  const withoutTime = (part: Token[]): Token[] => {
    const { all } = timeWordsIn(part);
    return part.filter((token) => !all.has(token));
  };
  const isTimed = (part: Token[]): boolean => withoutTime(part).length < part.length;
  const isBreak = (at: number): boolean =>
    tokens[at]?.kind === "stop" || (isAt(tokens, at, "and|also|plus") && !isAt(tokens, at - 1, "and"));
  const breaks = tokens.flatMap((_token, at) => (isBreak(at) ? at : []));
  let start = 0;
  for (const at of breaks.slice(0, 10 * MAX_CHORES)) {
    const end = tokens.findIndex((token, index) => index > at && token.kind === "stop");
    const [left, right] = [tokens.slice(start, at), trimmed(tokens.slice(at + 1, end < 0 ? undefined : end))];
    const opensWhen =
      isAt(right, 0, "when|whenever") &&
      isTimed(left) &&
      !says(left, "triage|inbox") &&
      !isAt(right, 1, "done|unsure|you|in|it|finished|not");
    const isBegun =
      lexicon.verbs.some(({ recipe }) => recipe?.whole && says(left, recipe.whole)) && !says(left, "<channel>");
    const isSentence = tokens[at]?.kind === "stop";
    const opensOneOff = isSentence && isAt(right, 0, "show|list|count|find|tell|send") && saysNow(right, lexicon);
    if (isBegun || (!isTimed(right) && !opensWhen && !opensOneOff)) continue;
    const next = right.findIndex((_token, index) => index > 0 && isAt(right, index, "and"));
    const opening = withoutTime(right).filter((_token, index, rest) =>
      rest.slice(0, index + 1).some((each) => !isGlue(each) && each.kind !== "number"),
    );
    const opensOwn =
      opensWhen ||
      ((isSentence || !isAt(right, 0, "at|<clock>") || matchAt("at <clock> <word>", right, 0)) &&
        clausesOf(opening.slice(0, 40), lexicon, true)[0]?.role !== "phrase") ||
      (isSentence && isOrder(withoutTime(right)));
    const ownTime = opensWhen || next < 0 || isTimed(right.slice(0, next)) || isSentence;
    const leftHasTime = isTimed(left) || isSentence || says(left, "when|whenever");
    const isMessage =
      !isSentence &&
      says(left, "remind") &&
      !isTimed(right.slice(0, 2)) &&
      !isAt(right, 0, "remind|when|whenever, <word> me|<channel>|<person>|<quote>");
    if (
      !opensOwn ||
      !ownTime ||
      !leftHasTime ||
      isMessage ||
      !isOrder(withoutTime(left)) ||
      !isOrder(withoutTime(right)) ||
      stretches.length >= MAX_CHORES
    )
      continue;
    stretches.push(left);
    start = at + 1;
  }
  return [...stretches, tokens.slice(start)];
}
