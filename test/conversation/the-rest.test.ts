import { expect, it } from "vitest";
import { revise } from "../../src/planner/edit/index.js";
import type { Definition } from "../../src/workflow/format/definition.js";
import { context, moment, planned } from "../planner/setup.js";
import { startOffice } from "../support/office.js";

const TRIAGE = "Every weekday at 8am go through my inbox, archive newsletters";
const drafted = async (ending: string) => (await planned(`${TRIAGE}${ending}`)).workflow as Definition;
const [asking, quiet] = [await drafted(" and ask me when unsure"), await drafted(" and leave the rest alone")];

async function edited(before: Definition, text: string) {
  const { definition, notUnderstood } = await revise(before, { text, ...moment }, context);
  expect(notUnderstood).toEqual([]);
  return definition.steps;
}

it("differs from a triage that asks in nothing else", () => {
  const steps = [...asking.steps.slice(0, -1), { ...asking.steps.at(-1), ask: false }];
  expect(quiet).toEqual({ ...asking, steps });
});

it.each([
  "leave everything else as it is",
  "don't ask me about the rest",
  "ignore the rest",
  "never ask me",
  "if you're unsure, leave it",
])("“%s” is understood at first and later", async (text) => {
  expect((await drafted(`. ${text}`)).steps).toEqual(quiet.steps);
  expect(await edited(asking, text)).toEqual(quiet.steps);
});

it.each(["stop asking me", "no more questions please"])("“%s” ends the questions", async (text) => {
  expect(await edited(asking, text)).toEqual(quiet.steps);
});

it.each([
  "ask me about the rest again",
  "ask me when unsure",
  "start asking me again",
  "go back to asking me about everything else",
  "don't leave the rest alone",
  "stop leaving the rest alone",
])("“%s” brings them back", async (text) => {
  expect(await edited(quiet, text)).toEqual(asking.steps);
});

it("keeps the setting through another edit, and is not set by words about some mail", async () => {
  expect((await edited(quiet, "also star anything urgent")).at(-1)).toMatchObject({ ask: false });
  const { definition } = await revise(asking, { text: "stop asking me about invoices", ...moment }, context);
  expect(definition.steps.at(-1)).not.toHaveProperty("ask");
});

it("goes on following what it has learned while it leaves the rest alone", async () => {
  const { errand, mailbox, say, click, lastTo, ana } = await startOffice();
  await click(await say(`${TRIAGE} and ask me when unsure`), "Turn on");
  const [{ workflow_id }] = (await errand.get("/api/workflows")).items;
  async function receive(...senders: string[]) {
    await errand.pass(60_000);
    for (const from of senders) mailbox.deliver({ from, subject: from });
    await errand.run(undefined, workflow_id);
  }
  async function change(text: string) {
    const card = await say(text);
    await click(card, card.labels[0] ?? "");
    return card.text;
  }
  await receive("lee@shop.example");
  await errand.decide((await errand.gates())[0], "archive");

  expect(await change("leave the rest alone")).toContain("leave it alone, unless one of your rules covers it");
  await receive("lee@shop.example", "kim@new.example");
  expect([mailbox.inbox(), await errand.gates()]).toEqual([["kim@new.example"], []]);
  expect(lastTo(ana).text).toContain("1 left alone");

  expect(await change("ask me about the rest again")).toContain("ask you to choose");
  await receive("max@new.example");
  expect(await errand.gates()).toHaveLength(1);
});
