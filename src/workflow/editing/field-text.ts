/** Between a value and the text that stands for it in an input. */

import { stringify } from "yaml";
import { asText, canonical, type Json } from "../../common/json.js";
import { LONG_NUMBER_TAG, numberFrom } from "../../common/long-numbers.js";
import { refOf, templateOf } from "../values/values.js";

/** `plain`, `code` and `path` hold no references. In the others, `{{a.b}}` reads a value. `exact` keeps outer spaces. */
export type TextKind = "plain" | "code" | "path" | "text" | "exact" | "long" | "number" | "date" | "boolean" | "lines";

const ONE_REFERENCE = /^\s*\{\{([^{}]{1,300})\}\}\s*$/;
const ANY_REFERENCE = /\{\{[^{}]{1,300}\}\}/;
export const DECIMAL = /^-?\d+(\.\d+)?$/;

export function yamlText(value: unknown): string {
  return stringify(value, { customTags: [LONG_NUMBER_TAG], lineWidth: 0, aliasDuplicateObjects: false });
}

/** A reference or a template, as it is typed. */
export function braces(value: Json | undefined): string | undefined {
  const ref = refOf(value);
  return ref === undefined ? templateOf(value) : `{{${ref}}}`;
}

export function pathIn(text: string): string | undefined {
  return ONE_REFERENCE.exec(text)?.[1]?.trim();
}

function expand(value: Json): Json {
  if (Array.isArray(value)) return value.map(expand);
  if (typeof value !== "string" || !ANY_REFERENCE.test(value)) return value;
  const path = pathIn(value);
  return path ? { $ref: path } : { $template: value };
}

export function textOf(kind: TextKind, value: Json | undefined): string {
  if (kind === "path") return refOf(value) ?? asText(value);
  const entries = kind === "lines" && Array.isArray(value) ? value : [value];
  // A browser sends every kind of line end as one.
  return entries
    .map((entry) => braces(entry) ?? asText(entry))
    .join("\n")
    .replace(/\r\n?/g, "\n");
}

export function readText(kind: TextKind, text: string, old: Json | undefined): Json | undefined {
  const trimmed = text.trim();
  if (kind === "exact" ? text === "" : trimmed === "") return undefined;
  if (kind === "code") return text;
  if (kind === "plain") return trimmed;
  if (kind === "path") return pathIn(trimmed) ?? trimmed;
  if (kind === "boolean" && /^(true|false)$/.test(trimmed)) return trimmed === "true";
  if (kind === "number" && DECIMAL.test(trimmed) && String(numberFrom(trimmed)) === trimmed) return numberFrom(trimmed);
  const typed = kind === "lines" && !pathIn(text) ? trimmed.split(/\s*\n\s*/) : kind === "exact" ? text : trimmed;
  // Braces that were meant as text must not turn into references.
  if (old !== undefined && canonical(expand(old)) !== canonical(old)) return typed;
  if (!Array.isArray(typed) || !Array.isArray(old)) return expand(typed);
  // A line that was left alone keeps its default.
  return typed.map((line) => old.find((entry) => braces(entry) === line) ?? expand(line));
}
