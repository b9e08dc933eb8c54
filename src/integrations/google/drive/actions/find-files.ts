import { z } from "zod";
import { instant } from "../../../../common/instant.js";
import { quote } from "../../../../common/words.js";
import { defineAction } from "../../../../workflow/catalog/action.js";
import { describeSince, sinceText, windowOf } from "../../../../workflow/catalog/look-back.js";
import type { GoogleAccount } from "../../accounts.js";
import { SCOPES } from "../../scopes.js";
import { driveOf, listFiles, literal, TYPES } from "../api.js";
import { fileItem, fileItemSchema, nameOrLink } from "../file-item.js";
import { EDITED, FILE, folderInput } from "../file-kind.js";
import { driveFolderFinder } from "../finders.js";

export const findFiles = defineAction({
  name: "drive.find_files",
  description: "Lists up to 1,000 files and folders, last changed first, or best match first with `text`.",
  wording: {
    gives: FILE,
    window: "since",
    windowIf: `new|add~|upload~|recent|${EDITED}`,
    fixed: { max_results: 200 },
    heading: "Files:",
    implies: `upload~|add~|${EDITED}`,
    inputs: { folder: folderInput() },
    example: "Every Friday at 4pm list the files that changed in the Contracts folder",
  },
  input: z.object({
    name: z.string().trim().max(300).optional().describe("how the name, or a word in it, begins"),
    text: z.string().trim().max(300).optional().describe("words in the file"),
    folder: nameOrLink.optional().describe("the folder to look in, without its subfolders"),
    type: z.enum(["folder", "document", "spreadsheet", "presentation", "pdf"]).optional().describe("the kind of file"),
    since: sinceText.optional().describe("only files changed after this time, or within a length of time such as 24h"),
    max_results: z.int().min(1).max(1000).default(50).describe("the most files to list"),
  }),
  output: z.object({ items: z.array(fileItemSchema), count: z.int(), more: z.boolean() }),
  risk: "read",
  scopes: [SCOPES.readDrive],
  finds: { folder: driveFolderFinder },
  gives: "file",
  preview: ({ name, text, folder, since }) =>
    `Find files${name ? ` named ${quote(name)}` : ""}${text ? ` that mention ${quote(text)}` : ""} in ${folder ?? "Drive"}${since ? ` that were added or changed ${describeSince(since)}` : ""}`,
  async run({ name, text, folder, type, since, max_results }, account: GoogleAccount, call) {
    const terms = [
      name && `name contains ${literal(name)}`,
      text && `fullText contains ${literal(text)}`,
      folder && `${literal(call.found("folder").id)} in parents`,
      type && `mimeType = ${literal(TYPES[type])}`,
      since && `modifiedTime > ${literal(instant(windowOf(since, call)))}`,
    ].flatMap((term) => term || []);
    const { files, more } = await listFiles(driveOf(account, call.signal), terms, max_results);
    return { items: files.map(fileItem), count: files.length, more };
  },
});
