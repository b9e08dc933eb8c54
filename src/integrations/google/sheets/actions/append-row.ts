import { z } from "zod";
import { ActionError } from "../../../../common/errors.js";
import { isObject, type Json } from "../../../../common/json.js";
import { defineAction } from "../../../../workflow/catalog/action.js";
import { toItem } from "../../../../workflow/item.js";
import { isFilledIn } from "../../../../workflow/preview/describe.js";
import { isBlank } from "../../../../workflow/validation/params.js";
import { refOf, templateOf } from "../../../../workflow/values/values.js";
import type { GoogleAccount } from "../../accounts.js";
import { describePlace, openTab, placeInputs, rangeIn, readTabs, tabUrl } from "../api.js";
import { columnName, toCell, writtenSchema } from "../cells.js";
import { columnsIn } from "../columns.js";
import { dated, logEntry, underHeaders, unplacedIn } from "../new-row.js";
import { SHEET, sheetInputs } from "../row-kind.js";
import { tableOf } from "../table.js";
import { SHEET_WRITE } from "./write-traits.js";

const value = z.custom<Json>();

export const appendRow = defineAction({
  ...SHEET_WRITE,
  effects: [],
  name: "sheets.append_row",
  description:
    "Adds a row below a table. Text is never run as a formula. For an item it logs the date, sender, title and link.",
  wording: {
    said: `(add|append|log|record|write|put|save|copy|track|insert|enter|store|note|keep|capture|collect|gather|pop|stick|drop ... !eye|tab ?(to|in|into|on|onto), send|push|sync|export|mirror ... ?(to|into|onto)) [?(the end|bottom of)] .. .. [?of ..] ?(${SHEET}|<spreadsheet>), add|append|insert|create|log|write|make [a] [new] .. row|line [... ?(in|to|on) ... ?(${SHEET})]`,
    title: "add a row",
    cells: "values",
    inputs: sheetInputs("Which sheet should the row go in?", SHEET, true),
    implies: `[as|become~] [a|(its own)] [new] row|line|entry, [google] ${SHEET}, detail|column, [a] [running] list|log|record of`,
    example: "Log mail from orders@example.com in the Orders sheet",
  },
  input: z.object({
    ...placeInputs,
    values: z
      .union([z.array(value).max(1000), z.record(z.string(), value)])
      .describe("the row, as a list of cells or as values by column header"),
  }),
  output: writtenSchema.extend({ row: z.int(), cells: z.array(z.string()), added: z.array(z.array(z.string())) }),
  columns: columnsIn(),
  unplaced({ values }, columns) {
    if (isBlank(values)) return unplacedIn(logEntry(toItem({})), columns);
    return isObject(values) && (refOf(values) ?? templateOf(values)) === undefined ? unplacedIn(values, columns) : [];
  },
  fromItem: { values: logEntry },
  gives: "new row",
  preview: (shown) => `Add a row to ${describePlace(shown)}${isFilledIn(shown.values) ? `, with ${shown.values}` : ""}`,
  done: "logged in a sheet",
  async run({ values, ...place }, account: GoogleAccount, call) {
    if (Object.keys(values).length === 0) throw new ActionError("refused", "The row has no values to add.");
    const { book, tab } = await openTab(account, call, place);
    const [grid = []] = await readTabs(book, [tab]);
    const { headerRow, headers } = tableOf(grid);
    const left = Math.max(0, grid[headerRow - 1]?.findIndex((cell) => cell.trim()) ?? 0);
    const names = headerRow > 0 ? headers.slice(left) : Object.keys(values);
    const rows = Array.isArray(values)
      ? [values.map(toCell)]
      : [...(headerRow > 0 ? [] : [names]), underHeaders(dated(values, call.now, call.owner.timezone), names)];

    const params = {
      spreadsheetId: book.id,
      // Sheets looks for the table in this range. Given the whole tab, it may settle on a title or a side note.
      range: rangeIn(tab, `${columnName(left)}${headerRow || 1}:${columnName(left)}`),
      valueInputOption: "RAW",
      insertDataOption: "INSERT_ROWS",
      includeValuesInResponse: true,
      requestBody: { values: rows },
    };
    const { updates } = await book.ask("write", (api, options) => api.values.append(params, options));
    const shown = (updates?.updatedData?.values ?? []).map((cells) => cells.map(String));
    const range = updates?.updatedRange?.split("!").at(-1) ?? "";
    const row = Number(/\d+$/.exec(range)?.[0] ?? 0);
    return {
      spreadsheet_id: book.id,
      tab: tab.title,
      tab_id: tab.id,
      range,
      url: `${tabUrl(book, tab)}&range=A${row}`,
      row,
      cells: shown.at(-1) ?? [],
      added: shown,
    };
  },
});
