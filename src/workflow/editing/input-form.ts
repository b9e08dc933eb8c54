/** Fields for the inputs of an action or an event source, from their schema. */

import { z } from "zod";
import { asText, isEmpty, isObject, type Json, type JsonObject, mapValues } from "../../common/json.js";
import { capitalize, humanize } from "../../common/words.js";
import type { ActionTraits } from "../catalog/action.js";
import { describeValue } from "../preview/describe.js";
import { braces } from "./field-text.js";
import * as form from "./form.js";
import type { Readable } from "./readable.js";
import { namedValues, valueField, valueForm } from "./value-form.js";

const LONG_TEXT = 2000;
const FEW_INPUTS = 4;

type Owner = Pick<ActionTraits, "input" | "openInput" | "literalInputs" | "secrets">;
type Spec = Omit<form.FieldSpec, "kind">;

function optionsIn(schema: JsonObject): JsonObject[] {
  const options = form.listIn(schema.anyOf).filter(isObject);
  return options.length > 0 ? options.filter(({ type }) => type !== "null") : [schema];
}

function kindFor(schema: JsonObject): Pick<form.FieldSpec, "kind" | "choices"> | undefined {
  const options = optionsIn(schema);
  if (options.length > 1) return options.some(({ type }) => type === "string") ? { kind: "text" } : undefined;
  const { type, items, maxLength, enum: values } = options[0] ?? {};
  if (Array.isArray(values) && type === "string")
    return { kind: "text", choices: values.map(asText).map((value) => ({ value, label: humanize(value) })) };
  if (type === "boolean") return { kind: "boolean", choices: form.YES_OR_NO };
  if (type === "integer" || type === "number") return { kind: "number" };
  if (type === "string") return { kind: Number(maxLength) > LONG_TEXT ? "long" : "text" };
  return type === "array" && isObject(items) && items.type === "string" ? { kind: "lines" } : undefined;
}

function membersOf({ properties, required }: JsonObject, reads: Spec["reads"]): form.Members {
  const members = Object.entries(form.objectIn(properties)).map(([key, schema]) => {
    const optional = !form.listIn(required).includes(key);
    return [key, memberFor(form.objectIn(schema), { label: capitalize(humanize(key)), optional, reads })];
  });
  return Object.fromEntries(members);
}

function nestedForm(name: string, old: Json | undefined, schema: JsonObject, reads: Spec["reads"]): form.Editor {
  const isRecord = (value: Json | undefined): boolean => isObject(value) && braces(value) === undefined;
  const entry = form.objectIn(schema.items);
  if (entry.properties && (old === undefined || (Array.isArray(old) && old.every(isRecord)))) {
    const each = (at: string, value: Json): form.Editor =>
      form.refined(form.record(at, value, membersOf(entry, reads)), (read) => read ?? {});
    return form.list(name, old, { noun: "Entry", each, adds: { "Add an entry": {} } });
  }
  if (schema.properties && (old === undefined ? !schema.required : isRecord(old)))
    return form.record(name, old, membersOf(schema, reads));
  const isNamed = isObject(schema.default) || optionsIn(schema).some((option) => option.additionalProperties);
  return valueForm(name, old, reads, isNamed ? "named" : "text");
}

function describeDefault(value: Json): string {
  return typeof value === "boolean" ? (value ? "yes" : "no") : describeValue(value);
}

function memberFor(schema: JsonObject, spec: Spec, isLiteral = false): form.Members[string] {
  const simple = kindFor(schema);
  if (!simple)
    return (name, old) =>
      form.grouped(name, { ...spec, rare: spec.rare && old === undefined }, nestedForm(name, old, schema, spec.reads));
  const { kind, choices } = simple;
  const hints = [
    spec.hint,
    kind === "lines" && "One on each line.",
    !isEmpty(schema.default) && `If left empty: ${describeDefault(schema.default ?? null)}.`,
  ];
  const hint = hints.filter(Boolean).join(" ");
  return (name, old) =>
    valueField(name, old, { ...spec, hint, choices, kind: isLiteral && kind === "long" ? "code" : kind });
}

/** `supplied` names the inputs that come from the item when they are left out. */
export function inputForm(
  name: string,
  old: Json | undefined,
  owner: Owner | undefined,
  reads?: Readable[],
  supplied: string[] = [],
): form.Editor {
  if (!owner || owner.openInput) return form.grouped(name, { label: "Values" }, namedValues(name, old, reads));
  const { properties } = z.toJSONSchema(owner.input, { io: "input", unrepresentable: "any" }) as JsonObject;
  const optionals = mapValues<z.ZodType, boolean>(owner.input.shape, (input) => input.safeParse(undefined).success);
  const isFew = Object.keys(optionals).length <= FEW_INPUTS || Object.values(optionals).every(Boolean);
  const members = Object.entries(form.objectIn(properties)).map(([key, schema]) => {
    const { description }: z.ZodType = owner.input.shape[key];
    const isLiteral = [...(owner.literalInputs ?? []), ...(owner.secrets ?? [])].includes(key);
    const isSupplied = supplied.includes(key);
    const hints = [
      description && capitalize(description.replace(/\.?$/, ".")),
      isSupplied && "Left empty, it is taken from the item.",
    ];
    const spec = {
      label: capitalize(humanize(key)),
      hint: hints.filter(Boolean).join(" "),
      optional: optionals[key] || isSupplied,
      rare: (isSupplied && /(^|_)id$/.test(key)) || (optionals[key] && !isFew),
      reads: isLiteral ? undefined : reads,
    };
    return [key, memberFor(form.objectIn(schema), spec, isLiteral)];
  });
  return form.record(name, old, Object.fromEntries(members));
}
