/** The kind of item that an order is about, as far as its own words tell. */

import { isAt } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import type { Clause } from "../clauses/index.js";
import { kindIn } from "../items/evidence.js";
import { readSubject } from "../items/index.js";
import type { Words } from "../words.js";
import { controlOf, verbsFor } from "./meanings.js";

/** The kind that all readings of an order need, as "archive" needs mail. */
export function kindTakenBy(clause: Clause, words: Words): ItemKind | undefined {
  const verbs = clause.role === "order" && !controlOf(clause) ? verbsFor(clause, words, undefined) : [];
  const [best] = verbs;
  const close = verbs.filter(({ match }) => match.weight >= (best?.match.weight ?? 0));
  return close.every(({ verb }) => verb.takes === best?.verb.takes) ? best?.verb.takes : undefined;
}

/** A service may have several kinds that go by the same words, and only reading the words tells which is meant. */
export function kindMeant(tokens: Token[], words: Words, isTimed: boolean): ItemKind | undefined {
  const kind = kindIn(tokens, words.lexicon);
  if (!kind || kind.openAt !== undefined) return kind;
  const serviceOf = ({ name }: { name: string }): string => name.split(".")[0] ?? name;
  const services = words.lexicon.sources.filter(({ gives }) => gives === kind).map(serviceOf);
  const sources = words.lexicon.sources.filter((source) => services.includes(serviceOf(source)));
  if (sources.every(({ gives }) => gives === kind)) return kind;
  const role = isTimed ? "read" : "event";
  return readSubject(tokens, { ...words, lexicon: { ...words.lexicon, sources } }, { role })?.source.gives ?? kind;
}

/** The kind that an order's own words point to. Its recipients point to none. */
export function kindOfObject({ tokens, text }: Clause, words: Words, isTimed = false): ItemKind | undefined {
  const own = tokens.slice(1, text?.at);
  const isSource = (at: number): boolean =>
    isAt(own, at - 1, "of|from|messages|posts") ||
    isAt(own, at - 2, "message|post in") ||
    (at === 0 && isAt(tokens, 0, "summarize|recap|mirror"));
  const isMedium = (at: number): boolean =>
    isAt(own, at, "slack|email|mail|message|dm") &&
    isAt(own, at - 1, "a|an|on|in|by|via|slack|my") &&
    !isAt(own, at + 1, "from|messages, message from|in") &&
    own[at]?.nouns.length === 1;
  return kindMeant(
    own.filter(({ kind }, at) => (kind === "channel" || kind === "address" ? isSource(at) : !isMedium(at))),
    words,
    isTimed,
  );
}
