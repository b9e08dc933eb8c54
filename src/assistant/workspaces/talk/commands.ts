import { z } from "zod";
import { Refusal } from "../../../common/errors.js";
import type { Role } from "../../../store/schema.js";
import { onPress } from "../../conversation/press-handler.js";
import type { Turn } from "../../conversation/turn.js";
import { type Verb, withVerbs } from "../../conversation/verbs.js";
import { callerIn, workflowNamed } from "../../people/access.js";
import type { Handover } from "../../workflows/lifecycle/handover.js";
import { handOverWorkflow } from "../../workflows/operations/workflows.js";
import { membersCard, workspacesCard } from "../cards/teams.js";
import { asRole } from "../members.js";
import {
  addWorkspace,
  archive as archiving,
  listWorkspaceMembers,
  removeWorkspaceMember,
  restore as restoring,
  setWorkspaceMember,
} from "../operations.js";
import { switchWorkspace } from "../viewing-operations.js";
import { nameOf } from "../workspaces.js";

async function switchTo(turn: Turn, workspace: string): Promise<void> {
  const caller = callerIn(turn.caller.user, workspace);
  await turn.carryOut(switchWorkspace, { name: workspace });
  turn.say(`You're now looking at ${nameOf(caller)}. New workflows go there.`);
}

async function create(turn: Turn, written: string): Promise<void> {
  const { id, name } = await turn.carryOut(addWorkspace, { name: written });
  await turn.carryOut(switchWorkspace, { name: id });
  turn.say(
    `Created ${name}, and you're now looking at it. Add people with “${turn.commandPrefix}workspace add @name”.`,
  );
}

async function admit(turn: Turn, who: string, wanted?: Role): Promise<void> {
  const { name, role } = await turn.carryOut(setWorkspaceMember, {
    name: turn.caller.workspaceId,
    person: who,
    role: wanted,
  });
  turn.say(`${name} is ${asRole(role)} of ${nameOf(turn.caller)}.`);
}

async function remove(turn: Turn, who: string): Promise<void> {
  const { name } = await turn.carryOut(removeWorkspaceMember, { name: turn.caller.workspaceId, person: who });
  turn.say(`${name} is no longer in ${nameOf(turn.caller)}. Any workflows of theirs there have stopped.`);
}

async function archive(turn: Turn, workspace: string): Promise<void> {
  const { name } = await turn.carryOut(archiving, { name: workspace });
  turn.say(
    `${name} is archived, and its workflows have stopped. “${turn.commandPrefix}workspace restore ${name}” brings it back.`,
  );
}

async function restore(turn: Turn, workspace: string): Promise<void> {
  const { name } = await turn.carryOut(restoring, { name: workspace });
  turn.say(`${name} is restored. Each workflow starts again when its owner presses Recheck.`);
}

/** A workflow's name can hold "to" as well, so the last one divides. */
async function pass(turn: Turn, words: string, field: keyof Handover): Promise<void> {
  const { context, caller } = turn;
  const [, name, target] = /^(.+) (?:to|into) (.+)$/i.exec(words) ?? [];
  if (!name || !target)
    throw new Refusal("invalid", `Name the workflow, then “to”, then the ${field === "to" ? "person" : "workspace"}.`);
  const workflow = await context.store.tx((tx) => workflowNamed(tx, caller, name));
  await turn.carryOutOn(workflow, handOverWorkflow, { [field]: target });
  turn.say(`${field === "to" ? "Handed over" : "Moved"} ${workflow.name}. It is off until its owner turns it on.`);
}

const WORKSPACE_VERBS = new Map<string, Verb>(
  Object.entries<Verb>({
    list: { run: (turn) => turn.show(workspacesCard(turn.caller, turn.commandPrefix), { secret: true }) },
    use: { takes: "NAME", run: switchTo },
    switch: { takes: "NAME", run: (turn, words) => switchTo(turn, words.replace(/^to /i, "")) },
    create: { takes: "NAME", run: create },
    members: {
      async run(turn) {
        const members = await turn.carryOut(listWorkspaceMembers, { name: turn.caller.workspaceId });
        turn.show(membersCard(nameOf(turn.caller), members), { secret: true });
      },
    },
    add: { takes: "PERSON", run: (turn, who) => admit(turn, who) },
    owner: { takes: "PERSON", run: (turn, who) => admit(turn, who, "owner") },
    member: { takes: "PERSON", run: (turn, who) => admit(turn, who, "member") },
    remove: { takes: "PERSON", run: remove },
    leave: { takes: "NAME", run: leave },
    archive: { takes: "NAME", run: archive },
    restore: { takes: "NAME", run: restore },
    give: { takes: "WORKFLOW to PERSON", run: (turn, words) => pass(turn, words, "to") },
    move: { takes: "WORKFLOW to NAME", run: (turn, words) => pass(turn, words, "workspace") },
  }),
);

async function leave(turn: Turn, workspace: string): Promise<void> {
  const caller = callerIn(turn.caller.user, workspace);
  await turn.carryOut(removeWorkspaceMember, { name: workspace, person: "me" });
  turn.say(`You left ${nameOf(caller)}. Any workflows of yours there have stopped.`);
}

export const workspaceCommand = withVerbs("workspace", WORKSPACE_VERBS);

export const WORKSPACE_PRESSES = {
  use_workspace: onPress({ workspace: z.string() }, (turn, { workspace }) => switchTo(turn, workspace), {
    private: true,
  }),
};
