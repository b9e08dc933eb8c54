import { and, eq, like, lte } from "drizzle-orm";
import type { JsonObject } from "../../common/json.js";
import type { Tables, Tx } from "../store.js";
import { guard, unguard } from "../vault.js";
import type { Run } from "./runs.js";

export type OwedCall = {
  action: string;
  params: JsonObject;
  accounts: Record<string, string>;
  ifStopped: string;
  /** Null once it has been said. */
  ifFailed: string | null;
};
/** Stands for whatever this version of the workflow came to owe after a backup was made. */
type Unrecorded = { version: number };
export type Leftover<Call = OwedCall | Unrecorded> = Omit<Tables["leftovers"]["$inferSelect"], "call"> & { call: Call };

/** The due time of a call that its run still means to make. */
export const HELD = Number.MAX_SAFE_INTEGER;

export function leftoverId(run: Run, path: string): string {
  return `${run.id}/${path}`;
}

export async function addLeftover(tx: Tx, leftover: Omit<Leftover, "createdAt">): Promise<void> {
  const row = { ...leftover, call: guard(tx.vault, leftover.call), createdAt: tx.now };
  await tx.db.insert(tx.tables.leftovers).values(row).onConflictDoNothing();
}

export function holdLeftover(tx: Tx, run: Run, path: string, call: OwedCall): Promise<void> {
  const { workspaceId, ownerId, workflowId } = run;
  return addLeftover(tx, { id: leftoverId(run, path), workspaceId, ownerId, workflowId, dueAt: HELD, call });
}

export async function heldLeftovers(tx: Tx, run: Run): Promise<{ path: string; call: OwedCall }[]> {
  const { leftovers } = tx.tables;
  const prefix = leftoverId(run, "");
  const isHeld = and(eq(leftovers.dueAt, HELD), like(leftovers.id, `${prefix}%`));
  const rows = await tx.db.select().from(leftovers).where(isHeld);
  return rows.map(({ id, call }) => ({ path: id.slice(prefix.length), call: unguard(tx.vault, call) as OwedCall }));
}

export async function releaseLeftover(tx: Tx, id: string, dueAt: number): Promise<void> {
  const { leftovers } = tx.tables;
  const isHeld = and(eq(leftovers.id, id), eq(leftovers.dueAt, HELD));
  await tx.db.update(leftovers).set({ dueAt, createdAt: tx.now }).where(isHeld);
}

export async function postponeLeftover(tx: Tx, { id, call }: Leftover, dueAt: number): Promise<void> {
  const { leftovers } = tx.tables;
  await tx.db
    .update(leftovers)
    .set({ dueAt, call: guard(tx.vault, call) })
    .where(eq(leftovers.id, id));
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
  return taken && { ...taken, call: unguard(tx.vault, taken.call) as Leftover["call"] };
}

export async function removeLeftover({ db, tables: { leftovers } }: Tx, id: string): Promise<void> {
  await db.delete(leftovers).where(eq(leftovers.id, id));
}
