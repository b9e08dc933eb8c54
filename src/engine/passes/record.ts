import { asText, isObject, type Json } from "../../common/json.js";
import { findUser } from "../../store/people/users.js";
import { findRule, sourceOfRule } from "../../store/rules/rules.js";
import type { Basis, ItemWrite, Watch } from "../../store/schema.js";
import type { Tx } from "../../store/store.js";
import { callsAt } from "../../workflow/analysis/calls.js";
import { outlineOf, type StepNode } from "../../workflow/analysis/outline.js";
import type { Item } from "../../workflow/item.js";
import type { Disposition } from "../../workflow/runs/run.js";
import type { SortedItem } from "../items/sorting.js";
import type { Pass } from "./pass.js";

/** What the call at this path changed, if it changed anything. */
export function writeAt({ journal, runtime }: Pass, path: string, name: string): ItemWrite[] {
  const [entry, action] = [journal.get(path), runtime.catalog.actions.get(name)];
  if (entry?.status !== "success" || !action || action.risk === "read") return [];
  const output = journal.read(entry.output);
  if (!isObject(output) || output.already_done === true || action.didNothing?.(output)) return [];
  // A repeated call may have found the work of its own first attempt.
  if (output.already_so === true && entry.attempts <= 1) return [];
  const url = typeof output.url === "string" ? output.url : null;
  return [{ path, action: name, url, state: action.undo ? "done" : "lasting" }];
}

/** Where each call of a chosen option is journalled, under its item. */
export function choiceName(position: number): string {
  return position === 0 ? "choice" : `then-${position}`;
}

export function writesOfOption(pass: Pass, gate: StepNode, optionId: Json | undefined, path: string): ItemWrite[] {
  return callsAt(gate)
    .filter(({ option }) => option?.id === optionId)
    .flatMap(({ action }, position) => writeAt(pass, `${path}/${choiceName(position)}`, action));
}

/** What a rules step or a gate changed for the item at this path. */
export function writesFor(pass: Pass, { stepId, path }: { stepId: string; path: string }): ItemWrite[] {
  const node = outlineOf(pass.definition).byId.get(stepId);
  if (node?.kind !== "gate")
    return (node ? callsAt(node) : []).flatMap(({ action }, index) => writeAt(pass, `${path}/rule-${index}`, action));
  const answer = pass.journal.outputAt(`${path}/choice/answer`);
  return isObject(answer) ? writesOfOption(pass, node, answer.option, path) : [];
}

/** Null unless the item's owner could be seen to take one of these writes back by hand. */
export function watchOf({ journal, runtime }: Pass, item: Item, made: ItemWrite[]): Watch | null {
  const writes = made.flatMap(({ path, action }) => {
    const reversal = runtime.catalog.actions.get(action)?.reversal;
    const output = reversal && journal.outputAt(path);
    return isObject(output) && reversal?.itemOf(output) === item.id ? [{ path, action, output }] : [];
  });
  const receivedAt = Date.parse(asText(item.received_at));
  return writes.length > 0 && receivedAt >= 0 ? { revision: item.revision, receivedAt, writes } : null;
}

export async function basisOf(
  tx: Tx,
  ownerId: string,
  item: Item,
  { disposition, ruleId }: { disposition: Disposition | "ask"; ruleId?: string | null },
): Promise<Basis> {
  const { sorted_by: by = "unsure", confidence = 0 } = item as Partial<SortedItem>;
  // A rules step that a grant let through also counts as memory, but something else sorted its item.
  if (disposition === "memory" && ruleId) {
    const rule = await findRule(tx, ruleId);
    if (!rule) return { by: "rule" };
    const author = (await findUser(tx, rule.ownerId))?.name ?? "someone";
    const isOwn = rule.ownerId === ownerId;
    return {
      by: "rule",
      rule: { author, isOwn, at: rule.createdAt, fromAnswer: rule.gateId !== null, source: sourceOfRule(rule) },
    };
  }
  if (by === "owner" || by === "signal") return { by };
  if (by === "model") return { by, confidence };
  return { by: disposition === "interrupt" ? "person" : "unsure" };
}
