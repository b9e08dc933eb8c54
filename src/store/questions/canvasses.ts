import { and, desc, eq, gt, isNull, ne, type SQL, sql } from "drizzle-orm";
import { DAY } from "../../common/duration.js";
import type { CanvassState } from "../../workflow/asking/canvass.js";
import { firstIdAt } from "../ids.js";
import { touch } from "../messages/outbox.js";
import type { Run } from "../runs/runs.js";
import { prepared, type Tables, type Tx } from "../store.js";

type Row = Tables["canvasses"]["$inferSelect"];
export type Canvass = Omit<Row, "state"> & { state: CanvassState };

const MAX_LISTED = 20;
const MAX_COMPARED = 500;

function toCanvass({ vault }: Tx, row: Row): Canvass {
  return { ...row, state: vault.open<CanvassState>(row.state) };
}

async function select(tx: Tx, where: SQL | undefined, most = MAX_LISTED): Promise<Canvass[]> {
  const { canvasses } = tx.tables;
  const rows = await tx.db.select().from(canvasses).where(where).orderBy(desc(canvasses.id)).limit(most);
  return rows.map((row) => toCanvass(tx, row));
}

function columnsFor({ vault }: Tx, state: CanvassState): Pick<Row, "state" | "awaited"> {
  const awaited = state.people.filter(({ sent, answers }) => sent > 0 && !answers).map(({ id }) => id);
  return { state: vault.seal(state), awaited: `,${awaited.join(",")},` };
}

/** The subject of the nth message to one person. The post with the answers has the canvass's own id. */
export function cardSubject(id: string, person: string, nth: number): string {
  return `${id}/${person}/${nth}`;
}

export async function openCanvass(tx: Tx, run: Run, path: string, state: CanvassState): Promise<Canvass> {
  const { workspaceId, ownerId, workflowId, id: runId } = run;
  const row = { id: tx.newId(), workspaceId, ownerId, workflowId, runId, path, unread: false, createdAt: tx.now };
  await tx.db.insert(tx.tables.canvasses).values({ ...row, ...columnsFor(tx, state) });
  return { ...row, ...columnsFor(tx, state), ending: null, state };
}

export async function findCanvass(tx: Tx, id: string): Promise<Canvass | undefined> {
  return (await select(tx, eq(tx.tables.canvasses.id, id)))[0];
}

/** Reads one by writing to it, so that two changes to its state never cross. */
async function lock(tx: Tx, where: SQL | undefined, unread: boolean): Promise<Canvass | undefined> {
  const [row] = await tx.db.update(tx.tables.canvasses).set({ unread }).where(where).returning();
  return row && toCanvass(tx, row);
}

export function lockForAnswer(tx: Tx, id: string): Promise<Canvass | undefined> {
  return lock(tx, eq(tx.tables.canvasses.id, id), true);
}

export function lockForRun(tx: Tx, runId: string, path: string): Promise<Canvass | undefined> {
  const { canvasses } = tx.tables;
  return lock(tx, and(eq(canvasses.runId, runId), eq(canvasses.path, path)), false);
}

export async function saveCanvass(tx: Tx, { id, state, ending }: Canvass): Promise<void> {
  const { canvasses } = tx.tables;
  await tx.db
    .update(canvasses)
    .set({ ...columnsFor(tx, state), ending })
    .where(eq(canvasses.id, id));
}

/** Those that this person has not answered, and that are open or under a day old. */
export async function canvassesAwaiting(tx: Tx, person: string): Promise<Canvass[]> {
  const { canvasses } = tx.tables;
  const { awaited, ending } = canvasses;
  const isTheirs = sql`replace(${awaited}, ${`,${person},`}, '') <> ${awaited}`;
  // Read apart, so that each has its index.
  const recent = await select(tx, and(gt(canvasses.id, firstIdAt(tx.now - DAY)), eq(ending, "finished"), isTheirs));
  return [...(await select(tx, and(isNull(ending), isTheirs))), ...recent];
}

/** Those that the workflow's other runs have open at this step, for whichever item of a list. */
export async function earlierCanvasses(tx: Tx, { id, workflowId }: Run, path: string): Promise<Canvass[]> {
  const { canvasses } = tx.tables;
  const where = and(isNull(canvasses.ending), eq(canvasses.workflowId, workflowId), ne(canvasses.runId, id));
  const stepOf = (place: string): string => place.replace(/\/\d+(?=\/)/g, "");
  return (await select(tx, where, MAX_COMPARED)).filter((canvass) => stepOf(canvass.path) === stepOf(path));
}

/** Ends it early, and takes the buttons off its cards. */
export async function withdrawCanvass(tx: Tx, id: string, ending: "cancelled" | "replaced"): Promise<void> {
  const { canvasses } = tx.tables;
  const where = and(eq(canvasses.id, id), isNull(canvasses.ending));
  const [row] = await tx.db.update(canvasses).set({ ending, unread: true }).where(where).returning();
  for (const { id: person, sent } of row ? toCanvass(tx, row).state.people : [])
    await touch(tx, cardSubject(id, person, sent));
}

export async function cancelCanvasses(tx: Tx, runId: string): Promise<void> {
  const { canvasses } = tx.tables;
  const where = and(eq(canvasses.runId, runId), isNull(canvasses.ending));
  for (const { id } of await tx.db.select({ id: canvasses.id }).from(canvasses).where(where))
    await withdrawCanvass(tx, id, "cancelled");
}

function unreadIn({ tables: { canvasses } }: Tx): SQL | undefined {
  return and(eq(canvasses.runId, sql.placeholder("runId")), eq(canvasses.unread, true));
}

const firstUnread = prepared((tx) =>
  tx.db.select({ id: tx.tables.canvasses.id }).from(tx.tables.canvasses).where(unreadIn(tx)).limit(1),
);

export async function hasUnreadCanvass(tx: Tx, runId: string): Promise<boolean> {
  return (await firstUnread(tx, { runId })).length > 0;
}

const markRead = prepared((tx) =>
  tx.db
    .update(tx.tables.canvasses)
    .set({ unread: false })
    .where(unreadIn(tx))
    .returning({ path: tx.tables.canvasses.path }),
);

/** The paths of the steps whose canvass has changed since its run last looked. */
export async function takeChangedPaths(tx: Tx, runId: string): Promise<string[]> {
  return (await markRead(tx, { runId })).map(({ path }) => path);
}
