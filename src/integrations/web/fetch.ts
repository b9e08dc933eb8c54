import { z } from "zod";
import type { GuardedClient } from "../../net/client.js";
import { defineAction } from "../../workflow/catalog/action.js";
import { assertFits, PAGE_LIMITS, pageAddress, readPage, urlInput } from "./page.js";
import { tellUnseen } from "./unseen.js";

const input = z.object({
  url: urlInput.describe("the address of the page to read"),
  watch_for: z
    .array(z.string().trim().min(1).max(200))
    .max(20)
    .optional()
    .describe("phrases that a later step waits for: the owner is told once if they are only in hidden text"),
});

export const fetchPage = defineAction<GuardedClient, typeof input>({
  name: "web.fetch",
  description: `Reads a public web page or feed as text, up to ${PAGE_LIMITS}.`,
  wording: {
    gives: {
      noun: "page",
      plural: "pages",
      said: "[web] page|webpage|website|site, ?<page>",
      line: "{{title}}\n{{text}}\n{{link}}",
      fields: {
        title: { type: "text", called: "title" },
        text: { type: "text", called: "text|content", isDefault: true },
        link: { type: "text", paths: ["url"], called: "link|url" },
      },
    },
    single: true,
    unless: "when|whenever|if ... change~|differ~, when|whenever|if ... $be updated, what is new",
    implies: "say~",
    inputs: { url: { type: "link", said: "_", ask: "Which page should I read? Paste its link." } },
    example: "Every Monday at 9am send me a summary of https://example.com/news",
  },
  input,
  output: z.object({ text: z.string(), title: z.string(), url: z.string(), status: z.int() }),
  risk: "read",
  destinations: ["url"],
  gives: "page",
  preview: ({ url }) => `Read the page${url ? ` ${url}` : ""}`,
  async run({ url: written, watch_for }, client, call) {
    const page = await readPage(pageAddress(written), client, call);
    assertFits(page);
    // A step that reads ever new pages says it of the first alone.
    await tellUnseen(page, call, watch_for ? written : "", watch_for);
    const { text, title, url, status } = page;
    return { text, title, url, status };
  },
});
