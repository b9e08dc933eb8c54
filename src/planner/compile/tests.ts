import { DAY } from "../../common/duration.js";
import { asText, type Json } from "../../common/json.js";
import { handleIn } from "../../workflow/catalog/people.js";
import { inHours } from "../../workflow/catalog/ticket-text.js";
import type { Field, FieldOperator, FieldTest } from "../../workflow/catalog/wording.js";
import type { Comparison, Operator } from "../../workflow/format/steps.js";
import { OPPOSITES } from "../../workflow/values/opposites.js";
import type { Lexicon } from "../lexicon.js";
import { type Node, nodesOf, type Test } from "../tree.js";
import { type Items, openPath, under } from "./scope.js";

const OPERATORS: Record<FieldOperator, Operator> = {
  is: "is",
  becomes: "is",
  contains: "contains",
  starts: "starts_with",
  ends: "ends_with",
  gt: "gt",
  gte: "gte",
  lt: "lt",
  lte: "lte",
  empty: "empty",
  days: "days_away",
};
/** It would turn up inside other words: "NDA" in "Monday", "tax" in "syntax". */
const SHORT_WORD = /^[a-z]{1,3}$/i;

function opposite(comparison: Comparison): Comparison {
  if ("all" in comparison) return { any: comparison.all.map(opposite) };
  if ("any" in comparison) return { all: comparison.any.map(opposite) };
  return { ...comparison, op: OPPOSITES.get(comparison.op) ?? comparison.op };
}

function joined(joiner: "all" | "any", parts: Comparison[]): Comparison {
  const flat = parts.flatMap((part) => (joiner in part ? (part as Record<typeof joiner, Comparison[]>)[joiner] : part));
  return flat.length === 1 && flat[0] ? flat[0] : joiner === "all" ? { all: flat } : { any: flat };
}

/** A person is an address, a domain, a Slack mention or a name, and each is looked for where the item holds it. */
function whoIs(value: string, field: Field, paths: string[]): [string, Operator, Json][] {
  const [, id] = /^<@([A-Z\d]+)/.exec(value) ?? [];
  if (id && field.slackPath) return [[field.slackPath, "eq", id]];
  const handle = handleIn(value);
  if (handle && field.namePath) return [[field.namePath, "is", handle.name]];
  if (/.@/.test(value) && !id) return paths.map((path) => [path, field.many ? "has_word" : "is", value]);
  if (/^[\w-]+(\.[\w-]+)+$/.test(value)) return paths.map((path) => [path, "at_domain", value]);
  const name = value.replace(/^<@\w+\||^@|>$/g, "");
  return [...new Set([field.namePath ?? [], paths].flat())].map((path) => [path, "has_word", name]);
}

function compare(
  { field: name, op, value = null, open, working }: FieldTest,
  { kind, path: own, readBy }: Items,
): Comparison {
  const base = readBy && kind.files?.fields.includes(name) ? readBy : own;
  const field = open ? undefined : kind.fields[name];
  if (field?.hoursAt && typeof value === "number") {
    if (working)
      return {
        left: { $ref: under(base, field.hoursAt) },
        op: op.startsWith("l") ? "not_lasted_working_days" : "lasted_working_days",
        right: value,
      };
    const [path, right] = Number.isInteger(value) ? [field.paths?.[0], value] : [field.hoursAt, inHours(value * DAY)];
    // What is two and a half days old counts as 2, and is older than two days.
    return { left: { $ref: under(base, path ?? name) }, op: op === "gt" ? "gte" : OPERATORS[op], right };
  }
  const paths = open ? [openPath(name, kind)] : (field?.paths ?? [name]);
  const named = field?.namePath && op === "contains" ? [field.namePath] : [];
  const isWord = op === "contains" && field?.type === "text" && !field.many && SHORT_WORD.test(asText(value));
  const operator = value === true ? "eq" : isWord ? "mentions" : working ? "working_days_away" : OPERATORS[op];
  const tests: [string, Operator, Json][] =
    field?.type === "who" && op === "is"
      ? whoIs(asText(value), field, paths)
      : [...paths, ...named].map((path) => [path, operator, value]);
  // A list's `contains` wants an equal entry, so the list is searched as text.
  const left = (path: string): Json =>
    field?.many && op === "contains" ? { $template: `{{${under(base, path)}}}` } : { $ref: under(base, path) };
  const [, other] = (open && /^\{\{@item\.(.+)\}\}$/.exec(asText(value))) || [];
  const rightOf = (right: Json): Json => (other ? { $ref: under(base, openPath(other, kind)) } : right);
  const any = joined(
    "any",
    tests.map(([path, how, right]) => ({
      left: left(path),
      op: how,
      ...(op !== "empty" && { right: rightOf(right) }),
    })),
  );
  const changed: Comparison = { left: { $ref: `${base}.columns` }, op: "is", right: name };
  return op === "becomes" && kind.openAt ? { all: [any, changed] } : any;
}

/** An edited row passes now, and did not before the edit. */
function crossing(test: FieldTest, items: Items): Comparison {
  const before = { ...items, path: `${items.path}.before` };
  const wasNot = [compare({ ...test, op: "empty" }, before), opposite(compare(test, before))];
  return { all: [compare(test, items), { any: wasNot }] };
}

/** `items` is the one item that is tested, or for a count the list or the total. */
export function comparisonOf(test: Test, items: Items): Comparison {
  if ("written" in test) return test.written;
  if ("crosses" in test) return crossing(test, items);
  if ("not" in test) return opposite(comparisonOf(test.not, items));
  if ("all" in test)
    return joined(
      "all",
      test.all.map((part) => comparisonOf(part, items)),
    );
  if ("any" in test)
    return joined(
      "any",
      test.any.map((part) => comparisonOf(part, items)),
    );
  if ("count" in test)
    return {
      left: { $ref: `${items.path}.${test.ofResult ? "value" : "count"}` },
      op: test.count === "is" ? "eq" : test.count,
      right: test.value,
    };
  return compare(test, items);
}

/** A test that hides items on the word of their headers passes over those that stand out, as sorting does. */
export function sparing(test: Test, steps: Node[], { kind }: Items, lexicon: Lexicon): Test {
  if (!nodesOf(steps, "do").some(({ verb }) => lexicon.verb(verb)?.of?.hidesItem)) return test;
  const spare = (part: Test): Test => {
    if ("all" in part) return { all: part.all.map(spare) };
    if ("any" in part) return { any: part.any.map(spare) };
    const isSignal = "field" in part && !part.open && kind.fields[part.field]?.category;
    return isSignal ? { all: [part, { field: "stands_out", op: "empty" }] } : part;
  };
  return spare(test);
}

export function bothOf(one: Comparison | undefined, other: Comparison): Comparison {
  return one ? joined("all", [one, other]) : other;
}
