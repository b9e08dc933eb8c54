import { randomUUID } from "node:crypto";
import { MINUTE, SECOND } from "../common/duration.js";
import { dropDuty, holdDuty } from "../store/database/duties.js";
import { findWatcher, moveWatcher, polledWatchers, type WatcherRef } from "../store/workflows/watchers.js";
import { liveWatch, openWatch, type TriggerRuntime } from "./watching.js";

const TURN = "listener";
const TURN_MS = 30 * SECOND;
const REVIEW_MS = 3 * SECOND;
/** An account that has been connected anew is picked up within this time. */
const RENEW_MS = MINUTE;

interface Listening {
  fingerprint: string;
  since: number;
  stop: AbortController;
}

/**
 * Brings a poll forward when its service says that something has arrived. Only one replica listens, so that an
 * account has one such connection. Nothing depends on it: what it misses, the next poll finds.
 */
export class Arrivals {
  private readonly id = randomUUID();
  private readonly listening = new Map<string, Listening>();
  private readonly heard = new Set<string>();
  private reviewedAt = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly runtime: TriggerRuntime,
    private readonly intervalMs: number,
  ) {}

  async tick(): Promise<void> {
    if (Math.abs(this.runtime.now() - this.reviewedAt) >= REVIEW_MS) {
      this.reviewedAt = this.runtime.now();
      await this.review().catch((error: unknown) => {
        // Another replica may be about to take the turn.
        this.keepOnly([]);
        throw error;
      });
    }
    for (const workflowId of [...this.heard]) await this.bringForward(workflowId);
  }

  async stop(): Promise<void> {
    if (this.listening.size === 0) return;
    this.keepOnly([]);
    await this.runtime.store.tx((tx) => dropDuty(tx, TURN, this.id)).catch(() => {});
  }

  private async review(): Promise<void> {
    const { store, catalog, now } = this.runtime;
    const sources = [...catalog.events.values()].filter(({ listen }) => listen).map(({ name }) => name);
    const watchers = await store.tx(async (tx) => {
      const polled = await polledWatchers(tx, sources);
      return polled.length > 0 && (await holdDuty(tx, TURN, this.id, TURN_MS)) ? polled : [];
    });
    this.keepOnly(watchers);
    for (const watcher of watchers) {
      const known = this.listening.get(watcher.workflowId);
      if (known?.fingerprint !== watcher.fingerprint || now() - known.since >= RENEW_MS) await this.listen(watcher);
    }
  }

  private keepOnly(watchers: WatcherRef[]): void {
    const wanted = new Set(watchers.map(({ workflowId }) => workflowId));
    for (const [workflowId, { stop }] of this.listening) {
      if (wanted.has(workflowId)) continue;
      stop.abort();
      this.listening.delete(workflowId);
    }
  }

  private async listen(watcher: WatcherRef): Promise<void> {
    const { store, catalog, now, log } = this.runtime;
    const { workflowId, fingerprint, createdAt: since } = watcher;
    const watched = await store.tx((tx) => liveWatch(tx, catalog, watcher));
    const earlier = this.listening.get(workflowId);
    const stop = new AbortController();
    this.listening.set(workflowId, { fingerprint, since: now(), stop });
    try {
      if (watched?.workflow.status !== "active") return;
      const watch = await openWatch(watched, { now: now(), since, signal: stop.signal });
      await watched.source.listen?.(watch, () => this.heard.add(workflowId));
    } catch (err) {
      log.debug({ err, workflowId }, "A source cannot be listened to, and is only polled");
    } finally {
      // Only now, so that the connection is kept.
      earlier?.stop.abort();
    }
  }

  /** A poll under way may have looked already, and holds its due time as a lease. So that one is waited for. */
  private async bringForward(workflowId: string): Promise<void> {
    this.heard.delete(workflowId);
    await this.runtime.store.tx(async (tx) => {
      const watcher = await findWatcher(tx, workflowId);
      if (!watcher?.dueAt || watcher.failures > 0 || watcher.dueAt <= tx.now) return;
      const isResting = watcher.dueAt === watcher.lastSuccessAt + this.intervalMs;
      if (!isResting || !(await moveWatcher(tx, watcher, { dueAt: tx.now }))) this.heard.add(workflowId);
    });
  }
}
