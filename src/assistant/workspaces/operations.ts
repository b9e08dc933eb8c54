import { z } from "zod";
import { AUDIT_KINDS } from "../../store/people/audit.js";
import { type Member, ROLES } from "../../store/people/workspaces.js";
import { listOfSchema, pageQuery, toListing, wholePage } from "../listing.js";
import { noInput, OK, okSchema, operation, presentedOperation } from "../operation.js";
import { type Caller, callerIn } from "../people/access.js";
import { auditLineSchema, readAuditLog } from "../people/audit-log.js";
import type { Who } from "../people/who.js";
import { anyone, checking, members } from "../people/who.js";
import { listMembers, removable, removeMember, setMember } from "./members.js";
import { archiveWorkspace, createWorkspace, restoreWorkspace, sharedWorkspace, workspacesOf } from "./workspaces.js";

const role = z.enum(ROLES);
const memberSchema = z.object({ id: z.string(), name: z.string(), slack_id: z.string().nullable(), role });
export const workspaceSchema = z.object({
  id: z.string(),
  name: z.string(),
  role,
  personal: z.boolean(),
  archived: z.boolean(),
});

function memberView({ user, role: held }: Member): z.infer<typeof memberSchema> {
  return { id: user.id, name: user.name, slack_id: user.slackId, role: held };
}

const oneWorkspace = z.object({ name: z.string().describe("The workspace's name or id.") });
const oneMember = oneWorkspace.extend({ person: z.string() });

/** These name their workspace, and give the caller in it. */
const itsMembers: Who<{ name: string }, Caller> = {
  level: "see",
  admit: async (_context, { user }, { name }) => callerIn(user, name),
};
const itsOwners = checking("lead", async (tx, { user }, { name }: { name: string }) => {
  const there = callerIn(user, name);
  await sharedWorkspace(tx, there, "owner");
  return there;
});

export const listWorkspaces = operation({
  name: "list_workspaces",
  summary: "Lists your workspaces. Any route works in one of them with ?workspace=NAME.",
  input: noInput,
  result: listOfSchema(workspaceSchema),
  who: anyone,
  run: ({ caller }) => toListing(wholePage(workspacesOf(caller.user)), (entry) => entry),
});

export const addWorkspace = operation({
  name: "add_workspace",
  summary: "Creates a shared workspace, with you as its owner.",
  input: z.object({ name: z.string().max(200) }),
  result: workspaceSchema,
  who: anyone,
  run: ({ context, caller, input }) => context.store.tx((tx) => createWorkspace(tx, caller.user, input.name)),
});

export const archive = presentedOperation({
  name: "archive_workspace",
  summary: "Archives a workspace, stops its workflows and cancels its open runs.",
  input: oneWorkspace,
  result: okSchema,
  who: itsOwners,
  act: ({ context, target }) => context.store.tx((tx) => archiveWorkspace(tx, target)),
  present: () => OK,
});

export const restore = presentedOperation({
  name: "restore_workspace",
  summary: "Restores a workspace. Each workflow starts again when its owner rechecks it.",
  input: oneWorkspace,
  result: okSchema,
  who: itsOwners,
  act: ({ context, target }) => context.store.tx((tx) => restoreWorkspace(tx, target)),
  present: () => OK,
});

export const listWorkspaceMembers = presentedOperation({
  name: "list_members",
  summary: "Lists a workspace's members.",
  input: oneWorkspace,
  result: listOfSchema(memberSchema),
  who: itsMembers,
  act: ({ context, target }) => context.store.tx((tx) => listMembers(tx, target)),
  present: (found) => toListing(wholePage(found), memberView),
});

export const setWorkspaceMember = operation({
  name: "set_member",
  summary: "Adds a person by Slack id, mention or address, or changes their role.",
  input: oneMember.extend({ role: z.string().trim().toLowerCase().pipe(role).optional() }),
  result: memberSchema,
  who: itsOwners,
  run: async ({ context, target, input }) => memberView(await setMember(context, target, input.person, input.role)),
});

export const removeWorkspaceMember = presentedOperation({
  name: "remove_member",
  summary: "Removes a member, and stops their workflows there. Any member can leave, with “me”.",
  input: oneMember,
  result: okSchema,
  who: checking("lead", async (tx, { user }, { name, person }: z.infer<typeof oneMember>) => {
    const there = callerIn(user, name);
    await removable(tx, there, person);
    return there;
  }),
  act: ({ context, target, input }) => context.store.tx((tx) => removeMember(tx, target, input.person)),
  present: () => OK,
});

export const readAudit = operation({
  name: "read_audit_log",
  summary: "Lists who changed what, newest first. Members get their own entries. Admins can ask for all=true.",
  input: z.object({ ...pageQuery, kind: z.enum(AUDIT_KINDS).optional(), all: z.boolean().optional() }),
  result: listOfSchema(auditLineSchema),
  who: members,
  run: ({ context, caller, input }) =>
    context.store.tx(async (tx) => toListing(await readAuditLog(tx, caller, input), (line) => line)),
});
