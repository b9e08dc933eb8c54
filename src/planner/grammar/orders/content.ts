/** The person's own words that an order carries: a message, a title, a link or a row's cells. */

import { asText, type JsonObject } from "../../../common/json.js";
import { capitalize } from "../../../common/words.js";
import { isAt, matchAt, says } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import { plainText, type Token, wordsOf } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values/index.js";
import { trimmed } from "../../../language/words.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { inert } from "../../tree.js";
import type { Clause } from "../clauses/index.js";
import { MESSAGE_NOUNS } from "../clauses/own-words.js";
import { fieldAt } from "../items/known-fields.js";
import { nameOf } from "../items/open-fields.js";
import { putDirectly } from "../phrases/people/asking/question-text.js";

/** After these, quoted words are something to look for or a name, and no message. */
const BEFORE_A_VALUE =
  "contain~|mention~|include~|word|phrase|keyword|subject|title|line|is|are|equals|labelled|tagged|label|from|by|about|than|matching|search|query|without|has|have|or|not|marked|sheet|folder|doc|column|say|says";
const AFTER_A_VALUE =
  "in|as [the|its|their] subject|title|body|name|it|them, sheet|spreadsheet|folder|doc|document|label|column|tab|messages|emails|mail, is|are";
const ASKING_FOR = "ask [them|him|her] for";
const ITEM_WORDS = "mail|email|message|anything|everything|one|post|row|file|meeting|thread|those";
/** Quoted words as a template, in which {version} stands for that field. */
export function withPlaceholders(words: string, hasItem: boolean): string {
  if (!hasItem) return inert(words);
  return words
    .split(/\{\{? ?([\p{L}_][\p{L}\d_. -]{0,60}?) ?\}\}?/u)
    .map((part, at) => (at % 2 ? `{{@item.${part}}}` : inert(part)))
    .join("");
}

/** "Asking them to resend it" is said to them as "Please resend it". Other such phrases only describe a message. */
function addressed(words: string): string {
  const said = words
    .replace(/^(?:asking|reminding|telling|inviting) (?:(?:them|him|her|everyone|people) )?to /i, "Please ")
    .replace(/^ask(?:ing)? (?:(?:them|him|her|everyone|people) )?for (.+?)[.?!]*$/is, "Could I please have $1?")
    .replace(/^reminding me to /i, "")
    .replace(/^thanking (?:them|him|her)\b/i, "Thank you");
  return said === words || / and \p{L}+ing /u.test(said)
    ? ""
    : said.replace(/\b(?:their|his)\b|(?<=have )her\b/g, "your");
}

/** The words that follow "saying" or "remind me to". Blank where they describe a message and don't give it. */
export function dictated({ tokens, text: start }: Clause, text: string, hasItem: boolean): string | undefined {
  if (!start) return undefined;
  const said = tokens.slice(start.at);
  const [first] = said;
  const last = trimmed(said).at(-1);
  if (!first || !last) return "";
  const kept = said.slice(0, said.indexOf(last) + 1);
  if (first === last && first.kind === "quote") return withPlaceholders(first.value, hasItem);
  // Marks and emoji that cling to the message are part of it.
  const before = /[*_~]+$/.exec(text.slice(0, first.start))?.[0] ?? "";
  const after =
    /^[*_~)]*[!?]*/.exec(text.slice(last.end))?.[0].replace(start.cue[0]?.word === "to" ? /\?/g : /^$/, "") ?? "";
  const words = before + wordsOf(text, kept) + plainText(after);
  const isDescribed =
    (isAt(said, 0, "asking|thanking|telling|reminding|inviting") && start.cue.length === 0) ||
    (isAt(tokens, 0, "email|mail|message|dm|write") &&
      !says(tokens.slice(0, start.at), "me") &&
      isAt(said, 0, ASKING_FOR));
  const isQuestion = isAt(said, 0, "what|how|if|whether|who") && start.cue.length === 0;
  const message = isDescribed
    ? addressed(words)
    : isQuestion
      ? putDirectly(words, says(tokens.slice(0, start.at), "me")).questions.join(" ")
      : words;
  return withPlaceholders(/^https?:/.test(message) ? message : capitalize(message), hasItem);
}

/** A quotation that is the message. `isNeeded` says that the order makes no sense without one. */
export function takeQuote(scan: Scan, isNeeded: boolean): string | undefined {
  const { tokens } = scan;
  const isMessage = (token: Token, at: number): boolean => {
    if (
      token.kind !== "quote" ||
      !scan.isFree(token) ||
      (isAt(tokens, at + 1, AFTER_A_VALUE) && scan.isFree(tokens[at + 1]))
    )
      return false;
    if (isAt(tokens, at - 2, "<comma>|with|and title") && isAt(tokens, 0, "$make")) return true;
    if (
      (at < 5 || (isAt(tokens, at - 3, "and") && says(scan.used(), "subject"))) &&
      isAt(tokens, at - 2, "the|this word|line|phrase|text")
    )
      return true;
    if (!scan.isFree(tokens[at - 1])) return true;
    const describesItems =
      isAt(tokens, at - 2, ITEM_WORDS) && scan.isFree(tokens[at - 2]) && !isAt(tokens, at - 3, "a|an|the|this");
    if (isAt(tokens, at - 1, "with|saying")) return isNeeded || !describesItems;
    if (isAt(tokens, at - 3, "<link> that|which say")) return false;
    if (isAt(tokens, at - 2, "that|which say"))
      return !isAt(tokens, at - 3, ITEM_WORDS) || !scan.isFree(tokens[at - 3]) || isAt(tokens, at - 4, "a|an");
    return !isAt(tokens, at - 1, BEFORE_A_VALUE) && !isAt(tokens, at - 1, "new|any");
  };
  const json = tokens.findIndex(({ kind, value }) => kind === "word" && value.startsWith("{"));
  const at = json < 0 ? tokens.findLastIndex(isMessage) : json;
  const quote = tokens[at];
  if (!quote) return undefined;
  const lead = `[with] [the|this|a] [following] (${MESSAGE_NOUNS}, words|title|name|comment|line|body) [<colon>], saying|reading|$named, that|which say|read`;
  const cue = [3, 2, 1].map((back) => matchAt(lead, tokens, at - back, scan)).find((match) => match?.end === at);
  scan.use([...(cue?.tokens ?? []), quote]);
  return quote.value;
}

/** "With Session “Juniors” and Fee 35", as the input that takes a row's cells. */
export function takeCells(scan: Scan, input: string, text: string): JsonObject {
  const pairs = scan.takeAll(
    'with|and|<comma> [the] &<name> _ [column] ((<colon>|"=", set to) _, [as|of] &<quote>|<number> _) &($, and|<comma>|to|in)',
    (tokens, at) => [
      ...readerOf("name", text)(tokens, at),
      ...(isAt(tokens, at - 1, '"="') ? readerOf("phrase", text)(tokens, at) : []),
    ],
  );
  const cells = pairs.map(({ values }) => [asText(values[0]), withPlaceholders(asText(values[1]), true)]);
  return cells.length > 0 ? { [input]: Object.fromEntries(cells) } : {};
}

/** "Its subject to the Name column": the cells that are to hold an item's fields. */
export function takeColumns(scan: Scan, kind: ItemKind, text: string): JsonObject {
  const { tokens } = scan;
  const cells: JsonObject = {};
  for (const at of tokens.keys()) {
    const field = kind.openAt === undefined ? fieldAt(scan, at, kind) : undefined;
    const lead = field && matchAt("to|in|into|under|as [the|its|my]", tokens, field.match.end);
    const end = lead
      ? [1, 2, 3].map((more) => lead.end + more).find((next) => isAt(tokens, next, "column"))
      : undefined;
    if (!field || !lead || !end || says(tokens.slice(lead.end, end), "sheet|spreadsheet|and")) continue;
    cells[nameOf(tokens.slice(lead.end, end), text)] = `{{@item.${field.key}}}`;
    scan.use(tokens.slice(at - Number(isAt(tokens, at - 1, "the|its|their")), end + 1));
  }
  return cells;
}

/** "Called Update the CRM". A field's name, as in "named after the subject", is no title. */
export function takeTitle(scan: Scan, text: string, isAlone: boolean): string | undefined {
  const cue = scan.find("$named &<name>|<number>") ?? (isAlone ? scan.find("?(put|add) &<name>") : undefined);
  if (!cue) return undefined;
  const rest = scan.tokens.slice(cue.end);
  const end = rest.findIndex(
    (token, at) =>
      !scan.isFree(token) || isAt(rest, at, "<comma>, for each|every|any|new, on|to|in my|the .. task|todo|list"),
  );
  const title = trimmed(rest.slice(0, end < 0 ? undefined : end));
  scan.use([...cue.tokens, ...title]);
  return inert(wordsOf(text, title));
}

/** "With our pricing page, https://…": the link is the message, and the words before it only say what it is. */
export function takeLink(scan: Scan): string | undefined {
  const link = scan.find("<link>");
  // Of a feed, it is the entries that are wanted.
  if (!link || isAt(link.tokens, 0, "<feed>")) return undefined;
  const from = scan.tokens.findLastIndex(
    (token, at) => at < link.start && (!scan.isFree(token) || token.word === "with"),
  );
  const between = scan.tokens.slice(from + 1, link.start);
  if (between.length > 7 || between.some(({ word }) => word === "of" || word === "from" || word === "text"))
    return undefined;
  scan.use([...between, ...link.tokens]);
  return link.tokens[0]?.value;
}
