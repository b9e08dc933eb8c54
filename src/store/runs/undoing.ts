import { and, count, desc, eq, inArray, isNull, ne, notExists, or, type SQL, sql } from "drizzle-orm";
import { OPEN_STATUSES } from "../../workflow/runs/run.js";
import type { Tx } from "../store.js";
import type { Entry } from "./journal.js";
import type { ItemOutcome } from "./outcomes.js";
import { findRun } from "./runs.js";

/** One item, every item of a run, or every item that a rule settled. */
export interface Selection {
  /** Only this person's items, since undoing uses their accounts. */
  ownerId: string;
  of: "id" | "runId" | "ruleId";
  id: string;
}

export interface Amount {
  done: string;
  amount: number;
}

function selected({ tables: { outcomes } }: Tx, { ownerId, of, id }: Selection): SQL | undefined {
  return and(eq(outcomes[of], id), eq(outcomes.ownerId, ownerId), eq(outcomes.dryRun, false));
}

/** An undo whose run was cancelled is free to be asked for again. */
function undoable({ db, tables: { outcomes, runs } }: Tx): SQL | undefined {
  const working = db
    .select({ id: runs.id })
    .from(runs)
    .where(and(eq(runs.id, outcomes.undoRunId), inArray(runs.status, OPEN_STATUSES)));
  return or(inArray(outcomes.undo, ["possible", "failed"]), and(eq(outcomes.undo, "queued"), notExists(working)));
}

function amounts(tx: Tx, where: SQL | undefined): Promise<Amount[]> {
  const { outcomes } = tx.tables;
  const { done } = outcomes;
  return tx.db.select({ done, amount: count() }).from(outcomes).where(where).groupBy(done).orderBy(done);
}

export function countUndoable(tx: Tx, selection: Selection): Promise<Amount[]> {
  return amounts(tx, and(selected(tx, selection), undoable(tx)));
}

/** Items that were changed only in ways that cannot be taken back. */
export function countLasting(tx: Tx, selection: Selection): Promise<Amount[]> {
  const { outcomes } = tx.tables;
  return amounts(tx, and(selected(tx, selection), isNull(outcomes.undo), ne(outcomes.writes, [])));
}

export type UndoState = "queued" | "done" | "kept" | "failed";

export function countTakenBy(tx: Tx, undoRunId: string, state: UndoState): Promise<Amount[]> {
  const { outcomes } = tx.tables;
  return amounts(tx, and(eq(outcomes.undoRunId, undoRunId), eq(outcomes.undo, state)));
}

export async function newestOf(tx: Tx, selection: Selection): Promise<ItemOutcome | undefined> {
  const { outcomes } = tx.tables;
  const [newest] = await tx.db
    .select()
    .from(outcomes)
    .where(selected(tx, selection))
    .orderBy(desc(outcomes.id))
    .limit(1);
  return newest;
}

/** A person's undos and corrections take turns, so that each sees the run that the last one started. */
export function lockUndoing(tx: Tx, ownerId: string): Promise<void> {
  return tx.lock(`undo/${ownerId}`);
}

/** Hands a run the items that no other undo has. Returns how many it got. */
export async function queueUndo(tx: Tx, selection: Selection, undoRunId: string): Promise<number> {
  const { outcomes } = tx.tables;
  await lockUndoing(tx, selection.ownerId);
  const queued = await tx.db
    .update(outcomes)
    .set({ undo: "queued", undoRunId, problem: null })
    .where(and(selected(tx, selection), undoable(tx)))
    .returning({ id: outcomes.id });
  return queued.length;
}

export async function listTakenBy(tx: Tx, undoRunId: string, state: UndoState, limit: number): Promise<ItemOutcome[]> {
  const { outcomes } = tx.tables;
  const where = and(eq(outcomes.undoRunId, undoRunId), eq(outcomes.undo, state));
  return tx.db.select().from(outcomes).where(where).orderBy(desc(outcomes.id)).limit(limit);
}

export async function nextTakenBy(tx: Tx, undoRunId: string, state: UndoState): Promise<ItemOutcome | undefined> {
  return (await listTakenBy(tx, undoRunId, state, 1))[0];
}

/** False when someone has already said what was right. */
export async function reserveCorrection(tx: Tx, id: string, correctedTo: string): Promise<boolean> {
  const { outcomes } = tx.tables;
  const reserved = await tx.db
    .update(outcomes)
    .set({ correctedTo, problem: null })
    .where(and(eq(outcomes.id, id), isNull(outcomes.correctedTo)))
    .returning({ id: outcomes.id });
  return reserved.length > 0;
}

export async function entryAt(tx: Tx, runId: string, path: string): Promise<Entry | undefined> {
  const { journal } = tx.tables;
  const [entry] = await tx.db
    .select()
    .from(journal)
    .where(and(eq(journal.runId, runId), eq(journal.path, path)));
  return entry;
}

export function totalOf(list: Amount[]): number {
  return list.reduce((total, { amount }) => total + amount, 0);
}

/** Whether a run is still on its way to undoing this item. */
export async function isUndoing(tx: Tx, { undo, undoRunId }: ItemOutcome): Promise<boolean> {
  const run = undo === "queued" && undoRunId ? await findRun(tx, undoRunId) : undefined;
  return run !== undefined && OPEN_STATUSES.includes(run.status);
}

/** Of the items that a run changed, how many were put back, and not then handled in another way. */
export async function tallyUndone(tx: Tx, runId: string): Promise<{ changed: number; undone: number }> {
  const { outcomes } = tx.tables;
  const isUndone = and(eq(outcomes.undo, "done"), isNull(outcomes.correctedTo));
  const [tally] = await tx.db
    .select({ changed: count(), undone: count(sql`case when ${isUndone} then 1 end`) })
    .from(outcomes)
    .where(and(eq(outcomes.runId, runId), ne(outcomes.writes, [])));
  return tally ?? { changed: 0, undone: 0 };
}

/** Copies the tally to each of these runs that had something undone, so that it outlasts their items. */
export async function keepUndoneTallies(tx: Tx, runIds: string[]): Promise<void> {
  const { outcomes, runs } = tx.tables;
  const touched = await tx.db
    .selectDistinct({ runId: outcomes.runId })
    .from(outcomes)
    .where(and(inArray(outcomes.runId, runIds), eq(outcomes.undo, "done")));
  for (const { runId } of touched) {
    const undone = await tallyUndone(tx, runId);
    await tx.db.update(runs).set({ undone }).where(eq(runs.id, runId));
  }
}
