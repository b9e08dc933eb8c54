import { z } from "zod";
import { quote } from "../../../../common/words.js";
import { defineAction, textInput } from "../../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../../accounts.js";
import { driveOf, fileMark } from "../../drive/api.js";
import { presentFile } from "../../drive/changes.js";
import { nameOrLink, savedSchema } from "../../drive/file-item.js";
import { namedInput } from "../../drive/file-kind.js";
import { documentFinder } from "../../drive/finders.js";
import { saved } from "../../drive/upload.js";
import { SCOPES } from "../../scopes.js";
import { askDocs, MAX_TEXT } from "../api.js";

export const appendText = defineAction({
  name: "docs.append_text",
  description: "Adds up to 200,000 characters of plain text on a new line at the end of a Google Doc's first tab.",
  wording: {
    said: "add|append|log|write|put|save|copy|record|paste|note|jot|capture|stick|send ... ?(to|in|into|on|onto, end|bottom of) ... ?(doc|document|<document>), append",
    title: "add to a doc",
    carries: "text",
    inputs: {
      document: namedInput(
        "doc|document",
        "document",
        "Which Google Doc should I add to? Give its name or its link.",
        true,
      ),
    },
    implies: "[at|to] [the] end|bottom, [a] [new] line|note|entry, [google] doc|document",
    example: "When someone reacts with :memo: in #team, add the message to the Decisions doc",
  },
  input: z.object({
    document: nameOrLink.describe("the Google Doc to add to"),
    text: textInput(MAX_TEXT).describe("the text to add"),
  }),
  output: savedSchema,
  risk: "external_write",
  effects: [],
  scopes: [SCOPES.docs, SCOPES.listDrive],
  destinations: ["document"],
  finds: { document: documentFinder },
  fromItem: { text: ({ title, text, url }) => [title, text, url].filter(Boolean).join("\n") },
  produced: ({ id }) => [fileMark(id)],
  gives: "document",
  preview: ({ document, text }) => `Add ${text ? quote(text) : "it"} to the Google Doc ${document}`,
  done: "added to a document",
  async run({ text }, account: GoogleAccount, { found, signal }) {
    const file = saved(await presentFile(driveOf(account, signal), found("document")));
    const requestBody = { requests: [{ insertText: { text: `\n${text}`, endOfSegmentLocation: {} } }] };
    await askDocs(account, signal, (documents, options) =>
      documents.batchUpdate({ documentId: file.id, requestBody }, options),
    );
    return file;
  },
});
