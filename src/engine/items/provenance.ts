import { contentHash, isEmpty, isObject, type Json, type JsonObject } from "../../common/json.js";
import { type Item, toItem } from "../../workflow/item.js";
import type { Pass } from "../passes/pass.js";
import type { Scope } from "../passes/scope.js";
import { asRead, fingerprint, objectsIn, readsFromService } from "./service-reads.js";

/** What only a service can know about an item. */
const SIGNALS = [
  "bulk",
  "automated",
  "stands_out",
  "via_group",
  "from_colleague",
  "from_correspondent",
  "forged",
  "unreadable",
];
/** What decides which rules cover an item. */
const VOUCHED = [...SIGNALS, "kind", "list_id", "on_behalf_of"];

const postedIn = new WeakMap<JsonObject, Set<string>>();

function wasPosted(pass: Pass, entry: Json): boolean {
  if (!readsFromService(pass)) return true;
  const { trigger } = pass;
  const posted = postedIn.get(trigger) ?? new Set(objectsIn(trigger.payload).map((object) => fingerprint(object)));
  postedIn.set(trigger, posted);
  return posted.has(fingerprint(entry));
}

const DELIVERED = /^(sent:\w+:)/;

/** The start that a delivery's revision shares with those of the same content. Other items have none. */
export function deliveredContent({ revision, via_webhook }: Item): string | undefined {
  return via_webhook === true ? DELIVERED.exec(revision)?.[1] : undefined;
}

function isGivenOnce({ definition: { trigger }, trigger: { payload }, runtime }: Pass, { id }: Item): boolean {
  const source = trigger.type === "event" ? runtime.catalog.events.get(trigger.source) : undefined;
  return source?.givesOnce === true && isObject(payload) && payload.id === id;
}

/** The first run of this delivery or event, if no other can bring the item in this revision. */
export function deliveryOf(pass: Pass, item: Item | undefined): string | null {
  if (!item) return null;
  const first = pass.run.rootRunId ?? pass.run.id;
  return (deliveredContent(item) && item.revision.endsWith(`:${first}`)) || isGivenOnce(pass, item) ? first : null;
}

function without(item: Item, fields: string[]): Item {
  return Object.fromEntries(Object.entries(item).filter(([name]) => !fields.includes(name))) as Item;
}

/** Whether it is known to come with each delivery, so that meeting it again is news and no repeat. */
export function isDelivered({ via_webhook, maybe_reread }: Item): boolean {
  return via_webhook === true && maybe_reread !== true;
}

/**
 * An entry as an item. In a webhook's run, only one that a read gave is a service's own, with the signals that it was
 * read with. Any other is marked as the caller's, and loses the signals that it claims.
 */
export function admitItem(pass: Pass, scope: Scope, entry: Json): Item {
  const item = toItem(entry);
  if (pass.definition.trigger.type !== "webhook") return item;
  if (wasPosted(pass, entry)) {
    // Unless its caller gives it a revision, each delivery is a new one.
    const { rootRunId, id } = pass.run;
    if (!isObject(entry) || isEmpty(entry.revision)) item.revision = `sent:${contentHash(entry)}:${rootRunId ?? id}`;
    return { ...without(item, [...SIGNALS, "maybe_reread"]), via_webhook: true };
  }
  // An earlier step has admitted it.
  if (item.via_webhook === true) return without(item, SIGNALS);
  const read = asRead(pass, scope, entry);
  // A step may have made it from a read as well as from the payload, so it keeps its revision between deliveries.
  if (!read) return { ...without(item, SIGNALS), via_webhook: true, maybe_reread: true };
  const vouched = Object.entries(toItem(read)).filter(([name]) => VOUCHED.includes(name));
  return { ...without(item, VOUCHED), ...Object.fromEntries(vouched) };
}
