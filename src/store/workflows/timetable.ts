/** Slots and ends of pauses that have come due. One replica takes each. */

import { and, eq, lte, sql } from "drizzle-orm";
import { rowsDue } from "../queries.js";
import { prepared, type Tx } from "../store.js";
import { type LiveWorkflow, selectLive, type Workflow } from "./workflows.js";

const dueByTime = prepared((tx) => {
  const { nextRunAt } = tx.tables.workflows;
  return tx.skipLocked(
    selectLive(tx)
      .where(lte(nextRunAt, sql.placeholder("now")))
      .orderBy(nextRunAt)
      .limit(sql.placeholder("limit")),
    tx.tables.workflows,
  );
});

export async function dueWorkflows(tx: Tx, limit: number): Promise<LiveWorkflow[]> {
  return dueByTime(tx, { now: tx.now, limit });
}

const moveNextRun = prepared(({ db, tables: { workflows } }) =>
  db
    .update(workflows)
    .set({ nextRunAt: sql`${sql.placeholder("next")}` })
    .where(and(eq(workflows.id, sql.placeholder("id")), eq(workflows.nextRunAt, sql.placeholder("due"))))
    .returning({ id: workflows.id }),
);

/** True for the one caller that moves the schedule on from the slot that it read. */
export async function takeSlot(tx: Tx, workflow: Workflow, next: number | null): Promise<boolean> {
  return (await moveNextRun(tx, { id: workflow.id, due: workflow.nextRunAt, next })).length > 0;
}

export const dueToResume = rowsDue("workflows", "resumeAt");

/** True for the one caller that puts off the end of the pause that it read. */
export async function takeResume(tx: Tx, { id, resumeAt }: Workflow, retryAt: number): Promise<boolean> {
  const { workflows } = tx.tables;
  const unchanged = and(eq(workflows.id, id), eq(workflows.resumeAt, resumeAt ?? 0));
  return (await tx.db.update(workflows).set({ resumeAt: retryAt }).where(unchanged).returning()).length > 0;
}
