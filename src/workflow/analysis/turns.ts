/** A loop gives one entry for each turn, which holds its steps' outputs by their ids. */

import { isNested, type Json, type JsonObject } from "../../common/json.js";
import { isIndex, listAt } from "../preview/origin.js";
import { refOf, splitPath } from "../values/values.js";
import type { Outline, StepNode } from "./outline.js";

/** Whether this is the list that a loop gave, or a part of it. */
export function isTurns(list: Json | undefined, outline: Outline): boolean {
  const [root = "", ...names] = splitPath(refOf(list) ?? "");
  const node = ["", "items"].includes(names.join(".")) ? outline.byId.get(root) : undefined;
  if (node?.kind === "loop") return true;
  const source = node?.kind === "action" ? node.params?.items : node && listAt(node);
  // An unsaved edit may have a step read itself.
  const isEarlier = node?.earlier.includes(splitPath(refOf(source) ?? "")[0] ?? "") ?? false;
  return isEarlier && isTurns(source, outline);
}

/** Whether these keys lead from a value to one turn. `holder` is the step whose list supplies `item`. */
export function leadsToTurn(
  value: Json | undefined,
  keys: string[],
  holder: StepNode | undefined,
  outline: Outline,
): boolean {
  const ref = refOf(value);
  if (ref === undefined) {
    const [key, ...rest] = keys;
    if (key === undefined || !isNested(value) || Array.isArray(value)) return false;
    return leadsToTurn((value as JsonObject)[key], rest, holder, outline);
  }
  const path = [...splitPath(ref), ...keys];
  if (path[0] === "item") return path.length === 1 && isTurns(holder && listAt(holder), outline);
  return path[1] === "items" && isIndex(path.at(-1)) && isTurns({ $ref: path.slice(0, -1).join(".") }, outline);
}
