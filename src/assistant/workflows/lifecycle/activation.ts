import { Refusal } from "../../../common/errors.js";
import { count } from "../../../common/words.js";
import { cancelRun } from "../../../engine/passes/ending.js";
import { TURNED_OFF } from "../../../engine/switched-off.js";
import { send } from "../../../store/messages/outbox.js";
import { type AuditKind, audit } from "../../../store/people/audit.js";
import { getUser, type User } from "../../../store/people/users.js";
import { workspaceIssue } from "../../../store/people/workspaces.js";
import { endChangedGrants } from "../../../store/rules/grants.js";
import { openRuns, releaseHeldRuns } from "../../../store/runs/queue.js";
import type { Run } from "../../../store/runs/runs.js";
import type { Bindings } from "../../../store/schema.js";
import type { Tx } from "../../../store/store.js";
import { bindVersion, findVersion, type Version } from "../../../store/workflows/versions.js";
import { deleteWatcher } from "../../../store/workflows/watchers.js";
import {
  countActive,
  findLive,
  isOn,
  lockWorkflow,
  updateWorkflow,
  type Workflow,
} from "../../../store/workflows/workflows.js";
import { noteOnSince } from "../../../triggers/past.js";
import { updateWatch } from "../../../triggers/watching.js";
import { type Definition, timingOf, verifyOf } from "../../../workflow/format/definition.js";
import { upcomingRuns } from "../../../workflow/preview/index.js";
import type { Context } from "../../context.js";
import { asNotice, plainCard } from "../../messages/card.js";
import { assertMay, assertOpen } from "../../people/rights.js";
import { startFromPast } from "../../rules/past/reading.js";
import { renameRules } from "../../rules/rule-books.js";
import { retryStoppedRuns } from "../../runs/stopped-runs.js";
import { stateOf, versionOf } from "../drafting/drafts.js";
import { assertComplete } from "../drafting/left-out.js";
import { type BindRequest, bind } from "../readiness/binding.js";
import type { Answers } from "../readiness/choice.js";
import { Blocked } from "../readiness/readiness.js";
import { catchUp, proveRepaired, restateIssue } from "./repair.js";
import { issueToken, openWebhook, type Webhook } from "./webhook.js";

export interface Activated {
  workflow: Workflow;
  definition: Definition;
  /** Only the hash of the token is kept, so this is the one time that it can be shown. */
  webhook?: Webhook;
  /** This version was on already, as after a double click. */
  wasOn?: boolean;
  /** It is running now, for the slots that passed while it was stopped. */
  catchesUp?: boolean;
}

export interface ActivationRequest extends Answers {
  version: number | null;
  /** The person has chosen to do without what the draft leaves out. */
  partial?: boolean | undefined;
}

function assertCurrent(workflow: Workflow, version: number): void {
  if (workflow.deletedAt !== null) throw new Refusal("not_found", "That workflow no longer exists.");
  if (stateOf(workflow, version) !== "archived") return;
  throw new Refusal(
    "conflict",
    `That version of ${workflow.name} is no longer the current one, so nothing was turned on.`,
  );
}

/** Checks a version on its owner's behalf. It keeps the accounts that it had, or takes those of the live version. */
export async function bindingsFor(
  context: Context,
  workflow: Workflow,
  version: Version,
  request: Answers & Pick<BindRequest, "repairing" | "resuming"> = {},
): Promise<Bindings> {
  const [owner, live] = await context.store.tx(
    async (tx) =>
      [await getUser(tx, workflow.ownerId), await findVersion(tx, workflow.id, workflow.liveVersion ?? 0)] as const,
  );
  const earlier = version.bindings ?? live?.bindings ?? null;
  return bind(context, version.definition, { owner, workspaceId: workflow.workspaceId }, { ...request, earlier });
}

export async function provenBindings(
  context: Context,
  workflow: Workflow,
  version: Version,
  answers: Answers = {},
): Promise<Bindings> {
  const bindings = await bindingsFor(context, workflow, version, { ...answers, repairing: true });
  await proveRepaired(context, workflow, { ...version, bindings }, !answers.account && !answers.chosen);
  return bindings;
}

async function bindingsAfterRepair(
  context: Context,
  workflow: Workflow,
  version: Version,
  answers: Answers,
): Promise<Bindings> {
  try {
    return await provenBindings(context, workflow, version, answers);
  } catch (error) {
    if (error instanceof Blocked && !answers.account)
      await context.store.tx((tx) => restateIssue(tx, workflow.id, error));
    throw error;
  }
}

function assertOn(workflow: Workflow): void {
  if (!isOn(workflow)) throw new Refusal("conflict", `${workflow.name} is off, so there is nothing to recheck.`);
}

/** Makes exactly this version live, or says what blocks it. One that was stopped must show that the cause is gone. */
export async function activate(
  context: Context,
  target: Workflow,
  request: ActivationRequest,
  by: User,
): Promise<Activated> {
  await context.store.tx((tx) => assertMay(tx, by, "own", target));
  const version = await context.store.tx((tx) => versionOf(tx, target, request.version));
  assertCurrent(target, version.number);
  if (!request.partial) await context.store.tx((tx) => assertComplete(tx, target, version.number));
  const repairing = target.issue !== null && version.number === target.liveVersion;
  const bindings = await (repairing ? bindingsAfterRepair : bindingsFor)(context, target, version, request);
  const activated = await context.store.tx(async (tx) => {
    const current = await lockWorkflow(tx, target);
    const live = await (repairing ? goOnAfterRepair : goLive)(context, tx, current, version, bindings);
    return { ...live, wasOn: current.status === "active" && current.liveVersion === version.number };
  });
  // Once it says "on", anything new must be seen, so the cursor is set before then.
  if (version.definition.trigger.type === "event") await context.pollNow(target.id);
  return activated;
}

/** Turns a stopped workflow back on, and catches up on what it missed. */
export async function goOnAfterRepair(
  context: Context,
  tx: Tx,
  stopped: Workflow,
  version: Version,
  bindings: Bindings,
  { unattended = false } = {},
): Promise<Activated> {
  assertOn(stopped);
  const live = await goLive(context, tx, stopped, version, bindings);
  const catchesUp = await catchUp(tx, live, stopped.issue?.heldSlot);
  // A person who is there is told when the next slot is, and can run it sooner.
  const owesSlot =
    (unattended || live.workflow.nextRunAt === null) && !catchesUp && timingOf(live.definition)?.missed !== "skip";
  await retryStoppedRuns(tx, context.catalog, stopped, owesSlot);
  return { ...live, catchesUp };
}

/** Never turns on a workflow that a person has turned off. */
export async function recheck(context: Context, workflow: Workflow, by: User): Promise<Activated> {
  assertOn(workflow);
  return activate(context, workflow, { version: workflow.liveVersion }, by);
}

export async function assertRoom(context: Context, tx: Tx, current: Workflow): Promise<void> {
  const { maxActiveWorkflows } = context.settings;
  if (!isOn(current) && (await countActive(tx, current.workspaceId)) >= maxActiveWorkflows) {
    throw new Refusal(
      "blocked",
      `A workspace can have ${count(maxActiveWorkflows, "workflow")} on at once. Turn one off first.`,
    );
  }
}

export async function goLive(
  context: Context,
  tx: Tx,
  target: Workflow,
  version: Version,
  bindings: Bindings,
): Promise<Activated> {
  const current = await lockWorkflow(tx, target);
  const { definition, number } = version;
  assertCurrent(current, number);
  const owner = { id: current.ownerId };
  await assertOpen(tx, owner, current.workspaceId);
  await assertRoom(context, tx, current);
  await bindVersion(tx, version, bindings);
  const { webhook, stored } = openWebhook(context, current, definition);
  // A slot that is due but not yet started must survive an edit, if the new version has it too.
  const from = current.status === "active" ? Math.min(tx.now, (current.nextRunAt ?? tx.now + 1) - 1) : tx.now;
  if (!isOn(current)) await noteOnSince(tx, current.id, tx.now);
  const workflow = await updateWorkflow(tx, current, {
    status: "active",
    name: definition.name,
    liveVersion: number,
    draftVersion: current.draftVersion === number ? null : current.draftVersion,
    nextRunAt: upcomingRuns(definition, from, 1)[0] ?? null,
    resumeAt: null,
    issue: null,
    ...stored,
  });
  if (current.status !== "active" || current.liveVersion !== number)
    await audit(tx, owner, workflow.workspaceId, "activation", `turned on ${workflow.name}, version ${number}`);
  await endChangedGrants(tx, workflow.id, definition);
  await renameRules(tx, context.catalog, workflow, definition);
  if (current.liveVersion === null) await startFromPast(tx, context.catalog, workflow, definition);
  await releaseHeldRuns(tx, workflow);
  await updateWatch(tx, context.catalog, { workflow, definition }, bindings);
  return { workflow, definition, ...(webhook && { webhook }) };
}

/** The runs that would go on by themselves. Trials and corrections are a person's own, and are left to finish. */
export async function runsUnderWay(tx: Tx, workflow: Workflow): Promise<Run[]> {
  return (await openRuns(tx, workflow)).filter(
    ({ status, dueAt, dryRun, startKind }) =>
      !dryRun && startKind !== "correction" && (status !== "waiting" || dueAt !== null),
  );
}

/** Nothing more happens by itself. A run that only waits for answers keeps its questions open. */
export async function switchOff(tx: Tx, target: Workflow): Promise<Workflow> {
  const workflow = await lockWorkflow(tx, target);
  for (const run of await runsUnderWay(tx, workflow)) {
    const note = run.status === "queued" ? "The workflow was turned off before this run started." : TURNED_OFF;
    await cancelRun(tx, run, note);
  }
  if (!isOn(workflow)) return workflow.resumeAt === null ? workflow : updateWorkflow(tx, workflow, { resumeAt: null });
  await deleteWatcher(tx, workflow.id);
  return updateWorkflow(tx, workflow, { status: "paused", nextRunAt: null, issue: null });
}

export async function pause(tx: Tx, target: Workflow, by: User): Promise<Workflow> {
  const workflow = await lockWorkflow(tx, target);
  await assertMay(tx, by, "manage", workflow);
  if (isOn(workflow)) await recordStop(tx, by, workflow, "pause", `turned off ${workflow.name}`);
  return switchOff(tx, workflow);
}

export async function removeWorkflow(tx: Tx, workflow: Workflow, by: User): Promise<void> {
  await assertMay(tx, by, "manage", workflow);
  await erase(tx, workflow, by);
}

/** An owner must not go on counting on a workflow that someone else has stopped. */
async function recordStop(tx: Tx, by: User, workflow: Workflow, kind: AuditKind, what: string): Promise<void> {
  await audit(tx, by, workflow.workspaceId, kind, what);
  if (by.id === workflow.ownerId || (await workspaceIssue(tx, workflow))) return;
  await send(tx, workflow, { notice: asNotice(plainCard(`${by.name} ${what}.`)) });
}

/** Its content goes next, in erasing.ts. Its rules belong to the workspace, and stay. */
export async function erase(tx: Tx, workflow: Workflow, by: User): Promise<void> {
  await lockWorkflow(tx, workflow);
  await recordStop(tx, by, workflow, "deletion", `deleted ${workflow.name}`);
  for (const run of await openRuns(tx, workflow)) await cancelRun(tx, run, "The workflow was deleted.");
  await deleteWatcher(tx, workflow.id);
  await updateWorkflow(tx, workflow, {
    status: "paused",
    nextRunAt: null,
    resumeAt: null,
    issue: null,
    deletedAt: tx.now,
    erasure: "due",
  });
  tx.announce("deleted");
}

export async function rotateWebhook(context: Context, tx: Tx, workflow: Workflow, by: User): Promise<Webhook> {
  await assertMay(tx, by, "own", workflow);
  const live = await findLive(tx, workflow.id);
  if (live?.definition.trigger.type !== "webhook") {
    throw new Refusal("conflict", `${workflow.name} has no webhook. It gets one when a webhook trigger is turned on.`);
  }
  if (verifyOf(live.definition))
    throw new Refusal("conflict", `${workflow.name} checks a signature, and has no token. Replace its secret.`);
  const { webhook, stored } = issueToken(context, workflow);
  await updateWorkflow(tx, workflow, stored);
  await audit(tx, by, workflow.workspaceId, "token", `replaced the webhook token of ${workflow.name}`);
  return webhook;
}
