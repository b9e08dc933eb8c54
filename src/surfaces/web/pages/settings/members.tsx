import type { JSX } from "hono/jsx/jsx-runtime";
import type { Caution } from "../../../../assistant/messages/card.js";
import { perform } from "../../../../assistant/operation.js";
import { asRole } from "../../../../assistant/workspaces/members.js";
import {
  addWorkspace,
  archive,
  removeWorkspaceMember,
  restore,
  setWorkspaceMember,
} from "../../../../assistant/workspaces/operations.js";
import { switchWorkspace } from "../../../../assistant/workspaces/viewing-operations.js";
import { type ListedMember, viewMembers } from "../../../../assistant/workspaces/views.js";
import { nameOf } from "../../../../assistant/workspaces/workspaces.js";
import { capitalize } from "../../../../common/words.js";
import { PostButton, PostForm, SelectField, Submit, TextField } from "../../forms.js";
import { page, post } from "../../page.js";
import { Badge, Panel } from "../../parts.js";
import { PATHS } from "../../paths.js";
import { SETTINGS, settingsView } from "./frame.js";

const REMOVE = `${SETTINGS.Members}/remove`;
const CREATE = `${PATHS.settings}/workspaces`;
const [ARCHIVE, RESTORE] = [`${CREATE}/archive`, `${CREATE}/restore`];
const ROLES = ["member", "owner"] as const;

const LEAVING: Caution = {
  question: "Leave this workspace?",
  consequence: "Your workflows here stop, and only one of its owners can add you again.",
  yes: "Leave",
};

function removing(name: string): Caution {
  return { question: `Remove ${name} from this workspace?`, consequence: "Their workflows here stop.", yes: "Remove" };
}

function archiving(name: string): Caution {
  return {
    question: `Archive ${name}?`,
    consequence:
      "Everyone's workflows there stop, and their open runs are cancelled for good. An owner can restore the workspace.",
    yes: "Archive",
  };
}

function Archive({ isArchived, manages }: { isArchived: boolean; manages: boolean }): JSX.Element {
  return (
    <Panel title={isArchived ? "This workspace is archived" : "Archive this workspace"}>
      <div class="stack">
        <p class="muted">
          {isArchived ? "Nothing runs here until an owner restores it." : "Its workflows stop, and none is deleted."}
        </p>
        {manages && (
          <PostButton action={isArchived ? RESTORE : ARCHIVE} look={isArchived ? undefined : "danger"}>
            {isArchived ? "Restore" : "Archive"}
          </PostButton>
        )}
      </div>
    </Panel>
  );
}

function MemberRow({ user, role, isSelf, removable }: ListedMember): JSX.Element {
  return (
    <li class="row">
      <div>
        <strong>{user.name}</strong> <Badge>{capitalize(role)}</Badge>
        <p class="note">{user.email}</p>
      </div>
      {removable && (
        <PostButton action={REMOVE} hidden={{ who: user.id, called: user.name }} look="danger" about={user.name}>
          {isSelf ? "Leave" : "Remove"}
        </PostButton>
      )}
    </li>
  );
}

export const memberPages = [
  page(SETTINGS.Members, async ({ context, caller }) => {
    const { members, isShared, manages, isArchived } = await viewMembers(context, caller);
    return settingsView(
      "Members",
      isShared
        ? "Members see each other's workflows, but not each other's mail. Someone's workflows here stop when they leave."
        : "Your personal workspace is yours alone. To work with others, create a shared one.",
      <div class="columns">
        <Panel title="In this workspace">
          <ul class="rows">
            {members.map((member) => (
              <MemberRow {...member} />
            ))}
          </ul>
        </Panel>
        <div class="stack">
          {manages && (
            <Panel title="Add someone, or change a role">
              <PostForm action={SETTINGS.Members} class="stack">
                <TextField name="who" label="Person" hint="Their name or email address in Slack." required />
                <SelectField
                  name="role"
                  label="Role"
                  options={ROLES.map((value) => ({ value, label: capitalize(value) }))}
                />
                <Submit look="primary">Save member</Submit>
              </PostForm>
            </Panel>
          )}
          {(manages || isArchived) && <Archive {...{ isArchived, manages }} />}
          <Panel title="New shared workspace">
            <PostForm action={CREATE} class="stack">
              <TextField name="name" label="Name" placeholder="Support team" required />
              <Submit>Create workspace</Submit>
            </PostForm>
          </Panel>
        </div>
      </div>,
    );
  }),
  post(SETTINGS.Members, async ({ context, caller, field }) => {
    const member = { name: caller.workspaceId, person: field("who"), role: field("role") || undefined };
    const { name, role } = await perform(setWorkspaceMember, context, caller, member);
    return { redirect: SETTINGS.Members, notice: `${name} is ${asRole(role)}.` };
  }),
  post(REMOVE, async ({ context, caller, field, confirmed }) => {
    if (!confirmed) return field("who") === caller.user.id ? LEAVING : removing(field("called"));
    await perform(removeWorkspaceMember, context, caller, { name: caller.workspaceId, person: field("who") });
    return { redirect: SETTINGS.Members, notice: `${field("called")} is no longer a member.` };
  }),
  post(ARCHIVE, async ({ context, caller, confirmed }) => {
    if (!confirmed) return archiving(nameOf(caller));
    await perform(archive, context, caller, { name: caller.workspaceId });
    return { redirect: SETTINGS.Members, notice: `${nameOf(caller)} is archived, and its workflows have stopped.` };
  }),
  post(RESTORE, async ({ context, caller }) => {
    await perform(restore, context, caller, { name: caller.workspaceId });
    const notice = `${nameOf(caller)} is restored. Each stopped workflow starts again when its owner presses Recheck.`;
    return { redirect: SETTINGS.Members, notice };
  }),
  post(CREATE, async ({ context, caller, field }) => {
    const { id, name } = await perform(addWorkspace, context, caller, { name: field("name") });
    await perform(switchWorkspace, context, caller, { name: id });
    return { redirect: SETTINGS.Members, notice: `You are now in ${name}. Add its members here.` };
  }),
];
