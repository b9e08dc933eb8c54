import { DAY, HOUR, MINUTE } from "../../../common/duration.js";
import { ActionError, isHealthCode, Refusal } from "../../../common/errors.js";
import type { Tx } from "../../../store/store.js";
import { readMemo, writeMemo } from "../../../store/workflows/memos.js";
import { dueForRecheck, listStopped, planNextRecheck } from "../../../store/workflows/stopped.js";
import { lockWorkflow, type Workflow } from "../../../store/workflows/workflows.js";
import type { IssueCode, WorkflowIssue } from "../../../workflow/runs/run.js";
import type { Context } from "../../context.js";
import { versionOf } from "../drafting/drafts.js";
import { needsOf } from "../readiness/needs.js";
import { Blocked } from "../readiness/readiness.js";
import { goOnAfterRepair, provenBindings } from "./activation.js";
import { restateIssue } from "./repair.js";

const MAX_AT_ONCE = 8;
/** Any more get their turn in the usual way. */
const MAX_HASTENED = 1000;
/** A fault that no check can see may have been a passing one. It gets one more try, after this long. */
const SECOND_CHANCE_AFTER_MS = 2 * HOUR;
const SECOND_CHANCE_MEMO = "second_chance";
const SECOND_CHANCE_EVERY_MS = 7 * DAY;

/** The other issues are a person's own doing, or need their judgment. */
function mayPass(code: IssueCode): boolean {
  return isHealthCode(code) || code === "source_stalled" || code === "repeated_failure";
}

function pauseAfter({ code, rechecks = 0 }: WorkflowIssue): number {
  if (!mayPass(code)) return DAY;
  // This recheck is a whole trial run.
  if (code === "repeated_failure") return Math.min(30 * MINUTE * 2 ** rechecks, 6 * HOUR);
  return Math.min(MINUTE * 2 ** rechecks, (code === "source_stalled" ? 5 : 15) * MINUTE);
}

/** A check that passes proves a repair only if it could see the fault. Otherwise the workflow would stop and start for ever. */
async function isConvinced(tx: Tx, id: string, { code, checkFailed, began }: WorkflowIssue): Promise<boolean> {
  if (checkFailed || code === "source_stalled") return true;
  if (code === "repeated_failure" || tx.now - (began?.at ?? 0) < SECOND_CHANCE_AFTER_MS) return false;
  const lastChance = await readMemo(tx, id, SECOND_CHANCE_MEMO);
  if (typeof lastChance === "number" && tx.now - lastChance < SECOND_CHANCE_EVERY_MS) return false;
  await writeMemo(tx, id, SECOND_CHANCE_MEMO, tx.now);
  return true;
}

async function recheckOne(context: Context, stopped: Workflow): Promise<void> {
  const { store } = context;
  const version = await store.tx((tx) => versionOf(tx, stopped, stopped.liveVersion));
  const bindings = await provenBindings(context, stopped, version).catch(async (error: unknown) => {
    if (!(error instanceof Refusal || error instanceof ActionError)) throw error;
    // The same fault is best told in the words of what first met it.
    if (error instanceof Blocked && !error.faults.some(({ code }) => code === stopped.issue?.code))
      await store.tx((tx) => restateIssue(tx, stopped.id, error));
    return undefined;
  });
  await store.tx(async (tx) => {
    const current = await lockWorkflow(tx, stopped);
    const { issue, liveVersion, recheckAt } = current;
    // A person got there first.
    if (!issue || liveVersion !== version.number || issue.began?.at !== stopped.issue?.began?.at) return;
    if (!bindings) await planNextRecheck(tx, current, { ...issue, checkFailed: true }, recheckAt);
    else if (await isConvinced(tx, current.id, issue))
      await goOnAfterRepair(context, tx, current, version, bindings, { unattended: true });
    // More trial runs would only pass too.
    else if (issue.code === "repeated_failure") await planNextRecheck(tx, current, issue, Number.MAX_SAFE_INTEGER);
  });
}

/** Rechecks stopped workflows for their owners. Each is put off first, so that a crash only means a later try. */
export async function recheckStopped(context: Context): Promise<boolean> {
  const due = await context.store.tx(async (tx) => {
    const workflows = await dueForRecheck(tx, MAX_AT_ONCE);
    for (const workflow of workflows) {
      const { issue } = workflow;
      if (!issue) continue;
      await planNextRecheck(
        tx,
        workflow,
        { ...issue, rechecks: (issue.rechecks ?? 0) + 1 },
        tx.now + pauseAfter(issue),
      );
    }
    return workflows;
  });
  await Promise.all(
    due
      .filter(({ issue }) => issue && mayPass(issue.code))
      .map((workflow) =>
        recheckOne(context, workflow).catch((err: unknown) =>
          context.log.error({ err, workflow: workflow.id }, "A stopped workflow could not be rechecked"),
        ),
      ),
  );
  return due.length > 0;
}

/** An admin has just saved settings that work, so whatever stopped for want of that service is rechecked now. */
export function recheckUsersOf(context: Context, service: string): Promise<void> {
  return context.store.tx(async (tx) => {
    for (const stopped of await listStopped(tx, MAX_HASTENED)) {
      const workflow = await lockWorkflow(tx, stopped);
      const { issue, liveVersion } = workflow;
      if (!issue || !isHealthCode(issue.code)) continue;
      const needs = needsOf(context, (await versionOf(tx, workflow, liveVersion)).definition);
      const isUser = needs.some(({ of: { integration, needsModel } }) =>
        service === "model"
          ? needsModel || integration.usesModel
          : [integration, ...(integration.providers ?? [])].some(({ name }) => name === service),
      );
      // New values are proof enough for a rejected key, which a recheck may not be able to see.
      const checkFailed = issue.checkFailed || issue.code === "connection_lost";
      if (isUser) await planNextRecheck(tx, workflow, { ...issue, checkFailed }, tx.now);
    }
  });
}
