/** What each column holds, by which the planner understands words that only this sheet explains. */

import { z } from "zod";
import { AMOUNTS } from "../../../common/amounts.js";
import type { JsonObject } from "../../../common/json.js";
import type { Column } from "../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../accounts.js";
import { type Context, placeInputs } from "./api.js";
import { hasUnclearDate, readingsOf } from "./date-order.js";
import { cellIn, rowsOf } from "./rows.js";

const MAX_ROWS = 5000;
const MAX_VALUES = 200;
const TICK = /^(yes|no|y|n|true|false|x|✓|✔)$/i;

type Cell = number | string;

function kindOf(cells: Cell[]): Column["holds"] {
  const mostly = (fits: (cell: Cell) => boolean): boolean => cells.filter(fits).length > cells.length / 2;
  if (cells.length === 0) return "nothing";
  if (cells.every((cell) => TICK.test(String(cell)))) return "ticks";
  if (mostly((cell) => AMOUNTS.read(cell) !== undefined)) return "numbers";
  return mostly((cell) => readingsOf(cell).readings.length > 0) ? "dates" : "text";
}

export async function contents(params: JsonObject, account: GoogleAccount, context: Context): Promise<Column[]> {
  const place = z.object(placeInputs).safeParse(params).data;
  if (!place) return [];
  const { headers, items } = await rowsOf(account, context, place, MAX_ROWS);
  return headers.map((header) => {
    const cells = items.map((item) => cellIn(item, header)).filter((cell) => cell !== "");
    const shown = new Set(items.map(({ values }) => values[header]?.trim() ?? "").filter(Boolean));
    return { header, holds: kindOf(cells), values: [...shown].slice(0, MAX_VALUES), isUnclear: hasUnclearDate(cells) };
  });
}
