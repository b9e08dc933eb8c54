/** The form for what a workflow sets beside its trigger and its steps. */

import { type JsonObject, mapValues } from "../../common/json.js";
import { listOf } from "../../common/words.js";
import type { Catalog } from "../catalog/index.js";
import { DEFAULT_LIMITS, DEFAULT_THRESHOLD, definitionSchema, type Limits } from "../format/definition.js";
import * as form from "./form.js";
import { numberField } from "./number-field.js";

const { shape } = definitionSchema;
const TEXT = { kind: "plain", optional: true } as const;
const FLAG = { kind: "boolean", optional: true, choices: form.YES_OR_NO } as const;

const REPORT: form.Members = {
  notify: {
    ...TEXT,
    label: "Send it to",
    choices: [
      { value: "slack", label: "Slack" },
      { value: "console", label: "The console" },
      { value: "sns", label: "An SNS topic" },
    ],
  },
  channel: {
    ...TEXT,
    label: "Channel",
    hint: "A Slack channel, or the topic's ARN. In Slack, it comes to you if this is empty.",
  },
  message: {
    ...TEXT,
    rare: true,
    label: "Message",
    hint: "{auto_count}, {interrupt_count} and {memory_count} count the items that were handled alone, asked about, and settled by a rule.",
  },
  show_titles: {
    ...FLAG,
    rare: true,
    label: "List items' titles in the channel",
    hint: "Otherwise it sees only counts.",
  },
};

const LEARNING: form.Members = {
  learn_from_decisions: { ...FLAG, label: "Learn rules from my answers", hint: "If not set: yes." },
  preference_key: {
    ...TEXT,
    rare: true,
    label: "Keep its rules under",
    hint: "Workflows with the same name here share rules. What was learned under another name no longer applies.",
  },
};

const LIMIT_LABELS: Record<keyof Limits, string> = {
  run_seconds: "Seconds of work at a stretch",
  operations: "Actions in one run",
  loop_items: "Items in one loop",
  retain_days: "Days to keep a run's data",
};

const LIMITS: form.Members = mapValues(LIMIT_LABELS, (label, name) => {
  const key = name as keyof Limits;
  const hint = `If left empty: ${DEFAULT_LIMITS[key].toLocaleString("en")}.`;
  return numberField(shape.limits.unwrap().shape[key].unwrap(), { label, hint, optional: true });
});

function section(labels: form.Labels, members: form.Members): form.Members[string] {
  return (name, old) =>
    form.grouped(name, { ...labels, rare: labels.rare && old === undefined }, form.record(name, old, members));
}

export function workflowOptionsForm(held: JsonObject, { integrations }: Catalog): form.Editor {
  const services = [...integrations.values()].filter(({ builtIn }) => !builtIn);
  const accounts = services
    .filter(({ providers }) => providers)
    .map(({ name, title }) => [name, { ...TEXT, label: title }]);
  return form.record("", held, {
    description: { ...TEXT, label: "Description" },
    approval: {
      ...TEXT,
      label: "Before it changes something outside Errand",
      choices: [
        { value: "confirm_external", label: "Ask, unless a step or a rule allows it" },
        { value: "strict_confirm", label: "Always ask" },
      ],
      hint: "If not set, it asks unless a step or a rule allows it.",
    },
    completion: section({ label: "Report after each run", hint: "With all of these empty, there is none." }, REPORT),
    memory: section({ label: "Learning" }, LEARNING),
    confidence_threshold: numberField(shape.confidence_threshold.unwrap(), {
      ...form.RARE,
      label: "How sure the model must be",
      hint: `Below it, a verdict counts as unsure. If left empty: ${DEFAULT_THRESHOLD}.`,
    }),
    mcp_tools: {
      ...form.RARE,
      label: "Services it may use",
      kind: "lines",
      hint: `One on each line: ${listOf([...services.map(({ name }) => name), "a tool server's name"], "or")}. With none, it may use any.`,
    },
    accounts: section(
      { label: "Which account to use", hint: "An address, a nickname or a provider.", rare: true },
      Object.fromEntries(accounts),
    ),
    limits: section({ label: "Limits", rare: true }, LIMITS),
  });
}
