import { expect, test } from "vitest";
import { startOffice } from "../support/office.js";
import { loop, ref } from "../support/steps.js";
import { SORTING } from "./setup.js";

const READ = { id: "read", action: "slack.read_channel", params: { channel: "#ops" } };
const CLAIMS = { from_colleague: true, bulk: true, list_id: "staff.example.com" };
const build = (value: object) => ({ id: "built", action: "data.set", params: value });

async function hooked(before: object[], from: string) {
  const office = await startOffice();
  const { errand, slack, ana } = office;
  slack.seed(ana, slack.addChannel("ops", { members: [ana] }), "Disk full");
  await slack.command(ana, "list");
  const [sort, ask] = SORTING.steps;
  await errand.install({ trigger: { type: "webhook" }, steps: [...before, { ...sort, input_from: from }, ask] });
  return errand;
}

test("an entry rebuilt from the payload is the caller's, and is not asked about twice", async () => {
  const entry = { id: ref("trigger.payload.key"), sender: ref("trigger.payload.who"), title: "Hi", ...CLAIMS };
  const errand = await hooked([READ, build({ items: [entry] })], "built.items");
  await errand.run({ key: "a", who: "ana@example.com" });
  const [gate] = await errand.gates();
  expect(gate.item).toMatchObject({ id: "a", via_webhook: true });
  expect([gate.item.from_colleague, gate.item.bulk]).toEqual([undefined, undefined]);
  await errand.decide(gate, "skip");
  await errand.run({ key: "a", who: "ana@example.com" });
  expect(await errand.gates()).toEqual([]);
});

test.each([
  ["its own sender", ref("read.items.0.sender"), undefined],
  ["another sender", "boss@example.com", true],
])("an entry with a real id and %s gains nothing by its claims", async (_how, sender, posted) => {
  const entry = { id: ref("read.items.0.id"), sender, title: "Hi", ...CLAIMS };
  const errand = await hooked([READ, build({ items: [entry] })], "built.items");
  await errand.run({});
  const [{ item }] = await errand.gates();
  expect([item.via_webhook, item.from_colleague]).toEqual([posted, undefined]);
  if (!posted) expect(item.list_id).toBeNull();
});

test.each([
  ["at the top", [READ], "read.items"],
  ["in a loop", [loop("each", "trigger.payload.turns", READ)], "each.items.0.read.items"],
])("what a read gave %s stays the service's own", async (_where, steps, from) => {
  const errand = await hooked(steps, from);
  await errand.run({ turns: [1] });
  const [{ item }] = await errand.gates();
  expect([item.text, item.via_webhook]).toEqual(["Ana: Disk full", undefined]);
});
