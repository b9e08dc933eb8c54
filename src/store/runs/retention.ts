import {
  and,
  type Column,
  eq,
  exists,
  gt,
  inArray,
  isNotNull,
  isNull,
  lt,
  lte,
  not,
  notExists,
  or,
  type SQL,
  sql,
} from "drizzle-orm";
import { alias } from "drizzle-orm/sqlite-core";
import { OPEN_STATUSES } from "../../workflow/runs/run.js";
import { firstIdAt } from "../ids.js";
import type { Tx } from "../store.js";
import { SAMPLES_KEPT } from "../workflows/events.js";
import type { Run } from "./runs.js";
import { keepUndoneTallies } from "./undoing.js";

/** Runs are purged together until they hold this many steps, so a batch of long loops is no larger than any other. */
const MAX_OPERATIONS = 1000;
const BYTES_PER_OPERATION = 8192;
const STEPS_SWEPT = "steps swept";

export function runSizes({ db, tables: { runs } }: Tx) {
  return db.select({ id: runs.id, operations: runs.operations, passes: runs.passes, bytes: runs.bytes }).from(runs);
}

export function oneBatchOf(runs: Pick<Run, "id" | "operations" | "passes" | "bytes">[]): string[] {
  const ids: string[] = [];
  let size = 0;
  for (const { id, operations, passes, bytes } of runs) {
    if (size < MAX_OPERATIONS) ids.push(id);
    size += operations + passes + Math.floor(bytes / BYTES_PER_OPERATION);
  }
  return ids;
}

/** Leaves only each run's own row, with its status, times, error and how much was undone. */
export async function dropRunData(tx: Tx, ids: string[]): Promise<void> {
  const { runs, journal, largeValues, gates, canvasses, outcomes } = tx.tables;
  await keepUndoneTallies(tx, ids);
  for (const table of [journal, largeValues, gates, canvasses, outcomes])
    await tx.db.delete(table).where(inArray(table.runId, ids));
  await tx.db.update(runs).set({ trigger: null, purgeAt: null }).where(inArray(runs.id, ids));
}

/** Drops the records of the deliveries that these runs were the last to hold. Nothing can meet those items again. */
async function forgetDeliveries(tx: Tx, purgedIds: string[]): Promise<void> {
  const { runs, claims, memos } = tx.tables;
  const chainsWhere = async (where: SQL | undefined): Promise<string[]> => {
    const first = sql<string>`coalesce(${runs.rootRunId}, ${runs.id})`;
    return (await tx.db.selectDistinct({ first }).from(runs).where(where)).map((row) => row.first);
  };
  const chains = await chainsWhere(inArray(runs.id, purgedIds));
  const inChains = or(inArray(runs.id, chains), inArray(runs.rootRunId, chains));
  const held = await chainsWhere(and(inChains, isNotNull(runs.trigger)));
  const over = chains.filter((first) => !held.includes(first));
  for (const table of [claims, memos]) await tx.db.delete(table).where(inArray(table.delivery, over));
}

/** Drops the data of some runs past their `retain_days`. Returns how many it did. */
export async function purgeRunData(tx: Tx, limit: number): Promise<number> {
  const ids = oneBatchOf(await runSizes(tx).where(lte(tx.tables.runs.purgeAt, tx.now)).limit(limit));
  if (ids.length === 0) return 0;
  await dropRunData(tx, ids);
  await forgetDeliveries(tx, ids);
  return ids.length;
}

/** Version 0.1.0 kept the step rows of runs that it purged. This goes through all runs once. False when it has. */
export async function purgeLeftSteps(tx: Tx, limit: number): Promise<boolean> {
  const { meta, runs } = tx.tables;
  const [mark] = await tx.db.select().from(meta).where(eq(meta.name, STEPS_SWEPT));
  if (mark?.value === "") return false;
  const where = and(gt(runs.id, mark?.value ?? ""), isNull(runs.trigger));
  const ids = oneBatchOf(await runSizes(tx).where(where).orderBy(runs.id).limit(limit));
  if (ids.length > 0) await dropRunData(tx, ids);
  const value = ids.at(-1) ?? "";
  await tx.db
    .insert(meta)
    .values({ name: STEPS_SWEPT, value })
    .onConflictDoUpdate({ target: meta.name, set: { value } });
  return ids.length > 0;
}

/** The ids of the next rows that were made before an instant. A sweep that keeps some rows moves on by these. */
export async function oldIds(
  tx: Tx,
  of: "events" | "outbox",
  before: number,
  after: string,
  limit: number,
): Promise<string[]> {
  const table = tx.tables[of];
  const rows = await tx.db
    .select({ id: table.id })
    .from(table)
    .where(and(gt(table.id, after), lt(table.id, firstIdAt(before))))
    .orderBy(table.id)
    .limit(limit);
  return rows.map(({ id }) => id);
}

/** Deletes those of these events whose run has ended, except each workflow's newest samples. */
export async function purgeEvents(tx: Tx, ids: string[]): Promise<void> {
  const { events, runs } = tx.tables;
  const newer = alias(events, "newer");
  const newerSamples = tx.db
    .select({ id: newer.id })
    .from(newer)
    .where(and(eq(newer.workflowId, events.workflowId), gt(newer.id, events.id), isNotNull(newer.payload)))
    .limit(1)
    .offset(SAMPLES_KEPT - 1);
  const openRun = tx.db
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.id, events.runId), inArray(runs.status, OPEN_STATUSES)));
  await tx.db
    .delete(events)
    .where(and(inArray(events.id, ids), notExists(openRun), or(isNull(events.payload), sql`exists ${newerSamples}`)));
}

/** Forgets those of these messages that were delivered, except any whose questions are still open. */
export async function purgeMessages(tx: Tx, ids: string[]): Promise<void> {
  const { outbox, runs, gates, copies } = tx.tables;
  const waiting = tx.db
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.id, outbox.subject), eq(runs.status, "waiting")));
  const asking = (batch: Column): SQL =>
    exists(
      tx.db
        .select({ id: gates.id })
        .from(gates)
        .where(and(eq(gates.batch, batch), eq(gates.status, "pending"))),
    );
  const showing = tx.db
    .select({ key: copies.messageKey })
    .from(copies)
    .where(and(eq(copies.messageKey, outbox.key), asking(copies.subject)));
  const settled = and(isNull(outbox.dueAt), notExists(waiting), not(asking(outbox.subject)), notExists(showing));
  const purged = await tx.db
    .delete(outbox)
    .where(and(inArray(outbox.id, ids), settled))
    .returning({ key: outbox.key });
  const keys = purged.flatMap(({ key }) => key ?? []);
  if (keys.length > 0) await tx.db.delete(copies).where(inArray(copies.messageKey, keys));
}

export async function purgeConversations(tx: Tx, before: number, limit: number): Promise<number> {
  const { conversations } = tx.tables;
  const { id, updatedAt } = conversations;
  const old = tx.db.select({ id }).from(conversations).where(lt(updatedAt, before)).limit(limit);
  return (await tx.db.delete(conversations).where(inArray(id, old)).returning({ id })).length;
}
