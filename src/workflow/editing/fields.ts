import { z } from "zod";
import { asText, isObject, type JsonObject } from "../../common/json.js";
import { capitalize, humanize } from "../../common/words.js";
import type { StepNode } from "../analysis/outline.js";
import type { ActionTraits } from "../catalog/action.js";
import type { Catalog } from "../catalog/index.js";
import { type Comparison, OPERATORS, type Operator } from "../format/steps.js";
import { OPERATOR_WORDS } from "../preview/describe.js";
import type { Field } from "./field-text.js";

const LONG_TEXT = 2000;
const YES_OR_NO = [
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

/** A list of tests has to tell apart those that read alike in a sentence. */
const TEST_LABELS: Partial<Record<Operator, string>> = {
  eq: "is exactly",
  ne: "is not exactly",
  has_word: "has the word",
  not_has_word: "does not have the word",
  mentions: "has the word or its plural",
  not_mentions: "has neither the word nor its plural",
  at_domain: "is an address at",
  not_at_domain: "is not an address at",
  days_away: "is a date within these days",
  not_days_away: "is not a date within these days",
  during: "is a moment on these days and hours",
  not_during: "is not a moment on these days and hours",
};
const RANGE_HINT = "Days count from today: [0, 30] is the next 30 days, and [null, -1] is any day that has passed.";

export function propertiesOf(schema: z.ZodType, io: "input" | "output"): [string, JsonObject][] {
  const { properties } = z.toJSONSchema(schema, { io, unrepresentable: "any" }) as JsonObject;
  return Object.entries(isObject(properties) ? properties : {}).map(([name, of]) => [name, isObject(of) ? of : {}]);
}

function kindFor(schema: JsonObject): Pick<Field, "kind" | "choices"> {
  const { type, items, maxLength, enum: values, anyOf } = schema;
  if (Array.isArray(values) && type === "string")
    return { kind: "choice", choices: values.map(asText).map((value) => ({ value, label: humanize(value) })) };
  if (type === "boolean") return { kind: "boolean", choices: YES_OR_NO };
  if (type === "integer" || type === "number") return { kind: "number" };
  if (type === "string") return { kind: Number(maxLength) > LONG_TEXT ? "long" : "text" };
  if (type === "array" && isObject(items) && items.type === "string") return { kind: "lines" };
  const takesText = Array.isArray(anyOf) && anyOf.some((option) => isObject(option) && option.type === "string");
  return { kind: takesText ? "text" : "yaml" };
}

/** A field for each input of an action or an event source. */
export function inputFields(owner: Pick<ActionTraits, "input" | "literalInputs" | "secrets">, reads: boolean): Field[] {
  return propertiesOf(owner.input, "input").map(([name, schema]) => {
    const declared: z.ZodType = owner.input.shape[name];
    const { kind, choices } = kindFor(schema);
    const isLiteral = [...(owner.literalInputs ?? []), ...(owner.secrets ?? [])].includes(name);
    const hints = [
      declared.description && capitalize(declared.description.replace(/\.?$/, ".")),
      kind === "lines" && "One on each line.",
      kind === "yaml" && "Write it as YAML or JSON.",
      asText(schema.default) && `If left empty: ${asText(schema.default)}.`,
    ];
    return {
      name: `params.${name}`,
      label: capitalize(humanize(name)),
      hint: hints.filter(Boolean).join(" "),
      kind: isLiteral && kind === "long" ? "code" : kind,
      choices,
      optional: declared.safeParse(undefined).success,
      reads: reads && !isLiteral && !choices,
    };
  });
}

function comparisonFields(name: string, comparison: Comparison): Field[] {
  if ("all" in comparison || "any" in comparison)
    return [{ name, label: "Conditions", kind: "yaml", reads: true, hint: "Each has left, op and right." }];
  const choices = OPERATORS.map((value) => ({ value, label: TEST_LABELS[value] ?? OPERATOR_WORDS[value] }));
  return [
    { name: `${name}.left`, label: "Value to check", kind: "text", reads: true },
    { name: `${name}.op`, label: "Test", kind: "choice", choices },
    { name: `${name}.right`, label: "Compared with", kind: "number", reads: true, hint: RANGE_HINT },
  ];
}

function listField(name: string): Field {
  return { name, label: "List", kind: "path", reads: true, hint: "A list from an earlier step or the trigger." };
}

const ASKING: Field[] = [
  { name: "approvers", label: "Who may answer", kind: "lines", optional: true, hint: "One person on each line." },
  { name: "channel", label: "Where to ask", kind: "plain", optional: true, hint: "A Slack channel." },
  { name: "expires_after", label: "Give up after", kind: "plain", optional: true, hint: "If left empty: 14 days." },
];

const FAILURE: Field = {
  name: "on_error",
  label: "If it fails",
  kind: "choice",
  optional: true,
  choices: [
    { value: "fail", label: "Stop the run" },
    { value: "continue", label: "Carry on" },
  ],
};

const AUTO: Field = {
  name: "auto",
  label: "Do this without asking",
  kind: "boolean",
  choices: YES_OR_NO,
  hint: "It changes something outside Errand, so it asks each time unless you say yes.",
};

function actionFields(name: string, catalog: Catalog): Field[] {
  const action = catalog.actions.get(name);
  const hint = 'One on each line, such as greeting: "Hello {{trigger.payload.name}}".';
  const inputs: Field[] =
    !action || action.openInput
      ? [{ name: "params", label: "Values", kind: "yaml", reads: true, hint }]
      : inputFields(action, true);
  return [...inputs, ...(action?.risk === "external_write" ? [AUTO] : []), FAILURE];
}

function ownFields(node: StepNode, catalog: Catalog): Field[] {
  const yaml = (name: string, hint: string): Field => ({ name, label: capitalize(name), kind: "yaml", hint });
  switch (node.kind) {
    case "action":
      return actionFields(node.action, catalog);
    case "condition":
      return comparisonFields("if", node.if);
    case "loop":
      return [listField("for_each")];
    case "filter":
      return [listField("filter"), ...comparisonFields("where", node.where)];
    case "wait":
      return [{ name: "wait", label: "How long", kind: "plain", hint: "Such as 30m, 2h or 3 days." }];
    case "approval":
      return [{ name: "params.message", label: "Question", kind: "long", reads: true }, ...ASKING];
    case "classify":
      return [listField("input_from"), yaml("categories", "Each is a name, or has name, description and when.")];
    case "rules":
      return [yaml("rules", "Each has a category and an action, and may have params and auto.")];
    case "gate":
      return [
        yaml(
          "options",
          "Each is archive, file_ticket, draft_reply or skip, or has id, label, action, params and then.",
        ),
        { name: "category", label: "Category", kind: "plain", optional: true },
        ...ASKING,
      ];
  }
}

export function stepFields(node: StepNode, catalog: Catalog): Field[] {
  return [
    ...ownFields(node, catalog),
    { name: "id", label: "Step name", kind: "plain", hint: "Later steps read its output by this name." },
    { name: "description", label: "Note", kind: "plain", optional: true },
  ];
}
