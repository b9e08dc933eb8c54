import { expect, test } from "vitest";
import type { Json } from "../../src/common/json.js";
import { renameSteps, withFirstIds } from "../../src/workflow/editing/renaming.js";
import type { Definition } from "../../src/workflow/format/definition.js";
import { validate } from "../../src/workflow/validation/index.js";
import { context } from "../planner/setup.js";
import { code, is, loop, ref, set, template } from "../support/steps.js";

const defined = (steps: object[], trigger: object = { type: "webhook" }): Definition =>
  JSON.parse(JSON.stringify({ workflow_id: "a", name: "A", mcp_tools: ["gmail"], trigger, steps }));
const branch = (condition: object, ...then: object[]) => ({ id: `check${then.length}`, if: condition, then });
const sent = (op: string, right?: unknown) => is("trigger.payload.a", op, right);
const SORT = { id: "sort", action: "llm_classify", input_from: "trigger.payload", categories: ["bug", "Feature idea"] };
const ASK = { id: "ask", action: "interrupt", options: [{ id: "keep", label: "Keep" }, "skip"] };
const keep = (list: string, where: object) => ({ id: "some", filter: list, where });
const decide = { id: "mood", action: "ai.decide", params: { question: "Mood?", text: "Hi", choices: ["glad", "sad"] } };

function said(definition: Definition, samples: Json[] = []) {
  const { errors, warnings } = validate(definition, context.catalog, [], samples);
  expect(errors).toEqual([]);
  return warnings.map(({ path, message, blocks }) => `${blocks ? "blocks" : "advice"} ${path}: ${message}`);
}

test.each<[string, object[]]>([
  ["is never “bugg”. Use bug, Feature idea or ambiguous", [SORT, keep("sort", is("item.category", "is", "bugg"))]],
  ["is never “Bug”", [SORT, branch(is("sort.items[0].category", "ne", "Bug"))]],
  ["never contains “fature”", [SORT, loop("each", "sort", branch(is("item.category", "contains", "fature")))]],
  ["is never “idea”", [SORT, keep("sort", { left: ["bug", "idea"], op: "contains", right: ref("item.category") })]],
  ["is never “bugs”", [SORT, keep("sort", { left: template("{{item.category}}"), op: "is_not", right: "bugs" })]],
  ["is never “kept”", [SORT, ASK, keep("ask", is("item.option", "eq", "kept"))]],
  ["Did you mean keep?", [SORT, ASK, branch(is("ask.chosen.kep", "not_empty"))]],
  ["is never “kept”", [loop("each", [1], ASK), keep("each", is("item.ask.option", "is", "kept"))]],
  ["Use glad or sad", [decide, branch(is("mood.choice", "is", "happy"))]],
])("a name that does not exist blocks: %s", (words, steps) => {
  expect(said(defined(steps))).toEqual([expect.stringContaining(words)]);
  expect(said(defined(steps))[0]).toMatch(/^blocks/);
});

test("an unsure item's category, and an entry's own, can be tested", () => {
  const own = { ...SORT, categories: [{ name: "bug", when: is("item.category", "is", "defect") }] };
  const tests = [is("item.category", "is", "Ambiguous"), is("item.Category", "is", "x"), is("item.category", "empty")];
  expect(said(defined([own, keep("sort", { any: tests })]))).toEqual([]);
});

test.each([
  [sent("gt", 100), sent("lt", 10)],
  [sent("lte", "$5"), sent("gt", 5)],
  [sent("gte", "2027-03-15"), sent("lt", "1 Mar 2027")],
  [sent("is", "paid"), sent("is", "open")],
  [sent("is_not", "Paid"), sent("is", "paid")],
  [sent("gt", 100), is('trigger.payload["A"]', "lt", 10)],
  [sent("gt", 9), sent("eq", 3)],
  [sent("empty"), sent("contains", "x")],
  [sent("contains", "x"), sent("not_contains", "x")],
  [sent("starts_with", "Re:"), sent("starts_with", "Fwd:")],
  [sent("days_away", [0, 3]), sent("days_away", [7, null])],
  [sent("gt", 100), { all: [sent("lt", 10)] }],
  [sent("gt", 100), { any: [sent("lt", 10)] }],
])("%j contradicts %j", (...all) => {
  expect(said(defined([branch({ all })]))).toEqual([expect.stringMatching(/^blocks .*all\[1\].*can never hold/)]);
});

test.each([
  [sent("gte", 10), sent("lte", 10)],
  [sent("is", "Paid"), sent("eq", "paid")],
  [sent("is", "Paid"), sent("ne", "Paid")],
  [sent("eq", 100), sent("contains", "$")],
  [sent("contains", "a"), sent("contains", "b")],
  [sent("starts_with", "Re"), sent("starts_with", "re: hi")],
  [sent("empty"), sent("is_not", "x")],
  [sent("gt", 100), is("trigger.payload.b", "lt", 10)],
  [sent("gt", 100), { any: [sent("lt", 10), sent("gt", 200)] }],
])("%j goes with %j", (...all) => {
  expect(said(defined([branch({ all })]))).toEqual([]);
});

test("a list can be two things, and a condition can contradict the one around it", () => {
  const two = (path: string) => [branch({ all: [is(path, "is", "x"), is(path, "is", "y")] })];
  expect(said(defined(two("trigger.payload.a")), [{ a: ["x"] }])).toEqual([]);
  const mail = { type: "event", source: "gmail.message" };
  expect(said(defined(two("trigger.payload.attachments"), mail))).toEqual([]);
  expect(said(defined(two("trigger.payload.sender"), mail))).toHaveLength(1);
  const [outer, inner] = [sent("gt", 100), branch(sent("lt", 10))];
  expect(said(defined([branch(outer, inner)]))).toEqual([
    expect.stringMatching(/then\[0\].if.right: Step check1 gets/),
  ]);
  expect(said(defined([{ id: "outer", if: outer, then: [], else: [inner] }]))).toEqual([]);
});

test("a field that no sample has is pointed out, with the nearest name", () => {
  const samples: Json[] = [
    { orderTotal: 5, buyer: { email: "a@b.example" }, lines: [{ sku: "A" }, { sku: "B", gift: true }], notes: [] },
    { coupon: "X", shipping: null },
  ];
  const about = (value: unknown) => said(defined([set("copy", { value })]), samples).join();
  const inLines = (path: string) =>
    said(defined([loop("l", "trigger.payload.lines", set("s", { v: ref(path) }))]), samples);
  expect(about(ref("trigger.payload.orderTotl"))).toMatch(
    /^advice steps\[0\].params.value: .*Did you mean orderTotal\?$/,
  );
  expect(about(template("To {{trigger.payload.email}}"))).toContain("Did you mean buyer.email?");
  expect(about(ref("trigger.payload.cupon", ""))).toContain("Did you mean coupon?");
  expect(about(ref("trigger.payload.lines.sku"))).toContain("No recent event");
  expect(inLines("item.skew").join()).toContain("Did you mean sku?");
  expect(inLines("item.gift")).toEqual([]);
  for (const path of ["order_total", "coupon", "shipping.city", "notes[0].text", "lines.length"])
    expect(about([ref(`trigger.payload.${path}`), ref("trigger.type")])).toBe("");
  expect(about(ref("trigger.payload.referrer", ""))).toBe("");
  expect(said(defined([SORT, keep("sort", is("item.title", "is", ref("sort.count")))]), samples)).toEqual([]);
});

const turns = (step: object, id = "price") => defined([loop("each", [1], set(id, { price: 1 })), step]);
const renamed = (step: object, to = "cost") => renameSteps(turns(step), new Map([["price", to]]));

test.each([
  ["return input.items.map((turn) => turn.price.price)", "return input.items.map((turn) => turn.cost.price)"],
  ["for (const { price } of input.items) return price", "for (const { cost: price } of input.items) return price"],
  ["const all = input.items; return all[0]?.['price']", 'const all = input.items; return all[0]?.["cost"]'],
  [
    "return input.items.reduce((n, t) => n + t.price.price, 0) // t.price",
    "return input.items.reduce((n, t) => n + t.cost.price, 0) // t.price",
  ],
])("a rename reaches %s", (before, after) => {
  const definition = renamed(code("sum", before, ref("each")));
  expect(definition.steps[1]).toEqual(code("sum", after, ref("each")));
  expect(said(definition)).toEqual([]);
});

test("a rename leaves what is not certain, and says so", () => {
  const unclear = code("sum", "const of = (t) => t.price; return input.map(of)", ref("each.items"));
  expect(renamed(unclear).steps[1]).toEqual(unclear);
  expect(said(renamed(unclear))).toEqual([
    expect.stringMatching(/^advice steps\[1\].params.code: This still says “price”/),
  ]);
  const own = code("sum", "return input.price + input.rows[0].price.price", { price: 2, rows: ref("each.items") });
  expect(renamed(own, "net-cost").steps[1]).toMatchObject({
    params: { code: 'return input.price + input.rows[0]["net-cost"].price' },
  });
  expect(said(renamed(own))).toEqual([]);
  expect(withFirstIds(renamed(own))).toEqual(turns(own));
  const write = (prompt: string) => ({ id: "write", action: "ai.prompt", params: { prompt } });
  expect(renamed(write("Use {{price.price}}")).steps[1]).toEqual(write("Use {{cost.price}}"));
  expect(said(renamed(write("Explain the price step")))).toEqual([
    expect.stringContaining("params.prompt: This still"),
  ]);
  expect(said(renamed(write("Is the price fair?")))).toEqual([]);
});
