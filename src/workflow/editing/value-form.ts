/** Fields for a value of any type. The type is chosen, so typed text is never read as anything but itself. */

import { asText, isNested, isNumeric, isObject, type Json, type JsonObject } from "../../common/json.js";
import { numberFrom } from "../../common/long-numbers.js";
import { quote } from "../../common/words.js";
import { listSource } from "../values/values.js";
import { braces, DECIMAL, type TextKind } from "./field-text.js";
import * as form from "./form.js";
import type { Readable } from "./readable.js";

const TYPES = [
  { value: "text", label: "Text", shape: "typed" },
  { value: "number", label: "Number", shape: "typed" },
  { value: "flag", label: "Yes or no", shape: "flag" },
  { value: "list", label: "List", shape: "list" },
  { value: "named", label: "Named values", shape: "named" },
  { value: "nothing", label: "Nothing", shape: "nothing" },
] as const;
export type ValueType = (typeof TYPES)[number]["value"];

const MAX_VALUES = 200;
const TOO_LARGE = `This holds over ${MAX_VALUES} values, so it is kept as it is. Change it on the YAML tab.`;

type Reads = Readable[] | undefined;

function holdsValues(value: Json | undefined): value is Json[] | JsonObject {
  return isNested(value) && braces(value) === undefined;
}

function countIn(value: Json | undefined): number {
  return holdsValues(value) ? Object.values(value).reduce<number>((sum, inner) => sum + countIn(inner), 1) : 1;
}

function typeOf(value: Json): ValueType {
  if (holdsValues(value)) return Array.isArray(value) ? "list" : "named";
  if (isNumeric(value)) return "number";
  return value === null ? "nothing" : typeof value === "boolean" ? "flag" : "text";
}

/** What was typed goes along to the new type, where it can. */
function converted(value: Json | undefined, to: string): Json | undefined {
  const inner = holdsValues(value)
    ? Object.values(value)
    : value === undefined || value === null || value === ""
      ? []
      : [value];
  if (to === "list") return inner;
  if (to === "named")
    return Object.fromEntries(inner.map((each, index) => [`value${index > 0 ? `_${index + 1}` : ""}`, each]));
  if (to === "nothing") return null;
  if (to === "flag") return /^(true|yes|1)$/i.test(asText(inner[0]).trim());
  const [only] = inner;
  if (inner.length === 1 && braces(only) !== undefined) return only;
  return inner.map((each) => braces(each) ?? asText(each)).join(", ") || undefined;
}

function tooLarge(name: string, old: Json | undefined): form.Editor | undefined {
  if (countIn(old) <= MAX_VALUES + 1) return undefined;
  return form.grouped(name, { label: "", hint: TOO_LARGE }, { parts: [], read: () => old });
}

function entryForm(name: string, old: Json, reads: Reads): form.Editor {
  return form.refined(valueForm(name, old, reads), (value) => (value === undefined ? "" : value));
}

/** Gives the name and the value as a pair. */
function pairRow(owner: string, key: string, old: Json, reads: Reads): form.Row {
  const name = form.nameIn(owner, key);
  const [naming, value] = [
    form.field(`${name}:name`, key, { label: "Name", kind: "plain" }),
    entryForm(name, old, reads),
  ];
  const read = (entry: form.Entry): Json => {
    const [typed, before] = [asText(naming.read(entry)), entry.issues.length];
    const pair = [typed, value.read(entry) ?? null];
    for (const issue of entry.issues.slice(before))
      issue.path = form.nameIn(owner, typed) + issue.path.slice(name.length);
    return pair;
  };
  return { name, label: key || "New value", isRow: true, editor: { parts: [...naming.parts, ...value.parts], read } };
}

export function namedValues(name: string, old: Json | undefined, reads: Reads): form.Editor {
  const listed = Object.entries(form.objectIn(old)).map(([key, value]) => pairRow(name, key, value, reads));
  const editor = form.refined(
    form.rows(name, listed, { adds: { "Add a value": ["", ""] }, isUnordered: true }),
    (read, entry) => {
      const pairs = (read as [string, Json][]).filter(([key, value]) => entry.pressed || key !== "" || value !== "");
      const keys = pairs.map(([key]) => key);
      for (const [index, key] of keys.entries()) {
        const isRepeat = keys.indexOf(key) < index;
        if (!isRepeat && (key || entry.pressed)) continue;
        keys[index] = form.freeName(key || "value", keys);
        const problem = key ? `${quote(key)} is used twice` : "This had no name";
        form.refuse(
          entry,
          `${form.nameIn(name, keys[index])}:name`,
          `${problem}, so I named it. Check it and save again.`,
        );
      }
      if (pairs.length === 0 && !isObject(old)) return old;
      return Object.fromEntries(pairs.map(([, value], index) => [keys[index], value]));
    },
  );
  return tooLarge(name, old) ?? editor;
}

function bodyOf(name: string, old: Json | undefined, type: ValueType, reads: Reads): form.Editor {
  if (type === "named") return namedValues(name, old, reads);
  if (type === "nothing") return { parts: [], read: () => old };
  if (type === "flag") return form.field(name, old, { label: "Value", kind: "boolean", choices: form.YES_OR_NO });
  if (type !== "list") return valueField(name, old, { label: "Value", kind: "exact", reads });
  const each = (at: string, value: Json): form.Editor => entryForm(at, value, reads);
  return form.list(name, old, { noun: "Entry", each, isRow: true, adds: { "Add an entry": "" } });
}

export function valueForm(name: string, old: Json | undefined, reads: Reads, start: ValueType = "text"): form.Editor {
  const type = old === undefined ? start : typeOf(old);
  const typing = form.field(`${name}:type`, type, { label: "Type", kind: "plain", choices: [...TYPES] });
  const body = bodyOf(name, old, type, reads);
  const read = (entry: form.Entry): Json | undefined => {
    const [chosen, held] = [asText(typing.read(entry)), body.read(entry)];
    const value = chosen === type ? held : converted(held, chosen);
    if (chosen !== "number" || isNumeric(value) || isNested(value)) return value;
    const digits = asText(value).trim();
    if (DECIMAL.test(digits)) return numberFrom(digits);
    form.refuse(
      entry,
      name,
      `${digits ? `${quote(digits)} is not a number. ` : ""}Write one such as 12.5, or save it as text.`,
    );
    return digits || !entry.pressed ? value : 0;
  };
  return tooLarge(name, old) ?? { parts: [...typing.parts, ...body.parts], read };
}

/** What stands in for a reference that finds nothing. Text that is typed counts, even with no type chosen. */
function fallbackForm(name: string, old: Json | undefined, reads: Reads): form.Editor {
  const { parts, read } = valueForm(name, old, reads);
  const typing = `${name}:type`;
  const choices = [{ value: "", label: "Not set", shape: "typed" }, ...TYPES];
  const hint = "Text with no value leaves a blank.";
  return {
    parts: parts.map((part) =>
      part.is === "field" && part.name === typing
        ? { ...part, choices, hint, ...(old === undefined && { text: "" }) }
        : part,
    ),
    read(entry) {
      const isUnset = (entry.typed[typing] ?? (old === undefined ? "" : "kept")) === "";
      if (isUnset)
        return old === undefined ? read({ ...entry, typed: { ...entry.typed, [typing]: "text" } }) : undefined;
      const value = read(entry);
      return value === undefined ? "" : value;
    },
  };
}

function fitsText(kind: TextKind, value: Json | undefined): boolean {
  if (kind !== "lines" || !Array.isArray(value)) return !holdsValues(value);
  return value.every((entry) => !holdsValues(entry) && !(braces(entry) ?? asText(entry)).includes("\n"));
}

/** A field that may hold a reference, and then has its default too. What is more than text gets fields of its own. */
export function valueField(name: string, old: Json | undefined, spec: form.FieldSpec): form.Editor {
  const { label, kind, reads } = spec;
  if (!fitsText(kind, old)) return form.grouped(name, { label, hint: spec.hint }, valueForm(name, old, reads));
  const main = form.field(name, old, spec);
  const referenceIn = (value: Json | undefined): JsonObject | undefined => {
    const source = kind === "path" && value ? listSource(value) : value;
    return braces(source) === undefined ? undefined : form.objectIn(source);
  };
  const held = referenceIn(old);
  if (!held) return main;
  const at = `${name}:default`;
  const labels = { label: `If “${label}” finds nothing, use`, rare: held.default === undefined };
  const fallback = form.grouped(at, labels, fallbackForm(at, held.default, reads));
  const read = (entry: form.Entry): Json | undefined => {
    const value = main.read(entry);
    const reference = referenceIn(value);
    const standIn = reference && fallback.read(entry);
    if (!reference || standIn === reference.default) return value;
    return standIn === undefined ? form.without(reference, "default") : { ...reference, default: standIn };
  };
  return { parts: [...main.parts, ...fallback.parts], read };
}
