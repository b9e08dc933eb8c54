/** The first choice runs on from its question, with nothing to mark where it starts. */

import { find, isAt, says } from "../../../../../language/patterns.js";
import type { Token } from "../../../../../language/tokens.js";
import { isCapitalized, isFunctionWord } from "../../../../../language/words.js";

export const DEGREE = "about|partly|partially|half|nearly|almost|mostly|fully|still";
export const ARTICLE = "a|an|the|your|our";
const PLACING = "in|on|at|off|under|over|behind|by|from";
const BEING = "is|are|was|were";
/** All that follows these is a choice. */
const LEAD = `^ (${BEING} you|we|it, <word> you|we|it [rather|be, want|prefer|like|fancy [to [be]]])`;

function isPlain(words: Token[]): boolean {
  return words.length > 0 && !words.some(isFunctionWord);
}

/** "(Are you) in the office", "(do you want) fried rice". */
function afterLead(head: Token[], second: Token[]): Token[] | undefined {
  const lead = find(LEAD, head);
  if (!lead) return undefined;
  const rest = head.slice(lead.end);
  if (rest.length === 1) return rest;
  // In "can you start early", the verb may or may not belong to the other choices too.
  const hasVerb =
    (!isAt(head, 0, BEING) && says(lead.tokens, "you|we|it|rather|to $")) || /ing$/.test(rest[0]?.word ?? "");
  const core = rest.slice(find(`^ (${PLACING} [${ARTICLE}], ${ARTICLE})`, rest)?.end);
  if (hasVerb || !isPlain(core)) return undefined;
  return isAt(rest, 0, ARTICLE) && !isAt(second, 0, ARTICLE) ? core : rest;
}

/** "(Is the launch) late": one word, where the words before it can't be part of the choice. */
function lastWord(head: Token[], others: Token[][]): Token[] | undefined {
  const rest = head.slice(head.slice(0, -1).findLastIndex(isFunctionWord) + 1);
  const before = rest.slice(0, -1);
  if (before.length === 0) return says(head, `whether|as <word> $, ${BEING} <word> $`) ? rest : undefined;
  const isAfterOne = before.filter((token) => !isCapitalized(token)).length <= 1;
  const areWords = others.length > 1 && others.every(({ length }) => length === 1);
  const isState = /ed$/.test(rest.at(-1)?.word ?? "");
  // In "rate the launch plan good, fair or poor", each grade is one word.
  const isGrade = says(head, "^ [please] rate") && (areWords || says(head, "as <word> $"));
  const isName = rest.slice(-2).every(isCapitalized);
  return ((isAfterOne && (isAt(head, 0, BEING) || areWords)) || isState || isGrade) && !isName
    ? rest.slice(-1)
    : undefined;
}

/** Gives nothing where the start is unsure, as free text is better than a garbled button. */
export function firstChoice(head: Token[], others: Token[][]): Token[] | undefined {
  const [second = []] = others;
  const ending = (said: string): Token[] | undefined => find(`(${said}) $`, head)?.tokens;
  const isState = isAt(head, 0, BEING) || says(head, "be");
  return (
    (isAt(second, 0, "$weekday") ? ending("$weekday") : undefined) ??
    afterLead(head, second) ??
    (isAt(second, 0, ARTICLE) ? ending(`${ARTICLE} [<word>] <word>`) : undefined) ??
    (isState || isAt(second, 0, PLACING) ? ending(`${PLACING} [${ARTICLE}] <word>`) : undefined) ??
    ending(`too|very|not|${DEGREE} <word>`) ??
    lastWord(head, others)
  );
}
