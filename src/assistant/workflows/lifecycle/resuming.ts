import { MINUTE } from "../../../common/duration.js";
import { ActionError, Refusal } from "../../../common/errors.js";
import { called } from "../../../common/words.js";
import { send } from "../../../store/messages/outbox.js";
import { getUser } from "../../../store/people/users.js";
import { dueToResume, takeResume } from "../../../store/workflows/timetable.js";
import { getWorkflow, lockWorkflow, updateWorkflow, type Workflow } from "../../../store/workflows/workflows.js";
import { noteOnSince } from "../../../triggers/past.js";
import { upcomingRuns } from "../../../workflow/preview/index.js";
import type { Context } from "../../context.js";
import { asNotice, type Button, plainCard } from "../../messages/card.js";
import { activatedCard } from "../cards/draft.js";
import { versionOf } from "../drafting/drafts.js";
import { Blocked } from "../readiness/readiness.js";
import { bindingsFor, goLive } from "./activation.js";

const MAX_AT_ONCE = 20;
const RETRY_MS = 5 * MINUTE;

async function resume(context: Context, paused: Workflow, retryAt: number): Promise<void> {
  const { store } = context;
  const version = await store.tx((tx) => versionOf(tx, paused, paused.liveVersion));
  const bindings = await bindingsFor(context, paused, version, { resuming: true }).catch((error: unknown) => {
    // Its runs and polls know how to outlast an outage, and what comes while it is off would be lost.
    if (version.bindings && error instanceof Blocked && error.faults.every(({ isOutage }) => isOutage))
      return version.bindings;
    throw error;
  });
  await store.tx(async (tx) => {
    const current = await lockWorkflow(tx, paused);
    // Its owner got there first.
    if (current.resumeAt !== retryAt) return;
    const live = await goLive(context, tx, current, version, bindings);
    // A slot at the very end of the pause counts, and so does one that passed while Errand was down.
    const [nextRunAt = null] = upcomingRuns(live.definition, (paused.resumeAt ?? tx.now) - 1, 1);
    await updateWorkflow(tx, live.workflow, { nextRunAt });
    await noteOnSince(tx, live.workflow.id, paused.resumeAt ?? tx.now);
    const { summary } = activatedCard(live, tx.now, (await getUser(tx, live.workflow.ownerId)).timezone);
    await send(tx, paused, { notice: asNotice(plainCard(`The pause is over. ${summary}`)) });
  });
}

async function giveUp({ store }: Context, { id }: Workflow, cause: string): Promise<void> {
  await store.tx(async (tx) => {
    const workflow = await updateWorkflow(tx, await getWorkflow(tx, id), { resumeAt: null });
    const again: Button = { label: "Turn on", press: { do: "activate", workflow: id, version: workflow.liveVersion } };
    const text = `The pause of ${called(workflow.name)} is over, but I couldn't turn it back on. ${cause}`;
    await send(tx, workflow, { notice: asNotice(plainCard(text, [again])) });
  });
}

/** Turns on the workflows whose pause has ended. Each is put off first, so that a crash only means another try. */
export async function resumeDue(context: Context): Promise<boolean> {
  const retryAt = context.now() + RETRY_MS;
  const due = await context.store.tx((tx) => dueToResume(tx, MAX_AT_ONCE));
  for (const workflow of due) {
    if (!(await context.store.tx((tx) => takeResume(tx, workflow, retryAt)))) continue;
    await resume(context, workflow, retryAt).catch((error: unknown) => {
      if (!(error instanceof Refusal || error instanceof ActionError)) throw error;
      return giveUp(context, workflow, error.message);
    });
  }
  return due.length > 0;
}
