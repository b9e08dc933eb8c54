import { ActionError } from "../../common/errors.js";
import { asText, isNested, isObject, type Json, type JsonObject, mapValues } from "../../common/json.js";
import { foldKey, keyIn } from "../../common/keys.js";
import { wholeTextOf, withoutWholeText } from "../../common/long-text.js";
import { describeSize, MB, sizeOf } from "../../common/size.js";

/** Gives the value behind the first name of a path: `trigger`, `run`, `item`, `index` or a step id. */
export type Roots = (name: string) => Json | undefined;

const PLACEHOLDER = /\{\{([^{}]{1,300})\}\}/g;
const QUOTED_NAME = /\.?\[("[^"]{0,300}"|'[^']{0,300}')\]/;
const MAX_TEXT_LENGTH = 4_000_000;
const MAX_WRITTEN_BYTES = 16 * MB;

export function refOf(value: Json | undefined): string | undefined {
  return isObject(value) && typeof value.$ref === "string" ? value.$ref : undefined;
}

export function templateOf(value: Json | undefined): string | undefined {
  return isObject(value) && typeof value.$template === "string" ? value.$template : undefined;
}

/** `mail.items[0].title` and `mail.items.0.title` are the same path. A name in `["…"]` may hold dots. */
export function splitPath(path: string): string[] {
  const splitBare = (part: string): string[] => part.replaceAll("]", "").split(/[.[]/);
  const [head = "", ...rest] = path.trim().split(QUOTED_NAME);
  return [
    ...splitBare(head),
    ...rest.flatMap((part, at) => (at % 2 === 0 ? part.slice(1, -1) : splitBare(part).slice(1))),
  ];
}

function descend(from: Json | undefined, names: string[]): Json | undefined {
  let value = from;
  for (const name of names) {
    const key = isNested(value) ? keyIn(value, name) : undefined;
    if (key === undefined) return undefined;
    value = (value as JsonObject)[key];
  }
  return value;
}

export function readPath(path: string, roots: Roots): Json | undefined {
  const [root = "", ...names] = splitPath(path);
  return descend(roots(root), names);
}

export function isTextPath(path: string): boolean {
  return foldKey(splitPath(path).at(-1) ?? "") === "text";
}

function readWhole(path: string, roots: Roots): Json | undefined {
  const [root = "", ...names] = splitPath(path);
  const whole = isTextPath(path) ? wholeTextOf(descend(roots(root), names.slice(0, -1))) : undefined;
  return whole ?? descend(roots(root), names);
}

/** The names in a path that starts inside a value, such as `values.Status` or `["No. of seats"]`. */
export function splitInnerPath(path: string): string[] {
  return splitPath(path.startsWith("[") ? `item${path}` : `item.${path}`).slice(1);
}

export function readWithin(value: Json, path: string): Json | undefined {
  return descend(value, splitInnerPath(path));
}

/** What a row's cell, or a changed cell's `old` or `new`, stands for, where its format hides that: 1200.5 for "1.200,50 €". */
function meantAt(value: Json | undefined, names: string[]): Json | undefined {
  const isInRow = /^(values|answers)$/.test(names.at(-2) ?? "");
  const holder = descend(value, names.slice(0, isInRow ? -2 : -1));
  const kinds: Json[] = isInRow ? ["row", "form response"] : ["cell"];
  return isObject(holder) && kinds.includes(holder.kind ?? null)
    ? (descend(holder.meant, names.slice(-1)) ?? undefined)
    : undefined;
}

export function readMeant(path: string, roots: Roots): Json | undefined {
  if (!/values|answers|old|new/i.test(path)) return undefined;
  const [root = "", ...names] = splitPath(path);
  return meantAt(roots(root), names);
}

export function meantWithin(value: Json, path: string): Json | undefined {
  return meantAt(value, splitInnerPath(path));
}

export function fillTemplate(template: string, fill: (path: string) => string): string {
  let length = template.length;
  return template.replace(PLACEHOLDER, (_placeholder, path: string) => {
    const text = fill(path.trim());
    length += text.length;
    if (length > MAX_TEXT_LENGTH) throw new ActionError("refused", "A template grew past 4 million characters.");
    return text;
  });
}

export function rewriteTemplate(template: string, rewrite: (path: string) => string): string {
  return template.replace(PLACEHOLDER, (_placeholder, path: string) => `{{${rewrite(path)}}}`);
}

/** Every path that a value reads. */
export function pathsIn(value: Json | undefined): string[] {
  if (!isNested(value)) return [];
  const fallback = isObject(value) ? value.default : undefined;
  const ref = refOf(value);
  if (ref !== undefined) return [ref, ...pathsIn(fallback)];
  const template = templateOf(value);
  if (template === undefined) return Object.values(value).flatMap(pathsIn);
  return [...[...template.matchAll(PLACEHOLDER)].map(([, path = ""]) => path.trim()), ...pathsIn(fallback)];
}

export function isLiteral(value: Json | undefined): boolean {
  if (!isNested(value)) return true;
  return refOf(value) === undefined && templateOf(value) === undefined && Object.values(value).every(isLiteral);
}

/** Bounds the text that templates write for one step or comparison, however many of them it has. */
export class TextBudget {
  private left = MAX_WRITTEN_BYTES;

  /** Measures the value before writing it out. */
  textOf(value: Json): string {
    this.left -= sizeOf(value, this.left);
    if (this.left >= 0) return asText(withoutWholeText(value));
    const limit = describeSize(MAX_WRITTEN_BYTES);
    throw new ActionError("refused", `This step's text passed the limit of ${limit}. Quote fewer or smaller fields.`);
  }
}

interface ResolveOptions {
  budget?: TextBudget;
  /** Applied to text that is read from elsewhere, and never to the author's own words. */
  escape?: ((text: string) => string) | undefined;
  /** A person reads the text, so a list of plain values is written with commas. */
  isProse?: boolean;
  /** Writes a moment that a field holds as a person reads it. */
  showMoment?: ((path: string, found: Json) => Json) | undefined;
  /** Reads an absent value as null. Comparisons need that, to ask whether something is there. */
  lenient?: boolean;
  /** Reads all of a `text` that was shortened for showing. */
  whole?: boolean;
}

/** Fills in references and templates. What they read is data, and is never searched for more references. */
export function resolveValue(value: Json, roots: Roots, given: ResolveOptions = {}): Json {
  if (!isNested(value)) return value;
  const { budget = new TextBudget() } = given;
  const options = given.budget ? given : { ...given, budget };
  if (Array.isArray(value)) return value.map((entry) => resolveValue(entry, roots, options));

  const write = (found: Json): string =>
    options.isProse && Array.isArray(found) && !found.some(isNested)
      ? found.map((entry) => budget.textOf(entry)).join(", ")
      : budget.textOf(found);
  const read = (path: string): Json => {
    const held = (options.whole ? readWhole : readPath)(path, roots);
    const found = held && options.showMoment ? options.showMoment(path, held) : held;
    if (found !== undefined && found !== null) return options.escape ? options.escape(write(found)) : found;
    if (value.default !== undefined) return resolveValue(value.default, roots, options);
    if (found === null || options.lenient) return null;
    const remedy = path.startsWith("trigger.payload") ? "Send one" : "Check the path";
    throw new ActionError("refused", `There is no value at ${path}. ${remedy}, or give the reference a default.`);
  };
  const ref = refOf(value);
  if (ref !== undefined) return read(ref);
  const template = templateOf(value);
  if (template !== undefined) return fillTemplate(template, (path) => write(read(path)));
  return mapValues(value, (entry) => resolveValue(entry, roots, options));
}

/** Where a step wants a list, a bare path such as `mail.items` means a reference. */
export function listSource(source: Json): Json {
  return typeof source === "string" ? { $ref: source } : source;
}

/** The entries of a list, or of a step's output that has `items`. */
export function entriesOf(value: Json): Json[] | undefined {
  if (Array.isArray(value)) return value;
  return isObject(value) && Array.isArray(value.items) ? value.items : undefined;
}
