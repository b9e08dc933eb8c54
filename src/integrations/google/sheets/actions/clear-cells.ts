import { z } from "zod";
import { defineAction } from "../../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../../accounts.js";
import { describePlace, openTab, placeInputs, rangeIn, tabUrl } from "../api.js";
import { areaName, parseArea } from "../cells.js";
import { sheetInputs } from "../row-kind.js";
import { SHEET_WRITE } from "./write-traits.js";

export const clearCells = defineAction({
  ...SHEET_WRITE,
  effects: ["deletes"],
  name: "sheets.clear_cells",
  description: "Empties a range of cells, and keeps their formatting.",
  wording: {
    said: "clear|empty|wipe|reset|blank [out] ... ?(<range>|cell|range)",
    title: "clear cells",
    inputs: {
      range: { type: "range", said: "[cell|range] _", ask: "Which cells? For example, A2:C10." },
      ...sheetInputs("Which sheet are the cells in?"),
    },
    implies: "cell|range|content",
    example: "Every Monday at 6am clear B2:B20 in the Rota sheet",
  },
  input: z.object({
    ...placeInputs,
    range: z.string().max(100).describe("the cells to empty, such as A2:C10, or A2:C to reach the last row"),
  }),
  destinations: ["spreadsheet", "tab", "range"],
  safeToRepeat: true,
  preview: (shown) => `Empty ${shown.range} in ${describePlace(shown)}`,
  done: "cleared from a sheet",
  async run(input, account: GoogleAccount, call) {
    const area = parseArea(input.range);
    const range = areaName(area);
    const { book, tab } = await openTab(account, call, input);
    await book.ask("write", (api, options) =>
      api.values.clear({ spreadsheetId: book.id, range: rangeIn(tab, range) }, options),
    );
    return { spreadsheet_id: book.id, tab: tab.title, tab_id: tab.id, range, url: tabUrl(book, tab) };
  },
});
