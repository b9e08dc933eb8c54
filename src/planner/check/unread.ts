import { asText } from "../../common/json.js";
import { find, isAt, says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import { isWithin, type Span, type Token, wordsOf } from "../../language/tokens.js";
import { isGlue, splitAt, trimmed } from "../../language/words.js";
import type { Lexicon } from "../lexicon.js";
import { allNodes, type Chore } from "../tree.js";

const TOLD_TO_OWNER = "copy|cc|tell|ping|dm|message|notify|alert|warn|remind me";
const OWNER_TOO = "and me (too, as well)";
const CALLED = "can|will (call|hit, post to) a|an [<word>] url";
const NAMES = "webhook|linear|github|sheet|calendar|<channel>|<person>|<address>|<link>|<key>|<repository>";
const MEASURED =
  "?(over|under|above|below|than|least|most|exceed~) <number>, <number> &($unit before|ahead|late|overdue|old|ago)";

export function spansOf(chore: Chore): Span[] {
  return [...chore.spans, ...chore.when.spans, ...allNodes(chore.steps).flatMap(({ spans }) => spans)];
}

/** What the chores do, less the words that they came from. */
export function meaningOf(chores: Chore[]): string {
  return JSON.stringify(
    chores.map(({ when, steps, settings }) => [when.kind === "event" && when, steps, settings]),
    (key, value) => (key === "spans" ? undefined : value),
  );
}

/** Whether the word stands in what the chores do, by itself and not as part of another. */
export function shows(meaning: string, { nouns, value }: Token): boolean {
  const words = (text: string): string =>
    ` ${text
      .toLowerCase()
      .split(/[^\p{L}\d]+/u)
      .filter(Boolean)
      .join(" ")} `;
  const all = words(meaning.replaceAll("\\n", " "));
  return [value, ...nouns].some((form) => all.includes(words(form)));
}

/**
 * The words that name a service, a place or a person of which no chore makes any use, nor quotes. Whatever node or remark
 * took them, the chore is then not the one that was asked for.
 */
export function unusedNamesIn(tokens: Token[], chores: Chore[], lexicon: Lexicon): Token[] {
  const nodes = chores.flatMap(({ steps }) => allNodes(steps));
  if (nodes.some(({ kind }) => kind === "hole" || kind === "opaque")) return [];
  const recipes = nodes.flatMap((node) => (node.kind === "recipe" ? node.name.split("/")[0] : []));
  const ways = lexicon.templates.filter(({ name }) => recipes.includes(name)).map(({ needs, ways }) => [needs, ways]);
  // A model can be told to pick any words out of a text, so those show no use.
  const used = (
    meaningOf(chores).replace(/"fields":\[.*?\]|@result\.fields\.[^"]*/g, "") + JSON.stringify(ways)
  ).toLowerCase();
  const isName = (at: number): boolean =>
    isAt(tokens, at, NAMES) ||
    (used.includes("linear.") && isAt(tokens, at - 1, "in|under <team>")) ||
    isAt(tokens, at, "<team> ticket");
  const orders = nodes.filter((node) => node.kind === "do");
  const reaches = orders.map(({ verb, params }) =>
    Object.values(params).some((value) => asText(value).split(", ").includes("me"))
      ? "me"
      : (lexicon.verb(verb)?.reaches?.who ?? ""),
  );
  const missesOwner = recipes.length === 0 && !nodes.some(({ kind }) => kind === "ask") && !reaches.includes("me");
  const isForOthers = reaches.every((who) => /^(person|channel)$/.test(who));
  const spoken = heldBy(orders.flatMap(({ text, spans }) => (text ? spans : [])));
  const told = isForOthers ? `${TOLD_TO_OWNER}, ${OWNER_TOO}` : OWNER_TOO;
  const owner = missesOwner
    ? tokens.filter((token, at) => (isAt(tokens, at - 1, told) || isAt(tokens, at - 2, "copy to me")) && !spoken(token))
    : [];
  // A set phrase holds its words as one span, where talk is passed over word by word.
  const isHeld = heldBy([
    ...chores.flatMap(({ when, spans }) => [...when.spans, ...spans.filter((span) => !("kind" in span))]),
    ...nodes.flatMap(({ spans }) => spans),
  ]);
  const limits = new Scan(tokens)
    .takeAll(MEASURED)
    .flatMap((match) => match.tokens)
    // "More than 14 days" is 15 or more.
    .filter((token) => !isHeld(token) && !shows(used, { ...token, nouns: [String(Number(token.value) + 1)] }));
  const address =
    used.includes("webhook") || says(tokens, "<link>") ? [] : (find(CALLED, tokens)?.tokens.slice(-1) ?? []);
  return tokens.filter(
    (token, at) =>
      [...owner, ...address, ...limits].includes(token) ||
      (isName(at) &&
        // A mention that opens a message is of Errand itself.
        !(isAt(tokens, at, "^ <person>") && !isAt(tokens, at + 1, "is|has|<plural>")) &&
        !isAt(tokens, at - 1, "not|no|without|of") &&
        !(isAt(tokens, at, "<team>")
          ? shows(used, token)
          : [...token.nouns, token.value.toLowerCase()].some((noun) => used.includes(noun)))),
  );
}

export function heldBy(spans: Span[]): (token: Token) => boolean {
  const exact = new Set(spans.map(({ start }) => start));
  const wide = spans.filter((span) => !("kind" in span));
  return (token) => exact.has(token.start) || isWithin(token, wide);
}

/** The stretches of words that no node holds, and that say something. */
export function unreadIn(tokens: Token[], spans: Span[], text: string): { words: string; start: number }[] {
  const isRead = heldBy(spans);
  return splitAt(tokens, (token) => isRead(token) || token.kind === "stop" || token.kind === "comma")
    .filter((run) => !run.every(isGlue))
    .map((run) => trimmed(run.slice(0, run.findLastIndex((token) => !isGlue(token)) + 1)))
    .map((run) => ({ words: wordsOf(text, run), start: run[0]?.start ?? 0 }));
}
