import { describeDuration, HOUR, MINUTE, SECOND } from "../common/duration.js";
import { ActionError, isHealthCode, messageOf } from "../common/errors.js";
import type { Json } from "../common/json.js";
import { called } from "../common/words.js";
import { tellSkipped } from "../store/messages/skip-notices.js";
import type { Tx } from "../store/store.js";
import { ownMarks, ownOutputStamp } from "../store/workflows/memos.js";
import { flagWorkflow } from "../store/workflows/stopped.js";
import { dueWatchers, findWatcher, isWriting, moveWatcher, type Watcher } from "../store/workflows/watchers.js";
import { findLive, type LiveWorkflow } from "../store/workflows/workflows.js";
import { callsOf } from "../workflow/analysis/calls.js";
import type { Polled } from "../workflow/catalog/event-source.js";
import { noteFirstPoll } from "./passed-over.js";
import { acceptEvents, liveWatch, openWatch, readsFromEvent, type TriggerRuntime } from "./watching.js";

const MAX_AT_ONCE = 8;
/** Also how long a crashed poll keeps its source waiting, unless polls are further apart than this anyway. */
const POLL_TIMEOUT_MS = 2 * MINUTE;
const MAX_BACKOFF_MS = 15 * MINUTE;
const STALLED_AFTER = { ms: HOUR, failures: 5 };

/** Asks each polled source what is new. Every workflow has its own cursor and its own record of success. */
export class Poller {
  private readonly inFlight = new Map<string, Promise<void>>();
  private readonly stopping = new AbortController();

  constructor(
    private readonly runtime: TriggerRuntime,
    private readonly intervalMs: number,
  ) {}

  /** Starts the polls that are due, without waiting for them. Returns how many. */
  async pollDue(): Promise<number> {
    const free = MAX_AT_ONCE - this.inFlight.size;
    return free > 0 ? this.begin((tx) => dueWatchers(tx, free)) : 0;
  }

  async pollNow(workflowId: string): Promise<void> {
    await this.begin(async (tx) => {
      const watcher = await findWatcher(tx, workflowId);
      return watcher && (watcher.dueAt ?? Infinity) <= tx.now ? [watcher] : [];
    });
    await this.inFlight.get(workflowId);
  }

  async drain(): Promise<boolean> {
    const started = await this.pollDue();
    await Promise.all(this.inFlight.values());
    return started > 0;
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    await Promise.all(this.inFlight.values());
  }

  private async begin(choose: (tx: Tx) => Promise<Watcher[]>): Promise<number> {
    const held = await this.runtime.store.tx(async (tx) => {
      const watchers: (Watcher | undefined)[] = [];
      for (const watcher of await choose(tx)) {
        if (!this.inFlight.has(watcher.workflowId))
          watchers.push(await moveWatcher(tx, watcher, { dueAt: tx.now + this.leaseMs }));
      }
      return watchers.filter((watcher) => watcher !== undefined);
    });
    for (const watcher of held) {
      const work = this.poll(watcher)
        .catch((error: unknown) => this.runtime.store.tx((tx) => this.recover(tx, watcher, error)))
        .catch((err: unknown) => this.runtime.log.error({ err }, "A poll could not be recorded"))
        .finally(() => this.inFlight.delete(watcher.workflowId));
      this.inFlight.set(watcher.workflowId, work);
    }
    return held.length;
  }

  private get leaseMs(): number {
    return Math.min(POLL_TIMEOUT_MS, this.intervalMs * 5);
  }

  private async poll(watcher: Watcher): Promise<void> {
    const { store, catalog, now } = this.runtime;
    const watched = await store.tx((tx) => liveWatch(tx, catalog, watcher));
    if (!watched?.source.poll || watched.workflow.status !== "active") {
      await store.tx((tx) => moveWatcher(tx, watcher, { dueAt: null }));
      return;
    }
    const signal = AbortSignal.any([this.stopping.signal, AbortSignal.timeout(POLL_TIMEOUT_MS)]);
    const { workflowId, createdAt: since } = watcher;
    const stamp = await store.tx((tx) => ownOutputStamp(tx, workflowId));
    const watch = await openWatch(watched, {
      now: now(),
      since,
      signal,
      reads: (field) => readsFromEvent(watched.definition, field),
      ownMarks: (prefix) => store.tx((tx) => ownMarks(tx, workflowId, prefix)),
    });
    const cursor = watcher.cursor === null ? undefined : store.vault.open<Json>(watcher.cursor);
    const polled = await watched.source.poll(watched.params, watch, cursor);
    await store.tx(async (tx) => {
      if (cursor === undefined) await noteFirstPoll(tx, watcher, watched.source);
      await this.record(tx, watcher, polled, stamp);
    });
  }

  /** The cursor moves only together with the events that it has passed. */
  private async record(
    tx: Tx,
    watcher: Watcher,
    { events, cursor, more, skipped }: Polled,
    stamp: string,
  ): Promise<void> {
    const live = await findLive(tx, watcher.workflowId);
    if (!live) return;
    if (events.length > 0 && (await this.overlapsOwnWrite(tx, live, stamp))) {
      await moveWatcher(tx, watcher, { dueAt: tx.now + SECOND, lastSuccessAt: tx.now });
      return;
    }
    const progress = { cursor: tx.vault.seal(cursor), failures: 0, lastSuccessAt: tx.now };
    const dueAt = tx.now + (more ? 0 : this.intervalMs);
    if (!(await moveWatcher(tx, watcher, { ...progress, dueAt }))) return;
    await acceptEvents(tx, live, watcher.source, events);
    if (skipped) await tellSkipped(tx, watcher, { cause: "source", text: `${called(live.workflow.name)}: ${skipped}` });
  }

  /** An event may come from a write that was not on record when the poll began. Then it is read again. */
  private async overlapsOwnWrite(tx: Tx, { workflow, definition }: LiveWorkflow, stamp: string): Promise<boolean> {
    const producers = callsOf(definition).filter(({ action }) => this.runtime.catalog.actions.get(action)?.produced);
    const stepIds = producers.map(({ node }) => node.id);
    return (await ownOutputStamp(tx, workflow.id)) !== stamp || isWriting(tx, workflow, stepIds);
  }

  private async recover(tx: Tx, watcher: Watcher, error: unknown): Promise<void> {
    if (this.stopping.signal.aborted) return void (await moveWatcher(tx, watcher, { dueAt: tx.now }));
    const known = error instanceof ActionError ? error : undefined;
    if (!known) this.runtime.log.error({ err: error, source: watcher.source }, "A poll failed unexpectedly");
    const failures = watcher.failures + 1;
    const waitMs = Math.max(known?.retryAfterMs ?? 0, Math.min(this.intervalMs * 2 ** (failures - 1), MAX_BACKOFF_MS));
    if (!(await moveWatcher(tx, watcher, { failures, dueAt: tx.now + waitMs }))) return;

    if (known && isHealthCode(known.code)) {
      await flagWorkflow(tx, watcher.workflowId, { code: known.code, message: known.message });
    } else if (failures >= STALLED_AFTER.failures && tx.now - watcher.lastSuccessAt >= STALLED_AFTER.ms) {
      const message = `I haven't been able to check for anything new for over ${describeDuration(STALLED_AFTER.ms)}. ${messageOf(error)}`;
      await flagWorkflow(tx, watcher.workflowId, { code: "source_stalled", message });
    }
  }
}
