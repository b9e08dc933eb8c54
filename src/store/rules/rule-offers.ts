import { and, desc, eq, lt } from "drizzle-orm";
import type { JsonObject } from "../../common/json.js";
import { send, touch } from "../messages/outbox.js";
import { sendAfterRun } from "../messages/run-messages.js";
import { countRows, type Page, type PageRequest, toPage } from "../queries.js";
import type { Tables, Tx } from "../store.js";
import type { Bucket } from "./rules.js";

export type RuleOffer = Tables["ruleOffers"]["$inferSelect"];

export async function wasOffered(tx: Tx, { workspaceId, bucket }: Bucket, domain: string): Promise<boolean> {
  const { ruleOffers: offers } = tx.tables;
  const where = and(eq(offers.workspaceId, workspaceId), eq(offers.bucket, bucket), eq(offers.domain, domain));
  return (await countRows(tx, offers, where)) > 0;
}

export type NewOffer = Omit<RuleOffer, "id" | "status" | "createdAt" | "evidence"> & { evidence?: JsonObject };

/** Stores an offer, and sends its owner the card. */
export async function makeOffer(tx: Tx, fields: NewOffer): Promise<RuleOffer> {
  const { workspaceId, ownerId } = fields;
  const id = tx.newId();
  const evidence = fields.evidence ? tx.vault.seal(fields.evidence) : null;
  const offer: RuleOffer = { ...fields, evidence, id, status: "open", createdAt: tx.now };
  await tx.db.insert(tx.tables.ruleOffers).values(offer);
  const notice = { kind: "rule_offer", offerId: id } as const;
  // Habits come from the past, and not from a run's questions.
  await (offer.kind === "habit" ? send : sendAfterRun)(
    tx,
    { workspaceId, ownerId },
    { notice, key: `offer/${id}`, subject: id },
  );
  return offer;
}

export function evidenceOf<Evidence = JsonObject>(tx: Tx, { evidence }: RuleOffer): Evidence | undefined {
  return evidence === null ? undefined : (tx.vault.open(evidence) as Evidence);
}

export async function setEvidence(tx: Tx, id: string, evidence: JsonObject | null): Promise<void> {
  const { ruleOffers: offers } = tx.tables;
  await tx.db
    .update(offers)
    .set({ evidence: evidence && tx.vault.seal(evidence) })
    .where(eq(offers.id, id));
}

export function habitOffers(tx: Tx, { workspaceId, bucket }: Bucket): Promise<{ id: string }[]> {
  const { ruleOffers: offers } = tx.tables;
  const where = and(eq(offers.workspaceId, workspaceId), eq(offers.bucket, bucket), eq(offers.kind, "habit"));
  return tx.db.select({ id: offers.id }).from(offers).where(where);
}

export async function findOffer(tx: Tx, id: string): Promise<RuleOffer | undefined> {
  const { ruleOffers: offers } = tx.tables;
  return (await tx.db.select().from(offers).where(eq(offers.id, id)))[0];
}

/** The first answer wins: false when the offer was no longer open. */
export async function closeOffer(tx: Tx, id: string, status: RuleOffer["status"]): Promise<boolean> {
  const { ruleOffers: offers } = tx.tables;
  const open = and(eq(offers.id, id), eq(offers.status, "open"));
  return (await tx.db.update(offers).set({ status }).where(open).returning({ id: offers.id })).length > 0;
}

export async function reviseEvidence(tx: Tx, id: string, evidence: JsonObject): Promise<void> {
  const { ruleOffers: offers } = tx.tables;
  await tx.db
    .update(offers)
    .set({ evidence: tx.vault.seal(evidence) })
    .where(eq(offers.id, id));
  await touch(tx, id);
}

/** Takes back an offer that is still open. */
export async function withdrawOffer(tx: Tx, id: string): Promise<void> {
  if (await closeOffer(tx, id, "withdrawn")) await touch(tx, id);
}

export function likenessOffers(tx: Tx, home: Bucket & { noun?: string | undefined }): Promise<RuleOffer[]> {
  const { ruleOffers: offers } = tx.tables;
  const inBucket = and(eq(offers.workspaceId, home.workspaceId), eq(offers.bucket, home.bucket));
  const aboutNoun = home.noun ? eq(offers.noun, home.noun) : undefined;
  return tx.db
    .select()
    .from(offers)
    .where(and(inBucket, aboutNoun, eq(offers.kind, "likeness")));
}

/** Newest first. */
export async function listOpenOffers(tx: Tx, ownerId: string, request: PageRequest): Promise<Page<RuleOffer>> {
  const { ruleOffers: offers } = tx.tables;
  const where = and(eq(offers.ownerId, ownerId), eq(offers.status, "open"));
  const rows = await tx.db
    .select()
    .from(offers)
    .where(and(where, request.cursor ? lt(offers.id, request.cursor) : undefined))
    .orderBy(desc(offers.id))
    .limit(request.limit + 1);
  return toPage(rows, request, await countRows(tx, offers, where));
}
