/** The reader for each type of value that an input or a field can declare. */

import type { Json } from "../../common/json.js";
import type { ValueType } from "../../workflow/catalog/wording.js";
import { isAt, matchAt } from "../patterns.js";
import { isPunctuation, tokenize, wordsOf } from "../tokens.js";
import { isFunctionWord, trimmed, wordSet } from "../words.js";
import { activity } from "./activity.js";
import { bareName, MAX_NAME_WORDS, namedAddress, repository } from "./names.js";
import { number } from "./numbers.js";
import { either, mapped, ofKind, type Reader } from "./reader.js";
import { day, length, moment, until, writtenDate } from "./times.js";

/** Said with no capital, these are a sort of person and nobody's name. */
const ROLES = wordSet(`
  customer client boss manager candidate applicant recruiter vendor supplier student teacher investor founder partner user
  person team family work school bank support sales marketing management staff mom mum dad wife husband landlord ceo cfo cto outside
  inside home today yesterday last mail email message new`);
const AFTER_A_PHRASE = "and|or|but|then|in|on|at|for|to|from|with|when|if|that|again|anymore|please";

const thumb: Reader = (tokens, at) =>
  isAt(tokens, at, "thumb up|down") ? [{ value: `:thumbs${tokens[at + 1]?.word}:`, end: at + 2 }] : [];

function asEmoji(name: Json): string {
  const bare = String(name).toLowerCase().replace(/^:|:$/g, "");
  return `:${bare.replace(/^thumbs[ -]/, "thumbs").replaceAll(" ", "_")}:`;
}

const range: Reader = (tokens, at) =>
  isAt(tokens, at, "<range>") ? [{ value: tokens[at]?.value ?? "", end: at + 1 }] : [];

function readersFor(text: string): Record<ValueType, Reader> {
  const name = bareName(text);
  const words: Reader = (tokens, at) => {
    const said = trimmed(tokens.slice(at));
    const [only, more] = said;
    if (only?.kind === "quote" && (!more || isPunctuation(more) || isFunctionWord(more)))
      return [{ value: only.value, end: tokens.indexOf(only) + 1 }];
    return only ? [{ value: wordsOf(text, said), end: tokens.length }] : [];
  };
  const proper: Reader = (tokens, at) => (isAt(tokens, at, "<name>") ? name(tokens, at) : []);
  // "The CEO" and "Applicants send…" are sorts of people, although they have capitals.
  const personal: Reader = (tokens, at) => {
    const isRole =
      isAt(tokens, at - 1, "the|my|our") && ROLES.has(tokens[at]?.word ?? "") && !isAt(tokens, at + 1, "<name>");
    const isPlural = (tokens[at]?.nouns.length ?? 0) > 1 && ["send", "write"].includes(tokens[at + 1]?.word ?? "");
    return isRole || isPlural ? [] : proper(tokens, at);
  };
  // "At least 5 reactions" counts them.
  const emojiName: Reader = (tokens, at) =>
    isAt(tokens, at, "[at] least") || isAt(tokens, at - 1, "least|than|over <number>") ? [] : name(tokens, at);
  const quote = ofKind("quote");
  return {
    words,
    phrase: either(quote, (tokens, at) => {
      const ahead = tokens.slice(at, at + MAX_NAME_WORDS + 1);
      const length = ahead.findIndex(
        (token, index) => !["word", "number"].includes(token.kind) || isAt(ahead, index, AFTER_A_PHRASE),
      );
      const end = length < 0 && ahead.length <= MAX_NAME_WORDS ? tokens.length : at + length;
      return end > at && !isAt(tokens, at, "$a|it|something|anything|as|i")
        ? [{ value: wordsOf(text, tokens.slice(at, end)), end }]
        : [];
    }),
    quote,
    name: either(quote, ofKind("link"), name),
    activity: either(quote, activity(text)),
    proper: either(quote, proper),
    status: either(quote, (tokens, at) => {
      const linked = matchAt("(<name> for|on, !from|of <name> to) <name> [<name>]", tokens, at);
      return linked ? [{ value: wordsOf(text, linked.tokens), end: linked.end }] : proper(tokens, at);
    }),
    who: either(namedAddress, ofKind("address", "domain", "person", "quote"), personal),
    key: (tokens, at) =>
      isAt(tokens, at, "<domain>|<path>|<key>") ? [{ value: tokens[at]?.value ?? "", end: at + 1 }] : [],
    word: (tokens, at) =>
      name(tokens, at).filter(
        ({ value, end }) =>
          end === at + 1 &&
          /^\p{Ll}.*[^s]$/u.test(String(value)) &&
          !ROLES.has(String(value)) &&
          !isAt(tokens, at, "people"),
      ),
    antecedent: (tokens, at) => {
      const [person, another] = isAt(tokens, at, "his|her|their|him|them")
        ? tokenize(text).filter(({ kind }) => kind === "person")
        : [];
      return person && !another ? [{ value: person.value, end: at + 1 }] : [];
    },
    sender: either(namedAddress, ofKind("address", "domain")),
    address: either(namedAddress, ofKind("address")),
    channel: ofKind("channel"),
    person: either(ofKind("person"), proper),
    emoji: either(ofKind("emoji"), thumb, mapped(either(quote, emojiName), asEmoji)),
    link: either(
      ofKind("link"),
      mapped(ofKind("domain"), (domain) => `https://${domain}`),
    ),
    repository: (tokens, at) =>
      (isAt(tokens, at, "<repository>") ? repository : either(repository, quote, name))(tokens, at),
    number,
    minutes: length,
    days: mapped(length, (minutes) => Math.ceil(Number(minutes) / 1440)),
    span: mapped(length, (minutes) => Number(minutes) / 1440),
    day,
    date: writtenDate(text),
    moment,
    until,
    range,
  };
}

export let last: { text: string; readers: Record<ValueType, Reader> } | undefined;

/** Reads values of a type out of the tokens of `text`. */
export function readerOf(type: ValueType, text: string): Reader {
  if (last?.text !== text) last = { text, readers: readersFor(text) };
  return last.readers[type];
}
