/** Workflows that need attention, and when each is looked at again. */

import { and, eq, isNotNull, lte, sql } from "drizzle-orm";
import { MINUTE } from "../../common/duration.js";
import type { WorkflowIssue } from "../../workflow/runs/run.js";
import { send } from "../messages/outbox.js";
import { prepared, type Tx } from "../store.js";
import { getWorkflow, type Workflow } from "./workflows.js";

/** Stops an active workflow and tells its owner. One that is already stopped stays quiet. */
export async function flagWorkflow(tx: Tx, id: string, issue: WorkflowIssue): Promise<boolean> {
  const { workflows } = tx.tables;
  const { nextRunAt: heldSlot } = await getWorkflow(tx, id);
  const [flagged] = await tx.db
    .update(workflows)
    .set({
      status: "needs-attention",
      issue: { ...issue, began: { at: tx.now, message: issue.message }, ...(heldSlot !== null && { heldSlot }) },
      nextRunAt: null,
      // A source that has stalled was asked only now.
      recheckAt: tx.now + (issue.code === "source_stalled" ? 5 * MINUTE : 0),
    })
    .where(and(eq(workflows.id, id), eq(workflows.status, "active")))
    .returning();
  if (flagged) await send(tx, flagged, { notice: { kind: "issue", workflowId: id }, subject: id });
  return flagged !== undefined;
}

/** Everyone's workflows that need attention. */
export async function listStopped(tx: Tx, limit: number): Promise<Workflow[]> {
  const { workflows } = tx.tables;
  return tx.db
    .select()
    .from(workflows)
    .where(eq(workflows.status, "needs-attention"))
    .orderBy(workflows.id)
    .limit(limit);
}

const overdueRecheck = prepared(({ db, tables: { workflows }, skipLocked }) =>
  skipLocked(
    db
      .select()
      .from(workflows)
      .where(and(isNotNull(workflows.issue), lte(workflows.recheckAt, sql.placeholder("now"))))
      .orderBy(workflows.recheckAt)
      .limit(sql.placeholder("limit")),
  ),
);

export async function dueForRecheck(tx: Tx, limit: number): Promise<Workflow[]> {
  return overdueRecheck(tx, { now: tx.now, limit });
}

/** It changes nothing that a person sees, so no message is refreshed. */
export async function planNextRecheck(
  tx: Tx,
  { id }: Workflow,
  issue: WorkflowIssue,
  recheckAt: number,
): Promise<void> {
  const { workflows } = tx.tables;
  await tx.db.update(workflows).set({ issue, recheckAt }).where(eq(workflows.id, id));
}
