import { and, eq, gte, inArray, lte, min, type SQL, sql } from "drizzle-orm";
import { forAll, inserter } from "../database/gathering.js";
import { isLarge, rejoin, setApart } from "../database/large-values.js";
import { placeholders } from "../queries.js";
import type { EntryStatus } from "../schema.js";
import { prepared, type Tables, type Tx } from "../store.js";
import type { Guarded } from "../vault.js";

export type Entry = Tables["journal"]["$inferSelect"];

export const OPEN_ENTRY_STATUSES: EntryStatus[] = ["running", "retrying", "waiting"];

const upsert = inserter("journal", (rows, { tables: { journal } }) =>
  rows.onConflictDoUpdate({
    target: [journal.runId, journal.path],
    set: Object.fromEntries(
      (["status", "attempts", "input", "output", "error", "wakeAt", "finishedAt"] as const).map((name) => [
        name,
        sql`excluded.${sql.identifier(journal[name].name)}`,
      ]),
    ),
  }),
);

/** Gives the rows whose large values were set apart, by the entry that each stands for. */
export async function saveEntries(tx: Tx, entries: Entry[]): Promise<Map<Entry, Entry>> {
  const lightened = new Map<Entry, Entry>();
  for (const entry of entries) {
    if (isLarge(entry.input) || isLarge(entry.output)) lightened.set(entry, await withValues(tx, entry, setApart));
  }
  await forAll(tx, entries, (entry) => upsert(tx, lightened.get(entry) ?? entry));
  return lightened;
}

async function withValues(tx: Tx, entry: Entry, convert: typeof rejoin): Promise<Entry> {
  const { runId, input, output } = entry;
  return { ...entry, input: await convert(tx, runId, input), output: await convert(tx, runId, output) };
}

/** Stored rows as whole entries, in order. */
async function toEntries(tx: Tx, rows: Entry[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const row of rows) entries.push(row.input?.apart || row.output?.apart ? await withValues(tx, row, rejoin) : row);
  return byPosition(entries);
}

function byPosition(entries: Entry[]): Entry[] {
  return entries.sort((a, b) => a.position - b.position);
}

const inScope = prepared(({ db, tables: { journal } }) =>
  db
    .select()
    .from(journal)
    .where(and(eq(journal.runId, sql.placeholder("runId")), eq(journal.scope, sql.placeholder("scope")))),
);

export async function entriesIn(tx: Tx, runId: string, scope: string): Promise<Entry[]> {
  return toEntries(tx, await inScope(tx, { runId, scope }));
}

export async function entryAt(tx: Tx, runId: string, path: string): Promise<Entry | undefined> {
  const { journal } = tx.tables;
  const where = and(eq(journal.runId, runId), eq(journal.path, path));
  return (await toEntries(tx, await tx.db.select().from(journal).where(where)))[0];
}

export async function entriesOfRun(tx: Tx, runId: string): Promise<Entry[]> {
  const { journal } = tx.tables;
  return toEntries(tx, await tx.db.select().from(journal).where(eq(journal.runId, runId)));
}

function openInScope({ tables: { journal } }: Tx, statuses: EntryStatus[]): SQL | undefined {
  const ofStep = and(eq(journal.runId, sql.placeholder("runId")), eq(journal.scope, sql.placeholder("scope")));
  return and(ofStep, inArray(journal.status, statuses));
}

const woken = prepared((tx) => {
  const { journal } = tx.tables;
  return tx.db
    .select()
    .from(journal)
    .where(and(openInScope(tx, OPEN_ENTRY_STATUSES), lte(journal.wakeAt, sql.placeholder("now"))));
});

/** The items of a step that can advance now. The others are not read, so an answer costs the same in any list. */
export async function dueItems(tx: Tx, runId: string, scope: string): Promise<Entry[]> {
  return toEntries(tx, await woken(tx, { runId, scope, now: tx.now }));
}

export interface OpenItems {
  /** Some item is between attempts, as opposed to waiting for a person or a timer. */
  busy: boolean;
  wakeAt: number | null;
}

function selectOne(tx: Tx, statuses: EntryStatus[]) {
  const { journal } = tx.tables;
  return tx.db.select({ status: journal.status }).from(journal).where(openInScope(tx, statuses)).limit(1);
}

const anyOpen = prepared((tx) => selectOne(tx, OPEN_ENTRY_STATUSES));
const anyBusy = prepared((tx) => selectOne(tx, ["running", "retrying"]));
const earliestWake = prepared((tx) => {
  const { journal } = tx.tables;
  return tx.db
    .select({ wakeAt: min(journal.wakeAt) })
    .from(journal)
    .where(and(openInScope(tx, OPEN_ENTRY_STATUSES), gte(journal.wakeAt, 0)));
});

export async function openItems(tx: Tx, runId: string, scope: string): Promise<OpenItems | undefined> {
  const step = { runId, scope };
  if ((await anyOpen(tx, step)).length === 0) return undefined;
  const [earliest] = await earliestWake(tx, step);
  return { busy: (await anyBusy(tx, step)).length > 0, wakeAt: earliest?.wakeAt ?? null };
}

function atPath({ tables: { journal } }: Tx): SQL | undefined {
  return and(eq(journal.runId, sql.placeholder("runId")), eq(journal.path, sql.placeholder("path")));
}

const finishWith = prepared((tx) => {
  const { journal } = tx.tables;
  return tx.db
    .update(journal)
    .set({ ...placeholders(journal, ["output", "finishedAt"]), status: "success" })
    .where(atPath(tx));
});

export async function finishEntry(tx: Tx, runId: string, path: string, output: Guarded): Promise<void> {
  await finishWith(tx, { runId, path, output, finishedAt: tx.now });
}

const wakeItem = prepared((tx) => {
  const { journal } = tx.tables;
  return tx.db
    .update(journal)
    .set(placeholders(journal, ["wakeAt"]))
    .where(and(atPath(tx), eq(journal.kind, "item")));
});

/** Makes the items at these paths due. Paths of other entries are ignored. */
export async function wakeItems(tx: Tx, runId: string, paths: string[]): Promise<void> {
  for (const path of paths) await wakeItem(tx, { runId, path, wakeAt: tx.now });
}
