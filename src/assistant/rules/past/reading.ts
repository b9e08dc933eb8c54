import { MINUTE, SECOND } from "../../../common/duration.js";
import { ActionError } from "../../../common/errors.js";
import { count } from "../../../common/words.js";
import { couldFollowHabits } from "../../../mail/fates.js";
import { noticeAbout, replaceNotices, send } from "../../../store/messages/outbox.js";
import { getUser } from "../../../store/people/users.js";
import {
  hasReading,
  moveReading,
  planReading,
  type StoredReading,
  takeDueReading,
} from "../../../store/rules/past-readings.js";
import { openRuns } from "../../../store/runs/queue.js";
import type { Tx } from "../../../store/store.js";
import { getVersion, type Version } from "../../../store/workflows/versions.js";
import { findWorkflow, getWorkflow, isOn, type Workflow } from "../../../store/workflows/workflows.js";
import { callsOf } from "../../../workflow/analysis/calls.js";
import { optionsIn } from "../../../workflow/analysis/options.js";
import type { Actor } from "../../../workflow/catalog/action.js";
import type { Catalog, Integration } from "../../../workflow/catalog/index.js";
import { PAST, type PastReading, type PastStep } from "../../../workflow/catalog/past.js";
import { bucketOf, type Definition, learns } from "../../../workflow/format/definition.js";
import type { Context } from "../../context.js";
import { asNotice, plainCard } from "../../messages/card.js";
import { offerHabits } from "./offering.js";

const STEP_TIMEOUT_MS = MINUTE;
const LEASE_MS = 2 * MINUTE;
const YIELD_MS = 15 * SECOND;
const RETRY_MS = 5 * MINUTE;
const MAX_FAILURES = 6;
/** Fewer mails are read before anyone would wonder. */
const WORTH_SHOWING = 100;
const ENDED = { state: null, dueAt: null };

interface Job {
  stored: StoredReading;
  workflow: Workflow;
  version: Version;
  actor: Actor;
  read: NonNullable<Integration["readPast"]>;
  earlier: PastReading | undefined;
}

/** Only for a workflow that takes all incoming mail, since a habit may be about any of it. */
function readerFor(catalog: Catalog, definition: Definition): Integration["readPast"] {
  if (!learns(definition) || !couldFollowHabits(optionsIn(definition))) return undefined;
  const { trigger } = definition;
  const reads = [
    ...(trigger.type === "event" ? [{ gives: catalog.events.get(trigger.source), params: trigger.params }] : []),
    ...callsOf(definition).map(({ action, params }) => ({ gives: catalog.actions.get(action), params })),
  ];
  return reads.find(({ gives, params }) => gives?.givesAll?.(params ?? {}))?.gives?.integration.readPast;
}

/** For a workflow that is turned on for the first time. */
export async function startFromPast(
  tx: Tx,
  catalog: Catalog,
  workflow: Workflow,
  definition: Definition,
): Promise<void> {
  if (readerFor(catalog, definition)) await planReading(tx, workflow, bucketOf(definition));
}

/** For a preview: the reading that turning it on would start, if any. */
export async function describeReading(
  { store, catalog }: Context,
  definition: Definition,
  { owner, workspaceId }: Actor,
): Promise<string[]> {
  if (!readerFor(catalog, definition)) return [];
  const isOver = await store.read(
    async (tx) =>
      Boolean((await findWorkflow(tx, workspaceId, definition.workflow_id))?.liveVersion) ||
      (await hasReading(tx, owner.id, bucketOf(definition))),
  );
  const mails = `up to ${count(PAST.mails, "mail")} from the last ${PAST.days} days`;
  return isOver ? [] : [`Once, when you turn it on, read the headers of ${mails}, to suggest rules.`];
}

/** Rewrites the one message about a reading. Only progress starts one. */
async function tell(tx: Tx, workflow: Workflow, text: string, isProgress = false): Promise<void> {
  const subject = `past/${workflow.id}`;
  const { summary, blocks } = plainCard(text);
  const notice = asNotice({ summary, blocks: blocks.map((block) => ({ ...block, shows: [workflow.id] })) });
  if (await noticeAbout(tx, subject)) await replaceNotices(tx, subject, notice);
  else if (isProgress) await send(tx, workflow, { notice, key: subject, subject });
}

async function jobFor(tx: Tx, catalog: Catalog, stored: StoredReading): Promise<Job | undefined> {
  const workflow = await getWorkflow(tx, stored.workflowId);
  const isLive = isOn(workflow) && workflow.deletedAt === null && workflow.ownerId === stored.ownerId;
  const version = isLive ? await getVersion(tx, workflow.id, workflow.liveVersion ?? 0) : undefined;
  const read = version && readerFor(catalog, version.definition);
  if (!version || !read) {
    await moveReading(tx, stored, ENDED);
    await tell(tx, workflow, `I stopped looking for your habits, because ${workflow.name} no longer sorts your mail.`);
    return undefined;
  }
  if ((await openRuns(tx, workflow)).some(({ status }) => status === "running")) {
    await moveReading(tx, stored, { dueAt: tx.now + YIELD_MS });
    return undefined;
  }
  const owner = await getUser(tx, workflow.ownerId);
  const actor = { owner, workspaceId: workflow.workspaceId, accounts: version.bindings?.accounts ?? {} };
  const earlier = stored.state === null ? undefined : tx.vault.open<PastReading>(stored.state);
  return { stored, workflow, version, actor, read, earlier };
}

async function saveStep(tx: Tx, context: Context, job: Job, { reading, pauseMs }: PastStep): Promise<void> {
  const { stored, workflow, version } = job;
  const { total, left } = reading;
  if (pauseMs !== null) {
    const changes = { state: tx.vault.seal(reading), failures: 0, dueAt: tx.now + pauseMs };
    if (!(await moveReading(tx, stored, changes)) || total < WORTH_SHOWING) return;
    const progress = `Looking for habits that could save you questions: ${total - left.length} of ${count(total, "mail")} read.`;
    const bound = `I read only headers, from the last ${PAST.days} days, and change nothing.`;
    return tell(tx, workflow, `${progress} ${bound} ${workflow.name} runs as usual meanwhile.`, true);
  }
  if (!(await moveReading(tx, stored, ENDED))) return;
  const found = await offerHabits(tx, context, workflow, version.definition, reading);
  const outcome = found > 0 ? `found ${count(found, "habit")}` : "found no clear habits. I'll learn from your answers";
  await tell(tx, workflow, `I read the headers of ${count(total, "recent mail")} and ${outcome}.`);
}

async function saveFailure(tx: Tx, { stored, workflow }: Job, error: unknown): Promise<void> {
  const failures = stored.failures + 1;
  const givesUp = failures >= MAX_FAILURES;
  if (!(await moveReading(tx, stored, givesUp ? ENDED : { failures, dueAt: tx.now + failures * RETRY_MS })) || !givesUp)
    return;
  const cause = error instanceof ActionError ? ` ${error.message}` : "";
  await tell(tx, workflow, `I couldn't finish looking for your habits, so I'll learn from your answers.${cause}`);
}

/** Takes one step of one reading. Returns whether one was due. */
export async function readPastDue(context: Context): Promise<boolean> {
  const { store, catalog, log } = context;
  const stored = await store.tx((tx) => takeDueReading(tx, LEASE_MS));
  const job = stored && (await store.tx((tx) => jobFor(tx, catalog, stored)));
  if (!job) return stored !== undefined;
  try {
    const at = { now: context.now(), signal: AbortSignal.timeout(STEP_TIMEOUT_MS) };
    const step = await job.read(job.actor, job.earlier, at);
    await store.tx((tx) => saveStep(tx, context, job, step));
  } catch (err) {
    log[err instanceof ActionError ? "debug" : "error"]({ err }, "A mailbox's past could not be read");
    await store.tx((tx) => saveFailure(tx, job, err));
  }
  return true;
}
