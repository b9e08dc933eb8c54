import { and, eq, gt } from "drizzle-orm";
import { searchable } from "../../common/searchable.js";
import type { Tx } from "../store.js";

const AT_ONCE = 500;
/** Holds the last item that was looked at, and then FINISHED. */
const PROGRESS = "search_words";
const FINISHED = "finished";

/** Stored words may still hold letters such as ł, which no search has. True while there are more to go through. */
export async function respellSearchWords({ db, tables: { meta, outcomes } }: Tx): Promise<boolean> {
  const [progress] = await db.select().from(meta).where(eq(meta.name, PROGRESS));
  if (progress?.value === FINISHED) return false;
  const rows = await db
    .select({ id: outcomes.id, words: outcomes.words })
    .from(outcomes)
    .where(gt(outcomes.id, progress?.value ?? ""))
    .orderBy(outcomes.id)
    .limit(AT_ONCE);
  for (const row of rows) {
    const words = searchable(row.words);
    const isAsRead = and(eq(outcomes.id, row.id), eq(outcomes.words, row.words));
    if (words !== row.words) await db.update(outcomes).set({ words }).where(isAsRead);
  }
  const value = rows[AT_ONCE - 1]?.id ?? FINISHED;
  await db.insert(meta).values({ name: PROGRESS, value }).onConflictDoUpdate({ target: meta.name, set: { value } });
  return value !== FINISHED;
}
