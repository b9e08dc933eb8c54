import { SECOND } from "../common/duration.js";
import { ActionError, isHealthCode } from "../common/errors.js";
import type { JsonObject } from "../common/json.js";
import { called } from "../common/words.js";
import { describeInstant } from "../schedule/wording.js";
import { tellSkipped } from "../store/messages/skip-notices.js";
import { getUser } from "../store/people/users.js";
import type { Tx } from "../store/store.js";
import { flagWorkflow } from "../store/workflows/stopped.js";
import { type Watcher, watchersOf } from "../store/workflows/watchers.js";
import { findLive, getWorkflow, isOn } from "../store/workflows/workflows.js";
import { acceptFromApp, canEcho } from "./echoes.js";
import { signalOf } from "./inbox.js";
import { keepsBack } from "./past.js";
import { acceptEvents, liveWatch, openWatch, type TriggerRuntime } from "./watching.js";

const TIMEOUT_MS = 30 * SECOND;

export interface Offer {
  /** When it happened. */
  at: number;
  /** When it reached us, by our own clock. */
  heardAt?: number;
  /** It was read back after a gap, which a slow clock makes too long. */
  isFromHistory?: boolean;
  /** Whether a failure like this one ends the attempts. */
  isFinal(error: unknown): boolean;
  /** The attempts ended before every workflow was asked, as when each one crashed. Owners are only told. */
  isAbandoned?: boolean;
}

/** A service pushes only what is new, so what it pushed after the start counts, however our clock and its own differ. */
function listeningSince({ createdAt }: Watcher, { heardAt = 0, isFromHistory }: Offer, now: number): number {
  return createdAt > now || (!isFromHistory && heardAt > createdAt) ? 0 : createdAt;
}

/** It quotes nothing of the event, since whether the owner may see it is among what could not be checked. */
async function tellUnheard(tx: Tx, watcher: Watcher, at: number, error: unknown): Promise<void> {
  const { name } = await getWorkflow(tx, watcher.workflowId);
  const since = describeInstant(at, (await getUser(tx, watcher.ownerId)).timezone, tx.now);
  const reason = error instanceof ActionError ? error.message : "Something went wrong on my side.";
  const text = `${called(name)}: I couldn't read some of what happened from ${since} on, and have stopped trying. ${reason} Look through it yourself.`;
  await tellSkipped(tx, watcher, { cause: "unheard", text });
}

/**
 * Offers something that a service sent to every workflow that watches it. If one of them could not be asked, the
 * rest still are, and this throws, or on the last attempt tells its owner. Offering it again is safe, since each event
 * has a key.
 */
export async function offerEvent(
  runtime: TriggerRuntime,
  integration: string,
  sent: JsonObject,
  offer: Offer,
): Promise<void> {
  const { store, catalog, now } = runtime;
  const sources = (catalog.integrations.get(integration)?.events ?? [])
    .filter(({ match }) => match)
    .map(({ name }) => name);
  let failure: unknown;
  for (const watcher of await store.tx((tx) => watchersOf(tx, sources))) {
    try {
      const watched = await store.tx((tx) => liveWatch(tx, catalog, watcher));
      if (!watched) continue;
      if (offer.isAbandoned) throw new Error("The event ran out of attempts.");
      const watch = await openWatch(watched, {
        now: now(),
        since: listeningSince(watcher, offer, now()),
        signal: AbortSignal.timeout(TIMEOUT_MS),
      });
      const event = await watched.source.match?.(watched.params, watch, sent);
      if (!event) continue;
      await store.tx(async (tx) => {
        const live = await findLive(tx, watcher.workflowId);
        if (!live || !isOn(live.workflow)) return;
        if (offer.isFromHistory && (await keepsBack(tx, live, signalOf(watcher.source, event).key, offer.at))) return;
        const { app } = event;
        if (app && canEcho(catalog, live.definition)) await acceptFromApp(tx, live, watcher.source, { ...event, app });
        else await acceptEvents(tx, live, watcher.source, [event]);
      });
    } catch (error) {
      const issue = error instanceof ActionError &&
        isHealthCode(error.code) && { code: error.code, message: error.message };
      if (issue) await store.tx((tx) => flagWorkflow(tx, watcher.workflowId, issue));
      else if (!offer.isFinal(error)) failure = error;
      else {
        runtime.log.error({ err: error, source: watcher.source }, "An event was given up");
        await store.tx((tx) => tellUnheard(tx, watcher, offer.at, error));
      }
    }
  }
  if (failure) throw failure;
}
