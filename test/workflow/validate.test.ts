import { expect, test } from "vitest";
import { z } from "zod";
import { defineAction } from "../../src/workflow/catalog/action.js";
import { createCatalog, defineIntegration } from "../../src/workflow/catalog/index.js";
import { validate } from "../../src/workflow/validation/index.js";

const create = defineAction({
  name: "linear.create_issue",
  description: "Files a ticket.",
  input: z.object({ title: z.string() }),
  output: z.object({ url: z.string() }),
  risk: "external_write",
  fromItem: { title: (item) => item.title },
  preview: () => "File a ticket",
  run: () => ({ url: "" }),
});
const list = defineAction({
  name: "linear.list_changes",
  description: "Lists tickets.",
  input: z.object({}),
  output: z.object({ items: z.array(z.object({ title: z.string(), sender: z.string() })) }),
  risk: "read",
  preview: () => "List tickets",
  run: () => ({ items: [] }),
});
const catalog = createCatalog([
  defineIntegration({
    name: "linear",
    title: "Linear",
    actions: [create, list],
    open: () => null,
    connection: () => ({ connected: true }),
  }),
  defineIntegration({
    name: "gmail",
    title: "Gmail",
    actions: [],
    open: () => null,
    connection: () => ({ connected: true }),
  }),
]);

const approval = { id: "ok", action: "approval", params: { message: "Go?" } };
const ticket = (fields = {}) => ({ id: "file", action: "linear.create_issue", params: { title: "Hi" }, ...fields });
const valid = {
  workflow_id: "a",
  name: "A",
  trigger: { type: "manual" },
  mcp_tools: ["linear"],
  steps: [approval, ticket()],
};
const check = (changes: object) => validate(JSON.parse(JSON.stringify({ ...valid, ...changes })), catalog);
const withStep = (fields: object) => ({ steps: [ticket(fields), approval] });
const when = (left: unknown) => ({ id: "check", if: { left, op: "eq", right: "item" }, then: [] });
const forEachChange = (step: object) => ({
  steps: [approval, { id: "all", action: "linear.list_changes" }, { id: "each", for_each: "all.items", steps: [step] }],
});

test("a sound workflow has no findings", () => {
  expect(check({})).toMatchObject({ definition: { name: "A" }, errors: [], warnings: [] });
});

test.each<[string, string, object]>([
  ["workflow_id", "required", { workflow_id: undefined }],
  ["name", "required", { name: undefined }],
  ["trigger", "required", { trigger: undefined }],
  ["steps", "required", { steps: undefined }],
  ["stepz", "no field called", { stepz: [] }],
  ["trigger.type", "Did you mean cron?", { trigger: { type: "corn" } }],
  ["trigger.schedule", "five", { trigger: { type: "cron", schedule: "0 8 * *" } }],
  ["trigger.timezone", "Mars/Olympus", { trigger: { type: "cron", schedule: "0 8 * * *", timezone: "Mars/Olympus" } }],
  ["mcp_tools[1]", "Did you mean gmail?", { mcp_tools: ["linear", "gmial"] }],
  ["steps[0].action", "not in mcp_tools", { mcp_tools: ["gmail"], ...withStep({}) }],
  ["steps[0].action", "Did you mean linear.create_issue?", withStep({ action: "linear.create_isue" })],
  ["steps[0].action", "Use linear.create_issue or linear.list_changes.", withStep({ action: "linear.new" })],
  ["steps[0].params.titel", "Did you mean title?", withStep({ params: { titel: "Hi" } })],
  ["steps[0].params.title", "must be text", withStep({ params: { title: 3 } })],
  ["steps[0].params.title", "ok", withStep({ params: { title: { $ref: "ok.option" } } })],
  ["steps[0].params.title", "nowhere", withStep({ params: { title: { $template: "{{nowhere.x}}" } } })],
  ["steps[1].id", "already has the id", withStep({ id: "ok" })],
])("an error at %s says “%s”", (path, words, changes) => {
  const { errors, definition } = check(changes);
  expect(errors).toEqual([{ path, message: expect.stringContaining(words) }]);
  expect(definition).toBeUndefined();
});

test.each<[string, string, true | undefined, object]>([
  ["mcp_tools", "No integrations", undefined, { mcp_tools: [] }],
  ["steps[0]", "no gate", undefined, { steps: [ticket()] }],
  ["steps[0].params.title", "Still missing", true, withStep({ params: {} })],
  ["steps[2].steps[0].params.title", '{"$ref": "item.title"}', true, forEachChange(ticket({ params: {} }))],
  ["steps[0].params.title", "$template", undefined, withStep({ params: { title: "Hi {{trigger.payload.name}}" } })],
  ["steps[0].params.title", "Use payload", true, withStep({ params: { title: { $ref: "trigger.data.name" } } })],
  ["steps[2].if.left", "Use url.", true, { steps: [approval, ticket(), when({ $ref: "file.address" })] }],
  ["steps[2].steps[0].if.left", "Use title or sender.", true, forEachChange(when({ $ref: "item.from" }))],
  ["steps[2].steps[0].if.left", "fixed words", true, forEachChange(when("item.sender"))],
  ["completion.message", "“{count}” is not filled in", undefined, { completion: { message: "{auto_count} {count}" } }],
])("a warning at %s says “%s”", (path, words, blocks, changes) => {
  const { errors, warnings } = check(changes);
  expect(errors).toEqual([]);
  expect(warnings).toEqual([{ path, message: expect.stringContaining(words), blocks }]);
});
