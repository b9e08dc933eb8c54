import { isObject, type Json, type JsonObject } from "../../common/json.js";
import { type Item, toItem } from "../../workflow/item.js";
import type { Roots } from "../../workflow/values/values.js";

/** The loop's item or the event's, if the input points at it by id. */
export function itemPointedAt(input: JsonObject, roots: Roots): Item | undefined {
  const ids = Object.entries(input).flatMap(([name, value]) => (name.endsWith("_id") ? [value] : []));
  if (ids.length === 0) return undefined;
  const trigger = roots("trigger");
  const candidates: (Json | undefined)[] = [roots("item"), isObject(trigger) ? trigger.payload : undefined];
  const entry = candidates.find((candidate) => isObject(candidate) && ids.includes(candidate.id as Json));
  return entry === undefined ? undefined : toItem(entry);
}

/**
 * Lets a question name that item in words.
 * It carries no `kind`, because a step's question stays open whatever happens to the item elsewhere.
 */
export function subjectOf(input: JsonObject, roots: Roots): Item | undefined {
  const item = itemPointedAt(input, roots);
  if (!item) return undefined;
  const { id, revision, title, sender, url } = item;
  return { id, revision, title, sender, url, text: "", list_id: null };
}
