import { and, desc, eq, gt, inArray, isNull, lt, lte, or, type SQL, sql } from "drizzle-orm";
import { GRANT_MS, type GrantOffer, hasFingerprint } from "../../workflow/asking/grant.js";
import type { Definition } from "../../workflow/format/definition.js";
import { countRows, type Page, type PageRequest, toPage } from "../queries.js";
import { findGate, type Gate, noteLesson } from "../questions/gates.js";
import type { Tables, Tx } from "../store.js";
import type { Owned } from "../workflows/workflows.js";

export type Grant = Tables["grants"]["$inferSelect"];

async function findLive(tx: Tx, where: SQL): Promise<Grant | undefined> {
  const { grants } = tx.tables;
  const [grant] = await tx.db
    .select()
    .from(grants)
    .where(and(where, gt(grants.expiresAt, tx.now)));
  return grant;
}

export function findGrant(tx: Tx, id: string): Promise<Grant | undefined> {
  return findLive(tx, eq(tx.tables.grants.id, id));
}

export function grantFor(tx: Tx, key: string): Promise<Grant | undefined> {
  return findLive(tx, eq(tx.tables.grants.key, key));
}

/** Takes the place of an earlier grant for the same thing, and clears out the workflow's expired ones. */
export async function putGrant(tx: Tx, gate: Gate, offer: GrantOffer): Promise<Grant> {
  const { grants } = tx.tables;
  const { workspaceId, ownerId, workflowId, id: gateId, question } = gate;
  const replaced = or(eq(grants.key, offer.key), lte(grants.expiresAt, tx.now));
  await tx.db.delete(grants).where(and(eq(grants.workflowId, workflowId), replaced));
  const times = { createdAt: tx.now, expiresAt: tx.now + GRANT_MS };
  const source = { workspaceId, ownerId, workflowId, gateId, stepId: question.stepId };
  const grant = { ...offer, ...source, ...times, id: tx.newId(), hits: 0 };
  await tx.db.insert(grants).values(grant);
  return grant;
}

export async function countGrantHits(tx: Tx, id: string, hits: number): Promise<void> {
  const { grants } = tx.tables;
  await tx.db
    .update(grants)
    .set({ hits: sql`${grants.hits} + ${hits}` })
    .where(eq(grants.id, id));
}

/** Also refreshes the card that it was given on. */
export async function endGrant(tx: Tx, { id, gateId }: Grant): Promise<void> {
  const { grants } = tx.tables;
  await tx.db.delete(grants).where(eq(grants.id, id));
  const source = await findGate(tx, gateId);
  if (source) await noteLesson(tx, source, source.lesson);
}

/** Ends them for good, so that changing a step back does not bring its grants back. */
export async function endChangedGrants(tx: Tx, workflowId: string, definition: Definition): Promise<void> {
  const { grants } = tx.tables;
  for (const grant of await tx.db.select().from(grants).where(eq(grants.workflowId, workflowId))) {
    if (!hasFingerprint(definition, grant.fingerprint)) await endGrant(tx, grant);
  }
}

/** Those in force, newest first. */
export async function listGrants(tx: Tx, { workspaceId, ownerId }: Owned, request: PageRequest): Promise<Page<Grant>> {
  const { grants, workflows } = tx.tables;
  const kept = tx.db
    .select({ id: workflows.id })
    .from(workflows)
    .where(and(eq(workflows.workspaceId, workspaceId), isNull(workflows.deletedAt)));
  const where = and(
    eq(grants.workspaceId, workspaceId),
    eq(grants.ownerId, ownerId),
    gt(grants.expiresAt, tx.now),
    inArray(grants.workflowId, kept),
  );
  const rows = await tx.db
    .select()
    .from(grants)
    .where(and(where, request.cursor ? lt(grants.id, request.cursor) : undefined))
    .orderBy(desc(grants.id))
    .limit(request.limit + 1);
  return toPage(rows, request, await countRows(tx, grants, where));
}
