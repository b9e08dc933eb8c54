import { and, desc, eq, gt, gte, lte, type SQL } from "drizzle-orm";
import { countUpTo } from "../queries.js";
import type { Tx } from "../store.js";
import { groupKeyOf, isLikenessKey, MAX_ALIKE } from "./gate-places.js";
import { type Gate, selectGates } from "./gates.js";

/** Counting stops just past this, so that a card costs the same however many questions its run has. */
export const MAX_COUNTED = 1000;

/** Questions that are shown as one. */
export type Group =
  /** A place on a card. It never gains a member, so an answer reaches nothing that was not shown. */
  | { batch: string; place: number }
  /** Alike across runs, between two ids. */
  | { coverKey: string; from: string; through: string };

export type Outcome = Pick<Gate, "id" | "status" | "option" | "chosenBy" | "lesson">;

function within({ tables: { gates } }: Tx, group: Group): SQL | undefined {
  if ("batch" in group) return and(eq(gates.batch, group.batch), eq(gates.place, group.place));
  return and(eq(gates.coverKey, group.coverKey), gte(gates.id, group.from), lte(gates.id, group.through));
}

function open(tx: Tx, where: SQL | undefined): SQL | undefined {
  return and(where, eq(tx.tables.gates.status, "pending"));
}

function countUpToLimit(tx: Tx, where: SQL | undefined): Promise<number> {
  return countUpTo(tx, tx.tables.gates, where, MAX_COUNTED + 1);
}

export function openIn(tx: Tx, group: Group, limit?: number): Promise<Gate[]> {
  return selectGates(tx, open(tx, within(tx, group)), limit);
}

export function membersOf(tx: Tx, group: Group, limit: number): Promise<Gate[]> {
  return selectGates(tx, within(tx, group), limit);
}

/** Any one question of a card. Those of its earlier runs may have been deleted. */
export async function anyOnCard(tx: Tx, batch: string): Promise<Gate | undefined> {
  return (await selectGates(tx, eq(tx.tables.gates.batch, batch), 1))[0];
}

export function countOpenIn(tx: Tx, group: Group): Promise<number> {
  return countUpToLimit(tx, open(tx, within(tx, group)));
}

export function countOpenOnCard(tx: Tx, batch: string): Promise<number> {
  return countUpToLimit(tx, open(tx, eq(tx.tables.gates.batch, batch)));
}

export function openOnCard(tx: Tx, batch: string): Promise<Gate[]> {
  return selectGates(tx, open(tx, eq(tx.tables.gates.batch, batch)));
}

export function openUnder(tx: Tx, coverKey: string): Promise<Gate[]> {
  return selectGates(tx, open(tx, eq(tx.tables.gates.coverKey, coverKey)));
}

export async function outcomesIn(tx: Tx, group: Group): Promise<Outcome[]> {
  const { gates } = tx.tables;
  const { id, status, option, chosenBy, lesson } = gates;
  return tx.db
    .select({ id, status, option, chosenBy, lesson })
    .from(gates)
    .where(within(tx, group))
    .orderBy(gates.id)
    .limit(MAX_COUNTED + 1);
}

/** The id of the newest open question that is shown with this one. */
export async function lastAlike(tx: Tx, gate: Gate): Promise<string> {
  const { gates } = tx.tables;
  if (isLikenessKey(gate.coverKey)) {
    const onward = and(eq(gates.coverKey, groupKeyOf(gate)), gte(gates.id, gate.id));
    return (await selectGates(tx, open(tx, onward), MAX_ALIKE)).at(-1)?.id ?? gate.id;
  }
  const [last] = await tx.db
    .select({ id: gates.id })
    .from(gates)
    .where(open(tx, eq(gates.coverKey, groupKeyOf(gate))))
    .orderBy(desc(gates.id))
    .limit(1);
  return last?.id ?? gate.id;
}

/** The first place on a card, after the one given, that still has an open question. */
export async function nextOpenPlace(tx: Tx, batch: string, after = -1): Promise<number | undefined> {
  const { gates } = tx.tables;
  const [next] = await tx.db
    .select({ place: gates.place })
    .from(gates)
    .where(open(tx, and(eq(gates.batch, batch), gt(gates.place, after))))
    .orderBy(gates.place)
    .limit(1);
  return next?.place ?? undefined;
}
