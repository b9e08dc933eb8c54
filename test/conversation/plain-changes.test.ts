import { tmpdir } from "node:os";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/config.js";
import { revise } from "../../src/planner/edit/index.js";
import { loadTemplates, plan } from "../../src/planner/index.js";
import type { Store } from "../../src/store/store.js";
import { createServices } from "../../src/wiring/services.js";
import type { Definition } from "../../src/workflow/format/definition.js";
import { describeChange, diffDefinitions } from "../../src/workflow/preview/diff.js";
import { previewOf } from "../../src/workflow/preview/index.js";

const { catalog } = createServices(loadConfig({}, tmpdir()), {} as Store, { now: () => 0 });
const context = { catalog, templates: loadTemplates() };
const moment = { timezone: "UTC", now: 0 };

async function drafted(text: string): Promise<Definition> {
  return (await plan({ text, ...moment }, context)).workflow as Definition;
}

async function edited(chore: string, text: string): Promise<{ after: Definition; changes: string }> {
  const before = await drafted(chore);
  const { definition: after } = await revise(before, { text, ...moment }, context);
  return { after, changes: diffDefinitions(before, after, catalog).map(describeChange).join("\n") };
}

test.each([
  ["When I star an email", "when I label an email Todo instead", "Whenever a mail is labelled “Todo”"],
  ["When I label an email Todo", "when I star an email instead", "Whenever a mail is starred"],
  ["When I label an email Todo", "when I label an email Later instead", "Whenever a mail is labelled “Later”"],
  ["When I star an email", "when mail from a@x.example arrives instead", "Whenever a mail from a@x.example arrives"],
  ["When I star an email", "only from a@x.example", "Whenever a mail from a@x.example is starred"],
])("“%s”, then “%s”", async (when, edit, expected) => {
  const { after } = await edited(`${when}, make a task for it`, edit);
  expect(previewOf(after, catalog).when).toBe(expected);
});

test("a name is never made from a test that rules mail out", async () => {
  const { name } = await drafted("Label newsletters as Reading, but not the ones from example.com");
  expect(name).not.toContain("example.com");
});

test.each([
  ["dana@example.com", "only from billing@example.com", "Mail from billing@example.com: star"],
  ["dana@example.com", "drop the filter", "Mail: star"],
  ["example.org", "drop the filter", "Mail: star"],
  ["dana@example.com", "or from lee@example.com", "Mail from dana@example.com: star"],
  ["dana@example.com", "also archive mail from lee@example.com", "Mail: star and archive"],
])("the name for mail from %s follows “%s”", async (sender, edit, name) => {
  expect((await edited(`Star mail from ${sender}`, edit)).after.name).toBe(name);
});

test.each([
  ["Every weekday at 8am send me my agenda", "only external ones"],
  ["Every Friday at 4pm make a task for each row of the Renewals sheet", "only where Due is within 30 days"],
  ["Mondays at 9am send me the rows of the Invoices sheet where Status is Unpaid", "drop the filter"],
])("a filter that comes or goes is one line: %s", async (chore, edit) => {
  expect((await edited(chore, edit)).changes).toMatch(/^(Added to|Removed from) “Reads and prepares”: Keep only .*$/);
});

test.each([
  ["Star mail from Dana with tax in the subject, archive newsletters, ask me about the rest", /either/, /[()]/],
  ['When someone joins #general, DM them "Hi"', /to the new member in Slack/, /'s person/],
  [
    "Every weekday at 9am nudge each reviewer of the open pull requests in acme/api",
    /the pull request with its link/,
    /first pull/,
  ],
  ["Star urgent mail, archive newsletters, ask me about the rest", /Urgent: star/, /means/],
  ["Draft a reply to anything from dana@example.com", /Reply-To/, /means/],
])("the preview of “%s” reads plainly", async (text, wanted, unwanted) => {
  const shown = Object.values(previewOf(await drafted(text), catalog)).join("\n");
  expect(shown).toMatch(wanted);
  expect(shown).not.toMatch(unwanted);
});
