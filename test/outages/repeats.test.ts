import { expect, test } from "vitest";
import { startOffice } from "../support/office.js";
import { loop, template } from "../support/steps.js";

const ALERT = { id: 9, title: "Disk" };

async function sorting(text: unknown = "Look") {
  const office = await startOffice();
  const categories = [{ name: "all", when: { left: 1, op: "eq", right: 1 } }];
  await office.errand.install({
    steps: [
      { id: "sort", action: "llm_classify", input_from: "trigger.payload", categories },
      { id: "act", rules: [{ category: "all", action: "errand.notify_owner", params: { text } }] },
    ],
  });
  async function handled(...reads: unknown[]) {
    const counts = [];
    for (const read of reads) counts.push((await office.errand.run(read)).counts.auto);
    return counts;
  }
  return { ...office, handled };
}

test("an entry that is read again is new after each change, also when it changes back", async () => {
  const { handled } = await sorting();
  const states = ["up", "up", "down", "up", "down", "down"].map((state) => ({ ...ALERT, check: { state } }));
  expect(await handled(...states)).toEqual([1, 0, 1, 1, 1, 0]);
  expect(await handled({ ...ALERT, due: "2027-02-01" }, { ...ALERT, due: "2027-01-05" })).toEqual([1, 1]);
});

test("two entries of one list that share an id are each handled once", async () => {
  const { handled } = await sorting();
  const list = ["web", "db"].map((host) => ({ ...ALERT, host }));
  expect(await handled(list, list.toReversed(), list)).toEqual([2, 0, 0]);
});

test("a number counts if a step uses it, and the owner hears once of those that none does", async () => {
  const { handled, slack, ana } = await sorting(template("Now {{item.price}}"));
  const read = (price: number, day: number) => ({ ...ALERT, price, views: day, at: `2027-01-0${day}T08:00:00Z` });
  expect(await handled(read(6, 1), read(6, 2), read(6, 3), read(9, 4))).toEqual([1, 0, 0, 1]);
  expect(slack.messages(ana).filter(({ text }) => text.includes("only in numbers or times"))).toHaveLength(1);
});

test("a gate in a loop asks again about an entry that has changed, and only then", async () => {
  const { errand } = await startOffice();
  await errand.install({
    steps: [loop("each", "trigger.payload", { id: "ask", action: "interrupt", options: ["skip"] })],
  });
  const asked = [];
  for (const severity of ["warning", "warning", "critical"]) {
    await errand.run([{ ...ALERT, severity }]);
    const gates = await errand.gates();
    asked.push(gates.length);
    for (const gate of gates) await errand.decide(gate, "skip");
  }
  expect(asked).toEqual([1, 0, 1]);
});
