import { Refusal } from "../../../common/errors.js";
import { getWorkflow, type LiveWorkflow, updateWorkflow } from "../../../store/workflows/workflows.js";
import type { Turn } from "../../conversation/turn.js";
import { activatedCard } from "../cards/draft.js";
import { saveDraft } from "../drafting/drafts.js";
import { activate } from "../lifecycle/activation.js";
import { personalSchedules } from "../lifecycle/timezones.js";

async function move(
  { context, caller }: Turn,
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
    return activatedCard(activated, context.now()).summary;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return `${workflow.name} stays as it was. ${error.message}`;
  } finally {
    // A draft that was waiting for an answer goes on waiting.
    const { draftVersion } = workflow;
    await context.store.tx(async (tx) => updateWorkflow(tx, await getWorkflow(tx, workflow.id), { draftVersion }));
  }
}

/** Gives each personal schedule in the old zone a new version in the new one, and turns that on. */
export async function followZone(turn: Turn, from: string, to: string): Promise<void> {
  const { user } = turn.caller;
  if (user.timezone !== to) throw new Refusal("conflict", "Your time zone has changed again, so I moved nothing.");
  const schedules = await turn.context.store.tx((tx) => personalSchedules(tx, user, from));
  if (schedules.length === 0) return turn.say(`None of your personal schedules is still on ${from} time.`);
  const summary = `Moving your schedules to ${to} time:`;
  const lines = [summary];
  for (const live of schedules) lines.push(await move(turn, live, to));
  turn.show({ summary, blocks: [{ lines }] });
}
