import { asText, canonical, type Json } from "../../common/json.js";
import { listOf } from "../../common/words.js";
import type { Comparison, Test } from "../format/steps.js";
import { refOf, splitPath } from "../values/values.js";
import { daysAway, idiomFor, OPERATOR_WORDS, withoutEchoes } from "./idioms.js";
import type { Scope } from "./origin.js";
import { describePattern } from "./patterns.js";
import { describeText } from "./values.js";

/** The fields that hold a list, any entry of which may pass a test. */
const SEVERAL = ["labels", "attachments", "assignees", "reviewers", "requested_reviewers", "attendees", "to", "cc"];
const PLURAL_VERB = /^(?:is (?:not )?(?:empty|from)|is not|has the|doesn't have(?! the)|\w+s(?:n't)?)(?= |$)/;
const PLURAL_VERBS: Record<string, string> = {
  is: "include",
  "is not": "don't include",
  "is empty": "are empty",
  "is not empty": "are not empty",
  "is from": "include someone from",
  "is not from": "include nobody from",
  has: "include",
  "doesn't have": "don't include",
  "has the": "have the",
  does: "do",
  "doesn't": "don't",
  matches: "match",
};

function predicateOf({ left, op, right }: Test, scope: Scope): string {
  const pattern = op === "matches" && typeof right === "string" ? describePattern(right) : undefined;
  const days = op.endsWith("days_away") ? daysAway(right, op.includes("working")) : undefined;
  const worded = pattern ?? (op === "not_days_away" ? days?.replace(/^\w+/, "$& not") : days);
  if (worded || right === undefined) return worded ?? OPERATOR_WORDS[op];
  const show = (value: Json): string => {
    if (typeof value === "boolean") return value ? "yes" : "no";
    if (/^is/.test(op) && /_email$/.test(refOf(left) ?? "") && scope.owner?.includes(asText(value))) return "you";
    if (op.endsWith("at_domain") && typeof value === "string") return value;
    return describeText(value, scope) || (asText(value) ? "an empty list" : "missing");
  };
  const joiner = op === "eq" || op === "ne" ? "and" : "or";
  return `${OPERATOR_WORDS[op]} ${Array.isArray(right) && right.length > 0 ? listOf(right.map(show), joiner) : show(right)}`;
}

function ofSeveral(predicate: string): string {
  return predicate.replace(PLURAL_VERB, (verb) => PLURAL_VERBS[verb] ?? verb.replace(/s$/, ""));
}

function describeTest(test: Test, scope: Scope): { subject: string; predicate: string } {
  const idiom = idiomFor(test, scope);
  if (idiom) return { subject: "", predicate: idiom };
  const predicate = predicateOf(test, scope);
  const path = refOf(test.left) ?? "";
  const isOrigin = /^is (not )?from /.test(predicate) && /\.sender$/.test(path);
  const subject = isOrigin ? "it" : describeText(test.left, scope);
  // A filter's sentence has just said whose fields these are.
  const isOwn = scope.holder?.kind === "filter" && path.startsWith("item.");
  const named = isOwn ? subject.replace(/^the [\w ]+?'s /, "the ") : subject;
  if (/ (?:not )?you$/.test(predicate)) return { subject: named.replace(/ email$/, ""), predicate };
  const isSeveral = subject.includes("'s ") && SEVERAL.includes(splitPath(path).at(-1) ?? "");
  return { subject: named, predicate: isSeveral ? ofSeveral(predicate) : predicate };
}

/** Tests of one value that differ only in their text are one test of a list: "is not “Paid” or “Done”". */
function gathered(parts: Comparison[], joiner: "and" | "or"): Comparison[] {
  const listable =
    joiner === "or"
      ? /^(?:is|contains|\w+s_with|mentions|has_word)$/
      : /^(?:is_not|not_(?:contains|\w+s_with|mentions|has_word))$/;
  const keyOf = (part: Comparison | undefined): string | undefined =>
    part && "op" in part && listable.test(part.op) && [part.right].flat().every((value) => typeof value === "string")
      ? canonical([part.left, part.op])
      : undefined;
  const kept: Comparison[] = [];
  for (const part of parts) {
    const same = keyOf(part) && keyOf(part) === keyOf(kept.at(-1)) ? (kept.pop() as Test) : undefined;
    kept.push(same ? { ...same, right: [...new Set([same.right, (part as Test).right].flat())] as Json } : part);
  }
  return kept;
}

function partsOf(comparison: Comparison, scope: Scope): { parts: Comparison[]; joiner: "and" | "or" } {
  if ("op" in comparison) return { parts: [comparison], joiner: "and" };
  const [parts, joiner] =
    "all" in comparison ? [comparison.all, "and" as const] : [withoutEchoes(comparison.any, scope), "or" as const];
  const flat = parts.flatMap((part) => {
    const inner = partsOf(part, scope);
    return inner.joiner === joiner || inner.parts.length === 1 ? inner.parts : [part];
  });
  const said = gathered(flat, joiner);
  const [only, another] = said;
  return only && !another ? partsOf(only, scope) : { parts: said, joiner };
}

function hasDepth(parts: Comparison[], scope: Scope): boolean {
  return parts.some((part) => partsOf(part, scope).parts.some((inner) => !("op" in inner)));
}

/** A group within a group opens with "either" or "both" and is set off by commas, where a formula has brackets. */
export function describeComparison(comparison: Comparison, scope: Scope, nested = false): string {
  const { parts, joiner } = partsOf(comparison, scope);
  const clauses = parts.map((part) =>
    "op" in part ? describeTest(part, scope) : { subject: "", predicate: describeComparison(part, scope, true) },
  );
  const distinct = [...new Map(clauses.map((clause) => [clause.subject + clause.predicate, clause])).values()];
  // A subject is said once for the tests that follow one another on it.
  const said = distinct.map(({ subject, predicate }, at) =>
    subject && subject !== distinct[at - 1]?.subject ? `${subject} ${predicate}` : predicate,
  );
  const opening = nested && said.length > 1 ? { and: "both ", or: "either " }[joiner] : "";
  const pause = hasDepth(parts, scope) ? ";" : parts.every((part) => "op" in part) ? "" : ",";
  return opening + said.join(`${pause} ${joiner} `);
}
