/**
 * A form is a tree of editors. Each knows the value that it was drawn from, and gives that back unless it was changed,
 * so what no input shows stays exactly as it was written.
 */

import type { Issue } from "../../common/errors.js";
import { isObject, type Json, type JsonObject } from "../../common/json.js";
import { describeValue } from "../preview/describe.js";
import { braces, readText, type TextKind, textOf } from "./field-text.js";
import type { Readable } from "./readable.js";

/** Without a script, what was picked arrives beside its field under this prefix. */
export const PICK = "pick.";
export const YES_OR_NO = [
  { value: "true", label: "Yes" },
  { value: "false", label: "No" },
];

export interface Choice {
  value: string;
  label: string;
  group?: string | undefined;
  /** Choices that differ in this need different fields. */
  shape?: string | undefined;
}

interface Labels {
  label: string;
  hint?: string | undefined;
  optional?: boolean | undefined;
  /** It is shown only on request, unless it is filled in. */
  rare?: boolean | undefined;
}

export interface FieldSpec extends Labels {
  kind: TextKind;
  choices?: Choice[] | undefined;
  reads?: Readable[] | undefined;
  /** Nothing can be saved without it. */
  needed?: boolean;
}

/** A name is a path in the step or trigger, such as `rules[0].action`. What is no part of the value follows a colon. */
export type Field = FieldSpec & { is: "field"; name: string; text: string };
export type Button = { is: "button"; name: string; label: string };
export type Group = Labels & { is: "group"; name: string; parts: Part[]; isRow?: boolean; remove?: Button | undefined };
export type Part = Field | Button | Group;

export interface Entry {
  typed: Record<string, string>;
  /** The button that asked for the form again. Empty when it is being saved. */
  pressed: string;
  issues: Issue[];
}

export interface Editor {
  parts: Part[];
  read(entry: Entry): Json | undefined;
}

export function objectIn(value: Json | undefined): JsonObject {
  return isObject(value) ? value : {};
}

export function listIn(value: Json | undefined): Json[] {
  return Array.isArray(value) ? value : [];
}

export function nameIn(name: string, key: string): string {
  return /^[\w-]+$/.test(key) ? `${name}${name && "."}${key}` : `${name}[${JSON.stringify(key)}]`;
}

export function namesIn(parts: Part[]): string[] {
  return parts.flatMap((part) => (part.is === "group" ? [part.name, ...namesIn(part.parts)] : part.name));
}

/** A form may be unfinished while rows are added to it, so only a save is refused. */
export function refuse({ pressed, issues }: Entry, path: string, message: string): void {
  if (!pressed) issues.push({ path, message });
}

function withPick(kind: TextKind, text: string, path: string | undefined): string {
  if (!path) return text;
  if (kind === "path") return path;
  return `${text}${/\S$/.test(text) ? (kind === "lines" ? "\n" : " ") : ""}{{${path}}}`;
}

export function field(name: string, old: Json | undefined, spec: FieldSpec): Editor {
  const shown = textOf(spec.kind, old);
  const fallback = braces(old) === undefined ? undefined : objectIn(old).default;
  const hints = [spec.hint, fallback !== undefined && `If that has no value: ${describeValue(fallback)}.`];
  return {
    parts: [{ ...spec, is: "field", name, text: shown, hint: hints.filter(Boolean).join(" ") }],
    read(entry) {
      const text = withPick(spec.kind, entry.typed[name] ?? shown, entry.typed[PICK + name]);
      if (spec.needed && !text.trim()) refuse(entry, name, spec.choices ? "Choose one." : "Fill this in.");
      return text === shown ? old : readText(spec.kind, text, old);
    },
  };
}

export type Members = Record<string, FieldSpec | ((name: string, old: Json | undefined) => Editor)>;

export function without(value: JsonObject, ...keys: string[]): JsonObject {
  return Object.fromEntries(Object.entries(value).filter(([key]) => !keys.includes(key)));
}

/** An object with known keys. Its other keys are kept, and it is absent once it has been emptied. */
export function record(name: string, old: Json | undefined, members: Members): Editor {
  const held = objectIn(old);
  const editors = Object.entries(members).map(([key, member]): [string, Editor] => {
    const at = nameIn(name, key);
    return [key, typeof member === "function" ? member(at, held[key]) : field(at, held[key], member)];
  });
  return {
    parts: editors.flatMap(([, { parts }]) => parts),
    read(entry) {
      let value = held;
      for (const [key, editor] of editors) {
        const read = editor.read(entry);
        if (read !== held[key]) value = read === undefined ? without(value, key) : { ...value, [key]: read };
      }
      if (value === held) return old;
      return Object.keys(value).length > 0 ? value : undefined;
    },
  };
}

export function grouped(name: string, labels: Labels, { parts, read }: Editor): Editor {
  return { parts: [{ ...labels, is: "group", name, parts }], read };
}

export function refined(
  { parts, read }: Editor,
  refine: (value: Json | undefined, entry: Entry) => Json | undefined,
): Editor {
  return { parts, read: (entry) => refine(read(entry), entry) };
}

export interface Row {
  name: string;
  label: string;
  editor: Editor;
  /** Its fields stand side by side. */
  isRow?: boolean;
}

interface RowOptions {
  /** What each button adds. */
  adds: Record<string, Json>;
  least?: number;
  most?: number;
}

/** A list that grows and shrinks. A row that gives nothing is left out. */
export function rows(owner: string, listed: Row[], { adds, least = 0, most = Infinity }: RowOptions): Editor {
  const removal = (index: number): Button => ({ is: "button", name: `${owner}:remove:${index}`, label: "Remove" });
  const additions = Object.entries(listed.length < most ? adds : {}).map(([label, start], index) => ({
    button: { is: "button", name: `${owner}:add${index || ""}`, label } as const,
    start,
  }));
  const groups = listed.map(
    ({ editor: { parts }, ...row }, index): Group => ({
      ...row,
      is: "group",
      parts,
      remove: listed.length > least ? removal(index) : undefined,
    }),
  );
  return {
    parts: [...groups, ...additions.map(({ button }) => button)],
    read: (entry) => [
      ...listed
        .filter((_row, index) => entry.pressed !== removal(index).name)
        .map(({ editor }) => editor.read(entry))
        .filter((value) => value !== undefined),
      ...additions.filter(({ button }) => button.name === entry.pressed).map(({ start }) => start),
    ],
  };
}

interface ListOptions extends RowOptions {
  noun: string;
  each(name: string, old: Json): Editor;
  isRow?: boolean;
}

export function list(
  name: string,
  old: Json | undefined,
  { noun, each, isRow = false, ...options }: ListOptions,
): Editor {
  const listed = listIn(old).map((value, index) => {
    const at = `${name}[${index}]`;
    return { name: at, label: `${noun} ${index + 1}`, editor: each(at, value), isRow };
  });
  return refined(rows(name, listed, options), (value) => (listIn(value).length > 0 || listed.length > 0 ? value : old));
}

/** `wanted`, or the first of `wanted_2`, `wanted_3`… that is free. */
export function freeName(wanted: string, taken: string[]): string {
  let name = wanted;
  for (let number = 2; taken.includes(name); number++) name = `${wanted}_${number}`;
  return name;
}
