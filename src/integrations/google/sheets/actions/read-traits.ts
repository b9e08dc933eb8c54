import { spreadsheetFinder } from "../../drive/finders.js";
import { SCOPES } from "../../scopes.js";
import { columnsIn } from "../columns.js";
import { contents } from "../contents.js";
import { describeOrder } from "../date-order.js";

/** What every action that reads a sheet's rows declares. */
export const SHEET_READ = {
  risk: "read" as const,
  scopes: [SCOPES.readSheets, SCOPES.listDrive],
  finds: { spreadsheet: spreadsheetFinder },
  columns: columnsIn(),
  contents,
  aside: describeOrder,
};
