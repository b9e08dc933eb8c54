import type { Integration } from "../../../workflow/catalog/index.js";
import type { GoogleAccounts } from "../accounts.js";
import { googleIntegration } from "../integration.js";
import { createFolder } from "./actions/create-folder.js";
import { findFiles } from "./actions/find-files.js";
import { probeDrive } from "./api.js";
import { fileEdited } from "./events/file-edited.js";
import { folderItemEdited } from "./events/folder-item-edited.js";
import { itemAdded } from "./events/item-added.js";

export function driveIntegration(accounts: GoogleAccounts): Integration {
  return googleIntegration(accounts, {
    name: "drive",
    title: "Google Drive",
    private: "your Drive files",
    probe: probeDrive,
    actions: [createFolder, findFiles],
    events: [fileEdited, folderItemEdited, itemAdded],
  });
}
