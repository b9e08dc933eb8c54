/** A slow clock shows the past again. What fell due then was handled, or came while the workflow was off. */

import { z } from "zod";
import { DAY } from "../common/duration.js";
import { contentHash } from "../common/json.js";
import { called } from "../common/words.js";
import { describeInstant } from "../schedule/wording.js";
import { tellSkipped } from "../store/messages/skip-notices.js";
import { getUser } from "../store/people/users.js";
import type { Tx } from "../store/store.js";
import { findEvent } from "../store/workflows/events.js";
import { readMemo, writeMemo } from "../store/workflows/memos.js";
import { getVersion } from "../store/workflows/versions.js";
import { isOn, type LiveWorkflow, listEverLive, type Workflow } from "../store/workflows/workflows.js";

const ON_SINCE = "schedule/on-since";
const CLOSED = "schedule/closed";
/** A clock that stays back for this long was probably wrong before, and is right now. */
const BELIEVED_AFTER_MS = DAY;

const closedSchema = z.object({ from: z.number(), until: z.number(), trigger: z.string() });

/** No correction of the clock moves this time, so it still holds when a slow clock has come back. */
export function noteOnSince(tx: Tx, workflowId: string, at: number): Promise<void> {
  return writeMemo(tx, workflowId, ON_SINCE, at);
}

export async function onSince(tx: Tx, workflowId: string): Promise<number | undefined> {
  const at = await readMemo(tx, workflowId, ON_SINCE);
  return typeof at === "number" ? at : undefined;
}

/** Nothing that is due before this time may start. A trigger that was set after the clock went back has no past. */
export async function closedUntil(tx: Tx, { workflow, definition }: LiveWorkflow): Promise<number> {
  const closed = closedSchema.safeParse(await readMemo(tx, workflow.id, CLOSED)).data;
  if (closed?.trigger !== contentHash(definition.trigger)) return 0;
  return tx.now < closed.from + BELIEVED_AFTER_MS || tx.now >= closed.until ? closed.until : 0;
}

/** The clock has gone back from `reached`. Since a workflow last went on, the keys of its events prevent repeats. */
export async function closePast(tx: Tx, reached: number, madeBefore: number): Promise<void> {
  for (const live of await listEverLive(tx)) {
    const { id, createdAt, liveVersion } = live.workflow;
    if (createdAt >= madeBefore) continue;
    const version = await getVersion(tx, id, liveVersion ?? 0);
    const wentOn = isOn(live.workflow) ? Math.max((await onSince(tx, id)) ?? 0, version.createdAt) : reached;
    const until = Math.max(Math.min(wentOn, reached), await closedUntil(tx, live));
    await writeMemo(tx, id, CLOSED, { from: tx.now, until, trigger: contentHash(live.definition.trigger) });
  }
}

export async function tellNotStarted(tx: Tx, workflow: Workflow, dueAt: number, why: string): Promise<void> {
  const when = describeInstant(dueAt, (await getUser(tx, workflow.ownerId)).timezone, tx.now);
  const text = `${called(workflow.name)} skipped what was due on ${when}. ${why}`;
  await tellSkipped(tx, { ...workflow, workflowId: workflow.id }, { cause: "clock", text });
}

/** The clock may be right after all, so the owner is told of what this keeps back. */
export async function keepsBack(tx: Tx, live: LiveWorkflow, key: string, dueAt: number): Promise<boolean> {
  const { workflow } = live;
  const until = await closedUntil(tx, live);
  if (dueAt >= until) return false;
  if (await findEvent(tx, workflow.id, key)) return true;
  const cause =
    "My clock went back to before this was last turned on or changed, and I don't want to do anything twice.";
  const outlook =
    tx.now < until ? " I'll go on when it has caught up, or in a day at most. Ask your admin to check it." : "";
  await tellNotStarted(tx, workflow, dueAt, `${cause}${outlook} If this was new, see to it yourself.`);
  return true;
}
