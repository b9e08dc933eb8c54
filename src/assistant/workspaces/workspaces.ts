import { Refusal } from "../../common/errors.js";
import { quote } from "../../common/words.js";
import { cancelRun } from "../../engine/passes/ending.js";
import { audit } from "../../store/people/audit.js";
import type { User } from "../../store/people/users.js";
import {
  addWorkspace,
  type Holder,
  type Membership,
  membershipsOf,
  openRunsHeldBy,
  putMember,
  setArchivedAt,
  type Workspace,
  workflowsHeldBy,
  workspaceIssue,
} from "../../store/people/workspaces.js";
import type { Role } from "../../store/schema.js";
import type { Tx } from "../../store/store.js";
import { flagWorkflow } from "../../store/workflows/stopped.js";
import { type Caller, handleOf, PERSONAL } from "../people/access.js";
import type { Person } from "../people/rights.js";

export interface WorkspaceEntry {
  id: string;
  name: string;
  role: Role;
  personal: boolean;
  archived: boolean;
}

const NAME = /^[\p{L}\p{N}][\p{L}\p{M}\p{N} ._&'’-]{0,59}$/u;
const MAX_WORKSPACES = 100;

function entryOfMembership({ workspace: { id, name, archivedAt }, role }: Omit<Membership, "viewing">): WorkspaceEntry {
  return { id, name, role, personal: false, archived: archivedAt !== null };
}

/** Their own comes first. */
export function workspacesOf(user: Person): WorkspaceEntry[] {
  const own = { id: user.workspaceId, name: "Personal", role: "owner", personal: true, archived: false } as const;
  return [own, ...(user.memberships ?? []).map(entryOfMembership)];
}

export function nameOf({ user, workspaceId }: Caller): string {
  return workspacesOf(user).find(({ id }) => id === workspaceId)?.name ?? "";
}

export async function createWorkspace(tx: Tx, user: User, written: string): Promise<WorkspaceEntry> {
  const name = written.trim().replace(/\s+/g, " ");
  if (!NAME.test(name))
    throw new Refusal(
      "invalid",
      "A workspace's name is up to 60 letters, digits, spaces and . _ & ' -, such as “Support team”.",
    );
  if ((await membershipsOf(tx, user.id)).length >= MAX_WORKSPACES)
    throw new Refusal("blocked", `You are in ${MAX_WORKSPACES} workspaces already. Leave one first.`);
  const handle = handleOf(name);
  const workspace = handle === PERSONAL ? undefined : await addWorkspace(tx, user.id, name, handle);
  if (!workspace) throw new Refusal("conflict", `The name ${quote(name)} is taken. Pick another.`);
  await putMember(tx, workspace.id, user.id, "owner");
  await audit(tx, user, workspace.id, "workspace", `created the workspace ${name}`);
  return entryOfMembership({ workspace, role: "owner" });
}

/** The caller's shared workspace, locked so that two owners cannot each step down at once. */
export async function sharedWorkspace(tx: Tx, { user, workspaceId }: Caller, needed: Role): Promise<Workspace> {
  if (workspaceId === user.workspaceId)
    throw new Refusal("conflict", "Your personal workspace is yours alone. Create a shared one, or switch to one.");
  await tx.lock(`workspace/${workspaceId}`);
  const found = (await membershipsOf(tx, user.id)).find(({ workspace }) => workspace.id === workspaceId);
  if (!found) throw new Refusal("not_found", "You are no longer a member of that workspace.");
  if (needed === "owner" && found.role !== "owner")
    throw new Refusal("forbidden", `Only an owner of ${found.workspace.name} can do that.`);
  return found.workspace;
}

/** Stops what may no longer run there. Open runs end too, since an answer or a timer would set them going again. */
export async function stopStranded(tx: Tx, holder: Holder, reason: string): Promise<void> {
  for (const workflow of await workflowsHeldBy(tx, holder)) {
    const issue = await workspaceIssue(tx, workflow);
    if (issue) await flagWorkflow(tx, workflow.id, issue);
  }
  for (const run of await openRunsHeldBy(tx, holder)) await cancelRun(tx, run, reason);
}

export async function archiveWorkspace(tx: Tx, caller: Caller): Promise<Workspace> {
  const workspace = await sharedWorkspace(tx, caller, "owner");
  if (workspace.archivedAt !== null) return workspace;
  await setArchivedAt(tx, workspace.id, tx.now);
  await stopStranded(tx, { workspaceId: workspace.id }, "Its workspace was archived.");
  await audit(tx, caller.user, workspace.id, "workspace", `archived the workspace ${workspace.name}`);
  return { ...workspace, archivedAt: tx.now };
}

/** Its workflows stay stopped until each one's owner rechecks it. */
export async function restoreWorkspace(tx: Tx, caller: Caller): Promise<Workspace> {
  const workspace = await sharedWorkspace(tx, caller, "owner");
  if (workspace.archivedAt === null) return workspace;
  await setArchivedAt(tx, workspace.id, null);
  await audit(tx, caller.user, workspace.id, "workspace", `restored the workspace ${workspace.name}`);
  return { ...workspace, archivedAt: null };
}
