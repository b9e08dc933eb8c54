import { and, eq, inArray, lte, ne } from "drizzle-orm";
import { countRows, slices } from "../queries.js";
import type { Tables, Tx } from "../store.js";
import type { Workflow } from "../workflows/workflows.js";

export type StoredReading = Tables["pastReadings"]["$inferSelect"];

/** A person's past is read once for each bucket. */
export async function hasReading(tx: Tx, ownerId: string, bucket: string): Promise<boolean> {
  const { pastReadings: readings } = tx.tables;
  return (await countRows(tx, readings, and(eq(readings.ownerId, ownerId), eq(readings.bucket, bucket)))) > 0;
}

export async function planReading(tx: Tx, { id, ownerId }: Workflow, bucket: string): Promise<void> {
  if (await hasReading(tx, ownerId, bucket)) return;
  await tx.db
    .insert(tx.tables.pastReadings)
    .values({ workflowId: id, ownerId, bucket, state: null, failures: 0, dueAt: tx.now })
    .onConflictDoNothing();
}

/** Applies only if the due time is still the one that was read, so the due time doubles as a lease. */
export async function moveReading(
  tx: Tx,
  { workflowId, dueAt }: StoredReading,
  changes: Partial<StoredReading>,
): Promise<StoredReading | undefined> {
  const { pastReadings: readings } = tx.tables;
  const unchanged = and(eq(readings.workflowId, workflowId), eq(readings.dueAt, dueAt ?? -1));
  return (await tx.db.update(readings).set(changes).where(unchanged).returning())[0];
}

export async function takeDueReading(tx: Tx, leaseMs: number): Promise<StoredReading | undefined> {
  const { pastReadings: readings } = tx.tables;
  const [due] = await tx.db.select().from(readings).where(lte(readings.dueAt, tx.now)).orderBy(readings.dueAt).limit(1);
  return due && moveReading(tx, due, { dueAt: tx.now + leaseMs });
}

/** Those of these items that one of a person's workflows has changed. */
export async function changedByErrand(tx: Tx, ownerId: string, itemIds: string[]): Promise<Set<string>> {
  const { outcomes } = tx.tables;
  const changed = new Set<string>();
  const wrote = and(eq(outcomes.ownerId, ownerId), eq(outcomes.dryRun, false), ne(outcomes.writes, []));
  for (const some of slices(itemIds)) {
    const where = and(wrote, inArray(outcomes.itemId, some));
    for (const { id } of await tx.db.select({ id: outcomes.itemId }).from(outcomes).where(where)) changed.add(id);
  }
  return changed;
}
