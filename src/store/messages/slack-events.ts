import { and, eq, inArray, isNotNull, isNull, like, lt, sql } from "drizzle-orm";
import { prepared, type Tx } from "../store.js";

export interface SlackEvent<Body> {
  key: string;
  body: Body;
  attempts: number;
  dueAt: number;
  createdAt: number;
}

const [HEARD_FROM, HEARD_UNTIL] = ["slack_heard_from", "slack_heard_until"];

/** Everything that was posted in Slack between these times has been stored. Nothing is known of what came earlier. */
export interface Heard {
  from: number;
  until: number;
}

export async function heardSpan({ db, tables: { meta } }: Tx): Promise<Heard | undefined> {
  const rows = await db
    .select()
    .from(meta)
    .where(inArray(meta.name, [HEARD_FROM, HEARD_UNTIL]));
  const [from, until] = [HEARD_FROM, HEARD_UNTIL].map((wanted) => rows.find(({ name }) => name === wanted)?.value);
  return until === undefined ? undefined : { from: Number(from ?? until), until: Number(until) };
}

export async function noteHeardUntil({ db, tables: { meta }, now }: Tx): Promise<void> {
  const value = String(now);
  await db.insert(meta).values({ name: HEARD_FROM, value }).onConflictDoNothing();
  await db.insert(meta).values({ name: HEARD_UNTIL, value }).onConflictDoUpdate({ target: meta.name, set: { value } });
}

export async function forgetHeard({ db, tables: { meta } }: Tx): Promise<void> {
  await db.delete(meta).where(inArray(meta.name, [HEARD_FROM, HEARD_UNTIL]));
}

export async function hasSlackEvent({ db, tables: { slackEvents } }: Tx, keys: string[]): Promise<boolean> {
  const { key } = slackEvents;
  return (await db.select({ key }).from(slackEvents).where(inArray(key, keys)).limit(1)).length > 0;
}

/** A key that has been seen before is ignored. */
export async function saveSlackEvent(tx: Tx, key: string, body: unknown): Promise<void> {
  await tx.db
    .insert(tx.tables.slackEvents)
    .values({ key, body: tx.vault.seal(body), attempts: 0, dueAt: tx.now, createdAt: tx.now })
    .onConflictDoNothing();
  tx.announce("slack");
}

const unhandled = prepared(({ db, tables: { slackEvents } }) =>
  db
    .select()
    .from(slackEvents)
    .where(and(isNotNull(slackEvents.dueAt), like(slackEvents.key, sql.placeholder("pattern"))))
    .orderBy(slackEvents.createdAt, slackEvents.key)
    .limit(sql.placeholder("limit")),
);

/** Events under this key prefix that are not handled yet, due or not, oldest first. */
export async function openSlackEvents<Body>(tx: Tx, prefix: string, limit: number): Promise<SlackEvent<Body>[]> {
  const rows = await unhandled(tx, { pattern: `${prefix}%`, limit });
  return rows.flatMap(({ key, body, attempts, dueAt, createdAt }) =>
    body === null || dueAt === null ? [] : { key, body: tx.vault.open<Body>(body), attempts, dueAt, createdAt },
  );
}

/**
 * False when another attempt has begun since `event` was read, or the event is finished. So the count of attempts
 * fences a replica's hold on an event, as a lease does for a run.
 */
export async function moveSlackEvent(
  tx: Tx,
  event: Pick<SlackEvent<unknown>, "key" | "attempts">,
  changes: { dueAt: number; attempts?: number },
): Promise<boolean> {
  const { slackEvents } = tx.tables;
  const { key, attempts, dueAt } = slackEvents;
  const unchanged = and(eq(key, event.key), eq(attempts, event.attempts), isNotNull(dueAt));
  return (await tx.db.update(slackEvents).set(changes).where(unchanged).returning({ key })).length > 0;
}

/** The key stays, so that a late resend is still recognised. */
export async function finishSlackEvent(tx: Tx, key: string): Promise<void> {
  const { slackEvents } = tx.tables;
  await tx.db.update(slackEvents).set({ body: null, dueAt: null }).where(eq(slackEvents.key, key));
}

/** Slack resends for up to a day, so `before` should be further back than that. */
export async function deleteHandledSlackEvents(tx: Tx, before: number, limit: number): Promise<number> {
  const { slackEvents } = tx.tables;
  const { key, dueAt, createdAt } = slackEvents;
  const old = tx.db
    .select({ key })
    .from(slackEvents)
    .where(and(isNull(dueAt), lt(createdAt, before)))
    .limit(limit);
  return (await tx.db.delete(slackEvents).where(inArray(key, old)).returning({ key })).length;
}
