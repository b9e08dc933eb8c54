import { type Issue, Refusal, type RefusalCode } from "../../common/errors.js";
import { isObject, type Json } from "../../common/json.js";
import { count, quote } from "../../common/words.js";
import { type Document, type PlacedIssue, readDocument, type SizeLimit } from "../format/document.js";
import { MAX_FILE_BYTES, TOO_LARGE } from "./schema.js";
import { isZip, unpack } from "./zip.js";

const MAX_SHOWN = 20;
const MAIN_FILE = /^((?:[^/]+\/)*)workspace\.(?:ya?ml|json)$/i;
const ENTRY_FILE = /^(skills|agents)\/([^/]+)\.md$/i;
const FRONT_MATTER = /^(---[ \t]*\n(?:[^\n]*\n)*?)---[ \t]*(?:\n|$)/;
const LIMIT: SizeLimit = {
  bytes: MAX_FILE_BYTES,
  tooLarge: TOO_LARGE,
  expanded: MAX_FILE_BYTES,
  tooLargeExpanded: "With its aliases written out, this file is over 10 MB. Use fewer.",
};

export interface FileIssue extends PlacedIssue {
  /** Within a zip. */
  file?: string | undefined;
}

export type Locate = (issue: Issue) => FileIssue;

/** A skill or an agent that has a file of its own. */
export interface EntryFile {
  section: string;
  name: string;
  value: Json;
  place: Locate;
}

export interface Contents {
  main: Document;
  place: Locate;
  entries: EntryFile[];
}

export function describeFileIssue({ file, line, column, path, message }: FileIssue): string {
  return `${file ? `${file}, line` : "Line"} ${line}, column ${column}: ${path}${path && ": "}${message}`;
}

export function refuseFile(issues: FileIssue[], code: RefusalCode = "invalid"): never {
  const shown = issues.slice(0, MAX_SHOWN);
  const more = issues.length > shown.length ? [`And ${count(issues.length - shown.length, "more error")}.`] : [];
  throw new Refusal(code, ["Nothing was imported.", ...shown.map(describeFileIssue), ...more].join("\n"), shown);
}

export function withLineFeeds(text: string): string {
  return text.replace(/\r\n?/g, "\n");
}

function textOf(bytes: Uint8Array, file?: string): string {
  try {
    return withLineFeeds(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new Refusal("invalid", `${file ? quote(file) : "This"} is not UTF-8 text. Save it as UTF-8.`);
  }
}

function documentIn(text: string, file?: string, limit?: SizeLimit): { main: Document; place: Locate } {
  const main = readDocument(text, limit);
  if (main.errors.length > 0) refuseFile(main.errors.map((error) => ({ ...error, file })));
  return { main, place: (issue) => ({ ...main.place(issue), file }) };
}

function entryIn(file: string, top: string, bytes: Uint8Array): EntryFile {
  const [, folder, name] = (file.startsWith(top) && ENTRY_FILE.exec(file.slice(top.length))) || [];
  if (!folder || !name) {
    const allowed = "A zip holds workspace.yaml, skills/NAME.md and agents/NAME.md.";
    throw new Refusal("invalid", `${quote(file)} does not belong here. ${allowed} Rename it or take it out.`);
  }
  const section = folder.toLowerCase();
  const text = textOf(bytes, file);
  const [head = "", settings = ""] = (section === "agents" && FRONT_MATTER.exec(text.trimStart())) || [];
  const { main, place } = documentIn(settings, file, {
    ...LIMIT,
    expanded: 20_000,
    tooLargeExpanded: "Its settings are too long.",
  });
  const fields = main.value ?? {};
  const value = isObject(fields) ? { ...fields, instructions: text.trimStart().slice(head.length) } : fields;
  return { section, name, value, place };
}

/** Takes a YAML or JSON document, or a zip, apart into texts that know their positions. */
export function contentsOf(bytes: Uint8Array): Contents {
  if (bytes.length > MAX_FILE_BYTES) throw new Refusal("too_large", TOO_LARGE);
  if (!isZip(bytes)) return { ...documentIn(textOf(bytes), undefined, LIMIT), entries: [] };
  const files = [...unpack(bytes)];
  const [name, content] = files.find(([path]) => MAIN_FILE.test(path)) ?? [];
  if (!name || !content) throw new Refusal("invalid", "This zip has no workspace.yaml. Add it, and zip it again.");
  const top = MAIN_FILE.exec(name)?.[1] ?? "";
  return {
    ...documentIn(textOf(content, name), name, LIMIT),
    entries: files.filter(([path]) => path !== name).map(([path, entry]) => entryIn(path, top, entry)),
  };
}
