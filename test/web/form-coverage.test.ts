import { expect, test } from "vitest";
import { z } from "zod";
import type { JsonObject } from "../../src/common/json.js";
import { readSchedule } from "../../src/language/when/index.js";
import { cronTimingSchema, scheduleTimingSchema } from "../../src/schedule/timing.js";
import { outlineOf, type StepNode } from "../../src/workflow/analysis/outline.js";
import { stepForm, triggerForm } from "../../src/workflow/editing/fields.js";
import { type Editor, namesIn } from "../../src/workflow/editing/form.js";
import { workflowOptionsForm } from "../../src/workflow/editing/options-form.js";
import { stepIn } from "../../src/workflow/editing/tree.js";
import { type Definition, definitionSchema } from "../../src/workflow/format/definition.js";
import { categorySchema, optionSchema, type StepKind, stepShapes } from "../../src/workflow/format/steps.js";
import { context, moment, planned } from "../planner/setup.js";
import { fieldsIn } from "./console/fields.js";

const { catalog, templates } = context;
const WRITE = { action: "gmail.archive" };
/** The schema picks these by the value, so they can't be reached by walking it. */
const CHOSEN: Record<string, z.ZodType> = { "categories[0]": categorySchema, "options[0]": optionSchema };

/** The path of each key. A list stands for its first entry. */
function keysOf(schema: z.core.$ZodType, at = ""): string[] {
  if (schema instanceof z.ZodOptional) return keysOf(schema.unwrap(), at);
  if (schema instanceof z.ZodObject && !("$ref" in schema.shape))
    return Object.entries(schema.shape).flatMap(([key, inner]) => keysOf(inner, at ? `${at}.${key}` : key));
  const inner = schema instanceof z.ZodArray ? keysOf(CHOSEN[`${at}[0]`] ?? schema.element, `${at}[0]`) : [];
  return inner.some((key) => key !== `${at}[0]`) ? inner : [at];
}

function lacking(keys: string[], names: string[]) {
  return keys.filter((key) => !names.some((name) => name === key || name.startsWith(`${key}.`)));
}

function definitionOf(fields: object) {
  return {
    workflow_id: "test",
    name: "Test",
    trigger: { type: "manual" },
    steps: [],
    ...fields,
  } as unknown as Definition;
}

function formOfStep(step: object) {
  const definition = definitionOf({ steps: [{ id: "step", ...step }] });
  return stepForm(definition.steps[0] as JsonObject, outlineOf(definition).roots[0] as StepNode, {
    definition,
    catalog,
  });
}

/** The least of each kind, and the keys that the Flow tab sets by adding steps. */
const STEPS: Record<StepKind, [step: object, setElsewhere: string[]]> = {
  action: [WRITE, ["action"]],
  classify: [{ action: "llm_classify", input_from: "trigger.payload", categories: ["a"] }, ["action"]],
  rules: [{ rules: [WRITE] }, []],
  // An option's id is made from its button, and stays because learned rules name it.
  gate: [{ action: "interrupt", options: [{ ...WRITE, then: [WRITE] }] }, ["action", "options[0].id"]],
  approval: [{ action: "approval", params: {} }, ["action"]],
  filter: [{ filter: "trigger.payload", where: { op: "is" } }, []],
  wait: [{ wait: "1h" }, []],
  condition: [{ if: { op: "is" }, then: [] }, ["then", "else"]],
  loop: [{ for_each: "trigger.payload", steps: [] }, ["steps"]],
};

test.each(Object.entries(STEPS))("every key of a step has a field: %s", (kind, [step, setElsewhere]) => {
  expect(lacking(keysOf(stepShapes[kind as StepKind]), namesIn(formOfStep(step).parts))).toEqual(setElsewhere);
});

test("every key of a workflow has a field", () => {
  const names = namesIn(workflowOptionsForm({}, catalog).parts);
  const [keptByErrand, onOtherTabs] = [
    ["workflow_id", "status", "first_ids"],
    ["name", "trigger", "steps"],
  ];
  expect(lacking(keysOf(definitionSchema), names).sort()).toEqual([...keptByErrand, ...onOtherTabs].sort());
});

test("every key of a trigger has a field, or is chosen from the list, or is written in words", () => {
  const inWords = [cronTimingSchema, scheduleTimingSchema].flatMap((schema) => keysOf(schema));
  for (const schema of definitionSchema.shape.trigger.options) {
    const trigger = { type: schema.shape.type.value, source: "slack.message" };
    const { parts } = triggerForm(trigger, { definition: definitionOf({ trigger }), catalog });
    expect(lacking(keysOf(schema), [...namesIn(parts), ...inWords, "source"]), trigger.type).toEqual([]);
  }
});

test("every key of a schedule can be written in words", () => {
  const timings = [
    "every weekday at 9am",
    "tomorrow at 3pm",
    "every 2 weeks on Monday at 9am, 5 times",
    "every 45 minutes from 9am to 5pm on the last business day of March and June",
    "every 3 months on the 30th at 9am starting in November",
    "every day at 9am until 1 December",
    "every day at 9am except from 20 December to 2 January",
    "every other day at 9am except Fridays in August",
    "every day at 9am except the first Monday of the month",
  ].map((words) => readSchedule(words, moment));
  const pathsIn = (value: unknown, at: string): string[] =>
    typeof value === "object" && value
      ? [
          at,
          ...Object.entries(value).flatMap(([key, inner]) =>
            pathsIn(inner, Array.isArray(value) ? `${at}[0]` : `${at}${at && "."}${key}`),
          ),
        ]
      : [at];
  const written = timings.flatMap((reading) => ("timing" in reading ? pathsIn(reading.timing, "") : []));
  const keys = [cronTimingSchema, scheduleTimingSchema].flatMap((schema) => keysOf(schema));
  // A date that a month lacks needs no exception.
  expect(lacking(keys, written)).toEqual(["except[0].in_month[0].or_last"]);
});

test("every input of every action has a field, and no hint is JSON", () => {
  for (const { name: action, input, openInput } of catalog.actions.values()) {
    const { parts } = formOfStep({ action });
    const keys = openInput ? [] : Object.keys(input.shape).map((key) => `params.${key}`);
    expect(lacking(keys, namesIn(parts)), action).toEqual([]);
    for (const { hint } of fieldsIn(parts)) expect(hint ?? "", action).not.toMatch(/left empty: [[{]/);
  }
});

const CHORES = [
  ...templates.flatMap(({ examples }) => examples),
  "Every day at 11am ask @Ben how many are left for each row in the Stock sheet, and write the answer in the Count column at 3pm",
  "On Mondays remind each assignee of overdue ENG tickets until they mark it done",
  "30 days before each renewal in the Policies sheet, remind me until I say it's done",
  "If a question in #help has no reply after an hour ping @Lee, and after two hours ping @Kim",
  "Every Friday at 3pm remind @Ben and @Dana to submit their timesheets, and keep at it until they say it's done",
  "Every weekday at 7am send me a brief with my calendar, unread mail and open PRs",
  "Snooze newsletters until Saturday morning",
];

test.each(CHORES)("its forms show no JSON, and give back what they were drawn from: %s", async (chore) => {
  const definition = (await planned(chore)).workflow as Definition;
  const [trigger, around] = [definition.trigger as JsonObject, { definition, catalog }];
  const forms: [JsonObject, Editor][] = [
    [trigger, triggerForm(trigger, around)],
    [definition as JsonObject, workflowOptionsForm(definition as JsonObject, catalog)],
    ...outlineOf(definition).all.map((node): [JsonObject, Editor] => {
      const step = stepIn(definition, node.id) as JsonObject;
      return [step, stepForm(step, node, around)];
    }),
  ];
  for (const [held, { parts, read }] of forms) {
    const typed = Object.fromEntries(fieldsIn(parts).map(({ name, text }) => [name, text]));
    const entry = { typed, pressed: "", issues: [] };
    expect([read(entry), entry.issues]).toEqual([held, []]);
    expect(Object.values(typed).filter((text) => /^\[.*\]$|^\{("|\})/s.test(text))).toEqual([]);
  }
});
