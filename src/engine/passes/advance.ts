import { ActionError, messageOf, StoreUnavailable } from "../../common/errors.js";
import { restoredAt } from "../../store/database/restored.js";
import { countPending } from "../../store/questions/gates.js";
import { type Entry, entriesIn } from "../../store/runs/journal.js";
import { LeaseLost } from "../../store/runs/leases.js";
import { recentRuns } from "../../store/runs/listing.js";
import { getRun, type Run, withTrigger } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { getVersion, type Version } from "../../store/workflows/versions.js";
import { outlineOf } from "../../workflow/analysis/outline.js";
import { AGENT_ACTION } from "../../workflow/format/agent-task.js";
import { holds } from "../../workflow/values/comparison.js";
import { followUpOf, isFollowUp } from "../agent/conversation.js";
import { SMALL_RUN_BYTES } from "../capacity/allowance.js";
import { waitInLine } from "../capacity/line.js";
import { runCorrection } from "../correction/run.js";
import { deliverAnswers } from "../questions/ask.js";
import type { CrashGuard } from "../recovery/crashes.js";
import type { Runtime } from "../runtime.js";
import { isSwitchedOff, TURNED_OFF } from "../switched-off.js";
import { cancelRun, finish, park } from "./ending.js";
import { isFinished } from "./journal.js";
import { done, type Failed, failed, LimitReached, type Outcome, Paused } from "./outcome.js";
import { CommitRefused, type Interrupts, Pass } from "./pass.js";
import { topScope } from "./scope.js";
import { walk } from "./walk.js";

export interface Leased {
  run: Run;
  version: Version;
  /** Undefined for a run that is large, or that crashed, whose data is read once its turn has come. */
  entries: Entry[] | undefined;
  /** Its workflow is off, and its last question closed without an answer. */
  isAbandoned?: boolean;
}

/** Reads what each pass starts from. Call it in the transaction that leased the runs. */
export async function openRuns(tx: Tx, runs: Run[]): Promise<Leased[]> {
  const versions = new Map<string, Version>();
  const opened: Leased[] = [];
  for (const run of runs) {
    const key = `${run.workflowId}/${run.version}`;
    const version = versions.get(key) ?? (await getVersion(tx, run.workflowId, run.version));
    versions.set(key, version);
    const waitsItsTurn = run.bytes > SMALL_RUN_BYTES || run.crashes > 0;
    opened.push(waitsItsTurn ? { run, version, entries: undefined } : await read(tx, run, version));
  }
  return opened;
}

async function read(tx: Tx, stored: Run, version: Version): Promise<Leased & { entries: Entry[] }> {
  const run = await withTrigger(tx, stored);
  if (run.passes === 1 && !run.rootRunId) {
    return { run: { ...run, lastSuccessAt: await lastSuccess(tx, run, version) }, version, entries: [] };
  }
  const answers = await deliverAnswers(tx, run.id);
  const entries = await entriesIn(tx, run.id, "");
  const lastSuccessAt = entries.length > 0 ? run.lastSuccessAt : await lastSuccess(tx, run, version);
  // The next slot looks back to this one's start, so one that has got nowhere yet starts now.
  const startedAt = run.startKind === "schedule" && !run.waited && !entries.some(isFinished) ? tx.now : run.startedAt;
  const unanswered = answers.length > 0 && answers.every(({ status }) => status === "expired");
  const isAbandoned = unanswered && (await isSwitchedOff(tx, run)) && (await countPending(tx, run.id)) === 0;
  return { run: { ...run, lastSuccessAt, startedAt }, version, entries, isAbandoned };
}

/** Replies to an agent are runs too, but they cover no new ground. */
const RUNS_SEARCHED = 50;

const readsLastSuccess = new WeakMap<object, boolean>();

async function lastSuccess(tx: Tx, run: Run, { definition }: Version): Promise<number | null> {
  // The rest of a backlog covers the period that its first run did.
  if (run.skips?.carriedOn) return run.lastSuccessAt;
  if (!readsLastSuccess.has(definition)) {
    readsLastSuccess.set(definition, /last_success_at|"agent\.run"/.test(JSON.stringify(definition)));
  }
  if (!readsLastSuccess.get(definition)) return null;
  const recent = await recentRuns(tx, run.workflowId, RUNS_SEARCHED, ["success", "partial_success"]);
  const last = recent.find((earlier) => !isFollowUp(earlier) && (earlier.startedAt ?? 0) <= tx.now)?.startedAt ?? null;
  const restored = await restoredAt(tx, run.workflowId);
  return restored === undefined ? last : Math.max(restored, last ?? 0);
}

/** Takes a leased run as far as it can go, and gives up its lease. */
export async function advance(
  runtime: Runtime,
  leased: Leased,
  interrupts: Interrupts & { crashes: CrashGuard },
  leaseMs: number,
): Promise<void> {
  if (leased.isAbandoned) return void (await runtime.store.tx((tx) => cancelRun(tx, leased.run, TURNED_OFF)));
  const pass = new Pass(runtime, leased.run, leased.version, interrupts, leaseMs);
  if (leased.entries) pass.journal.load(leased.entries);
  try {
    const outcome = await interrupts.crashes.around(pass, () => walkFromTop(pass, leased));
    await (outcome.kind === "parked" ? park(pass, outcome) : finish(pass, outcome));
  } catch (error) {
    if (!(error instanceof CommitRefused)) throw error;
    // Resuming would meet the same refusal for ever, so the run fails from its last saved state.
    const saved = await runtime.store.tx((tx) => getRun(tx, leased.run.id));
    const { lease, trigger } = leased.run;
    const last = new Pass(runtime, { ...saved, lease, trigger }, leased.version, interrupts, leaseMs);
    await finish(last, internalFailure(pass, error));
  } finally {
    pass.allowance.release();
  }
}

async function loadInTurn(pass: Pass, version: Version): Promise<void> {
  if (!pass.allowance.hasRoom()) await pass.waitForRoom();
  const { run, entries, isAbandoned } = await pass.commit(async (tx) => {
    const leased = await read(tx, pass.run, version);
    if (leased.isAbandoned) await cancelRun(tx, leased.run, TURNED_OFF);
    return leased;
  });
  if (isAbandoned) throw new LeaseLost();
  Object.assign(pass.run, { trigger: run.trigger, lastSuccessAt: run.lastSuccessAt, startedAt: run.startedAt });
  pass.journal.load(entries);
}

function internalFailure({ runtime, run }: Pass, error: unknown): Failed {
  runtime.log.error({ err: error, run: run.id }, "A run failed unexpectedly");
  return failed(`Errand hit an internal error: ${messageOf(error)}`);
}

async function walkFromTop(pass: Pass, { entries, version }: Leased): Promise<Outcome> {
  const { definition, run, runtime } = pass;
  try {
    if (!entries) await loadInTurn(pass, version);
    if (run.startKind === "correction") return await runCorrection(pass);
    const inLine = await waitInLine(pass);
    if (inLine) return inLine;
    const scope = await topScope(pass);
    const followUp = followUpOf(pass);
    if (followUp) {
      const step = outlineOf(definition).byId.get(followUp.step);
      const isAgent = step?.kind === "action" && step.action === AGENT_ACTION;
      return isAgent ? await walk(pass, scope, [step]) : failed("The step that this replied to has been removed.");
    }
    if (definition.trigger.filter && !holds(definition.trigger.filter, scope.roots)) {
      run.note = "Nothing to do: it didn't pass the trigger's filter.";
      return done();
    }
    return await walk(pass, scope, outlineOf(definition).roots);
  } catch (error) {
    if (error instanceof LeaseLost || error instanceof StoreUnavailable || error instanceof CommitRefused) throw error;
    if (error instanceof Paused) return { kind: "parked", wakeAt: runtime.now(), busy: true };
    if (error instanceof LimitReached || error instanceof ActionError) return failed(error.message);
    return internalFailure(pass, error);
  }
}
