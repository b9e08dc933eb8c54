import { and, eq, lte, ne, notInArray, type SQL, sql } from "drizzle-orm";
import { forAll } from "../database/gathering.js";
import { placeholders } from "../queries.js";
import { prepared, type Tx } from "../store.js";
import type { Run } from "./runs.js";

/** The run was cancelled, or another worker took it over. */
export class LeaseLost extends Error {}

export type DueRun = Pick<Run, "id" | "workflowId">;

function selectDue(tx: Tx, narrowed?: SQL) {
  const { runs } = tx.tables;
  return tx.skipLocked(
    tx.db
      .select({ id: runs.id, workflowId: runs.workflowId })
      .from(runs)
      .where(and(lte(runs.dueAt, sql.placeholder("dueBy")), narrowed))
      .orderBy(runs.dueAt)
      .limit(sql.placeholder("limit")),
  );
}

const due = prepared((tx) => selectDue(tx));
const dueById = prepared((tx) => selectDue(tx, eq(tx.tables.runs.id, sql.placeholder("id"))));
const dueExceptOne = prepared((tx) => selectDue(tx, ne(tx.tables.runs.workflowId, sql.placeholder("except"))));

/** Longest due first, passing over the runs of some workflows. */
export async function dueRuns(tx: Tx, dueBy: number, limit: number, except: string[]): Promise<DueRun[]> {
  if (except.length === 0) return due(tx, { dueBy, limit });
  if (except.length === 1) return dueExceptOne(tx, { dueBy, limit, except: except[0] });
  return selectDue(tx, notInArray(tx.tables.runs.workflowId, except)).prepare().execute({ dueBy, limit });
}

export async function findDueRun(tx: Tx, id: string): Promise<DueRun | undefined> {
  return (await dueById(tx, { id, dueBy: tx.now, limit: 1 }))[0];
}

/** From here on, a run counts its own crashes. See engine/recovery/crashes.ts. */
export const CRASHES_BEFORE_SUSPICION = 2;

const takeLease = prepared(({ db, tables: { runs } }) =>
  db
    .update(runs)
    .set({
      ...placeholders(runs, ["lease", "dueAt"]),
      status: "running",
      passes: sql`${runs.passes} + 1`,
      crashes: sql`case when ${runs.lease} is null then 0
        when ${runs.crashes} < ${sql.raw(String(CRASHES_BEFORE_SUSPICION))} then ${runs.crashes} + 1
        else ${runs.crashes} end`,
      startedAt: sql`coalesce(${runs.startedAt}, ${sql.placeholder("now")})`,
    })
    .where(and(eq(runs.id, sql.placeholder("id")), lte(runs.dueAt, sql.placeholder("now"))))
    .returning(),
);

/** Takes it if it is due. A lease that is not renewed makes its run due again, so recovery is ordinary work. */
export async function leaseRun(tx: Tx, id: string, leaseMs: number): Promise<Run | undefined> {
  return (await takeLease(tx, { id, lease: tx.newId(), dueAt: tx.now + leaseMs, now: tx.now }))[0];
}

const renew = prepared(({ db, tables: { runs } }) =>
  db
    .update(runs)
    .set(placeholders(runs, ["dueAt"]))
    .where(and(eq(runs.id, sql.placeholder("id")), eq(runs.lease, sql.placeholder("lease"))))
    .returning({ id: runs.id }),
);

/** Returns those that are still held. A run can be listed twice, under a lapsed lease and a new one. */
export async function renewLeases(tx: Tx, held: Run[], leaseMs: number): Promise<Set<Run>> {
  // Rows are locked in the order that a shared commit locks them.
  const inOrder = held.toSorted((a, b) => Number(a.id > b.id) - Number(a.id < b.id));
  const dueAt = tx.now + leaseMs;
  const rows = await forAll(tx, inOrder, ({ id, lease }) => renew(tx, { id, lease, dueAt }));
  return new Set(inOrder.filter((_, index) => rows[index]?.length));
}

const save = prepared(({ db, tables: { runs } }) =>
  db
    .update(runs)
    .set(
      placeholders(runs, [
        ...(["status", "dueAt", "lease", "waited", "workedMs", "operations", "tokens", "counts"] as const),
        ...(["bytes", "crashes"] as const),
        ...(["setbacks", "note", "rejected", "skips", "lastSuccessAt", "startedAt", "finishedAt", "purgeAt"] as const),
      ]),
    )
    .where(and(eq(runs.id, sql.placeholder("id")), eq(runs.lease, sql.placeholder("held"))))
    .returning({ id: runs.id }),
);

/** Every write of a worker starts here, which proves its lease and locks the run's row. */
export async function saveProgress(tx: Tx, run: Run, held: string | null): Promise<void> {
  if ((await save(tx, { held, ...run })).length === 0) throw new LeaseLost();
  if (run.lease === null && run.dueAt !== null) await tx.wake({ runId: run.id, at: run.dueAt, urgent: true });
}
