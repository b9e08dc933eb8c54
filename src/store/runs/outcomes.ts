import { and, type Column, count, desc, eq, gt, inArray, lt, not, notInArray, or, type SQL, sql } from "drizzle-orm";
import { MINUTE } from "../../common/duration.js";
import { asText } from "../../common/json.js";
import { searchable } from "../../common/searchable.js";
import { oneLine } from "../../common/words.js";
import type { Item } from "../../workflow/item.js";
import { countRows, type Page, type PageRequest, placeholders, toPage } from "../queries.js";
import { prepared, type Tables, type Tx } from "../store.js";
import type { Owned } from "../workflows/workflows.js";
import type { Run } from "./runs.js";

export type ItemOutcome = Tables["outcomes"]["$inferSelect"];
export type NewOutcome = Pick<
  ItemOutcome,
  "path" | "stepId" | "disposition" | "done" | "reason" | "ruleId" | "basis" | "writes" | "watch"
>;

/** A search reads no further back than this many items. */
const MAX_SEARCHED = 100_000;
/** How often a watched item is looked at where it lives. */
export const LOOK_EVERY_MS = 10 * MINUTE;
const ASKED: ItemOutcome["disposition"][] = ["interrupt", "expired"];

const insert = prepared(({ db, tables: { outcomes } }) => db.insert(outcomes).values(placeholders(outcomes)));

export async function recordOutcome(tx: Tx, run: Run, item: Item, outcome: NewOutcome): Promise<void> {
  const { sender, url } = item;
  const title = oneLine(item.title, 200);
  const names = [title, sender, oneLine(asText(item.sender_name), 100), item.list_id ?? ""];
  // A rule settles list mail before it gets a category, and people still call it a newsletter.
  const kinds = [oneLine(asText(item.category), 100), item.bulk === true ? "newsletter" : ""];
  const words = searchable([...names, ...kinds, outcome.done].join(" "));
  const undo = outcome.writes.some(({ state }) => state === "done") ? "possible" : null;
  const correction = { undo, undoRunId: null, correctedTo: null, problem: null };
  const watching = { lookAt: outcome.watch && tx.now + LOOK_EVERY_MS, lookedAt: null, noticed: null, toldIn: null };
  const identity = { id: tx.newId(), runId: run.id, itemId: item.id, createdAt: tx.now };
  await insert(tx, { ...run, ...outcome, ...correction, ...watching, ...identity, title, sender, url, words });
}

export async function findOutcome(tx: Tx, id: string): Promise<ItemOutcome | undefined> {
  const { outcomes } = tx.tables;
  const [outcome] = await tx.db.select().from(outcomes).where(eq(outcomes.id, id));
  return outcome;
}

export async function updateOutcome(tx: Tx, id: string, changes: Partial<ItemOutcome>): Promise<void> {
  const { outcomes } = tx.tables;
  await tx.db.update(outcomes).set(changes).where(eq(outcomes.id, id));
}

/** In the order that they ended. */
export async function pageOutcomes(tx: Tx, runId: string, request: PageRequest): Promise<Page<ItemOutcome>> {
  const { outcomes } = tx.tables;
  const where = and(eq(outcomes.runId, runId), request.cursor ? gt(outcomes.id, request.cursor) : undefined);
  const rows = await tx.db
    .select()
    .from(outcomes)
    .where(where)
    .orderBy(outcomes.id)
    .limit(request.limit + 1);
  return toPage(rows, request, await countOutcomes(tx, runId));
}

export interface OutcomeSearch extends PageRequest {
  /** Each must occur in the title, the sender, the sender's name, the list, the category or what was done. */
  terms: string[];
  /** Parts of the words for what was done, of which one must occur: "archived". */
  done?: string[] | undefined;
  /** The same, of which none may occur. */
  notDone?: string[] | undefined;
  /** Whether a person was asked about it. */
  asked?: boolean | undefined;
}

/** One person's items from real runs, newest first. */
export async function searchOutcomes(tx: Tx, owned: Owned, search: OutcomeSearch): Promise<Page<ItemOutcome>> {
  const { outcomes } = tx.tables;
  const { id } = outcomes;
  const inWorkspace = eq(outcomes.workspaceId, owned.workspaceId);
  const [edge] = await tx.db
    .select({ id })
    .from(outcomes)
    .where(inWorkspace)
    .orderBy(desc(id))
    .limit(1)
    .offset(MAX_SEARCHED);
  const holds = (column: Column, text: string): SQL =>
    sql`${column} like ${`%${searchable(text).replace(/[!%_]/g, "!$&")}%`} escape '!'`;
  const where = and(
    inWorkspace,
    edge && gt(id, edge.id),
    eq(outcomes.ownerId, owned.ownerId),
    eq(outcomes.dryRun, false),
    or(...(search.done ?? []).map((words) => holds(outcomes.done, words))),
    ...(search.notDone ?? []).map((words) => not(holds(outcomes.done, words))),
    search.asked === undefined ? undefined : (search.asked ? inArray : notInArray)(outcomes.disposition, ASKED),
    ...search.terms.map((term) => holds(outcomes.words, term)),
  );
  const rows = await tx.db
    .select()
    .from(outcomes)
    .where(and(where, search.cursor ? lt(id, search.cursor) : undefined))
    .orderBy(desc(id))
    .limit(search.limit + 1);
  return toPage(rows, search, await countRows(tx, outcomes, where));
}

export async function listOutcomes(tx: Tx, runId: string, limit: number, offset = 0): Promise<ItemOutcome[]> {
  const { outcomes } = tx.tables;
  return tx.db
    .select()
    .from(outcomes)
    .where(eq(outcomes.runId, runId))
    .orderBy(outcomes.id)
    .limit(limit)
    .offset(offset);
}

export async function countOutcomes(tx: Tx, runId: string): Promise<number> {
  const { outcomes } = tx.tables;
  return countRows(tx, outcomes, eq(outcomes.runId, runId));
}

/** How many items ended in each way: 3 "archived", 1 "filed as a ticket". */
export async function tallyOutcomes(tx: Tx, runId: string): Promise<{ done: string; amount: number }[]> {
  const { outcomes } = tx.tables;
  return tx.db
    .select({ done: outcomes.done, amount: count() })
    .from(outcomes)
    .where(eq(outcomes.runId, runId))
    .groupBy(outcomes.done)
    .orderBy(outcomes.done);
}
