import type { ActionError } from "../../common/errors.js";
import { asText, isEmpty } from "../../common/json.js";
import { count, humanize } from "../../common/words.js";
import { MAX_DECISIONS_SEARCHED, similarTo } from "../../learning/examples.js";
import { bucketFor, ownBucket } from "../../learning/home.js";
import { likenessOf } from "../../learning/likeness/judge.js";
import { matchRule, objectionTo, rulesCovering } from "../../learning/match.js";
import { describeRule } from "../../learning/wording.js";
import { listDecisions } from "../../store/questions/decisions.js";
import { forgetRerouted, takenItems } from "../../store/runs/claims.js";
import type { Tx } from "../../store/store.js";
import { actionsOf, optionsOf } from "../../workflow/analysis/options.js";
import type { NodeOf } from "../../workflow/analysis/outline.js";
import { categoriesOf, gatesAmong, handlersOf, unsureGate } from "../../workflow/analysis/routing.js";
import { bucketOf, DEFAULT_THRESHOLD, firstIdOf, learns } from "../../workflow/format/definition.js";
import { type Item, itemKey } from "../../workflow/item.js";
import { holds } from "../../workflow/values/comparison.js";
import { entriesOf, listSource, resolveValue } from "../../workflow/values/values.js";
import { recoveryFrom } from "../calls/retry-policy.js";
import { meteredModel } from "../capacity/tokens.js";
import { leaveAlone, leaveUnsorted } from "../items/handling.js";
import { admitItem } from "../items/provenance.js";
import { lacksRevision, revise } from "../items/revisions.js";
import { noteRepeats, reportCut } from "../items/skips.js";
import {
  actionsFor,
  byClosing,
  bySignal,
  byVerdict,
  offeredBy,
  type SortedItem,
  type Sorter,
  type Sorting,
  sortInto,
  toGate,
  unsure,
} from "../items/sorting.js";
import { gatherVerdicts } from "../items/verdicts.js";
import type { Site } from "../passes/journal.js";
import { done, LimitReached, type Outcome, type Parked } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import { type Scope, withItem } from "../passes/scope.js";

const MAX_ITEMS = 5000;

export async function runClassify(pass: Pass, scope: Scope, node: NodeOf<"classify">, site: Site): Promise<Outcome> {
  const { definition, runtime } = pass;
  const sorter: Sorter = {
    categories: categoriesOf(node),
    handlers: handlersOf(node.id, definition),
    catalog: runtime.catalog,
    threshold: definition.confidence_threshold ?? DEFAULT_THRESHOLD,
  };
  const handled = sorter.handlers.length > 0;
  // A retry sorts only what was left unsorted. The rest keep their places, by which their writes are found.
  const earlier = entriesOf(pass.journal.outputAt(site.path) ?? null) as SortedItem[] | undefined;
  const kept = earlier?.filter(({ unsorted }) => !unsorted) ?? [];
  const given = earlier
    ? earlier.filter(({ unsorted }) => unsorted).map(({ unsorted: _, ...item }) => item as Item)
    : await readItems(pass, scope, node, sorter);
  const all = [...new Map(given.map((item) => [itemKey(item), item])).values()];
  const taken = handled ? await pass.commit((tx) => takenItems(tx, pass.run.workflowId, all)) : undefined;
  const items = all.filter((item) => !taken?.has(itemKey(item)));

  const sortings = items.map((item, index) => byOwner(sorter, scope, item, index));
  await runtime.store.tx(async (tx) => {
    for (const [index, item] of items.entries()) {
      const owners = sortings[index];
      sortings[index] = owners
        ? ((await byNever(tx, pass, sorter, item, owners)) ?? owners)
        : ((await byRule(tx, pass, sorter, item)) ??
          bySignal(sorter, item) ??
          byClosing(sorter, item) ??
          (await byLikeness(tx, pass, sorter, item)));
    }
  });
  const { guesses, unseen, failure } = await byModel(
    pass,
    site,
    sorter,
    items.filter((item, index) => !sortings[index] && item.unreadable !== true),
    asText(resolveValue(node.attached ?? null, scope.roots, { lenient: true })),
  );
  if (failure && unseen.size > 0) {
    const parked = await waitForModel(pass, site, failure);
    if (parked) return parked;
    // No later read brings an event back, so the step fails, and a retry of the run sorts it.
    if (!handled || definition.trigger.type === "event" || definition.trigger.type === "webhook") throw failure;
  }

  const sorted = items.map((item, index) => ({
    ...item,
    ...(sortings[index] ?? guesses.get(item) ?? unsure(sorter, item)),
    ...(handled && unseen.has(item) && { unsorted: true as const }),
  }));
  if (handled && !pass.run.dryRun) {
    const firstIds = (ids: string[]): string[] => ids.map((id) => firstIdOf(pass.definition, id));
    const stepIds = firstIds([node, ...sorter.handlers].map(({ id }) => id));
    const routed = sorted.map(({ id, revision, handled_by }) => ({ id, revision, handled_by: firstIds(handled_by) }));
    pass.stage((tx) => forgetRerouted(tx, pass.run.workflowId, stepIds, routed));
  }
  for (const item of sorted) {
    if (!handled || item.handled_by.length > 0) continue;
    if (item.unsorted) leaveUnsorted(pass, site, item);
    else leaveAlone(pass, site, item);
  }
  if (!handled && unseen.size > 0)
    reportCut(
      pass,
      node.id,
      `The model gave no usable answer for ${count(unseen.size, "item")}, so I counted them as unsure.`,
    );
  noteRepeats(pass, "handled", given.length - items.length);
  return done({ items: [...kept, ...sorted], count: kept.length + sorted.length });
}

async function waitForModel(pass: Pass, site: Site, failure: ActionError): Promise<Parked | undefined> {
  const attempts = (pass.journal.get(site.path)?.attempts ?? 0) + 1;
  const recovery = await recoveryFrom(pass, failure, attempts, { risk: "read" }, {});
  if (recovery.do !== "retry") return undefined;
  pass.journal.put(site, { status: "retrying", attempts });
  return { kind: "parked", wakeAt: pass.runtime.now() + recovery.afterMs, busy: true };
}

async function readItems(pass: Pass, scope: Scope, node: NodeOf<"classify">, sorter: Sorter): Promise<Item[]> {
  const source = resolveValue(listSource(node.input_from), scope.roots);
  const entries = entriesOf(source) ?? (isEmpty(source) ? [] : [source]);
  if (entries.length > MAX_ITEMS) {
    throw new LimitReached(
      `It got ${count(entries.length, "item")} to sort, and can take ${count(MAX_ITEMS, "item")} at a time.`,
    );
  }
  const items = entries.map((entry) => admitItem(pass, scope, entry));
  if (sorter.handlers.length === 0) return items;
  const readings = items.flatMap((item, index) => {
    const reading = { entry: entries[index] ?? null, item };
    return lacksRevision(reading) ? [{ ...reading, category: byOwner(sorter, scope, item, index)?.category }] : [];
  });
  if (readings.length === 0) return items;
  const revisions = await revise(pass, node.id, readings);
  return items.map((item) => ({ ...item, revision: revisions.get(item) ?? item.revision }));
}

function byOwner(sorter: Sorter, scope: Scope, item: Item, index: number): Sorting | undefined {
  const roots = withItem(scope.roots, item, index);
  const category = sorter.categories.find(({ when }) => when && holds(when, roots));
  return (
    category && sortInto(sorter, category.name, "owner", `It meets your condition for “${humanize(category.name)}”.`)
  );
}

/** The owner's conditions come before every rule but their own "never". */
async function byNever(
  tx: Tx,
  pass: Pass,
  sorter: Sorter,
  item: Item,
  { category }: Sorting,
): Promise<Sorting | undefined> {
  const actions = actionsFor(sorter, category);
  const options = gatesAmong(sorter.handlers).flatMap(optionsOf);
  const rules =
    actions.length > 0 ? await rulesCovering(tx, await bucketFor(tx, pass, item, pass.runtime.catalog), item) : [];
  const ban = rules.find(({ never }) => never && actionsOf(never, options).some((action) => actions.includes(action)));
  return ban && toGate(unsureGate(sorter.handlers), { reasoning: `Your rule: ${describeRule(ban)}.` });
}

/** Routes the item to a gate, which carries the rule out. A rule that may not act still keeps signals away. */
async function byRule(tx: Tx, pass: Pass, sorter: Sorter, item: Item): Promise<Sorting | undefined> {
  const fallback = unsureGate(sorter.handlers);
  const rule =
    sorter.handlers.length > 0
      ? await matchRule(tx, await bucketFor(tx, pass, item, pass.runtime.catalog), item)
      : undefined;
  if (rule?.explicit && rule.option === null)
    return toGate(fallback, { reasoning: `Your rule: ${describeRule(rule)}.` });
  if (!fallback || !rule) return undefined;
  const objection = (gate: NodeOf<"gate">): string | undefined =>
    objectionTo(rule, item, offeredBy(gate, sorter.catalog));
  const gate = [fallback, ...gatesAmong(sorter.handlers)].find((candidate) => !objection(candidate));
  if (!gate) return unsure(sorter, item, objection(fallback));
  return toGate(gate, {
    reasoning: "One of your rules covers it.",
    sorted_by: "rule",
    confidence: 1,
    suggested_action: rule.option,
  });
}

/** Keeps from the model what the gate will settle by likeness. Without a model, it goes to that gate anyway. */
async function byLikeness(tx: Tx, pass: Pass, sorter: Sorter, item: Item): Promise<Sorting | undefined> {
  const gate = unsureGate(sorter.handlers);
  if (!gate || !pass.runtime.model || !learns(pass.definition)) return undefined;
  const home = await bucketFor(tx, pass, item, sorter.catalog);
  const likeness = await likenessOf(tx, pass.run.ownerId, home, item, offeredBy(gate, sorter.catalog));
  return likeness?.rule && unsure(sorter, item);
}

interface Guessed {
  guesses: Map<Item, Sorting>;
  /** Those that got no verdict, and that no person will be asked about. */
  unseen: Set<Item>;
  failure?: ActionError | undefined;
}

async function byModel(pass: Pass, site: Site, sorter: Sorter, items: Item[], attached: string): Promise<Guessed> {
  const { model, store } = pass.runtime;
  if (!model || items.length === 0) return { guesses: new Map(), unseen: new Set() };
  const gate = unsureGate(sorter.handlers);
  const options = gate ? offeredBy(gate, sorter.catalog) : [];
  // A category that is defined by its condition alone is the owner's to fill, not the model's.
  const categories = sorter.categories.filter(({ when, description }) => !when || description);
  const past = await store.tx(async (tx) =>
    listDecisions(tx, await ownBucket(tx, pass.run.ownerId, bucketOf(pass.definition)), {
      limit: MAX_DECISIONS_SEARCHED,
    }),
  );
  const examples = similarTo(past.filter(({ option }) => options.some(({ id }) => id === option)));
  const metered = meteredModel(model, store, pass.run.workspaceId);
  const { verdicts, failure } = await gatherVerdicts(pass, site, metered, {
    items,
    attached,
    categories,
    options,
    examples,
  });
  const guesses = new Map<Item, Sorting>();
  for (const item of items) {
    const verdict = verdicts[itemKey(item)];
    if (typeof verdict === "object") guesses.set(item, byVerdict(sorter, item, verdict));
    else guesses.set(item, unsure(sorter, item, verdict || failure?.message));
  }
  // With a gate that asks, a person sorts what the model did not. Without one, nobody has looked at these.
  const unseen = gate && gate.ask !== false ? [] : items.filter((item) => typeof verdicts[itemKey(item)] !== "object");
  return { guesses, unseen: new Set(unseen), failure };
}
