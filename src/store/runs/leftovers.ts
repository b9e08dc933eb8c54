import { and, eq, lte } from "drizzle-orm";
import type { JsonObject } from "../../common/json.js";
import type { Tables, Tx } from "../store.js";
import { guard, unguard } from "../vault.js";
import type { Run } from "./runs.js";

export type OwedCall = { action: string; params: JsonObject; accounts: Record<string, string>; ifFailed: string };
export type Leftover = Omit<Tables["leftovers"]["$inferSelect"], "call"> & { call: OwedCall };

export async function addLeftover(tx: Tx, run: Run, path: string, call: OwedCall): Promise<void> {
  const { workspaceId, ownerId, workflowId } = run;
  const row = { id: `${run.id}/${path}`, workspaceId, ownerId, workflowId, dueAt: tx.now, createdAt: tx.now };
  await tx.db
    .insert(tx.tables.leftovers)
    .values({ ...row, call: guard(tx.vault, call) })
    .onConflictDoNothing();
}

/** Takes the one that is due first. It comes due again after `pauseMs`, unless it is removed. */
export async function takeLeftover(tx: Tx, pauseMs: number): Promise<Leftover | undefined> {
  const { leftovers } = tx.tables;
  const isDue = lte(leftovers.dueAt, tx.now);
  const [due] = await tx.db.select().from(leftovers).where(isDue).orderBy(leftovers.dueAt, leftovers.id).limit(1);
  if (!due) return undefined;
  const [taken] = await tx.db
    .update(leftovers)
    .set({ dueAt: tx.now + pauseMs })
    .where(and(eq(leftovers.id, due.id), isDue))
    .returning();
  return taken && { ...taken, call: unguard(tx.vault, taken.call) as OwedCall };
}

export async function removeLeftover({ db, tables: { leftovers } }: Tx, id: string): Promise<void> {
  await db.delete(leftovers).where(eq(leftovers.id, id));
}
