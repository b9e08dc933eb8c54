/** Tells a fast clock that was put right from a right one that went slow, by the jump that came before. */

import { DAY, HOUR, MINUTE } from "../common/duration.js";
import { type Jump, readLastJump, writeLastJump } from "../store/database/clock.js";
import type { Tx } from "../store/store.js";
import { closePast } from "../triggers/past.js";

const SLACK_MS = 5 * MINUTE;
/** A clock that is wrong at start-up is usually set within this long. */
const SET_WITHIN_MS = HOUR;

function undoes(jump: Jump, earlier: Jump): boolean {
  if (Math.sign(jump.by) === Math.sign(earlier.by)) return false;
  const net = jump.by + earlier.by;
  if (!jump.spansStop && !earlier.spansStop) return Math.abs(net) < SLACK_MS;
  // The time for which Errand was stopped counts as a step forward.
  return net > -SLACK_MS && Math.abs(jump.from - earlier.from - earlier.by) < (earlier.spansStop ? SET_WITHIN_MS : DAY);
}

export async function noteLeap(tx: Tx, leap: Jump): Promise<void> {
  const earlier = await readLastJump(tx);
  if (earlier && undoes(leap, earlier)) return writeLastJump(tx, null);
  const saysLess =
    leap.spansStop && earlier?.spansStop === false && Math.abs(leap.from - earlier.from - earlier.by) < DAY;
  if (!saysLess) await writeLastJump(tx, leap);
}

export async function noteSetback(tx: Tx, setback: Jump): Promise<void> {
  const earlier = await readLastJump(tx);
  const leap = earlier && undoes(setback, earlier) ? earlier : undefined;
  // A leap over a stop may have been the stop alone, so it speaks only for the workflows that were made since.
  if (!leap || leap.spansStop) await closePast(tx, setback.from, leap ? leap.from + leap.by - MINUTE : Infinity);
  if (!leap) await writeLastJump(tx, setback);
}

/** A leap is kept until its setback is settled, because a restart meanwhile finds that setback again. */
export async function forgetLeap(tx: Tx): Promise<void> {
  if (((await readLastJump(tx))?.by ?? 0) > 0) await writeLastJump(tx, null);
}
