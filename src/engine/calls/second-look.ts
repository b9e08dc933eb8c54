/** What chose an item before a wait must still be so after it. */

import { z } from "zod";
import { ActionError, isHealthCode } from "../../common/errors.js";
import { isObject, type Json, type JsonObject } from "../../common/json.js";
import { listOf } from "../../common/words.js";
import { flagWorkflow } from "../../store/workflows/stopped.js";
import { callsAt } from "../../workflow/analysis/calls.js";
import { inSameScope, type NodeOf, outlineOf, type StepNode } from "../../workflow/analysis/outline.js";
import type { Actor, Match } from "../../workflow/catalog/action.js";
import { lookUp, lookupsIn } from "../../workflow/catalog/finding.js";
import type { CatalogAction } from "../../workflow/catalog/index.js";
import type { BoundRereading, SecondLook } from "../../workflow/catalog/rereading.js";
import type { Item } from "../../workflow/item.js";
import { holds } from "../../workflow/values/comparison.js";
import { entriesOf, pathsIn, type Roots } from "../../workflow/values/values.js";
import { noteCut } from "../items/skips.js";
import { isFinished, replay, type Site } from "../passes/journal.js";
import { done, failed, type Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import { type Scope, siteOf } from "../passes/scope.js";
import { recoveryFrom } from "./retry-policy.js";

type Wait = NodeOf<"wait">;
type Comparison = NodeOf<"condition">["if"];

/** The item that waits, and the trigger or read that gave it. */
interface Waiting {
  root: "item" | "trigger";
  item: Item;
  params: JsonObject;
  integration: string;
  rereads: BoundRereading<Actor>;
  finds: CatalogAction["finds"];
  listed?: Item[];
}

const lookSchema = z.object({
  root: z.enum(["item", "trigger"]),
  fields: z.custom<JsonObject>((value) => isObject(value as Json)),
  unmet: z.array(z.string()),
});
type Seen = z.infer<typeof lookSchema>;

function waitingAt({ definition, runtime, journal }: Pass, { roots }: Scope): Waiting | undefined {
  const item = roots("item");
  for (const node of isObject(item) ? inSameScope(outlineOf(definition).roots) : []) {
    const action = node.kind === "action" ? runtime.catalog.actions.get(node.action) : undefined;
    const listed = action?.rereads && entriesOf(journal.outputAt(node.id) ?? null);
    if (!action?.rereads || !listed?.some((entry) => isObject(entry) && entry.id === (item as Item).id)) continue;
    const params = action.input.parse(journal.read(journal.get(node.id)?.input ?? null)) as JsonObject;
    const { integration, rereads, finds } = action;
    return {
      root: "item",
      item: item as Item,
      params,
      integration: integration.name,
      rereads,
      finds,
      listed: listed as Item[],
    };
  }
  const { trigger } = definition;
  if (trigger.type !== "event") return undefined;
  const { rereads, integration, finds = {} } = runtime.catalog.events.get(trigger.source) ?? {};
  const { payload } = roots("trigger") as JsonObject;
  // A run that is started by hand may bring anything, or nothing.
  if (!rereads || !integration || !isObject(payload) || !payload.id || !(payload.received_at ?? payload.kind))
    return undefined;
  const source = { params: trigger.params ?? {}, integration: integration.name, rereads, finds };
  if (!rereads.entries) return { root: "trigger", item: payload as Item, ...source };
  const isEntry =
    isObject(item) &&
    rereads.entries.flatMap((list) => payload[list] ?? []).some((entry) => isObject(entry) && entry.url === item.url);
  return isEntry ? { root: "item", item: item as Item, ...source } : undefined;
}

function showing(roots: Roots, { root, fields }: Seen): Roots {
  return (name) => {
    const value = roots(name);
    if (name !== root || !isObject(value)) return value;
    return root === "item" ? { ...value, ...fields } : { ...value, payload: { ...(value.payload as Item), ...fields } };
  };
}

function lookSite(scope: Scope, { id }: StepNode, when: "before" | "after"): Site {
  return siteOf(scope, id, `${id}/${when}`);
}

function seenAt(pass: Pass, scope: Scope, node: StepNode, when: "before" | "after"): Seen | undefined {
  return lookSchema.safeParse(pass.journal.outputAt(lookSite(scope, node, when).path)).data;
}

/** The steps after `node` see the item as its waits last found it. */
export function scopeAfter(pass: Pass, scope: Scope, node: StepNode): Scope {
  let { roots } = scope;
  for (const step of inSameScope([node])) {
    const seen = step.kind === "wait" && seenAt(pass, scope, step, "after");
    if (seen) roots = showing(roots, seen);
  }
  return { ...scope, roots };
}

const sharedReads = new WeakMap<Pass, Map<string, Promise<unknown>>>();

/** A look before a wait shares nothing, since it has to see the run's own writes. */
async function meansOf(pass: Pass, site: Site, waiting: Waiting): Promise<Actor & Omit<SecondLook, "signal">> {
  const actor = await pass.actor();
  const matches = new Map<string, Match>();
  for (const lookup of lookupsIn(waiting.finds, waiting.params, false))
    matches.set(lookup.input, pass.bindings.matches[lookup.key] ?? (await pass.watch(() => lookUp(lookup, actor))));
  const reads = sharedReads.get(pass) ?? new Map<string, Promise<unknown>>();
  sharedReads.set(pass, reads);
  return {
    ...actor,
    now: pass.runtime.now(),
    listed: waiting.listed,
    found: (input) => matches.get(input) as Match,
    shared<Value>(name: string, read: () => Promise<Value>): Promise<Value> {
      if (site.path.endsWith("/before")) return read();
      const key = `${site.stepId}/${name}`;
      if (!reads.has(key)) reads.set(key, read());
      return reads.get(key) as Promise<Value>;
    },
  };
}

async function look(pass: Pass, site: Site, waiting: Waiting, judge: (seen: Seen) => Outcome): Promise<Outcome> {
  const { journal, run, runtime } = pass;
  const entry = journal.get(site.path);
  if (entry && isFinished(entry)) return replay(journal, entry);
  if (entry?.wakeAt && entry.wakeAt > runtime.now()) return { kind: "parked", wakeAt: entry.wakeAt, busy: true };
  const { root, item, params, rereads } = waiting;
  try {
    const means = await meansOf(pass, site, waiting);
    const found = await pass.watch((signal) => rereads.read(item, params, { ...means, signal }));
    const fields = Object.fromEntries(
      Object.entries(found.item ?? {}).filter(([name]) => rereads.fields.includes(name)),
    );
    return journal.note(site, judge({ root, fields, unmet: found.unmet }));
  } catch (error) {
    if (!(error instanceof ActionError)) throw error;
    const { code, message } = error;
    const attempts = (entry?.attempts ?? 0) + 1;
    const recovery = await recoveryFrom(pass, error, attempts, { risk: "read" }, {});
    if (recovery.do !== "retry") {
      if (isHealthCode(code)) pass.stage((tx) => flagWorkflow(tx, run.workflowId, { code, message }));
      return journal.note(site, { ...failed(message), lasting: isHealthCode(code) });
    }
    const wakeAt = runtime.now() + recovery.afterMs;
    journal.put(site, { status: "retrying", attempts, wakeAt, error: message });
    return { kind: "parked", wakeAt, busy: true };
  }
}

function changeableAt(pass: Pass, scope: Scope): Waiting | undefined {
  const waiting = pass.run.dryRun ? undefined : waitingAt(pass, scope);
  return waiting && (waiting.rereads.fields.length > 0 || waiting.rereads.narrows(waiting.params))
    ? waiting
    : undefined;
}

/** Takes note of what the run itself may have changed, such as marking unread mail as read, which must not stop it. */
export async function lookBefore(pass: Pass, scope: Scope, node: Wait): Promise<Outcome> {
  const waiting = changeableAt(pass, scope);
  const { byId } = outlineOf(pass.definition);
  const wrote = node.earlier
    .flatMap((id) => callsAt(byId.get(id) as StepNode))
    .map(({ action }) => pass.runtime.catalog.actions.get(action))
    .some((action) => action?.risk !== "read" && action?.integration.name === waiting?.integration);
  return waiting && wrote ? look(pass, lookSite(scope, node, "before"), waiting, done) : done();
}

function around(nodes: StepNode[], node: Wait): StepNode[] {
  const outer = nodes.find(({ at }) => node.at.startsWith(`${at}.`));
  return outer ? [outer, ...around([...outer.body, ...outer.otherwise], node)] : [];
}

/** The comparisons that let the item get this far, outermost first, except those that a later step makes afresh. */
function testsBefore({ definition }: Pass, node: Wait): { test: Comparison; branch?: StepNode }[] {
  const { all, roots } = outlineOf(definition);
  const { filter } = definition.trigger;
  const outer = around(roots, node);
  const lists = outer.flatMap((step) => (step.kind === "loop" ? [...pathsIn(step.for_each), step.for_each] : []));
  const feeds = ({ id }: StepNode): boolean => lists.some((list) => list === id || list === `${id}.items`);
  const later = all.slice(all.indexOf(node)).flatMap((step) => (step.kind === "condition" ? pathsIn(step.if) : []));
  return [
    ...(filter ? ("all" in filter ? filter.all : [filter]) : []).map((test) => ({ test })),
    ...all.flatMap((step) => (step.kind === "filter" && feeds(step) ? [{ test: step.where }] : [])),
    ...outer.flatMap((step) => (step.kind === "condition" ? [{ test: step.if, branch: step }] : [])),
  ].filter(({ test }) => !pathsIn(test).some((path) => later.includes(path)));
}

/** Reads the item again, and stops the work on it unless it still meets what chose it. */
export async function lookAfter(pass: Pass, scope: Scope, node: Wait): Promise<Outcome> {
  const waiting = changeableAt(pass, scope);
  if (!waiting) return done();
  const site = lookSite(scope, node, "after");
  return look(pass, site, waiting, (seen) => {
    const before = seenAt(pass, scope, node, "before");
    const unmet = seen.unmet.filter((reason) => !before?.unmet.includes(reason));
    const [then, now] = [before ? showing(scope.roots, before) : scope.roots, showing(scope.roots, seen)];
    const lapsed = testsBefore(pass, node).find(
      ({ test }) => holds(test, then) === holds(test, scope.roots) && holds(test, now) !== holds(test, then),
    );
    if (unmet.length === 0 && !lapsed) return done(seen);
    const why = listOf(unmet) || "it no longer meets your condition";
    const branch = unmet.length === 0 && lapsed?.branch?.loopId === node.loopId ? lapsed?.branch : undefined;
    if (branch || scope.path) noteCut(pass, node.id, "I left alone what no longer met your conditions after the wait.");
    if (branch) leaveBranch(pass, scope, branch);
    pass.journal.put(site, { status: "running", output: seen });
    return { kind: "stopped", cause: "already_handled", error: `After the wait I left it alone: ${why}.` };
  });
}

function leaveBranch({ journal }: Pass, scope: Scope, { id }: StepNode): void {
  const site = siteOf(scope, id);
  journal.note(site, done({ ...(journal.outputAt(site.path) as JsonObject), left: true }));
}

/** A condition that stopped holding during a wait ends its own branch, and not the steps after it. */
export function hasLeftBranch({ journal }: Pass, site: Site): boolean {
  const output = journal.outputAt(site.path);
  return isObject(output) && output.left === true;
}
