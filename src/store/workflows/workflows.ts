import { and, desc, eq, inArray, isNull, or, type SQL, sql } from "drizzle-orm";
import type { Definition } from "../../workflow/format/definition.js";
import { askedOnce } from "../database/gathering.js";
import { touch } from "../messages/outbox.js";
import { countRows, rowBy } from "../queries.js";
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

export function inWorkspace(tx: Tx, workspaceId: string): SQL | undefined {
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

export function selectLive({ db, tables: { workflows, versions } }: Tx) {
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
