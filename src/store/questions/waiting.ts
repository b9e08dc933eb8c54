import { and, desc, eq, gt, isNotNull, isNull, lte, ne, or, type SQL, sql } from "drizzle-orm";
import type { Person } from "../../workflow/catalog/action.js";
import type { User } from "../people/users.js";
import { countRows, rowsDue } from "../queries.js";
import { prepared, type Tx } from "../store.js";
import { approverNames, findGate, type Gate } from "./gates.js";

/** Enough of a person to tell which questions they may answer. */
export type Asked = Pick<Person, "id" | "slackId" | "email">;

function answerableBy({ tables: { gates } }: Tx, person: Asked, status: Gate["status"]): SQL | undefined {
  const named = approverNames(person).map(
    (name) => sql`(${gates.approvers} <> '' and replace(${gates.approvers}, ${`,${name},`}, '') <> ${gates.approvers})`,
  );
  return and(eq(gates.status, status), or(eq(gates.ownerId, person.id), ...named));
}

function openOn({ tables: { gates } }: Tx, batch: string): SQL | undefined {
  return and(eq(gates.batch, batch), eq(gates.status, "pending"));
}

export async function gatesById(tx: Tx, ids: string[]): Promise<Gate[]> {
  const found: (Gate | undefined)[] = [];
  for (const id of ids) found.push(await findGate(tx, id));
  return found.filter((gate) => gate !== undefined);
}

export async function gatesWhere(tx: Tx, where: SQL | undefined, order: SQL[], limit: number): Promise<Gate[]> {
  const { gates } = tx.tables;
  const rows = await tx.db
    .select({ id: gates.id })
    .from(gates)
    .where(where)
    .orderBy(...order)
    .limit(limit);
  return gatesById(
    tx,
    rows.map(({ id }) => id),
  );
}

/** Oldest first. Questions that are not on a card yet are left out. */
export function openFor(tx: Tx, person: Asked, limit: number, among?: SQL): Promise<Gate[]> {
  const { gates } = tx.tables;
  const where = and(answerableBy(tx, person, "pending"), isNotNull(gates.batch), among);
  return gatesWhere(tx, where, [sql`${gates.id}`], limit);
}

export function countFor(tx: Tx, person: Asked, status: Gate["status"], among?: SQL): Promise<number> {
  return countRows(tx, tx.tables.gates, and(answerableBy(tx, person, status), among));
}

export async function workflowsAsking({ db, tables: { gates } }: Tx, ownerId: string): Promise<string[]> {
  const open = and(eq(gates.ownerId, ownerId), eq(gates.status, "pending"));
  return (await db.selectDistinct({ id: gates.workflowId }).from(gates).where(open)).map(({ id }) => id);
}

export function askedBy({ tables: { gates } }: Tx, workflowId: string, notAfter: number): SQL | undefined {
  return and(eq(gates.workflowId, workflowId), lte(gates.createdAt, notAfter));
}

/** A workflow whose questions are left out, except those that are about to expire and have been in no reminder. */
export interface Resting {
  workflowId: string;
  askedAfter: number;
  expiringBy: number;
}

export function apartFrom({ tables: { gates } }: Tx, resting: Resting[]): SQL | undefined {
  return and(
    ...resting.map(({ workflowId, askedAfter, expiringBy }) =>
      or(ne(gates.workflowId, workflowId), and(gt(gates.createdAt, askedAfter), lte(gates.expiresAt, expiringBy))),
    ),
  );
}

export function lastExpired(tx: Tx, person: Asked, limit: number): Promise<Gate[]> {
  return gatesWhere(tx, answerableBy(tx, person, "expired"), [desc(tx.tables.gates.settledAt)], limit);
}

export async function setAwayUntil(tx: Tx, user: User, awayUntil: number | null): Promise<boolean> {
  const { users } = tx.tables;
  const changing = and(eq(users.id, user.id), awayUntil === null ? isNotNull(users.awayUntil) : undefined);
  return (await tx.db.update(users).set({ awayUntil }).where(changing).returning({ id: users.id })).length > 0;
}

export const dueBack = rowsDue("users", "awayUntil");

/** Stops the clock on the questions, of one card or of all, that anyone who is away may answer. */
export async function holdExpiries(tx: Tx, batch?: string): Promise<void> {
  const { gates, users } = tx.tables;
  for (const user of await tx.db.select().from(users).where(gt(users.awayUntil, tx.now))) {
    await tx.db
      .update(gates)
      .set({ heldMs: sql`${gates.expiresAt} - ${tx.now}`, expiresAt: null })
      .where(
        and(batch ? eq(gates.batch, batch) : undefined, answerableBy(tx, user, "pending"), gt(gates.expiresAt, tx.now)),
      );
  }
}

/** Gives a person's questions their remaining time back, unless someone else who may answer is still away. */
export async function releaseExpiries(tx: Tx, user: User): Promise<void> {
  const { gates } = tx.tables;
  await tx.db
    .update(gates)
    .set({ expiresAt: sql`${gates.heldMs} + ${tx.now}`, heldMs: null })
    .where(and(answerableBy(tx, user, "pending"), isNotNull(gates.heldMs)));
  await holdExpiries(tx);
}

export async function planEscalation(tx: Tx, batch: string, escalateAt: number): Promise<void> {
  const { gates } = tx.tables;
  await tx.db
    .update(gates)
    .set({ escalateAt })
    .where(and(openOn(tx, batch), isNull(gates.escalateAt)));
}

export async function awaitsEscalation(tx: Tx, batch: string): Promise<boolean> {
  const { gates } = tx.tables;
  return (await countRows(tx, gates, and(openOn(tx, batch), isNotNull(gates.escalateAt)))) > 0;
}

const toEscalate = rowsDue("gates", "escalateAt");

/** Takes one card whose time has come. `open` is one of its overdue questions, unless all were settled in time. */
export async function takeDueEscalation(tx: Tx): Promise<{ batch: string; open: Gate | undefined } | undefined> {
  const { gates } = tx.tables;
  const [first] = await toEscalate(tx, 1);
  if (!first?.batch) return undefined;
  const isDue = lte(gates.escalateAt, tx.now);
  const taken = await tx.db
    .update(gates)
    .set({ escalateAt: null })
    .where(and(eq(gates.batch, first.batch), isDue))
    .returning({ id: gates.id, status: gates.status });
  const open = taken.find(({ status }) => status === "pending");
  return { batch: first.batch, open: open && (await findGate(tx, open.id)) };
}

/** A card escalates as a whole, so everything on it gets the new approvers. */
export async function widenCard(tx: Tx, batch: string, approvers: string[]): Promise<void> {
  const { gates } = tx.tables;
  const packed = `,${[...new Set(approvers)].sort().join(",")},`;
  await tx.db.update(gates).set({ approvers: packed, escalateAt: null }).where(eq(gates.batch, batch));
}

/** The status is an expression so that the index by item is used. */
const idsAbout = prepared(({ db, tables: { gates } }) =>
  db
    .select({ id: gates.id })
    .from(gates)
    .where(
      and(
        eq(gates.workflowId, sql.placeholder("workflowId")),
        eq(gates.watchedItem, sql.placeholder("itemId")),
        sql`${gates.status} || '' = 'pending'`,
      ),
    ),
);

/** The open questions about any revision of an item. */
export async function openAbout(tx: Tx, workflowId: string, itemId: string, limit: number): Promise<Gate[]> {
  const rows = await idsAbout(tx, { workflowId, itemId });
  return gatesById(
    tx,
    rows.slice(0, limit).map(({ id }) => id),
  );
}
