/** Fields for a sorting step's categories, for rules, and for a question's options. */

import { asText, isObject, type Json } from "../../common/json.js";
import { capitalize, humanize } from "../../common/words.js";
import { BUILT_IN_OPTIONS } from "../analysis/options.js";
import type { Catalog } from "../catalog/index.js";
import { retrySchema } from "../format/steps.js";
import { comparisonForm } from "./comparison-form.js";
import * as form from "./form.js";
import { inputForm } from "./input-form.js";
import { numberField } from "./number-field.js";
import type { Readable } from "./readable.js";

const OWN = "own";

export interface Setting {
  catalog: Catalog;
  reads: Readable[];
}

const FAILURE: form.FieldSpec = {
  ...form.RARE,
  label: "If it fails",
  kind: "plain",
  choices: [
    { value: "fail", label: "Stop the run" },
    { value: "continue", label: "Carry on" },
  ],
};

const AUTO: form.FieldSpec = {
  label: "Do this without asking",
  kind: "boolean",
  choices: form.YES_OR_NO,
  hint: "It changes something outside Errand, so it asks each time unless you say yes.",
};

const APPROVAL: form.FieldSpec = {
  ...form.RARE,
  label: "Ask first",
  kind: "plain",
  choices: [{ value: "always", label: "Every time, whatever else allows it" }],
};

const RETRY: form.Members = {
  attempts: numberField(retrySchema.shape.attempts, {
    ...form.RARE,
    label: "Tries while the service is down",
    hint: "If left empty, it keeps trying for about six hours.",
  }),
};

export function policyFields(action: Json | undefined, catalog: Catalog): form.Members {
  return {
    ...(catalog.actions.get(asText(action))?.risk === "external_write" && { auto: AUTO }),
    approval: APPROVAL,
    on_error: FAILURE,
    retry: (name, old) => form.record(name, old, RETRY),
  };
}

/** An action that is chosen for an item, between the fields that go `before` and `after` it. */
function callForm(
  name: string,
  old: Json,
  { catalog, reads }: Setting,
  { before = {}, after = {} }: Record<string, form.Members>,
  optional = false,
): form.Editor {
  const held = form.objectIn(old);
  const action = catalog.actions.get(asText(held.action));
  const choices = [...catalog.actions.values()].map(({ name: value, integration: { title } }) => ({
    value,
    label: `${title}: ${humanize(value.slice(value.indexOf(".") + 1))}`,
    group: title,
    shape: value,
  }));
  const hint = action?.description ?? (optional ? "With none, the answer is only recorded." : undefined);
  const supplied = Object.keys(action?.fromItem ?? {});
  const editor = form.record(name, old, {
    ...before,
    action: { label: "Action", kind: "plain", choices, hint, optional, needed: !optional },
    ...(action && { params: (at, params) => inputForm(at, params, action, reads, supplied) }),
    ...after,
  });
  return form.refined(editor, (read, { pressed }) => {
    const call = form.objectIn(read);
    const chosen = catalog.actions.get(asText(call.action));
    // Leave to act without asking was given for the action that was there.
    const value = call.action === held.action ? call : form.without(call, "auto");
    // The inputs of an action that was chosen before are held until the save, in case it is chosen again.
    if (!pressed && !call.action) return form.without(value, "params");
    if (pressed || !chosen || chosen.openInput || !isObject(value.params)) return value;
    const unused = Object.keys(value.params).filter((key) => !Object.hasOwn(chosen.input.shape, key));
    return { ...value, params: form.without(value.params, ...unused) };
  });
}

export function categoriesForm({ reads }: Setting): form.Members[string] {
  const when = comparisonForm({ label: "Always when", optional: true }, reads);
  const each = (name: string, old: Json): form.Editor => {
    const held = isObject(old) ? old : { name: old };
    const editor = form.record(name, held, {
      name: { label: "Name", kind: "plain", needed: true },
      description: { label: "What belongs in it", kind: "plain", optional: true },
      when,
    });
    return form.refined(editor, (read) => {
      const typed = { name: "", ...form.objectIn(read) };
      const category = held.name && typed.name !== held.name ? { was: held.name, ...typed } : typed;
      return isObject(old) || Object.keys(category).length > 1 ? category : category.name;
    });
  };
  return (name, old) =>
    form.list(name, old, { noun: "Category", each, adds: { "Add a category": "" }, least: 1, most: 50 });
}

export function categoryChoices(names: string[]): form.Choice[] {
  return names.map((value) => ({ value, label: capitalize(humanize(value)) }));
}

export function rulesForm(setting: Setting, categories: string[]): form.Members[string] {
  const hint = categories.length === 0 ? "Add a Sort step before this one first." : undefined;
  const category = {
    label: "Category",
    kind: "plain",
    choices: categoryChoices(categories),
    hint,
    needed: true,
  } as const;
  const each = (name: string, old: Json): form.Editor =>
    callForm(name, old, setting, {
      before: { category },
      after: policyFields(form.objectIn(old).action, setting.catalog),
    });
  return (name, old) => form.list(name, old, { noun: "Rule", each, adds: { "Add a rule": {} }, least: 1, most: 50 });
}

function ownOptionForm(name: string, old: Json, setting: Setting): form.Editor {
  const each = (at: string, call: Json): form.Editor => callForm(at, call, setting, {});
  const then: form.Members[string] = (at, calls) =>
    form.list(at, calls, { noun: "Further action", each, adds: { "Add a further action": {} }, most: 10 });
  const before = { label: { label: "Button", kind: "plain", needed: true } } as const;
  return callForm(name, old, setting, { before, after: { then } }, true);
}

function optionForm(name: string, old: Json, setting: Setting): form.Editor {
  const kinds = [
    ...BUILT_IN_OPTIONS.map(({ id, label }) => ({ value: id, label, shape: "built in" })),
    { value: OWN, label: "One of my own", shape: OWN },
  ];
  const kind = isObject(old) ? OWN : old;
  const choosing = form.field(`${name}:kind`, kind, { label: "Answer", kind: "plain", choices: kinds });
  const own = isObject(old) ? ownOptionForm(name, old, setting) : undefined;
  const read = (entry: form.Entry): Json | undefined => {
    const chosen = choosing.read(entry);
    if (chosen !== OWN) return chosen;
    if (own) return own.read(entry);
    form.refuse(entry, `${name}.label`, "Check this answer's button and action, and save again.");
    // It gets an id of its own, so that what was learned for the other answer does not choose it.
    return form.without(form.objectIn(BUILT_IN_OPTIONS.find(({ id }) => id === old) as Json), "id");
  };
  return { parts: [...choosing.parts, ...(own?.parts ?? [])], read };
}

export function optionsForm(setting: Setting): form.Members[string] {
  const each = (name: string, old: Json): form.Editor => optionForm(name, old, setting);
  return (name, old) => {
    const editor = form.list(name, old, { noun: "Option", each, adds: { "Add an option": {} }, least: 1, most: 10 });
    return form.refined(editor, (read, { pressed }) => {
      const options = form.listIn(read);
      const taken = [...BUILT_IN_OPTIONS, ...form.listIn(old).filter(isObject)].map(({ id }) => asText(id));
      return options.map((option) => {
        if (pressed || !isObject(option) || option.id || !option.label) return option;
        const words = asText(option.label)
          .toLowerCase()
          .match(/[a-z\d]+/g);
        const id = form.freeName(words?.join("_") ?? "option", taken);
        taken.push(id);
        return { id, ...option };
      });
    });
  };
}
