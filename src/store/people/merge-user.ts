import { and, eq, getTableColumns, inArray, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { listToolServers, putToolServer } from "../connections/tool-servers.js";
import type { Tx } from "../store.js";
import type { User } from "./users.js";

/**
 * Someone who used Errand in Slack and is then named its first admin is one person with two users. This gives
 * everything of `from` to `into`. Where both have a rule, secret or connection of one name, `into` keeps theirs.
 */
export async function mergeUser(tx: Tx, from: User, into: User): Promise<void> {
  const { db, tables } = tx;
  const { users, workspaces, workflows, rules, learners, secrets, connections, gates, runs, library, tokenUse } =
    tables;

  const slugs = db.select({ slug: workflows.slug }).from(workflows).where(eq(workflows.workspaceId, into.workspaceId));
  await db
    .update(workflows)
    .set({ slug: sql`${workflows.slug} || '-slack'` })
    .where(and(eq(workflows.workspaceId, from.workspaceId), inArray(workflows.slug, slugs)));
  const named = [
    [rules, rules.workspaceId, "workspaceId", sql`${rules.bucket} || ' ' || ${rules.field} || ' ' || ${rules.value}`],
    [learners, learners.workspaceId, "workspaceId", sql`${learners.bucket} || ' ' || ${learners.noun}`],
    [secrets, secrets.workspaceId, "workspaceId", sql`${secrets.name}`],
    [library, library.workspaceId, "workspaceId", sql`${library.kind} || ' ' || ${library.name}`],
    [tokenUse, tokenUse.workspaceId, "workspaceId", sql`${tokenUse.day}`],
    [tables.weeks, tables.weeks.workspaceId, "workspaceId", sql`${tables.weeks.startsAt}`],
    [connections, connections.ownerId, "id", sql`${connections.service} || ' ' || ${connections.account}`],
  ] as const;
  for (const [table, holder, field, name] of named) {
    const kept = db.select({ name }).from(table).where(eq(holder, into[field]));
    await db.delete(table).where(and(eq(holder, from[field]), inArray(name, kept)));
  }

  const { members } = tables;
  const joined = db.select({ id: members.workspaceId }).from(members).where(eq(members.userId, into.id));
  const owned = db
    .select({ id: members.workspaceId })
    .from(members)
    .where(and(eq(members.userId, from.id), eq(members.role, "owner")));
  await db
    .update(members)
    .set({ role: "owner" })
    .where(and(eq(members.userId, into.id), inArray(members.workspaceId, owned)));
  await db.delete(members).where(and(eq(members.userId, from.id), inArray(members.workspaceId, joined)));
  await db.update(members).set({ userId: into.id, viewing: false }).where(eq(members.userId, from.id));

  // A conversation is found by its person's id, which the next first admin will have.
  await db.delete(tables.conversations).where(eq(tables.conversations.ownerId, from.id));
  for (const server of await listToolServers(tx)) {
    if (server.workspaceId === from.workspaceId)
      await putToolServer(tx, into.id, { ...server, workspaceId: into.workspaceId });
  }

  await db.delete(workspaces).where(eq(workspaces.id, from.workspaceId));
  await db.delete(users).where(eq(users.id, from.id));
  for (const table of Object.values(tables)) {
    const { ownerId, workspaceId }: Record<string, SQLiteColumn | undefined> = getTableColumns(table);
    if (ownerId) await db.update(table).set({ ownerId: into.id }).where(eq(ownerId, from.id));
    if (workspaceId)
      await db.update(table).set({ workspaceId: into.workspaceId }).where(eq(workspaceId, from.workspaceId));
  }
  await db.update(gates).set({ decidedBy: into.id }).where(eq(gates.decidedBy, from.id));
  await db.update(runs).set({ startedBy: into.id }).where(eq(runs.startedBy, from.id));
}
