/** A workflow that is turned on under a fast clock starts in the future, and passes over what is due before then. */

import { describeDuration, MINUTE } from "../common/duration.js";
import { nextFire } from "../schedule/next-fire.js";
import { describeInstant } from "../schedule/wording.js";
import { send } from "../store/messages/outbox.js";
import { getUser } from "../store/people/users.js";
import type { Tx } from "../store/store.js";
import { readMemo, writeMemo } from "../store/workflows/memos.js";
import { getVersion } from "../store/workflows/versions.js";
import { findWatcher, type Watcher } from "../store/workflows/watchers.js";
import { isOn, type LiveWorkflow, listEverLive } from "../store/workflows/workflows.js";
import type { EventTraits } from "../workflow/catalog/event-source.js";
import { timingOf } from "../workflow/format/definition.js";
import { onSince } from "./past.js";
import { neverRun, passedSlots } from "./scheduler.js";

const BY_CLOCK_FOR = "watch/by-clock-for";

/** A clock that was fast `by` this much, at most `since` it showed that time. */
interface FastSpell {
  since: number;
  by: number;
  returnedTo: number;
}

/** From its first poll on, most sources go by their service's own times and ids. */
export function noteFirstPoll(tx: Tx, { workflowId, createdAt }: Watcher, { goesByClock }: EventTraits): Promise<void> {
  return writeMemo(tx, workflowId, BY_CLOCK_FOR, goesByClock ? null : tx.now - createdAt);
}

/** The true times between which it may have passed over something. */
async function blindStretch(tx: Tx, live: LiveWorkflow, spell: FastSpell): Promise<[number, number] | undefined> {
  const { id, liveVersion } = live.workflow;
  const timing = timingOf(live.definition);
  const watcher = await findWatcher(tx, id);
  const starts = timing
    ? [await onSince(tx, id), (await getVersion(tx, id, liveVersion ?? 0)).createdAt]
    : [watcher?.createdAt];
  const start = starts.find((at = -Infinity) => at >= spell.since && (at < spell.returnedTo || at > tx.now));
  if (start === undefined) return undefined;
  const [from, to] = [start - spell.by, Math.min(start, spell.returnedTo)];
  if (timing) {
    const unrun = await neverRun(tx, live.workflow, passedSlots(timing, nextFire(timing, from), to));
    return unrun.length > 0 ? [from, to] : undefined;
  }
  const length = await readMemo(tx, id, BY_CLOCK_FOR);
  if (length === null) return [from, to];
  return typeof length === "number" && length > MINUTE ? [from, Math.min(to, from + length)] : undefined;
}

/** It is too late to run those, and a clock that has gone slow looks the same, so the owners are left to look. */
export async function tellPassedOver(tx: Tx, spell: FastSpell): Promise<void> {
  for (const live of await listEverLive(tx)) {
    const { id: workflowId, name, ownerId } = live.workflow;
    const stretch = isOn(live.workflow) && (await blindStretch(tx, live, spell));
    if (!stretch) continue;
    const { timezone } = await getUser(tx, ownerId);
    const [from, to] = stretch.map((at) => describeInstant(at, timezone, tx.now));
    const error = describeDuration(Math.round(spell.by / MINUTE) * MINUTE);
    const text = `${name}: my clock has gone back by ${error}. If it was already fast when this was turned on, I may have passed over what was due from about ${from} to ${to}. Look through that yourself.`;
    await send(tx, live.workflow, { notice: { kind: "text", workflowId, text } });
  }
}
