/** The calls that a preview leaves out, because they would only bury what the person asked for. */

import { isObject } from "../../common/json.js";
import type { WrittenCall } from "../analysis/calls.js";
import type { CatalogAction } from "../catalog/index.js";
import { isLiteral } from "../values/values.js";
import { CUT_SHORT } from "./idioms.js";

/** A list in the order that it came in, with the usual fields, which have no labels. */
function onlyLaysOut({ action, params: { fields = [], sort_by, first } = {} }: WrittenCall): boolean {
  if (action !== "data.list" || sort_by || first || !Array.isArray(fields)) return false;
  return fields.every((field) => isObject(field) && !field.label && (fields.length > 1 || field.path === "text"));
}

export function onlyMovesData(call: WrittenCall, action: CatalogAction): boolean {
  return action.pure === "copies" || action.name === "data.merge_lists" || onlyLaysOut(call);
}

/** A fixed note that a read was cut short. Like word of a failure, it goes to the owner alone. */
export function isHousekeeping({ params }: WrittenCall, action: CatalogAction, around: string[]): boolean {
  return Boolean(action.onlyTellsOwner) && around.at(-1) === `if ${CUT_SHORT}` && isLiteral(params);
}
