/** Clauses that a chore is whole without. */

import { isAt, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import { CONDITIONS, isGlue, isLight, NEGATIONS } from "../../../language/words.js";
import { kindIn } from "../items/evidence.js";
import { WATCHING } from "../orders/controls.js";
import { kindOfObject, kindTakenBy } from "../orders/kinds.js";
import type { Words } from "../words.js";
import type { Clause } from "./index.js";

export const EVERYTHING = "the rest, everything|anything";
/** Talk about the person, Errand or the request, and not about any items. */
const CHAT =
  "i|we|you|thanks|thank|sorry|dear|ugh|hello|hi, that would, good morning|afternoon, quick one|question|favour|favor";

function namesSomething(tokens: Token[]): boolean {
  return says(tokens, "<quote>|<address>|<domain>|<channel>|<person>|<link>|<emoji>|<path>");
}

/** A question says what is wanted, if it has a limit or what follows only says where to look. */
function asksForItems(tokens: Token[], clauses: Clause[]): boolean {
  const next = clauses[clauses.findIndex((clause) => clause.tokens === tokens) + 1];
  return (
    isAt(tokens, 0, "which|who|what|any|anyone|is|are|has") &&
    (says(tokens, "<number>") || isAt(next?.tokens ?? [], 0, `(${WATCHING}) $a ... sheet|spreadsheet $`))
  );
}

/** It could be background: it stands by itself, and holds no name, number or word that limits. */
export function isAside({ role, tokens, sentence }: Clause, clauses: Clause[]): boolean {
  const own = clauses.filter((other) => other.sentence === sentence);
  const isHeading = own[0]?.tokens === tokens && own[1]?.joiner === "colon";
  const isAlone = own.every((other) => other.role !== "order");
  const isFirst = !clauses.some((other) => other.role === "order" && other.sentence < sentence);
  return (
    (role === "phrase" || isAt(tokens, 0, WATCHING)) &&
    (isAlone || isHeading) &&
    !namesSomething(tokens) &&
    !asksForItems(tokens, clauses) &&
    (isFirst || !says(tokens, "<number>|<name>|not|no|should|must|ones")) &&
    !says(tokens, "only|just|except|unless|if|without")
  );
}

/**
 * Background, a title or a courtesy: it names and narrows nothing, and the chore is whole without it.
 * Words that could be the only thing to say which items are meant are never one.
 */
function isRemark(clauses: Clause[], index: number, words: Words): boolean {
  const { role, tokens, sentence } = clauses[index] as Clause;
  if (clauses[index]?.isSubject && !tokens.every(isGlue)) return false;
  if (
    role === "reason" ||
    (!says(tokens, "<emoji>") &&
      tokens.every((token) => isGlue(token) || (role === "phrase" && isLight(token))) &&
      !says(tokens, EVERYTHING))
  )
    return true;
  const isHeading =
    role === "phrase" ||
    (role === "condition" &&
      isAt(tokens, 0, WATCHING) &&
      !kindIn(tokens, words.lexicon) &&
      clauses[index + 1]?.role === "condition");
  const chats = says(tokens, CHAT);
  const narrows = tokens.some(({ word }) => (CONDITIONS.has(word) || NEGATIONS.has(word) || word === "only") && !chats);
  if (
    !isHeading ||
    narrows ||
    asksForItems(tokens, clauses) ||
    namesSomething(tokens) ||
    says(tokens, `${EVERYTHING}, i star|label|tag|flag|get|receive|am|sent`)
  )
    return false;
  const others = clauses.filter((_other, at) => at !== index && Math.abs(at - index) < 6);
  const isWhole = (other: Clause): boolean =>
    other.role === "order"
      ? other.text !== undefined ||
        says(other.tokens, "<quote>") ||
        (kindOfObject(other, words) !== undefined && !isAt(other.tokens, 1, "a|an")) ||
        (kindTakenBy(other, words) !== undefined &&
          !says(other.tokens, "it|them|those|these") &&
          other.tokens.length > 3)
      : other.role === "condition" || (other.role === "phrase" && kindIn(other.tokens, words.lexicon) !== undefined);
  const isOwnSentence = !others.some((other) => other.sentence === sentence && other.role === "order");
  const comesFirst = !clauses.slice(0, index).some((other) => other.role === "order");
  const hasKind = kindIn(tokens, words.lexicon) !== undefined;
  if (isOwnSentence && comesFirst && says(tokens, "rule|filter") && tokens.length <= 6) return true;
  if (hasKind)
    return (
      (isOwnSentence || chats) &&
      comesFirst &&
      !says(tokens, "what|which|how|who") &&
      others.some((other) => isWhole(other) && kindIn(other.tokens, words.lexicon)) &&
      (chats || says(tokens, "rule|filter|is|are"))
    );
  const states = says(tokens.slice(1, 6), "is|are|keep|gets|was|were|has");
  if (isOwnSentence && !comesFirst) return chats || (states && !says(tokens, "should|must|ones"));
  return others.some((other) => isWhole(other) && (isOwnSentence || other.sentence === sentence)) &&
    (comesFirst || chats)
    ? !(kindTakenBy(clauses[index + 1] ?? (clauses[index] as Clause), words) && !isOwnSentence && !chats)
    : chats && says(tokens, "you|thanks");
}

/** It holds words that could be what tells the items apart. */
export function mayNarrow({ role, tokens }: Clause): boolean {
  return (
    role !== "reason" &&
    !isAt(tokens, 0, `${CHAT}, good|sorry|rule`) &&
    tokens.some((token) => !isGlue(token) && !isLight(token))
  );
}

export function remarksIn(clauses: Clause[], words: Words): Clause[] {
  return clauses.filter(({ role }, index) => role !== "order" && isRemark(clauses, index, words));
}
