import { DAY } from "../../common/duration.js";
import type { Json } from "../../common/json.js";
import { restoredAt } from "../../store/database/restored.js";
import { recentRuns } from "../../store/runs/listing.js";
import type { Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { readMemo } from "../../store/workflows/memos.js";
import type { Item } from "../../workflow/item.js";
import { restoredMemo } from "../../workflow/runs/restored.js";

/** A step that had yet to run when the backup was made may have run since, and a first run looks back a day. */
export async function recallMemo(tx: Tx, workflowId: string, name: string): Promise<Json | undefined> {
  const memo = await readMemo(tx, workflowId, name);
  if (memo !== undefined) return memo;
  const at = await restoredAt(tx, workflowId);
  return at !== undefined && tx.now - at < DAY ? restoredMemo(at) : undefined;
}

/**
 * A search with no cursor finds items again whose handling the backup never saw. Those with no date are in doubt
 * until a run has been through them. An event or a correction is always new.
 */
export async function mayPredateRestore(tx: Tx, run: Run, item: Item): Promise<boolean> {
  if (["event", "webhook", "correction"].includes(run.startKind)) return false;
  const at = await restoredAt(tx, run.workflowId);
  // An older run goes on only by an answer from someone who was told to check first.
  if (at === undefined || run.createdAt < at) return false;
  const receivedAt = typeof item.received_at === "string" ? Date.parse(item.received_at) : Number.NaN;
  if (!Number.isNaN(receivedAt)) return receivedAt < at;
  const [last] = await recentRuns(tx, run.workflowId, 1, ["success", "partial_success"]);
  return !last || last.createdAt < at;
}
