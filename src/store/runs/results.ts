/** What a once-per-item action made is remembered for good, but its words go with the data of the run that made it. */

import { and, eq, gt, isNull, lte, max, type SQL, sql } from "drizzle-orm";
import { MINUTE } from "../../common/duration.js";
import type { JsonObject } from "../../common/json.js";
import type { Tx } from "../store.js";
import { guard, unguard } from "../vault.js";

/** In place of the time of saving. */
const WORDLESS = 0;

function hasWords({ tables: { memos } }: Tx): SQL | undefined {
  return and(sql`substr(${memos.name}, 1, 5) = 'once/'`, gt(memos.savedAt, WORDLESS));
}

/** A link may spell out the title after the ticket's identifier, and works without that. */
function withoutWords({ title: _title, ...result }: JsonObject): JsonObject {
  const { url, identifier } = result;
  if (typeof url !== "string" || typeof identifier !== "string") return result;
  const at = url.indexOf(`/${identifier}/`);
  return at < 0 ? result : { ...result, url: `${url.slice(0, at)}/${identifier}` };
}

export async function workflowsWithResults(tx: Tx): Promise<string[]> {
  const { memos } = tx.tables;
  return (await tx.db.selectDistinct({ id: memos.workflowId }).from(memos).where(hasWords(tx))).map(({ id }) => id);
}

/** When the last run that has lost its data ended. Its last result is saved just after that. */
export async function purgedUntil({ db, tables: { runs } }: Tx, workflowId: string): Promise<number> {
  const where = and(eq(runs.workflowId, workflowId), isNull(runs.trigger));
  const [last] = await db
    .select({ at: max(runs.finishedAt) })
    .from(runs)
    .where(where);
  return last?.at ? last.at + MINUTE : 0;
}

/** Returns how many it did. */
export async function purgeResultWords(tx: Tx, workflowId: string, until: number, limit: number): Promise<number> {
  const { db, vault } = tx;
  const { memos } = tx.tables;
  const own = eq(memos.workflowId, workflowId);
  const isOld = lte(memos.savedAt, until);
  const old = await db
    .select()
    .from(memos)
    .where(and(own, hasWords(tx), isOld))
    .limit(limit);
  for (const { name, value } of old) {
    const kept = guard(vault, withoutWords(unguard(vault, value) as JsonObject));
    await db
      .update(memos)
      .set({ value: kept, savedAt: WORDLESS })
      .where(and(own, eq(memos.name, name)));
  }
  return old.length;
}
