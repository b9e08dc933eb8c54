import { z } from "zod";
import type { Issue } from "../../common/errors.js";
import { isObject, type Json, type JsonObject } from "../../common/json.js";
import { check, joinPath } from "../../common/schema-issues.js";
import { count, quote } from "../../common/words.js";
import { agentSchema, libraryNameSchema, MAX_LIBRARY_ENTRIES, skillSchema } from "../format/library.js";
import { toolServerNameSchema, toolServerSchema } from "../format/tool-server.js";
import { contentsOf, type EntryFile, type FileIssue, type Locate, refuseFile } from "./contents.js";
import {
  type Contents,
  type FileRule,
  MAX_TOOL_SERVERS,
  MAX_WORKFLOWS,
  ruleKey,
  workspaceFileSchema,
} from "./schema.js";

export interface WorkspaceFile {
  /** Its workflows have yet to be validated. */
  contents: Contents<Json>;
  /** Nothing can be missing from its end. */
  whole: boolean;
  warnings: FileIssue[];
  place: Locate;
}

const SECTIONS = ["workflows", "skills", "agents", "tool_servers", "rules"];
const NOTHING = "This file is empty, cut short or not a workspace. It needs a section such as “workflows:”.";
const CUT_SHORT = "This export was cut short: its last line should be “end: true”. Get the whole file.";

const entries = z.record(z.string(), z.custom<Json>()).optional();
const outerSchema = workspaceFileSchema.extend({
  workflows: z.array(z.custom<Json>()).max(MAX_WORKFLOWS).optional(),
  skills: entries,
  agents: entries,
  tool_servers: entries,
});

const NAMED = {
  skills: { names: libraryNameSchema, max: MAX_LIBRARY_ENTRIES, noun: "skill" },
  agents: { names: libraryNameSchema, max: MAX_LIBRARY_ENTRIES, noun: "agent" },
  tool_servers: { names: toolServerNameSchema, max: MAX_TOOL_SERVERS, noun: "tool server" },
};

function framingIssue(top: JsonObject, bracketed: boolean): Issue | undefined {
  const last = Object.keys(top).at(-1) ?? "";
  if (!bracketed && "exported" in top && top.end !== true) return { path: last, message: CUT_SHORT };
  if (!bracketed && "end" in top && last !== "end")
    return { path: "end", message: "Move this to the end of the file." };
  if ("workflow_id" in top) return { path: "", message: "This is one workflow. List it under “workflows:”." };
  const blank = SECTIONS.find((name) => top[name] === null);
  const none = blank && blank in NAMED ? "{}" : "[]";
  return blank
    ? { path: blank, message: `Nothing follows this. Write ${none} for none, or take the line out.` }
    : undefined;
}

function readNamed<Entry>(
  section: keyof typeof NAMED,
  schema: z.ZodType<Entry>,
  written: EntryFile[],
): Record<string, Entry> {
  const { names, max, noun } = NAMED[section];
  const found = new Map<string, Entry>();
  const issues = written.flatMap(({ name: typed, value, place }, index) => {
    if (index === max) refuseFile([place({ path: "", message: `A file can have up to ${count(max, noun)}.` })]);
    const [name, entry] = [check(names, typed), check(schema, value)];
    if (name.issues || entry.issues) return [...(name.issues ?? []), ...(entry.issues ?? [])].map(place);
    if (found.has(name.value))
      return [place({ path: "", message: `There is another ${noun} called ${quote(name.value)}.` })];
    found.set(name.value, entry.value);
    return [];
  });
  return issues.length > 0 ? refuseFile(issues) : Object.fromEntries(found);
}

/** Places an issue that was found in one part of the file. */
export function within(place: Locate, at: string): Locate {
  return ({ path, message }) => place({ path: path ? `${at}.${path}` : at, message });
}

/** Senders and domains are matched in lower case. */
function readRules(written: FileRule[], place: Locate): FileRule[] {
  const seen = new Set<string>();
  return written.map((typed, index) => {
    const isAddress = typed.field === "sender" || typed.field === "domain";
    const value = isAddress && typed.value.includes(".") ? typed.value.trim().toLowerCase() : typed.value;
    const rule = { ...typed, value };
    if (seen.has(ruleKey(rule))) {
      refuseFile([place({ path: `rules[${index}]`, message: "An earlier rule matches the same thing. Keep one." })]);
    }
    seen.add(ruleKey(rule));
    return rule;
  });
}

/** Throws a refusal that gives the line and column of each mistake. */
export function readWorkspace(bytes: Uint8Array): WorkspaceFile {
  const { main, place, entries: files } = contentsOf(bytes);
  if (!isObject(main.value)) refuseFile([place({ path: "", message: NOTHING })]);
  // Fields that start with x- hold anchors.
  const top = Object.fromEntries(Object.entries(main.value).filter(([key]) => !key.startsWith("x-")));
  const framing = framingIssue(top, main.bracketed === true);
  if (framing) refuseFile([place(framing)]);
  const checked = check(outerSchema, top);
  if (checked.issues) refuseFile(checked.issues.map(place));
  if (files.length === 0 && !SECTIONS.some((name) => name in top)) refuseFile([place({ path: "", message: NOTHING })]);

  const outer = checked.value;
  const named = <Entry>(section: keyof typeof NAMED, schema: z.ZodType<Entry>): Record<string, Entry> | undefined => {
    const inline = Object.entries(outer[section] ?? {}).map(([name, value]) => ({
      section,
      name,
      value,
      place: within(place, joinPath(section, [name])),
    }));
    const written = [...inline, ...files.filter((file) => file.section === section)];
    return outer[section] || written.length > 0 ? readNamed(section, schema, written) : undefined;
  };
  return {
    contents: {
      workflows: outer.workflows,
      skills: named("skills", skillSchema),
      agents: named("agents", agentSchema),
      tool_servers: named("tool_servers", toolServerSchema),
      rules: outer.rules && readRules(outer.rules, place),
    },
    whole: main.bracketed === true || outer.end === true,
    warnings: main.warnings.map((warning) => ({ ...place(warning), ...warning })),
    place,
  };
}
