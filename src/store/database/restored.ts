import { and, count, eq, inArray, isNotNull, isNull, like, notLike, or } from "drizzle-orm";
import { restoredAtIn, restoredMemo } from "../../workflow/runs/restored.js";
import { forgetHeard } from "../messages/slack-events.js";
import type { User } from "../people/users.js";
import type { Grant } from "../rules/grants.js";
import type { Run } from "../runs/runs.js";
import type { Tx } from "../store.js";
import { unguard } from "../vault.js";
import type { Workflow } from "../workflows/workflows.js";

const RESTORED_AT = "restored_at";

/** Drops the messages that were still to be sent or handled. They may have been, after the backup was made. */
export async function dropPendingMessages(tx: Tx): Promise<void> {
  const { db } = tx;
  const { outbox, slackEvents } = tx.tables;
  await forgetHeard(tx);
  await db.update(outbox).set({ dueAt: null, lane: null, ticket: null }).where(isNotNull(outbox.dueAt));
  await db.update(slackEvents).set({ dueAt: null, body: null }).where(isNotNull(slackEvents.dueAt));
}

/** Runs that would go on without a person doing anything. */
export async function selfPropelledRuns({ db, tables: { runs } }: Tx): Promise<Run[]> {
  return db.select().from(runs).where(isNotNull(runs.dueAt));
}

/** Workflows that are on, or would come back on by themselves. */
export async function selfPropelledWorkflows({ db, tables: { workflows } }: Tx): Promise<Workflow[]> {
  return db
    .select()
    .from(workflows)
    .where(or(inArray(workflows.status, ["active", "needs-attention"]), isNotNull(workflows.resumeAt)));
}

/** Any of them may have been revoked since. Gives the owner of each API token. */
export async function endCredentials({ db, tables }: Tx): Promise<{ ownerId: string }[]> {
  const { apiTokens, tickets, workflows } = tables;
  await db.delete(tickets);
  await db.update(workflows).set({ webhookTokenHash: null }).where(isNotNull(workflows.webhookTokenHash));
  return db.delete(apiTokens).returning({ ownerId: apiTokens.ownerId });
}

/** Whose turn it is in a rota is no cursor, and stays. */
export async function restartCursors({ db, tables: { memos, meta }, now }: Tx): Promise<void> {
  const value = String(now);
  await db.insert(meta).values({ name: RESTORED_AT, value }).onConflictDoUpdate({ target: meta.name, set: { value } });
  await db
    .update(memos)
    .set({ value: { shown: restoredMemo(now) }, savedAt: now })
    .where(and(like(memos.name, "step/%"), notLike(memos.name, "%/turn")));
}

export async function lastRestoreAt({ db, tables: { meta } }: Tx): Promise<number | undefined> {
  const [row] = await db.select().from(meta).where(eq(meta.name, RESTORED_AT));
  return row && Number(row.value);
}

/** For a restore that a fast clock misdated. A cursor that has yet to move still holds that date. */
export async function redateRestore(
  { db, tables: { memos, meta }, vault }: Tx,
  was: number,
  at: number,
): Promise<void> {
  await db
    .update(meta)
    .set({ value: String(at) })
    .where(eq(meta.name, RESTORED_AT));
  const { workflowId, name } = memos;
  const ofSteps = await db.select({ workflowId, name }).from(memos).where(like(name, "step/%"));
  for (const each of ofSteps) {
    const row = and(eq(workflowId, each.workflowId), eq(name, each.name));
    const [memo] = await db.select({ value: memos.value }).from(memos).where(row);
    const saved = memo && unguard(vault, memo.value);
    if (saved === was || restoredAtIn(saved) === was)
      await db
        .update(memos)
        .set({ value: { shown: restoredMemo(at) } })
        .where(row);
  }
}

/** When this workflow last came out of a backup, if it ever did. */
export async function restoredAt({ db, tables: { meta, workflows } }: Tx, id: string): Promise<number | undefined> {
  const [row] = await db
    .select({ at: meta.value, createdAt: workflows.createdAt })
    .from(meta)
    .innerJoin(workflows, eq(workflows.id, id))
    .where(eq(meta.name, RESTORED_AT));
  return row && row.createdAt <= Number(row.at) ? Number(row.at) : undefined;
}

export async function allGrants({ db, tables: { grants } }: Tx): Promise<Grant[]> {
  return db.select().from(grants);
}

export async function listPeople({ db, tables: { users } }: Tx): Promise<User[]> {
  return db.select().from(users).where(isNull(users.deactivatedAt));
}

/** By owner. */
export async function openQuestionCounts({ db, tables: { gates } }: Tx): Promise<Map<string, number>> {
  const rows = await db
    .select({ ownerId: gates.ownerId, open: count() })
    .from(gates)
    .where(eq(gates.status, "pending"))
    .groupBy(gates.ownerId);
  return new Map(rows.map(({ ownerId, open }) => [ownerId, open]));
}
