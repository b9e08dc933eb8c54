import { and, desc, eq, lt, sql } from "drizzle-orm";
import { MB, sizeOf } from "../../common/size.js";
import type { Definition } from "../../workflow/format/definition.js";
import type { Bindings } from "../schema.js";
import { prepared, type Tables, type Tx } from "../store.js";
import { lockWorkflow, updateWorkflow, type Workflow } from "./workflows.js";

export type Version = Tables["versions"]["$inferSelect"];

const byNumber = prepared(({ db, tables: { versions } }) =>
  db
    .select()
    .from(versions)
    .where(and(eq(versions.workflowId, sql.placeholder("workflowId")), eq(versions.number, sql.placeholder("number")))),
);

export async function findVersion(tx: Tx, workflowId: string, number: number): Promise<Version | undefined> {
  const [version] = await byNumber(tx, { workflowId, number });
  return version;
}

export async function getVersion(tx: Tx, workflowId: string, number: number): Promise<Version> {
  const version = await findVersion(tx, workflowId, number);
  if (!version) throw new Error(`Version ${number} of workflow ${workflowId} is missing from the store.`);
  return version;
}

const MAX_PAGE_BYTES = 8 * MB;

/** Newest first, and fewer than `limit` if they are large. */
export async function someVersions(tx: Tx, workflowId: string, before: number, limit: number): Promise<Version[]> {
  const found: Version[] = [];
  for (let bytes = 0; found.length < limit && bytes < MAX_PAGE_BYTES; ) {
    const [version] = await listVersions(tx, workflowId, found.at(-1)?.number ?? before, 1);
    if (!version) break;
    found.push(version);
    bytes += sizeOf(version.definition);
  }
  return found;
}

/** Newest first. */
export async function listVersions(tx: Tx, workflowId: string, before: number, limit: number): Promise<Version[]> {
  const { versions } = tx.tables;
  return tx.db
    .select()
    .from(versions)
    .where(and(eq(versions.workflowId, workflowId), lt(versions.number, before)))
    .orderBy(desc(versions.number))
    .limit(limit);
}

/** Leaves the live version, and the name that goes with it, as they are. */
export async function addDraft(tx: Tx, target: Workflow, definition: Definition): Promise<Workflow> {
  const workflow = await lockWorkflow(tx, target);
  const number = workflow.lastVersion + 1;
  const { id: workflowId, workspaceId, ownerId } = workflow;
  await tx.db
    .insert(tx.tables.versions)
    .values({ workflowId, number, workspaceId, ownerId, definition, createdAt: tx.now });
  const name = workflow.liveVersion === null ? definition.name : workflow.name;
  return updateWorkflow(tx, workflow, { lastVersion: number, draftVersion: number, name });
}

export async function bindVersion(tx: Tx, version: Version, bindings: Bindings): Promise<void> {
  const { versions } = tx.tables;
  await tx.db
    .update(versions)
    .set({ bindings })
    .where(and(eq(versions.workflowId, version.workflowId), eq(versions.number, version.number)));
}
