import { spreadsheetFinder } from "../../drive/finders.js";
import { SCOPES } from "../../scopes.js";
import { writtenSchema } from "../cells.js";
import { marksOf } from "../own-writes.js";

/** What every action that writes to a sheet declares. */
export const SHEET_WRITE = {
  output: writtenSchema,
  risk: "external_write" as const,
  scopes: [SCOPES.sheets, SCOPES.listDrive],
  destinations: ["spreadsheet" as const, "tab" as const],
  finds: { spreadsheet: spreadsheetFinder },
  produced: marksOf,
};
