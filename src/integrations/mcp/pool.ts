import { join } from "node:path";
import { setTimeout as delay } from "node:timers/promises";
import { MINUTE, SECOND } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import { contentHash } from "../../common/json.js";
import { SessionGone, titleOf } from "./failures.js";
import { homeName } from "./homes.js";
import { openSession, type Session } from "./session.js";
import type { Endpoint, Surroundings } from "./transport.js";

const MAX_PROCESSES = 16;
const MAX_REMOTE_SESSIONS = 100;
const WAIT_FOR_ROOM_MS = MINUTE;
const LOOK_FOR_ROOM_MS = 50;

/** A shared workspace's runs are seen by its members, so they get no session that its owner has used in private. */
export interface Holder {
  owner: { id: string };
  workspaceId: string;
}

export interface SessionLimits {
  /** For each server. */
  most?: number;
  idleMs?: number;
  /** A session is not given up for another's this soon after a call, since the run's next step may need it. */
  keptMs?: number;
}

interface Entry {
  key: string;
  name: string;
  settingsHash: string;
  session: Promise<Session>;
  users: number;
  usedAt: number;
  idle?: NodeJS.Timeout;
  closing?: Promise<void>;
}

interface Use {
  endpoint: Endpoint;
  holder: Holder;
  signal: AbortSignal | undefined;
}

export interface Pool {
  /** `work` runs a second time, on a new connection, when the first was gone before anything was done. */
  use<Result>(wanted: Use, work: (session: Session) => Promise<Result>): Promise<Result>;
  /** Calls that are under way finish first. */
  drop(name: string): Promise<void>;
  close(): Promise<void>;
}

/** A server may keep state, such as an open page, so no two holders share a session or a process. */
export function createPool(surroundings: Surroundings, limits: SessionLimits = {}): Pool {
  const { most, idleMs = 5 * MINUTE, keptMs = 10 * SECOND } = limits;
  const current = new Map<string, Entry>();
  const unclosed = new Set<Entry>();
  const entriesOf = (name: string): Entry[] => [...unclosed].filter((entry) => entry.name === name);
  let stopped = false;

  function end(entry: Entry): Promise<void> {
    clearTimeout(entry.idle);
    entry.closing ??= entry.session
      .then((session) => session.close())
      .catch(() => {})
      .finally(() => unclosed.delete(entry));
    return entry.closing;
  }

  async function retire(entry: Entry | undefined): Promise<void> {
    if (!entry) return;
    if (current.get(entry.key) === entry) current.delete(entry.key);
    if (entry.users === 0) await end(entry);
  }

  function hold(entry: Entry): Entry {
    clearTimeout(entry.idle);
    entry.users += 1;
    return entry;
  }

  /** Undefined while the server has all the sessions that it may. */
  function tryTake({ endpoint, holder }: Use): Entry | undefined {
    if (stopped) throw new ActionError("unavailable", "Errand is stopping.");
    const { name } = endpoint;
    const home = homeName(holder.owner.id, holder.workspaceId);
    const [key, settingsHash] = [`${name}/${home}`, contentHash(endpoint)];
    const known = current.get(key);
    if (known?.settingsHash === settingsHash) return hold(known);
    void retire(known);
    if (entriesOf(name).length >= (most ?? ("url" in endpoint ? MAX_REMOTE_SESSIONS : MAX_PROCESSES))) return undefined;
    const session = openSession(endpoint, { ...surroundings, folder: join(surroundings.folder, home) });
    const entry = { key, name, settingsHash, session, users: 0, usedAt: performance.now() };
    current.set(key, entry);
    unclosed.add(entry);
    return hold(entry);
  }

  async function take(wanted: Use): Promise<Entry> {
    const { name } = wanted.endpoint;
    const deadline = performance.now() + WAIT_FOR_ROOM_MS;
    for (;;) {
      const entry = tryTake(wanted);
      if (entry) return entry;
      const now = performance.now();
      if (wanted.signal?.aborted || now > deadline)
        throw new ActionError("unavailable", `${titleOf(name)} is busy with other people's work.`);
      const [rested] = entriesOf(name)
        .filter(({ users, closing, usedAt }) => users === 0 && !closing && now - usedAt >= keptMs)
        .sort((a, b) => a.usedAt - b.usedAt);
      await (rested ? retire(rested) : delay(LOOK_FOR_ROOM_MS));
    }
  }

  function release(entry: Entry): void {
    entry.users -= 1;
    entry.usedAt = performance.now();
    if (current.get(entry.key) !== entry) void retire(entry);
    else if (entry.users === 0) entry.idle = setTimeout(() => void retire(entry), idleMs).unref();
  }

  async function use<Result>(wanted: Use, work: (session: Session) => Promise<Result>): Promise<Result> {
    for (let first = true; ; first = false) {
      const entry = await take(wanted);
      let connected = false;
      try {
        const session = await entry.session;
        await session.ready;
        if (!session.isOpen()) throw new SessionGone("unavailable", "The tool server stopped.");
        connected = true;
        return await work(session);
      } catch (error) {
        const isBroken = error instanceof SessionGone || (error instanceof ActionError && error.code === "unavailable");
        if (!connected || isBroken) void retire(entry);
        if (!first || !(error instanceof SessionGone)) throw error;
      } finally {
        release(entry);
      }
    }
  }

  return {
    use,
    drop: async (name) => void (await Promise.all(entriesOf(name).map(retire))),
    async close(): Promise<void> {
      stopped = true;
      current.clear();
      await Promise.all([...unclosed].map(end));
    },
  };
}
