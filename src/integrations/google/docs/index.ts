import type { Integration } from "../../../workflow/catalog/index.js";
import type { GoogleAccounts } from "../accounts.js";
import { googleIntegration } from "../integration.js";
import { appendText } from "./actions/append-text.js";
import { createDocument } from "./actions/create-document.js";
import { readDocument } from "./actions/read-document.js";
import { probeDocs } from "./api.js";

export function docsIntegration(accounts: GoogleAccounts): Integration {
  return googleIntegration(accounts, {
    name: "docs",
    heldTo: "folders",
    title: "Google Docs",
    private: "your document",
    probe: probeDocs,
    actions: [appendText, createDocument, readDocument],
  });
}
