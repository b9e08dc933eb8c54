import { and, eq, inArray, ne, or, sql } from "drizzle-orm";
import type { Taken } from "../../workflow/catalog/action.js";
import { type ItemRef, itemKey } from "../../workflow/item.js";
import { placeholders, slices } from "../queries.js";
import { prepared, type Tables, type Tx } from "../store.js";

export type Claim = Omit<Tables["claims"]["$inferSelect"], "state">;
type ClaimState = Tables["claims"]["$inferSelect"]["state"];

const take = prepared(({ db, tables: { claims } }) =>
  db
    .insert(claims)
    .values({ ...placeholders(claims), state: "open" })
    .onConflictDoUpdate({
      target: [claims.workflowId, claims.itemId, claims.revision, claims.stepId],
      set: { runId: sql`excluded.run_id`, path: sql`excluded.path`, state: "open" },
      setWhere: or(
        eq(claims.state, "released"),
        sql`${claims.runId} = excluded.run_id and ${claims.path} = excluded.path`,
      ),
    })
    .returning({ state: claims.state }),
);

/** False when this step has handled this revision before, or is handling it in another run. */
export async function claimItem(tx: Tx, claim: Claim): Promise<boolean> {
  return (await take(tx, claim)).length > 0;
}

const close = prepared(({ db, tables: { claims } }) =>
  db
    .update(claims)
    .set(placeholders(claims, ["state"]))
    .where(
      and(
        ...(["workflowId", "itemId", "revision", "stepId"] as const).map((key) =>
          eq(claims[key], sql.placeholder(key)),
        ),
      ),
    ),
);

export async function closeClaim(tx: Tx, claim: Claim, state: Exclude<ClaimState, "open">): Promise<void> {
  await close(tx, { ...claim, state });
}

/** Frees whatever a failed or cancelled run had not finished, for the next run to pick up. */
export async function releaseClaims(tx: Tx, runId: string): Promise<void> {
  const { claims } = tx.tables;
  await tx.db
    .update(claims)
    .set({ state: "released" })
    .where(and(eq(claims.runId, runId), sql`${claims.state} = 'open'`));
}

type Stored = Tables["claims"]["$inferSelect"];

function keyOf({ itemId, revision }: Stored): string {
  return itemKey({ id: itemId, revision });
}

async function claimsOn(tx: Tx, workflowId: string, items: ItemRef[]): Promise<Stored[]> {
  const { claims } = tx.tables;
  const found: Stored[][] = [];
  for (const ids of slices([...new Set(items.map(({ id }) => id))])) {
    const where = and(eq(claims.workflowId, workflowId), inArray(claims.itemId, ids));
    // An id that a webhook sends daily has a row for each delivery, and only one of them is wanted.
    const revision = items.length === 1 ? eq(claims.revision, items[0]?.revision ?? "") : undefined;
    found.push(await tx.db.select().from(claims).where(and(where, revision)));
  }
  return found.flat();
}

/** The `itemKey` of each that some step has claimed, whatever came of it. */
export async function claimedKeys(tx: Tx, workflowId: string, items: ItemRef[]): Promise<Set<string>> {
  return new Set((await claimsOn(tx, workflowId, items)).map(keyOf));
}

/**
 * Forgets that these steps released an item that has now been sorted to others. It would otherwise count as
 * unfinished for ever, and be read again in every run.
 */
export async function forgetRerouted(
  tx: Tx,
  workflowId: string,
  stepIds: string[],
  sorted: (ItemRef & { handled_by: string[] })[],
): Promise<void> {
  const { claims } = tx.tables;
  const routes = new Map(sorted.map((item) => [itemKey(item), item.handled_by]));
  for (const row of await claimsOn(tx, workflowId, sorted)) {
    const route = routes.get(keyOf(row));
    if (row.state !== "released" || !stepIds.includes(row.stepId) || !route || route.includes(row.stepId)) continue;
    const keys = ["workflowId", "itemId", "revision", "stepId", "state"] as const;
    await tx.db.delete(claims).where(and(...keys.map((key) => eq(claims[key], row[key]))));
  }
}

/** By `itemKey`. An item that any step has released is not taken, so that step gets another go at it. */
export async function takenItems(tx: Tx, workflowId: string, items: ItemRef[]): Promise<Map<string, Taken>> {
  const taken = new Map<string, Taken>();
  const released: string[] = [];
  for (const row of await claimsOn(tx, workflowId, items)) {
    const { state, receivedAt } = row;
    const key = keyOf(row);
    if (state === "released") released.push(key);
    taken.set(key, { waiting: state === "open" || (taken.get(key)?.waiting ?? false), receivedAt });
  }
  for (const key of released) taken.delete(key);
  return taken;
}

/**
 * Whether another run has an open question about this step's item, in a revision that begins with `content`.
 * With `orAboutTo`, an earlier run that has not asked yet counts too.
 */
export async function isAskedElsewhere(tx: Tx, claim: Claim, content: string, orAboutTo: boolean): Promise<boolean> {
  const { claims, gates } = tx.tables;
  const twins = await tx.db
    .select({ runId: claims.runId, status: gates.status })
    .from(claims)
    .leftJoin(
      gates,
      and(
        eq(gates.runId, claims.runId),
        sql`substr(${gates.path}, 1, length(${claims.path}) + 1) = ${claims.path} || '/'`,
      ),
    )
    .where(
      and(
        eq(claims.workflowId, claim.workflowId),
        eq(claims.itemId, claim.itemId),
        eq(claims.stepId, claim.stepId),
        sql`${claims.state} = 'open'`,
        sql`substr(${claims.revision}, 1, ${content.length}) = ${content}`,
        ne(claims.runId, claim.runId),
      ),
    );
  return twins.some(({ runId, status }) => status === "pending" || (orAboutTo && !status && runId < claim.runId));
}
