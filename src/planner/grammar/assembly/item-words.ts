/** Gathers the words that name a rule's items, from its conditions and its orders. */

import { describeDuration, MINUTE } from "../../../common/duration.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { asWord, type Token } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values/index.js";
import { isGlue, splitAt } from "../../../language/words.js";
import type { Node } from "../../tree.js";
import type { Clause } from "../clauses/index.js";
import { kindIn } from "../items/evidence.js";
import { readSubject } from "../items/index.js";
import { WATCHING } from "../orders/controls.js";
import { type Part, partOf, splitObject } from "../orders/objects.js";
import type { Words } from "../words.js";
import type { Assembly } from "./lots.js";
import type { Rule } from "./rules.js";

/** Several pieces as one phrase, in which no pattern reaches from one into the next. */
export function joined(pieces: Token[][]): Token[] {
  return pieces
    .filter((piece) => piece.length > 0)
    .flatMap((piece, at) =>
      at > 0
        ? [{ ...asWord(piece[0] as Token, ""), kind: "comma" as const, end: piece[0]?.start ?? 0 }, ...piece]
        : piece,
    );
}

function withoutWatching({ tokens }: Clause): Token[] {
  return tokens.slice(find(`^ (${WATCHING})`, tokens)?.end ?? 0);
}

/** How many conditions open a rule. A heading counts together with the condition after it. */
export function openingLength([first, second]: Clause[]): number {
  return first?.role === "phrase" && isAt(second?.tokens ?? [], 0, "for|when|whenever, if ... there") ? 2 : 1;
}

/** The words of a rule that say which items it is about. */
export interface ItemWords {
  /** Its conditions, as one phrase. */
  condition: Token[];
  /** One for each lot of items. */
  parts: Part[];
  /** What its other orders leave out: "and star it, except newsletters". */
  exceptions: Token[][];
  /** The orders read items of their own, and the condition only says when. */
  isApart: boolean;
  waits: Node[];
}

/** Takes "an hour after" off the first condition. */
function takeDelay(said: Token[][], { text, lexicon }: Words): Node[] {
  const [first = []] = said;
  if (!isAt(first, 0, "<number>|a|an|half|one|two|three|ten [an] $unit after")) return [];
  const [delay] = kindIn(joined(said), lexicon)?.fields.attendees ? [] : readerOf("minutes", text)(first, 0);
  if (!delay) return [];
  const length = describeDuration(Number(delay.value) * MINUTE);
  return [{ kind: "wait", length, spans: first.splice(0, delay.end + 1) }];
}

function hasOwnItems(assembly: Assembly, { naming, conditions }: Rule, condition: Token[]): boolean {
  const { lexicon } = assembly.words;
  const objects = naming?.parts ?? [];
  const named = objects.map(({ tokens }) => tokens);
  const [objectKind, conditionKind] = [kindIn(named.flat(), lexicon), kindIn(condition, lexicon)];
  if (conditions.length === 0 || !objectKind || objectKind.noun === conditionKind?.noun) return false;
  // After a feed's link, "items" and "posts" are its own, though sheets and channels have them too.
  const isOwnNoun = says(condition, "<page>") && conditionKind && says(named.flat(), conditionKind.said);
  if (isOwnNoun && !says(named.flat(), "<channel>|<link>|sheet|spreadsheet|row|my")) return false;
  if (naming?.verb?.takes && isAt(condition, 0, "[only] if|unless")) return false;
  return conditionKind
    ? readsWell(assembly, objects) && !isAt(named[0] ?? [], 0, "a|an")
    : isAt(condition, 0, "when|whenever") &&
        !says(condition, "it|they|there|its") &&
        !isOneWhole(assembly, joined([...named, condition]));
}

/** A list in which something is plainly no mail: "my meetings, unread mail and the Costs sheet". */
function isMixed(tokens: Token[], { lexicon }: Words): boolean {
  return splitAt(tokens, (token) => isAt([token], 0, "and|plus|<comma>")).some(
    (entry) =>
      isAt(entry, 0, "my|today|tomorrow|yesterday") &&
      kindIn(entry, lexicon)?.described === undefined &&
      kindIn(entry, lexicon) !== undefined,
  );
}

function partsOfCondition({ words, isTimed }: Assembly, { conditions }: Rule, condition: Token[]): Part[] {
  const [first, second] = [conditions[0], conditions[openingLength(conditions)]];
  const maySplit =
    !isAt(second?.tokens ?? [], 0, "when|whenever") &&
    (says(condition, "or|<comma>") || first?.role === "phrase" || isAt(first?.tokens ?? [], 0, WATCHING));
  const kind = maySplit ? kindIn(condition, words.lexicon) : undefined;
  const pieces = maySplit
    ? splitObject(condition, words, kind?.described && !isMixed(condition, words) ? kind : undefined)
    : [condition];
  const derivesNothing = (tokens: Token[]): boolean =>
    (isAt(tokens, 0, "when|whenever|if|where") &&
      !(isTimed && isAt(tokens, 1, "the total|sum|average [of] [the] <name>"))) ||
    (!isTimed && says(tokens, "before|after|ahead"));
  return pieces.map((tokens) => (derivesNothing(tokens) ? { tokens, derives: [] } : partOf(tokens, words, undefined)));
}

export function itemWordsOf(assembly: Assembly, rule: Rule): ItemWords {
  const { naming, conditions, orders } = rule;
  const said = conditions.map(withoutWatching);
  assembly.spans.push(
    ...conditions.flatMap((clause, at) => clause.tokens.slice(0, clause.tokens.length - (said[at]?.length ?? 0))),
  );
  const waits = takeDelay(said, assembly.words);
  const condition = joined(said);
  const isApart = hasOwnItems(assembly, rule, condition);
  const parts =
    naming && !isApart
      ? naming.parts.map((part) => ({ ...part, tokens: joined([part.tokens, condition]) }))
      : partsOfCondition(assembly, rule, condition);
  const exceptions = orders
    .filter((order) => order !== naming && order.verb && !order.clause.denied)
    .flatMap((order) => order.parts.map(({ tokens }) => tokens))
    .filter((tokens) => isAt(tokens, 0, "[<comma>] [it|them, for each] [all] [<comma>] except|but|only|excluding|not"));
  return { condition, parts, exceptions, isApart, waits };
}

export function namesItems({ lots, isTimed }: Assembly, { orders: [first] }: Rule, { parts }: ItemWords): boolean {
  const said = parts.map(({ tokens }) => tokens);
  // "Save attachments to Drive" is about each mail that has some.
  const isOfFiles = lots.length === 0 && !isTimed && first?.verb?.takes && says(first.read, "attachment|pdf");
  return Boolean(isOfFiles) || !said.flat().every(isGlue) || says(joined(said), "everything|anything");
}

/** "New rows in the Costs sheet when Cost is over 500": the condition is a test on those very items. */
function isOneWhole(assembly: Assembly, tokens: Token[]): boolean {
  const event = readSubject(tokens, assembly.words, { role: "event", telling: true });
  const isTested = event?.test !== undefined && event.unread.length === 0 && !event.about;
  return isTested || readsWell(assembly, [{ tokens, derives: [] }]);
}

function readsWell(assembly: Assembly, objects: Part[]): boolean {
  return objects.every(({ tokens }) => {
    const subject = readSubject(tokens, assembly.words, { role: "read", telling: true });
    return (
      subject?.source.role === "read" &&
      subject.named &&
      subject.unread.length === 0 &&
      !subject.about &&
      (subject.test !== undefined || Object.keys(subject.params).length > 0 || says(tokens, "my"))
    );
  });
}
