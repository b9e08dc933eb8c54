import { ActionError, StoreUnavailable } from "../../common/errors.js";
import {
  finishSlackEvent,
  hasSlackEvent,
  moveSlackEvent,
  openSlackEvents,
  type SlackEvent,
  saveSlackEvent,
} from "../../store/messages/slack-events.js";
import type { Tx } from "../../store/store.js";
import type { Context } from "../context.js";

/** An outage is waited out. Any other fault must not hold up its line for long. */
const ATTEMPTS_AFTER_FAULT = 3;
const MAX_RETRY_MS = 10 * 60_000;
const LEASE_MS = 15_000;
const RESCAN_MS = 5000;
const MAX_AT_ONCE = 16;
const WINDOW = 1000;

/** One kind of stored event. Each has a queue of its own, so a busy channel never holds up a conversation. */
export interface Lane<Body> {
  name: string;
  /** Undefined for an event that is of no interest. */
  read(event: unknown): Promise<Body | undefined>;
  keyOf(body: Body): string;
  /** Other keys under which the same thing may have been stored. */
  twinsOf?(body: Body): string[];
  /** Events in one line are handled one at a time, by Slack's own time, since delivery can be out of order. */
  placeOf(body: Body): { line: string; ts: string };
  /** Whether later events wait for one that is to be tried again. */
  keepsOrder: boolean;
  attemptsInOutage: number;
  /** `isFinal` says whether failing with that error would end the attempts. */
  handle(body: Body, isFinal: (error: unknown) => boolean, heardAt: number): Promise<void>;
  giveUp(body: Body): Promise<void>;
}

export type InboxContext = Pick<Context, "store" | "now" | "log">;

export interface Inbox {
  /** Resolves once the event is on disk, or is of no interest. */
  accept(event: unknown): Promise<void>;
  has(event: unknown): Promise<boolean>;
  start(): void;
  drain(): Promise<void>;
  stop(): Promise<void>;
}

/** Keeps other replicas off an event for as long as the work lasts. */
async function holding({ store }: InboxContext, event: SlackEvent<unknown>, work: () => Promise<void>): Promise<void> {
  let renewing: Promise<unknown> = Promise.resolve();
  const timer = setInterval(() => {
    // A renewal that fails is made up for by the next.
    renewing = store.tx((tx) => moveSlackEvent(tx, event, { dueAt: tx.now + LEASE_MS })).catch(() => false);
  }, LEASE_MS / 5).unref();
  try {
    await work();
  } finally {
    clearInterval(timer);
    await renewing;
  }
}

async function attempt<Body>(context: InboxContext, lane: Lane<Body>, event: SlackEvent<Body>): Promise<void> {
  const { store, log, now } = context;
  const { key, body, attempts } = event;
  const retryAt = now() + Math.min(1000 * 3 ** (attempts - 1), MAX_RETRY_MS);
  const isFinal = (error: unknown): boolean => {
    const isOutage = error instanceof ActionError || error instanceof StoreUnavailable;
    return attempts >= (isOutage ? lane.attemptsInOutage : ATTEMPTS_AFTER_FAULT);
  };
  try {
    if (attempts > lane.attemptsInOutage) throw new Error("The message was interrupted too many times.");
    await holding(context, event, () => lane.handle(body, isFinal, event.createdAt));
  } catch (err) {
    log.error({ err, key, attempts }, "Could not handle a Slack message.");
    if (!isFinal(err)) {
      await store.tx((tx) => moveSlackEvent(tx, event, { dueAt: retryAt }));
      return;
    }
    await lane.giveUp(body);
  }
  await store.tx((tx) => finishSlackEvent(tx, key));
}

/** The next event of each line. Where order is kept, one that is in hand or to be tried again holds its line. */
function firstInLine<Body>(lane: Lane<Body>, events: SlackEvent<Body>[], time: number): Map<string, SlackEvent<Body>> {
  const waiting = events.filter(({ dueAt }) => dueAt > time);
  const held = new Set(lane.keepsOrder ? waiting.map(({ body }) => lane.placeOf(body).line) : []);
  const latestFirst = events
    .filter(({ dueAt, body }) => dueAt <= time && !held.has(lane.placeOf(body).line))
    .sort((a, b) => (lane.placeOf(a.body).ts < lane.placeOf(b.body).ts ? 1 : -1));
  return new Map(latestFirst.map((event) => [lane.placeOf(event.body).line, event]));
}

/** An attempt is counted before the work, so that an event that crashes the process also runs out of them. */
async function holdDue<Body>(
  tx: Tx,
  lane: Lane<Body>,
  busy: Map<string, unknown>,
): Promise<{ held: Map<string, SlackEvent<Body>>; nextAt: number }> {
  await tx.lock(`slack/${lane.name}`);
  const events = await openSlackEvents<Body>(tx, `${lane.name}/`, WINDOW);
  const held = new Map<string, SlackEvent<Body>>();
  for (const [line, event] of firstInLine(lane, events, tx.now)) {
    if (busy.has(line) || busy.size + held.size >= MAX_AT_ONCE) continue;
    const hold = { attempts: event.attempts + 1, dueAt: tx.now + LEASE_MS };
    if (await moveSlackEvent(tx, event, hold)) held.set(line, { ...event, ...hold });
  }
  return { held, nextAt: Math.min(...events.map(({ dueAt }) => dueAt).filter((dueAt) => dueAt > tx.now)) };
}

export function createInbox<Body>(context: InboxContext, lane: Lane<Body>): Inbox {
  const { store, now, log } = context;
  const busy = new Map<string, Promise<void>>();
  let state: "new" | "started" | "stopped" = "new";
  let timer: NodeJS.Timeout | undefined;
  let scanning: Promise<unknown> = Promise.resolve();

  function wakeIn(delayMs: number): void {
    clearTimeout(timer);
    if (state === "started" && Number.isFinite(delayMs)) timer = setTimeout(wake, delayMs).unref();
  }

  function storeFailed(err: unknown): void {
    log.error({ err }, "Could not work through the stored Slack messages.");
    wakeIn(RESCAN_MS);
  }

  /** Resolves to the work in flight. */
  async function startDue(): Promise<Promise<void>[]> {
    const earlier = new Map(busy);
    if (state === "stopped") return [...earlier.values()];
    const { held, nextAt } = await store.tx((tx) => holdDue(tx, lane, earlier));
    for (const [line, event] of held) {
      const work = attempt(context, lane, event).finally(() => busy.delete(line));
      busy.set(line, work);
      work.then(wake, storeFailed);
    }
    // Nothing announces the events that another replica left behind.
    wakeIn(Math.min(nextAt - now(), store.handOutRuns ? RESCAN_MS : Infinity));
    return [...earlier.values(), ...busy.values()];
  }

  function scan(): Promise<Promise<void>[]> {
    const next = scanning.then(startDue, startDue);
    scanning = next;
    return next;
  }

  function wake(): void {
    if (state === "started") scan().catch(storeFailed);
  }

  async function drain(): Promise<void> {
    for (let work = await scan(); work.length > 0; work = await scan()) await Promise.all(work);
  }

  const stored = (key: string): string => `${lane.name}/${key}`;
  const stopListening = store.listen("slack", wake);
  return {
    async accept(event: unknown): Promise<void> {
      const body = await lane.read(event);
      if (!body) return;
      const twins = lane.twinsOf?.(body).map(stored) ?? [];
      await store.tx(async (tx) => {
        if (twins.length > 0) await tx.lock(`slack/${lane.name}`);
        if (twins.length === 0 || !(await hasSlackEvent(tx, twins)))
          await saveSlackEvent(tx, stored(lane.keyOf(body)), body);
      });
    },
    async has(event: unknown): Promise<boolean> {
      const body = await lane.read(event);
      return body !== undefined && store.tx((tx) => hasSlackEvent(tx, [stored(lane.keyOf(body))]));
    },
    start(): void {
      state = "started";
      wake();
    },
    drain,
    async stop(): Promise<void> {
      state = "stopped";
      stopListening();
      await drain().catch(storeFailed);
    },
  };
}
