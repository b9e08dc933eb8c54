import { and, desc, eq, inArray, lt, min, or, type SQL, sql } from "drizzle-orm";
import type { SQLiteColumn } from "drizzle-orm/sqlite-core";
import { countRows, type Page, type PageRequest, slices, toPage } from "../queries.js";
import { prepared, type Tables, type Tx } from "../store.js";
import type { RuleSource } from "../tables/rules.js";

export type Rule = Tables["rules"]["$inferSelect"];
export type NewRule = Omit<Rule, "id" | "hits" | "createdAt" | "never"> & Partial<Pick<Rule, "never">>;
export type Bucket = Pick<Rule, "workspaceId" | "bucket">;
/** One of the reader's own buckets, or only its rules of one field. */
export type OwnRules = Bucket & Partial<Pick<Rule, "field">>;
export type RuleMatch = Pick<Rule, "workspaceId" | "bucket" | "field" | "value">;

const byMatch = prepared(({ db, tables: { rules } }) =>
  db
    .select()
    .from(rules)
    .where(
      and(...(["workspaceId", "bucket", "field", "value"] as const).map((key) => eq(rules[key], sql.placeholder(key)))),
    ),
);

/** What an answer teaches depends on the answers before it, so a workspace's answers take turns. */
export function lockRules(tx: Tx, workspaceId: string): Promise<void> {
  return tx.lock(`rules/${workspaceId}`);
}

export async function findRuleFor(tx: Tx, match: RuleMatch): Promise<Rule | undefined> {
  return (await byMatch(tx, match))[0];
}

/** SQLite compiles a statement anew whenever its limit is bound, so this asks for the least value instead. */
const anySubjectRule = prepared(({ db, tables: { rules } }) =>
  db
    .select({ value: min(rules.value) })
    .from(rules)
    .where(
      and(
        eq(rules.workspaceId, sql.placeholder("workspaceId")),
        eq(rules.bucket, sql.placeholder("bucket")),
        eq(rules.field, "subject"),
      ),
    ),
);

/** The subject rules for any of some phrases, which are only worked out if the bucket has such a rule. */
export async function findSubjectRules(
  tx: Tx,
  { workspaceId, bucket }: Bucket,
  phrases: () => string[],
): Promise<Rule[]> {
  if (!(await anySubjectRule(tx, { workspaceId, bucket }))[0]?.value) return [];
  const { rules } = tx.tables;
  const subjects = and(eq(rules.workspaceId, workspaceId), eq(rules.bucket, bucket), eq(rules.field, "subject"));
  const found: Rule[] = [];
  for (const slice of slices(phrases())) {
    found.push(
      ...(await tx.db
        .select()
        .from(rules)
        .where(and(subjects, inArray(rules.value, slice)))),
    );
  }
  return found;
}

/** A workspace's rules, and those in some buckets of the reader's own. */
function within({ tables: { rules } }: Tx, workspaceId: string, own: OwnRules[]): SQL | undefined {
  const buckets = own.map((one) =>
    and(eq(rules.workspaceId, one.workspaceId), eq(rules.bucket, one.bucket), one.field && eq(rules.field, one.field)),
  );
  return or(eq(rules.workspaceId, workspaceId), ...buckets);
}

/** Rules whose sender, list, domain or subject words hold every one of these lower-case words. */
export async function searchRules(
  tx: Tx,
  workspaceId: string,
  words: string[],
  limit: number,
  own: OwnRules[],
): Promise<Rule[]> {
  const { rules } = tx.tables;
  const holding = words.map((word) => holds(rules.value, word));
  return tx.db
    .select()
    .from(rules)
    .where(and(within(tx, workspaceId, own), ...holding))
    .orderBy(desc(rules.id))
    .limit(limit);
}

/** Unlike LIKE, this gives no character of `text` a meaning. */
export function holds(column: SQLiteColumn, text: string): SQL {
  return sql`replace(lower(${column}), ${text}, '') <> lower(${column})`;
}

export async function findRule(tx: Tx, id: string): Promise<Rule | undefined> {
  const { rules } = tx.tables;
  const [rule] = await tx.db.select().from(rules).where(eq(rules.id, id));
  return rule;
}

/** Replaces any rule with the same match. The new one has a new id, so an old card cannot forget it. */
export async function putRule(tx: Tx, fields: NewRule): Promise<Rule> {
  const { rules } = tx.tables;
  const rule = { never: null, ...fields, id: tx.newId(), hits: 0, createdAt: tx.now };
  await tx.db
    .insert(rules)
    .values(rule)
    .onConflictDoUpdate({ target: [rules.workspaceId, rules.bucket, rules.field, rules.value], set: rule });
  return rule;
}

const hit = prepared(({ db, tables: { rules } }) =>
  db
    .update(rules)
    .set({ hits: sql`${rules.hits} + 1` })
    .where(eq(rules.id, sql.placeholder("id"))),
);

export async function countHit(tx: Tx, id: string): Promise<void> {
  await hit(tx, { id });
}

export async function deleteRule(tx: Tx, id: string): Promise<void> {
  const { rules } = tx.tables;
  await tx.db.delete(rules).where(eq(rules.id, id));
}

/** Newest first. */
export async function listRules(
  tx: Tx,
  workspaceId: string,
  request: PageRequest & { bucket?: string | undefined; own?: OwnRules[] },
): Promise<Page<Rule>> {
  const { rules } = tx.tables;
  const where = and(
    within(tx, workspaceId, request.own ?? []),
    request.bucket ? eq(rules.bucket, request.bucket) : undefined,
  );
  const rows = await tx.db
    .select()
    .from(rules)
    .where(and(where, request.cursor ? lt(rules.id, request.cursor) : undefined))
    .orderBy(desc(rules.id))
    .limit(request.limit + 1);
  return toPage(rows, request, await countRows(tx, rules, where));
}

export async function relabelRules(tx: Tx, home: Bucket, { id, label }: { id: string; label: string }): Promise<void> {
  const { rules } = tx.tables;
  const inBucket = and(eq(rules.workspaceId, home.workspaceId), eq(rules.bucket, home.bucket));
  await tx.db
    .update(rules)
    .set({ label })
    .where(and(inBucket, sql`coalesce(${rules.option}, ${rules.never}) = ${id}`, sql`${rules.label} <> ${label}`));
}

/** "conduct" is a habit or a correction: something that the person did, and never put into words. */
export function sourceOfRule({ field, explicit, gateId }: Rule): RuleSource {
  if (gateId !== null) return "answer";
  if (explicit || field === "subject") return "statement";
  return field === "domain" || field === "likeness" ? "offer" : "conduct";
}
