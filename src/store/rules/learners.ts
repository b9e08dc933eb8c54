import { randomUUID } from "node:crypto";
import { and, eq, type SQL, sql } from "drizzle-orm";
import { countRows } from "../queries.js";
import { prepared, type Tx } from "../store.js";
import { likenessOffers, withdrawOffer } from "./rule-offers.js";
import { type Bucket, lockRules } from "./rules.js";

export type LearnerKey = Bucket & { ownerId: string; noun: string };

function inBucket({ tables: { learners } }: Tx, { workspaceId, bucket }: Bucket): SQL | undefined {
  return and(eq(learners.workspaceId, workspaceId), eq(learners.bucket, bucket));
}

const revisionOf = prepared(({ db, tables: { learners } }) =>
  db
    .select({ revision: learners.revision })
    .from(learners)
    .where(and(...(["workspaceId", "bucket", "noun"] as const).map((key) => eq(learners[key], sql.placeholder(key))))),
);

export async function findLearner(tx: Tx, key: LearnerKey): Promise<{ revision: string } | undefined> {
  return (await revisionOf(tx, key))[0];
}

export async function openLearner<State>(
  tx: Tx,
  key: LearnerKey,
): Promise<{ revision: string; state: State } | undefined> {
  const { learners } = tx.tables;
  const [row] = await tx.db
    .select()
    .from(learners)
    .where(and(inBucket(tx, key), eq(learners.noun, key.noun)));
  return row && { revision: row.revision, state: tx.vault.open<State>(row.state) };
}

export function countLearners(tx: Tx, home: Bucket): Promise<number> {
  return countRows(tx, tx.tables.learners, inBucket(tx, home));
}

export function learnersOf(tx: Tx, ownerId: string): Promise<Bucket[]> {
  const { learners } = tx.tables;
  const { workspaceId, bucket } = learners;
  return tx.db.selectDistinct({ workspaceId, bucket }).from(learners).where(eq(learners.ownerId, ownerId));
}

/** Gives the new revision. */
export async function putLearner(
  tx: Tx,
  { workspaceId, ownerId, bucket, noun }: LearnerKey,
  state: unknown,
): Promise<string> {
  const { learners } = tx.tables;
  const id = randomUUID();
  const set = { revision: id, state: tx.vault.seal(state) };
  await tx.db
    .insert(learners)
    .values({ id, workspaceId, ownerId, bucket, noun, ...set, createdAt: tx.now })
    .onConflictDoUpdate({ target: [learners.workspaceId, learners.bucket, learners.noun], set });
  return set.revision;
}

/** Deletes a bucket's learners, or the one for a noun, with the rules and offers that rest on them. */
export async function forgetLearners(tx: Tx, home: Bucket, noun?: string): Promise<void> {
  const { learners, rules, ruleOffers: offers } = tx.tables;
  const theirs = (table: typeof learners | typeof rules | typeof offers): SQL | undefined =>
    and(
      eq(table.workspaceId, home.workspaceId),
      eq(table.bucket, home.bucket),
      noun ? eq(table.noun, noun) : undefined,
    );
  await lockRules(tx, home.workspaceId);
  await tx.db.delete(learners).where(theirs(learners));
  await tx.db.delete(rules).where(and(theirs(rules), eq(rules.field, "likeness")));
  for (const { id } of await likenessOffers(tx, { ...home, noun })) await withdrawOffer(tx, id);
  await tx.db
    .update(offers)
    .set({ evidence: null })
    .where(and(theirs(offers), eq(offers.kind, "likeness")));
}
