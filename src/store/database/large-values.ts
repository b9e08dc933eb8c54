// A run's row is rewritten, and its top entries are read, for every answer. With a long list inside them each answer
// would cost as much as the list, so such values are stored apart and remembered while answers keep coming.
import { and, eq, sql } from "drizzle-orm";
import { LRUCache } from "lru-cache";
import { SECOND } from "../../common/duration.js";
import type { Json } from "../../common/json.js";
import { heapShare, MB, sizeOf } from "../../common/size.js";
import { hashToken } from "../../common/token-hash.js";
import { placeholders } from "../queries.js";
import { prepared, type Tx } from "../store.js";
import { type Guarded, unguard } from "../vault.js";

const MAX_INLINE = 4096;

const recent = new LRUCache<string, Guarded>({
  maxSize: Math.min(64 * MB, heapShare(32)),
  ttl: 10 * SECOND,
  ttlAutopurge: true,
  updateAgeOnGet: true,
});

const insert = prepared(({ db, tables: { largeValues } }) =>
  db.insert(largeValues).values(placeholders(largeValues)).onConflictDoNothing(),
);

const select = prepared(({ db, tables: { largeValues } }) =>
  db
    .select({ sealed: largeValues.sealed })
    .from(largeValues)
    .where(and(eq(largeValues.runId, sql.placeholder("runId")), eq(largeValues.key, sql.placeholder("key")))),
);

export function isLarge(guarded: Guarded | null): boolean {
  return (guarded?.sealed?.length ?? 0) > MAX_INLINE;
}

/** Gives what a row of this run should hold in the value's place. */
export async function setApart(tx: Tx, runId: string, guarded: Guarded | null): Promise<Guarded | null> {
  if (!guarded?.sealed || !isLarge(guarded)) return guarded;
  const key = hashToken(guarded.sealed);
  await insert(tx, { runId, key, sealed: guarded.sealed });
  return { shown: guarded.shown, size: guarded.size, apart: key };
}

/** Reverses `setApart`. While a value is remembered, every caller gets the same object. */
export async function rejoin(tx: Tx, runId: string, stored: Guarded | null): Promise<Guarded | null> {
  if (!stored?.apart) return stored;
  const known = recent.get(stored.apart);
  if (known) return known;
  const [row] = await select(tx, { runId, key: stored.apart });
  if (!row) throw new Error(`A value of run ${runId} is missing from the store.`);
  const { shown, size = sizeOf(tx.vault.open(row.sealed)) } = stored;
  const whole = { shown, size, sealed: row.sealed };
  // What is read from it lives as long as it does.
  recent.set(stored.apart, whole, { size: row.sealed.length + size });
  return whole;
}

export async function trueValue(tx: Tx, runId: string, stored: Guarded | null): Promise<Json> {
  return unguard(tx.vault, await rejoin(tx, runId, stored));
}
