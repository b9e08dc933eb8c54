import { expect, test } from "vitest";
import { resumeDue } from "../../src/assistant/workflows/lifecycle/resuming.js";
import { outlineOf } from "../../src/workflow/analysis/outline.js";
import { fingerprintOf } from "../../src/workflow/asking/grant.js";
import { renameSteps, withFirstIds } from "../../src/workflow/editing/renaming.js";
import type { Definition } from "../../src/workflow/format/definition.js";
import { describeChange, diffDefinitions } from "../../src/workflow/preview/diff.js";
import { validate } from "../../src/workflow/validation/index.js";
import { context, planned } from "../planner/setup.js";
import { startErrand } from "../support/harness.js";
import { draft, is, loop, ref, set, template } from "../support/steps.js";
import { signedIn } from "./console/visitor.js";

const { catalog } = context;
const ORDER = set("order", { qty: 3, paid: true, buyer: { name: "Ana" } });
const MAIL = { id: "mail", action: "gmail.search_threads", params: { query: "is:unread" } };
const DAILY = { type: "cron", schedule: "0 9 * * *" };
const branch = (test: object) => ({ id: "check", if: test, then: [] });
const gate = (...options: unknown[]) => ({ id: "ask", action: "interrupt", options });
const defined = (fields: object): Definition =>
  JSON.parse(
    JSON.stringify({ workflow_id: "a", name: "A", trigger: { type: "webhook" }, mcp_tools: ["gmail"], ...fields }),
  );
const after = (...steps: object[]) => ({ steps: [ORDER, MAIL, ...steps] });

test.each<[string, string, object]>([
  ["steps[2].if.left", "Did you mean qty?", after(branch(is("order.qtty", "gt", 4)))],
  ["steps[2].if.left", "Did you mean name?", after(branch(is("order.buyer.nmae", "is", "Ana")))],
  ["steps[2].if.left", "is a list", after(branch(is("mail.items.title", "is", "Hi")))],
  ["steps[2].steps[0].if.left", "Did you mean sender?", after(loop("each", "mail", branch(is("item.sendr", "empty"))))],
  ["steps[2].if.left", "fixed words “sender”", after(branch({ left: "sender", op: "ne", right: "a@b.example" }))],
  ["steps[2].if.right", "not a number or a date", after(branch(is("trigger.payload.total", "gt", "lots")))],
  ["steps[2].if.right", "Write a number", after(branch(is("order.qty", "eq", "three")))],
  ["steps[2].if.right", "Use true or false", after(branch(is("order.paid", "is", "yes")))],
  [
    "steps[3].if.right",
    "Use archive or skip",
    after(gate("archive", "skip"), branch(is("ask.option", "eq", "archiv"))),
  ],
  ["steps[2].if.all[1].right", "can never hold", after(branch({ all: [1, 2].map((n) => is("order.qty", "eq", n)) }))],
  [
    "trigger.filter.left",
    "Remove this",
    { ...after(), trigger: { ...DAILY, filter: is("trigger.payload.a", "eq", 1) } },
  ],
  ["steps[2].params.a", "brings no data", { ...after(set("b", { a: ref("trigger.payload.a") })), trigger: DAILY }],
  ["steps[2].options[0].action", "no action", after(gate({ id: "tag", label: "Tag", params: { label: "x" } }))],
])("%s cannot be turned on: %s", (path, words, fields) => {
  const { errors, warnings } = validate(defined(fields), catalog);
  expect([errors, warnings]).toEqual([[], [{ path, message: expect.stringContaining(words), blocks: true }]]);
});

test("what might work is let through", () => {
  const tests = [
    is("trigger.payload.any.thing", "gte", "$1,200.50"),
    is("mail.items[0].received_at", "lt", "2027-03-15"),
    is("mail.items.length", "eq", "2"),
    is("order.Buyer.Name", "is", "Ana"),
    is("order.paid", "eq", true),
    { left: 1, op: "eq", right: 1 },
    { left: "vip", op: "is", right: ref("trigger.payload.tier") },
  ];
  const fields = after(branch({ all: tests }), gate("archive", { id: "theirs", label: "Not mine" }));
  expect(validate(defined(fields), catalog)).toMatchObject({ errors: [], warnings: [] });
});

test("a rename follows the step everywhere, and nowhere else", () => {
  const steps = (list: string, row: string) => [
    set(list, { items: [{ row: 1 }], word: "list.items" }),
    set("list-2", {
      text: template(`list: {{ ${list}.word }}`),
      or: ref("trigger.payload.list", ref(`${list}["word"]`)),
    }),
    loop("each", `${list}.items`, set(row, { n: ref("item.row") })),
    { id: "big", filter: "each.items", where: is(`item.${row}.n`, "gt", ref(`each.items[0].${row}.n`)) },
    { id: "shown", action: "data.list", params: { items: ref("big.items"), sort_by: `${row}.n` } },
  ];
  const before = defined({ steps: steps("list", "row") });
  const renamed = renameSteps(before, new Map(Object.entries({ list: "row", row: "line" })));
  expect(renamed).toEqual(defined({ steps: steps("row", "line"), first_ids: { row: "list", line: "row" } }));
  expect(validate(renamed, catalog)).toMatchObject({ errors: [], warnings: [] });
  expect(withFirstIds(renamed)).toEqual(before);
  const prints = (of: Definition) => outlineOf(of).all.map(({ id }) => fingerprintOf(of, id));
  expect(prints(renamed)).toEqual(prints(before));
  expect(diffDefinitions(before, renamed, catalog).map(describeChange)).toEqual([
    "Step name: row. Before: list.",
    "Step name: line. Before: row.",
  ]);
  const reused = { ...renamed, steps: [...renamed.steps, set("list")] };
  expect(validate(reused, catalog).errors).toEqual([
    { path: "steps[5].id", message: expect.stringContaining("first") },
  ]);
});

async function opened(fields: object) {
  const errand = await startErrand();
  await errand.install(fields);
  const browser = await signedIn(errand);
  const path = /\/console\/workflows\/\w{21}/.exec(await browser.read("/console/workflows"))?.[0] ?? "";
  const edit = async (part: string, typed: Record<string, string>) => {
    const { version } = await errand.get("/api/workflows/test");
    return browser.submit(`${path}/${part}`, { _back: path, base: String(version), ...typed });
  };
  return { errand, path, edit, read: (part = "") => browser.read(path + part) };
}

test("renamed steps remember what they have seen and asked about", async () => {
  const items = [{ id: "1", revision: "a", title: "One" }];
  const { errand, edit } = await opened({
    steps: [
      { id: "fresh", action: "data.only_new", params: { items: ref("trigger.payload.items") } },
      set("tally", { count: ref("fresh.count"), items }),
      { id: "sort", action: "llm_classify", input_from: "tally", categories: ["unsure"] },
      gate({ id: "keep", label: "Keep" }, "skip"),
    ],
  });
  const tally = async () =>
    (await errand.run({ items })).steps.find(({ path }: { path: string }) => path === "tally").output.count;
  expect(await tally()).toBe(1);
  expect(await edit("steps/fresh", { id: "tally" })).toContain("is taken");
  await edit("steps/fresh", { id: "unseen" });
  await edit("steps/ask", { id: "question" });
  expect(await errand.post("/api/workflows/test/activate")).toMatchObject({ active_version: 3 });
  expect(await tally()).toBe(0);
  expect((await errand.get("/api/gates")).items).toHaveLength(1);
});

test("each warning shows on its step, beside its field and in the YAML, and only a blocker stops Turn on", async () => {
  const { errand, read } = await opened({ steps: [ORDER] });
  const idle = gate({ id: "reply", label: "Reply" }, "skip");
  await draft(errand, { trigger: { ...DAILY, filter: is("trigger.payload.a", "eq", 1) }, steps: [ORDER, idle] });
  expect(await read()).toMatch(/field-error">A schedule brings.*id="step-ask".*field-advice">Choosing “Reply”/s);
  expect(await read("/steps/ask")).toMatch(/name="options\[0\].action"(?:(?!<\/label>).)*field-advice">Choosing/s);
  expect(await read("/trigger")).toMatch(/name="filter.left"(?:(?!<\/label>).)*field-error">A schedule brings/s);
  expect(await read("/yaml")).toMatch(/Line \d+, column \d+: A schedule brings/);
  await expect(errand.post("/api/workflows/test/activate")).rejects.toThrow("A schedule brings no data");
  await draft(errand, { trigger: DAILY, steps: [ORDER, idle] });
  expect(await errand.post("/api/workflows/test/activate")).toMatchObject({ active_version: 3 });
});

test("a test's sample is kept until it is cleared, and its fields can be inserted", async () => {
  const { edit, read } = await opened({ trigger: { type: "webhook" }, steps: [ORDER] });
  await edit("test", { payload: '{"parcel": 12345678901234567890}' });
  expect(await read("/test")).toContain("&quot;parcel&quot;: 12345678901234567890");
  expect(await read("/steps/order")).toContain('value="trigger.payload.parcel"');
  await edit("test", { payload: "" });
  expect(await read("/test")).not.toContain("parcel");
});

test("a draft that lists an event's rows reads them where they are", async () => {
  const { workflow } = await planned("When rows are added to the Requests sheet, tell me");
  expect(workflow?.trigger).toMatchObject({ source: "sheets.changed" });
  expect(validate(workflow, catalog).warnings).toEqual([]);
});

test("a workflow that was on before its mistake was caught runs on, also after a pause", async () => {
  const errand = await startErrand();
  await errand.install({ trigger: DAILY, steps: [ORDER] });
  const steps = [ORDER, branch({ left: "sender", op: "eq", right: "ana" })];
  const definition = defined({ workflow_id: "test", trigger: DAILY, steps });
  const { context: running } = errand.app;
  await running.store.tx(async ({ db, tables, now }) => {
    await db.update(tables.versions).set({ definition });
    await db.update(tables.workflows).set({ status: "paused", resumeAt: now });
  });
  await resumeDue(running);
  expect(await errand.get("/api/workflows/test")).toMatchObject({ status: "active" });
  expect(await errand.run()).toMatchObject({ status: "success" });
  await errand.post("/api/workflows/test/pause");
  await expect(errand.post("/api/workflows/test/activate")).rejects.toThrow("fixed words");
});
