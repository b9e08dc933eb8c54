import type { Logger } from "pino";
import { DAY, MINUTE, SECOND } from "../common/duration.js";
import {
  correctDeadlines,
  correctRecords,
  type Misreading,
  pullInDueTimes,
  readClockMark,
  writeClockMark,
} from "../store/database/clock.js";
import type { Store, Tx } from "../store/store.js";
import { rewindSchedules } from "../triggers/scheduler.js";
import { believeSetback, noteLeap, noteSetback } from "./clock-jumps.js";

/** A jump is believed once it has lasted this long. */
const SETTLE_MS = 5 * MINUTE;
const NOTICED_MS = 2 * SECOND;
const LEAP_MS = MINUTE;
const MARK_EVERY_MS = MINUTE;

interface Surroundings {
  store: Store;
  log: Logger;
  now(): number;
  /** Time that nobody can set. Without it, a leap forward passes for time gone by. */
  steady: (() => number) | undefined;
  leaseMs: number;
}

/** The clock went back to `to`. Either it was fast before, or it is slow now. */
interface Setback {
  to: number;
  by: number;
}

/** Notices when the clock jumps, and keeps what is stored in step with it. */
export class ClockWatch {
  private last: number | undefined;
  private lastSteady: number | undefined;
  private markedAt = -Infinity;
  private setback: Setback | undefined;
  private offset: number | undefined;
  private doubtedUntil = -Infinity;
  private offsetBeforeLeap: number | undefined;

  constructor(private readonly around: Surroundings) {}

  /** True for a while after a leap forward. Work that cannot be taken back waits until then. */
  isDoubted(): boolean {
    const { now, steady } = this.around;
    if (!steady) return false;
    const offset = now() - steady();
    if (offset - (this.offset ?? offset) > LEAP_MS) {
      if (steady() >= this.doubtedUntil) this.offsetBeforeLeap = this.offset;
      this.doubtedUntil = steady() + SETTLE_MS;
    }
    this.offset = offset;
    return steady() < this.doubtedUntil;
  }

  /** The time without a leap that is still in doubt. */
  sureNow(): number {
    const { now, steady } = this.around;
    if (!steady || !this.isDoubted() || this.offsetBeforeLeap === undefined) return now();
    return Math.min(now(), Math.round(steady() + this.offsetBeforeLeap));
  }

  async check(): Promise<void> {
    const { store, log, steady, leaseMs } = this.around;
    this.isDoubted();
    const last = this.last ?? (await store.tx(readClockMark));
    const now = this.around.now();
    const steadyNow = steady?.();
    // Time that has really passed since the last look is no part of a jump.
    const step = now - (last ?? now) - (steadyNow === undefined ? 0 : steadyNow - (this.lastSteady ?? steadyNow));
    if (steady && this.last === undefined && step > DAY) this.doubtedUntil = steady() + SETTLE_MS;

    // Nothing is known of the clock before the very first start.
    const jump = {
      from: last ?? 0,
      by: last === undefined ? now : Math.round(step),
      spansStop: this.last === undefined,
    };
    if (steady && jump.by > LEAP_MS) await store.tx((tx) => noteLeap(tx, jump));

    if (step < -NOTICED_MS) {
      await store.tx(async (tx) => {
        if (steady && step < -LEAP_MS) await noteSetback(tx, jump);
        await bringBack(tx, leaseMs);
      });
      log.warn({ seconds: Math.round(-step / SECOND) }, "The clock went back, and due times came back with it");
      const by = (this.setback?.by ?? 0) - Math.round(step);
      this.setback = by < LEAP_MS ? undefined : { to: now, by };
    } else if (this.setback) await this.settle(this.setback, last ?? now, now, step);
    this.last = now;
    this.lastSteady = steadyNow;

    // The mark stays ahead until a setback is settled, so that a restart meanwhile finds it too.
    if (this.setback || Math.abs(now - this.markedAt) < MARK_EVERY_MS) return;
    await store.tx(writeClockMark);
    this.markedAt = now;
  }

  private async settle({ to, by }: Setback, last: number, now: number, step: number): Promise<void> {
    const { store, steady, leaseMs } = this.around;
    const patienceMs = Math.min(SETTLE_MS, by / 2);
    // A clock that was slow at start-up went back by more than it seemed to, since the downtime hid some of that.
    const hasReturned = steady ? step > by - patienceMs : Math.abs(step - by) < patienceMs;
    if (hasReturned) {
      const slow = { from: to - NOTICED_MS, to: last + NOTICED_MS, by: steady ? Math.round(step) : by };
      await store.tx((tx) => correctDeadlines(tx, slow));
    } else if (now - to >= patienceMs) {
      const isStillAhead = now < to + by;
      const wrong: Misreading = isStillAhead
        ? { from: now + NOTICED_MS, to: Number.MAX_SAFE_INTEGER, by: -by }
        : { from: last + NOTICED_MS, to: to + by, by: -by };
      await store.tx(async (tx) => {
        await correctDeadlines(tx, wrong);
        await believeSetback(tx, wrong, to);
        await correctRecords(tx, wrong);
        await pullInDueTimes(tx, leaseMs);
      });
    } else return;
    this.setback = undefined;
  }
}

async function bringBack(tx: Tx, leaseMs: number): Promise<void> {
  await pullInDueTimes(tx, leaseMs);
  await rewindSchedules(tx);
}
