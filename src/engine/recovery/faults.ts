import { DAY, HOUR } from "../../common/duration.js";
import { sendForRun } from "../../store/messages/run-messages.js";
import { listAsFailed } from "../../store/runs/failures.js";
import { recentRuns } from "../../store/runs/listing.js";
import { findRetryOf, findRun, type Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { readMemo, writeMemo } from "../../store/workflows/memos.js";
import { flagWorkflow } from "../../store/workflows/stopped.js";
import { lockWorkflow } from "../../store/workflows/workflows.js";

const FAILURES_BEFORE_STOPPING = 5;
const MEMO = "failures";

/** A workflow's newest message about failed runs. */
type Report = { first: string; beganAt: number; lastAt: number; note: string | null };

/** An edit notifies nobody, so a failure joins the last message only while it is plainly more of the same. */
async function reportToJoin(tx: Tx, run: Run, isChronic: boolean): Promise<Report | undefined> {
  const report = (await readMemo(tx, run.workflowId, MEMO)) as Report | undefined;
  const first = report && (await findRun(tx, report.first));
  if (!report || !first || (await findRetryOf(tx, first))) return undefined;
  const isSameFault = report.note === run.note;
  const isRecent = tx.now - report.beganAt < DAY && (isSameFault || tx.now - report.lastAt < HOUR);
  return isRecent || (isSameFault && isChronic) ? report : undefined;
}

/**
 * One message lists the runs that meet a fault. A fault that keeps coming stops the workflow, unless it is an outage,
 * which ends by itself.
 */
export async function reportFault(tx: Tx, run: Run, isOutage: boolean): Promise<void> {
  const { workflowId, note } = run;
  const { issue } = await lockWorkflow(tx, { id: workflowId });
  if (issue?.code !== "repeated_failure" && issue?.message.endsWith(note ?? "")) return;

  const recent = await recentRuns(tx, workflowId, FAILURES_BEFORE_STOPPING, ["success", "partial_success", "failed"]);
  const unattended = recent.filter(
    ({ status, startKind }) => status === "failed" && (startKind === "schedule" || startKind === "event"),
  );
  if (unattended.length === FAILURES_BEFORE_STOPPING && !isOutage) {
    const message = `Its last ${FAILURES_BEFORE_STOPPING} runs failed. ${note}`;
    await flagWorkflow(tx, workflowId, { code: "repeated_failure", message });
  }
  const previous = recent.find(({ id }) => id !== run.id);
  const isChronic = run.startKind === "schedule" && !isOutage && previous?.note === note;
  const { first, beganAt } = (await reportToJoin(tx, run, isChronic)) ?? { first: run.id, beganAt: tx.now };
  await writeMemo(tx, workflowId, MEMO, { first, beganAt, lastAt: tx.now, note } satisfies Report);
  await listAsFailed(tx, run, first);
  await sendForRun(tx, run, { notice: { kind: "failures", runId: first }, key: `failures/${first}`, subject: first });
}
