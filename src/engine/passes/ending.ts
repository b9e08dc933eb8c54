import { DAY, MINUTE, SECOND } from "../../common/duration.js";
import { send, touch } from "../../store/messages/outbox.js";
import { sendForRun } from "../../store/messages/run-messages.js";
import { cancelCanvasses, hasUnreadCanvass } from "../../store/questions/canvasses.js";
import { hasUnreadAnswers, pendingGates, settleGate } from "../../store/questions/gates.js";
import { releaseClaims } from "../../store/runs/claims.js";
import { stopRun, wakeRun } from "../../store/runs/queue.js";
import type { Run } from "../../store/runs/runs.js";
import { tellNoticedIn } from "../../store/runs/watched.js";
import type { Tx } from "../../store/store.js";
import { findOneOff } from "../../store/workflows/one-offs.js";
import { getVersion } from "../../store/workflows/versions.js";
import { getWorkflow } from "../../store/workflows/workflows.js";
import { outlineOf } from "../../workflow/analysis/outline.js";
import { type Definition, limitsOf } from "../../workflow/format/definition.js";
import type { Address } from "../../workflow/runs/notices.js";
import { isFollowUp } from "../agent/conversation.js";
import { carryOn, passOverUntaken } from "../capacity/backlog.js";
import { callNext, mayBeOvertaken } from "../capacity/line.js";
import { ALREADY_HANDLED } from "../items/handling.js";
import { announceQuestions } from "../questions/announce.js";
import { remindWithRun } from "../questions/reminding.js";
import { reportFault } from "../recovery/faults.js";
import { handOverHalfDone } from "../recovery/half-done.js";
import { isSwitchedOff, TURNED_OFF } from "../switched-off.js";
import type { Outcome, Parked } from "./outcome.js";
import type { Pass } from "./pass.js";

/** A question is not held back for another item whose next attempt is further off than this. */
const MAX_HOLD_MS = MINUTE;
/** How soon a run looks again at a wait that only a doubted leap of the clock has ended. */
const DOUBT_PAUSE_MS = 30 * SECOND;

export async function park(pass: Pass, { wakeAt, busy }: Parked): Promise<void> {
  const { run, definition } = pass;
  const firstWait = !busy && !run.waited;
  if (!busy) await carryOn(pass, false);
  // While the automatic part is still going, questions are held back so that they arrive as one notification.
  const stalled = (wakeAt ?? 0) - pass.runtime.now() > MAX_HOLD_MS;
  const leavesLine = !run.waited && (!busy || (stalled && mayBeOvertaken(pass)));
  const waited = run.waited || leavesLine;
  const isInDoubt = wakeAt !== null && wakeAt <= pass.runtime.now() && wakeAt > pass.runtime.sureNow();
  const dueAt = isInDoubt ? pass.runtime.now() + DOUBT_PAUSE_MS : wakeAt;
  Object.assign(run, { status: busy ? "running" : "waiting", dueAt, lease: null, waited });
  await pass.commit(async (tx) => {
    if (leavesLine) await callNext(tx, run);
    if (!busy && wakeAt !== null && (await isSwitchedOff(tx, run))) return void (await cancelRun(tx, run, TURNED_OFF));
    const asked = (run.waited || stalled) && (await announceQuestions(tx, run));
    if (asked || (run.waited && hasItems(run))) await postDigest(tx, run, definition);
    else await touch(tx, run.id);
    if (firstWait && run.replyTo && !asked) await tellResult(tx, run, run.replyTo);
    else if (run.note !== pass.earlierNote && !run.dryRun) await reportFault(tx, run, pass.metOutage);
    if (leavesLine) await remindWithRun(tx, run);
    if ((await hasUnreadAnswers(tx, run.id)) || (await hasUnreadCanvass(tx, run.id))) await wakeRun(tx, run.id);
  });
}

export async function finish(pass: Pass, outcome: Exclude<Outcome, Parked>): Promise<void> {
  const { run, definition, runtime } = pass;
  const failed = outcome.kind === "failed" || (outcome.kind === "stopped" && outcome.cause !== "already_handled");
  if (!failed) passOverUntaken(pass);
  await carryOn(pass, failed);
  const finishedAt = runtime.now();
  run.status = failed ? "failed" : run.setbacks > 0 ? "partial_success" : "success";
  // The run's summary counts repeats, and says why each is one.
  const repeated = outcome.kind === "stopped" && outcome.error === ALREADY_HANDLED.error;
  if (outcome.kind !== "done" && !repeated) run.note = outcome.error;
  const rejected = outcome.kind === "stopped" && outcome.cause === "rejected";
  Object.assign(run, { rejected, dueAt: null, lease: null, finishedAt, purgeAt: purgeTime(finishedAt, definition) });

  await pass.commit(async (tx) => {
    if (failed) await letGo(tx, run);
    if (!run.waited) await callNext(tx, run);
    if (run.reportedWith) await touch(tx, run.reportedWith);
    const sorts = outlineOf(definition).all.some(({ kind }) => kind === "classify");
    const reports = hasItems(run) && !(await isCoveredByIssue(tx, run));
    if (reports || (!sorts && !failed && !repeated && run.note === null)) await postDigest(tx, run, definition);
    else if (run.waited) await touch(tx, run.id);

    const fault = run.status !== "success" && run.note !== pass.earlierNote && !rejected && !isExplained(run, outcome);
    const isNews = (!run.waited && !pass.answered) || fault;
    if (run.replyTo && (isNews || (!rejected && (await findOneOff(tx, run.workflowId)))))
      await tellResult(tx, run, run.replyTo);
    else if (fault && !run.dryRun) await reportFault(tx, run, pass.metOutage);
    if (!run.waited) await remindWithRun(tx, run);
  }, endsQuietly(pass));
}

/** Nobody is told, and no other run waits for it. */
function endsQuietly({ run, definition }: Pass): boolean {
  const isAwaited = run.startKind === "schedule" || run.waited || run.replyTo || run.reportedWith;
  return run.status === "success" && !isAwaited && !definition.completion;
}

/** False when the run had already ended. */
export async function cancelRun(tx: Tx, run: Run, note: string): Promise<boolean> {
  const { definition } = await getVersion(tx, run.workflowId, run.version);
  const stopped = await stopRun(tx, run.id, { note, purgeAt: purgeTime(tx.now, definition) });
  if (!stopped) return false;
  await letGo(tx, stopped);
  await touch(tx, run.id);
  return true;
}

/** A correction that got to its end has sent its own account of what failed, with a button to try again. */
function isExplained({ startKind }: Run, outcome: Outcome): boolean {
  return (
    startKind === "correction" && (outcome.kind === "done" || (outcome.kind === "failed" && outcome.reported === true))
  );
}

function purgeTime(finishedAt: number, definition: Definition): number {
  return finishedAt + limitsOf(definition).retain_days * DAY;
}

function hasItems({ counts }: Run): boolean {
  return Object.values(counts).some((amount) => amount > 0);
}

/** Every item failed on the fault that stopped the workflow, and its owner has that message already. */
async function isCoveredByIssue(tx: Tx, { counts, note, waited, workflowId }: Run): Promise<boolean> {
  const onlyFailed = Object.entries(counts).every(([disposition, amount]) => disposition === "failed" || amount === 0);
  return onlyFailed && !waited && (await getWorkflow(tx, workflowId)).issue?.message === note;
}

async function letGo(tx: Tx, run: Run): Promise<void> {
  for (const gate of await pendingGates(tx, run.id)) await settleGate(tx, gate, { status: "cancelled" });
  await cancelCanvasses(tx, run.id);
  await releaseClaims(tx, run.id);
  await handOverHalfDone(tx, run);
}

async function postDigest(tx: Tx, run: Run, { completion }: Definition): Promise<void> {
  if (!completion || run.dryRun || isFollowUp(run) || run.startKind === "correction") return;
  const { notify, channel } = completion;
  await tellNoticedIn(tx, run);
  const notice = { kind: "digest", runId: run.id } as const;
  if (notify === "sns") {
    // A topic cannot be edited, so a run that waited publishes once more when it ends.
    return send(tx, run, { notice, key: `digest/${run.id}/${run.finishedAt ?? ""}`, to: { target: "sns", channel } });
  }
  const inSlack: Address = channel ? { target: "slack", channel } : { target: "owner" };
  const to: Address = notify === "console" ? { target: "local" } : inSlack;
  await sendForRun(tx, run, { notice, key: `digest/${run.id}`, subject: run.id, to });
}

function tellResult(tx: Tx, run: Run, to: Address): Promise<void> {
  return send(tx, run, { notice: { kind: "run_result", runId: run.id }, to });
}
