import { Refusal } from "../../common/errors.js";
import { quote } from "../../common/words.js";
import { send } from "../../store/messages/outbox.js";
import { audit } from "../../store/people/audit.js";
import type { User } from "../../store/people/users.js";
import { deleteMember, type Member, membersOf, putMember, type Workspace } from "../../store/people/workspaces.js";
import type { Role } from "../../store/schema.js";
import type { Tx } from "../../store/store.js";
import type { Context } from "../context.js";
import { asNotice, plainCard } from "../messages/card.js";
import type { Caller } from "../people/access.js";
import { bareName, personNamed } from "../people/people.js";
import { sharedWorkspace, stopStranded } from "./workspaces.js";

const MAX_MEMBERS = 500;

export function asRole(role: Role): string {
  return role === "owner" ? "an owner" : "a member";
}

export async function listMembers(tx: Tx, { user, workspaceId }: Caller): Promise<Member[]> {
  return workspaceId === user.workspaceId ? [{ user, role: "owner" }] : membersOf(tx, workspaceId);
}

function assertKeepsAnOwner(workspace: Workspace, members: Member[], leaving: User): void {
  if (members.some(({ user, role }) => role === "owner" && user.id !== leaving.id)) return;
  throw new Refusal(
    "conflict",
    `${leaving.name} is the only owner of ${workspace.name}. Make someone else an owner first.`,
  );
}

/** Adds a person, or changes their role. With no role, a newcomer is a member and anyone else stays as they are. */
export async function setMember(context: Context, caller: Caller, who: string, wanted?: Role): Promise<Member> {
  await context.store.tx((tx) => sharedWorkspace(tx, caller, "owner"));
  const user = await personNamed(context, caller.user, who);
  return context.store.tx(async (tx) => {
    const workspace = await sharedWorkspace(tx, caller, "owner");
    const members = await membersOf(tx, workspace.id);
    const before = members.find((member) => member.user.id === user.id)?.role;
    const role = wanted ?? before ?? "member";
    if (role === before) return { user, role };
    if (before === "owner") assertKeepsAnOwner(workspace, members, user);
    if (!before && members.length >= MAX_MEMBERS)
      throw new Refusal("blocked", `A workspace can have ${MAX_MEMBERS} members. Remove one first.`);
    await putMember(tx, workspace.id, user.id, role);
    const what = before ? `made ${user.name} ${asRole(role)}` : `added ${user.name} as ${asRole(role)}`;
    await audit(tx, caller.user, workspace.id, "membership", what);
    if (!before) {
      const card = plainCard(`${caller.user.name} added you to the workspace ${workspace.name}, as ${asRole(role)}.`, [
        { label: "Switch to it", press: { do: "use_workspace", workspace: workspace.id } },
      ]);
      await send(tx, { workspaceId: workspace.id, ownerId: user.id }, { notice: asNotice(card) });
    }
    return { user, role };
  });
}

/** An owner removes anyone, and anyone can leave. */
export async function removable(tx: Tx, caller: Caller, who: string): Promise<Member & { workspace: Workspace }> {
  const name = bareName(who).toLowerCase();
  const members = await listMembers(tx, caller);
  const [found, another] = members.filter(({ user }) =>
    name === "me"
      ? user.id === caller.user.id
      : [user.id, user.slackId, user.email, user.name].some((label) => label?.toLowerCase() === name),
  );
  const isSelf = found?.user.id === caller.user.id;
  const workspace = await sharedWorkspace(tx, caller, isSelf ? "member" : "owner");
  if (!found) throw new Refusal("not_found", `${quote(who)} is not a member of ${workspace.name}.`);
  if (another) throw new Refusal("conflict", `Several members are called ${quote(who)}. Use a mention or an address.`);
  return { ...found, workspace };
}

/** Their workflows there stop until they are handed over. */
export async function removeMember(tx: Tx, caller: Caller, who: string): Promise<User> {
  const { user, role, workspace } = await removable(tx, caller, who);
  const isSelf = user.id === caller.user.id;
  if (role === "owner") assertKeepsAnOwner(workspace, await membersOf(tx, workspace.id), user);
  await deleteMember(tx, workspace.id, user.id);
  await stopStranded(tx, { workspaceId: workspace.id, ownerId: user.id }, "Its owner left the workspace.");
  await audit(tx, caller.user, workspace.id, "membership", isSelf ? "left the workspace" : `removed ${user.name}`);
  return user;
}
