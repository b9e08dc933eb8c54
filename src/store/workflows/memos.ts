import { and, count, eq, lt, max, type SQL, sql } from "drizzle-orm";
import type { Json } from "../../common/json.js";
import type { Tx } from "../store.js";
import { guard, unguard } from "../vault.js";

export async function readMemo(tx: Tx, workflowId: string, name: string): Promise<Json | undefined> {
  const { memos } = tx.tables;
  const [memo] = await tx.db
    .select()
    .from(memos)
    .where(and(eq(memos.workflowId, workflowId), eq(memos.name, name)));
  return memo && unguard(tx.vault, memo.value);
}

export async function writeMemo(
  tx: Tx,
  workflowId: string,
  name: string,
  content: Json,
  delivery: string | null = null,
): Promise<void> {
  const { memos } = tx.tables;
  const value = guard(tx.vault, content);
  await tx.db
    .insert(memos)
    .values({ workflowId, name, value, delivery, savedAt: tx.now })
    .onConflictDoUpdate({ target: [memos.workflowId, memos.name], set: { value, savedAt: tx.now } });
}

/** Notes that a workflow made or changed something, so that the event about it does not start the workflow again. */
export function noteOwnOutput(tx: Tx, workflowId: string, mark: string): Promise<void> {
  return writeMemo(tx, workflowId, `own/${mark}`, tx.now);
}

/** What a call was about to write. It ages out together with the marks. */
export function intentMemo(callKey: string): string {
  return `own/intent/${callKey}`;
}

export async function ownOutputTime(tx: Tx, workflowId: string, mark: string): Promise<number | undefined> {
  const { memos } = tx.tables;
  const [memo] = await tx.db
    .select({ at: memos.savedAt })
    .from(memos)
    .where(and(eq(memos.workflowId, workflowId), eq(memos.name, `own/${mark}`)));
  return memo?.at;
}

function ownOutput({ tables: { memos } }: Tx, prefix = ""): SQL {
  const start = `own/${prefix}`;
  return sql`substr(${memos.name}, 1, ${start.length}) = ${start}`;
}

export async function ownMarks(tx: Tx, workflowId: string, prefix?: string): Promise<{ mark: string; at: number }[]> {
  const { memos } = tx.tables;
  const rows = await tx.db
    .select({ name: memos.name, at: memos.savedAt })
    .from(memos)
    .where(and(eq(memos.workflowId, workflowId), ownOutput(tx, prefix)));
  return rows.map(({ name, at }) => ({ mark: name.slice("own/".length), at }));
}

/** Changes whenever the workflow produces something. */
export async function ownOutputStamp(tx: Tx, workflowId: string): Promise<string> {
  const { memos } = tx.tables;
  const where = and(eq(memos.workflowId, workflowId), ownOutput(tx));
  return JSON.stringify(
    await tx.db
      .select({ marks: count(), latest: max(memos.savedAt) })
      .from(memos)
      .where(where),
  );
}

export async function purgeOwnMarks(tx: Tx, before: number, limit: number): Promise<number> {
  const { memos } = tx.tables;
  const { workflowId, name, savedAt } = memos;
  // Spelled as in the index, which is only used for the same words.
  const isOld = and(sql`substr(${name}, 1, 4) = 'own/'`, lt(savedAt, before));
  const old = tx.db.select({ workflowId, name }).from(memos).where(isOld).limit(limit);
  return (await tx.db.delete(memos).where(sql`(${workflowId}, ${name}) in ${old}`).returning({ name })).length;
}
