import { MINUTE } from "../../common/duration.js";
import { contentHash, isObject } from "../../common/json.js";
import { send } from "../../store/messages/outbox.js";
import { waitingCompletions } from "../../store/runs/journal.js";
import type { Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { getWorkflow } from "../../store/workflows/workflows.js";

/** Tells the owner what a run that ended early leaves half done, such as a snooze. Runs that end together say it once. */
export async function tellHalfDone(tx: Tx, run: Run): Promise<void> {
  for (const { output } of await waitingCompletions(tx, run.id)) {
    const left = isObject(output?.shown) && output.shown.if_stopped;
    if (typeof left !== "string") continue;
    const text = `A run of ${(await getWorkflow(tx, run.workflowId)).name} stopped early. ${left}`;
    const key = `half-done/${contentHash([run.workflowId, left, Math.floor(tx.now / MINUTE)])}`;
    // It names no workflow by id, so that it still goes out when the workflow is being deleted.
    await send(tx, run, { notice: { kind: "text", text }, key });
  }
}
