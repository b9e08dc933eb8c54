import type { Issue } from "../../common/errors.js";
import { isObject } from "../../common/json.js";
import { keyIn } from "../../common/keys.js";
import { suggest } from "../../common/schema-issues.js";
import { listOf, quote } from "../../common/words.js";
import { flowOf, type View } from "../analysis/flow.js";
import { outlineOf } from "../analysis/outline.js";
import { fieldShape, type Shape } from "../analysis/shapes.js";
import type { Catalog } from "../catalog/index.js";
import { type Definition, timingOf } from "../format/definition.js";
import { itemSchema } from "../item.js";
import { pathsIn, splitPath } from "../values/values.js";
import type { Warning } from "./findings.js";
import { findForegone } from "./foregone.js";
import { type Leaf, leavesIn, type Written, writtenIn } from "./written.js";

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
export function findImpossible(definition: Definition, catalog: Catalog): Warning[] {
  const flow = flowOf(definition, catalog);
  const inPlace = (written: Written, view: View): Issue[] => [
    ...leavesIn(written).flatMap((leaf) => {
      const missing = pathsIn(leaf.value).flatMap((path) => missingField(path, view));
      const messages = new Set([...missing, ...(timingOf(definition) ? unsentData(leaf) : [])]);
      return [...messages].map((message) => ({ path: leaf.at, message }));
    }),
    ...("comparison" in written && written.comparison ? findForegone(written.comparison, written.at, view) : []),
  ];
  return [
    ...inPlace({ at: "trigger.filter", comparison: definition.trigger.filter }, flow.top),
    ...outlineOf(definition).all.flatMap((node) =>
      writtenIn(node).flatMap((written) => inPlace(written, flow.viewOf(node, written.perItem !== undefined))),
    ),
  ].map((issue) => ({ ...issue, blocks: true }));
}
