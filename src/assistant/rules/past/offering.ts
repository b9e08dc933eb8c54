import { offeredBy, signalledCategory } from "../../../engine/items/sorting.js";
import { findHabits } from "../../../learning/habits/find.js";
import { ownBucket } from "../../../learning/home.js";
import { packWeights } from "../../../learning/likeness/storage.js";
import { rulesCovering } from "../../../learning/match.js";
import { changedByErrand } from "../../../store/rules/past-readings.js";
import { makeOffer } from "../../../store/rules/rule-offers.js";
import type { Tx } from "../../../store/store.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import { optionsIn } from "../../../workflow/analysis/options.js";
import { outlineOf } from "../../../workflow/analysis/outline.js";
import { categoriesOf } from "../../../workflow/analysis/routing.js";
import type { PastReading } from "../../../workflow/catalog/past.js";
import { bucketOf, type Definition } from "../../../workflow/format/definition.js";
import type { Item } from "../../../workflow/item.js";
import type { Context } from "../../context.js";
import type { HabitEvidence } from "../offers/habit-card.js";

const UNUSABLE_SHOWN = 3;

/** Offers what a finished reading shows, if anything. Gives the number of habits. */
export async function offerHabits(
  tx: Tx,
  { catalog, model }: Context,
  { name, ownerId }: Workflow,
  definition: Definition,
  reading: PastReading,
): Promise<number> {
  const home = await ownBucket(tx, ownerId, bucketOf(definition));
  const ids = reading.found.map(({ item }) => item.id);
  const handled = await changedByErrand(tx, ownerId, ids);
  const past = reading.found.filter(({ item }) => !handled.has(item.id));
  const ruled = new Set<Item>();
  for (const { item } of past) if ((await rulesCovering(tx, home, item)).length > 0) ruled.add(item);

  const nodes = outlineOf(definition).all;
  const categories = nodes.flatMap((node) => (node.kind === "classify" ? categoriesOf(node) : []));
  const offered = nodes.flatMap((node) => (node.kind === "gate" ? offeredBy(node, catalog) : []));
  const filtered = new Set(reading.filtered);
  const { habits, unusable, weights } = findHabits(past, {
    options: optionsIn(definition),
    offered: [...new Map(offered.map((option) => [option.id, option])).values()],
    filtered,
    hasRule: (item) => ruled.has(item),
    sortsItself: (item) => signalledCategory(categories, item) !== undefined,
    modelSorts: model !== undefined && nodes.some(({ kind }) => kind === "rules"),
  });
  if (habits.length === 0) return 0;
  const evidence: HabitEvidence = {
    workflow: name,
    mails: reading.total,
    filtered: reading.filters && ids.filter((id) => filtered.has(id)).length,
    habits: habits.map((habit) => ({ ...habit, accepted: false })),
    unusable: unusable.slice(0, UNUSABLE_SHOWN),
    weights: packWeights(weights),
  };
  await makeOffer(tx, { ...home, ownerId, kind: "habit", domain: "", noun: "mail", option: "", label: "", evidence });
  return habits.length;
}
