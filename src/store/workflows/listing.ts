/** A workspace's workflows, searched and paged. */

import { and, eq, gt, inArray, type SQL } from "drizzle-orm";
import { searchable } from "../../common/searchable.js";
import type { WorkflowStatus } from "../../workflow/runs/run.js";
import { countRows, type Page, type PageRequest, toPage } from "../queries.js";
import type { Tx } from "../store.js";
import { inWorkspace, type Workflow } from "./workflows.js";

export interface WorkflowFilter {
  /** The words of `q` need not be next to each other. */
  anyOrder?: boolean;
  q?: string | undefined;
  status?: WorkflowStatus | undefined;
}

/** Databases differ on case and accents, so names are compared here. */
async function searchWorkflows(
  tx: Tx,
  where: SQL | undefined,
  wanted: string[],
  request: PageRequest,
): Promise<Page<Workflow>> {
  const { workflows } = tx.tables;
  const { id, name, slug } = workflows;
  const all = await tx.db.select({ id, name, slug }).from(workflows).where(where).orderBy(id);
  const found = all.filter((row) =>
    [row.name, row.slug].some((text) => wanted.every((part) => searchable(text).includes(part))),
  );
  const next = found.filter((row) => row.id > (request.cursor ?? "")).slice(0, request.limit + 1);
  const ids = next.map((row) => row.id);
  const rows = await tx.db.select().from(workflows).where(inArray(id, ids)).orderBy(id);
  return toPage(rows, request, found.length);
}

export async function listWorkflows(
  tx: Tx,
  workspaceId: string,
  request: WorkflowFilter & PageRequest,
): Promise<Page<Workflow>> {
  const { workflows } = tx.tables;
  const where = and(inWorkspace(tx, workspaceId), request.status && eq(workflows.status, request.status));
  const wanted = searchable(request.q ?? "");
  if (request.q) return searchWorkflows(tx, where, request.anyOrder ? wanted.split(/\s+/) : [wanted], request);
  const rows = await tx.db
    .select()
    .from(workflows)
    .where(and(where, request.cursor ? gt(workflows.id, request.cursor) : undefined))
    .orderBy(workflows.id)
    .limit(request.limit + 1);
  return toPage(rows, request, await countRows(tx, workflows, where));
}
