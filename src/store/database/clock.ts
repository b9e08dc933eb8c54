import { and, between, eq, getTableColumns, gt, isNotNull, isNull, like, lt, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { DAY } from "../../common/duration.js";
import type { CanvassState } from "../../workflow/asking/canvass.js";
import { HELD } from "../runs/leftovers.js";
import type { Tx } from "../store.js";
import { guard, unguard } from "../vault.js";

const MARK = "clock";
export const LAST_JUMP = "clock_jump";

/** What the clock showed when Errand last ran. */
export async function readClockMark({ db, tables: { meta } }: Tx): Promise<number | undefined> {
  const [mark] = await db.select().from(meta).where(eq(meta.name, MARK));
  return mark && Number(mark.value);
}

export async function writeClockMark({ db, tables: { meta }, now }: Tx): Promise<void> {
  const value = String(now);
  await db.insert(meta).values({ name: MARK, value }).onConflictDoUpdate({ target: meta.name, set: { value } });
}

export interface Jump {
  /** What the clock showed just before. */
  from: number;
  by: number;
  /** Errand was not running, so `by` includes time that really passed. */
  spansStop: boolean;
}

export async function readLastJump({ db, tables: { meta } }: Tx): Promise<Jump | null> {
  const [row] = await db.select().from(meta).where(eq(meta.name, LAST_JUMP));
  return JSON.parse(row?.value ?? "null");
}

export async function writeLastJump({ db, tables: { meta } }: Tx, jump: Jump | null): Promise<void> {
  const value = JSON.stringify(jump);
  await db.insert(meta).values({ name: LAST_JUMP, value }).onConflictDoUpdate({ target: meta.name, set: { value } });
}

/** After the clock has gone back: makes due whatever loses nothing by being early. Waits and expiries are not such. */
export async function pullInDueTimes(tx: Tx, leaseMs: number): Promise<void> {
  const { db, now } = tx;
  const { runs, journal, watchers, outbox, slackEvents, rechecks, reminders, workflows, leftovers, pastReadings } =
    tx.tables;
  const leaseEnd = now + leaseMs;
  await db
    .update(runs)
    .set({ dueAt: leaseEnd })
    .where(and(gt(runs.dueAt, leaseEnd), isNotNull(runs.lease)));
  // A run that is woken too soon only goes back to its wait.
  const woken = await db
    .update(runs)
    .set({ dueAt: now })
    .where(and(gt(runs.dueAt, now), isNull(runs.lease)))
    .returning({ runId: runs.id });
  for (const { runId } of woken) {
    const isTrying = sql`(${journal.status} = 'retrying' or ${journal.kind} = 'item')`;
    await db
      .update(journal)
      .set({ wakeAt: now })
      .where(and(eq(journal.runId, runId), gt(journal.wakeAt, now), isTrying));
    await tx.wake({ runId, at: now, urgent: false });
  }
  await db.update(watchers).set({ dueAt: now }).where(gt(watchers.dueAt, now));
  await db
    .update(leftovers)
    .set({ dueAt: now })
    .where(and(gt(leftovers.dueAt, now), lt(leftovers.dueAt, HELD)));
  await db.update(pastReadings).set({ dueAt: leaseEnd }).where(gt(pastReadings.dueAt, leaseEnd));
  await db.update(tx.tables.outcomes).set({ lookAt: now }).where(gt(tx.tables.outcomes.lookAt, now));
  await db.update(rechecks).set({ dueAt: now }).where(gt(rechecks.dueAt, now));
  await db.update(workflows).set({ recheckAt: now }).where(gt(workflows.recheckAt, now));
  await db
    .update(reminders)
    .set({ dueAt: now + DAY })
    .where(gt(reminders.dueAt, now + 2 * DAY));
  await db
    .update(outbox)
    .set({ dueAt: now })
    .where(and(gt(outbox.dueAt, now), eq(outbox.doubtful, false)));
  await db.update(outbox).set({ dueAt: leaseEnd }).where(gt(outbox.dueAt, leaseEnd));
  await db.update(slackEvents).set({ dueAt: leaseEnd }).where(gt(slackEvents.dueAt, leaseEnd));
  tx.announce("outbox");
  tx.announce("slack");
}

/** The readings that a wrong clock gave, and what must be added to put them right. */
export interface Misreading {
  from: number;
  to: number;
  by: number;
}

function moved(column: SQLiteColumn, { by }: Misreading): SQL {
  return sql`${column} + ${by}`;
}

function within(column: SQLiteColumn, { from, to }: Misreading): SQL {
  return between(column, from, to);
}

/** A canvass counts from its start, but a reminder or a snooze may have been set under another clock than that. */
async function correctCanvasses(tx: Tx, { from, to, by }: Misreading): Promise<void> {
  const { db, vault } = tx;
  const { canvasses } = tx.tables;
  const errorAt = (at: number): number => (at >= from && at <= to ? by : 0);
  // Writing to them keeps an answer from crossing this.
  const open = await db.update(canvasses).set({ unread: true }).where(isNull(canvasses.ending)).returning();
  for (const { id, createdAt, state: sealed } of open) {
    const state = vault.open<CanvassState>(sealed);
    for (const person of state.people) {
      if (person.setAt === undefined || person.nextAfter === null) continue;
      person.nextAfter += errorAt(person.setAt) - errorAt(createdAt);
      person.setAt += errorAt(person.setAt);
    }
    const corrected = { createdAt: createdAt + errorAt(createdAt), state: vault.seal(state) };
    await db.update(canvasses).set(corrected).where(eq(canvasses.id, id));
  }
}

/** Gives the waits and questions that began under a wrong clock their true length. */
export async function correctDeadlines(tx: Tx, wrong: Misreading): Promise<void> {
  const { runs, journal, gates } = tx.tables;
  await correctCanvasses(tx, wrong);
  await tx.db
    .update(gates)
    .set({
      createdAt: moved(gates.createdAt, wrong),
      expiresAt: moved(gates.expiresAt, wrong),
      escalateAt: moved(gates.escalateAt, wrong),
    })
    .where(and(isNotNull(gates.expiresAt), eq(gates.status, "pending"), within(gates.createdAt, wrong)));
  const sleeping = tx.db.select({ id: runs.id }).from(runs).where(isNotNull(runs.dueAt));
  const isWait = and(sql`${journal.runId} in ${sleeping}`, eq(journal.kind, "step"), eq(journal.status, "waiting"));
  await tx.db
    .update(journal)
    .set({ startedAt: moved(journal.startedAt, wrong), wakeAt: moved(journal.wakeAt, wrong) })
    .where(and(isWait, within(journal.startedAt, wrong)));
}

/** Dates what was recorded under a fast clock by when it really happened, since later work goes on from there. */
export async function correctRecords(tx: Tx, wrong: Misreading): Promise<void> {
  const { db, now, vault } = tx;
  const { runs, watchers, workflows, memos, grants, outbox } = tx.tables;
  const stamps = [
    [runs, ["createdAt"]],
    [runs, ["startedAt"]],
    [runs, ["finishedAt", "purgeAt"]],
    [watchers, ["createdAt"]],
    [watchers, ["lastSuccessAt"]],
    [workflows, ["createdAt"]],
    [grants, ["createdAt", "expiresAt"]],
    [outbox, ["createdAt"]],
    [memos, ["savedAt"]],
  ] as const;
  const cursors = await db
    .select()
    .from(memos)
    .where(and(like(memos.name, "step/%/cursor"), within(memos.savedAt, wrong)));
  for (const { workflowId, name, value } of cursors) {
    const at = unguard(vault, value);
    if (typeof at !== "number" || at <= now) continue;
    const row = and(eq(memos.workflowId, workflowId), eq(memos.name, name));
    await db
      .update(memos)
      .set({ value: guard(vault, at + wrong.by) })
      .where(row);
  }
  for (const [table, names] of stamps) {
    const columns: Record<string, SQLiteColumn> = getTableColumns(table);
    const columnOf = (name: string): SQLiteColumn => columns[name] as SQLiteColumn;
    const changes = Object.fromEntries(names.map((name) => [name, moved(columnOf(name), wrong)]));
    await db
      .update(table)
      .set(changes)
      .where(within(columnOf(names[0]), wrong));
  }
}
