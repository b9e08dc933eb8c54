/** Tests in groups. The format has no `none`, so a form holds it only until it is saved as the opposite tests. */

import { asText, type Json, type JsonObject } from "../../common/json.js";
import type { Operator } from "../format/steps.js";
import { ORDERINGS } from "../values/comparison.js";
import { OPPOSITES } from "../values/opposites.js";
import * as form from "./form.js";
import type { Readable } from "./readable.js";
import { testForm } from "./test-form.js";

const JOINERS = [
  { value: "all", label: "all of these hold" },
  { value: "any", label: "any of these holds" },
  { value: "none", label: "none of these holds" },
];
const NEW_TEST = { op: "is" };
const MAX_DEPTH = 4;
const MAX_PARTS = 200;

function joinerOf(comparison: JsonObject): string | undefined {
  return JOINERS.find(({ value }) => value in comparison)?.value;
}

function opposite(comparison: Json): Json | undefined {
  const held = form.objectIn(comparison);
  const joiner = joinerOf(held);
  if (joiner) {
    const parts = form.listIn(held[joiner]).map(opposite);
    return parts.every((part) => part !== undefined) ? { [joiner === "all" ? "any" : "all"]: parts } : undefined;
  }
  const op = OPPOSITES.get(held.op as Operator);
  if (!op) return undefined;
  // An empty value is neither over nor under anything.
  if (ORDERINGS.includes(op))
    return {
      any: [
        { ...held, op },
        { left: held.left ?? null, op: "empty" },
      ],
    };
  return { ...held, op };
}

function groupForm(name: string, old: Json | undefined, reads: Readable[], least: number, depth: number): form.Editor {
  const held = form.objectIn(old);
  const joiner = joinerOf(held);
  const parts = joiner ? form.listIn(held[joiner]) : old === undefined ? [] : [held];
  const listed = parts.map(form.objectIn).map((part, index): form.Row => {
    const at = joiner ? `${name}.${joiner}[${index}]` : name;
    return joinerOf(part)
      ? { name: at, label: `Group ${index + 1}`, editor: groupForm(at, part, reads, 0, depth + 1) }
      : { name: at, label: `Condition ${index + 1}`, editor: testForm(at, part, reads), isRow: true };
  });
  const group = parts.length > 0 &&
    depth < MAX_DEPTH && { "Add a group": { [joiner === "any" ? "all" : "any"]: [NEW_TEST] } };
  const members = form.rows(name, listed, { adds: { "Add a condition": NEW_TEST, ...group }, least, most: MAX_PARTS });
  const joining = form.field(`${name}:joiner`, joiner ?? "all", {
    label: "Holds when",
    kind: "plain",
    choices: JOINERS,
  });
  const read = (entry: form.Entry): Json | undefined => {
    const before = entry.issues.length;
    const [chosen, tests] = [asText(joining.read(entry)), form.listIn(members.read(entry))];
    if (tests.length === 0 || (tests.length === 1 && !joiner && chosen === "all")) return tests[0];
    const found = entry.issues.slice(before);
    for (const issue of found) issue.path = issue.path.replace(`${name}.${joiner}`, `${name}.${chosen}`);
    if (chosen !== "none" || entry.pressed || found.length > 0) return { [chosen]: tests };
    const negated = opposite({ any: tests });
    if (!negated) form.refuse(entry, `${name}:joiner`, "“Matches the pattern” has no opposite. Use “contains” here.");
    return negated ?? { none: tests };
  };
  return { parts: [...(joiner ? joining.parts : []), ...members.parts], read };
}

export function comparisonForm(
  labels: { label: string; hint?: string; optional?: boolean },
  reads: Readable[],
): form.Members[string] {
  return (name, old) => form.grouped(name, labels, groupForm(name, old, reads, labels.optional ? 0 : 1, 1));
}
