import { expect, test } from "vitest";
import { revise } from "../../src/planner/edit/index.js";
import type { Definition } from "../../src/workflow/format/definition.js";
import { context, moment, planned } from "./setup.js";

const accounts = {
  gmail: [
    { name: "ana@acme.example", kind: "Outlook" },
    { name: "ana@fastmail.example", kind: "Fastmail", nickname: "chess club" },
  ],
};
const using = { ...context, accounts };
const read = (text: string) => planned(text, {}, using);

test.each([
  ["Triage _ every morning at 8", "my work inbox", "my inbox", "work"],
  ["Triage _ every morning at 8", "my Fastmail", "my inbox", "Fastmail"],
  ["Triage _ every morning at 8", "my work email", "my inbox", "work"],
  ["Triage _ every morning at 8", "ana@acme.example", "my inbox", "ana@acme.example"],
  ["Every day at 5pm summarize the unread mail in _", "my personal mailbox", "my inbox", "personal"],
  ["Every day at 5pm summarize the unread mail in _", "the chess club inbox", "my inbox", "chess club"],
  ["Every day at 5pm summarize the unread mail in _", "my Acme account", "my inbox", "acme"],
  ["Every day at 5pm summarize _", "my iCloud mail", "my mail", "iCloud"],
  ["Archive mail from news@example.com_", " in Outlook", "", "Outlook"],
  ["Archive mail from news@example.com_", " in Office 365", "", "Outlook"],
  ["Archive mail from news@example.com_", " in my work Gmail", "", "work"],
  ["Archive mail from news@example.com_", " in Gmail", "", "Gmail"],
  ["Archive mail from news@example.com_", " in my ana@acme.example inbox", "", "ana@acme.example"],
  ["_label mail from boss@example.com as Urgent", "In Outlook, ", "", "Outlook"],
  ["_archive mail from news@example.com", "For ana@acme.example, ", "", "ana@acme.example"],
  ["_archive newsletters", "for ana@acme.example: ", "", "ana@acme.example"],
  ["When a new _email arrives from boss@example.com, DM me", "Outlook ", "", "Outlook"],
  ["When mail from boss@example.com arrives_, star it", " in my Yahoo inbox", "", "Yahoo"],
  ["When mail from boss@example.com comes_, star it", " to my work inbox", "", "work"],
  ["When I get an email_ with an attachment, tell me", " on my Hotmail", "", "Outlook"],
  ["Archive mail about travel in _", "my work inbox", "my inbox", "work"],
  ["Whenever an invoice lands in _, forward it to books@example.com", "my Fastmail", "my inbox", "Fastmail"],
  ["Archive mail from news@example.com in _", "my client inbox", "my inbox", "client"],
])("%s: “%s” chooses the mailbox and changes nothing else", async (frame, named, plain, wish) => {
  const [{ workflow, questions, notUnderstood }, usual] = [
    await read(frame.replace("_", named)),
    await read(frame.replace("_", plain)),
  ];
  expect([questions, notUnderstood, workflow?.accounts]).toEqual([[], [], { gmail: wish }]);
  expect([workflow?.trigger, workflow?.steps]).toEqual([usual.workflow?.trigger, usual.workflow?.steps]);
});

test.each([
  "Archive mail from Yahoo",
  "Archive Zoho emails",
  "Archive mail from outlook.com",
  "Label mail with Outlook in the subject as IT",
  "Label mail about my iCloud storage as Apple",
  "Label my work emails as Work",
  "Triage my whole inbox every morning at 8",
  "Forward mail from boss@example.com to my personal inbox",
  "Every Monday at 9 remind me to check my work inbox",
  "When mail from boss@example.com arrives, remind me to look in Outlook",
])("“%s” names no mailbox", async (text) => {
  const without = { ...context, catalog: { ...context.catalog, integrations: new Map(context.catalog.integrations) } };
  for (const [name, each] of without.catalog.integrations)
    without.catalog.integrations.set(name, { ...each, accountWording: undefined });
  expect(await read(text)).toEqual(await planned(text, {}, without));
});

test("“Gmail” is any mailbox for someone who has no other kind", async () => {
  expect((await planned("Archive mail from news@example.com in Gmail")).workflow).not.toHaveProperty("accounts");
});

test("each chore has its own mailbox, and a second for one chore is quoted back", async () => {
  const two = await read("Every day at 8 triage my work inbox. Every Friday at 5pm summarize my Fastmail.");
  expect([two, ...(two.more ?? [])].map(({ workflow }) => workflow?.accounts?.gmail)).toEqual(["work", "Fastmail"]);
  const both = await read("Every day at 8 triage my work inbox and my personal inbox");
  expect(both.notUnderstood).toEqual(["personal inbox"]);
});

test.each(["all my inboxes", "both mailboxes", "every inbox"])(
  "“%s” is quoted back to someone who has several",
  async (words) => {
    const text = `Archive newsletters in ${words}`;
    const { notUnderstood, assumptions } = await read(text);
    expect([notUnderstood, assumptions.at(-1)]).toEqual([
      [words],
      "A workflow uses one mailbox, so ask once for each.",
    ]);
    expect((await planned(text)).notUnderstood).toEqual([]);
  },
);

test("an edit changes the mailbox, and other edits keep it", async () => {
  const current = (await read("Triage my work inbox every morning at 8")).workflow as Definition;
  const edit = (text: string) => revise(current, { text, ...moment }, using);
  for (const text of ["use my Fastmail instead", "switch to my Fastmail", "use Fastmail instead of my work inbox"])
    expect(await edit(text)).toMatchObject({
      notUnderstood: [],
      definition: { ...current, accounts: { gmail: "Fastmail" } },
    });
  expect((await edit("make it 9am")).definition.accounts).toEqual({ gmail: "work" });
  expect((await edit("also do my personal inbox")).definition.accounts).toEqual({ gmail: "work" });
});

test("a provider that the mail is about stays in its description", async () => {
  const { workflow } = await read("Label mail about problems in Outlook as IT");
  expect(workflow).not.toHaveProperty("accounts");
  expect(JSON.stringify(workflow?.steps)).toContain("mail about problems in Outlook");
});
