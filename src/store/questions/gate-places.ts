import { and, desc, eq, gte, isNull, sql } from "drizzle-orm";
import { contentHash } from "../../common/json.js";
import type { Question } from "../../workflow/asking/question.js";
import { whyGuarded } from "../../workflow/item.js";
import { prepared, type Tx } from "../store.js";

/** One press for items from several origins reaches no more than are listed with it. */
export const MAX_ALIKE = 10;
const ALIKE = "alike:";

export function isLikenessKey(key: string | null): boolean {
  return key?.startsWith(ALIKE) === true;
}

/** Shared by questions that one rule, or one "Always allow this", would cover. No rule covers a forged item. */
export function coverKeyOf(workflowId: string, ruleKey: string | null, question: Question): string | null {
  const { grant, item, stepId, options, alike, suggestion } = question;
  if (grant) return grant.key;
  if (!ruleKey || !item || item.forged === true || item.unreadable === true) return null;
  if (alike)
    return ALIKE + contentHash([workflowId, stepId, suggestion ?? null, options, whyGuarded(item) !== undefined]);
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
  const sizes = new Map<string, number>();
  const unplaced = await tx.db
    .select({ id: gates.id, ruleKey: gates.ruleKey, coverKey: gates.coverKey })
    .from(gates)
    .where(and(eq(gates.batch, batch), isNull(gates.place)))
    .orderBy(gates.id);
  for (const gate of unplaced) {
    const group = groupKeyOf(gate);
    const before = sizes.get(group) ?? 0;
    sizes.set(group, before + 1);
    const key = isLikenessKey(group) ? `${group}/${Math.floor(before / MAX_ALIKE)}` : group;
    const place = places.get(key) ?? first + places.size;
    places.set(key, place);
    await setPlace(tx, { id: gate.id, place });
  }
}
