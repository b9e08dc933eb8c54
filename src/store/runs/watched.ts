import { and, eq, inArray, isNotNull, isNull, lte, sql } from "drizzle-orm";
import { DAY, MINUTE } from "../../common/duration.js";
import type { ItemRef } from "../../workflow/item.js";
import { rowsDue } from "../queries.js";
import { prepared, type Tx } from "../store.js";
import { type ItemOutcome, LOOK_EVERY_MS } from "./outcomes.js";
import type { Run } from "./runs.js";

const WATCH_MS = 7 * DAY;
const MAX_PER_LOOK = 500;
/** A service's search may lag behind a change. */
const SETTLING_MS = MINUTE;

const noticedOf = prepared(({ db, tables: { outcomes } }) =>
  db
    .select({ watch: outcomes.watch, writes: outcomes.writes })
    .from(outcomes)
    .where(
      and(
        eq(outcomes.ownerId, sql.placeholder("ownerId")),
        eq(outcomes.itemId, sql.placeholder("itemId")),
        isNotNull(outcomes.noticed),
      ),
    ),
);
const overdue = rowsDue("outcomes", "lookAt");

/** Takes the watched items of the person who is most overdue, and plans their next look. */
export async function takeDueLook(tx: Tx): Promise<ItemOutcome[] | undefined> {
  const { outcomes } = tx.tables;
  const [first] = await overdue(tx, 1);
  if (!first) return undefined;
  await tx.lock(`look/${first.ownerId}`);
  const next = tx.now + LOOK_EVERY_MS;
  const taken = await tx.db
    .select()
    .from(outcomes)
    .where(and(eq(outcomes.ownerId, first.ownerId), lte(outcomes.lookAt, next - SETTLING_MS)))
    .orderBy(outcomes.lookAt, outcomes.id)
    .limit(MAX_PER_LOOK);
  const recent = taken.filter(({ createdAt }) => createdAt > tx.now - WATCH_MS);
  await updateAll(tx, taken, { lookAt: null });
  await updateAll(tx, recent, { lookAt: next });
  return recent;
}

export async function updateAll(tx: Tx, which: ItemOutcome[], changes: Partial<ItemOutcome>): Promise<void> {
  const { outcomes } = tx.tables;
  const ids = which.map(({ id }) => id);
  if (ids.length > 0) await tx.db.update(outcomes).set(changes).where(inArray(outcomes.id, ids));
}

/** Errand is about to move this item itself, so its place will say nothing of what its owner wants. */
export async function stopWatching(tx: Tx, ownerId: string, itemId: string): Promise<void> {
  const { outcomes } = tx.tables;
  const where = and(eq(outcomes.ownerId, ownerId), eq(outcomes.itemId, itemId), isNotNull(outcomes.lookAt));
  await tx.db.update(outcomes).set({ lookAt: null }).where(where);
}

/** Whether its owner took back by hand what this action did to this revision, in any workflow. */
export async function wasReversed(tx: Tx, ownerId: string, item: ItemRef, name: string): Promise<boolean> {
  const rows = await noticedOf(tx, { ownerId, itemId: item.id });
  return rows.some(
    ({ watch, writes }) =>
      watch?.revision === item.revision && writes.some(({ action, state }) => action === name && state === "reversed"),
  );
}

/** Gives this run's digest what was noticed before the run. An older digest is only edited, so nobody would read it there. */
export async function tellNoticedIn(tx: Tx, run: Run): Promise<void> {
  const { outcomes } = tx.tables;
  const untold = and(eq(outcomes.workflowId, run.workflowId), isNotNull(outcomes.noticed), isNull(outcomes.toldIn));
  await tx.db
    .update(outcomes)
    .set({ toldIn: run.id })
    .where(and(untold, lte(outcomes.lookedAt, run.createdAt)));
}

export async function noticedFor(tx: Tx, { id, workflowId }: Run): Promise<ItemOutcome[]> {
  const { outcomes } = tx.tables;
  const where = and(eq(outcomes.workflowId, workflowId), isNotNull(outcomes.noticed), eq(outcomes.toldIn, id));
  return tx.db.select().from(outcomes).where(where).orderBy(outcomes.id);
}
