import { and, eq, gt, inArray, isNotNull, isNull, lt, lte, notExists, or, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn, SQLiteTable } from "drizzle-orm/sqlite-core";
import { bucketOf, type Definition } from "../../workflow/format/definition.js";
import type { Conversation } from "../messages/conversations.js";
import { advanceLane, lockLanes } from "../messages/lanes.js";
import type { Message } from "../messages/outbox.js";
import { getUser, type User } from "../people/users.js";
import { slices } from "../queries.js";
import { countLearners, forgetLearners } from "../rules/learners.js";
import { habitOffers, setEvidence, withdrawOffer } from "../rules/rule-offers.js";
import { dropRunData, oneBatchOf, runSizes } from "../runs/retention.js";
import type { Tx } from "../store.js";
import type { Workflow } from "./workflows.js";

const BATCH = 100;
const ERASED_NOTE = "The workflow was deleted.";

export async function nextToErase(tx: Tx): Promise<Workflow | undefined> {
  const { workflows } = tx.tables;
  const due = and(isNotNull(workflows.deletedAt), eq(workflows.erasure, "due"));
  return (await tx.db.select().from(workflows).where(due).limit(1))[0];
}

/** Handed-over workflows, discarded drafts and one-off requests are erased once none of their runs is kept. */
export async function eraseAgedWorkflows(tx: Tx, before: number): Promise<void> {
  const { workflows, runs } = tx.tables;
  const kept = tx.db
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.workflowId, workflows.id), isNotNull(runs.trigger)));
  await tx.db
    .update(workflows)
    .set({ erasure: "due" })
    .where(and(isNull(workflows.erasure), lt(workflows.deletedAt, before), notExists(kept)));
  tx.announce("deleted");
}

/** Those of these ids that stand for the workflow, or for a run, question, item, canvass or card of it. */
export async function idsOf(tx: Tx, workflowId: string, ids: string[]): Promise<string[]> {
  const { runs, gates, outcomes, canvasses } = tx.tables;
  const own = [workflowId];
  for (const some of slices([...new Set(ids)])) {
    for (const [table, column] of [
      [runs, runs.id],
      [gates, gates.id],
      [gates, gates.batch],
      [outcomes, outcomes.id],
      [canvasses, canvasses.id],
    ] as const) {
      const found = await tx.db
        .selectDistinct({ id: column, of: table.workflowId })
        .from(table)
        .where(inArray(column, some));
      own.push(...found.flatMap(({ id, of }) => (id && of === workflowId ? id : [])));
    }
  }
  return own;
}

/** Anyone may have been shown it while it existed. Since then only its owner can have been, through questions left open. */
export async function messagesAfter(tx: Tx, { ownerId, deletedAt }: Workflow, after: string): Promise<Message[]> {
  const { outbox } = tx.tables;
  const where = and(or(eq(outbox.ownerId, ownerId), lte(outbox.createdAt, deletedAt ?? tx.now)), gt(outbox.id, after));
  return tx.db.select().from(outbox).where(where).orderBy(outbox.id).limit(BATCH);
}

export async function deleteMessage(tx: Tx, { id, key, lane }: Message): Promise<void> {
  const { outbox, copies } = tx.tables;
  if (lane !== null) await lockLanes(tx);
  await tx.db.delete(outbox).where(eq(outbox.id, id));
  await advanceLane(tx, lane);
  if (key) await tx.db.delete(copies).where(eq(copies.messageKey, key));
}

export async function rewriteMessage(tx: Tx, { id }: Message, notice: unknown): Promise<void> {
  const { outbox } = tx.tables;
  await tx.db
    .update(outbox)
    .set({ notice: tx.vault.seal(notice) })
    .where(eq(outbox.id, id));
}

export async function conversationsAfter(tx: Tx, after: string): Promise<Conversation[]> {
  const { conversations } = tx.tables;
  return tx.db.select().from(conversations).where(gt(conversations.id, after)).orderBy(conversations.id).limit(BATCH);
}

export async function rewriteConversation(tx: Tx, { id, state }: Conversation): Promise<void> {
  const { conversations } = tx.tables;
  await tx.db.update(conversations).set({ state }).where(eq(conversations.id, id));
}

/** Leaves the next few runs with their status and times alone. Gives the last one's id. */
export async function eraseRuns(tx: Tx, workflowId: string, after: string): Promise<string | undefined> {
  const { runs } = tx.tables;
  const where = and(eq(runs.workflowId, workflowId), gt(runs.id, after));
  const ids = oneBatchOf(await runSizes(tx).where(where).orderBy(runs.id).limit(BATCH));
  if (ids.length === 0) return undefined;
  await dropRunData(tx, ids);
  // An error can quote what the run read.
  await tx.db
    .update(runs)
    .set({ note: ERASED_NOTE })
    .where(and(inArray(runs.id, ids), isNotNull(runs.note)));
  return ids.at(-1);
}

async function deleteSome(tx: Tx, table: SQLiteTable, key: SQLiteColumn[], where: SQL): Promise<number> {
  const some = tx.db
    .select(Object.fromEntries(key.map((column) => [column.name, column])))
    .from(table)
    .where(where)
    .limit(BATCH);
  return (
    await tx.db
      .delete(table)
      .where(sql`(${sql.join(key, sql`, `)}) in ${some}`)
      .returning({ one: sql`1` })
  ).length;
}

/** Deletes some of what a workflow kept between runs. False once there is no more. */
export async function eraseRecords(tx: Tx, workflowId: string): Promise<boolean> {
  const { events, claims, memos, grants, watchers, rechecks, pastReadings } = tx.tables;
  const keys = [
    [events, [events.id]],
    [claims, [claims.workflowId, claims.itemId, claims.revision, claims.stepId]],
    [memos, [memos.workflowId, memos.name]],
    [grants, [grants.id]],
    [watchers, [watchers.workflowId]],
    [rechecks, [rechecks.workflowId]],
    [pastReadings, [pastReadings.workflowId]],
  ] as const;
  let deleted = 0;
  for (const [table, key] of keys) deleted += await deleteSome(tx, table, [...key], eq(table.workflowId, workflowId));
  return deleted > 0;
}

/** Past answers name items, so they go with the last workflow that learns from them, as does a likeness. Other rules stay. */
async function eraseDecisions(tx: Tx, workflow: Workflow, bucket: string): Promise<void> {
  const { workflows, versions, decisions } = tx.tables;
  const own = { workspaceId: (await getUser(tx, workflow.ownerId)).workspaceId, bucket };
  const homes = [workflow.workspaceId, own.workspaceId];
  const inBucket = and(inArray(decisions.workspaceId, homes), eq(decisions.bucket, bucket));
  const [answer] = await tx.db.select({ id: decisions.id }).from(decisions).where(inBucket).limit(1);
  const habits = await habitOffers(tx, own);
  if (!answer && habits.length === 0 && (await countLearners(tx, own)) === 0) return;
  const isCurrent = or(eq(versions.number, workflows.liveVersion), eq(versions.number, workflows.draftVersion));
  const isNear = or(eq(workflows.workspaceId, workflow.workspaceId), eq(workflows.ownerId, workflow.ownerId));
  const others = await tx.db
    .select({ definition: versions.definition })
    .from(workflows)
    .innerJoin(versions, and(eq(versions.workflowId, workflows.id), isCurrent))
    .where(and(isNear, isNull(workflows.deletedAt)));
  if (others.some(({ definition }) => bucketOf(definition) === bucket)) return;
  await tx.db.delete(decisions).where(inBucket);
  await forgetLearners(tx, own);
  for (const { id } of habits) {
    await withdrawOffer(tx, id);
    await setEvidence(tx, id, null);
  }
}

/** Its versions keep only its name, which its runs are listed under. */
export async function finishErasure(tx: Tx, workflow: Workflow): Promise<void> {
  const { workflows, versions } = tx.tables;
  const own = eq(versions.workflowId, workflow.id);
  const number = workflow.liveVersion ?? workflow.lastVersion;
  const [last] = await tx.db
    .select()
    .from(versions)
    .where(and(own, eq(versions.number, number)));
  if (last) await eraseDecisions(tx, workflow, bucketOf(last.definition));
  const definition = { workflow_id: workflow.slug, name: workflow.name, trigger: { type: "manual" }, steps: [] };
  await tx.db
    .update(versions)
    .set({ definition: definition as Definition, bindings: null })
    .where(own);
  await tx.db
    .update(workflows)
    .set({ erasure: "done", issue: null, webhookTokenHash: null })
    .where(eq(workflows.id, workflow.id));
  tx.announce("erased");
}

/** Everything that was one person's alone. Their name stays, for the audit log and the runs that name them. */
export async function erasePerson(tx: Tx, { id, workspaceId }: Pick<User, "id" | "workspaceId">): Promise<void> {
  const { users, workflows, conversations, rules, decisions, ruleOffers, learners, secrets, library } = tx.tables;
  for (const table of [rules, decisions, ruleOffers, learners, secrets, library]) {
    await tx.db.delete(table).where(eq(table.workspaceId, workspaceId));
  }
  await tx.db.delete(conversations).where(eq(conversations.ownerId, id));
  await tx.db.update(users).set({ remembered: null }).where(eq(users.id, id));
  await tx.db
    .update(workflows)
    .set({ erasure: "due" })
    .where(and(eq(workflows.ownerId, id), isNotNull(workflows.deletedAt), isNull(workflows.erasure)));
  tx.announce("deleted");
}

/** Those who left before an instant, and whose workflows have all been deleted or handed over. */
export async function longGone(tx: Tx, before: number): Promise<Pick<User, "id" | "workspaceId">[]> {
  const { users, workflows } = tx.tables;
  const holders = tx.db.selectDistinct({ id: workflows.ownerId }).from(workflows).where(isNull(workflows.deletedAt));
  return tx.db
    .select({ id: users.id, workspaceId: users.workspaceId })
    .from(users)
    .where(and(lt(users.deactivatedAt, before), sql`${users.id} not in ${holders}`));
}
