/** Which of a sheet's headers a name stands for. */

import type { JsonObject } from "../../common/json.js";
import { quote } from "../../common/words.js";
import { plainText } from "../../language/tokens.js";
import type { ItemKind } from "../../workflow/catalog/wording.js";
import { ask, type Checking } from "./asking.js";

export const MAX_CHOICES = 10;
/** Other words for the columns that a request can mean without naming them. */
const ALIKE = [
  ["amount", "total", "price", "value", "cost"],
  ["status", "state", "stage"],
  ["due", "deadline", "renewal", "expiry"],
  ["birthday", "born", "dob"],
  ["anniversary", "start", "started", "hire", "hired", "joined", "joining"],
  ["from", "start", "begin"],
  ["until", "end", "to", "till"],
  ["date", "day", "week", "month", "period", "timestamp"],
];
export function wordsIn(name: string): string[] {
  return (
    name
      .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  ).map((word) => word.replace(/(?<=..[^s])s$/, ""));
}

/** "Expires" and "Expiry", "sowing" and "Sow". */
function isAkin(word: string, other: string): boolean {
  return word.slice(0, 4) === other.slice(0, 4) || other.replace(/ing$|ed$/, "") === word;
}

/** The one column that a name stands for: the same words, else one that has them, else for a hint one of like meaning. */
export function columnCalled(name: string, columns: string[], isHint = false): string | undefined {
  const wanted = wordsIn(name);
  const alike = ALIKE.find((group) => group.includes(wanted.join())) ?? [];
  const isPart = (words: string[]): boolean => words.length > 0 && words.every((word) => wanted.includes(word));
  const ways = [
    (words: string[]) => words.join("") === wanted.join(""),
    (words: string[]) => wanted.every((word) => words.includes(word)),
    (words: string[]) => words.join() !== "date" && isPart(words),
    (words: string[]) => isHint && words.some((word) => word !== "date" && isAkin(word, wanted[0] ?? "")),
    isPart,
    (words: string[]) => isHint && words.some((word) => alike.includes(word)),
  ];
  const fitting = ways
    .map((fits) => columns.filter((column) => fits(wordsIn(column))))
    .find(({ length }) => length > 0);
  return fitting?.length === 1 ? fitting[0] : undefined;
}

export async function columnsOf(name: string, params: JsonObject, { context }: Checking): Promise<string[]> {
  return (await context.columnsOf?.(name, params)) ?? [];
}

export function settleColumn(
  name: string,
  isHint: boolean,
  columns: string[],
  { openAt }: ItemKind,
  checking: Checking,
  likely = columns,
): string {
  // "Seats" is "Seats used" and not "Seat limit", if the request goes on so.
  const request = ` ${wordsIn(checking.request.text).join(" ")} `;
  const spelled = columns.filter((header) => request.includes(` ${wordsIn(header).join(" ")} `));
  // A hint at a date is never the "Auto renew" column, if another holds dates.
  const column =
    (isHint ? columnCalled(name, likely, true) : undefined) ??
    columnCalled(name, columns, isHint) ??
    columnCalled(name, spelled);
  if (column && isHint && wordsIn(column).join() !== wordsIn(name).join())
    checking.notes.push(`I go by the ${quote(column)} column.`);
  if (column || (columns.length === 0 && !isHint)) return column ?? name;
  const noun = openAt ? "column" : "field";
  const text = isHint
    ? `Which ${noun} should I go by for ${quote(name)}?`
    : `The sheet has no column ${quote(name)}. Which one do you mean?`;
  const read = (answer: string): string | undefined => {
    const said = plainText(answer).replace(/^(?:the )?["“]?|["”]?(?: column| field)?\.?$/gi, "");
    return columns.length > 0 ? columnCalled(said, columns) : said;
  };
  return ask(checking, { field: `column ${name}`, text, choices: likely.slice(0, MAX_CHOICES) }, read) ?? name;
}
