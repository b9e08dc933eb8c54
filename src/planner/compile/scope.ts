/** What a step can see, and how the tree's references become paths. */

import { isObject, type Json, mapValues } from "../../common/json.js";
import { matchAt } from "../../language/patterns.js";
import { tokenize } from "../../language/tokens.js";
import type { FieldTest, ItemKind } from "../../workflow/catalog/wording.js";
import type { Lexicon, Verb } from "../lexicon.js";
import { REFERENCE } from "../tree.js";

export interface Items {
  kind: ItemKind;
  /** A list's step, or where the one item is. */
  path: string;
  many: boolean;
  heading?: string;
  /** The reads that they came from, which say whether there was more. */
  reads?: string[];
  /** The step that has read the one item's text together with its files. */
  readBy?: string;
}

export interface Scope {
  lexicon: Lexicon;
  items?: Items | undefined;
  /** The nearest step that worked something out or made something. */
  result?: { id: string; verb: Verb | undefined; label?: string; fields?: string[] } | undefined;
  /** The list field whose entries are being gone through. */
  entryOf?: string;
  /** It is a call of a rule or an option, which the engine gives its item. */
  inRule?: boolean;
  /** It answers a request for now, so it speaks up even when there is nothing. */
  isOneOff?: boolean;
  /** A step around this one has already looked at how many items there are. */
  isCounted?: boolean;
  /** What the chore tests anywhere. */
  tests?: FieldTest[];
  newId(base: string): string;
}

/** Stands for items that no source describes, such as those of a hand-written step. */
export const ANY_ITEM: ItemKind = {
  noun: "item",
  plural: "items",
  said: "item",
  line: "{{title}}\n{{link}}",
  fields: { title: { type: "text", called: "title" }, link: { type: "text", paths: ["url"], called: "link" } },
};

/** The key of the field that these words name. */
export function fieldCalled(words: string, kind: ItemKind): string | undefined {
  if (Object.hasOwn(kind.fields, words)) return words;
  const tokens = tokenize(words.replaceAll("_", " "));
  return Object.entries(kind.fields).find(
    ([, { called }]) => called && matchAt(called, tokens, 0)?.end === tokens.length,
  )?.[0];
}

/** Where an item holds a field that only its owner knows. A webhook's "repo.name" is two steps down. */
export function openPath(name: string, { openAt = "" }: ItemKind): string {
  const isPlain = /^[\w-]+$/.test(name) || (!openAt && /^[\w.-]+$/.test(name));
  if (!openAt && name.includes('["')) return name;
  const quoted = name.includes('"') ? `['${name}']` : `["${name}"]`;
  return isPlain ? [openAt, name].filter(Boolean).join(".") : openAt + quoted;
}

export function under(base: string, path: string): string {
  return `${base}${path.startsWith("[") ? "" : "."}${path}`;
}

export function pathWithin(name: string, kind: ItemKind, root = "item"): string {
  const key = kind.openAt === undefined || Object.hasOwn(kind.fields, name) ? fieldCalled(name, kind) : undefined;
  const field = key ? kind.fields[key] : undefined;
  if (!field) return kind.openAt === undefined ? name : openPath(name, kind);
  const own = field.paths?.[0] ?? key ?? name;
  return root === "slack"
    ? (field.slackPath ?? own)
    : root === "address"
      ? (field.addressPath ?? own)
      : (field.shownAt ?? own);
}

function pathOf(root: string, name: string, { items, result, entryOf }: Scope): string {
  if (root === "result") return `${result?.id}.${name}`;
  if (name === entryOf && (root === "slack" || !items?.kind.fields[name]?.contactPath)) return "item";
  const within = pathWithin(name, items?.kind ?? ANY_ITEM, root);
  return root === "path" ? within : under(items?.path ?? "item", within);
}

/** Text with references as a value of a definition. */
export function asValue(template: string): Json {
  const [, whole] = /^\{\{([^{}]+)\}\}$/.exec(template) ?? [];
  if (whole) return { $ref: whole };
  return /\{\{[^{}]+\}\}/.test(template) ? { $template: template } : template;
}

export function resolved(template: string, scope: Scope): string {
  return template.replace(REFERENCE, (_whole, root: string, name: string) =>
    root === "path" ? pathOf(root, name, scope) : `{{${pathOf(root, name, scope)}}}`,
  );
}

export function withPaths(value: Json, scope: Scope): Json {
  if (typeof value === "string") return value.includes("{{@") ? asValue(resolved(value, scope)) : value;
  if (Array.isArray(value)) return value.map((entry) => withPaths(entry, scope));
  return isObject(value) ? mapValues(value, (entry) => withPaths(entry, scope)) : value;
}
