/** What an order carries: the person's own words, some of the item's fields, or an earlier result. */

import { asText, type JsonObject } from "../../../common/json.js";
import { capitalize } from "../../../common/words.js";
import { isAt, matchAt, says } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import { plainText, type Token, wordsOf } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values/index.js";
import { isGlue, trimmed } from "../../../language/words.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { inert } from "../../tree.js";
import type { Clause } from "../clauses/index.js";
import { MESSAGE_NOUNS } from "../clauses/own-words.js";
import { comparisonAt } from "../items/comparing.js";
import { nameEnds, nameOf } from "../items/open-fields.js";
import { fieldAt } from "../items/tests.js";
import { putDirectly } from "../phrases/people/asking/question-text.js";

/** After these, quoted words are something to look for or a name, and no message. */
const BEFORE_A_VALUE =
  "contain~|mention~|include~|word|phrase|keyword|subject|title|line|is|are|equals|labelled|tagged|label|from|by|about|than|matching|search|query|without|has|have|or|not|marked|sheet|folder|doc|column|say|says";
const AFTER_A_VALUE =
  "in|as [the|its|their] subject|title|body|name|it|them, sheet|spreadsheet|folder|doc|document|label|column|tab|messages|emails|mail, is|are";
const ASKING_FOR = "ask [them|him|her] for";
const ITEM_WORDS = "mail|email|message|anything|everything|one|post|row|file|meeting|thread|those";
const MADE = "ticket|issue|task|doc|document|folder|draft|row|file";
/** A paper holds one of these, where other lone nouns name the paper itself. */
const STATED = "pay|salary|balance|date|deadline|number|reference|amount|total|cost|fee|premium|tax|vat|reading|usage";
const THE_REST =
  "([all] [the|its|their|any] [other|full] detail|data|info|information, the rest, everything else) &($, <comma>|<stop>|and|in|into|to)";
const RESULT = `what [was|is|you|got|has] [been] saved|filed, [the|their] (file name, filename, name of the file), [the|a|its|that] [new|linear|github] (${MADE} link|url|number|id|key|identifier, link|url to|of|for the|that [new|linear|github] ${MADE}, link|url|identifier [to it]), the|its|that [new|linear|github] ${MADE}`;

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

interface Shown {
  show: string[];
  /** Details that the item has no field for, which a model would have to find in it. */
  unknown: string[];
}

interface Showing {
  /** An earlier order made something, which "the link" then means. */
  made: boolean;
  /** An event has brought one item. */
  isOfOne: boolean;
  mayLead: boolean;
}

function shownAt(
  scan: Scan,
  at: number,
  kind: ItemKind,
  text: string,
  { made, isOfOne }: Showing,
): { name: string; end: number; known: boolean } | undefined {
  const { tokens } = scan;
  for (const [name, { calledOfOne }] of isOfOne ? Object.entries(kind.fields) : []) {
    const said =
      calledOfOne &&
      matchAt(`(the|its|their [${kind.noun}]) (${calledOfOne}) !(for|of today|tomorrow)`, tokens, at, scan);
    if (said) return { name, end: said.end, known: true };
  }
  for (const [said, name] of isOfOne ? Object.entries(kind.answers ?? {}) : []) {
    const asked = matchAt(said, tokens, at, scan);
    if (asked) return { name, end: asked.end, known: true };
  }
  // In "each reviewer who has one waiting", the word asks for no name.
  if (isAt(tokens, at - 1, "reviewer|assignee|author|owner|everyone|anyone who|whos")) return undefined;
  const result = made ? matchAt(RESULT, tokens, at, scan) : undefined;
  const owner = `[the|its|their|a|an|each] [[the] (${kind.said})]`;
  if (
    isAt(tokens, at, `the|that (${kind.said}, ${kind.noun}, figure|total|number|result) &($, in|to|into|and)`) &&
    !(isOfOne && isAt(tokens, at - 1, "and|<comma> the total")) &&
    !(kind.openAt === "" && isAt(tokens, at + 1, "total")) &&
    !result
  )
    return undefined;
  const starts = [
    matchAt(owner, tokens, at, scan)?.end ?? at,
    matchAt("the|its|their|there|a|an|each", tokens, at, scan)?.end ?? at,
  ];
  const field = starts.map((start) => fieldAt(scan, start, kind)).find(Boolean);
  const whose =
    field && matchAt(`of|to|from the|each|that [original] (${kind.said}), [back] to it`, tokens, field.match.end, scan);
  // A noun that is left unread, as in "from each PDF", also says which items are meant.
  const of = whose?.tokens.includes(tokens[whose.end - 1] as Token) ? whose : undefined;
  if (result && result.end >= (of?.end ?? field?.match.end ?? 0))
    return { name: "@result", end: result.end, known: true };
  if (field && !comparisonAt(scan, field.match.end, field.field.type, text))
    return {
      name: field.key,
      end: of?.end ?? field.match.end + Number(isAt(tokens, field.match.end, "field")),
      known: true,
    };
  // In "each submission's name", the first noun is the item itself.
  const isOfItem =
    isAt(tokens, at, "each|every, the submission|form|entry|payload|request") &&
    /['’]s$/.test(tokens[at + 1]?.value ?? "");
  const start = isOfItem ? at + 2 : (starts[1] ?? at);
  // Among the fields of a webhook or a row, "summary" is one more.
  const isListed = isAt(tokens, start - 1, "and|<comma>") || isAt(tokens, start - 1, "the <word> and|<comma> <word>");
  if (
    kind.openAt !== undefined &&
    isListed &&
    isAt(tokens, start, "summary|alert|answer|item &($, and|<comma>|<stop>|in|to|into)")
  )
    return { name: tokens[start]?.value ?? "", end: start + 1, known: true };
  const [end] = field
    ? []
    : nameEnds(
        scan,
        start,
        isAt(tokens, start + 1, "name|title|id|type|level") && kind.openAt === ""
          ? kind.said
          : `${kind.said}, notification|alert|reminder|dm|summary|slack|detail|new|list|data|answer|people|whole|entire`,
      );
  if (
    !end ||
    tokens[start]?.kind === "quote" ||
    [end, end - 1].some((from) => from > start && comparisonAt(scan, from, "open", text))
  )
    return undefined;
  if (isAt(tokens, end, "sheet|spreadsheet|folder|doc|tab")) return undefined;
  return {
    name: nameOf(tokens.slice(start, end), text),
    end: end + Number(isAt(tokens, end, "column|field")),
    known: kind.openAt !== undefined,
  };
}

function listedAt(scan: Scan, at: number, { fields, openAt }: ItemKind): ReturnType<typeof shownAt> {
  const rest = openAt === "" ? matchAt(THE_REST, scan.tokens, at, scan) : undefined;
  if (rest) return { name: "@default", end: rest.end, known: true };
  for (const [name, { calledInList }] of Object.entries(fields)) {
    const said = calledInList && matchAt(`(${calledInList}) &($, <comma>|and|in|into|to)`, scan.tokens, at, scan);
    if (said) return { name, end: said.end, known: true };
  }
  return undefined;
}

/** "The name, company and email". */
export function takeShown(scan: Scan, kind: ItemKind, text: string, showing: Showing): Shown | undefined {
  const { tokens } = scan;
  for (let at = 1; at < tokens.length; at += 1) {
    const cue = matchAt(
      "(with|including|include|containing|showing|listing|saying|using|use|just|only, $named after|with|for) [just|only] [the field|column] [<colon>], <colon>|<bracket>, <comma> &(<word> (<comma> <word>, and <word> $))",
      tokens,
      at,
      scan,
    );
    const isFirst =
      scan.isFree(tokens[at]) &&
      tokens.slice(0, at).every((token) => !scan.isFree(token) || isGlue(token)) &&
      showing.mayLead;
    if ((!cue && !isFirst) || isAt(tokens, at - 1, "has|is <colon>")) continue;
    const entries: NonNullable<ReturnType<typeof shownAt>>[] = [];
    for (let next: number | undefined = cue?.end ?? at; next !== undefined && entries.length < 30; ) {
      const entry: ReturnType<typeof shownAt> =
        (entries.length > 0 ? listedAt(scan, next, kind) : undefined) ?? shownAt(scan, next, kind, text, showing);
      if (entry) entries.push(entry);
      next = entry && matchAt("<comma> [and], and|plus", tokens, entry.end, scan)?.end;
    }
    const [first, last] = [entries[0], entries.at(-1)];
    if (!first || !last || (!cue && kind.openAt === undefined && !first.known && isAt(tokens, last.end, kind.said)))
      continue;
    if (isAt(tokens, at, "<comma>") && (entries.length < 2 || entries.some(({ known }) => !known))) continue;
    // In "the late rows", the word says which rows.
    if (!cue && kind.openAt && isAt(tokens, last.end, kind.said) && (tokens[last.end]?.nouns.length ?? 0) > 1) continue;
    const isOpen = !kind.fields[first.name] && first.name !== "@result";
    const isIntroduced =
      isAt(tokens, cue?.end ?? at, "the|its|their") ||
      isAt(
        tokens,
        last.end - 1,
        `column|field|<key>|<path>${kind.openAt === "" ? ", <domain> &($, in|to|and)" : ""}`,
      ) ||
      (cue && cue.tokens.length > 1);
    // In "the unpaid invoices in that sheet", and "with amount due", the words name rows or test them.
    const isPlural =
      (tokens[last.end - 1]?.nouns.length ?? 0) > 1 && !isAt(tokens, last.end - 1, "<name>|column|field");
    const isStated = kind.described && showing.isOfOne && isIntroduced && isAt(tokens, last.end - 1, STATED);
    const namesItems =
      isOpen &&
      !isStated &&
      (entries.length === 1
        ? !isIntroduced || isPlural || !first.known
        : !entries.some(({ known }) => known) && !isIntroduced && !(kind.files && says(tokens, "sheet|spreadsheet")));
    if (
      namesItems ||
      isAt(tokens, last.end, "<quote>|<address>|ones") ||
      isAt(tokens, (cue?.end ?? at) + 1, "most|highest|largest|lowest")
    )
      continue;
    scan.use(tokens.slice(at, last.end));
    scan.take("[field] as|in the|its|their title|name|subject|description|body");
    const isOfPaper = kind.files !== undefined && /\b(pdfs?|attach\w+)\b/i.test(text);
    // Beside a paper's other details, "the date" is the paper's own, and not when it came.
    const isDate = (name: string, end: number): boolean =>
      isOfPaper && kind.fields[name]?.type === "date" && tokens[end - 1]?.word === "date";
    for (const entry of entries)
      if (isDate(entry.name, entry.end)) Object.assign(entry, { name: "date", known: false });
    const isPicked = ({ known, name }: (typeof entries)[number]): boolean =>
      !known || (kind.fields[name]?.isGuess === true && (entries.some((each) => !each.known) || isOfPaper));
    return {
      show: entries.filter((entry) => !isPicked(entry)).map(({ name }) => name),
      unknown: entries.filter(isPicked).map(({ name }) => name),
    };
  }
  return undefined;
}
