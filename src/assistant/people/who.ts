import { Refusal } from "../../common/errors.js";
import type { Gate } from "../../store/questions/gates.js";
import type { Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import type { Workflow } from "../../store/workflows/workflows.js";
import type { Context } from "../context.js";
import { type Caller, gateFor, runFor, workflowNamed } from "./access.js";
import { assertMay, type Right, roleIn } from "./rights.js";

export type Level = Right | "self" | "signed_in" | "lead" | "admin";

export const WHO_MAY: Record<Level, string> = {
  self: "Anyone, about their own things.",
  signed_in: "Someone who got in without an API token, or with the admin token.",
  see: "Any member of the workspace.",
  manage: "Its owner, or an owner of its workspace.",
  own: "Only the person whose it is.",
  lead: "An owner of the workspace.",
  admin: "An admin.",
};

/** Who may call an operation. `admit` refuses everyone else, and gives the thing that the call is about. */
export interface Who<Input, Target> {
  level: Level;
  admit(context: Context, caller: Caller, input: Input): Promise<Target>;
}

export const anyone: Who<unknown, void> = { level: "self", admit: async () => {} };

export const members: Who<unknown, void> = {
  level: "see",
  async admit(_context, { user, workspaceId }) {
    if (!roleIn(user, workspaceId)) throw new Refusal("not_found", "You are not a member of that workspace.");
  },
};

export function admins(mayDo: string): Who<unknown, void> {
  return {
    level: "admin",
    async admit(_context, { user }) {
      if (!user.admin) throw new Refusal("forbidden", `Only an admin can ${mayDo}.`);
    },
  };
}

/** Where the same check also guards the change itself, it is made again there, so that the two commit together. */
export function checking<Input, Target>(
  level: Level,
  find: (tx: Tx, caller: Caller, input: Input) => Promise<Target>,
): Who<Input, Target> {
  return { level, admit: ({ store }, caller, input) => store.tx((tx) => find(tx, caller, input)) };
}

/** `id` is an id or a whole name, in the caller's workspace. */
export function ofWorkflow(right: Right): Who<{ id: string }, Workflow> {
  return checking(right, async (tx, caller, { id }) => {
    const workflow = await workflowNamed(tx, caller, id);
    await assertMay(tx, caller.user, right, workflow);
    return workflow;
  });
}

export function ofRun(right: Right): Who<{ id: string }, Run> {
  return checking(right, (tx, { user }, { id }) => runFor(tx, user, id, right));
}

/** The workflow's owner, and the approvers that it names. */
export const answerers: Who<{ id: string }, Gate> = checking("own", (tx, { user }, { id }) => gateFor(tx, user, id));
