import { MINUTE } from "../common/duration.js";
import { nextFire } from "../schedule/next-fire.js";
import type { Timing } from "../schedule/timing.js";
import { BEFORE_RESTORE } from "../store/database/replaced.js";
import { send } from "../store/messages/outbox.js";
import { tellSkipped } from "../store/messages/skip-notices.js";
import { isWorking } from "../store/runs/queue.js";
import { createRun, lastSlotRunAt } from "../store/runs/runs.js";
import type { Store, Tx } from "../store/store.js";
import { findEvent } from "../store/workflows/events.js";
import { dueWorkflows, takeSlot } from "../store/workflows/timetable.js";
import { type LiveWorkflow, listActive, updateWorkflow, type Workflow } from "../store/workflows/workflows.js";
import { timingOf } from "../workflow/format/definition.js";
import { accept } from "./inbox.js";
import { closedUntil, keepsBack, onSince, tellNotStarted } from "./past.js";

/** A slot that starts within this long is late. After that it was missed. */
const GRACE_MS = 2 * MINUTE;
export const MAX_COUNTED_SLOTS = 1000;

/** Starts a run for each workflow that is due, and returns how many were. */
export function fireDueSchedules(store: Store, limit: number, hasLeapt = false): Promise<number> {
  return store.tx(async (tx) => {
    const due = await dueWorkflows(tx, limit);
    for (const live of due) await fire(tx, live, hasLeapt);
    return due.length;
  });
}

/** After the clock has gone back, the slots that it had passed lie ahead again. One that did run keeps its key. */
export async function rewindSchedules(tx: Tx): Promise<void> {
  for (const { workflow, definition } of await listActive(tx)) {
    const timing = timingOf(definition);
    const nextRunAt = timing
      ? nextFire(timing, Math.max(tx.now - GRACE_MS, Math.min(workflow.createdAt, tx.now)))
      : null;
    if (nextRunAt !== null && nextRunAt < (workflow.nextRunAt ?? Infinity))
      await updateWorkflow(tx, workflow, { nextRunAt });
  }
}

/** A slow clock may have left the schedule at a slot that was dealt with long ago, or that came while it was off. */
async function firstOwed(tx: Tx, timing: Timing, live: LiveWorkflow): Promise<number | null> {
  const { id, nextRunAt, createdAt } = live.workflow;
  const due = nextRunAt ?? tx.now;
  if (tx.now - due <= GRACE_MS) return due;
  const lastRun = (await lastSlotRunAt(tx, id)) ?? Math.min(createdAt - 1, tx.now);
  const starts = [(await onSince(tx, id)) ?? 0, await closedUntil(tx, live)].filter((at) => at <= tx.now);
  const settledUntil = Math.max(lastRun, ...starts.map((at) => at - 1));
  return due > settledUntil ? due : nextFire(timing, settledUntil);
}

export function passedSlots(timing: Timing, first: number | null, now: number): number[] {
  const slots: number[] = [];
  for (let slot: number | null = first; slot !== null && slot <= now; slot = nextFire(timing, slot)) {
    if (slots.push(slot) === MAX_COUNTED_SLOTS) break;
  }
  return slots;
}

/** Counting stops at a limit, so after a long outage the newest slot is found by looking back from now. */
function latestSlot(timing: Timing, counted: number[], now: number): number {
  const last = counted.at(-1) ?? now;
  for (let span = MINUTE; counted.length === MAX_COUNTED_SLOTS && now - span / 2 > last; span *= 2) {
    const slot = nextFire(timing, now - span);
    if (slot !== null && slot <= now) return latestSlot(timing, passedSlots(timing, slot, now), now);
  }
  return last;
}

/** A clock that has been wrong passes some slots a second time. */
export async function neverRun(tx: Tx, workflow: Workflow, slots: number[]): Promise<number[]> {
  const unrun: number[] = [];
  for (const slot of slots) if (!(await findEvent(tx, workflow.id, `slot/${slot}`))) unrun.push(slot);
  return unrun;
}

async function fire(tx: Tx, live: LiveWorkflow, byLeap: boolean): Promise<void> {
  const { workflow, definition } = live;
  const timing = timingOf(definition);
  if (!(await takeSlot(tx, workflow, timing ? nextFire(timing, tx.now) : null)) || !timing) return;

  const slots = passedSlots(timing, await firstOwed(tx, timing, live), tx.now);
  if (slots.length === 0) return;
  const latest = latestSlot(timing, slots, tx.now);
  const key = `slot/${latest}`;
  if (await keepsBack(tx, live, key, latest)) return;
  const onTime = tx.now - latest <= GRACE_MS;
  const catchesUp = timing.missed !== "skip";
  const passed = slots.filter((slot) => !onTime || slot !== latest);
  const unrun = await neverRun(tx, workflow, passed);
  const [missed, firstAt = tx.now] = [unrun.length, unrun[0]];
  const working = await isWorking(tx, workflow);
  if (missed > 0) {
    await send(tx, workflow, {
      notice: {
        kind: "missed",
        workflowId: workflow.id,
        slots: missed,
        firstAt,
        caughtUp: catchesUp && !working,
        byLeap,
      },
    });
  }
  if (!onTime && !catchesUp) return;

  const details = { scheduled_for: new Date(latest).toISOString() };
  const earlier = await findEvent(tx, workflow.id, key);
  if (earlier?.source === BEFORE_RESTORE) {
    const why = `That run had already started before the restore, while my clock was wrong. Say “run ${workflow.name}” if you want it again.`;
    return tellNotStarted(tx, workflow, latest, why);
  }
  if (working && !earlier) {
    const skipped = { status: "cancelled", note: "Skipped, because the previous run was still working." } as const;
    const trigger = { type: timing.type, ...details };
    await createRun(tx, workflow, {
      ...skipped,
      version: workflow.liveVersion ?? 0,
      startKind: "schedule",
      trigger,
      dueAt: null,
      finishedAt: tx.now,
    });
    const text = `${workflow.name} skipped a run, because the one before it was still working. If this keeps happening, run it less often.`;
    if (missed === 0) await tellSkipped(tx, { ...workflow, workflowId: workflow.id }, { cause: "slot", text });
    return;
  }
  await accept(tx, live, { kind: "schedule", source: "schedule", key, payload: null, details });
}
