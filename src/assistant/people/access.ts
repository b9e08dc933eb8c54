import { Refusal } from "../../common/errors.js";
import { listOf, quote } from "../../common/words.js";
import type { User } from "../../store/people/users.js";
import { approverNames, findGate, type Gate } from "../../store/questions/gates.js";
import { findRun, type Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { listWorkflows } from "../../store/workflows/listing.js";
import { findWorkflow, findWorkflows, type Workflow } from "../../store/workflows/workflows.js";
import { assertMay, type Held, may, type Person, type Right, runAsSeenBy, Unseen, withMemberships } from "./rights.js";

/** A person, and the workspace that their ids resolve in. */
export interface Caller {
  user: Person;
  workspaceId: string;
}

const MAX_NAME_MATCHES = 50;
const NO_RUN = "There is no such run.";
const NO_GATE = "That question no longer exists.";

export const PERSONAL = "personal";

/** "Support Team", "support-team" and "support_team" are one name. */
export function handleOf(name: string): string {
  return (
    name
      .normalize("NFKC")
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu) ?? []
  ).join("-");
}

/** In the workspace with this name or id, or else in the one that they are looking at in chat. */
export function callerIn(user: Person, workspace?: string): Caller {
  const { memberships = [], workspaceId: own } = user;
  if (!workspace) return { user, workspaceId: memberships.find(({ viewing }) => viewing)?.workspace.id ?? own };
  const handle = handleOf(workspace);
  if (workspace === own || handle === PERSONAL) return { user, workspaceId: own };
  const shared = memberships.map((membership) => membership.workspace);
  const found = shared.find(({ id }) => id === workspace) ?? shared.find((other) => other.handle === handle);
  if (!found) throw new Refusal("not_found", `You have no workspace called ${quote(workspace)}.`);
  return { user, workspaceId: found.id };
}

/** It is theirs. Being an owner of its workspace is not enough: see `may`. */
export function mayUse(user: Person, held: Held): boolean {
  return may(user, "own", held);
}

export function mayAnswer(user: User, gate: Gate): boolean {
  return gate.ownerId === user.id || approverNames(user).some((name) => gate.approvers.includes(name));
}

/** By id or by whole name. `loosely` also takes part of a name, for people typing. */
export async function workflowNamed(
  tx: Tx,
  { workspaceId }: Caller,
  written: string,
  loosely = false,
): Promise<Workflow> {
  const name = written
    .trim()
    .replace(/^["“'`]|["”'`]$/g, "")
    .toLowerCase();
  const byId = await findWorkflow(tx, workspaceId, name);
  if (byId) return byId;
  const { items } = await listWorkflows(tx, workspaceId, { q: name, limit: MAX_NAME_MATCHES });
  const exact = items.filter((workflow) => workflow.name.toLowerCase() === name);
  const [only, ...others] = exact.length > 0 || !loosely ? exact : items;
  if (!only)
    throw new Refusal(
      "not_found",
      `You have no workflow called ${quote(written)}. List your workflows to see their names.`,
    );
  if (others.length === 0) return only;
  const names = [only, ...others].slice(0, 6).map(({ name: title, slug }) => `${title} (${slug})`);
  throw new Refusal("conflict", `Which one do you mean: ${listOf(names, "or")}?`);
}

/** For buttons, which other people in a channel can see and press. */
export async function workflowFor(tx: Tx, user: User, id: string, right: Right = "own"): Promise<Workflow> {
  const workflow = (await findWorkflows(tx, [id])).get(id);
  if (!workflow) throw new Unseen("That workflow no longer exists.", "There is no such workflow.");
  await assertMay(tx, user, right, workflow);
  if (workflow.deletedAt !== null) throw new Refusal("not_found", "That workflow no longer exists.");
  return workflow;
}

/** A run's data stays with the person whose run it was, even after they leave its workspace. */
export async function runFor(tx: Tx, user: User, id: string, right: Right = "own"): Promise<Run> {
  const run = await findRun(tx, id);
  if (!run) throw new Refusal("not_found", NO_RUN);
  if (run.ownerId === user.id) return run;
  const person = await withMemberships(tx, user);
  if (may(person, right, run)) return runAsSeenBy(user, run);
  const message = `Only this workflow's owner can ${right === "manage" ? "do" : "see"} that.`;
  throw may(person, "see", run) ? new Refusal("forbidden", message) : new Unseen(message, NO_RUN);
}

export async function gateFor(tx: Tx, user: User, id: string): Promise<Gate> {
  const gate = await findGate(tx, id);
  if (!gate) throw new Refusal("not_found", NO_GATE);
  if (mayAnswer(user, gate)) return gate;
  const who = gate.approvers.length > 0 ? "its approvers or the workflow's owner" : "the workflow's owner";
  const message = `Only ${who} can answer this. Nothing was changed.`;
  const isMember = may(await withMemberships(tx, user), "see", gate);
  throw isMember ? new Refusal("forbidden", message) : new Unseen(message, NO_GATE);
}
