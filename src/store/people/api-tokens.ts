import { eq } from "drizzle-orm";
import { HOUR } from "../../common/duration.js";
import { hashToken } from "../../common/token-hash.js";
import type { Tables, Tx } from "../store.js";

export type ApiToken = Tables["apiTokens"]["$inferSelect"];

export async function addApiToken(
  tx: Tx,
  fields: Pick<ApiToken, "ownerId" | "name" | "forAssistant">,
  token: string,
): Promise<ApiToken> {
  const row = { id: tx.newId(), ...fields, hash: hashToken(token), createdAt: tx.now, lastUsedAt: null };
  await tx.db.insert(tx.tables.apiTokens).values(row);
  return row;
}

export async function listApiTokens(tx: Tx, ownerId: string): Promise<ApiToken[]> {
  const { apiTokens } = tx.tables;
  return tx.db.select().from(apiTokens).where(eq(apiTokens.ownerId, ownerId)).orderBy(apiTokens.id);
}

export async function hasApiToken(tx: Tx, hash: string): Promise<boolean> {
  const { apiTokens } = tx.tables;
  return (await tx.db.select({ id: apiTokens.id }).from(apiTokens).where(eq(apiTokens.hash, hash))).length > 0;
}

/** Its use is noted once an hour, so that a request which only reads need not wait for the disk. */
export async function presentApiToken(tx: Tx, token: string): Promise<ApiToken | undefined> {
  const { apiTokens } = tx.tables;
  const [row] = await tx.db
    .select()
    .from(apiTokens)
    .where(eq(apiTokens.hash, hashToken(token)));
  if (row && (row.lastUsedAt ?? 0) <= tx.now - HOUR)
    await tx.db.update(apiTokens).set({ lastUsedAt: tx.now }).where(eq(apiTokens.id, row.id));
  return row;
}

export async function deleteApiToken(tx: Tx, id: string): Promise<void> {
  await tx.db.delete(tx.tables.apiTokens).where(eq(tx.tables.apiTokens.id, id));
}
