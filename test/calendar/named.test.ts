import { expect, test } from "vitest";
import { revise } from "../../src/planner/edit/index.js";
import type { Definition } from "../../src/workflow/format/definition.js";
import { context, moment, planned } from "../planner/setup.js";

test.each([
  ["Send me my _calendar every weekday at 8am", "Outlook ", "Outlook"],
  ["Send me my _calendar for tomorrow every evening at 8pm", "Apple ", "iCloud"],
  ["Send me my _calendar every weekday at 8am", "work ", "work"],
  ["Send me my agenda_ every day at 8am", " from Nextcloud", "Nextcloud"],
  ["Every day at 8am send me my meetings_", " in Office 365", "Outlook"],
  ["Every day at 8am send me today's _meetings", "Outlook ", "Outlook"],
  ["Brief me before every meeting_", " in Outlook", "Outlook"],
  ["Before each meeting_ send me its link", " on my Fastmail calendar", "Fastmail"],
  ["Before each meeting_ send me its link", " in Fastmail", "Fastmail"],
  ["Block 2 hours for deep work_ every weekday at 9am", " in Nextcloud", "Nextcloud"],
  ["Block 2 hours for deep work_ every weekday at 9am", " in Fastmail", "Fastmail"],
])("%s: “%s” chooses the calendar and changes nothing else", async (frame, named, wish) => {
  const { workflow, questions, notUnderstood } = await planned(frame.replace("_", named));
  const usual = (await planned(frame.replace("_", ""))).workflow;
  expect([questions, notUnderstood, workflow?.accounts]).toEqual([[], [], { calendar: wish }]);
  expect([workflow?.trigger, workflow?.steps]).toEqual([usual?.trigger, usual?.steps]);
});

test.each([
  "15 minutes before a meeting with Apple, remind me",
  "5 minutes before each Google meeting, send me its link",
])("“%s” names no calendar", async (text) => expect((await planned(text)).workflow).not.toHaveProperty("accounts"));

test("a mailbox and a calendar are each named for themselves", async () => {
  const text =
    "When mail from boss@example.com arrives in Outlook, block 30 minutes tomorrow at 10am on my iCloud calendar";
  expect(await planned(text)).toMatchObject({
    notUnderstood: [],
    workflow: { accounts: { gmail: "Outlook", calendar: "iCloud" } },
  });
});

test.each(["use my Fastmail calendar instead", "switch to my Fastmail"])("“%s” changes the calendar", async (text) => {
  const current = (await planned("Send me my Outlook calendar every weekday at 8am")).workflow as Definition;
  expect(await revise(current, { text, ...moment }, context)).toMatchObject({
    notUnderstood: [],
    definition: { name: current.name, trigger: current.trigger, accounts: { calendar: "Fastmail" } },
  });
});
