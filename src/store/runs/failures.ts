import { and, eq, gt, isNotNull, notExists, type SQL } from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import { countRows } from "../queries.js";
import type { Tx } from "../store.js";
import type { Run } from "./runs.js";

/** Puts a run on the message that began with the run `first`. */
export async function listAsFailed(tx: Tx, run: Run, first: string): Promise<void> {
  const { runs } = tx.tables;
  await tx.db.update(runs).set({ reportedWith: first }).where(eq(runs.id, run.id));
}

function unretried({ db, tables: { runs } }: Tx, first: string): SQL | undefined {
  const child = alias(runs, "child");
  const retry = db
    .select({ id: child.id })
    .from(child)
    .where(and(eq(child.parentRunId, runs.id), eq(child.startKind, "retry")));
  return and(eq(runs.reportedWith, first), notExists(retry));
}

export async function countFailures(tx: Tx, first: string): Promise<{ listed: number; unretried: number }> {
  const { runs } = tx.tables;
  return {
    listed: await countRows(tx, runs, eq(runs.reportedWith, first)),
    unretried: await countRows(tx, runs, unretried(tx, first)),
  };
}

/** The runs on a message that nobody has retried, oldest first. A `retriable` one has ended and still has its data. */
export async function unretriedFailures(
  tx: Tx,
  first: string,
  limit: number,
  only?: { retriableAfter: string },
): Promise<Run[]> {
  const { runs } = tx.tables;
  return tx.db
    .select()
    .from(runs)
    .where(
      and(
        unretried(tx, first),
        only && and(isNotNull(runs.finishedAt), isNotNull(runs.trigger), gt(runs.id, only.retriableAfter)),
      ),
    )
    .orderBy(runs.id)
    .limit(limit);
}

export async function failedTitles(tx: Tx, runId: string, limit: number): Promise<string[]> {
  const { outcomes } = tx.tables;
  const rows = await tx.db
    .select({ title: outcomes.title })
    .from(outcomes)
    .where(and(eq(outcomes.runId, runId), eq(outcomes.disposition, "failed")))
    .orderBy(outcomes.id)
    .limit(limit);
  return rows.map(({ title }) => title);
}
