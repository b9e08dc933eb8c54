import { canonical, contentHash, isEmpty, isObject, type Json, type JsonObject } from "../../common/json.js";
import { outlineOf } from "../../workflow/analysis/outline.js";
import { type Item, toItem } from "../../workflow/item.js";
import type { Pass } from "../passes/pass.js";

/** What only a service can know about an item. */
const SIGNALS = ["bulk", "automated", "stands_out", "via_group", "from_colleague", "forged", "unreadable"];
/** These steps reshape what they are given, and vouch for nothing. */
const RESHAPES = /^(data|code|ai|memory)\./;

function objectsIn(value: Json | undefined): JsonObject[] {
  if (Array.isArray(value)) return value.flatMap(objectsIn);
  return isObject(value) ? [value, ...Object.values(value).flatMap(objectsIn)] : [];
}

function readsFromService({ definition, runtime }: Pass): boolean {
  return outlineOf(definition).all.some(
    (node) =>
      node.kind === "action" &&
      !RESHAPES.test(node.action) &&
      runtime.catalog.actions.get(node.action)?.risk === "read",
  );
}

/** `data.list` rewrites an entry's text, which must not make it pass for a service's. */
function fingerprint(entry: Json): string {
  return canonical(isObject(entry) ? { ...entry, text: null } : entry);
}

const postedIn = new WeakMap<JsonObject, Set<string>>();

function wasPosted(pass: Pass, entry: Json): boolean {
  if (pass.definition.trigger.type !== "webhook") return false;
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

/** The first run of this delivery, if the item's revision names it. No other delivery brings that revision. */
export function deliveryOf({ run }: Pass, item: Item | undefined): string | null {
  const first = run.rootRunId ?? run.id;
  return item && deliveredContent(item) && item.revision.endsWith(`:${first}`) ? first : null;
}

/**
 * An entry as an item. One that a webhook's caller wrote is marked as such, and loses the signals that it claims.
 * Unless its caller gives it a revision, each delivery is a new one.
 */
export function admitItem(pass: Pass, entry: Json): Item {
  const item = toItem(entry);
  if (!wasPosted(pass, entry)) return item;
  for (const signal of SIGNALS) delete item[signal];
  const { rootRunId, id } = pass.run;
  if (!isObject(entry) || isEmpty(entry.revision)) item.revision = `sent:${contentHash(entry)}:${rootRunId ?? id}`;
  return { ...item, via_webhook: true };
}
