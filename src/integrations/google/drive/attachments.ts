import { ActionError } from "../../../common/errors.js";
import type { AttachmentStore } from "../../../mail/attachment-store.js";
import type { Actor } from "../../../workflow/catalog/action.js";
import type { GoogleAccount, GoogleAccounts } from "../accounts.js";
import { SCOPES } from "../scopes.js";
import { driveOf } from "./api.js";
import { folderInput } from "./file-kind.js";
import { driveFolderFinder, savingFolderFinder } from "./finders.js";
import { inTurn, placeFor } from "./placing.js";
import { uploadFile } from "./upload.js";

export function driveAttachments(accounts: GoogleAccounts): AttachmentStore {
  async function accountOf({ owner, accounts: bound }: Actor): Promise<GoogleAccount> {
    // With no Drive bound, it is that of the mailbox's own account, if that has one.
    const account =
      (await accounts.find(owner.id, bound.drive ?? bound.gmail)) ?? (await accounts.find(owner.id, bound.drive));
    if (!account) throw new ActionError("connection_lost", accounts.missing(bound.drive).fix);
    return account;
  }
  return {
    needs: { integration: "drive", scopes: [SCOPES.drive] },
    folderWording: folderInput("Which Drive folder should they go in? Give its name or its link.", true),
    folders: {
      ...driveFolderFinder,
      search: async (name, _service, actor) => driveFolderFinder.search(name, await accountOf(actor), actor),
      create: async (name, _service, actor) => savingFolderFinder.create(name, await accountOf(actor), actor),
    },
    async save(file, actor) {
      const account = await accountOf(actor);
      return inTurn(file.folderId, async () =>
        uploadFile(account, { ...file, ...(await placeFor(driveOf(account, file.signal), file)) }),
      );
    },
  };
}
