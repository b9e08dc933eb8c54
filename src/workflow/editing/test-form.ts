/** The fields of one test. What is checked decides which tests there are, and the test what it is compared with. */

import { AMOUNTS } from "../../common/amounts.js";
import { DATES } from "../../common/dates.js";
import { asText, isEmpty, type Json, type JsonObject } from "../../common/json.js";
import { quote } from "../../common/words.js";
import { OPERATORS, type Operator } from "../format/steps.js";
import { OPERATOR_WORDS } from "../preview/describe.js";
import { ORDERINGS } from "../values/comparison.js";
import { OPPOSITES } from "../values/opposites.js";
import { isPeriodEnd } from "../values/period-ends.js";
import { braces, pathIn, readText } from "./field-text.js";
import * as form from "./form.js";
import type { Known, Readable } from "./readable.js";
import { valueField } from "./value-form.js";

const OTHER = "{{}}";

function paired(...ops: Operator[]): Operator[] {
  return [...new Set(ops.flatMap((op) => [op, OPPOSITES.get(op) ?? op]))];
}

/** Where an entry of a list can pass them. */
const OF_LISTS = paired("is", "contains", "starts_with", "ends_with", "has_word", "mentions", "at_domain", "empty");
const TESTS: Record<NonNullable<Known["type"]>, Operator[]> = {
  text: paired("contains", "is", "starts_with", "ends_with", "has_word", "mentions", "eq", "matches", "empty"),
  who: paired("is", "at_domain", "contains", "has_word", "ends_with", "matches", "empty"),
  number: [...ORDERINGS, ...paired("eq", "empty", "lasted_working_days")],
  date: [...paired("days_away", "working_days_away"), ...ORDERINGS, ...paired("during", "empty")],
  flag: paired("eq"),
};

/** A list of tests has to tell apart those that read alike in a sentence. */
const LABELS: Partial<Record<Operator, string>> = {
  eq: "is exactly",
  ne: "is not exactly",
  has_word: "has the word",
  not_has_word: "does not have the word",
  mentions: "has the word or its plural",
  not_mentions: "has neither the word nor its plural",
  at_domain: "is an address at",
  not_at_domain: "is not an address at",
  matches: "matches the pattern",
  days_away: "is a date within these days",
  not_days_away: "is not a date within these days",
  working_days_away: "is a date within these working days",
  not_working_days_away: "is not a date within these working days",
  during: "is on these days and hours",
  not_during: "is not on these days and hours",
};
const LABELS_BY_TYPE: Record<string, Partial<Record<Operator, string>>> = {
  date: { gt: "is after", gte: "is not before", lt: "is before", lte: "is not after" },
  number: { eq: "is", ne: "is not" },
  flag: { eq: "is", ne: "is not" },
};

function testsFor(known: Known | undefined): readonly Operator[] {
  return known?.many ? OF_LISTS : known?.type ? TESTS[known.type] : OPERATORS;
}

function inputFor(op: string, known: Known | undefined): "none" | "days" | "hours" | "flag" | "date" | "typed" {
  if (op.endsWith("empty")) return "none";
  if (op.endsWith("days_away")) return "days";
  if (op.endsWith("during")) return "hours";
  if (known?.type === "flag" && (op === "eq" || op === "ne")) return "flag";
  return known?.type === "date" && ORDERINGS.includes(op as Operator) ? "date" : "typed";
}

function dayRangeForm(name: string, old: Json | undefined): form.Editor {
  const ends = [
    { label: "From day", hint: "0 is today, and -1 yesterday." },
    { label: "To day", hint: "Leave either empty for no limit." },
  ].map((labels, side) => form.field(`${name}[${side}]`, form.listIn(old)[side], { ...labels, kind: "number" }));
  const read = (entry: form.Entry): Json => {
    const range = ends.map((end) => end.read(entry) ?? null);
    const [from, to] = range;
    if (
      range.some((end) => typeof end === "string" && !/^[+-]?\d+$/.test(end)) ||
      Number(from ?? -Infinity) > Number(to ?? Infinity)
    )
      form.refuse(entry, `${name}[0]`, "Write whole numbers of days, the earlier first: 0 to 30 is the next 30 days.");
    return range;
  };
  return { parts: ends.flatMap(({ parts }) => parts), read };
}

function rightForm(
  name: string,
  old: Json | undefined,
  op: string,
  known: Known | undefined,
  reads: Readable[],
): form.Editor {
  const [input, label] = [inputFor(op, known), "Compared with"];
  if (input === "none") return { parts: [], read: () => old };
  if (input === "days" && (old === undefined || (Array.isArray(old) && !old.some(isPeriodEnd))))
    return dayRangeForm(name, old);
  if (input === "flag") return valueField(name, old, { label, kind: "boolean", choices: form.YES_OR_NO });
  if (input === "date" && /^(\d{4}-\d\d-\d\d)?$/.test(asText(old)))
    return valueField(name, old, { label, kind: "date" });
  const isMeasured = ORDERINGS.includes(op as Operator) || (/^(eq|ne)$/.test(op) && known?.type !== "text");
  const hint = input === "hours" ? "Such as “sat sun” or “mon tue 09:00-17:00”." : undefined;
  return valueField(name, old, {
    label,
    hint,
    kind: isMeasured || known?.type === "number" ? "number" : "exact",
    reads,
  });
}

function leftForm(name: string, old: Json | undefined, isKnown: boolean, reads: Readable[]): form.Editor {
  const spec = { label: "Value to check", kind: "text", needed: true } as const;
  if (old !== undefined && !isKnown) return valueField(name, old, { ...spec, reads });
  const choices = reads.flatMap(({ label: group, values }) =>
    values.map(({ path, label, type, many }) => ({ value: `{{${path}}}`, label, group, shape: `${type}${many}` })),
  );
  const other = { value: OTHER, label: "Something else…", shape: OTHER };
  const editor = valueField(name, old, { ...spec, choices: [...choices, other] });
  return form.refined(editor, (value, entry) => {
    if (value !== OTHER) return value;
    form.refuse(entry, name, "Write what to check, such as {{trigger.payload.amount}}.");
    return "";
  });
}

function problemWith({ op, right }: JsonObject, known: Known | undefined): string | undefined {
  const input = inputFor(asText(op), known);
  if (input === "none" || braces(right) !== undefined) return undefined;
  if (right === undefined) return "Fill this in.";
  if (input === "flag") return /^(true|false)$/.test(asText(right)) ? undefined : "Choose yes or no.";
  const isEqualNumber = known?.type === "number" && (op === "eq" || op === "ne") && right !== null;
  if (!ORDERINGS.includes(op as Operator) && !isEqualNumber) return undefined;
  const [numbers, dates] = [known?.type !== "date", known?.type !== "number"];
  if ((numbers && AMOUNTS.read(right)) || (dates && DATES.read(right))) return undefined;
  const wanted = [numbers && "a number such as 100", dates && "a date such as 2027-03-15"].filter(Boolean);
  return `${quote(asText(right))} can't be compared. Write ${wanted.join(", or ")}.`;
}

/** After a change, makes the rest of the test suit what is checked. A save changes no test that was on show. */
function suited(test: JsonObject, old: JsonObject, [known, was]: (Known | undefined)[], isSaving: boolean): JsonObject {
  const offered = testsFor(known);
  const op = isSaving || offered.includes(test.op as Operator) ? asText(test.op) : (offered[0] ?? "is");
  const input = inputFor(op, known);
  let value: JsonObject = { ...test, op };
  const before = inputFor(asText(old.op), was);
  const isFresh = [before, input].includes("days") || before === "flag" || (input === "flag" && !isSaving);
  if (input === "none" || (input !== before && isFresh)) value = form.without(value, "right");
  if (ORDERINGS.includes(op as Operator) && typeof value.right === "string")
    value.right = readText("number", value.right, value.right) ?? "";
  // A list's `contains` wants an equal entry, so the list is searched as text.
  if (known?.many) {
    const left: JsonObject = op.endsWith("contains") ? { $template: `{{${known.path}}}` } : { $ref: known.path };
    value.left = { ...left, ...form.without(form.objectIn(value.left), "$ref", "$template") };
  }
  return input === "flag" && !isSaving && isEmpty(value.right) ? { ...value, right: true } : value;
}

export function testForm(name: string, old: JsonObject, reads: Readable[]): form.Editor {
  const knownAs = ({ left }: JsonObject): Known | undefined =>
    reads.flatMap(({ values }) => values).find(({ path }) => path === pathIn(braces(left) ?? ""));
  const [was, op] = [knownAs(old), asText(old.op)];
  const choices = [...new Set([...testsFor(was), op as Operator])].map((value) => ({
    value,
    label: LABELS_BY_TYPE[was?.type ?? ""]?.[value] ?? LABELS[value] ?? OPERATOR_WORDS[value],
    shape: inputFor(value, was),
  }));
  const editor = form.record(name, old, {
    left: (at, left) => leftForm(at, left, was !== undefined, reads),
    op: { label: "Test", kind: "plain", choices, needed: true },
    right: (at, right) => rightForm(at, right, op, was, reads),
  });
  return form.refined(editor, (read, entry) => {
    const typed = form.objectIn(read);
    const known = knownAs(typed);
    const isChanged = typed.left !== old.left || typed.op !== old.op;
    const test = isChanged ? suited(typed, old, [known, was], !entry.pressed) : typed;
    const problem = problemWith(test, known);
    if (problem)
      form.refuse(
        entry,
        `${name}.right${inputFor(asText(test.op), known) === "days" && !test.right ? "[0]" : ""}`,
        problem,
      );
    return test;
  });
}
