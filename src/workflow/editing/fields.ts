/** The form of each kind of step and trigger. */

import type { Json, JsonObject } from "../../common/json.js";
import { outlineOf, type StepNode } from "../analysis/outline.js";
import { categoriesOf } from "../analysis/routing.js";
import { SIGNERS, timingOf } from "../format/definition.js";
import { comparisonForm } from "./comparison-form.js";
import * as form from "./form.js";
import { inputForm } from "./input-form.js";
import { type Readable, readableBy, type Surroundings } from "./readable.js";
import { categoriesForm, categoryChoices, optionsForm, policyFields, rulesForm } from "./sorting-forms.js";
import { valueField } from "./value-form.js";

const { RARE } = form;
const NAMES_HINTED = 12;
const PEOPLE = { ...RARE, kind: "lines", hint: "One person on each line." } as const;
const LIST_KEYS: Partial<Record<StepNode["kind"], string>> = {
  loop: "for_each",
  filter: "filter",
  classify: "input_from",
};

const ASKING: form.Members = {
  approvers: { ...PEOPLE, label: "Who may answer" },
  channel: { ...RARE, label: "Where to ask", kind: "plain", hint: "A Slack channel." },
  expires_after: { ...RARE, label: "Give up after", kind: "plain", hint: "If left empty: 14 days." },
  escalate: (name, old) =>
    form.record(name, old, {
      after: { ...RARE, label: "Ask others after", kind: "plain", hint: "Such as 2h or 3 days." },
      to: { ...PEOPLE, label: "Others to ask" },
    }),
};

const WEBHOOK: form.Members = {
  allow_ips: { ...RARE, label: "Allowed IP addresses", kind: "lines" },
  verify: (name, old) =>
    form.record(name, old, {
      scheme: {
        ...RARE,
        label: "Signed by",
        kind: "plain",
        hint: "The signature is checked in place of a token.",
        choices: Object.entries(SIGNERS).map(([value, label]) => ({ value, label })),
      },
      secret: { ...RARE, label: "Signing secret", kind: "plain", hint: "The name of a stored secret." },
    }),
};

const MISSED: form.FieldSpec = {
  ...RARE,
  label: "If Errand was down at the time",
  kind: "plain",
  hint: "If not set, it runs once.",
  choices: [
    { value: "run_once", label: "Run once when it is back" },
    { value: "skip", label: "Skip that run" },
  ],
};

const ASK: form.FieldSpec = {
  ...RARE,
  label: "Ask about what no rule settles",
  kind: "boolean",
  choices: form.YES_OR_NO,
  hint: "With no, rules still act, and the rest is left alone.",
};

function presentField([item]: Readable[]): form.FieldSpec {
  const names = (item?.values ?? []).flatMap(({ path }) => /^item\.([\w-]+)$/.exec(path)?.[1] ?? []);
  const hint = `The item's fields, one on each line, such as ${names.slice(0, NAMES_HINTED).join(", ")}.`;
  return { ...RARE, label: "What the question shows", kind: "lines", hint };
}

function attachedField(reads: Readable[]): form.Members[string] {
  const hint = "Text from an earlier step, such as a PDF's, that the model reads before each item.";
  return (name, old) =>
    form.refined(form.field(name, old, { ...RARE, label: "Also read", kind: "path", reads, hint }), (value) =>
      typeof value === "string" ? { $ref: value } : value,
    );
}

function ownFields(node: StepNode, around: Surroundings): form.Members {
  const { catalog, definition } = around;
  const [reads, perItem] = [readableBy(node, around), readableBy(node, around, true)];
  const lists = reads.map(({ label, values }) => ({ label, values: values.filter(({ type, many }) => many ?? !type) }));
  const hint = "A list from an earlier step or the trigger.";
  const list = { label: "List", kind: "path", reads: lists, hint, needed: true } as const;
  const source: form.Members[string] = (name, old) => valueField(name, old, list);
  const sorter = outlineOf(definition).byId.get(node.sorterId ?? "");
  const categories = sorter?.kind === "classify" ? categoriesOf(sorter).map(({ name }) => name) : [];
  const setting = { catalog, reads: perItem };
  switch (node.kind) {
    case "action": {
      const action = catalog.actions.get(node.action);
      return { params: (name, old) => inputForm(name, old, action, reads), ...policyFields(node.action, catalog) };
    }
    case "condition":
      return { if: comparisonForm({ label: "If" }, reads) };
    case "loop":
      return { for_each: source };
    case "filter":
      return { filter: source, where: comparisonForm({ label: "Keep an item when" }, perItem) };
    case "wait":
      return { wait: { label: "How long", kind: "plain", hint: "Such as 30m, 2h or 3 days.", needed: true } };
    case "approval": {
      const message: form.Members[string] = (name, old) =>
        valueField(name, old, { label: "Question", kind: "long", reads, needed: true });
      return { params: (name, old) => form.record(name, old, { message }), ...ASKING };
    }
    case "classify":
      return { input_from: list, categories: categoriesForm(setting), attached: attachedField(reads) };
    case "rules":
      return { rules: rulesForm(setting, categories) };
    case "gate": {
      const category = {
        ...RARE,
        label: "Category to ask about",
        kind: "plain",
        choices: categoryChoices(categories),
      } as const;
      return { options: optionsForm(setting), category, present: presentField(perItem), ask: ASK, ...ASKING };
    }
  }
}

/** The fields of an item come from the list that the form names now, which may not be saved yet. */
function withList(node: StepNode, step: JsonObject): StepNode {
  const key = LIST_KEYS[node.kind];
  return key && step[key] ? { ...node, [key]: step[key] } : node;
}

function stepName(name: string, old: Json | undefined): form.Editor {
  const hint = "Later steps read its output by this name. Spaces are saved as _.";
  return form.refined(form.field(name, old, { label: "Step name", kind: "plain", hint }), (value) =>
    typeof value === "string" ? value.replace(/\s+/g, "_") : value,
  );
}

/** `step` is what the form holds so far, and `node` the place where it stands. */
export function stepForm(step: JsonObject, node: StepNode, around: Surroundings): form.Editor {
  return form.record("", step, {
    ...ownFields(withList(node, step), around),
    id: stepName,
    description: { ...RARE, label: "Note", kind: "plain" },
  });
}

/** The surroundings' definition has the kind of trigger that was chosen. */
export function triggerForm(held: Json, around: Surroundings): form.Editor {
  const { trigger } = around.definition;
  const source = trigger.type === "event" ? around.catalog.events.get(trigger.source) : undefined;
  return form.record("", held, {
    ...(trigger.type === "webhook" && WEBHOOK),
    ...(source && { params: (name, old) => inputForm(name, old, { input: source.input }) }),
    filter: comparisonForm({ label: "Only if", optional: true }, readableBy(undefined, around)),
    ...(timingOf(around.definition) && { missed: MISSED }),
  });
}
