/** Runs that have not ended: which they are, and waking or stopping them. */

import { and, eq, inArray, isNotNull, isNull, ne, or, sql } from "drizzle-orm";
import { OPEN_STATUSES, type RunStatus } from "../../workflow/runs/run.js";
import { countRows } from "../queries.js";
import { prepared, type Tx } from "../store.js";
import type { Workflow } from "../workflows/workflows.js";
import { type Run, runsWithoutTriggers } from "./runs.js";

function ofWorkflow({ tables: { runs } }: Tx, workflow: Workflow, statuses: RunStatus[]): ReturnType<typeof and> {
  return and(eq(runs.workflowId, workflow.id), inArray(runs.status, statuses));
}

/** Includes those that are held while the workflow needs attention. */
export function countQueued(tx: Tx, workflow: Workflow): Promise<number> {
  return countRows(tx, tx.tables.runs, ofWorkflow(tx, workflow, ["queued"]));
}

export async function openRuns(tx: Tx, workflow: Workflow): Promise<Run[]> {
  return runsWithoutTriggers(tx).where(ofWorkflow(tx, workflow, OPEN_STATUSES));
}

const working = prepared(({ db, tables: { runs } }) =>
  db
    .select({ id: runs.id })
    .from(runs)
    .where(
      and(
        inArray(runs.status, ["queued", "running"]),
        eq(runs.workflowId, sql.placeholder("id")),
        eq(runs.waited, false),
        ne(runs.dryRun, true),
        or(eq(runs.status, "queued"), and(isNotNull(runs.lease), eq(runs.passes, 1))),
      ),
    )
    .limit(1),
);

/** A run that has had to try again does not count, since an outage is no reason to drop a slot. */
export async function isWorking(tx: Tx, workflow: Workflow): Promise<boolean> {
  return (await working(tx, workflow)).length > 0;
}

const line = prepared(({ db, tables: { runs } }) =>
  db
    .select({ id: runs.id })
    .from(runs)
    .where(
      and(
        eq(runs.workflowId, sql.placeholder("workflowId")),
        eq(runs.status, "running"),
        eq(runs.startKind, "schedule"),
        eq(runs.waited, false),
      ),
    )
    .orderBy(runs.id)
    .limit(1),
);

/** The oldest scheduled run that has begun, and has neither ended nor waited. */
export async function firstInLine(tx: Tx, workflowId: string): Promise<string | undefined> {
  return (await line(tx, { workflowId }))[0]?.id;
}

/** Starts the runs that were held while their workflow needed attention. */
export async function releaseHeldRuns(tx: Tx, workflow: Workflow, heldUntil?: number): Promise<void> {
  const { runs } = tx.tables;
  const held = await tx.db
    .update(runs)
    .set({ dueAt: tx.now })
    .where(and(ofWorkflow(tx, workflow, ["queued"]), heldUntil ? eq(runs.dueAt, heldUntil) : isNull(runs.dueAt)))
    .returning({ runId: runs.id });
  for (const { runId } of held) await tx.wake({ runId, at: tx.now, urgent: false });
}

const requeue = prepared(({ db, tables: { runs } }) =>
  db
    .update(runs)
    .set({
      status: "running",
      dueAt: sql`case when ${runs.lease} is null then ${runs.createdAt} else ${runs.dueAt} end`,
    })
    .where(and(eq(runs.id, sql.placeholder("id")), inArray(runs.status, ["running", "waiting"]))),
);

/**
 * It takes its old place in the queue, ahead of whatever came in since. A run that a worker holds is left alone: it
 * looks for answers again before it parks.
 */
export async function wakeRun(tx: Tx, id: string): Promise<void> {
  await requeue(tx, { id });
  await tx.wake({ runId: id, at: tx.now, urgent: true });
}

/** Ends a run from outside, and voids its lease. Undefined when it had already ended. */
export async function stopRun(tx: Tx, id: string, ending: Pick<Run, "note" | "purgeAt">): Promise<Run | undefined> {
  const { runs } = tx.tables;
  const [stopped] = await tx.db
    .update(runs)
    .set({ ...ending, status: "cancelled", lease: null, dueAt: null, finishedAt: tx.now })
    .where(and(eq(runs.id, id), inArray(runs.status, OPEN_STATUSES)))
    .returning();
  tx.announce("cancelled");
  return stopped;
}
