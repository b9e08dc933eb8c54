import { setImmediate as nextTurn } from "node:timers/promises";
import { describeDuration, MINUTE, SECOND } from "../../common/duration.js";
import { messageOf, StoreUnavailable } from "../../common/errors.js";
import type { JsonObject } from "../../common/json.js";
import { MB, sizeOf } from "../../common/size.js";
import { count } from "../../common/words.js";
import { getUser } from "../../store/people/users.js";
import { entriesIn, saveEntries } from "../../store/runs/journal.js";
import { LeaseLost, saveProgress } from "../../store/runs/leases.js";
import type { Run } from "../../store/runs/runs.js";
import type { Bindings } from "../../store/schema.js";
import type { Tx } from "../../store/store.js";
import type { Version } from "../../store/workflows/versions.js";
import type { Actor } from "../../workflow/catalog/action.js";
import { type Definition, type Limits, limitsOf } from "../../workflow/format/definition.js";
import { Allowance, type RunMemory } from "../capacity/allowance.js";
import type { Traffic } from "../capacity/traffic.js";
import type { Runtime } from "../runtime.js";
import { Journal } from "./journal.js";
import { LimitReached, OutOfTime, Paused } from "./outcome.js";
import { Stopwatch } from "./stopwatch.js";

type Write = (tx: Tx) => Promise<unknown>;

/** Pure steps share a commit, up to this many, which also lets other work have a turn. */
const MAX_UNSAVED = 200;
const MAX_UNSAVED_BYTES = MB;
/** After this long without a break, a pass lets requests and other runs have a turn. */
const MAX_STINT_MS = 20;
const MAX_ITEMS_PER_PASS = 50_000;

/** Cutting a write short would leave its outcome unknown, so it may run this long past the run's time limit. */
export const WRITE_OVERTIME_MS = 2 * MINUTE;

/** A commit failed for a reason that waiting will not mend. */
export class CommitRefused extends Error {}

/** The ways in which the worker can make a pass stop or wait. */
export interface Interrupts {
  /** Aborted when the lease is lost, which includes a cancel. */
  readonly lost: AbortSignal;
  isStopping(): boolean;
  readonly traffic: Traffic;
  readonly memory: RunMemory;
}

/** True for an error that concerns the pass as a whole, and so must not be recorded against a step. */
export function endsPass(error: unknown): boolean {
  return [LeaseLost, StoreUnavailable, CommitRefused, LimitReached, Paused].some((kind) => error instanceof kind);
}

/** One walk of a run's steps, from the top, under one lease. */
export class Pass {
  readonly definition: Definition;
  readonly bindings: Bindings;
  readonly limits: Limits;
  readonly journal: Journal;
  readonly allowance: Allowance;
  readonly traffic: Traffic;
  /** Updated in place, and saved with every commit. */
  readonly run: Run;
  /** What the owner had already been told when this pass began. */
  readonly earlierNote: string | null;
  /** An agent step has sent its result, which says all that a report of success would. */
  answered = false;
  /** It gave up on a call because the service stayed away. */
  metOutage = false;
  private readonly lease: string | null;
  private writes: Write[] = [];
  private failure: unknown;
  private itemsVisited = 0;
  private readonly stopwatch: Stopwatch;
  private spentMs = 0;
  private restedAt = performance.now();
  private loadedActor: Actor | undefined;

  constructor(
    readonly runtime: Runtime,
    run: Run,
    version: Version,
    private readonly interrupts: Interrupts,
    private readonly leaseMs: number,
  ) {
    this.run = { ...run, counts: { ...run.counts } };
    this.lease = run.lease;
    this.traffic = interrupts.traffic;
    this.earlierNote = run.note;
    this.definition = version.definition;
    this.bindings = version.bindings ?? { accounts: {}, matches: {} };
    this.limits = limitsOf(version.definition);
    this.allowance = new Allowance(this.run, interrupts.memory);
    this.journal = new Journal(run.id, runtime.store.vault, runtime.now, this.allowance);
    this.stopwatch = new Stopwatch(runtime.now);
  }

  get trigger(): JsonObject {
    return this.journal.read(this.run.trigger) as JsonObject;
  }

  /** Queues a write for the next commit, so that it lands together with the journal entries that explain it. */
  stage(write: Write): void {
    this.writes.push(write);
  }

  /**
   * Saves everything so far, then runs `andThen` in the same transaction. Throws if the lease is gone.
   * A commit that `keepsToItself` changes only this run, and so can share a transaction with those of others.
   */
  async commit<Result = void>(andThen?: (tx: Tx) => Promise<Result>, keepsToItself = !andThen): Promise<Result> {
    const [entries, writes] = [this.journal.takeUnsaved(), this.writes];
    this.writes = [];
    const sharing =
      keepsToItself && writes.length === 0 ? ({ kind: "progress", key: this.run.id } as const) : undefined;
    if (this.journal.advanced) this.run.crashes = 0;
    this.clock();
    try {
      // Work done after a lost commit would be saved without the entries that explain it.
      if (this.failure) throw this.failure;
      return await this.runtime.store.tx(async (tx) => {
        if (this.run.lease) this.run.dueAt = tx.now + this.leaseMs;
        await saveProgress(tx, this.run, this.lease);
        this.journal.lighten(await saveEntries(tx, entries));
        for (const write of writes) await write(tx);
        return (await andThen?.(tx)) as Result;
      }, sharing);
    } catch (error) {
      this.failure = endsPass(error) ? error : new CommitRefused(messageOf(error), { cause: error });
      throw this.failure;
    }
  }

  async loadScope(scope: string): Promise<void> {
    this.journal.load(await this.runtime.store.tx((tx) => entriesIn(tx, this.run.id, scope)));
  }

  async actor(): Promise<Actor> {
    const { ownerId, workspaceId } = this.run;
    this.loadedActor ??= {
      owner: await this.runtime.store.tx((tx) => getUser(tx, ownerId)),
      workspaceId,
      accounts: this.bindings.accounts,
    };
    return this.loadedActor;
  }

  /** Call between steps: the points where a run may pause, or be stopped for its limits. */
  async checkpoint(): Promise<void> {
    if (this.interrupts.isStopping()) throw new Paused();
    this.throwIfInterrupted();
    const { journal, allowance } = this;
    allowance.assertRunFits();
    if (journal.unsavedCount >= MAX_UNSAVED || journal.unsavedBytes >= MAX_UNSAVED_BYTES) await this.commit();
    if (!allowance.hasRoom()) await this.waitForRoom();
    if (this.needsRest) {
      await nextTurn();
      this.restedAt = performance.now();
    }
  }

  get needsRest(): boolean {
    return performance.now() - this.restedAt > MAX_STINT_MS;
  }

  /** Waits for other runs, which uses up none of this one's working time. */
  async idle(wait: (signal: AbortSignal) => Promise<void>): Promise<void> {
    await this.offTheClock(() => wait(this.interrupts.lost));
  }

  waitForRoom(more = 0): Promise<void> {
    return this.idle((signal) => this.allowance.waitForRoom(more, signal));
  }

  /** Works out a value that may be large. If others have the memory, it is dropped, and made again in its turn. */
  async withRoom<Value>(make: () => Value): Promise<Value> {
    const { allowance } = this;
    let bytes = 0;
    const attempt = (): { value: Value } | undefined => {
      const value = make();
      bytes = sizeOf(value, allowance.valueBytes);
      allowance.assertValueFits(bytes);
      return allowance.hasRoom(bytes) ? { value } : undefined;
    };
    const first = attempt();
    if (first) return first.value;
    await this.waitForRoom(bytes);
    return make();
  }

  throwIfInterrupted(overtimeMs = 0): void {
    this.interrupts.lost.throwIfAborted();
    if (this.timeLeftMs() + overtimeMs <= 0) throw this.outOfTime();
  }

  /** Runs a slow call under a signal that aborts when the run is cancelled or its working time is used up. */
  async watch<Result>(work: (signal: AbortSignal) => Promise<Result>, overtimeMs = 0): Promise<Result> {
    this.throwIfInterrupted(overtimeMs);
    const { lost } = this.interrupts;
    const controller = new AbortController();
    const onLost = (): void => controller.abort(lost.reason);
    const timer = setTimeout(() => controller.abort(this.outOfTime()), this.timeLeftMs() + overtimeMs);
    lost.addEventListener("abort", onLost);
    try {
      // The race ends the wait even for a client that ignores its signal.
      return await new Promise<Result>((resolve, reject) => {
        controller.signal.addEventListener("abort", () => reject(controller.signal.reason));
        work(controller.signal).then(resolve, reject);
      });
    } finally {
      clearTimeout(timer);
      lost.removeEventListener("abort", onLost);
    }
  }

  /** For work that something else bounds. It must still end within the time that the run has left. */
  async offTheClock<Result>(work: () => Promise<Result>): Promise<Result> {
    this.clock();
    const { spentMs } = this;
    const result = await work();
    this.clock();
    this.spentMs = spentMs;
    return result;
  }

  /** Each pass and each item has the whole time limit, so that no answer, attempt or item uses up another's. */
  renewBudget(): void {
    this.clock();
    this.spentMs = 0;
  }

  spendOperation(): void {
    const { operations } = this.limits;
    if (this.run.operations >= operations) {
      throw new LimitReached(
        `It reached its limit of ${count(operations, "operation")}. Raise limits.operations to allow more.`,
      );
    }
    this.run.operations += 1;
  }

  visitItem(): void {
    this.itemsVisited += 1;
    if (this.itemsVisited > MAX_ITEMS_PER_PASS) {
      throw new LimitReached(`Its loops reached the limit of ${count(MAX_ITEMS_PER_PASS, "item")} in all.`);
    }
  }

  /** Something went wrong that the run carries on past. Only real faults come with a note for the owner. */
  setback(note?: string): void {
    this.run.setbacks += 1;
    this.run.note ??= note ?? null;
  }

  private outOfTime(): OutOfTime {
    const limit = describeDuration(this.limits.run_seconds * SECOND);
    return new OutOfTime(`It reached its limit of ${limit} of working time. Raise limits.run_seconds to allow more.`);
  }

  private clock(): void {
    const lapMs = this.stopwatch.lap();
    this.run.workedMs += lapMs;
    this.spentMs += lapMs;
  }

  private timeLeftMs(): number {
    this.clock();
    return this.limits.run_seconds * SECOND - this.spentMs;
  }
}
