/**
 * A form is a tree of editors. Each knows the value that it was drawn from, and gives that back unless it was changed,
 * so what no input shows stays exactly as it was written.
 */

import type { Issue } from "../../common/errors.js";
import { isObject, type Json, type JsonObject } from "../../common/json.js";
import { readText, type TextKind, textOf } from "./field-text.js";
import type { Readable } from "./readable.js";

/** Without a script, what was picked arrives beside its field under this prefix. */
export const PICK = "pick.";
export const RARE = { optional: true, rare: true };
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

export interface Labels {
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
export type Button = { is: "button"; name: string; label: string; sign?: string };
/** `tools` move or remove it, where it is one of a list. */
export type Group = Labels & { is: "group"; name: string; parts: Part[]; isRow?: boolean; tools?: Button[] };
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
  return {
    parts: [{ ...spec, is: "field", name, text: shown }],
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
  /** Their order means nothing, so they can't be moved. */
  isUnordered?: boolean;
}

function removal(owner: string, index: number): Button {
  return { is: "button", name: `${owner}:remove:${index}`, label: "Remove" };
}

function move(owner: string, from: number, to: number): Button {
  const [label, sign] = to < from ? ["Move up", "↑"] : ["Move down", "↓"];
  return { is: "button", name: `${owner}:move:${from}:${to}`, label, sign };
}

/** A list that grows, shrinks and changes order. A row that gives nothing is left out. */
export function rows(
  owner: string,
  listed: Row[],
  { adds, least = 0, most = Infinity, isUnordered }: RowOptions,
): Editor {
  const placesBeside = (index: number): number[] =>
    isUnordered ? [] : [index - 1, index + 1].filter((to) => listed[to]);
  const additions = Object.entries(listed.length < most ? adds : {}).map(([label, start], index) => ({
    button: { is: "button", name: `${owner}:add${index || ""}`, label } as const,
    start,
  }));
  const groups = listed.map(
    ({ editor: { parts }, ...row }, index): Group => ({
      ...row,
      is: "group",
      parts,
      tools: [
        ...placesBeside(index).map((to) => move(owner, index, to)),
        ...(listed.length > least ? [removal(owner, index)] : []),
      ],
    }),
  );
  const arranged = (pressed: string): Row[] =>
    listed.flatMap((row, index) => {
      if (pressed === removal(owner, index).name) return [];
      const swapped = placesBeside(index).find((other) =>
        [move(owner, index, other), move(owner, other, index)].some(({ name }) => name === pressed),
      );
      return listed[swapped ?? index] ?? row;
    });
  return {
    parts: [...groups, ...additions.map(({ button }) => button)],
    read: (entry) => [
      ...arranged(entry.pressed)
        .map(({ editor }) => editor.read(entry))
        .filter((value) => value !== undefined),
      ...additions.filter(({ button }) => button.name === entry.pressed).map(({ start }) => start),
    ],
  };
}

function toolsIn(parts: Part[]): Button[] {
  return parts.flatMap((part) => (part.is === "group" ? [...(part.tools ?? []), ...toolsIn(part.parts)] : []));
}

/** What has the focus once a press has drawn these parts. It follows a row that moved, so that it can move on. */
export function focusAfter(pressed: string, parts: Part[]): string {
  const [, owner, ...places] = /^(.*):move:(\d+):(\d+)$/.exec(pressed) ?? [];
  if (owner === undefined) return pressed.replace(/:remove:\d+$/, ":add");
  const [from = 0, to = 0] = places.map(Number);
  const onward = move(owner, to, to + (to - from)).name;
  return toolsIn(parts).some(({ name }) => name === onward) ? onward : move(owner, to, from).name;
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
