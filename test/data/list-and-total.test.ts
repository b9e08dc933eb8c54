import { expect, test } from "vitest";
import type { Json, JsonObject } from "../../src/common/json.js";
import { dataIntegration } from "../../src/integrations/data/index.js";
import { runAction } from "../support/call.js";

const run = (name: string, input: JsonObject) => runAction(dataIntegration({} as never), `data.${name}`, input);
const rows = [
  ["Acme", "$1,200.50", "3/15/2027"],
  ["Bolt", "$90", "3/4/2027"],
  ["acme", "$300", "TBD"],
  ["Cog", "", "12/1/2026"],
].map(([Client = "", Amount = "", Due = ""], row) => ({
  url: `https://example.com/${row}`,
  values: { Client, Amount, Due },
}));
const total = (items: Json[], as: string) => run("total", { items, as });

test("a list is sorted, cut, and worded from the chosen fields", async () => {
  const fields = [
    { label: "", path: "values.client" },
    { label: "Owes", path: "values.Amount" },
  ];
  const listed = await run("list", { items: { items: rows }, fields, sort_by: "values.due", first: 2 });
  expect(listed).toEqual({
    items: [
      { ...rows[3], text: "Cog" },
      { ...rows[1], text: "Bolt · Owes: $90" },
    ],
    count: 2,
    text: "• Cog https://example.com/3\n• Bolt · Owes: $90 https://example.com/1",
  });
  const { items } = await run("list", { items: rows, sort_by: "values.amount", descending: true });
  expect(items).toEqual([0, 2, 1, 3].map((row) => rows[row]));
});

test("a long list says how many it leaves out, and an unclear order is refused", async () => {
  const { text, count } = await run("list", { items: Array.from({ length: 1100 }, (_, n) => ({ title: `No. ${n}` })) });
  expect([count, String(text).split("\n").slice(-2)]).toEqual([1100, ["• No. 1009", "…and 90 more"]]);
  const items = [{ on: "3/4/2027" }, { on: "4/3/2027" }];
  await expect(run("list", { items, sort_by: "on" })).rejects.toThrow("can be read two ways");
  expect(await run("list", { items: [], sort_by: "on" })).toEqual({ items: [], count: 0, text: "" });
});

test("totals skip blanks and keep the currency", async () => {
  const of = (as: string, more: JsonObject = {}) => run("total", { items: rows, field: "values.amount", as, ...more });
  expect(await of("sum")).toEqual({ value: 1590.5, count: 3, text: "$1,590.50" });
  expect([(await of("average")).text, (await of("min")).text, (await of("max")).value]).toEqual([
    "$530.17",
    "$90",
    1200.5,
  ]);
  expect((await of("sum", { group_by: "values.client" })).text).toBe("• Acme: $1,500.50\n• Bolt: $90");
  expect(await total(rows, "count")).toEqual({ value: 4, count: 4, text: "4" });
  expect([(await total([0.1, "0.2"], "sum")).value, (await total(["1,200", "3.50"], "sum")).value]).toEqual([
    0.3, 1203.5,
  ]);
  expect(await total([], "average")).toEqual({ value: null, count: 0, text: "none" });
});

test("a total refuses what it can't read or add", async () => {
  await expect(total([1, "lots"], "sum")).rejects.toThrow("“lots” is not an amount");
  await expect(total(["1,200", 5], "sum")).rejects.toThrow("“1,200” can be read two ways");
  await expect(total(["$1", "€2"], "sum")).rejects.toThrow("mix $ and €");
});
