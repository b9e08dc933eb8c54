import { and, eq, inArray, isNull, type SQL, sql } from "drizzle-orm";
import { OPEN_STATUSES, type WorkflowIssue } from "../../workflow/runs/run.js";
import { askedOnce } from "../database/gathering.js";
import { type Run, runsWithoutTriggers } from "../runs/runs.js";
import type { Role } from "../schema.js";
import { prepared, type Tables, type Tx } from "../store.js";
import type { Owned, Workflow } from "../workflows/workflows.js";
import type { User } from "./users.js";

export const ROLES = ["owner", "member"] as const satisfies Role[];

export type Workspace = Tables["workspaces"]["$inferSelect"];

export interface Membership {
  workspace: Workspace;
  role: Role;
  viewing: boolean;
}

export interface Member {
  user: User;
  role: Role;
}

/** A workspace's things, a person's things, or a person's things in one workspace. */
export type Holder = Owned | Pick<Owned, "workspaceId"> | Pick<Owned, "ownerId">;

export async function findWorkspaces(tx: Tx, ids: string[]): Promise<Map<string, Workspace>> {
  const { workspaces } = tx.tables;
  const rows = await tx.db
    .select()
    .from(workspaces)
    .where(inArray(workspaces.id, [...new Set(ids)]));
  return new Map(rows.map((workspace) => [workspace.id, workspace]));
}

/** Undefined if the handle is taken. */
export async function addWorkspace(
  tx: Tx,
  ownerId: string,
  name: string,
  handle: string,
): Promise<Workspace | undefined> {
  const row = { id: tx.newId(), name, handle, ownerId, createdAt: tx.now };
  const [workspace] = await tx.db.insert(tx.tables.workspaces).values(row).onConflictDoNothing().returning();
  return workspace;
}

export async function setArchivedAt(tx: Tx, id: string, archivedAt: number | null): Promise<void> {
  const { workspaces } = tx.tables;
  await tx.db.update(workspaces).set({ archivedAt }).where(eq(workspaces.id, id));
}

const memberships = prepared(({ db, tables: { members, workspaces } }) =>
  db
    .select({ workspace: workspaces, role: members.role, viewing: members.viewing })
    .from(members)
    .innerJoin(workspaces, eq(workspaces.id, members.workspaceId))
    .where(eq(members.userId, sql.placeholder("userId")))
    .orderBy(workspaces.handle),
);

export async function membershipsOf(tx: Tx, userId: string): Promise<Membership[]> {
  return memberships(tx, { userId });
}

/** Those who joined first come first. */
export async function membersOf(tx: Tx, workspaceId: string): Promise<Member[]> {
  const { members, users } = tx.tables;
  return tx.db
    .select({ user: users, role: members.role })
    .from(members)
    .innerJoin(users, eq(users.id, members.userId))
    .where(eq(members.workspaceId, workspaceId))
    .orderBy(members.createdAt, members.userId);
}

export async function putMember(tx: Tx, workspaceId: string, userId: string, role: Role): Promise<void> {
  const { members } = tx.tables;
  await tx.db
    .insert(members)
    .values({ workspaceId, userId, role, viewing: false, createdAt: tx.now })
    .onConflictDoUpdate({ target: [members.workspaceId, members.userId], set: { role } });
}

export async function deleteMember(tx: Tx, workspaceId: string, userId: string): Promise<void> {
  const { members } = tx.tables;
  await tx.db.delete(members).where(and(eq(members.workspaceId, workspaceId), eq(members.userId, userId)));
}

export async function setViewing(tx: Tx, userId: string, workspaceId: string): Promise<void> {
  const { members } = tx.tables;
  const theirs = eq(members.userId, userId);
  await tx.db.update(members).set({ viewing: false }).where(theirs);
  await tx.db
    .update(members)
    .set({ viewing: true })
    .where(and(theirs, eq(members.workspaceId, workspaceId)));
}

const standing = askedOnce(
  prepared(({ db, tables: { workspaces, users, members } }) =>
    db
      .select({
        archivedAt: workspaces.archivedAt,
        own: users.workspaceId,
        left: users.deactivatedAt,
        role: members.role,
      })
      .from(workspaces)
      .innerJoin(users, eq(users.id, sql.placeholder("ownerId")))
      .leftJoin(members, and(eq(members.workspaceId, workspaces.id), eq(members.userId, users.id)))
      .where(eq(workspaces.id, sql.placeholder("workspaceId"))),
  ),
);

/** Why nothing of this person's may run in this workspace, if anything stands in the way. */
export async function workspaceIssue(tx: Tx, { workspaceId, ownerId }: Owned): Promise<WorkflowIssue | undefined> {
  const [row] = await standing(tx, { workspaceId, ownerId });
  if (!row) return { code: "workspace_archived", message: "Its workspace no longer exists." };
  if (row.archivedAt !== null) return { code: "workspace_archived", message: "Its workspace is archived." };
  if (row.left === null && (row.own === workspaceId || row.role !== null)) return undefined;
  return { code: "owner_left", message: "Its owner is no longer a member of its workspace." };
}

function heldBy(table: Tables["workflows" | "runs"], holder: Holder): SQL | undefined {
  return and(
    "workspaceId" in holder ? eq(table.workspaceId, holder.workspaceId) : undefined,
    "ownerId" in holder ? eq(table.ownerId, holder.ownerId) : undefined,
  );
}

export async function workflowsHeldBy(tx: Tx, holder: Holder): Promise<Workflow[]> {
  const { workflows } = tx.tables;
  return tx.db
    .select()
    .from(workflows)
    .where(and(heldBy(workflows, holder), isNull(workflows.deletedAt)))
    .orderBy(workflows.id);
}

export async function openRunsHeldBy(tx: Tx, holder: Holder): Promise<Run[]> {
  const { runs } = tx.tables;
  return runsWithoutTriggers(tx).where(and(heldBy(runs, holder), inArray(runs.status, OPEN_STATUSES)));
}
