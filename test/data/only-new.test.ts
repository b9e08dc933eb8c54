import { expect, test } from "vitest";
import { onlyNew } from "../../src/integrations/data/only-new.js";

async function toldAfter(first: (string | object)[], second: (string | object)[]) {
  let seen: unknown;
  const call = { recall: async () => seen, remember: (_name: string, value: unknown) => (seen = value) };
  const run = (rows: (string | object)[]) => {
    const items = rows.map((row) => ({
      values: { Client: "Acme", ...(typeof row === "string" ? { Note: row } : row) },
    }));
    return onlyNew.run({ items, by: [] }, undefined, call as never);
  };
  await run(first);
  return (await run(second)).items;
}

test.each([
  [["a"], ["b", "a"], ["b"]],
  [["a"], ["a", "b"], ["b"]],
  [["a"], ["a", "a"], ["a"]],
  [["a", "b"], ["b", "a, chased"], []],
])("among one client's rows %j and then %j, the new ones are %j", async (first, second, fresh) => {
  expect(await toldAfter(first, second)).toMatchObject(fresh.map((Note) => ({ values: { Note } })));
});

const Due = "1 Mar 2027";

test.each([
  [{ Due, Invoice: "INV-1", Status: "Unpaid" }, { Due, Invoice: "INV-2", Status: "Unpaid" }, 1],
  [{ Due, "Order no.": "41" }, { Due, "Order no.": "42" }, 1],
  [{ Due, For: "Design", Amount: "100" }, { Due, For: "Hosting", Amount: "250" }, 1],
  [{ Due, Late: "3 days", Fee: "6" }, { Due, Late: "4 days", Fee: "8" }, 0],
  [{ Due, Amount: "100", Late: "3", Status: "Sent" }, { Due, Amount: "100", Late: "4", Status: "Chased" }, 0],
  [{ Due, Invoice: "", Note: "" }, { Due, Invoice: "INV-1", Note: "Rang them" }, 0],
  [{ Due, Invoice: "INV-1", For: "Design" }, { Owner: "Ben", Due, Invoice: "INV-1", For: "Design" }, 0],
])("when the row %j becomes %j, %i is new", async (was, now, count) => {
  expect(await toldAfter([was], [now])).toHaveLength(count);
});
