import { z } from "zod";
import { ActionError } from "../../../../common/errors.js";
import { quote } from "../../../../common/words.js";
import { defineAction } from "../../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../../accounts.js";
import { describePlace, openTab, placeInputs, rangeIn, readTabs, tabUrl } from "../api.js";
import { columnName, toCell } from "../cells.js";
import { ROW } from "../row-kind.js";
import { headerCalled } from "../rows.js";
import { byHeader, dataRows, tableOf } from "../table.js";
import { SHEET_WRITE } from "./write-traits.js";

const SETTING = "set|change|update [its|their|the] <name>|status [<name>] [column] to, mark it|them as";
const END = "$, <stop>|<comma>|and";

export const updateRow = defineAction({
  ...SHEET_WRITE,
  effects: [],
  name: "sheets.update_row",
  description:
    "Sets one cell of a row that was read, wherever the row has moved. It leaves a row that was changed since, and a formula.",
  wording: {
    said: "set|change|update ?([its|their|the] <name>|<quote>|status [<name>] [column] to <name>|<quote>|<number>|today|yes|no), mark ?([it|them|each] as <name>|<quote>, it|them <name>|<quote>), mark [those|these|that|the|each] row ?([as] <name>|<quote>), mark ?(.. row|entry|anything|everything in ... sheet|spreadsheet as <name>|<quote>), put|write|enter|type ?(<name>|<quote>|yes|no|today [date] in|into|under [its|their|the] <name>|<quote> [<name>] column)",
    takes: ROW,
    // A value goes on past its capital: "Renewal due".
    paraphrases: {
      [`?(${SETTING}) &(<name> <word>) _words &(${END})`]: '"{1}"',
      [`?(${SETTING}) &(<name> up|out|off|in|on|back|over (${END})) _phrase &(${END})`]: '"{1}"',
    },
    title: "set {column}",
    fixed: { row: { $ref: "item.values" } },
    inputs: {
      value: {
        type: "name",
        said: [
          "^ ?(put|write|enter|type) &<name>|<quote>|yes|no _",
          "to|as &<name>|<quote>|<number>|yes|no _",
          "&<name>|<quote> _ $",
        ],
        cases: { "[to] today [date]": { $ref: "run.today" } },
        ask: "What should the cell say?",
      },
      column: {
        type: "name",
        said: [
          "^ [?<word>] [its|their|the] &<name>|<quote>|status _ [column]",
          "in|into|under [its|their|the] &<name>|<quote> _ column",
        ],
        default: "status",
        isField: true,
      },
      spreadsheet: { fromSource: true },
      tab: { fromSource: true },
    },
    example: "Every day at 9am, for each row in the Invoices sheet where Due has passed, set Status to Late",
  },
  input: z.object({
    ...placeInputs,
    row: z.record(z.string(), z.string()).describe("the row's cells as they were read, by column header"),
    column: z.string().max(500).describe("the column to set"),
    value: z.json().describe("what the cell should say"),
  }),
  safeToRepeat: true,
  preview: (shown) => `Set its ${shown.column} to ${quote(shown.value ?? "")} in ${describePlace(shown)}`,
  done: "updated in a sheet",
  async run(input, account: GoogleAccount, call) {
    const { book, tab } = await openTab(account, call, input);
    const [formulas = []] = await readTabs(book, [tab], "FORMULA");
    const [grid = []] = await readTabs(book, [tab]);
    const table = tableOf(grid);
    const header = headerCalled(input.column, table.headers);
    const column = table.headers.indexOf(header);
    const value = toCell(input.value);
    const isFormula = (row: number, at: number): boolean => formulas[row - 1]?.[at]?.startsWith("=") ?? false;
    // A formula may show something else by now, and the cell itself may have been set by an attempt whose reply was lost.
    const alike = dataRows(grid, table).filter(({ row, cells }) =>
      table.headers.every(
        (name, at) => at === column || isFormula(row, at) || (cells[at] ?? "") === (input.row[name] ?? ""),
      ),
    );
    const saying = (text: string): typeof alike => alike.filter(({ cells }) => byHeader(table, cells)[header] === text);
    const unchanged = saying(input.row[header] ?? "");
    const isWhole = ({ cells }: (typeof alike)[number]): boolean =>
      table.headers.every((name, at) => (cells[at] ?? "") === (input.row[name] ?? ""));
    const found =
      unchanged.find(isWhole) ?? (unchanged.length > 1 ? undefined : (unchanged[0] ?? saying(String(value))[0]));
    const name = quote(Object.values(input.row).filter(Boolean).slice(0, 3).join(" · "), 80);
    if (!found)
      throw new ActionError("refused", `The row ${name} has been changed or removed since I read it, so I left it.`);
    if (isFormula(found.row, column))
      throw new ActionError("refused", `${header} of the row ${name} is a formula, so I left it.`);
    const range = `${columnName(column)}${found.row}`;
    const params = {
      spreadsheetId: book.id,
      range: rangeIn(tab, range),
      valueInputOption: "RAW",
      requestBody: { values: [[value]] },
    };
    await book.ask("write", (api, options) => api.values.update(params, options));
    return { spreadsheet_id: book.id, tab: tab.title, tab_id: tab.id, range, url: tabUrl(book, tab) };
  },
});
