import { SECOND } from "../../../common/duration.js";
import { isObject, type Json } from "../../../common/json.js";
import { trueValue } from "../../../store/database/large-values.js";
import { recentRuns } from "../../../store/runs/listing.js";
import { createRun, findRun } from "../../../store/runs/runs.js";
import type { Tx } from "../../../store/store.js";
import { unguard } from "../../../store/vault.js";
import { sampleEvents } from "../../../store/workflows/events.js";
import type { Version } from "../../../store/workflows/versions.js";
import { findWatcher } from "../../../store/workflows/watchers.js";
import { type LiveWorkflow, lockWorkflow, updateWorkflow, type Workflow } from "../../../store/workflows/workflows.js";
import { accept } from "../../../triggers/inbox.js";
import { openWatch, watchedBy } from "../../../triggers/watching.js";
import { timingOf } from "../../../workflow/format/definition.js";
import { isOpen } from "../../../workflow/runs/run.js";
import type { Context } from "../../context.js";
import { Blocked, faultOf } from "../readiness/readiness.js";

const TRIAL_POLL_TIMEOUT_MS = 30 * SECOND;

/** Asks the source as the poller would, and keeps nothing of the answer. */
async function trialPoll(context: Context, workflow: Workflow, version: Version, resumes: boolean): Promise<void> {
  const { store, catalog, now } = context;
  const [watched, watcher] = await store.tx(
    async (tx) =>
      [await watchedBy(tx, catalog, version, workflow.ownerId), await findWatcher(tx, workflow.id)] as const,
  );
  if (!watched?.source.poll) return;
  try {
    const signal = AbortSignal.timeout(TRIAL_POLL_TIMEOUT_MS);
    const watch = await openWatch(watched, { now: now(), since: watcher?.createdAt ?? now(), signal });
    const cursor = resumes && watcher?.cursor ? store.vault.open<Json>(watcher.cursor) : undefined;
    await watched.source.poll(watched.params, watch, cursor);
  } catch (error) {
    throw new Blocked(version.definition, [faultOf("trigger", error)]);
  }
}

/** Repeats the last failed run without its writes, on the newest event if there is one. */
async function trialRun({ store, follow }: Context, workflow: Workflow, version: Version): Promise<void> {
  const { id } = await store.tx(async (tx) => {
    const [failed] = await recentRuns(tx, workflow.id, 1, ["failed"]);
    const [newest] = await sampleEvents(tx, workflow.id);
    const earlier = failed && (await trueValue(tx, failed.id, failed.trigger));
    const trigger = {
      ...(isObject(earlier) ? earlier : { type: "manual" }),
      ...(newest && { payload: unguard(tx.vault, newest.payload) }),
    };
    const start = { startKind: "person", startedBy: workflow.ownerId } as const;
    return createRun(tx, workflow, { ...start, version: version.number, dryRun: true, trigger });
  });
  await follow(id);
  const run = await store.tx((tx) => findRun(tx, id));
  if (!run || run.status === "success") return;
  const message = isOpen(run.status)
    ? "A trial run did not finish in time. Recheck in a few minutes."
    : `A trial run failed too. ${run.note ?? ""}`.trim();
  throw new Blocked(version.definition, [{ path: "steps", message }]);
}

/** Throws unless a stopped workflow works again. `resumes` is false when it now watches something else. */
export async function proveRepaired(
  context: Context,
  workflow: Workflow,
  version: Version,
  resumes: boolean,
): Promise<void> {
  await trialPoll(context, workflow, version, resumes);
  const code = workflow.issue?.code;
  if (code === "repeated_failure" || code === "input_missing") await trialRun(context, workflow, version);
}

/** A recheck that meets another lasting fault shows that one, on the message that the owner already has. */
export async function restateIssue(tx: Tx, id: string, { faults }: Blocked): Promise<void> {
  const workflow = await lockWorkflow(tx, { id });
  const { code, message = "" } = faults.find((fault) => fault.code) ?? {};
  if (workflow.issue && code && message !== workflow.issue.message)
    await updateWorkflow(tx, workflow, { issue: { ...workflow.issue, code, message } });
}

/** However many slots passed while it was stopped, it runs once. Returns whether it does. */
export async function catchUp(tx: Tx, live: LiveWorkflow, heldSlot: number | undefined): Promise<boolean> {
  const timing = timingOf(live.definition);
  if (!timing || timing.missed === "skip" || heldSlot === undefined || heldSlot > tx.now) return false;
  const details = { scheduled_for: new Date(heldSlot).toISOString() };
  await accept(tx, live, { kind: "schedule", source: "schedule", key: `slot/${heldSlot}`, payload: null, details });
  return true;
}
