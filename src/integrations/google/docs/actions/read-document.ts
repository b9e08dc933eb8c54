import { z } from "zod";
import { clip, count } from "../../../../common/words.js";
import { defineAction } from "../../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../../accounts.js";
import { driveOf } from "../../drive/api.js";
import { presentFile } from "../../drive/changes.js";
import { nameOrLink } from "../../drive/file-item.js";
import { namedInput } from "../../drive/file-kind.js";
import { documentFinder } from "../../drive/finders.js";
import { SCOPES } from "../../scopes.js";
import { askDocs, MAX_TEXT } from "../api.js";
import { documentText } from "../text.js";

const MAX_REPLY_BYTES = 32 * 2 ** 20;
/** All that a model step takes, less room for a mail beside it. */
const USUAL_TEXT = 190_000;

export const readDocument = defineAction({
  name: "docs.read_document",
  description: "Reads a Google Doc as text, with its tables and every tab, up to 200,000 characters.",
  wording: {
    gives: {
      noun: "document",
      plural: "documents",
      said: "[google] ?(doc|document|<document>)",
      line: "{{title}}\n{{text}}\n{{link}}",
      fields: {
        title: { type: "text" },
        text: { type: "text", called: "text|content", isDefault: true },
        link: { type: "text", paths: ["url"], called: "link|url" },
      },
    },
    single: true,
    implies: "written|copy|say~|doc|document",
    inputs: {
      document: namedInput("doc|document", "document", "Which Google Doc should I read? Give its name or its link."),
    },
    example: "Every Monday at 9am post the Priorities doc in #team",
  },
  input: z.object({
    document: nameOrLink.describe("the Google Doc to read"),
    max_characters: z.int().min(1).max(MAX_TEXT).default(USUAL_TEXT).describe("how much of it to read"),
  }),
  output: z.object({
    id: z.string(),
    title: z.string(),
    text: z.string(),
    url: z.string(),
    more: z.boolean().describe("true if the text was cut short"),
  }),
  risk: "read",
  scopes: [SCOPES.readDocs, SCOPES.listDrive],
  finds: { document: documentFinder },
  gives: "document",
  cutShort: ({ text }) =>
    `I read only the first ${count(String(text).length, "character")} of the document. Split it, or move what I need nearer the top.`,
  preview: ({ document }) => `Read the Google Doc ${document}`,
  async run({ max_characters }, account: GoogleAccount, { found, signal }) {
    const { id } = found("document");
    const file = await presentFile(driveOf(account, signal), found("document"));
    const params = { documentId: id, includeTabsContent: true, suggestionsViewMode: "PREVIEW_WITHOUT_SUGGESTIONS" };
    const text = documentText(
      await askDocs(account, signal, (documents, options) =>
        documents.get(params, { ...options, maxContentLength: MAX_REPLY_BYTES }),
      ),
    );
    return {
      id,
      title: file.name ?? "",
      text: clip(text, max_characters),
      url: file.webViewLink ?? "",
      more: text.length > max_characters,
    };
  },
});
