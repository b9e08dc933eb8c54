import { and, eq } from "drizzle-orm";
import type { Tx } from "../store.js";
import { readMemo, writeMemo } from "../workflows/memos.js";

function memoName(key: string): string {
  return `doubt/${key}`;
}

/** Notes that a write to an item was begun. It stands until someone knows how that ended. */
export async function noteDoubt(tx: Tx, workflowId: string, key: string, delivery: string | null): Promise<void> {
  await writeMemo(tx, workflowId, memoName(key), true, delivery);
}

export async function hasDoubt(tx: Tx, workflowId: string, key: string): Promise<boolean> {
  return (await readMemo(tx, workflowId, memoName(key))) === true;
}

export async function removeDoubt(tx: Tx, workflowId: string, key: string): Promise<void> {
  const { memos } = tx.tables;
  await tx.db.delete(memos).where(and(eq(memos.workflowId, workflowId), eq(memos.name, memoName(key))));
}
