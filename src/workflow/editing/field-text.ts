import { stringify } from "yaml";
import { type Issue, Refusal } from "../../common/errors.js";
import { asText, canonical, isObject, type Json, type JsonObject, mapValues } from "../../common/json.js";
import { LONG_NUMBER_TAG } from "../../common/long-numbers.js";
import { readDocument } from "../format/document.js";
import { refOf, templateOf } from "../values/values.js";

/** One input of a form. Its name is its path in the step or trigger, such as `params.channel`. */
export interface Field {
  name: string;
  label: string;
  hint?: string | undefined;
  /** `plain`, `code` and `path` are taken as typed. In the others, `{{a.b}}` reads a value. */
  kind: "plain" | "code" | "path" | "text" | "long" | "number" | "boolean" | "choice" | "lines" | "yaml";
  choices?: { value: string; label: string }[] | undefined;
  /** It is shown only on request, unless it is filled in. */
  optional?: boolean;
  /** It can read earlier steps. */
  reads?: boolean;
}

const NAMES_A_KIND = ["if", "for_each", "filter", "wait", "rules"];
const ONE_REFERENCE = /^\s*\{\{([^{}]{1,300})\}\}\s*$/;
const DAY_RANGE = /^\[ *(-?\d+|null) *, *(-?\d+|null) *\]$/;
const ANY_REFERENCE = /\{\{[^{}]{1,300}\}\}/;

export function yamlText(value: unknown): string {
  return stringify(value, { customTags: [LONG_NUMBER_TAG], lineWidth: 0, aliasDuplicateObjects: false });
}

function braces(value: Json | undefined): string | undefined {
  const ref = refOf(value);
  return ref === undefined ? templateOf(value) : `{{${ref}}}`;
}

function shorten(value: Json): Json {
  if (Array.isArray(value)) return value.map(shorten);
  if (!isObject(value)) return value;
  const short = braces(value);
  if (short === undefined) return mapValues(value, shorten);
  return "default" in value ? value : short;
}

function expand(value: Json): Json {
  if (Array.isArray(value)) return value.map(expand);
  if (isObject(value)) return braces(value) === undefined ? mapValues(value, expand) : value;
  if (typeof value !== "string" || !ANY_REFERENCE.test(value)) return value;
  const path = ONE_REFERENCE.exec(value)?.[1];
  return path ? { $ref: path.trim() } : { $template: value };
}

/** Braces that are meant as text, as in code, must not turn into references. */
function hasLiteralBraces(value: Json | undefined): boolean {
  return value !== undefined && canonical(expand(value)) !== canonical(value);
}

export function valueAt(holder: object, name: string): Json | undefined {
  const step = (value: Json | undefined, key: string): Json | undefined => (isObject(value) ? value[key] : undefined);
  return name.split(".").reduce(step, holder as JsonObject);
}

export function textOf({ kind }: Field, value: Json | undefined): string {
  if (value === undefined) return "";
  if (kind === "path") return refOf(value) ?? asText(value);
  const short = braces(value);
  if (short !== undefined) return short;
  if (kind === "yaml") return yamlText(hasLiteralBraces(value) ? value : shorten(value)).trimEnd();
  if (kind === "lines" && Array.isArray(value)) return value.map((entry) => braces(entry) ?? asText(entry)).join("\n");
  return asText(value);
}

function readYaml(text: string): Json {
  const { value = null, errors, warnings } = readDocument(text);
  const [problem] = [...errors, ...warnings];
  if (problem) throw new Refusal("invalid", `Line ${problem.line}, column ${problem.column}: ${problem.message}`);
  return value;
}

function readText({ kind }: Field, text: string, old: Json | undefined): Json | undefined {
  const trimmed = text.trim();
  if (trimmed === "") return undefined;
  if (kind === "code") return text;
  if (kind === "plain") return trimmed;
  if (kind === "path") return (ONE_REFERENCE.exec(trimmed)?.[1] ?? trimmed).trim();
  const read = hasLiteralBraces(old) ? (value: Json): Json => value : expand;
  if (!ONE_REFERENCE.test(trimmed)) {
    if (kind === "yaml") return read(readYaml(text));
    if (kind === "lines") return read(trimmed.split(/\s*\n\s*/));
    if (kind === "boolean" && /^(true|false)$/.test(trimmed)) return trimmed === "true";
    if (kind === "number" && DAY_RANGE.test(trimmed)) return readYaml(trimmed);
    if (kind === "number" && String(Number(trimmed)) === trimmed) return Number(trimmed);
  }
  const value = read(trimmed);
  const fallback = isObject(old) && braces(old) !== undefined ? old.default : undefined;
  return isObject(value) && fallback !== undefined ? { ...value, default: fallback } : value;
}

function withValue(holder: JsonObject, [key = "", ...rest]: string[], value: Json | undefined): JsonObject {
  const inner = holder[key];
  const next = rest.length > 0 ? withValue(isObject(inner) ? inner : {}, rest, value) : value;
  if (next !== undefined) return { ...holder, [key]: next };
  return Object.fromEntries(Object.entries(holder).filter(([name]) => name !== key));
}

/** What no field shows, and what was not retyped, stays exactly as it was written. */
export function applyFields(
  holder: object,
  fields: Field[],
  typed: Record<string, string>,
): { value: JsonObject; issues: Issue[] } {
  let value = holder as JsonObject;
  const issues: Issue[] = [];
  for (const field of fields) {
    const [old, text] = [valueAt(holder, field.name), typed[field.name]];
    if (text === undefined || text === textOf(field, old)) continue;
    try {
      // Without this field, a step would pass for one of another kind.
      if (!text.trim() && NAMES_A_KIND.includes(field.name) && !field.optional)
        throw new Refusal("invalid", "Fill this in.");
      value = withValue(value, field.name.split("."), readText(field, text, old));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      issues.push({ path: field.name, message: error.message });
    }
  }
  return { value, issues };
}
