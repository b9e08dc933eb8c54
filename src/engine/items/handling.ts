import { isObject, type Json } from "../../common/json.js";
import { humanize } from "../../common/words.js";
import { countHit } from "../../store/rules/rules.js";
import { type Claim, claimItem, closeClaim, isAskedElsewhere } from "../../store/runs/claims.js";
import { type NewOutcome, recordOutcome } from "../../store/runs/outcomes.js";
import { countItem } from "../../store/runs/weeks.js";
import type { WrittenCall } from "../../workflow/analysis/calls.js";
import { firstIdOf } from "../../workflow/format/definition.js";
import type { Item } from "../../workflow/item.js";
import { entriesOf } from "../../workflow/values/values.js";
import type { Site } from "../passes/journal.js";
import { done, type Failed, type Outcome, type Stopped } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import { basisOf, watchOf, writesFor } from "../passes/record.js";
import type { Scope } from "../passes/scope.js";
import { deliveredContent, deliveryOf } from "./provenance.js";
import { noteRepeats } from "./skips.js";
import type { SortedItem } from "./sorting.js";

/** One item in the hands of one step. */
export interface Handling {
  item: Item;
  stepId: string;
  path: string;
}

export type Ending = Pick<NewOutcome, "disposition" | "done" | "reason"> & { ruleId?: string | null };

export const ALREADY_HANDLED: Stopped = {
  kind: "stopped",
  cause: "already_handled",
  error: "It repeats an item that an earlier run took.",
};

/** The items that a classify step routed to this step. */
export function itemsFor(stepId: string, sorterId: string | undefined, scope: Scope): Json[] {
  const sorted = (entriesOf(scope.roots(sorterId ?? "") ?? null) ?? []) as SortedItem[];
  return sorted.filter(({ handled_by }) => handled_by.includes(stepId));
}

export function claimOf(pass: Pass, { item, stepId, path }: Handling): Claim {
  const { run } = pass;
  const receivedAt = typeof item.received_at === "string" ? Date.parse(item.received_at) || null : null;
  return {
    workflowId: run.workflowId,
    runId: run.id,
    itemId: item.id,
    revision: item.revision,
    stepId: firstIdOf(pass.definition, stepId),
    path,
    receivedAt,
    delivery: deliveryOf(pass, item),
  };
}

export async function claim(pass: Pass, handling: Handling): Promise<boolean> {
  const claimed = pass.run.dryRun || (await pass.commit((tx) => claimItem(tx, claimOf(pass, handling))));
  // A retry meets the items that its own first attempt finished.
  if (!claimed && !pass.run.rootRunId) noteRepeats(pass, "handled");
  return claimed;
}

/** Claims several items in one commit, and gives those that it got by path. Claiming one of them again is harmless. */
export async function claimAhead(pass: Pass, handlings: Handling[]): Promise<Map<string, Handling>> {
  const claimed = new Map<string, Handling>();
  if (pass.run.dryRun || handlings.length < 2) return claimed;
  await pass.commit(async (tx) => {
    claimed.clear();
    for (const handling of handlings) {
      if (await claimItem(tx, claimOf(pass, handling))) claimed.set(handling.path, handling);
    }
  });
  return claimed;
}

/** Frees items that were claimed ahead and then not reached. */
export function release(pass: Pass, handlings: Iterable<Handling>): void {
  for (const handling of handlings) pass.stage((tx) => closeClaim(tx, claimOf(pass, handling), "released"));
}

/** Lets go of a claimed delivery whose content is already before a person. `asking` says that this run would ask too. */
export async function leaveToOpenQuestion(pass: Pass, handling: Handling, asking: boolean): Promise<boolean> {
  const content = deliveredContent(handling.item);
  if (!content || pass.run.dryRun) return false;
  const own = claimOf(pass, handling);
  if (!(await pass.commit((tx) => isAskedElsewhere(tx, own, content, asking)))) return false;
  pass.stage((tx) => closeClaim(tx, own, "handled"));
  noteRepeats(pass, "asking");
  return true;
}

/** Records how an item ended. A failure or an expiry frees it for the next run. */
export function conclude(pass: Pass, handling: Handling, ending: Ending): void {
  const { run } = pass;
  const { item, stepId, path } = handling;
  const { disposition, ruleId = null } = ending;
  const unfinished = disposition === "failed" || disposition === "expired";
  const lastHandler = (Array.isArray(item.handled_by) && item.handled_by.at(-1)) || stepId;
  const counted = disposition !== "ask" && (lastHandler === stepId || unfinished);
  if (counted) run.counts[disposition] += 1;
  if (unfinished) pass.setback(disposition === "failed" ? ending.reason : undefined);

  const writes = writesFor(pass, handling);
  const watch = unfinished ? null : watchOf(pass, item, writes);
  pass.stage(async (tx) => {
    const basis = await basisOf(tx, run.ownerId, item, ending);
    await recordOutcome(tx, run, item, { ...ending, path, stepId, ruleId, basis, writes, watch });
    if (run.dryRun) return;
    if (counted && disposition !== "failed")
      await countItem(tx, run.workspaceId, disposition === "interrupt" || disposition === "expired");
    await closeClaim(tx, claimOf(pass, handling), unfinished ? "released" : "handled");
    if (ruleId && disposition === "memory") await countHit(tx, ruleId);
  });
}

/** Marks an item that no step takes as seen, or it would crowd out new ones on every run. */
export function leaveAlone(pass: Pass, site: Site, item: SortedItem): void {
  const handling = { item, stepId: site.stepId, path: site.path };
  const reason = `${item.reasoning} You gave no instruction for “${humanize(item.category)}”.`;
  if (!pass.run.dryRun) pass.stage((tx) => claimItem(tx, claimOf(pass, handling)));
  conclude(pass, handling, { disposition: "left", done: "left alone", reason });
}

/** Fails an item that the model should have sorted, which frees it for the next run. */
export function leaveUnsorted(pass: Pass, site: Site, item: SortedItem): void {
  const handling = { item, stepId: site.stepId, path: site.path };
  if (!pass.run.dryRun) pass.stage((tx) => claimItem(tx, claimOf(pass, handling)));
  conclude(pass, handling, { disposition: "failed", done: "failed", reason: `I couldn't sort it. ${item.reasoning}` });
}

/**
 * Ends an item whose action did not happen. That is the item's own affair, unless the workflow says `fail`.
 * `before` says what earlier calls did to it.
 */
export function concludeUndone(
  pass: Pass,
  handling: Handling,
  call: WrittenCall,
  outcome: Failed | Stopped,
  before = "",
): Outcome {
  const { error: reason } = outcome;
  const after = (words: string): string => (before ? `${before}, then ${words}` : words);
  if (outcome.kind === "failed") conclude(pass, handling, { disposition: "failed", done: after("failed"), reason });
  else if (outcome.cause === "expired")
    conclude(pass, handling, { disposition: "expired", done: after("not answered"), reason });
  else conclude(pass, handling, { disposition: "interrupt", done: before || "left alone", reason });
  return outcome.kind === "failed" && call.on_error === "fail"
    ? outcome
    : done({ id: handling.item.id, error: reason });
}

/** What an action did to an item, in the words of a digest. */
export function describeDone(pass: Pass, call: WrittenCall, output: Json): string {
  const action = pass.runtime.catalog.actions.get(call.action);
  const words = action?.done ?? "handled";
  if (isObject(output) && output.already_done === true) return `already ${words}`;
  return isObject(output) && action?.didNothing?.(output) ? "left alone" : words;
}
