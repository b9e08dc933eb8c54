/** Tells a fast clock that was put right from a right one that went slow, by the jump that came before. */

import { asNotice, plainCard } from "../assistant/messages/card.js";
import { DAY, HOUR, MINUTE } from "../common/duration.js";
import { describeInstant } from "../schedule/wording.js";
import { type Jump, type Misreading, readLastJump, writeLastJump } from "../store/database/clock.js";
import { lastRestoreAt, listPeople, redateRestore } from "../store/database/restored.js";
import { send } from "../store/messages/outbox.js";
import type { Tx } from "../store/store.js";
import { listEverLive } from "../store/workflows/workflows.js";
import { tellPassedOver } from "../triggers/passed-over.js";
import { closePast } from "../triggers/past.js";

const SLACK_MS = 5 * MINUTE;
/** A clock that is wrong at start-up is usually set within this long. */
const SET_WITHIN_MS = HOUR;
/** How far back a clock is suspected, when nobody saw it go wrong. */
const LONGEST_WRONG_MS = 30 * DAY;

function endOf({ from, by }: Jump): number {
  return from + by;
}

function undoes(jump: Jump, earlier: Jump): boolean {
  if (Math.sign(jump.by) === Math.sign(earlier.by)) return false;
  const net = jump.by + earlier.by;
  if (!jump.spansStop && !earlier.spansStop) return Math.abs(net) < SLACK_MS;
  // The time for which Errand was stopped counts as a step forward.
  return net > -SLACK_MS && Math.abs(jump.from - endOf(earlier)) < (earlier.spansStop ? SET_WITHIN_MS : DAY);
}

export async function noteLeap(tx: Tx, leap: Jump): Promise<void> {
  const earlier = await readLastJump(tx);
  if (earlier && undoes(leap, earlier)) return writeLastJump(tx, null);
  const saysLess = leap.spansStop && earlier?.spansStop === false && Math.abs(endOf(leap) - endOf(earlier)) < DAY;
  if (!saysLess) await writeLastJump(tx, leap);
}

export async function noteSetback(tx: Tx, setback: Jump): Promise<void> {
  const earlier = await readLastJump(tx);
  const leap = earlier && undoes(setback, earlier) ? earlier : undefined;
  // A leap over a stop may have been the stop alone, so it speaks only for the workflows that were made since.
  if (!leap || leap.spansStop) await closePast(tx, setback.from, leap ? endOf(leap) - MINUTE : Infinity);
  if (!leap) await writeLastJump(tx, setback);
}

/** The setback has lasted. Its leap was kept until now, because a restart meanwhile finds the setback again. */
export async function believeSetback(tx: Tx, wrong: Misreading, returnedTo: number): Promise<void> {
  const jump = await readLastJump(tx);
  if (!jump) return;
  if (jump.by > 0) await writeLastJump(tx, null);
  const sawLeap = jump.by > 0 && !jump.spansStop;
  const since = sawLeap ? endOf(jump) - MINUTE : returnedTo - LONGEST_WRONG_MS;
  await tellPassedOver(tx, { since, by: -wrong.by, returnedTo });
  const restoredAt = await lastRestoreAt(tx);
  if (restoredAt === undefined) return;
  if (sawLeap && restoredAt >= endOf(jump) - MINUTE) await redateRestore(tx, restoredAt, restoredAt + wrong.by);
  else if (restoredAt > tx.now) await tellRestoreAhead(tx, restoredAt);
}

/** Going on from an earlier time could repeat what the restore took away, so the owners are left to look. */
async function tellRestoreAhead(tx: Tx, restoredAt: number): Promise<void> {
  const owners = new Set((await listEverLive(tx)).map(({ workflow }) => workflow.ownerId));
  for (const { id, workspaceId, timezone } of await listPeople(tx)) {
    if (!owners.has(id)) continue;
    const until = describeInstant(restoredAt, timezone, tx.now);
    const text = `My clock has gone back to before the restore, which it dated ${until}. If it is right now, scheduled workflows pass over the mail and feed entries that arrive until then, so look through those yourself.`;
    await send(tx, { ownerId: id, workspaceId }, { notice: asNotice(plainCard(text)) });
  }
}
