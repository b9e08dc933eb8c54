/** Orders that are put as statements: "receipts get a star". */

import { isAt, says } from "../../../language/patterns.js";
import { asWord, type Token } from "../../../language/tokens.js";
import { trimmed } from "../../../language/words.js";
import { isSeparator } from "./leads.js";
import { type Splitter, WINDOW } from "./splitter.js";
import { asMaking } from "./verbs.js";
import { isParticiple, passivesAt } from "./voice.js";

/** Takes the words since the last break off the present clause. They are what a passive order is about. */
export function takeSubject(cut: Splitter, isModal = false): Token[] {
  const { tokens: own, role } = cut.current;
  const isWanting = role === "order" && own[0]?.word === "get";
  const from = Math.max(
    own.findLastIndex((_token, at) =>
      isAt(
        own,
        at,
        isWanting
          ? "and &a|an"
          : role === "order"
            ? "<comma>|and|<colon>"
            : role === "condition"
              ? "<comma>|then"
              : "then, and &(the|a|an ... is|are|get)",
      ),
    ) + 1,
    Number(isWanting),
  );
  // "Bug reports that come by mail should…" only looked like an order.
  if (
    from === 0 &&
    role === "order" &&
    isModal &&
    !isAt(own, 1, "me|it|them|$a|<channel>|<person>|<quote>") &&
    own.length > 1
  ) {
    cut.current.role = "phrase";
    return own.splice(0);
  }
  if (from === 0)
    return role === "condition"
      ? own.splice(
          Math.max(
            own.findLastIndex((_token, at) => isAt(own, at, "a|an")),
            3,
          ) + (says(own.slice(3), "a|an") ? 0 : own.length),
        )
      : role === "phrase"
        ? own.splice(0)
        : [];
  const subject = own.splice(from);
  if (isWanting && from === 1) Object.assign(cut.current, { role: "phrase", tokens: [] });
  return subject;
}

export function tryPassive(cut: Splitter, at: number): number | undefined {
  const { tokens, current } = cut;
  const isWanting = current.role === "order" && current.tokens[0]?.word === "get" && current.tokens.length > 1;
  const isBare =
    (isWanting || (cut.isInflected && current.role === "order" && says(current.tokens.slice(-4), "and a|an"))) &&
    isLastParticiple(cut, at);
  const ways = isBare
    ? (tokens[at]?.verbs ?? []).map((word) => ({
        opening: [asWord(tokens[at] as Token, word)],
        next: at + 1,
        isSure: true,
      }))
    : passivesAt(tokens, at);
  const isAfterPredicate =
    current.role !== "condition" ||
    isAt(current.tokens, 0, "whoever") ||
    isAt(tokens, at, "it|they") ||
    says(current.tokens.slice(3), "(<comma>|then|and, a|an) <word>");
  const isFree =
    (cut.opened.isFree || isWanting || (current.role === "order" && cut.isInflected && isAt(tokens, at - 1, "and"))) &&
    isAfterPredicate &&
    // In "tell me which bikes have the status Repair", the verb is that of the question.
    !(current.role === "order" && says(current.tokens, "which|many")) &&
    !hasLaterPassive(cut, at);
  const isOpen = current.tokens.some((token) => !isSeparator(token)) || isAt(tokens, at, "it|they");
  // With no "when" or "that" before it, "get the label Media" can only be an order.
  const stated =
    current.role === "phrase"
      ? current.tokens
      : current.tokens.slice(current.tokens.findLastIndex(({ kind }) => kind === "comma" || kind === "colon") + 1);
  const isOwnClause =
    current.role === "phrase" ||
    (current.role === "order" && stated.length < current.tokens.length) ||
    (isAt(current.tokens, 0, "whoever") && current.tokens.length > 2);
  const isStated =
    isOwnClause &&
    isAt(tokens, at, "get|goes|go|belong|need|deserve") &&
    !says(stated, "that|which|who|i|we|$someone, ^ a|an") &&
    !hasLaterPassive(cut, at) &&
    !says(tokens.slice(at, at + 12), "<arrow>|then") &&
    !isAt(
      tokens,
      at + 1,
      "added|uploaded|posted|updated ... <comma>|<colon> <word> it|them|me, a new, a row|entry|file|response|message",
    );
  const usable = ways
    .map((way) => ({ ...way, isSure: way.isSure || isStated }))
    .filter(({ isSure }) => isOpen && ((isSure && (current.role !== "condition" || isAfterPredicate)) || isFree));
  // "A file is added to the folder, and I get a message": what is stated first is the occasion.
  const isOccasion =
    cut.clauses.length === 1 &&
    isAt(current.tokens, 0, "a|an|new") &&
    isAt(tokens, at, "is|get|are") &&
    says(tokens.slice(at + 2), "(and|then|<comma>|<stop>) <word> <word>") &&
    !isAt(tokens, at + 1, "to") &&
    !says(current.tokens, "and|then|<comma>");
  if (usable.length === 0 || isOccasion) return undefined;
  const saved = { ...current, tokens: [...current.tokens] };
  const subject = trimmed(takeSubject(cut, isAt(tokens, at, "should|must|shall")));
  // "A task should be created" names what is made, which stays with its verb.
  // And "#ops should be told" names whom it is for.
  const isFor = (opening: Token[]): boolean =>
    isAt(
      subject,
      0,
      "[the|our|my] [<word>] [<bracket>] <channel>|<person>|<address> [channel] $, the sender $, the .. space",
    ) &&
    isAt(opening, 0, "tell|notify|inform|alert|ping|remind|warn|dm|message|email|see|hear|know, send them, give it");
  const inOrder = (opening: Token[]): Token[] =>
    isFor(opening)
      ? [
          asWord(
            opening[0] as Token,
            isAt(tokens, at, "... a forward") ? "forward" : opening.length > 1 ? "send" : (opening[0]?.word ?? ""),
          ),
          ...subject,
        ]
      : isAt(subject, 0, "the|its link|url|name|title|subject [to it] $")
        ? [...opening, ...subject]
        : isAt(subject, 0, "a|an") &&
            cut.fit([...opening, ...subject], tokens.length) >
              Number(!says(subject.slice(0, 3), "message|dm|note|alert|notification"))
          ? [...opening, ...subject]
          : opening;
  const way = usable.find(({ opening, next }) => cut.fit(inOrder(opening), next) > 0);
  if (!way) {
    Object.assign(current, saved);
    return undefined;
  }
  const isFronted = inOrder(way.opening) === way.opening && subject.length > 0;
  const opening = asMaking(cut, inOrder(way.opening), way.next);
  if (isFronted) Object.assign(cut.open("phrase", [], "comma"), { tokens: subject, isSubject: true });
  const never = isFronted && isAt(subject, subject.length - 1, "never|not") ? subject.splice(-1) : [];
  cut.startOrder(opening, at - never.length, way.next, says(tokens.slice(at - never.length, way.next), "not|never"));
  cut.isInflected = true;
  return way.next;
}

/** In "rows that are added are posted" and "a file is added, then a doc is made", the last one is the order. */
export function hasLaterPassive(cut: Splitter, at: number): boolean {
  const { role, tokens: own, sentence } = cut.current;
  const isPastCondition =
    role === "condition"
      ? says(own, "<comma>|then")
      : cut.clauses.some((each) => each.role === "condition" && each.sentence === sentence);
  if (isAt(cut.tokens, at, "it|they") || role === "order" || isPastCondition) return false;
  const ahead = cut.tokens.slice(at + 2, at + WINDOW);
  const end = ahead.findIndex(
    (token, index) =>
      token.kind === "stop" || isAt(ahead, index, "<comma> (and, everything|anything else, the rest|other)"),
  );
  return ahead
    .slice(0, end < 0 ? undefined : end)
    .some(
      (_token, index) =>
        !isAt(ahead, index - 1, "and") &&
        passivesAt(cut.tokens, at + 2 + index).some(({ opening, next }) => cut.fit(opening, next) > 0),
    );
}

/** In "I want mail labelled Tax forwarded to Lee", only "forwarded" is an order. */
function isLastParticiple(cut: Splitter, at: number): boolean {
  const { tokens } = cut;
  const isOne = (index: number): boolean =>
    isParticiple(tokens[index]) &&
    !isAt(tokens, index - 1, "$be|$a|that|not|i") &&
    isAt(
      [...tokens.slice(index + 1, index + 2), { ...(tokens[index] as Token), kind: "stop" }],
      0,
      "to|in|into|as|read|unread|with|and|under|on|for|when|if|that|automatically|<quote>|<name>|<comma>|<stop>",
    ) &&
    cut.verbAt(index, true) !== undefined;
  if (!isParticiple(tokens[at]) || (!isOne(at) && !isAt(tokens, at, "added|created|made|filed|opened"))) return false;
  const later = tokens
    .slice(at + 1, at + 20)
    .findIndex((_token, index) => isOne(at + 1 + index) || isAt(tokens, at + 1 + index, "to|would|should|could be"));
  return later < 0 || says(tokens.slice(at + 1, at + later + 1), "and|then|<comma>");
}
