import {
  and,
  desc,
  eq,
  getTableColumns,
  gte,
  inArray,
  isNotNull,
  isNull,
  lt,
  max,
  ne,
  or,
  type SQL,
  sql,
} from "drizzle-orm";
import type { JsonObject } from "../../common/json.js";
import { sizeOf } from "../../common/size.js";
import { NO_COUNTS, OPEN_STATUSES, type RunStatus } from "../../workflow/runs/run.js";
import { inserter } from "../database/gathering.js";
import { rejoin, setApart } from "../database/large-values.js";
import { firstIdAt } from "../ids.js";
import { countRows, countUpTo, type Page, type PageRequest, rowBy, toPage } from "../queries.js";
import { prepared, type Tables, type Tx } from "../store.js";
import { guard } from "../vault.js";
import type { Workflow } from "../workflows/workflows.js";

export type Run = Tables["runs"]["$inferSelect"];

export type NewRun = Pick<Run, "version" | "startKind"> & Partial<Omit<Run, "trigger">> & { trigger: JsonObject };

const insert = inserter("runs");

export async function createRun(tx: Tx, workflow: Workflow, fields: NewRun): Promise<Run> {
  const run: Run = {
    id: fields.id ?? tx.newId(),
    workspaceId: workflow.workspaceId,
    ownerId: workflow.ownerId,
    workflowId: workflow.id,
    status: "queued",
    dryRun: false,
    startedBy: null,
    replyTo: null,
    parentRunId: null,
    rootRunId: null,
    dueAt: tx.now,
    lease: null,
    passes: 0,
    waited: false,
    workedMs: 0,
    operations: 0,
    tokens: 0,
    bytes: sizeOf(fields.trigger),
    crashes: 0,
    counts: NO_COUNTS,
    setbacks: 0,
    note: null,
    rejected: false,
    reportedWith: null,
    skips: null,
    undone: null,
    lastSuccessAt: null,
    createdAt: tx.now,
    startedAt: null,
    finishedAt: null,
    purgeAt: null,
    ...fields,
    trigger: guard(tx.vault, fields.trigger),
  };
  await insert(tx, { ...run, trigger: await setApart(tx, run.id, run.trigger) });
  const urgent = run.startKind !== "webhook" && run.startKind !== "event";
  if (run.dueAt !== null) await tx.wake({ runId: run.id, at: run.dueAt, urgent });
  return run;
}

export const findRun = rowBy("runs", "id");

export async function getRun(tx: Tx, id: string): Promise<Run> {
  const run = await findRun(tx, id);
  if (!run) throw new Error(`Run ${id} is missing from the store.`);
  return run;
}

/** The run with a trigger that can be read, however large. */
export async function withTrigger(tx: Tx, run: Run): Promise<Run> {
  return { ...run, trigger: await rejoin(tx, run.id, run.trigger) };
}

/** For reading many runs at once, each of whose triggers can be large. They read as having none. */
export function runsWithoutTriggers({ db, tables: { runs } }: Tx) {
  return db.select({ ...getTableColumns(runs), trigger: sql<Run["trigger"]>`null` }).from(runs);
}

/** For a run that starts with entries of another. */
export async function addBytes(tx: Tx, id: string, bytes: number): Promise<void> {
  const { runs } = tx.tables;
  await tx.db
    .update(runs)
    .set({ bytes: sql`${runs.bytes} + ${bytes}` })
    .where(eq(runs.id, id));
}

export interface RunFilter {
  workflowId?: string | undefined;
  status?: RunStatus | undefined;
}

/** Runs are kept for ever, so a list stops counting them here. */
export const MAX_COUNTED_RUNS = 20_000;

/** Newest first. */
export async function listRuns(tx: Tx, workspaceId: string, request: RunFilter & PageRequest): Promise<Page<Run>> {
  const { runs, workflows } = tx.tables;
  // Asking the workflow for its workspace, and not each run, leaves one index that fits.
  const ownWorkflow = (id: string): SQL =>
    sql`${tx.db
      .select({ id: workflows.id })
      .from(workflows)
      .where(and(eq(workflows.id, id), eq(workflows.workspaceId, workspaceId)))}`;
  const where = and(
    request.workflowId ? eq(runs.workflowId, ownWorkflow(request.workflowId)) : eq(runs.workspaceId, workspaceId),
    request.status && eq(runs.status, request.status),
  );
  const rows = await runsWithoutTriggers(tx)
    .where(and(where, request.cursor ? lt(runs.id, request.cursor) : undefined))
    .orderBy(desc(runs.id))
    .limit(request.limit + 1);
  const counted = await countUpTo(tx, runs, where, MAX_COUNTED_RUNS + 1);
  return { ...toPage(rows, request, Math.min(counted, MAX_COUNTED_RUNS)), capped: counted > MAX_COUNTED_RUNS };
}

/** A workspace's newest real runs from a period, optionally only those with one of these statuses. */
export async function runsBetween(
  tx: Tx,
  workspaceId: string,
  period: Between,
  limit: number,
  /** A rejected run is left out, as its status is not what became of it. */
  statuses?: RunStatus[],
): Promise<Run[]> {
  const { runs } = tx.tables;
  return runsWithoutTriggers(tx)
    .where(
      and(
        realBetween(tx, workspaceId, period),
        statuses && and(inArray(runs.status, statuses), eq(runs.rejected, false)),
      ),
    )
    .orderBy(desc(runs.id))
    .limit(limit);
}

export type RunTally = Pick<Run, "workflowId" | "status" | "rejected" | "counts">;

/** Just enough of the same runs to add them up. */
export async function talliesBetween(tx: Tx, workspaceId: string, period: Between, limit: number): Promise<RunTally[]> {
  const { runs } = tx.tables;
  return tx.db
    .select({ workflowId: runs.workflowId, status: runs.status, rejected: runs.rejected, counts: runs.counts })
    .from(runs)
    .where(realBetween(tx, workspaceId, period))
    .orderBy(desc(runs.id))
    .limit(limit);
}

type Between = { from: number; to: number };

function realBetween({ tables: { runs } }: Tx, workspaceId: string, { from, to }: Between): SQL | undefined {
  const real = and(eq(runs.workspaceId, workspaceId), eq(runs.dryRun, false));
  return and(real, gte(runs.id, firstIdAt(from)), gte(runs.createdAt, from), lt(runs.createdAt, to));
}

function selectNewest({ db, tables: { runs } }: Tx, narrowed?: SQL) {
  const real = and(eq(runs.dryRun, false), ne(runs.startKind, "correction"));
  return db
    .select()
    .from(runs)
    .where(and(eq(runs.workflowId, sql.placeholder("workflowId")), real, narrowed))
    .orderBy(desc(runs.id))
    .limit(sql.placeholder("limit"));
}

const newest = prepared((tx) => selectNewest(tx));
const newestWithStatus = prepared((tx) => selectNewest(tx, eq(tx.tables.runs.status, sql.placeholder("status"))));

/** A workflow's newest runs, without dry runs and corrections, optionally only those with one of these statuses. */
export async function recentRuns(tx: Tx, workflowId: string, limit: number, statuses?: RunStatus[]): Promise<Run[]> {
  if (!statuses) return newest(tx, { workflowId, limit });
  // One status at a time is read in order from an index, however rare that status is.
  const found: Run[] = [];
  for (const status of statuses) found.push(...(await newestWithStatus(tx, { workflowId, status, limit })));
  return found.sort((a, b) => (a.id < b.id ? 1 : -1)).slice(0, limit);
}

function ofWorkflow({ tables: { runs } }: Tx, workflow: Workflow, statuses: RunStatus[]): ReturnType<typeof and> {
  return and(eq(runs.workflowId, workflow.id), inArray(runs.status, statuses));
}

/** Includes those that are held while the workflow needs attention. */
export function countQueued(tx: Tx, workflow: Workflow): Promise<number> {
  return countRows(tx, tx.tables.runs, ofWorkflow(tx, workflow, ["queued"]));
}

export async function openRuns(tx: Tx, workflow: Workflow): Promise<Run[]> {
  return runsWithoutTriggers(tx).where(ofWorkflow(tx, workflow, OPEN_STATUSES));
}

const working = prepared(({ db, tables: { runs } }) =>
  db
    .select({ id: runs.id })
    .from(runs)
    .where(
      and(
        inArray(runs.status, ["queued", "running"]),
        eq(runs.workflowId, sql.placeholder("id")),
        eq(runs.waited, false),
        ne(runs.dryRun, true),
        or(eq(runs.status, "queued"), and(isNotNull(runs.lease), eq(runs.passes, 1))),
      ),
    )
    .limit(1),
);

/** A run that has had to try again does not count, since an outage is no reason to drop a slot. */
export async function isWorking(tx: Tx, workflow: Workflow): Promise<boolean> {
  return (await working(tx, workflow)).length > 0;
}

const line = prepared(({ db, tables: { runs } }) =>
  db
    .select({ id: runs.id })
    .from(runs)
    .where(
      and(
        eq(runs.workflowId, sql.placeholder("workflowId")),
        eq(runs.status, "running"),
        eq(runs.startKind, "schedule"),
        eq(runs.waited, false),
      ),
    )
    .orderBy(runs.id)
    .limit(1),
);

/** The oldest scheduled run that has begun, and has neither ended nor waited. */
export async function firstInLine(tx: Tx, workflowId: string): Promise<string | undefined> {
  return (await line(tx, { workflowId }))[0]?.id;
}

/** When a slot last started a run, leaving out any that a fast clock dated later than now. */
export async function lastSlotRunAt(tx: Tx, workflowId: string): Promise<number | undefined> {
  const { runs } = tx.tables;
  const bySlot = and(eq(runs.workflowId, workflowId), eq(runs.startKind, "schedule"), isNull(runs.parentRunId));
  const [last] = await tx.db
    .select({ at: max(runs.createdAt) })
    .from(runs)
    .where(and(bySlot, lt(runs.createdAt, tx.now)));
  return last?.at ?? undefined;
}

/** Starts the runs that were held while their workflow needed attention. */
export async function releaseHeldRuns(tx: Tx, workflow: Workflow, heldUntil?: number): Promise<void> {
  const { runs } = tx.tables;
  const held = await tx.db
    .update(runs)
    .set({ dueAt: tx.now })
    .where(and(ofWorkflow(tx, workflow, ["queued"]), heldUntil ? eq(runs.dueAt, heldUntil) : isNull(runs.dueAt)))
    .returning({ runId: runs.id });
  for (const { runId } of held) await tx.wake({ runId, at: tx.now, urgent: false });
}

const requeue = prepared(({ db, tables: { runs } }) =>
  db
    .update(runs)
    .set({
      status: "running",
      dueAt: sql`case when ${runs.lease} is null then ${runs.createdAt} else ${runs.dueAt} end`,
    })
    .where(and(eq(runs.id, sql.placeholder("id")), inArray(runs.status, ["running", "waiting"]))),
);

/**
 * It takes its old place in the queue, ahead of whatever came in since. A run that a worker holds is left alone: it
 * looks for answers again before it parks.
 */
export async function wakeRun(tx: Tx, id: string): Promise<void> {
  await requeue(tx, { id });
  await tx.wake({ runId: id, at: tx.now, urgent: true });
}

/** Ends a run from outside, and voids its lease. Undefined when it had already ended. */
export async function stopRun(tx: Tx, id: string, ending: Pick<Run, "note" | "purgeAt">): Promise<Run | undefined> {
  const { runs } = tx.tables;
  const [stopped] = await tx.db
    .update(runs)
    .set({ ...ending, status: "cancelled", lease: null, dueAt: null, finishedAt: tx.now })
    .where(and(eq(runs.id, id), inArray(runs.status, OPEN_STATUSES)))
    .returning();
  tx.announce("cancelled");
  return stopped;
}

export async function findRetryOf(tx: Tx, parent: Run): Promise<Run | undefined> {
  const { runs } = tx.tables;
  const [child] = await tx.db
    .select()
    .from(runs)
    .where(and(eq(runs.parentRunId, parent.id), eq(runs.startKind, "retry")))
    .limit(1);
  return child;
}
