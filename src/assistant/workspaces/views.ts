import type { Member } from "../../store/people/workspaces.js";
import type { Context } from "../context.js";
import type { Caller } from "../people/access.js";
import { roleIn } from "../people/rights.js";
import { listMembers } from "./members.js";
import { workspacesOf } from "./workspaces.js";

export type ListedMember = Member & { isSelf: boolean; removable: boolean };

export async function viewMembers(
  { store }: Context,
  caller: Caller,
): Promise<{ members: ListedMember[]; isShared: boolean; manages: boolean; isArchived: boolean }> {
  const { user, workspaceId } = caller;
  const isShared = workspaceId !== user.workspaceId;
  const manages = isShared && roleIn(user, workspaceId) === "owner";
  const members = (await store.tx((tx) => listMembers(tx, caller))).map((member) => {
    const isSelf = member.user.id === user.id;
    return { ...member, isSelf, removable: manages || (isShared && isSelf) };
  });
  const isArchived = workspacesOf(user).some(({ id, archived }) => id === workspaceId && archived);
  return { members, isShared, manages, isArchived };
}
