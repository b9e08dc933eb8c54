import { SECOND } from "../common/duration.js";
import { ActionError, isHealthCode } from "../common/errors.js";
import { called } from "../common/words.js";
import { describeInstant } from "../schedule/wording.js";
import { send } from "../store/messages/outbox.js";
import { flagWorkflow } from "../store/workflows/stopped.js";
import { watchersOf } from "../store/workflows/watchers.js";
import { isOn } from "../store/workflows/workflows.js";
import type { Gap } from "../workflow/catalog/event-source.js";
import { noteByClock } from "./passed-over.js";
import { liveWatch, openWatch, type TriggerRuntime } from "./watching.js";

const TIMEOUT_MS = 30 * SECOND;

/** Tells each owner what catching up could not find out for their workflow. Safe to repeat. */
export async function reportGap({ store, catalog, now }: TriggerRuntime, integration: string, gap: Gap): Promise<void> {
  const { title = integration, events = [] } = catalog.integrations.get(integration) ?? {};
  const sources = events.filter(({ missed }) => missed).map(({ name }) => name);
  for (const watcher of await store.tx((tx) => watchersOf(tx, sources))) {
    const { workflowId, createdAt: since } = watcher;
    const watched = since < gap.to && (await store.tx((tx) => liveWatch(tx, catalog, watcher)));
    if (!watched || !isOn(watched.workflow)) continue;
    if (gap.isLong) await store.tx((tx) => noteByClock(tx, workflowId, [Math.max(gap.from, since), gap.to]));
    try {
      const watch = await openWatch(watched, { now: now(), since, signal: AbortSignal.timeout(TIMEOUT_MS) });
      const when = (time: number): string => describeInstant(time, watched.actor.owner.timezone, now());
      const from = Math.max(gap.from, since);
      const doubts = [
        gap.readFrom > from && `I caught up only from ${when(gap.readFrom)}, so look through what came before.`,
        watched.source.missed?.(watched.params, watch, gap),
      ].filter(Boolean);
      if (doubts.length === 0 || !gap.isLong) continue;
      const text = `${called(watched.workflow.name)}: I couldn't hear ${title} from ${when(from)} to ${when(gap.to)}. ${doubts.join(" ")}`;
      const key = `gap/${workflowId}/${gap.from}`;
      await store.tx((tx) => send(tx, watcher, { key, notice: { kind: "text", workflowId, text } }));
    } catch (error) {
      if (!(error instanceof ActionError && isHealthCode(error.code))) throw error;
      const issue = { code: error.code, message: error.message };
      await store.tx((tx) => flagWorkflow(tx, workflowId, issue));
    }
  }
}
