import { asText } from "../common/json.js";
import { getUser } from "../store/people/users.js";
import type { Bucket } from "../store/rules/rules.js";
import type { Tx } from "../store/store.js";
import type { Owned } from "../store/workflows/workflows.js";
import { callsOf } from "../workflow/analysis/calls.js";
import type { Catalog } from "../workflow/catalog/index.js";
import { bucketOf, type Definition } from "../workflow/format/definition.js";
import type { Item } from "../workflow/item.js";

const known = new WeakMap<Definition, boolean>();

/** Whether a workflow starts from, reads or acts on something whose rules are personal, as those about mail are. */
export function hasPersonalRules(definition: Definition, catalog: Catalog): boolean {
  const kept = known.get(definition);
  if (kept !== undefined) return kept;
  const actions = callsOf(definition).flatMap(({ node, action }) => (node.kind === "rules" ? [] : [action]));
  const source = definition.trigger.type === "event" ? catalog.events.get(definition.trigger.source) : undefined;
  const used = [source, ...actions.map((name) => catalog.actions.get(name))];
  const personal = used.some((each) => each?.integration.personalRules);
  known.set(definition, personal);
  return personal;
}

/** A webhook can bring an item of a personal kind to a workflow that uses no such integration. */
export function isPersonal(definition: Definition, item: Item, catalog: Catalog): boolean {
  return catalog.itemKinds.get(asText(item.kind))?.personalRules || hasPersonalRules(definition, catalog);
}

/** A bucket in someone's personal workspace, which nobody else can read, follow or take over. */
export async function ownBucket(tx: Tx, ownerId: string, bucket: string): Promise<Bucket> {
  return { workspaceId: (await getUser(tx, ownerId)).workspaceId, bucket };
}

/** Rules about mail stay with the mailbox's owner, wherever the workflow is. Other rules are the workspace's. */
export async function homeOfRules(tx: Tx, held: Owned, bucket: string, personal = false): Promise<Bucket> {
  return personal ? ownBucket(tx, held.ownerId, bucket) : { workspaceId: held.workspaceId, bucket };
}

/** Where the rules for one of a run's items are. */
export function bucketFor(
  tx: Tx,
  { run, definition }: { run: Owned; definition: Definition },
  item: Item,
  catalog: Catalog,
): Promise<Bucket> {
  return homeOfRules(tx, run, bucketOf(definition), isPersonal(definition, item, catalog));
}
