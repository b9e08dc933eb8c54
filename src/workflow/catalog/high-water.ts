/** A cursor for a service that lists what happened by time. It goes by the service's clock, so ours may jump. */

import { z } from "zod";
import { MINUTE } from "../../common/duration.js";
import type { Json } from "../../common/json.js";
import { listOf } from "../../common/words.js";
import type { Polled, SourceEvent, Watch } from "./event-source.js";

/** An entry can show up in a listing after a later one has. */
const OVERLAP_MS = 10 * MINUTE;
const MAX_NAMED = 5;

const cursorSchema = z.object({ from: z.number(), seen: z.array(z.string()) });

export interface Happening {
  key: string;
  at: number;
  /** Without it, the entry only moves the cursor. */
  event?: (() => Promise<Omit<SourceEvent, "key">>) | undefined;
  /** What to call an entry that could not be read. */
  unreadable?: string;
}

/** Gives at least all that happened from then on. With no time, the newest few will do. */
export type History = (from: number | undefined) => Promise<{ happenings: Happening[]; more: boolean }>;

export function together(...histories: History[]): History {
  return async (from) => {
    const parts = [];
    for (const history of histories) parts.push(await history(from));
    return { happenings: parts.flatMap(({ happenings }) => happenings), more: parts.some(({ more }) => more) };
  };
}

export async function pollHistory(
  service: string,
  history: History,
  { now, since }: Watch,
  saved: Json | undefined,
): Promise<Polled> {
  let cursor = cursorSchema.safeParse(saved).data;
  let { happenings, more } = await history(cursor?.from);
  // A first poll that an outage held up must not pass over what happened meanwhile.
  if (!cursor && now - since > MINUTE && happenings.some(({ at }) => at >= since)) {
    cursor = { from: since, seen: [] };
    ({ happenings, more } = await history(since));
  }
  const newest = happenings.reduce((latest, { at }) => Math.max(latest, at || 0), 0);
  const from = cursor ? Math.max(cursor.from, newest - OVERLAP_MS) : newest;
  const seen = [...new Set(happenings.filter(({ at }) => at >= from).map(({ key }) => key))];
  if (!cursor) return { events: [], cursor: { from, seen } };

  const [start, known] = [cursor.from, new Set(cursor.seen)];
  const fresh = new Map(
    happenings.filter(({ key, at }) => at >= start && !known.has(key)).map((each) => [each.key, each]),
  );
  const events: SourceEvent[] = [];
  for (const { key, event } of [...fresh.values()].reverse().sort((a, b) => a.at - b.at))
    if (event) events.push({ key, ...(await event()) });
  const broken = [...fresh.values()].flatMap(({ unreadable }) => unreadable ?? []).slice(0, MAX_NAMED);
  const skipped = [
    more && `More happened in ${service} than I can read at once, so the oldest of it was passed over.`,
    broken.length > 0 && `I could not read ${listOf(broken)} in ${service}. Have a look there.`,
  ];
  return { events, cursor: { from, seen }, skipped: skipped.filter(Boolean).join(" ") || undefined };
}

/** The item of the latest event, for a dry run. */
export async function latestIn(history: History): Promise<SourceEvent["item"] | undefined> {
  const { happenings } = await history(undefined);
  const [latest] = happenings.filter(({ event }) => event).sort((a, b) => b.at - a.at);
  return (await latest?.event?.())?.item;
}
