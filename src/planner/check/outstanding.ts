/** An invoice that was paid is neither overdue nor unpaid, whatever its date. */

import { quote } from "../../common/words.js";
import type { Column } from "../../workflow/catalog/action.js";
import { allOf, anyOf, fieldTestsIn, not, partsOf, type Test, type Where } from "../tree.js";

const SETTLED = ["Paid", "Done", "Completed", "Closed", "Cancelled"];
/** These count too, in a sheet that uses them. */
const ALSO_SETTLED =
  /^(returned|delivered|received|filed|submitted|resolved|complete|finished|canceled|void|refunded|written off)$/i;
const STATUS = /^((invoice|payment|task) )?(status|state)$/i;
const TICK = /^((date )?(paid|done|completed?|received|returned|delivered)( on| date)?)\??$/i;

function isSettled(status: string): boolean {
  return ALSO_SETTLED.test(status) || SETTLED.some((word) => word.toLowerCase() === status.toLowerCase());
}

function saying(field: string, words: string[]): Test[] {
  return words.map((value) => ({ field, op: "is", value, open: true }));
}

export function unticked(field: string): Test {
  return anyOf({ field, op: "empty", open: true }, ...saying(field, ["No", "N", "FALSE", "Unpaid"])) as Test;
}

function stillOpen(columns: string[], contents: Column[], isOwed: boolean): { test: Test; column: string } | undefined {
  const [status, tick] = [STATUS, TICK].map((name) => columns.find((column) => name.test(column)));
  const used =
    contents.find(({ header }) => header === status)?.values.filter((value) => ALSO_SETTLED.test(value)) ?? [];
  if (status)
    return {
      test: not(anyOf(...saying(status, [...SETTLED, ...(isOwed ? [] : used)])) as Test),
      column: status,
    };
  if (!tick) return undefined;
  return { test: unticked(tick), column: tick };
}

function isGuess(test: Test, field: string): boolean {
  return "field" in test && test.guessed === true && test.field === field;
}

/** With a capital in mid-sentence, "Unpaid" quotes a cell, and the sheet's other states are not meant. */
function quotedState(text: string, contents: Column[]): Test | undefined {
  const column = contents.find(({ header }) => STATUS.test(header));
  const value = column?.values.find((cell) => /^unpaid$/i.test(cell));
  const isQuoted = /[\p{L}\d,] +(Unpaid|UNPAID)\b/u.test(text);
  return column && value && isQuoted ? saying(column.header, [value])[0] : undefined;
}

/** Adds what “overdue” and “unpaid” take for granted, where the sheet has a column for it. Gives the assumption. */
export function leaveOutSettled(node: Where, columns: string[], contents: Column[], text: string): string[] {
  const parts = partsOf(node.test);
  const rest = parts.filter(
    (part) => !("not" in part && isGuess(part.not, "status") && fieldTestsIn(part)[0]?.value === "Paid"),
  );
  const quoted = rest.length < parts.length && quotedState(text, contents);
  if (quoted) {
    node.test = allOf(...rest, quoted) as Test;
    return [];
  }
  const open = stillOpen(columns, contents, rest.length < parts.length);
  if (!open) return [];
  const isOverdue = rest.some(
    (part) => isGuess(part, "due") && JSON.stringify(fieldTestsIn(part)[0]?.value).startsWith("[null,-"),
  );
  // "Except Disputed" leaves out more, and does not bring back what was paid.
  const isTested = rest.some((part) =>
    fieldTestsIn(part).some(
      ({ field, value }) => TICK.test(field) || (STATUS.test(field) && (!("not" in part) || isSettled(String(value)))),
    ),
  );
  if (rest.length === parts.length && (!isOverdue || isTested)) return [];
  node.test = allOf(...rest, open.test) as Test;
  return [`I leave out rows that are settled, going by the ${quote(open.column)} column.`];
}
