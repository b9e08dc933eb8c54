import { z } from "zod";
import { defineAction } from "../../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../../accounts.js";
import { spreadsheetFinder } from "../../drive/finders.js";
import { SCOPES } from "../../scopes.js";
import { describePlace, placeInputs } from "../api.js";
import { columnsIn } from "../columns.js";
import { dateOrderInput, describeOrder } from "../date-order.js";
import { rowRereading } from "../rereading.js";
import { ROW, SHEET, sheetInputs } from "../row-kind.js";
import { rowsOf, unclearDates } from "../rows.js";
import { rowItemSchema } from "../table.js";

export const readRows = defineAction({
  name: "sheets.read_rows",
  description: "Reads up to 5,000 rows from a tab of up to 16 MB, as they are shown, leaving out blank ones.",
  wording: {
    gives: ROW,
    fixed: { max_results: 5000 },
    heading: "From {spreadsheet}:",
    implies: `${SHEET}|listed|content|data`,
    inputs: sheetInputs("Which sheet should I read?"),
    example: "Every Monday at 9am send me the rows of the Invoices sheet where Status is Unpaid",
  },
  input: z.object({
    ...placeInputs,
    date_order: dateOrderInput,
    header_row: z
      .int()
      .min(0)
      .max(1000)
      .optional()
      .describe("the row that holds the headers, if Errand picks the wrong one; 0 for none"),
    max_results: z.int().min(1).max(5000).default(500).describe("the most rows to read"),
  }),
  output: z.object({ items: z.array(rowItemSchema), count: z.int(), more: z.boolean(), headers: z.array(z.string()) }),
  risk: "read",
  scopes: [SCOPES.readSheets, SCOPES.listDrive],
  finds: { spreadsheet: spreadsheetFinder },
  columns: columnsIn(),
  unclearDates,
  aside: describeOrder,
  gives: "row",
  rereads: rowRereading,
  preview: (shown) => `Read the rows of ${describePlace(shown)}`,
  async run(input, account: GoogleAccount, call) {
    const { items, more, headers } = await rowsOf(account, call, input, input.max_results);
    return { items, count: items.length, more, headers };
  },
});
