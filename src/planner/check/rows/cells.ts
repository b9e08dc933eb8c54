/** Finds the column that a test is about by what the sheet's cells hold. */

import { asText, isEmpty } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import type { Column } from "../../../workflow/catalog/action.js";
import type { FieldTest } from "../../../workflow/catalog/wording.js";
import { rowReaderOf } from "../../lexicon.js";
import { not, type Test } from "../../tree.js";
import type { Checking } from "../asking.js";
import { columnCalled, wordsIn } from "../columns.js";
import { unticked } from "../outstanding.js";
import type { Origin } from "../sources.js";

const ENDING = /^(due|expir|renew|end|laps|deadline|clos|matur)/i;
/** Dates on which something began or was last done, and so no deadlines. */
const BEHIND =
  /^(invoice )?date$|\b(start|begin|from|since|last|join|issue|purchase|bought|order|creat|add|born|birth|hire|sent|open|sign|paid|receiv|return|borrow|done|complet|timestamp)/i;
const LABEL = /^(week|month|year|zip|phone)$|\b(id|no\.?|number|ref)$|#$/i;

export function isDeadline(header: string): boolean {
  return header.split(" ").some((word) => ENDING.test(word));
}

export async function contentsAt({ source, params }: Origin, { context, lexicon }: Checking): Promise<Column[]> {
  const reader = rowReaderOf(lexicon);
  if (!reader || !source.gives.openAt || isEmpty(params.spreadsheet)) return [];
  return (await context.contentsOf?.(reader.uses, params)) ?? [];
}

export function isMeasure({ holds, header }: Column): boolean {
  return holds === "numbers" && !LABEL.test(header);
}

/** Whether a column holds what the test compares. */
export function suits({ op, value }: FieldTest, column: Column): boolean {
  const { holds } = column;
  if (op === "days") return holds === "dates";
  return typeof value === "number" ? isMeasure(column) : holds === "text" || holds === "ticks";
}

/** The headers to offer when asking which column a test is about. */
export function likelyFor(test: FieldTest, columns: Column[]): string[] | undefined {
  const likely = columns.filter((column) => suits(test, column) || column.holds === "nothing");
  return likely.length > 0 && test.op !== "empty" ? likely.map(({ header }) => header) : undefined;
}

export function cellSaying(words: string, { values }: Column): string | undefined {
  const wanted = wordsIn(words).join("");
  return wanted ? values.find((value) => wordsIn(value).join("") === wanted) : undefined;
}

/** "Signed" holds for a row whose Signed column is ticked, or has the date on which it was. */
export function tickFor(words: string, columns: Column[]): Test | undefined {
  const wanted = wordsIn(words).join(" ");
  const isDone = ({ holds }: Column): boolean =>
    holds === "ticks" || (holds !== "numbers" && /(ed|id|ne|nt)$/.test(wanted));
  const [column, another] = columns.filter(
    (each) => each.holds !== "text" && isDone(each) && ` ${wordsIn(each.header).join(" ")} `.includes(` ${wanted} `),
  );
  return column && !another ? ticked(column) : undefined;
}

export function ticked({ header, holds }: Column): Test {
  return not(holds === "dates" ? { field: header, op: "empty", open: true } : unticked(header));
}

const DATE_LIKE = /\d[-/. ]\d.*\d$|\d.*\p{L}{3}|\p{L}{3}.* \d/u;

/** No cell of such a column could pass the test. */
export function isHopeless({ op, value }: FieldTest, column: Column): boolean {
  if (op === "days")
    return (
      column.holds === "numbers" || (column.holds === "text" && !column.values.some((cell) => DATE_LIKE.test(cell)))
    );
  if (typeof value === "number")
    return column.holds === "text" && !column.values.some((cell) => /^\P{L}*\d/u.test(cell));
  const isWord = (op === "contains" || op === "is") && /^[\p{L} ]+$/u.test(asText(value));
  const isSeen = column.values.some((cell) => cell.toLowerCase().includes(asText(value).toLowerCase()));
  return isWord && !isSeen && (column.holds === "dates" || column.holds === "numbers");
}

function soleColumn(test: FieldTest, columns: Column[]): Column | undefined {
  const { field, op, value } = test;
  const fitting = columns.filter((column) => {
    if (!suits(test, column)) return false;
    const isAhead =
      ENDING.test(field) ||
      (Array.isArray(value) &&
        (Number(value[0] ?? -1) >= 0 || /^(next|month)_/.test(asText(value[0]))) &&
        !BEHIND.test(field));
    if (op === "days") return field === "date" || (isAhead && !BEHIND.test(column.header));
    return typeof value === "number" || cellSaying(String(value), column) !== undefined;
  });
  return fitting.length === 1 ? fitting[0] : undefined;
}

/** In "invoices over 3000", the noun names the rows, and not the column that numbers or dates them. */
function isRowNoun({ field, op, value }: FieldTest, named: Column, columns: Column[], sheet: string): boolean {
  const [noun = "", more] = wordsIn(field);
  if (more || field === named.header || typeof value !== "number" || !/^[gl]te?$/.test(op)) return false;
  const isPlural = noun !== field.toLowerCase() && !named.header.toLowerCase().includes(field.toLowerCase());
  const isLabel = wordsIn(named.header).length > 1 ? !isMeasure(named) : named === columns[0];
  const hasOther = columns.some((column) => column !== named && isMeasure(column));
  return isLabel && hasOther && (isPlural || wordsIn(sheet).includes(noun));
}

/** Puts right the tests whose column was only guessed at, where no header is like the guess. */
export function settleByCells(test: Test, columns: Column[], sheet: string, checking: Checking): Test {
  const settle = (part: Test): Test => settleByCells(part, columns, sheet, checking);
  if ("not" in test) return not(settle(test.not));
  if ("all" in test) return { all: test.all.map(settle) };
  if ("any" in test) return { any: test.any.map(settle) };
  if (!("field" in test)) return test;
  const headers = columns.map(({ header }) => header);
  const named = columns.find(({ header }) => header === columnCalled(test.field, headers, test.guessed));
  if (named && !test.guessed && isRowNoun(test, named, columns, sheet))
    return { ...test, field: "amount", guessed: true };
  // In "the Close date has passed and it isn't Won", the second test is of another column.
  const isAstray = named && isHopeless(test, named);
  // "Forklift ticket" is the date under "Forklift expiry".
  const [first] = wordsIn(test.field);
  const sharing = columns.filter((each) => suits(test, each) && wordsIn(each.header)[0] === first);
  if (!named && test.op === "days" && sharing.length === 1) return onColumn(test, sharing[0] as Column, checking);
  if (!test.guessed && !isAstray) return test;
  const isState = test.op === "is" && typeof test.value === "string";
  if (named && !isAstray && (isState ? cellSaying(String(test.value), named) : named.holds !== "text")) return test;
  const column = soleColumn(isAstray && test.op === "days" ? { ...test, field: "date" } : test, columns);
  return column ? onColumn(test, column, checking) : (isState && tickFor(String(test.value), columns)) || test;
}

function onColumn(test: FieldTest, { header }: Column, { notes }: Checking): Test {
  notes.push(`I go by the ${quote(header)} column.`);
  return { ...test, field: header };
}
