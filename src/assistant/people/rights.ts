import { Refusal } from "../../common/errors.js";
import type { User } from "../../store/people/users.js";
import { type Membership, membershipsOf, workspaceIssue } from "../../store/people/workspaces.js";
import type { Role } from "../../store/schema.js";
import type { Tx } from "../../store/store.js";
import type { Workflow } from "../../store/workflows/workflows.js";

/** A user with the shared workspaces that they were in when they signed in. Without those, they have only their own. */
export type Person = User & {
  memberships?: Membership[];
  /** Set when an API token let them in, directly or through a sign-in link. */
  tokenHash?: string | undefined;
  /** That token is for an assistant, so only what is `forAssistants` can be done. */
  throughAssistant?: boolean | undefined;
};

/** Anything kept in a workspace. */
export interface Held {
  workspaceId: string;
  ownerId?: string | null | undefined;
}

/**
 * `see` is for any member. `manage` (turn off, delete, cancel, hand over) is for its owner and the workspace's owners.
 * `own` is for its owner alone, because it uses their accounts or shows their mail.
 */
export type Right = "see" | "manage" | "own";

/** An outsider's request. Someone who pressed a button is told why; the API answers as if the thing did not exist. */
export class Unseen extends Refusal {
  constructor(
    message: string,
    readonly asMissing: string,
  ) {
    super("not_found", message);
  }
}

export function assertInPerson(user: Person): void {
  if (user.throughAssistant)
    throw new Refusal(
      "forbidden",
      "An assistant's token can only draft and try chores, and read what they did. Its owner can do this in Errand's chat or console.",
    );
}

export async function withMemberships(tx: Tx, user: User): Promise<User & { memberships: Membership[] }> {
  return { ...user, memberships: await membershipsOf(tx, user.id) };
}

export function roleIn(user: Person, workspaceId: string): Role | undefined {
  if (workspaceId === user.workspaceId) return "owner";
  return user.memberships?.find(({ workspace }) => workspace.id === workspaceId)?.role;
}

export function may(user: Person, right: Right, { workspaceId, ownerId }: Held): boolean {
  const role = roleIn(user, workspaceId);
  if (!role) return false;
  const isTheirs = ownerId === user.id || workspaceId === user.workspaceId;
  return isTheirs || right === "see" || (right === "manage" && role === "owner");
}

/** Reads their roles afresh, so that the check commits together with the change that it guards. */
export async function assertMay(tx: Tx, user: User, right: Right, held: Held, noun = "workflow"): Promise<void> {
  const person = held.workspaceId === user.workspaceId ? user : await withMemberships(tx, user);
  if (may(person, right, held)) return;
  const isMember = may(person, "see", held);
  const others = isMember && right === "manage" ? ", or an owner of the workspace," : "";
  const message = `Only this ${noun}'s owner${others} can do that.`;
  if (isMember) throw new Refusal("forbidden", message);
  const hasLeft = held.ownerId === user.id;
  throw new Unseen(hasLeft ? "You are no longer a member of its workspace." : message, `There is no such ${noun}.`);
}

/** Nothing is saved or started in a workspace that is archived or gone, or for someone who has left it. */
export async function assertOpen(tx: Tx, user: { id: string }, workspaceId: string): Promise<void> {
  const issue = await workspaceIssue(tx, { workspaceId, ownerId: user.id });
  if (issue) throw new Refusal("blocked", `${issue.message} Nothing was changed.`);
}

/** For whatever acts with the owner's accounts. */
export async function assertMayRun(tx: Tx, user: User, workflow: Workflow): Promise<void> {
  await assertMay(tx, user, "own", workflow);
  await assertOpen(tx, user, workflow.workspaceId);
}

export type Seen<Run> = Run & { isSomeoneElses?: true };

/** A run's note can quote the mail that it failed on. */
export function runAsSeenBy<Run extends { ownerId: string; note: string | null }>(user: User, run: Run): Seen<Run> {
  return run.ownerId === user.id ? run : { ...run, note: null, isSomeoneElses: true };
}

/** So can the reason that a workflow stopped. */
export function workflowAsSeenBy(user: User, workflow: Workflow): Workflow {
  const { issue, ownerId } = workflow;
  if (!issue || ownerId === user.id || issue.code === "workspace_archived" || issue.code === "owner_left")
    return workflow;
  return { ...workflow, issue: { code: issue.code, message: "Its owner has been told why." } };
}
