/** A workflow that starts or catches up under a fast clock begins in the future, and passes over what is due before. */

import { describeDuration, MINUTE } from "../common/duration.js";
import { called } from "../common/words.js";
import { nextFire } from "../schedule/next-fire.js";
import { describeInstant } from "../schedule/wording.js";
import { send } from "../store/messages/outbox.js";
import { getUser } from "../store/people/users.js";
import type { Tx } from "../store/store.js";
import { readMemo, writeMemo } from "../store/workflows/memos.js";
import { getVersion } from "../store/workflows/versions.js";
import type { Watcher } from "../store/workflows/watchers.js";
import { isOn, type LiveWorkflow, listEverLive } from "../store/workflows/workflows.js";
import type { EventTraits } from "../workflow/catalog/event-source.js";
import { timingOf } from "../workflow/format/definition.js";
import { onSince } from "./past.js";
import { neverRun, passedSlots } from "./scheduler.js";

const BY_CLOCK = "watch/by-clock";
const MAX_STRETCHES = 50;

/** A clock that was fast `by` this much, at most `since` it showed that time. */
interface FastSpell {
  since: number;
  by: number;
  returnedTo: number;
}

/** A time for which a workflow relied on our own clock to find what happened. With no end, it always does. */
type Stretch = [from: number, to: number | null];

async function stretchesOf(tx: Tx, workflowId: string): Promise<Stretch[]> {
  return ((await readMemo(tx, workflowId, BY_CLOCK)) ?? []) as Stretch[];
}

export async function noteByClock(tx: Tx, workflowId: string, stretch: Stretch): Promise<void> {
  await writeMemo(tx, workflowId, BY_CLOCK, [...(await stretchesOf(tx, workflowId)), stretch].slice(-MAX_STRETCHES));
}

/** From its first poll on, most sources go by their service's own times and ids. */
export async function noteFirstPoll(tx: Tx, { workflowId, createdAt }: Watcher, source: EventTraits): Promise<void> {
  if (source.goesByClock) await noteByClock(tx, workflowId, [createdAt, null]);
  else if (tx.now - createdAt > MINUTE) await noteByClock(tx, workflowId, [createdAt, tx.now]);
}

/** The true times between which it may have passed over something. */
async function blindSpan(tx: Tx, live: LiveWorkflow, { since, by, returnedTo }: FastSpell): Promise<number[]> {
  const { id, liveVersion } = live.workflow;
  const timing = timingOf(live.definition);
  const starts = timing && [(await onSince(tx, id)) ?? 0, (await getVersion(tx, id, liveVersion ?? 0)).createdAt];
  const times = (starts?.map((at): Stretch => [at, null]) ?? (await stretchesOf(tx, id)))
    .filter(([start]) => start >= since && (start < returnedTo || start > tx.now))
    .flatMap(([start, end]) => [start - by, Math.min(start, returnedTo, (end ?? Infinity) - by)]);
  if (times.length === 0) return [];
  const [from, to] = [Math.min(...times), Math.max(...times)];
  const unrun = timing && (await neverRun(tx, live.workflow, passedSlots(timing, nextFire(timing, from), to)));
  return unrun?.length === 0 ? [] : [from, to];
}

/** It is too late to run those, and a clock that has gone slow looks the same, so the owners are left to look. */
export async function tellPassedOver(tx: Tx, spell: FastSpell): Promise<void> {
  for (const live of await listEverLive(tx)) {
    const { id: workflowId, name, ownerId } = live.workflow;
    const span = isOn(live.workflow) ? await blindSpan(tx, live, spell) : [];
    if (span.length === 0) continue;
    const { timezone } = await getUser(tx, ownerId);
    const [from, to] = span.map((at) => describeInstant(at, timezone, tx.now));
    const error = describeDuration(Math.round(spell.by / MINUTE) * MINUTE);
    const text = `${called(name)}: my clock has gone back by ${error}. If it was fast until then, I may have passed over what was due from about ${from} to ${to}. Look through that yourself.`;
    await send(tx, live.workflow, { notice: { kind: "text", workflowId, text } });
  }
}
