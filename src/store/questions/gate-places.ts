import { and, desc, eq, gte, isNull, sql } from "drizzle-orm";
import { contentHash } from "../../common/json.js";
import type { Question } from "../../workflow/asking/question.js";
import { whyGuarded } from "../../workflow/item.js";
import { prepared, type Tx } from "../store.js";

/** Shared by questions that one rule, or one "Always allow this", would cover. No rule covers a forged item. */
export function coverKeyOf(workflowId: string, ruleKey: string | null, question: Question): string | null {
  const { grant, item, stepId, options } = question;
  if (grant) return grant.key;
  if (!ruleKey || !item || item.forged === true || item.unreadable === true) return null;
  return contentHash([workflowId, stepId, ruleKey, options, whyGuarded(item) !== undefined]);
}

/** What a question shares with those that it is shown with. Approvals are always shown one by one. */
export function groupKeyOf({
  id,
  ruleKey,
  coverKey,
}: {
  id: string;
  ruleKey: string | null;
  coverKey: string | null;
}): string {
  return (ruleKey && coverKey) ?? id;
}

export async function countPlaces(tx: Tx, batch: string): Promise<number> {
  const { gates } = tx.tables;
  const [last] = await tx.db
    .select({ place: gates.place })
    .from(gates)
    .where(and(eq(gates.batch, batch), gte(gates.place, 0)))
    .orderBy(desc(gates.place))
    .limit(1);
  return (last?.place ?? -1) + 1;
}

const setPlace = prepared(({ db, tables: { gates } }) =>
  db
    .update(gates)
    .set({ place: sql`${sql.placeholder("place")}` })
    .where(eq(gates.id, sql.placeholder("id"))),
);

/** Gives a card's new questions their places, after those that it has. Alike ones share a place. */
export async function placeGates(tx: Tx, batch: string): Promise<void> {
  const { gates } = tx.tables;
  const first = await countPlaces(tx, batch);
  const places = new Map<string, number>();
  const unplaced = await tx.db
    .select({ id: gates.id, ruleKey: gates.ruleKey, coverKey: gates.coverKey })
    .from(gates)
    .where(and(eq(gates.batch, batch), isNull(gates.place)))
    .orderBy(gates.id);
  for (const gate of unplaced) {
    const place = places.get(groupKeyOf(gate)) ?? first + places.size;
    places.set(groupKeyOf(gate), place);
    await setPlace(tx, { id: gate.id, place });
  }
}
