/** What a few words mean in one sheet: a cell's value, a column that is ticked, a column's name, a unit, or just its rows. */

import { quote } from "../../../common/words.js";
import { isAt, says } from "../../../language/patterns.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import { isCapitalized, isGlue, splitAt } from "../../../language/words.js";
import type { Column } from "../../../workflow/catalog/action.js";
import { anyOf, type fieldTestsIn, not, type Test } from "../../tree.js";
import { columnCalled, wordsIn } from "../columns.js";
import { isMeasure, suits, tickFor } from "./cells.js";

const DENYING = "not|no|never|unless|except|excluding|without|skip~|ignore~|exclude~|omit~|other|apart, leave~ &out";
const FRAMING = `${DENYING}, if|when|marked|listed|flagged|show~|say~|count~|include~|column|row`;
/** These change the number before them, so they are no mere unit. */
const SCALING = "$unit|k|m|grand|hundred|thousand|million|billion|dozen|times|x|percent";

const LOW =
  "([run~|get~] low [on|in stock], need~ [to be] reorder~|restock~, [below|under] [its|their|the] (minimum|min, reorder level|point)) $";
const FLOOR = /\b(min|minimum|re-?order|par|threshold)\b/i;

export interface Sheet {
  name: string;
  columns: Column[];
  /** The tests that the grammar has read. */
  tests: ReturnType<typeof fieldTestsIn>;
  text: string;
  tokens: Token[];
}

/** With no test, the words narrow nothing further. */
export interface Meaning {
  test?: Test | undefined;
  note?: string;
  /** The test whose column they name, with that column. */
  naming?: [Sheet["tests"][number], string];
}

export function contentOf(tokens: Token[]): Token[] {
  const counts = (token: Token, at: number): boolean => !isGlue(token) && !isAt(tokens, at, FRAMING);
  return tokens.slice(Math.max(tokens.findIndex(counts), 0), tokens.findLastIndex(counts) + 1);
}

export function denials(tokens: Token[]): number {
  return tokens.filter((_token, at) => isAt(tokens, at, DENYING)).length;
}

export function plainWords(text: string, tokens: Token[]): string {
  return wordsOf(text, tokens).replace(/['’]s$/, "");
}

function asValue(words: string, { columns }: Sheet): Test | undefined {
  // The header may follow the value: "high priority".
  const valueIn = (column: Column): string | undefined =>
    column.values.find((cell) => [cell, `${cell} ${column.header}`].some((said) => wordsIn(said).join("") === wanted));
  const wanted = wordsIn(words).join("");
  const [column, another] = columns.filter((each) => wanted && each.holds === "text" && valueIn(each));
  const value = column && valueIn(column);
  return column && value && !another ? { field: column.header, op: "is", value, open: true } : undefined;
}

export function asState(words: string, sheet: Sheet): Test | undefined {
  const read = (said: string): Test | undefined => asValue(said, sheet) ?? tickFor(said, sheet.columns);
  const opposite = /^(?:un|non|in)-?(.{3,})/i.exec(words)?.[1];
  const denied = opposite && read(opposite);
  return read(words) ?? (denied ? not(denied) : undefined);
}

function asColumn(words: string, { columns, tests }: Sheet): Meaning | undefined {
  const headers = columns.map(({ header }) => header);
  const wanted = wordsIn(words);
  const column = columns.find(({ header }) => header === columnCalled(words, headers));
  if (!column || !wanted.every((word) => wordsIn(column.header).includes(word))) return undefined;
  const [test, another] = tests.filter((each) => each.guessed && column.holds !== "text" && suits(each, column));
  return test && !another ? { naming: [test, column.header] } : undefined;
}

/** "Running low" is one column against another, where the sheet has a minimum and one other number. */
function asShortage(content: Token[], { columns }: Sheet): Meaning | undefined {
  const headers = columns.filter(isMeasure).map(({ header }) => header);
  const [floor, second] = headers.filter((header) => FLOOR.test(header));
  const [field, another] = headers.filter((header) => !FLOOR.test(header) && !/price|cost|value/i.test(header));
  if (!floor || !field || second || another) return undefined;
  const op = says(content, "minimum|min|level|point") ? "lt" : "lte";
  return { test: { field, op, value: `{{@item.${floor}}}`, open: true } };
}

function asUnit(content: Token[], { tokens, tests, text }: Sheet): Meaning | undefined {
  const before = tokens[tokens.indexOf(content[0] as Token) - 1];
  const isTested = before?.kind === "number" && tests.some(({ value }) => typeof value === "number");
  if (!isTested || content.length > 1 || says(content, SCALING)) return undefined;
  return { note: `I take the sheet's numbers to be in ${quote(wordsOf(text, content))}.` };
}

/** "Part" names the rows of a sheet whose first column is Part, and "order" those of Component Orders. */
export function namesRows(words: string, { name, columns }: Sheet): boolean {
  const own = wordsIn(`${name} ${columns.find(({ holds }) => holds === "text")?.header ?? ""}`);
  return wordsIn(words).every((word) => own.includes(word));
}

/** One of the sheet's own headers or values may be followed by the rows' noun: "gold members". */
export function meaningOf(tokens: Token[], sheet: Sheet): Meaning | undefined {
  const content = contentOf(tokens);
  const denied = denials(tokens);
  if (denied === 0 && isAt(content, 0, LOW)) return asShortage(content, sheet);
  if (content.length === 0 || denials(content) > 0) return undefined;
  const said = (part: Token[]): string => plainWords(sheet.text, part);
  const stateIn = (part: Token[]): Test | undefined =>
    asState(said(part), sheet) ??
    (part.length > 1 && namesRows(said(part.slice(-1)), sheet) ? stateIn(part.slice(0, -1)) : undefined);
  const parts = splitAt(content, ({ word }) => word === "or").map(contentOf);
  const known = parts.map(stateIn);
  // In "Won or Lost", no row needs to be Lost yet.
  const sibling = known.flatMap((test) => (test && "field" in test && test.op === "is" ? test : []))[0];
  const states = parts.map(
    (part, at) =>
      known[at] ??
      (sibling && part.length === 1 && part.every(isCapitalized) ? { ...sibling, value: said(part) } : undefined),
  );
  const state = states.every(Boolean) ? anyOf(...states) : undefined;
  if (denied > 0) return state && { test: denied % 2 === 1 ? not(state) : state };
  return (
    (state && !namesRows(said(content), sheet) ? { test: state } : undefined) ??
    asColumn(said(content), sheet) ??
    (state && { test: state }) ??
    (namesRows(said(content), sheet) ? {} : asUnit(content, sheet))
  );
}
