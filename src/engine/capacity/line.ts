import { MINUTE } from "../../common/duration.js";
import { firstInLine, wakeRun } from "../../store/runs/queue.js";
import type { Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { outlineOf } from "../../workflow/analysis/outline.js";
import type { Parked } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";

/** The run ahead wakes the next. This is for when it is cancelled instead. */
const LOOK_AGAIN_MS = MINUTE;

/** A slot waits behind an earlier one that is still trying, since each goes on from where the last left off. */
export async function waitInLine({ run, runtime }: Pass): Promise<Parked | undefined> {
  if (run.startKind !== "schedule" || run.waited) return undefined;
  const first = await runtime.store.tx((tx) => firstInLine(tx, run.workflowId));
  return first === run.id ? undefined : { kind: "parked", wakeAt: runtime.now() + LOOK_AGAIN_MS, busy: true };
}

/** Once a run has sorted its items it holds claims on them, and one that is stuck need not keep later runs back. */
export function mayBeOvertaken({ run, definition, journal }: Pass): boolean {
  return (
    run.startKind === "schedule" &&
    outlineOf(definition).all.some(({ id, kind }) => kind === "classify" && journal.get(id)?.status === "success")
  );
}

/** Call it when a run has left the line, by ending or by waiting. */
export async function callNext(tx: Tx, run: Run): Promise<void> {
  const next = run.startKind === "schedule" ? await firstInLine(tx, run.workflowId) : undefined;
  if (next) await wakeRun(tx, next);
}
