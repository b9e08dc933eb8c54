import type { Integration } from "../../../workflow/catalog/index.js";
import type { GoogleAccounts } from "../accounts.js";
import { googleIntegration } from "../integration.js";
import { appendRow } from "./actions/append-row.js";
import { clearCells } from "./actions/clear-cells.js";
import { comparePeriods } from "./actions/compare-periods.js";
import { findOccasions } from "./actions/find-occasions.js";
import { readRows } from "./actions/read-rows.js";
import { updateCells } from "./actions/update-cells.js";
import { updateRow } from "./actions/update-row.js";
import { probeSheets } from "./api.js";
import { changed } from "./events/changed.js";
import { formResponse } from "./events/form-response.js";

export function sheetsIntegration(accounts: GoogleAccounts): Integration {
  return googleIntegration(accounts, {
    name: "sheets",
    heldTo: "folders",
    title: "Google Sheets",
    private: "your spreadsheet",
    probe: probeSheets,
    actions: [appendRow, clearCells, comparePeriods, findOccasions, readRows, updateCells, updateRow],
    events: [changed, formResponse],
  });
}
