import { and, desc, eq, gt, inArray, isNotNull, isNull, lte, or, type SQL, sql } from "drizzle-orm";
import { MINUTE } from "../../common/duration.js";
import { searchable } from "../../common/searchable.js";
import type { Definition } from "../../workflow/format/definition.js";
import type { WorkflowIssue, WorkflowStatus } from "../../workflow/runs/run.js";
import { askedOnce } from "../database/gathering.js";
import { send, touch } from "../messages/outbox.js";
import { countRows, type Page, type PageRequest, rowBy, rowsDue, toPage } from "../queries.js";
import type { Bindings } from "../schema.js";
import { prepared, type Tables, type Tx } from "../store.js";

export type Workflow = Tables["workflows"]["$inferSelect"];

export interface Owned {
  workspaceId: string;
  ownerId: string;
}

export interface LiveWorkflow {
  workflow: Workflow;
  definition: Definition;
}

export function isOn({ status }: Workflow): boolean {
  return status === "active" || status === "needs-attention";
}

const byId = rowBy("workflows", "id");

/** Includes deleted workflows, which their runs and messages still name. */
export async function getWorkflow(tx: Tx, id: string): Promise<Workflow> {
  const workflow = await byId(tx, id);
  if (!workflow) throw new Error(`Workflow ${id} is missing from the store.`);
  return workflow;
}

/** The workflow as it is now. Until this transaction ends, no other replica can change it or fire its schedule. */
export async function lockWorkflow(tx: Tx, { id }: Pick<Workflow, "id">): Promise<Workflow> {
  const { workflows } = tx.tables;
  await tx.db.update(workflows).set({ lastVersion: workflows.lastVersion }).where(eq(workflows.id, id));
  return getWorkflow(tx, id);
}

export async function findWorkflows(tx: Tx, ids: string[]): Promise<Map<string, Workflow>> {
  const { workflows } = tx.tables;
  const rows = await tx.db
    .select()
    .from(workflows)
    .where(inArray(workflows.id, [...new Set(ids)]));
  return new Map(rows.map((workflow) => [workflow.id, workflow]));
}

function inWorkspace(tx: Tx, workspaceId: string): SQL | undefined {
  const { workflows } = tx.tables;
  return and(eq(workflows.workspaceId, workspaceId), isNull(workflows.deletedAt));
}

export async function findWorkflow(tx: Tx, workspaceId: string, slug: string): Promise<Workflow | undefined> {
  const { workflows } = tx.tables;
  const [workflow] = await tx.db
    .select()
    .from(workflows)
    .where(and(inWorkspace(tx, workspaceId), eq(workflows.slug, slug)));
  return workflow;
}

/** The workflow with this id, or else the last deleted one that had it, whose runs are still listed. */
export async function workflowIdForHistory(tx: Tx, workspaceId: string, slug: string): Promise<string | undefined> {
  const current = await findWorkflow(tx, workspaceId, slug);
  if (current) return current.id;
  const { workflows } = tx.tables;
  const [deleted] = await tx.db
    .select({ id: workflows.id })
    .from(workflows)
    .where(and(eq(workflows.workspaceId, workspaceId), eq(workflows.slug, slug)))
    .orderBy(desc(workflows.id))
    .limit(1);
  return deleted?.id;
}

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

export async function countActive(tx: Tx, workspaceId: string): Promise<number> {
  const { workflows } = tx.tables;
  return countRows(
    tx,
    workflows,
    and(inWorkspace(tx, workspaceId), inArray(workflows.status, ["active", "needs-attention"])),
  );
}

export async function createWorkflow(tx: Tx, owned: Owned, definition: Definition): Promise<Workflow> {
  const workflow: Workflow = {
    ...owned,
    id: tx.newId(),
    slug: definition.workflow_id,
    name: definition.name,
    status: "draft",
    liveVersion: null,
    draftVersion: null,
    lastVersion: 0,
    nextRunAt: null,
    resumeAt: null,
    issue: null,
    recheckAt: 0,
    webhookTokenHash: null,
    createdAt: tx.now,
    deletedAt: null,
    erasure: null,
  };
  await tx.db.insert(tx.tables.workflows).values(workflow);
  return workflow;
}

export async function updateWorkflow(tx: Tx, workflow: Workflow, changes: Partial<Workflow>): Promise<Workflow> {
  const { workflows } = tx.tables;
  await tx.db.update(workflows).set(changes).where(eq(workflows.id, workflow.id));
  await touch(tx, workflow.id);
  return { ...workflow, ...changes };
}

/** Stops an active workflow and tells its owner. One that is already stopped stays quiet. */
export async function flagWorkflow(tx: Tx, id: string, issue: WorkflowIssue): Promise<boolean> {
  const { workflows } = tx.tables;
  const { nextRunAt: heldSlot } = await getWorkflow(tx, id);
  const [flagged] = await tx.db
    .update(workflows)
    .set({
      status: "needs-attention",
      issue: { ...issue, began: { at: tx.now, message: issue.message }, ...(heldSlot !== null && { heldSlot }) },
      nextRunAt: null,
      // A source that has stalled was asked only now.
      recheckAt: tx.now + (issue.code === "source_stalled" ? 5 * MINUTE : 0),
    })
    .where(and(eq(workflows.id, id), eq(workflows.status, "active")))
    .returning();
  if (flagged) await send(tx, flagged, { notice: { kind: "issue", workflowId: id }, subject: id });
  return flagged !== undefined;
}

function selectLive({ db, tables: { workflows, versions } }: Tx) {
  return db
    .select({ workflow: workflows, definition: versions.definition })
    .from(workflows)
    .innerJoin(versions, and(eq(versions.workflowId, workflows.id), eq(versions.number, workflows.liveVersion)));
}

const liveById = askedOnce(prepared((tx) => selectLive(tx).where(eq(tx.tables.workflows.id, sql.placeholder("id")))));

export async function findLive(tx: Tx, id: string): Promise<LiveWorkflow | undefined> {
  const [live] = await liveById(tx, { id });
  return live?.workflow.deletedAt === null ? live : undefined;
}

export async function listLive(tx: Tx, workspaceId: string): Promise<LiveWorkflow[]> {
  const on = inArray(tx.tables.workflows.status, ["active", "needs-attention"]);
  return selectLive(tx).where(and(inWorkspace(tx, workspaceId), on));
}

/** A person's workflows that are on, with what each was bound to. */
export async function listBound(tx: Tx, ownerId: string): Promise<(LiveWorkflow & { bindings: Bindings | null })[]> {
  const { workflows, versions } = tx.tables;
  return tx.db
    .select({ workflow: workflows, definition: versions.definition, bindings: versions.bindings })
    .from(workflows)
    .innerJoin(versions, and(eq(versions.workflowId, workflows.id), eq(versions.number, workflows.liveVersion)))
    .where(and(eq(workflows.ownerId, ownerId), inArray(workflows.status, ["active", "needs-attention"])))
    .orderBy(workflows.id);
}

/** The live version and the draft of each of a person's workflows. */
export async function currentDefinitions(tx: Tx, ownerId: string): Promise<Definition[]> {
  const { workflows, versions } = tx.tables;
  const isCurrent = or(eq(versions.number, workflows.liveVersion), eq(versions.number, workflows.draftVersion));
  const rows = await tx.db
    .select({ definition: versions.definition })
    .from(workflows)
    .innerJoin(versions, and(eq(versions.workflowId, workflows.id), isCurrent))
    .where(and(eq(workflows.ownerId, ownerId), isNull(workflows.deletedAt)));
  return rows.map(({ definition }) => definition);
}

/** Everyone's workflows that need attention. */
export async function listStopped(tx: Tx, limit: number): Promise<Workflow[]> {
  const { workflows } = tx.tables;
  return tx.db
    .select()
    .from(workflows)
    .where(eq(workflows.status, "needs-attention"))
    .orderBy(workflows.id)
    .limit(limit);
}

const overdueRecheck = prepared(({ db, tables: { workflows }, skipLocked }) =>
  skipLocked(
    db
      .select()
      .from(workflows)
      .where(and(isNotNull(workflows.issue), lte(workflows.recheckAt, sql.placeholder("now"))))
      .orderBy(workflows.recheckAt)
      .limit(sql.placeholder("limit")),
  ),
);

export async function dueForRecheck(tx: Tx, limit: number): Promise<Workflow[]> {
  return overdueRecheck(tx, { now: tx.now, limit });
}

/** It changes nothing that a person sees, so no message is refreshed. */
export async function planNextRecheck(
  tx: Tx,
  { id }: Workflow,
  issue: WorkflowIssue,
  recheckAt: number,
): Promise<void> {
  const { workflows } = tx.tables;
  await tx.db.update(workflows).set({ issue, recheckAt }).where(eq(workflows.id, id));
}

/** Everyone's workflows that are running. */
export async function listActive(tx: Tx): Promise<LiveWorkflow[]> {
  return selectLive(tx).where(eq(tx.tables.workflows.status, "active"));
}

/** Those that are on and may have a time zone such as BST. The text is searched, so that the rest are not read. */
export async function listWithShortZone(tx: Tx): Promise<LiveWorkflow[]> {
  const { workflows, versions } = tx.tables;
  const on = inArray(workflows.status, ["active", "needs-attention"]);
  return selectLive(tx).where(and(on, sql`lower(${versions.definition}) like '%"timezone":"__t"%'`));
}

/** Everyone's workflows that are on, or have been. */
export async function listEverLive(tx: Tx): Promise<LiveWorkflow[]> {
  return selectLive(tx).where(isNull(tx.tables.workflows.deletedAt));
}

const dueByTime = prepared((tx) => {
  const { nextRunAt } = tx.tables.workflows;
  return tx.skipLocked(
    selectLive(tx)
      .where(lte(nextRunAt, sql.placeholder("now")))
      .orderBy(nextRunAt)
      .limit(sql.placeholder("limit")),
    tx.tables.workflows,
  );
});

export async function dueWorkflows(tx: Tx, limit: number): Promise<LiveWorkflow[]> {
  return dueByTime(tx, { now: tx.now, limit });
}

const moveNextRun = prepared(({ db, tables: { workflows } }) =>
  db
    .update(workflows)
    .set({ nextRunAt: sql`${sql.placeholder("next")}` })
    .where(and(eq(workflows.id, sql.placeholder("id")), eq(workflows.nextRunAt, sql.placeholder("due"))))
    .returning({ id: workflows.id }),
);

/** True for the one caller that moves the schedule on from the slot that it read. */
export async function takeSlot(tx: Tx, workflow: Workflow, next: number | null): Promise<boolean> {
  return (await moveNextRun(tx, { id: workflow.id, due: workflow.nextRunAt, next })).length > 0;
}

export const dueToResume = rowsDue("workflows", "resumeAt");

/** True for the one caller that puts off the end of the pause that it read. */
export async function takeResume(tx: Tx, { id, resumeAt }: Workflow, retryAt: number): Promise<boolean> {
  const { workflows } = tx.tables;
  const unchanged = and(eq(workflows.id, id), eq(workflows.resumeAt, resumeAt ?? 0));
  return (await tx.db.update(workflows).set({ resumeAt: retryAt }).where(unchanged).returning()).length > 0;
}
