/** A test on a status or a project that does not exist would match nothing, and nobody would hear of it. */

import { nearest } from "../../../common/schema-issues.js";
import { listOf, oneLine, quote } from "../../../common/words.js";
import { callsOf } from "../../../workflow/analysis/calls.js";
import { placesIn } from "../../../workflow/analysis/places.js";
import type { Actor } from "../../../workflow/catalog/action.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import type { Definition } from "../../../workflow/format/definition.js";
import { testsIn } from "../../../workflow/values/comparison.js";
import { refOf } from "../../../workflow/values/values.js";
import { orNothing } from "./patience.js";
import type { Fault } from "./readiness.js";

const MAX_LISTED = 15;

function advice(wanted: string, names: string[]): string {
  const near = nearest(wanted, names);
  if (near !== undefined) return `Did you mean ${quote(near, 60)}?`;
  const more = names.length > MAX_LISTED ? [`${names.length - MAX_LISTED} more`] : [];
  return `It has ${listOf([...names.slice(0, MAX_LISTED).map((name) => oneLine(name, 60)), ...more])}. Tell me which you mean.`;
}

/** A name is let through if the service does not list its own in time, or if the item may be another service's. */
export async function nameFaults(definition: Definition, catalog: Catalog, actor: Actor): Promise<Fault[]> {
  const { trigger } = definition;
  const event = trigger.type === "event" ? catalog.events.get(trigger.source)?.integration : undefined;
  const reads = callsOf(definition).flatMap(({ action }) => catalog.actions.get(action) ?? []);
  const [read, another] = new Set(reads.filter(({ gives }) => gives).map(({ integration }) => integration));
  const isOnlySource = !another && (trigger.type !== "event" || event === read);
  const tests = placesIn(definition, catalog).flatMap(({ written }) =>
    "comparison" in written && written.comparison ? testsIn(written.comparison, written.at) : [],
  );
  const lists = new Map<object, string[]>();
  const faults: Fault[] = [];
  for (const { test, at } of tests) {
    const [, root, field = ""] = /^(item|trigger\.payload)\.(\w+)$/.exec(refOf(test.left) ?? "") ?? [];
    const integration = root === "item" ? isOnlySource && read : event;
    const known = integration && Object.hasOwn(integration.names ?? {}, field) && integration.names?.[field];
    const { op, right: wanted } = test;
    if (!known || typeof wanted !== "string" || (op !== "is" && op !== "is_not")) continue;
    const names = lists.get(known) ?? [...new Set(await orNothing(known.list(actor)))];
    lists.set(known, names);
    if (names.length === 0 || names.some((name) => name.trim().toLowerCase() === wanted.trim().toLowerCase())) continue;
    const message = `${integration.title} has no ${known.noun} called ${quote(wanted, 60)}. ${advice(wanted, names)}`;
    faults.push({ path: `${at}.right`, message });
  }
  return faults;
}
