import { and, eq, getTableColumns, isNull, lt, max, sql } from "drizzle-orm";
import type { JsonObject } from "../../common/json.js";
import { sizeOf } from "../../common/size.js";
import { NO_COUNTS } from "../../workflow/runs/run.js";
import { inserter } from "../database/gathering.js";
import { rejoin, setApart } from "../database/large-values.js";
import { rowBy } from "../queries.js";
import type { Tables, Tx } from "../store.js";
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

export async function findRetryOf(tx: Tx, parent: Run): Promise<Run | undefined> {
  const { runs } = tx.tables;
  const [child] = await tx.db
    .select()
    .from(runs)
    .where(and(eq(runs.parentRunId, parent.id), eq(runs.startKind, "retry")))
    .limit(1);
  return child;
}
