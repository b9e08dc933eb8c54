/** The object of an order: one or several lots of items, each with what is to be worked out from it. */

import { asText } from "../../../common/json.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";
import { isGlue, trimmed } from "../../../language/words.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import type { Verb } from "../../lexicon.js";
import { type Derive, isExclusion, type Recipe } from "../../tree.js";
import { takeInputs } from "../inputs.js";
import { kindIn } from "../items/evidence.js";
import { readSubject } from "../items/index.js";
import type { Words } from "../words.js";

export interface Part {
  tokens: Token[];
  derives: (Derive | Recipe)[];
  /** The items are wanted too, beside what is worked out from them. */
  alsoLists?: true;
}

const MAX_PARTS = 12;
const ADDED_SUM = `(and|plus|with|including, along with) ?([a|the|their] [grand|running] total|sum|count, how many|much)
  &($, <comma>|<stop>|<name>|there|it|they|that|we|in|to, at the, of $a|<name>)`;

/** Whether the words on each side of an "and" name items of their own, as in "newsletters and mail from Lee". */
function areApart(left: Token[], right: Token[], words: Words, expected: ItemKind | undefined): boolean {
  const [one, other] = [kindIn(left, words.lexicon) ?? expected, kindIn(right, words.lexicon) ?? expected];
  const isSum = (tokens: Token[]): boolean =>
    words.lexicon.verbs.some(({ derives }) => derives && isAt(tokens, 0, `[$a] (${derives})`));
  if (
    !one ||
    !other ||
    says(left, "about|regarding|except|unless|but|apart|besides|other") ||
    isAt(
      right,
      0,
      "not|never|no|$except|only|but|is|are|has|have|it|that|which|with|without|using|from|in|to|whose|where, <word> it|them",
    )
  )
    return false;
  // A webhook's fields can be called anything, so "unless event is ping" is not about the calendar.
  if (
    one.openAt === "" &&
    isAt(right, 0, "if|unless|when [the|its] <word> is|equal~") &&
    !says(right, "my|mail|<channel>")
  )
    return false;
  // In "if this site or that one is down", the first link alone would mean something else.
  if (says(left, "<page> $") && isAt(right, 0, "<page>")) {
    const [first, second] = [left, right].map((tokens) => readSubject(tokens, words, { role: "event" })?.source);
    if (second?.said && first !== second) return false;
  }
  const isAlike =
    other.described && says(right, one.said) && !says(right, other.hints ?? "") && !says(right, "mail|email");
  if (isAlike && !one.described) return false;
  if (one.noun !== other.noun) return !expected && !(says(left, "<repository>") && says(right, "<repository>"));
  if (isSum(right)) return !isSum(left) || says(left, "<channel>");
  if (!one.described) return false;
  const [first, second] = [left, right].map((tokens) => readSubject(tokens, words, { role: "event", kind: one }));
  // "Apart from the one from Lee" narrows what came before. As a lot of its own it would be nearly everything.
  if (second?.test && isExclusion(second.test) && !second.about) return false;
  const opensOne = isAt(right, 0, `[$a] [new] (${one.said}, anything|everything)`) || second?.category !== undefined;
  return (
    Boolean(first?.category) ||
    (opensOne && Boolean(first?.test ?? first?.about) && Boolean(second?.test ?? second?.about))
  );
}

export function splitObject(tokens: Token[], words: Words, expected: ItemKind | undefined): Token[][] {
  const parts: Token[][] = [];
  let start = 0;
  for (let at = 1, tried = 0; at < tokens.length - 1 && tried < MAX_PARTS; at += 1) {
    if (!isAt(tokens, at, "and|or|plus|<comma>") || isAt(tokens, at - 1, "<comma>")) continue;
    // "The Friends & Family sheet" is one name.
    if (tokens[at]?.value === "&" && isAt(tokens, at - 1, "<name> and <name>")) continue;
    const [left, right] = [trimmed(tokens.slice(start, at)), trimmed(tokens.slice(at + 1))];
    const next = right.findIndex((_token, index) => isAt(right, index, "and|or|<comma>"));
    tried += 1;
    const item = right.slice(0, next > 0 ? next : undefined);
    const isOwn = expected !== undefined || kindIn(item, words.lexicon) !== undefined;
    if (left.every(isGlue) || !areApart(left, isOwn ? item : right, words, expected)) continue;
    parts.push(left);
    start = at + 1;
  }
  return [...parts, trimmed(tokens.slice(start))];
}

function deriveBy(verb: Verb, scan: Scan, text: string): Derive | Recipe {
  const before = new Set(scan.taken);
  const params = { ...verb.fixed, ...takeInputs(scan, verb.inputs, text) };
  for (const [name, { isField }] of Object.entries(verb.inputs ?? {})) {
    if (isField && params[name]) params[name] = `{{@path.${asText(params[name])}}}`;
  }
  for (const said of [verb.derives, verb.implies]) scan.takeAll(said);
  const spans = scan.used().filter((token) => !before.has(token));
  return verb.recipe
    ? { kind: "recipe", name: verb.name, params, steps: [], spans }
    : { kind: "derive", verb: verb.name, params, spans };
}

/** "The unpaid rows and their total" are two things to send, and the second is worked out from the first. */
function withAddedSum(object: Token[], words: Words): Part | undefined {
  const added = find(ADDED_SUM, object, {}, 1);
  const before = object.slice(0, added?.start);
  // In "rows with a Total over 500", it is a column.
  if (!added || !kindIn(before, words.lexicon) || isAt(object, added.start + added.tokens.length, "[a|the] <name>"))
    return undefined;
  const tail = new Scan(object.slice(added.start + added.tokens.length));
  const idle = [
    ...added.tokens,
    ...tail.takeAll("grand|running, at the end|bottom|top").flatMap(({ tokens }) => tokens),
  ];
  const [items, sum] = [partOf(before, words, undefined), partOf(tail.rest(), words, undefined)];
  if (items.derives.length > 0 || !sum.derives[0]) return undefined;
  sum.derives[0].spans.push(...idle);
  return { tokens: [...items.tokens, ...sum.tokens], derives: sum.derives, alsoLists: true };
}

/** Takes out "a summary of", "how many" or "the top five". `own` is the order's verb, if that itself works something out. */
export function partOf(object: Token[], words: Words, own: Verb | undefined, opening: Token[] = []): Part {
  const { lexicon, text } = words;
  const summed = own ? undefined : withAddedSum(object, words);
  if (summed) return summed;
  const tokens = own ? [...opening, ...object] : object;
  const scan = new Scan(tokens, opening);
  const kindAt = lexicon.kinds.map(({ said }) => scan.find(said)?.start ?? tokens.length);
  // In "mail about the weekly summary" and "rows with a total over 500" nothing is worked out.
  const testsFrom =
    scan.find("about|regarding|where|whose|with|containing|labelled", undefined, Math.min(...kindAt))?.start ??
    tokens.length;
  const isSaid = (verb: Verb): boolean => {
    const match = verb.derives ? scan.find(verb.derives) : undefined;
    return (
      match !== undefined &&
      !isAt(tokens, match.end, "field|key|anniversary, [<name>] sheet|spreadsheet") &&
      (match.start < testsFrom ||
        isAt(tokens, match.start, "grouped|sorted|ordered|per|by|largest|biggest|highest|lowest|newest|oldest"))
    );
  };
  const said = lexicon.verbs
    .filter((verb) => verb === own || isSaid(verb))
    .sort((a, b) => (a.rank ?? 0) - (b.rank ?? 0));
  const derives = said.map((verb) => deriveBy(verb, scan, text));
  // Putting items in order goes with anything, but of the ways to word them only the first is used.
  const wording = said.findIndex(({ rank = 0 }) => rank >= 0);
  const kept = wording < 0 ? derives : derives.slice(0, wording + 1);
  kept.at(-1)?.spans.push(...derives.slice(kept.length).flatMap(({ spans }) => spans));
  return { tokens: scan.rest(), derives: kept };
}
