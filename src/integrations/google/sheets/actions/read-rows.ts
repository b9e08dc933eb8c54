import { z } from "zod";
import { DATES, todayIn } from "../../../../common/dates.js";
import { DAY } from "../../../../common/duration.js";
import { ActionError } from "../../../../common/errors.js";
import { quote } from "../../../../common/words.js";
import { defineAction } from "../../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../../accounts.js";
import { describePlace, placeInputs } from "../api.js";
import { dateOrderInput } from "../date-order.js";
import { PERIODS, rowsByDate, spansOf } from "../periods.js";
import { rowRereading } from "../rereading.js";
import { ROW, SHEET, sheetInputs } from "../row-kind.js";
import { describeUnread, headerCalled, rowsOf } from "../rows.js";
import { rowItemSchema } from "../table.js";
import { SHEET_READ } from "./read-traits.js";

const MAX_DATED_ROWS = 50_000;

export const readRows = defineAction({
  name: "sheets.read_rows",
  description:
    "Reads up to 5,000 rows from a tab of up to 16 MB, as they are shown, leaving out blank ones. A period's rows are looked for among 50,000.",
  wording: {
    gives: ROW,
    fixed: { max_results: 5000 },
    heading: "From {spreadsheet}:",
    implies: `${SHEET}|listed|content|data, according to`,
    inputs: {
      ...sheetInputs("Which sheet should I read?"),
      dated_by: { isField: true },
      last_row: {
        cases: {
          "[in|on|of|from] the latest|last|newest|bottom row|entry|line, [in|on|of|from] the most recent row|entry|line": true,
        },
      },
    },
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
    period: z
      .enum(PERIODS)
      .optional()
      .describe("only the rows of the last whole day, week (from Monday), month or quarter"),
    so_far: z.boolean().default(false).describe("whether to take this period so far instead"),
    dated_by: z.string().max(500).optional().describe("the column that holds each row's date, for a period"),
    last_row: z.boolean().default(false).describe("whether to take only the bottom row"),
    max_results: z.int().min(1).max(5000).default(500).describe("the most rows to read"),
  }),
  output: z.object({ items: z.array(rowItemSchema), count: z.int(), more: z.boolean(), headers: z.array(z.string()) }),
  ...SHEET_READ,
  gives: "row",
  rereads: rowRereading,
  preview: ({ period, so_far, last_row, dated_by = "Date", ...place }) =>
    `Read the ${last_row === "true" ? "bottom row" : "rows"} of ${describePlace(place)}${period ? ` whose ${quote(dated_by)} is in ${so_far === "true" ? `this ${period} so far` : `the last whole ${period}`}` : ""}`,
  async run(input, account: GoogleAccount, call) {
    const { items, more, headers } = await rowsOf(
      account,
      call,
      input,
      input.period || input.last_row ? MAX_DATED_ROWS : input.max_results,
    );
    if (input.last_row && more)
      throw new ActionError("refused", "That tab has more than 50,000 rows, so I can't reach its last one.");
    const outcome = (rows: typeof items) => {
      const kept = input.last_row ? rows.slice(-1) : rows.slice(0, input.max_results);
      return { items: kept, count: kept.length, more: more || (!input.last_row && kept.length < rows.length), headers };
    };
    if (!input.period) return outcome(items);
    const header = headerCalled(input.dated_by ?? "Date", headers);
    const today = Date.parse(todayIn(call.owner.timezone, call.now)) / DAY;
    const { periods, undated } = rowsByDate(items, header, spansOf(input.period, today, input.so_far).slice(0, 1));
    // A total that left rows out would look right.
    const unread = describeUnread(
      undated.map((item) => ({ item, header })),
      DATES.fix,
    );
    if (unread.length > 0) throw new ActionError("refused", unread.join("\n"));
    return outcome(periods[0] ?? []);
  },
});
