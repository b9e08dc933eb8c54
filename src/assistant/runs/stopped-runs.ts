import { MINUTE } from "../../common/duration.js";
import { isObject } from "../../common/json.js";
import { retryRun } from "../../engine/recovery/retry.js";
import { trueValue } from "../../store/database/large-values.js";
import { recentRuns } from "../../store/runs/listing.js";
import { findRetryOf } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import type { Workflow } from "../../store/workflows/workflows.js";
import type { Catalog } from "../../workflow/catalog/index.js";

const MAX_RETRIED = 1000;
/** A run notes its end a moment before the commit that stops its workflow. */
const SLACK_MS = MINUTE;

/**
 * An event comes only once, so the runs that failed on the fault that stopped a workflow go on after its repair. So
 * does a slot's, with `owesSlot`: no later one makes up for it.
 */
export async function retryStoppedRuns(
  tx: Tx,
  catalog: Catalog,
  { id, issue, liveVersion }: Workflow,
  owesSlot: boolean,
): Promise<void> {
  const began = issue?.began;
  if (!began) return;
  for (const run of (await recentRuns(tx, id, MAX_RETRIED, ["failed", "partial_success"])).reverse()) {
    const metFault =
      (run.note === began.message || run.note === issue.message) && (run.finishedAt ?? 0) >= began.at - SLACK_MS;
    if (!metFault || run.version !== liveVersion || run.startedBy || run.trigger === null) continue;
    const trigger = await trueValue(tx, run.id, run.trigger);
    const comesOnce = isObject(trigger) && (trigger.type === "event" || trigger.type === "webhook");
    if ((comesOnce || owesSlot) && !(await findRetryOf(tx, run))) await retryRun(tx, catalog, run, {});
  }
}
