import type { Issue } from "../../common/errors.js";
import { isObject, type Json } from "../../common/json.js";
import { keyIn } from "../../common/keys.js";
import { suggest } from "../../common/schema-issues.js";
import { listOf, quote } from "../../common/words.js";
import type { View } from "../analysis/flow.js";
import type { Place } from "../analysis/places.js";
import { fieldShape, type Shape } from "../analysis/shapes.js";
import { timingOf } from "../format/definition.js";
import { itemSchema } from "../item.js";
import { pathsIn, splitPath } from "../values/values.js";
import { findContradictions } from "./contradictions.js";
import type { Warning } from "./findings.js";
import { findForegone } from "./foregone.js";
import { type Leaf, leavesIn } from "./written.js";

const MAX_FIELDS_LISTED = 20;

/** What to write instead, if a value of this shape cannot have the field. */
function adviceOn({ kind, fields = {}, closed }: Shape, name: string, holder: string): string | undefined {
  if (kind === "unknown") return undefined;
  if (kind === "list")
    return /^(\d+|length)$/.test(name) ? undefined : `${quote(holder)} is a list. Loop over it, or read ${holder}[0].`;
  if (kind !== "object") return `${quote(holder)} has no fields. Read it whole.`;
  if (!closed || keyIn(fields, name) !== undefined) return undefined;
  const known = Object.keys(fields);
  if (known.length === 0) return `${quote(holder)} holds nothing.`;
  // An item's own fields say more than those that every item has.
  const listed = known.toSorted((a, b) => Number(a in itemSchema.shape) - Number(b in itemSchema.shape));
  return suggest(name, known).trim() || `Use ${listOf(listed.slice(0, MAX_FIELDS_LISTED), "or")}.`;
}

function missingField(path: string, view: View): string[] {
  const [root = "", ...names] = splitPath(path);
  let shape = view(root);
  for (const [depth, name] of names.entries()) {
    const advice = adviceOn(shape, name, [root, ...names.slice(0, depth)].join("."));
    if (advice) return [`There is no ${quote(path)}. ${advice}`];
    shape = fieldShape(shape, name);
  }
  return [];
}

/** A scheduled workflow can also be run by hand with data, so a step may read that if it has a default. */
function unsentData({ at, value }: Leaf): string[] {
  const isFilter = at.startsWith("trigger.");
  if (!isFilter && isObject(value) && value.default !== undefined) return [];
  const path = pathsIn(value).find((read) => {
    const [root, field, inner] = splitPath(read);
    return root === "trigger" && field === "payload" && (isFilter || inner !== undefined);
  });
  const fix = isFilter ? "Remove this condition from the trigger." : "Read it from a step, or change the trigger.";
  return path ? [`A schedule brings no data, so there is never a ${quote(path)}. ${fix}`] : [];
}

/** References to what cannot exist, and conditions whose outcome is settled before any run. */
export function findImpossible(places: Place[], samples: Json[]): Warning[] {
  const inPlace = (place: Place): Issue[] => {
    const { written, view, scope } = place;
    const comparison = "comparison" in written ? written.comparison : undefined;
    const foregone = comparison ? findForegone(comparison, written.at, view) : [];
    return [
      ...leavesIn(written).flatMap((leaf) => {
        const missing = pathsIn(leaf.value).flatMap((path) => missingField(path, view));
        const messages = new Set([...missing, ...(timingOf(scope.definition) ? unsentData(leaf) : [])]);
        return [...messages].map((message) => ({ path: leaf.at, message }));
      }),
      ...(comparison && foregone.length === 0 ? findContradictions(comparison, place, samples) : foregone),
    ];
  };
  return places.flatMap(inPlace).map((issue) => ({ ...issue, blocks: true }));
}
