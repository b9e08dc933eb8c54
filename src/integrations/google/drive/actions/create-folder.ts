import { z } from "zod";
import { quote } from "../../../../common/words.js";
import { defineAction } from "../../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../../accounts.js";
import { SCOPES } from "../../scopes.js";
import { driveOf, fileMark, listFiles, literal, TYPES } from "../api.js";
import { nameOrLink, savedSchema } from "../file-item.js";
import { driveFolderFinder } from "../finders.js";
import { createOnce, saved } from "../upload.js";

export const createFolder = defineAction({
  name: "drive.create_folder",
  description: "Creates a folder, or gives the one that already has this name in that place.",
  wording: {
    said: "$make [a] [new] [google] [drive] .. folder|subfolder",
    title: "create a folder",
    makes: "folder",
    carries: "name",
    inputs: {
      parent: {
        type: "name",
        said: [
          "in|inside|under|within [the|my] _ [drive] folder",
          "(inside|under|within [the|my] [folder], in [the] folder) &<name>|<quote>|<folder> _",
          "in &<name>|<quote>|<folder> _ $",
        ],
      },
    },
    implies: "[google] drive",
    example: "When a form response arrives in the Clients sheet, create a folder named after the Company",
  },
  input: z.object({
    name: z.string().trim().min(1).max(300).describe("the name of the new folder"),
    parent: nameOrLink.optional().describe("the folder to put it in, if not My Drive"),
  }),
  output: savedSchema,
  risk: "external_write",
  effects: [],
  scopes: [SCOPES.drive],
  destinations: ["parent"],
  safeToRepeat: true,
  finds: { parent: driveFolderFinder },
  fromItem: { name: (item) => item.title },
  produced: ({ id }) => [fileMark(id)],
  gives: "folder",
  preview: ({ name, parent }) => `Create a folder in ${parent ?? "My Drive"}${name ? ` named ${quote(name)}` : ""}`,
  done: "given a folder",
  async run({ name, parent }, account: GoogleAccount, call) {
    const drive = driveOf(account, call.signal);
    const folderId = parent ? call.found("parent").id : "root";
    const terms = [`name = ${literal(name)}`, `mimeType = ${literal(TYPES.folder)}`, `${literal(folderId)} in parents`];
    const [existing] = (await listFiles(drive, terms, 1)).files;
    return existing ? saved(existing) : createOnce(drive, { folderId, name, mimeType: TYPES.folder, key: call.key });
  },
});
