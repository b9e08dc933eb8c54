import { ActionError } from "../../common/errors.js";
import { asText, isObject, type Json } from "../../common/json.js";
import { quote } from "../../common/words.js";
import type { NodeOf } from "../../workflow/analysis/outline.js";
import { holds } from "../../workflow/values/comparison.js";
import { done, type Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import { type Scope, withItem } from "../passes/scope.js";
import { readList } from "./list.js";

const MAX_NAMED = 5;

export async function runFilter(pass: Pass, scope: Scope, node: NodeOf<"filter">): Promise<Outcome> {
  const items: Json[] = [];
  const unread: string[] = [];
  for (const [index, item] of (await pass.withRoom(() => readList(node.filter, scope))).entries()) {
    if (pass.needsRest) await pass.checkpoint();
    try {
      if (holds(node.where, withItem(scope.roots, item, index))) items.push(item);
    } catch (error) {
      // People type all sorts into a sheet, and one such cell must not hide the other rows.
      if (!(error instanceof ActionError) || !isObject(item) || item.kind !== "row") throw error;
      unread.push(`row ${asText(item.row)}, ${quote(asText(item.title), 60)}: ${error.message}`);
    }
  }
  if (unread.length > 0) {
    const rest = unread.length > MAX_NAMED ? ` And ${unread.length - MAX_NAMED} more.` : "";
    pass.setback(`I left out ${unread.slice(0, MAX_NAMED).join(" Also ")}${rest}`);
  }
  return done({ items, count: items.length });
}
