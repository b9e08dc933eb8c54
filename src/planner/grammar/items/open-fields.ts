/** Tests on fields that only the person knows the names of: a sheet's columns, and the keys of a webhook's body. */

import { isAt, matchAt, says } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values/index.js";
import { isCapitalized, isFunctionWord, isManner } from "../../../language/words.js";
import type { FieldOperator, ItemKind } from "../../../workflow/catalog/wording.js";
import { not } from "../../tree.js";
import { isParticiple } from "../clauses/voice.js";
import { SOON } from "../phrases/rows/distances.js";
import { bareComparisonAt, type Comparator, compareWith, comparisonAt, valuesOf } from "./comparing.js";
import { type Island, islandOf, testFor } from "./islands.js";

const MAX_WORDS = 3;
const MAX_ASIDE = 9;
const INTRODUCING =
  "where|whose|with|if|when|whenever|unless|and|or|but|its|their|has|have|having|only|report|show|webhook|payload|<comma>";
/** What happens on a date, and so hints at its column. */
export const DATED = "due|expire~|renew~|start~|end~|begin~|scheduled|ship~|close~|lapse~|dated";

const ABSENT =
  "[who] [$be|will] [be] (off [work|sick], away|absent|ooo, !run~ out [of [the] office], on leave|holiday|vacation|pto)";

const AGAINST: [FieldOperator, string][] = [
  ["gte", "at least, reach~, at or above|over"],
  ["lte", "at most, at or below|under"],
  ["gt", "over|above|exceed~, more|greater|higher|bigger|larger than|then"],
  ["lt", "below, !<name> under, less|fewer|lower|smaller than|then"],
];
/** "Today's rows" and "in the last 7 days" go by a row's own date. */
const OF_DAY: Comparator[] = [
  { said: "[has|have|with] today (date, &(row|entry))", op: "days", value: () => [0, 0] },
  { said: "[has|have|with] tomorrow (date, &(row|entry))", op: "days", value: () => [1, 1] },
  { said: "[has|have|with] yesterday (date, &(row|entry))", op: "days", value: () => [-1, -1] },
  { said: "for|from|over the last|past _", op: "days", type: "days", value: ([days]) => [-Number(days), 0] },
  { said: "for|over the next|coming _", op: "days", type: "days", value: ([days]) => [0, Number(days)] },
  { said: "coming up &(and|<comma>|<stop>, $)", op: "days", value: () => [0, SOON] },
];
const OF_ROWS = "unpaid|paid|open|closed|pending|active|outstanding|late|overdue";
const BECOMING = "change~|move~|switch~|flip~|go~|turn~|set to, become~";
/** A value with no column named is a state: "marked Paid", "not Done", "moves to Won". */
const STATE = `[not] marked [as] _, (not [yet], still, ${BECOMING}) [status] &<name>|<quote> _, not [yet] &(done|complete|completed|finished|closed|approved|signed|shipped|sent|received|resolved|cancelled) _ [yet]`;

/** How far a field's name can reach from here, the longest first. */
export function nameEnds(scan: Scan, at: number, barred: string): number[] {
  const { tokens } = scan;
  if (tokens[at]?.kind === "quote" && scan.isFree(tokens[at])) return [at + 1];
  const ends: number[] = [];
  for (let end = at; end < at + MAX_WORDS; end += 1) {
    const token = tokens[end];
    if (
      !scan.isFree(token) ||
      (token.kind !== "word" && token.kind !== "domain") ||
      isAt(tokens, end, "column|field|empty|blank|missing|care|if|when|whenever|where|whose|which|what, !<word> the")
    )
      break;
    if (!isCapitalized(token) && (isFunctionWord(token) || isManner(token) || isAt(tokens, end, barred))) break;
    ends.unshift(end + 1);
  }
  return ends;
}

export function nameOf(tokens: Token[], text: string): string {
  return tokens[0]?.kind === "quote" ? tokens[0].value : wordsOf(text, tokens).replace(/['’]s$/, "");
}

function isIntroduced(tokens: Token[], at: number): boolean {
  const before = at - Number(isAt(tokens, at - 1, "the|a|an|column|field"));
  return (
    before <= 0 ||
    isAt(tokens, before - 1, INTRODUCING) ||
    isAt(tokens, at, "<name>") ||
    isAt(tokens, at + 1, "column|field")
  );
}

/** "Spent is more than Allocated" compares two cells of a row. */
function columnAgainst(
  scan: Scan,
  at: number,
  text: string,
): { op: FieldOperator; value: string; end: number } | undefined {
  // "Reorder level" goes on in small letters, to the end of its clause.
  const goesOn = (end: number): boolean =>
    nameEnds(scan, end, "today|again|now").includes(end + 1) &&
    (!scan.tokens[end + 1] || isAt(scan.tokens, end + 1, "in|and|<comma>|<stop>"));
  for (const [op, said] of AGAINST) {
    const match = matchAt(
      `[column] [$be|go~|get~|rise~|drop~|fall~] (${said}) [the|its|their] &<name>`,
      scan.tokens,
      at,
      scan,
    );
    const [named] = match ? nameEnds(scan, match.end, "<word>") : [];
    const end = named && named + Number(goesOn(named));
    if (match && end) return { op, value: `{{@item.${nameOf(scan.tokens.slice(match.end, end), text)}}}`, end };
  }
  return undefined;
}

function named(scan: Scan, at: number, text: string, barred: string, kind: ItemKind): Island | undefined {
  const { tokens } = scan;
  const isOwner =
    !isAt(tokens, at, "<name>|<quote>") && isAt(tokens, at + 1, "<name>") && !isAt(tokens, at - 2, "has|have the|a");
  // "Unpaid invoices" are rows in some state, and no column.
  const namesRows =
    Boolean(kind.openAt) && !isAt(tokens, at, "<name>") && isAt(tokens, at, `${OF_ROWS} <plural>|${OF_ROWS}, unpaid`);
  // "Event" and "service" often only speak of the call, but one that is given a value is a key of its body.
  const isKey = kind.openAt === "" && isAt(tokens, at, '!a|an <word> is|equal~|"="');
  const ends =
    isIntroduced(tokens, at) && !isOwner && !namesRows && !isAt(tokens, at, "today|tomorrow|yesterday date|row|entry")
      ? nameEnds(scan, at, isKey ? kind.said : barred)
      : [];
  const target = (end: number): { field: string; open: true } => ({
    field: nameOf(tokens.slice(at, end), text),
    open: true,
  });
  for (const end of ends.toReversed()) {
    // "The Quantity of anything in the Stock sheet is under 5".
    const isAside = (index: number): boolean =>
      !scan.isFree(tokens[index]) || isAt(tokens, index, `of|in|for|on|$a|something|anything|row|entry|item`);
    // With no "a" before it, "if stock in the sheet falls under 5" names a column, and not a row.
    const isMeasure =
      says(tokens.slice(0, at), "(^, if|when|whenever) [the|our|my] $") &&
      tokens[end - 1]?.nouns.length === 1 &&
      says(tokens.slice(end), "go~|drop~|fall~|dip~|rise~|climb~|get~|is under|below|over|above <number>");
    let from = end;
    while (
      (isAt(tokens, at, "<name>") || isMeasure) &&
      isAt(tokens, end, "of|in|for|on") &&
      from < end + MAX_ASIDE &&
      tokens[from] &&
      isAside(from)
    )
      from += 1;
    // In "Students with Attendance below 80", the first word names the rows.
    if (isAt(tokens, end, "with|having [a|an] <name>") && (tokens[end - 1]?.nouns.length ?? 0) > 1) return undefined;
    const against = kind.openAt ? (columnAgainst(scan, end, text) ?? columnAgainst(scan, from, text)) : undefined;
    if (against) {
      scan.use(tokens.slice(at, against.end));
      return { start: at, end: against.end, test: { ...target(end), op: against.op, value: against.value } };
    }
    const comparison = comparisonAt(scan, end, "open", text) ?? comparisonAt(scan, from, "open", text);
    const last = (comparison?.match.end ?? 0) - 1;
    // In "an order is added", nothing is compared.
    // "The event is received" gives it no value.
    const happens =
      isAt(tokens, last - 1, "is") && isParticiple(tokens[last]) && !isAt(tokens, last, "signed|verified");
    const isValue = isAt(tokens, last, "<name>") || (isKey && !happens);
    if (!comparison || (isAt(tokens, last, barred) && !isValue && comparison.op === "is")) continue;
    const isHint = comparison.op === "days" && isAt(tokens, end - 1, DATED) && !isAt(tokens, end - 1, "<name>");
    if (isHint) return undefined;
    return islandOf(scan, at, target(end), comparison, "open", text);
  }
  const [longest] = ends;
  if (!longest) return undefined;
  const lack = [
    "with|has|have no",
    "[with|has|have] nothing in|under [the]",
    "without [a|an]",
    "no",
    "missing [a|an]",
    "an|a empty|blank|missing",
  ]
    .flatMap((said) => [1, 2, 3].map((back) => matchAt(said, tokens, at - back, scan)))
    .find((match) => match?.end === at);
  if (lack) {
    scan.use(tokens.slice(lack.start, longest));
    return { start: lack.start, end: longest, test: { ...target(longest), op: "empty" } };
  }
  // "With status failed" leaves out the "is".
  const isWith = isAt(tokens, at - 1, "with|has|have|report|say") || isAt(tokens, at - 2, "with|has|have a|an|the");
  const bare = isWith ? compareWith(scan, at + 1, [{ said: "[of] _", op: "is" }], "open", text) : undefined;
  return bare && !isAt(tokens, at + 1, barred) ? islandOf(scan, at, target(at + 1), bare, "open", text) : undefined;
}

/** "“Unpaid” in the Status column". */
function valueFirst(scan: Scan, at: number, text: string, barred: string): Island | undefined {
  const match = matchAt("[$holds|marked] [as] &<quote>|<name> _ in|under|for [the]", scan.tokens, at, {
    taken: scan.taken,
    read: valuesOf("open", text),
  });
  const [end] = match ? nameEnds(scan, match.end, barred) : [];
  if (!match || !end || !isAt(scan.tokens, end, "column|field")) return undefined;
  scan.use(scan.tokens.slice(at, end + 1));
  const target = { field: nameOf(scan.tokens.slice(match.end, end), text), open: true } as const;
  return {
    start: at,
    end: end + 1,
    test: testFor(target, { op: "is", values: match.values.flat(), negated: false, match }),
  };
}

/** "Due within 30 days", "overdue", "over $500": the words test a column and do not name it. */
function hinted(scan: Scan, at: number, text: string): Island | undefined {
  const { tokens } = scan;
  const guess = (field: string): { field: string; open: true; guessed: true } => ({ field, open: true, guessed: true });
  const verb = matchAt(`${DATED}, up for renewal`, tokens, at, scan);
  const dated = verb && bareComparisonAt(scan, verb.end, "date", text);
  if (verb && dated) return islandOf(scan, at, guess(verb.tokens.at(-1)?.word ?? ""), dated, "date", text);
  const happening = matchAt("happening", tokens, at, scan);
  const day = happening && bareComparisonAt(scan, happening.end, "date", text);
  if (day) return islandOf(scan, at, guess("date"), day, "date", text);
  const lead = matchAt("_ (before, ahead of, prior to)", tokens, at, {
    taken: scan.taken,
    read: readerOf("days", text),
  });
  const column = lead && matchAt("[the|its|their|any|each] &<name>|<quote>", tokens, lead.end, scan);
  const [named] = column ? nameEnds(scan, column.end, "<word>") : [];
  if (lead && column && named && isAt(tokens, named, "date|column|in|on|of|from|<comma>|<stop>, $")) {
    const end = named + Number(isAt(tokens, named, "date"));
    scan.use(tokens.slice(at, end));
    const field = nameOf(tokens.slice(column.end, named), text);
    return { start: at, end, test: { ...guess(field), op: "days", value: [...lead.values, ...lead.values] } };
  }
  const event = lead && scan.find(`${DATED}|renewal|expiry|deadline [date]`, undefined, lead.end);
  if (lead && event) {
    scan.use([...lead.tokens, ...event.tokens]);
    const [days = 0] = lead.values;
    return {
      start: at,
      end: lead.end,
      test: { ...guess(event.tokens[0]?.word ?? ""), op: "days", value: [days, days] },
    };
  }
  // An absence has a first and a last day, and counts if it touches the days that are asked about.
  const absent = /ing$/.test(tokens[at - 1]?.word ?? "") ? undefined : matchAt(ABSENT, tokens, at, scan);
  const during = absent && bareComparisonAt(scan, absent.end, "date", text);
  const [from, to] = during?.op === "days" && Array.isArray(during.values[0]) ? during.values[0] : [];
  if (during && from != null && to != null) {
    const { end } = during.match;
    scan.use(tokens.slice(at, end));
    const starts = { ...guess("from"), op: "days" as const, value: [null, to] };
    return { start: at, end, test: { all: [starts, { ...guess("until"), op: "days", value: [from, null] }] } };
  }
  const ofDay = compareWith(scan, at, OF_DAY, "date", text);
  if (ofDay) return islandOf(scan, at, guess("date"), ofDay, "date", text);
  const lateBy = bareComparisonAt(scan, at, "date", text);
  if (lateBy && says(lateBy.match.tokens, "$unit") && says(lateBy.match.tokens, "overdue|late|due"))
    return islandOf(scan, at, guess("due"), lateBy, "date", text);
  const late = matchAt("overdue|expired|late, past [their|its|the] due [date]", tokens, at, scan);
  if (late) {
    scan.use(late.tokens);
    return {
      start: at,
      end: late.end,
      test: { ...guess(tokens[at]?.word === "expired" ? "expired" : "due"), op: "days", value: [null, -1] },
    };
  }
  const amount = bareComparisonAt(scan, at, "number", text);
  const [counted] =
    amount && isAt(tokens, amount.match.end, "<name>") ? nameEnds(scan, amount.match.end, "<word>") : [];
  if (amount && counted) {
    const island = islandOf(
      scan,
      at,
      { field: nameOf(tokens.slice(amount.match.end, counted), text), open: true },
      amount,
      "number",
      text,
    );
    scan.use(tokens.slice(at, counted));
    return { ...island, end: counted };
  }
  if (amount && !isAt(tokens, amount.match.end, "$unit|row|entry"))
    return islandOf(scan, at, guess("amount"), amount, "number", text);
  const unpaid = matchAt("[still] (unpaid, not [yet] paid [yet])", tokens, at, scan);
  if (unpaid) {
    scan.use(unpaid.tokens);
    return { start: at, end: unpaid.end, test: not({ ...guess("status"), op: "is", value: "Paid" }) };
  }
  const state = matchAt(STATE, tokens, at, { taken: scan.taken, read: valuesOf("open", text) });
  if (!state) return undefined;
  scan.use(state.tokens);
  const op = isAt(tokens, at, BECOMING) ? "becomes" : "is";
  const test = testFor(guess("status"), { op, values: state.values.flat(), negated: false, match: state });
  return { start: at, end: state.end, test: isAt(tokens, at, "not") ? not(test) : test };
}

export function openIslands(scan: Scan, kind: ItemKind, text: string, happening: string): Island[] {
  const barred = `${kind.said}, ${happening}`;
  const islands: Island[] = [];
  const readers = [
    (at: number) => valueFirst(scan, at, text, barred),
    (at: number) => named(scan, at, text, barred, kind),
    (at: number) => hinted(scan, at, text),
  ];
  for (const read of readers) {
    for (const [at, token] of scan.tokens.entries()) {
      const island = scan.isFree(token) ? read(at) : undefined;
      if (island) islands.push(island);
    }
  }
  if (islands.length > 0) scan.takeAll("column|field");
  return islands;
}
