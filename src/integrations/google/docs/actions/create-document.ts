import { z } from "zod";
import { quote } from "../../../../common/words.js";
import { defineAction, textInput } from "../../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../../accounts.js";
import { driveOf, fileMark, TYPES } from "../../drive/api.js";
import { nameOrLink, savedSchema } from "../../drive/file-item.js";
import { folderInput } from "../../drive/file-kind.js";
import { savingFolderFinder } from "../../drive/finders.js";
import { createOnce } from "../../drive/upload.js";
import { SCOPES } from "../../scopes.js";
import { MAX_TEXT } from "../api.js";

export const createDocument = defineAction({
  name: "docs.create_document",
  description: "Creates a Google Doc from up to 200,000 characters of plain text.",
  wording: {
    said: "create|make|start|generate|open [up] [me] [a] [new] .. [google] doc|document, $turn ... into|as|in|to (a, its own) [new] [google] doc|document",
    title: "create a doc",
    makes: "doc",
    carries: "text",
    inputs: { folder: folderInput(), title: { type: "name", said: ["$named _", "^ &<quote> _"], title: true } },
    implies: "[google] drive, blank|empty|notes",
    example: "Every Monday at 9am create a doc called “Weekly notes” in the Team folder",
  },
  input: z.object({
    title: z.string().trim().min(1).max(1000).describe("the title of the document"),
    text: textInput(MAX_TEXT).optional().describe("what it says"),
    folder: nameOrLink.optional().describe("the folder to put it in, if not My Drive"),
  }),
  output: savedSchema,
  risk: "external_write",
  effects: [],
  scopes: [SCOPES.drive],
  destinations: ["folder"],
  safeToRepeat: true,
  finds: { folder: savingFolderFinder },
  fromItem: { title: (item) => item.title, text: (item) => item.text },
  produced: ({ id }) => [fileMark(id)],
  gives: "new document",
  preview: ({ title, folder }) =>
    `Create a Google Doc in ${folder ?? "My Drive"}${title ? ` titled ${quote(title)}` : ""}`,
  done: "saved as a document",
  // The Docs API creates only empty documents. Drive takes the text and the folder in one request.
  run({ title, text, folder }, account: GoogleAccount, { found, key, signal }) {
    const file = { folderId: folder ? found("folder").id : "root", name: title, mimeType: TYPES.document, key };
    const media = text ? { mimeType: "text/plain; charset=utf-8", content: Buffer.from(text) } : undefined;
    return createOnce(driveOf(account, signal), file, media);
  },
});
