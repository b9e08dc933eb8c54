import { and, desc, eq, gte, isNotNull, isNull, lt } from "drizzle-orm";
import { HOUR, MINUTE } from "../../common/duration.js";
import type { Notice } from "../../workflow/runs/notices.js";
import { firstIdAt } from "../ids.js";
import { countRows, countUpTo, rowBy, slices } from "../queries.js";
import type { Tx } from "../store.js";
import { advanceLane } from "./lanes.js";
import { alsoShows, type Message, touch } from "./outbox.js";

/** More like messages than this, waiting or sent within a minute, are a flood. */
const MAX_APART = 20;
/** An edit makes no sound, so a fold takes in more only until a minute's quiet, and for an hour at most. */
const QUIET_MS = MINUTE;
const GATHERS_MS = HOUR;

export const findMessage = rowBy("outbox", "id");

async function openFold(tx: Tx, series: string, { id, createdAt }: Message): Promise<string | undefined> {
  const { outbox } = tx.tables;
  const [previous] = await tx.db
    .select({ foldedInto: outbox.foldedInto, createdAt: outbox.createdAt })
    .from(outbox)
    .where(and(eq(outbox.series, series), lt(outbox.id, id)))
    .orderBy(desc(outbox.id))
    .limit(1);
  if (!previous?.foldedInto || createdAt - previous.createdAt > QUIET_MS) return undefined;
  const fold = await findMessage(tx, previous.foldedInto);
  return fold && fold.createdAt > tx.now - GATHERS_MS ? fold.id : undefined;
}

/** The fold takes its first message's place at the front of the lane. */
async function newFold(tx: Tx, series: string, first: Message): Promise<string | undefined> {
  const { outbox } = tx.tables;
  const since = Math.min(first.createdAt, tx.now - QUIET_MS);
  // Ids run ahead after the clock has gone back, so they only narrow the search.
  const recent = and(eq(outbox.series, series), gte(outbox.id, firstIdAt(since)), gte(outbox.createdAt, since));
  if ((await countUpTo(tx, outbox, recent, MAX_APART + 1)) <= MAX_APART) return undefined;
  const id = tx.newId();
  const notice = tx.vault.seal({ kind: "folded", id, page: 0 } satisfies Notice);
  const own = {
    id,
    key: id,
    subject: id,
    series: null,
    reportOf: null,
    notice,
    attempts: 0,
    dueAt: tx.now,
    createdAt: tx.now,
  };
  await tx.db.insert(outbox).values({ ...first, ...own });
  return id;
}

/** In a flood, puts the message at the front of a lane, and all like it, on one card. Returns whether it did. */
export async function foldFlood(tx: Tx, message: Message): Promise<boolean> {
  const { outbox } = tx.tables;
  const { series, postedTs, doubtful } = message;
  if (series === null || postedTs !== null || doubtful) return false;
  const fold = (await openFold(tx, series, message)) ?? (await newFold(tx, series, message));
  if (!fold) return false;
  const unsent = and(isNotNull(outbox.dueAt), isNull(outbox.postedTs), eq(outbox.doubtful, false));
  const folded = await tx.db
    .update(outbox)
    .set({ foldedInto: fold, dueAt: null, lane: null, ticket: null })
    .where(and(eq(outbox.series, series), gte(outbox.id, message.id), isNull(outbox.foldedInto), unsent))
    .returning({ subject: outbox.subject });
  for (const subjects of slices(folded.flatMap(({ subject }) => subject ?? []))) await alsoShows(tx, fold, subjects);
  await touch(tx, fold);
  await advanceLane(tx, message.lane);
  return true;
}

export function countFolded(tx: Tx, fold: string): Promise<number> {
  const { outbox } = tx.tables;
  return countRows(tx, outbox, eq(outbox.foldedInto, fold));
}

/** Oldest first. */
export function listFolded(tx: Tx, fold: string, limit: number, offset: number): Promise<Message[]> {
  const { outbox } = tx.tables;
  return tx.db.select().from(outbox).where(eq(outbox.foldedInto, fold)).orderBy(outbox.id).limit(limit).offset(offset);
}
