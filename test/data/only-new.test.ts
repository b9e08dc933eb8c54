import { expect, test } from "vitest";
import { onlyNew } from "../../src/integrations/data/only-new.js";

async function toldAfter(first: string[], second: string[]) {
  let seen: unknown;
  const call = { recall: async () => seen, remember: (_name: string, value: unknown) => (seen = value) };
  const run = (notes: string[]) => {
    const items = notes.map((Note) => ({ values: { Client: "Acme", Note } }));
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
