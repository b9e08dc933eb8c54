import { expect, test } from "vitest";
import type { Json, JsonObject } from "../../src/common/json.js";
import { outlineOf, type StepNode } from "../../src/workflow/analysis/outline.js";
import { withCategoriesRenamed } from "../../src/workflow/editing/category-names.js";
import { stepForm } from "../../src/workflow/editing/fields.js";
import { objectIn } from "../../src/workflow/editing/form.js";
import { sampleFor } from "../../src/workflow/editing/readable.js";
import type { Definition } from "../../src/workflow/format/definition.js";
import type { Comparison } from "../../src/workflow/format/steps.js";
import { validate } from "../../src/workflow/validation/index.js";
import { holds } from "../../src/workflow/values/comparison.js";
import { context } from "../planner/setup.js";
import { ref, template } from "../support/steps.js";
import { fieldsIn } from "./console/fields.js";

const { catalog } = context;
const MAIL = { type: "event", source: "gmail.message" };
const ORDER = {
  total: 120,
  paid: true,
  note: "Ring twice",
  buyer: { email: "al@example.com" },
  lines: [{ sku: "A1" }],
};
const SORT = { id: "sort", action: "llm_classify", input_from: "trigger.payload", categories: ["bills", "other"] };
const BRANCH = { id: "branch", if: { op: "eq" }, then: [] };

/** The form of the last step. Like a browser, it sends every field, and only those on show. */
function formOf(steps: object[], trigger: object = { type: "webhook" }, sample?: Json) {
  const definition = { workflow_id: "test", name: "Test", trigger, steps } as Definition;
  const node = outlineOf(definition).roots.at(-1) as StepNode;
  let step = steps.at(-1) as JsonObject;
  const editor = () => stepForm(step, node, { definition, catalog, sample });
  const field = (name: string) => fieldsIn(editor().parts).find((each) => each.name === name);
  function send(typed: Record<string, string> = {}, pressed = "") {
    const shown = Object.fromEntries(fieldsIn(editor().parts).map(({ name, text }) => [name, text]));
    expect(Object.keys(shown)).toEqual(expect.arrayContaining(Object.keys(typed)));
    const entry = { typed: { ...shown, ...typed }, pressed, issues: [] };
    step = objectIn(editor().read(entry));
    return { step, issues: entry.issues };
  }
  return {
    field,
    choices: (name: string) => field(name)?.choices?.map(({ value }) => value),
    press: (button: string, typed = {}) => send(typed, button),
    save: send,
    errors: () => validate({ ...definition, steps: [...steps.slice(0, -1), step] }, catalog).errors,
  };
}

test("a value is saved as it was typed", () => {
  const form = formOf([{ id: "set", action: "data.set" }]);
  const texts = ["Order #{{trigger.payload.id}} is ready", "007", "no", "a: b", "[1, 2]", " - 'x' ", "1\n2"];
  for (const [index, text] of texts.entries()) {
    form.press("params:add");
    form.press("redraw", { 'params[""]:name': `No. ${index}`, 'params[""]': text });
  }
  expect(Object.values(objectIn(form.save().step.params))).toEqual([template(texts[0] ?? ""), ...texts.slice(1)]);
  const { step, issues } = form.save({ 'params["No. 1"]:type': "number", 'params["No. 2"]:type': "number" });
  expect(step.params).toMatchObject({ "No. 1": 7, "No. 2": "no" });
  expect(issues).toEqual([{ path: 'params["No. 2"]', message: expect.stringContaining("“no” is not a number") }]);
  const twice = form.save({ 'params["No. 4"]:name': "No. 3" });
  expect(twice.step.params).toMatchObject({ "No. 3": "a: b", "No. 3_2": "[1, 2]" });
  expect(twice.issues).toHaveLength(1);
});

test("what a form does not show is kept", () => {
  const params = {
    since: { $ref: "run.last_success_at", default: "24h" },
    braces: "{{kept}}",
    nested: { zip: "007", list: [1, null, true, { "a.b": "" }], crlf: "a\r\nb" },
  };
  const step = { id: "set", action: "data.set", params, retry: { attempts: 2 } };
  const form = formOf([step]);
  expect(form.save({ "params.nested.list[0]": "2" }).step).toEqual({
    ...step,
    params: { ...params, nested: { ...params.nested, list: [2, null, true, { "a.b": "" }] } },
  });
  const large = { ...step, params: { rows: Array.from({ length: 500 }, (_, at) => at) } };
  expect(formOf([large]).save({ id: "big" }).step).toEqual({ ...large, id: "big" });
});

test("a reference's default is set, changed and taken away", () => {
  const name = ref("trigger.payload.name");
  const form = formOf([{ id: "tell", action: "errand.notify_owner", params: { text: name } }]);
  const saved = (typed: Record<string, string>) => objectIn(form.save(typed).step.params).text;
  const [value, type] = ["params.text:default", "params.text:default:type"];
  expect(saved({ [value]: "No. #1" })).toEqual({ ...name, default: "No. #1" });
  expect(saved({ "params.text": "Hi {{trigger.payload.name}}", [value]: "" })).toEqual({
    ...template("Hi {{trigger.payload.name}}"),
    default: "",
  });
  expect(saved({ [type]: "number", [value]: "0" })).toMatchObject({ default: 0 });
  expect(saved({ [type]: "" })).toEqual(template("Hi {{trigger.payload.name}}"));
  expect(saved({ "params.text": "Hi", [value]: "unused" })).toBe("Hi");

  const loop = formOf([{ id: "each", for_each: "trigger.payload.rows", steps: [] }]);
  expect(loop.save({ "for_each:default:type": "list" }).step.for_each).toEqual({
    $ref: "trigger.payload.rows",
    default: [],
  });
  expect(loop.save({ for_each: "trigger.payload.lines" }).step.for_each).toEqual({
    $ref: "trigger.payload.lines",
    default: [],
  });
});

test("a list that is written out has a field for each entry", () => {
  const form = formOf([{ id: "each", for_each: ["Oslo", { city: "Rome" }], steps: [] }]);
  expect(form.save({ "for_each[1].city": "Bern" }).step.for_each).toEqual(["Oslo", { city: "Bern" }]);
});

test("the rare settings of a step are saved, and checked", () => {
  const call = formOf([{ id: "tell", action: "errand.notify_owner", params: { text: "Hi" } }]);
  expect(call.save({ "retry.attempts": "11" }).issues).toEqual([
    { path: "retry.attempts", message: "Write a whole number from 1 to 10." },
  ]);
  expect(call.save({ "retry.attempts": "3", approval: "always" }).step).toMatchObject({
    retry: { attempts: 3 },
    approval: "always",
  });
  expect(call.save({ "retry.attempts": "" }).step).not.toHaveProperty("retry");

  const gate = formOf([SORT, { id: "ask", action: "interrupt", options: ["skip"] }], MAIL);
  expect(gate.save({ present: "sender\ntext", ask: "false" }).step).toMatchObject({
    present: ["sender", "text"],
    ask: false,
  });
  expect(gate.errors()).toEqual([]);

  const sort = formOf([SORT], MAIL);
  expect(sort.save({ attached: "pdfs.pdf_text" }).step.attached).toEqual(ref("pdfs.pdf_text"));
  expect(sort.errors()).toEqual([{ path: "steps[0].attached", message: expect.stringContaining("does not exist") }]);
});

test("a row moves with what was typed in it", () => {
  const form = formOf([{ ...SORT, categories: ["a", "b", "c"] }], MAIL);
  form.press("categories:move:2:1", { "categories[2].description": "Last" });
  form.press("categories:move:1:0");
  expect(form.save().step.categories).toEqual([{ name: "c", description: "Last" }, "a", "b"]);
  expect(form.press("categories:move:2:3").step.categories).toHaveLength(3);

  const tests = ["x", "y"].map((key) => ({ left: ref(`trigger.payload.${key}`), op: "empty" }));
  expect(formOf([{ ...BRANCH, if: { any: tests } }]).press("if:move:0:1").step.if).toEqual({ any: tests.toReversed() });
});

test("a webhook's fields are those of its sample, and a field's type decides its tests", () => {
  const form = formOf([BRANCH], { type: "webhook" }, ORDER);
  expect(form.choices("if.left")).toEqual(expect.arrayContaining(["{{trigger.payload.buyer.email}}"]));
  form.press("redraw", { "if.left": "{{trigger.payload.total}}" });
  expect(form.choices("if.op")).not.toContain("starts_with");
  expect(form.save({ "if.op": "gt", "if.right": "lots" }).issues).toEqual([
    { path: "if.right", message: "“lots” can't be compared. Write a number such as 100." },
  ]);
  expect(form.save().issues).toHaveLength(1);
  expect(form.save({ "if.right": "100" }).step.if).toEqual({
    left: ref("trigger.payload.total"),
    op: "gt",
    right: 100,
  });
  expect(form.press("redraw", { "if.left": "{{trigger.payload.paid}}" }).step.if).toMatchObject({
    op: "eq",
    right: true,
  });
  form.press("redraw", { "if.left": "{{run.today}}" });
  expect(form.save({ "if.right[1]": "-1" }).step.if).toMatchObject({ op: "days_away", right: [null, -1] });
  expect(form.save({ "if.right[0]": "soon" }).issues).toHaveLength(1);

  const filter = formOf([{ id: "keep", filter: "trigger.payload", where: { op: "is" } }], undefined, ORDER);
  filter.press("redraw", { filter: "trigger.payload.lines" });
  expect(filter.choices("where.left")?.filter((value) => value.includes("item"))).toEqual(["{{item.sku}}", "{{item}}"]);
  expect(
    sampleFor({ type: "webhook" }, [{ source: "gmail.message", payload: { shown: { sender: "" } } }]),
  ).toBeUndefined();
});

test.each([
  [5, "ok", true],
  [null, "ok", true],
  [500, "ok", false],
  [5, "a test", false],
])("none of “over 100” and “contains test” holds for %s and %s: %s", (total, note, expected) => {
  const form = formOf([BRANCH], { type: "webhook" }, ORDER);
  form.press("if:add", { "if.left": "{{trigger.payload.total}}", "if.op": "gt", "if.right": "100" });
  const second = {
    "if.all[1].left": "{{trigger.payload.note}}",
    "if.all[1].op": "contains",
    "if.all[1].right": "test",
  };
  form.press("redraw", { ...second, "if:joiner": "none" });
  const { step } = form.save();
  expect(form.errors()).toEqual([]);
  expect(holds(step.if as Comparison, () => ({ payload: { total, note } }))).toBe(expected);
});

test("categories are added and removed, and test the fields of their kind of item", () => {
  const form = formOf([SORT], MAIL);
  form.press("categories:remove:1");
  form.press("categories:add");
  expect(form.save().issues).toEqual([{ path: "categories[1].name", message: "Fill this in." }]);
  form.press("categories[1].when:add", { "categories[1].name": "team #1" });
  expect(form.choices("categories[1].when.left")).not.toContain("{{item.category}}");
  form.press("redraw", { "categories[1].when.left": "{{item.sender}}" });
  expect(form.choices("categories[1].when.op")).not.toContain("gt");
  const { step } = form.save({ "categories[1].when.op": "at_domain", "categories[1].when.right": "example.com" });
  const when = { left: ref("item.sender"), op: "at_domain", right: "example.com" };
  expect(step.categories).toEqual(["bills", { name: "team #1", when }]);
});

test("what names a category follows its new name, and not a category that took its place", () => {
  const users = (name: string) => [
    { id: "act", rules: [{ category: name, action: "gmail.archive" }] },
    { id: "ask", action: "interrupt", category: name, options: ["skip"] },
    { id: "some", filter: "sort", where: { any: [{ left: ref("item.category"), op: "eq", right: name }] } },
    { id: "theirs", filter: "trigger.payload", where: { left: ref("item.category"), op: "eq", right: "bills" } },
  ];
  const definition = { steps: [SORT, ...users("bills")] } as Definition;
  const renamed = formOf([SORT]);
  renamed.press("categories:add", { "categories[0].name": "dues" });
  const { step } = renamed.save({ "categories[0].name": "invoices", "categories[2].name": "dues" });
  const [around, saved] = withCategoriesRenamed(definition, "sort", step);
  expect(saved).toEqual({ ...SORT, categories: ["invoices", "other", "dues"] });
  expect(around.steps.slice(1)).toEqual(users("invoices"));

  const replaced = formOf([SORT]);
  replaced.press("categories:remove:0");
  replaced.press("categories:add");
  const other = replaced.save({ "categories[1].name": "invoices" }).step;
  expect(withCategoriesRenamed(definition, "sort", other)[0].steps.slice(1)).toEqual(users("bills"));
});

test("a rule has the fields of its action, and another action does not inherit leave to act alone", () => {
  const rule = { category: "bills", action: "gmail.archive", auto: true, retry: { attempts: 2 } };
  const form = formOf([SORT, { id: "act", rules: [rule] }], MAIL);
  expect(form.choices("rules[0].category")).toEqual(["bills", "other"]);
  form.press("redraw", { "rules[0].action": "slack.post_message" });
  form.press("redraw", { "rules[0].params.channel": "#bills", "rules[0].action": "linear.create_issue" });
  const { step } = form.save({ "rules[0].params.title": "Pay #1" });
  expect(step.rules).toEqual([
    { ...rule, auto: undefined, action: "linear.create_issue", params: { title: "Pay #1" } },
  ]);
  expect(form.errors()).toEqual([]);
});

test("an option of one's own gets an id, and further actions", () => {
  const form = formOf([SORT, { id: "ask", action: "interrupt", options: ["archive"], present: ["title"] }], MAIL);
  form.press("options:add");
  form.press("options[1].then:add", { "options[1].label": "Archive", "options[1].action": "linear.create_issue" });
  const { step } = form.save({ "options[1].then[0].action": "gmail.archive" });
  const own = { id: "archive_2", label: "Archive", action: "linear.create_issue", then: [{ action: "gmail.archive" }] };
  expect(step).toMatchObject({ options: ["archive", own], present: ["title"] });
  expect(form.errors()).toEqual([]);
});
