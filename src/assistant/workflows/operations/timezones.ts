import { z } from "zod";
import { Refusal } from "../../../common/errors.js";
import { getWorkflow, type LiveWorkflow, updateWorkflow } from "../../../store/workflows/workflows.js";
import type { Context } from "../../context.js";
import { operation } from "../../operation.js";
import type { Caller } from "../../people/access.js";
import { anyone } from "../../people/who.js";
import { activatedCard } from "../cards/draft.js";
import { saveDraft } from "../drafting/drafts.js";
import { activate } from "../lifecycle/activation.js";
import { personalSchedules } from "../lifecycle/timezones.js";

async function move(
  context: Context,
  caller: Caller,
  { workflow, definition }: LiveWorkflow,
  timezone: string,
): Promise<string> {
  try {
    const saved = await saveDraft(
      context,
      { ...caller, workspaceId: workflow.workspaceId },
      { ...definition, trigger: { ...definition.trigger, timezone } },
    );
    const activated = await activate(context, saved.workflow, { version: saved.workflow.lastVersion }, caller.user);
    return activatedCard(activated, context.now(), timezone).summary;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return `${workflow.name} stays as it was. ${error.message}`;
  } finally {
    // A draft that was waiting for an answer goes on waiting.
    const { draftVersion } = workflow;
    await context.store.tx(async (tx) => updateWorkflow(tx, await getWorkflow(tx, workflow.id), { draftVersion }));
  }
}

export const moveSchedules = operation({
  name: "move_schedules",
  summary: "Gives each personal schedule in your old time zone a new version in your present one, and turns that on.",
  input: z.object({ from: z.string(), to: z.string() }),
  result: z.object({ outcomes: z.array(z.string()).describe("A sentence for each schedule.") }),
  who: anyone,
  async run({ context, caller, input: { from, to } }) {
    const { user } = caller;
    if (user.timezone !== to) throw new Refusal("conflict", "Your time zone has changed again, so I moved nothing.");
    const outcomes: string[] = [];
    for (const live of await context.store.tx((tx) => personalSchedules(tx, user, from)))
      outcomes.push(await move(context, caller, live, to));
    return { outcomes };
  },
});
