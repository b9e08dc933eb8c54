import { DAY, HOUR } from "../../common/duration.js";
import { toInstant, toWall } from "../../common/wall-clock.js";
import { dayOf } from "../../schedule/calendar.js";
import { nextFire } from "../../schedule/next-fire.js";
import type { User } from "../../store/people/users.js";
import { type Resting, workflowsAsking } from "../../store/questions/waiting.js";
import type { Tx } from "../../store/store.js";
import { readMemo, writeMemo } from "../../store/workflows/memos.js";
import { findVersion } from "../../store/workflows/versions.js";
import { getWorkflow } from "../../store/workflows/workflows.js";
import { timingOf } from "../../workflow/format/definition.js";

export const MORNING = 9 * HOUR;
/** Under a day, so that a question from yesterday morning is in this morning's reminder. */
export const MIN_AGE_MS = 20 * HOUR;
const MEMO = "reminded";

async function remindedAt(tx: Tx, workflowId: string): Promise<number> {
  const at = await readMemo(tx, workflowId, MEMO);
  return typeof at === "number" && at <= tx.now + DAY ? at : 0;
}

export function noteReminded(tx: Tx, workflowId: string): Promise<void> {
  return writeMemo(tx, workflowId, MEMO, tx.now);
}

export async function wasRemindedToday(tx: Tx, workflowId: string, timezone: string): Promise<boolean> {
  return dayOf(toWall(await remindedAt(tx, workflowId), timezone)) === dayOf(toWall(tx.now, timezone));
}

/**
 * A person's scheduled workflows remind them as they run, so the morning's reminder leaves those `resting`.
 * It speaks only for the `early` ones, whose runs today were all before 9:00 and had nothing to say.
 */
export async function scheduledAskers(
  tx: Tx,
  { id, timezone }: Pick<User, "id" | "timezone">,
): Promise<{ resting: Resting[]; early: string[] }> {
  const midnight = Math.floor(toWall(tx.now, timezone) / DAY) * DAY;
  const today = (time: number): number => toInstant(midnight + time, timezone);
  const resting: Resting[] = [];
  const early: string[] = [];
  for (const workflowId of await workflowsAsking(tx, id)) {
    const { liveVersion, nextRunAt, status } = await getWorkflow(tx, workflowId);
    const live = liveVersion === null ? undefined : await findVersion(tx, workflowId, liveVersion);
    const timing = live && timingOf(live.definition);
    if (!timing) continue;
    const firstFrom = (time: number): number => nextFire(timing, today(time) - 1) ?? Infinity;
    const ranEarly = status === "active" && firstFrom(0) < today(MORNING) && firstFrom(MORNING) >= today(DAY);
    if (ranEarly && !(await wasRemindedToday(tx, workflowId, timezone))) early.push(workflowId);
    else {
      const askedAfter = (await remindedAt(tx, workflowId)) - MIN_AGE_MS;
      resting.push({ workflowId, askedAfter, expiringBy: Math.min(today(DAY + MORNING), nextRunAt ?? Infinity) });
    }
  }
  return { resting, early };
}
