import { and, eq, gt, ne, or, type SQL, sql } from "drizzle-orm";
import { MB, sizeOf } from "../../common/size.js";
import type { GateStatus, Question, Remarks } from "../../workflow/asking/question.js";
import type { Person } from "../../workflow/catalog/action.js";
import { touch } from "../messages/outbox.js";
import { countRows, type Page, type PageRequest, placeholders, rowBy, rowsDue } from "../queries.js";
import { wakeRun } from "../runs/queue.js";
import type { Run } from "../runs/runs.js";
import { prepared, type Tables, type Tx } from "../store.js";
import { coverKeyOf } from "./gate-places.js";

type Row = Tables["gates"]["$inferSelect"];
export type Gate = Omit<Row, "question" | "approvers"> & { question: Question; approvers: string[] };
export type NewGate = Pick<Gate, "path" | "question" | "approvers" | "ruleKey" | "expiresAt"> &
  Partial<Pick<Gate, "route" | "watchedItem">>;
export type Settlement = { status: Exclude<GateStatus, "pending"> } & Partial<
  Pick<Gate, "option" | "chosenBy" | "decidedBy" | "ruleId" | "closedBecause" | "lesson" | "remarks">
>;

export function unpackApprovers(packed: string): string[] {
  return packed.split(",").filter(Boolean);
}

/** A page ends early once its questions are this large. */
const MAX_PAGE_BYTES = 8 * MB;

/** A question can be large, and much that is done to many gates at once never reads it. */
function toGate({ vault }: Tx, row: Row): Gate {
  let question: Question | undefined;
  return {
    ...row,
    get question(): Question {
      question ??= vault.open<Question>(row.question);
      return question;
    },
    approvers: unpackApprovers(row.approvers),
  };
}

export async function selectGates(
  tx: Tx,
  where: SQL | undefined,
  limit = Number.MAX_SAFE_INTEGER,
  offset = 0,
): Promise<Gate[]> {
  const { gates } = tx.tables;
  const rows = await tx.db.select().from(gates).where(where).orderBy(gates.id).limit(limit).offset(offset);
  return rows.map((row) => toGate(tx, row));
}

const insert = prepared(({ db, tables: { gates } }) =>
  db.insert(gates).values({
    ...placeholders(gates, [
      "id",
      "workspaceId",
      "ownerId",
      "workflowId",
      "runId",
      "path",
      "question",
      "approvers",
      "ruleKey",
      "coverKey",
      "expiresAt",
      "route",
      "watchedItem",
      "createdAt",
    ]),
    status: "pending",
    unread: false,
  }),
);

export async function openGate(tx: Tx, run: Run, gate: NewGate): Promise<void> {
  await insert(tx, {
    ...run,
    route: "",
    watchedItem: null,
    ...gate,
    id: tx.newId(),
    runId: run.id,
    coverKey: coverKeyOf(run.workflowId, gate.ruleKey, gate.question),
    question: tx.vault.seal(gate.question),
    approvers: gate.approvers.length > 0 ? `,${gate.approvers.join(",")},` : "",
    createdAt: tx.now,
  });
}

export function remarksOf(tx: Tx, { remarks }: Pick<Gate, "remarks">): Remarks {
  return remarks ? tx.vault.open<Remarks>(remarks) : {};
}

const byId = rowBy("gates", "id");

export async function findGate(tx: Tx, id: string): Promise<Gate | undefined> {
  const row = await byId(tx, id);
  return row && toGate(tx, row);
}

/** The names under which a step can list this person as an approver. */
export function approverNames({ slackId, email }: Pick<Person, "slackId" | "email">): string[] {
  return [slackId, email?.toLowerCase()].filter((name) => typeof name === "string");
}

export interface GateFilter {
  status?: GateStatus | undefined;
  runId?: string | undefined;
}

/** The gates that a person may answer, oldest first. */
export async function listGates(tx: Tx, person: Person, request: GateFilter & PageRequest): Promise<Page<Gate>> {
  const { gates } = tx.tables;
  const named = approverNames(person).map(
    (name) => sql`replace(${gates.approvers}, ${`,${name},`}, '') <> ${gates.approvers}`,
  );
  const filter = and(
    request.status && eq(gates.status, request.status),
    request.runId ? eq(gates.runId, request.runId) : undefined,
  );
  const after = request.cursor ? gt(gates.id, request.cursor) : undefined;
  // Their own and other people's are read apart. Each has an index, and together they would use neither.
  const parts = [and(filter, eq(gates.ownerId, person.id))];
  if (named.length > 0)
    parts.push(and(filter, sql`${gates.approvers} <> ''`, ne(gates.ownerId, person.id), or(...named)));
  const found: { id: string }[] = [];
  let total = 0;
  for (const where of parts) {
    const ids = tx.db.select({ id: gates.id }).from(gates).where(and(where, after)).orderBy(gates.id);
    found.push(...(await ids.limit(request.limit + 1)));
    total += await countRows(tx, gates, where);
  }
  const items: Gate[] = [];
  let bytes = 0;
  for (const { id } of found.sort((a, b) => (a.id < b.id ? -1 : 1)).slice(0, request.limit)) {
    const gate = bytes < MAX_PAGE_BYTES && (await findGate(tx, id));
    if (!gate) continue;
    items.push(gate);
    bytes += sizeOf(gate.question);
  }
  return { items, total, nextCursor: found.length > items.length ? (items.at(-1)?.id ?? null) : null };
}

export function pendingIn({ tables: { gates } }: Tx, runId: string): SQL | undefined {
  return and(eq(gates.runId, runId), eq(gates.status, "pending"));
}

export async function pendingGates(tx: Tx, runId: string, limit?: number): Promise<Gate[]> {
  return selectGates(tx, pendingIn(tx, runId), limit);
}

export async function countPending(tx: Tx, runId: string): Promise<number> {
  return countRows(tx, tx.tables.gates, pendingIn(tx, runId));
}

export async function gatesForRule(tx: Tx, workspaceId: string, ruleKey: string): Promise<Gate[]> {
  const { gates } = tx.tables;
  return selectGates(
    tx,
    and(eq(gates.workspaceId, workspaceId), eq(gates.ruleKey, ruleKey), eq(gates.status, "pending")),
  );
}

const expired = rowsDue("gates", "expiresAt");

export async function expiredGates(tx: Tx, limit: number): Promise<Gate[]> {
  return (await expired(tx, limit)).map((row) => toGate(tx, row));
}

/** The first answer wins: false when the gate was no longer pending. Wakes the run and refreshes its cards. */
export async function settleGate(tx: Tx, gate: Gate, settlement: Settlement): Promise<boolean> {
  const { gates } = tx.tables;
  const [settled] = await tx.db
    .update(gates)
    .set({ ...settlement, unread: true, expiresAt: null, settledAt: tx.now })
    .where(and(eq(gates.id, gate.id), eq(gates.status, "pending")))
    .returning({ batch: gates.batch });
  if (!settled) return false;
  await wakeRun(tx, gate.runId);
  if (settled.batch) await touch(tx, settled.batch);
  return true;
}

export async function noteLesson(tx: Tx, gate: Pick<Gate, "id" | "batch">, lesson: Gate["lesson"]): Promise<void> {
  const { gates } = tx.tables;
  await tx.db.update(gates).set({ lesson }).where(eq(gates.id, gate.id));
  if (gate.batch) await touch(tx, gate.batch);
}

function unreadIn({ tables: { gates } }: Tx): SQL | undefined {
  return and(eq(gates.runId, sql.placeholder("runId")), eq(gates.unread, true));
}

const firstUnread = prepared((tx) =>
  tx.db.select({ id: tx.tables.gates.id }).from(tx.tables.gates).where(unreadIn(tx)).limit(1),
);

export async function hasUnreadAnswers(tx: Tx, runId: string): Promise<boolean> {
  return (await firstUnread(tx, { runId })).length > 0;
}

const markRead = prepared((tx) => tx.db.update(tx.tables.gates).set({ unread: false }).where(unreadIn(tx)).returning());

export async function takeUnreadAnswers(tx: Tx, runId: string): Promise<Omit<Row, "question">[]> {
  return markRead(tx, { runId });
}
