/** Past runs, by workspace, period or workflow. */

import { and, desc, eq, gte, inArray, lt, ne, type SQL, sql } from "drizzle-orm";
import type { RunStatus } from "../../workflow/runs/run.js";
import { firstIdAt } from "../ids.js";
import { countUpTo, type Page, type PageRequest, toPage } from "../queries.js";
import { prepared, type Tx } from "../store.js";
import { type Run, runsWithoutTriggers } from "./runs.js";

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
