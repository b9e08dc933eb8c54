import { z } from "zod";
import { ActionError } from "../../../../common/errors.js";
import type { Json } from "../../../../common/json.js";
import { count } from "../../../../common/words.js";
import { defineAction } from "../../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../../accounts.js";
import { describePlace, openTab, placeInputs, rangeIn, tabUrl } from "../api.js";
import { type Area, areaName, type Cell, parseArea, toCell } from "../cells.js";
import { sheetInputs } from "../row-kind.js";
import { SHEET_WRITE } from "./write-traits.js";

const MAX_CELLS = 50_000;

/** A flat list runs down a range that is one column wide, and across any other. */
function gridOf(values: Json, { top, bottom, left, right }: Area): Cell[][] {
  const list = Array.isArray(values) ? values : [values];
  const isRows = list.some(Array.isArray) || (left === right && top < bottom);
  return (isRows ? list : [list]).map((row) => (Array.isArray(row) ? row : [row]).map(toCell));
}

/** One cell is where the values start. A larger range must hold them. */
function covered(grid: Cell[][], asked: Area): Area {
  const width = grid.reduce((most, row) => Math.max(most, row.length), 0);
  if (width === 0 || width * grid.length > MAX_CELLS)
    throw new ActionError("refused", `Give between 1 and ${count(MAX_CELLS, "value")}.`);
  const area = { ...asked, bottom: asked.top + grid.length - 1, right: asked.left + width - 1 };
  const isOneCell = asked.top === asked.bottom && asked.left === asked.right;
  if (isOneCell || (area.bottom <= asked.bottom && area.right <= asked.right)) return area;
  throw new ActionError("refused", `The values need ${areaName(area)}, and do not fit in ${areaName(asked)}.`);
}

export const updateCells = defineAction({
  ...SHEET_WRITE,
  effects: [],
  name: "sheets.update_cells",
  description: "Overwrites up to 50,000 cells. Text is never run as a formula.",
  wording: {
    said: "set|update|write|put|overwrite|change|reset|fill|enter ... ?(<range>|cell) [?<range>] [... ?(of|in) ... ?(sheet|spreadsheet)]",
    title: "update cells",
    carries: "values",
    inputs: {
      range: { type: "range", said: "[cell|range] _", ask: "Which cells? For example, A2:C10." },
      ...sheetInputs("Which sheet are the cells in?"),
      values: {
        type: "name",
        said: "to|with &<quote>|<number>|<name> _ $, ^ &<quote>|<number> _",
        ask: "What should they say?",
      },
    },
    implies: "cell|range|value",
    example: "Every Monday at 6am set B1 in the Rota sheet to “Open”",
  },
  input: z.object({
    ...placeInputs,
    range: z.string().max(100).describe("the cells to set, such as B2 or A2:C3"),
    values: z.json().describe("one value, a list of values, or a list of rows"),
  }),
  safeToRepeat: true,
  preview: (shown) => `Overwrite ${shown.range} in ${describePlace(shown)}`,
  done: "updated in a sheet",
  async run(input, account: GoogleAccount, call) {
    const asked = parseArea(input.range);
    const values = gridOf(input.values, asked);
    const area = covered(values, asked);
    const range = areaName(area);
    const { book, tab } = await openTab(account, call, input);
    const params = {
      spreadsheetId: book.id,
      range: rangeIn(tab, range),
      valueInputOption: "RAW",
      requestBody: { values },
    };
    await book.ask("write", (api, options) => api.values.update(params, options));
    return { spreadsheet_id: book.id, tab: tab.title, tab_id: tab.id, range, url: tabUrl(book, tab) };
  },
});
