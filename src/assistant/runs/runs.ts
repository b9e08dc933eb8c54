import { Refusal } from "../../common/errors.js";
import type { Json, JsonObject } from "../../common/json.js";
import { called } from "../../common/words.js";
import { cancelRun } from "../../engine/passes/ending.js";
import { retryRun } from "../../engine/recovery/retry.js";
import { trueValue } from "../../store/database/large-values.js";
import type { User } from "../../store/people/users.js";
import { unretriedFailures } from "../../store/runs/failures.js";
import { createRun, findRetryOf, type NewRun, type Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { bindVersion, getVersion } from "../../store/workflows/versions.js";
import { getWorkflow, lockWorkflow, type Workflow } from "../../store/workflows/workflows.js";
import type { Address } from "../../workflow/runs/notices.js";
import { isOpen } from "../../workflow/runs/run.js";
import type { Context } from "../context.js";
import { runFor, workflowFor } from "../people/access.js";
import { assertMayRun } from "../people/rights.js";
import { versionOf } from "../workflows/drafting/drafts.js";
import { bindingsFor } from "../workflows/lifecycle/activation.js";

export interface RunRequest {
  payload?: Json | undefined;
  /** The person has agreed to run a draft for real. */
  confirm?: boolean | undefined;
  replyTo?: Address | undefined;
}

/** A draft that was never turned on has had nobody's consent. */
export class NeedsConfirmation extends Refusal {
  constructor(readonly workflow: Workflow) {
    super(
      "conflict",
      `${called(workflow.name)} is a draft that was never turned on. Turn it on, or confirm that it should run for real once.`,
    );
  }
}

async function runLive(
  context: Context,
  workflow: Workflow,
  confirm: boolean | undefined,
  fields: Omit<NewRun, "version">,
): Promise<Run> {
  const version = await context.store.tx((tx) =>
    versionOf(tx, workflow, workflow.liveVersion ?? workflow.draftVersion),
  );
  const { trigger, steps } = version.definition;
  if (trigger.type === "event" && fields.trigger.payload === null && JSON.stringify(steps).includes("trigger.")) {
    throw new Refusal(
      "conflict",
      `${called(workflow.name)} acts on things as they happen, so there is nothing to run it on now. “Try it” shows what it would do.`,
    );
  }
  if (workflow.liveVersion === null && !confirm) throw new NeedsConfirmation(workflow);
  // One that was imported as paused has never been checked.
  const bindings =
    workflow.liveVersion === null || !version.bindings ? await bindingsFor(context, workflow, version) : undefined;
  return context.store.tx(async (tx) => {
    if (bindings) await bindVersion(tx, version, bindings);
    return createRun(tx, workflow, { ...fields, version: version.number });
  });
}

export async function startRun(context: Context, user: User, workflow: Workflow, request: RunRequest): Promise<Run> {
  await context.store.tx((tx) => assertMayRun(tx, user, workflow));
  const { payload = null, confirm, replyTo = null } = request;
  return runLive(context, workflow, confirm, {
    startKind: "person",
    startedBy: user.id,
    replyTo,
    trigger: { type: "manual", payload },
  });
}

export async function cancel(tx: Tx, user: User, id: string): Promise<void> {
  const run = await runFor(tx, user, id, "manage");
  const who = run.ownerId === user.id ? "You" : user.name;
  if (!(await cancelRun(tx, run, `${who} cancelled it.`))) throw new Refusal("conflict", "That run has already ended.");
}

function assertHasData(run: Run): void {
  if (run.startKind === "correction")
    throw new Refusal("conflict", "That run was a correction. Ask for the undo or the correction again instead.");
  if (run.trigger === null)
    throw new Refusal("conflict", "That run's data has been deleted, because it is past retain_days.");
}

/** The version that a real run could carry on with: a later one than its own, which its owner has turned on. */
export async function newerVersionFor(tx: Tx, run: Run): Promise<number | undefined> {
  const { liveVersion } = await getWorkflow(tx, run.workflowId);
  if (run.dryRun || liveVersion === null || liveVersion <= run.version) return undefined;
  return (await getVersion(tx, run.workflowId, liveVersion)).bindings ? liveVersion : undefined;
}

async function assertMayCarryOn(tx: Tx, run: Run, version = run.version): Promise<void> {
  if (version === run.version) return;
  const newer = await newerVersionFor(tx, run);
  if (version === newer) return;
  const instead = newer ? `Version ${newer} is the one that was last turned on.` : "Turn on a newer version first.";
  throw new Refusal("conflict", `This run can't carry on with version ${version}. ${instead}`);
}

export async function retry(
  context: Context,
  user: User,
  id: string,
  request: { fromStep?: string | undefined; version?: number | undefined; replyTo?: Address | undefined },
): Promise<Run> {
  return context.store.tx(async (tx) => {
    const run = await runFor(tx, user, id);
    await assertMayRun(tx, user, await workflowFor(tx, user, run.workflowId));
    if (isOpen(run.status)) throw new Refusal("conflict", "That run has not ended. Wait for it, or cancel it first.");
    if (run.status === "success" && !request.fromStep) {
      throw new Refusal(
        "conflict",
        "That run succeeded, so there is nothing to retry. Replay it, or name a step to start from.",
      );
    }
    assertHasData(run);
    await lockWorkflow(tx, { id: run.workflowId });
    // Only the newest run of a chain knows every write that has been made.
    const child = await findRetryOf(tx, run);
    if (child) throw new Refusal("conflict", "That run has already been retried. Retry the newer run instead.");
    await assertMayCarryOn(tx, run, request.version);
    if (request.fromStep !== undefined && (request.version ?? run.version) !== run.version)
      throw new Refusal("invalid", "A run carries on with another version from what that changed, so name no step.");
    return retryRun(tx, context.catalog, run, {
      version: request.version,
      fromStep: request.fromStep,
      startedBy: user.id,
      replyTo: request.replyTo ?? null,
    });
  });
}

const RETRY_BATCH = 20;

interface Retried {
  retried: number;
  /** How many could not carry on, and why the first could not. */
  refused: number;
  reason: string | null;
}

/** Retries the runs on one message. They go on unattended, and report as they did before. */
export async function retryAll(
  { store, catalog }: Context,
  user: User,
  first: Run,
  version?: number,
): Promise<Retried> {
  const retrySome = async (tx: Tx, after: string): Promise<{ id: string; refusal?: Refusal }[]> => {
    const workflow = await workflowFor(tx, user, first.workflowId);
    await assertMayRun(tx, user, workflow);
    await lockWorkflow(tx, workflow);
    const tried = [];
    for (const run of await unretriedFailures(tx, first.id, RETRY_BATCH, { retriableAfter: after })) {
      try {
        await assertMayCarryOn(tx, run, version);
        await retryRun(tx, catalog, run, { version });
        tried.push({ id: run.id });
      } catch (error) {
        // A run is refused before anything is written for it.
        if (!(error instanceof Refusal)) throw error;
        tried.push({ id: run.id, refusal: error });
      }
    }
    return tried;
  };
  const refusals: Refusal[] = [];
  let retried = 0;
  for (let after: string | undefined = ""; after !== undefined; ) {
    const from: string = after;
    const tried = await store.tx((tx) => retrySome(tx, from));
    refusals.push(...tried.flatMap(({ refusal }) => refusal ?? []));
    retried += tried.filter(({ refusal }) => !refusal).length;
    after = tried.at(-1)?.id;
  }
  if (retried === 0 && refusals[0]) throw refusals[0];
  return { retried, refused: refusals.length, reason: refusals[0]?.message ?? null };
}

/** Sends the same payload through the live version. It is a new run, so its writes happen anew. */
export async function replay(context: Context, user: User, id: string, confirm?: boolean): Promise<Run> {
  const { run, workflow } = await context.store.tx(async (tx) => {
    const found = await runFor(tx, user, id);
    const source = await workflowFor(tx, user, found.workflowId);
    await assertMayRun(tx, user, source);
    return { run: found, workflow: source };
  });
  assertHasData(run);
  const trigger = (await context.store.tx((tx) => trueValue(tx, run.id, run.trigger))) as JsonObject;
  const fields = { startKind: "replay", startedBy: user.id, parentRunId: run.id, dryRun: run.dryRun, trigger } as const;
  if (!run.dryRun) return runLive(context, workflow, confirm, fields);
  return context.store.tx((tx) =>
    createRun(tx, workflow, { ...fields, version: workflow.draftVersion ?? workflow.liveVersion ?? run.version }),
  );
}
