import { once } from "node:events";
import { HEAP_BYTES } from "../common/size.js";
import { forAll } from "../store/database/gathering.js";
import { type DueRun, dueRuns, findDueRun, LeaseLost, leaseRun, renewLeases } from "../store/runs/leases.js";
import type { Run } from "../store/runs/runs.js";
import type { Tx } from "../store/store.js";
import { RunMemory } from "./capacity/allowance.js";
import { Shares } from "./capacity/shares.js";
import { Traffic } from "./capacity/traffic.js";
import { advance, type Leased, openRuns } from "./passes/advance.js";
import { CrashGuard } from "./recovery/crashes.js";
import type { Runtime } from "./runtime.js";

export interface WorkerSettings {
  leaseMs: number;
  concurrency: number;
  /** The heap that limits on size are shares of, if not this process's own. */
  heapBytes?: number;
  /** Called whenever a run ends or parks, which frees a place. */
  onFree(): void;
}

/** Reserves a place for a run. False when its workflow has had its share. */
type Seat = (run: DueRun) => boolean;

interface Held {
  run: Run;
  lost: AbortController;
  finished: Promise<void>;
}

/** Leases due runs and advances them, a bounded number at a time, of which no workflow gets more than its share. */
export class Worker {
  private readonly held = new Set<Held>();
  private readonly places: Shares;
  private readonly traffic: Traffic;
  private readonly memory: RunMemory;
  private readonly crashes = new CrashGuard();
  private leasing: Promise<number> | undefined;
  private leasedAt = 0;
  private wanted = false;
  private stopping = false;

  constructor(
    private readonly runtime: Runtime,
    private readonly settings: WorkerSettings,
  ) {
    this.memory = new RunMemory(settings.heapBytes ?? HEAP_BYTES);
    this.places = new Shares(settings.concurrency);
    this.traffic = new Traffic(settings.concurrency, runtime.now);
  }

  /** Fills the free places with due runs, without waiting for them. Returns how many it started. */
  poll(): Promise<number> {
    this.wanted = true;
    this.leasing ??= this.leaseWhileWanted();
    return this.leasing;
  }

  /** Starts one run that the queue has offered, if it is due and there is room. Otherwise a later poll finds it. */
  take(runId: string): Promise<number> {
    return this.lease(async (tx, seat) => {
      const run = await findDueRun(tx, runId);
      if (run && !this.traffic.stalled.includes(run.workflowId)) seat(run);
    });
  }

  /** Works until nothing is due. Returns whether there was anything. */
  async drain(): Promise<boolean> {
    let worked = false;
    while ((await this.poll()) > 0 || this.held.size > 0) {
      worked = true;
      await Promise.all([...this.held].map(({ finished }) => finished));
    }
    return worked;
  }

  /** Resolves when the run has ended or parked, or after `timeoutMs`. */
  async follow(runId: string, timeoutMs: number): Promise<void> {
    const current = (): Held | undefined => [...this.held].find(({ run }) => run.id === runId);
    const giveUp = AbortSignal.timeout(timeoutMs);
    const timedOut = once(giveUp, "abort");
    for (await this.poll(); current() && !giveUp.aborted; await this.poll()) {
      await Promise.race([current()?.finished, timedOut]);
    }
  }

  /** Keeps leases alive, and aborts the calls of any run that was cancelled or taken over. */
  async renew(): Promise<void> {
    const held = [...this.held];
    if (held.length === 0) return;
    const runs = held.map(({ run }) => run);
    const renewed = await this.runtime.store.tx((tx) => renewLeases(tx, runs, this.settings.leaseMs));
    for (const { run, lost } of held) if (!renewed.has(run)) lost.abort(new LeaseLost());
  }

  /** Lets each run finish the step that it is on. One that outlasts the grace period resumes as after a crash. */
  async stop(graceMs: number): Promise<void> {
    this.stopping = true;
    await this.leasing?.catch(() => undefined);
    const timer = setTimeout(() => {
      for (const { lost } of this.held) lost.abort(new LeaseLost());
    }, graceMs);
    await Promise.all([...this.held].map(({ finished }) => finished));
    clearTimeout(timer);
  }

  private async leaseWhileWanted(): Promise<number> {
    let started = 0;
    try {
      do {
        started += await this.lease((tx, seat) => {
          this.wanted = false;
          return this.seatDue(tx, seat);
        });
      } while (this.wanted);
      return started;
    } finally {
      this.leasing = undefined;
    }
  }

  /** When a workflow with a backlog has had its share, this looks past the backlog for the runs of others. */
  private async seatDue(tx: Tx, seat: Seat): Promise<void> {
    const { places, traffic } = this;
    const seated = new Set<string>();
    const passedOver = new Set([...places.full, ...traffic.stalled]);
    for (let known = -1; known < passedOver.size && places.free > 0; ) {
      known = passedOver.size;
      for (const run of await dueRuns(tx, tx.now, places.free + seated.size, [...passedOver])) {
        if (seated.has(run.id)) continue;
        if (seat(run)) seated.add(run.id);
        else passedOver.add(run.workflowId);
      }
    }
  }

  /** After a leap of the clock, this worker would otherwise take its own runs for those of one that has died. */
  private async keepLapsedLeases(tx: Tx): Promise<void> {
    const { leaseMs } = this.settings;
    const hasLeapt = tx.now - this.leasedAt > leaseMs / 2;
    this.leasedAt = tx.now;
    if (hasLeapt)
      await renewLeases(
        tx,
        [...this.held].map(({ run }) => run),
        leaseMs,
      );
  }

  private async lease(choose: (tx: Tx, seat: Seat) => Promise<void>): Promise<number> {
    const reserved = new Map<string, DueRun>();
    const seat: Seat = (run) => this.places.take(run.workflowId) && Boolean(reserved.set(run.id, run));
    const release = (): void => {
      for (const { workflowId } of reserved.values()) this.places.giveBack(workflowId);
      reserved.clear();
    };
    try {
      const leased = await this.runtime.store.tx(async (tx) => {
        // The store runs this again if it loses a race.
        release();
        await this.keepLapsedLeases(tx);
        if (!this.stopping) await choose(tx, seat);
        const runs = await forAll(tx, [...reserved.keys()], (id) => leaseRun(tx, id, this.settings.leaseMs));
        return openRuns(
          tx,
          runs.filter((run) => run !== undefined),
        );
      });
      for (const each of leased) {
        reserved.delete(each.run.id);
        this.begin(each);
      }
      return leased.length;
    } finally {
      release();
    }
  }

  private begin(leased: Leased): void {
    const lost = new AbortController();
    const isStopping = (): boolean => this.stopping;
    const finished = advance(
      this.runtime,
      leased,
      { lost: lost.signal, isStopping, traffic: this.traffic, memory: this.memory, crashes: this.crashes },
      this.settings.leaseMs,
    )
      .catch((error: unknown) => {
        if (error instanceof LeaseLost) return;
        this.crashes.excuse(leased.run);
        this.runtime.log.error({ err: error, run: leased.run.id }, "A run could not be saved, and will resume later");
      })
      .finally(() => {
        this.held.delete(held);
        this.places.giveBack(leased.run.workflowId);
        this.settings.onFree();
      });
    const held: Held = { run: leased.run, lost, finished };
    this.held.add(held);
  }
}
