/** Every value that names, counts or addresses is taken from the request, and not from the model. */

import { asText, type Json } from "../../common/json.js";
import { quote } from "../../common/words.js";
import { says } from "../../language/patterns.js";
import { isPunctuation, type Token, tokenize, wordsOf } from "../../language/tokens.js";
import { readerOf } from "../../language/values/index.js";
import { isCapitalized, isGlue } from "../../language/words.js";
import type { ItemKind, ValueType } from "../../workflow/catalog/wording.js";
import { fieldCalled } from "../compile/scope.js";
import { inert } from "../tree.js";
import { locate, type Part } from "./excerpts.js";
import { reject } from "./reply.js";

/** What a node can speak of. `result` holds the names of the last result's details. */
export type AtHand = { kind?: ItemKind | undefined; result?: string[] | undefined };

const NAMES: ValueType[] = ["name", "proper", "word", "who", "sender", "address", "person", "words", "quote"];
export const FIELD = /\{\{\s*(?:@?item\.|@)?([^{}]+?)\s*\}\}/g;

/** A name, a number, a quotation, or anything that can be written to. */
export function isValue(token: Token, before: Token | undefined): boolean {
  const opens = !before || before.kind === "stop" || before.kind === "colon";
  return token.kind === "word" ? /\d/.test(token.value) || (isCapitalized(token) && !opens) : !isPunctuation(token);
}

/** The tokens that say it, from the node's own words if they are there. */
export function found(value: string, { words, tokens, used }: Part): Token[] {
  const own = locate(value, words);
  const said = own.length > 0 ? own : locate(value, tokens);
  used.push(...said);
  return said;
}

/** The request's own value for one that the model gave. Undefined when the person did not say it. */
export function grounded(value: string, type: ValueType, part: Part): Json | undefined {
  const { tokens, words, request, used } = part;
  if (NAMES.includes(type)) {
    const [first, ...more] = found(value, part);
    if (!first || first.kind === "quote" || more.some(({ kind }) => kind === "quote"))
      return first && inert(locate(first.value, tokenize(value)).length > 0 && !more[0] ? first.value : value);
    return more.length === 0 && first.kind !== "word"
      ? first.value
      : inert(
          wordsOf(request.text, tokens.slice(tokens.indexOf(first), tokens.indexOf(more.at(-1) ?? first) + 1)),
        ).replace(/['’]s$/, value.match(/['’]s$/)?.[0] ?? "");
  }
  const key = (each: Json | undefined): string =>
    asText(each)
      .replace(/^#|\/$/g, "")
      .toLowerCase();
  const wanted = [
    value,
    ...readerOf(type, value)(tokenize(value), 0)
      .slice(0, 1)
      .map((read) => read.value),
  ].map(key);
  const read = readerOf(type, request.text);
  for (const at of [...words, ...tokens].map((token) => tokens.indexOf(token))) {
    const match = read(tokens, at).find((each) => wanted.includes(key(each.value)));
    if (match && used.push(...tokens.slice(at, match.end))) return match.value;
  }
  const name = value.replace(/^#/, "").toLowerCase();
  return type === "channel" && /^[\w-]+$/.test(name) && found(`${name} channel`, part)[0] ? `#${name}` : undefined;
}

/** A field of the items, a column that the request names, or a detail of the last result. */
export function fieldFor(name: string, { kind, result }: AtHand, part: Part): string {
  const detail = name.replace(/^result\.(fields\.)?/, "");
  if (result?.includes(detail)) return found(detail, part) && `@result.fields.${detail}`;
  if (result && /^result(\.(text|url|link))?$/.test(name)) return "@result";
  const said = found(name, part);
  const key = kind && (kind.openAt === undefined || Object.hasOwn(kind.fields, name)) && fieldCalled(name, kind);
  if (key) return key;
  if (kind?.openAt !== undefined && said.length > 0 && !/["'{}@]/.test(name)) return name;
  return reject(`There is no field ${quote(name)} here. There is: ${Object.keys(kind?.fields ?? {}).join(", ")}.`);
}

/** The model may phrase a message, but whoever and whatever it names must be in the request. */
export function groundedText(text: string, hand: AtHand, part: Part, resultAt = "text"): string {
  return text
    .split(FIELD)
    .map((piece, at) => {
      if (at % 2 === 1) {
        const field = fieldFor(piece, hand, part);
        return field === "@result" ? `{{@result.${resultAt}}}` : `{{${field.startsWith("@") ? "" : "@item."}${field}}}`;
      }
      const own = tokenize(piece.replace(/["“”„`[\]]/g, " "));
      for (const [index, token] of found(piece, part).length > 0 ? [] : own.entries()) {
        // A capital opens any sentence, but a word that stands alone with one is a name.
        const isLone = text.trim() === token.value && isCapitalized(token) && !isGlue(token);
        const isNamed = isLone || (isValue(token, own[index - 1]) && token.kind !== "emoji");
        const said = isNamed ? found(token.value, part) : isGlue(token) ? [] : locate(token.value, part.words);
        if (isNamed && said.length === 0) reject(`The request does not say ${quote(token.value)}.`);
        // One word in common does not carry a whole quotation.
        if (said[0]?.kind === "quote") part.used.splice(0, Infinity, ...part.used.filter((each) => each !== said[0]));
      }
      const stray = piece.match(/<[@#!][^<>]*>/g)?.find((markup) => !part.request.text.includes(markup));
      return stray ? reject(`The request does not say ${quote(stray)}.`) : inert(piece);
    })
    .join("");
}

/** A person in the item is written to only when the words speak of them. */
export function personIn(name: string, root: string, hand: AtHand, part: Part): string {
  const key = fieldFor(name, hand, part);
  const field = hand.kind?.fields[key];
  const isSpoken = says(part.words, `them|him|her|whoever|back|person|people, ${field?.called ?? "author"}`);
  const isPerson = field?.type === "who" || key === "email";
  if (field ? !isPerson || !(isSpoken || hand.kind?.isPerson) : key.startsWith("@"))
    reject(`The request does not say to write to the ${quote(name)}.`);
  return `{{@${root}.${key}}}`;
}
