import { z } from "zod";
import { asText, isObject } from "../common/json.js";
import type { Call } from "../workflow/catalog/action.js";
import { annotated } from "../workflow/catalog/annotations.js";
import type { Item } from "../workflow/item.js";

export const ARCHIVED_LABEL = "Errand/Archived";
export const SNOOZED_LABEL = "Errand/Snoozed";
const IN_INBOX = /(?<=^|[\s(])(?:in|label):inbox(?=$|[\s)])/gi;

export const threadInput = annotated(z.string().min(1).max(300), { idOf: "mail" });

export function threadOf(item: Item): string | undefined {
  return item.kind === "mail" ? item.id : undefined;
}

/** The message that started this run, if it is in this thread. A later reply must not take its place. */
export function triggeringMessage(threadId: string, { trigger: { source, payload } }: Call): string | undefined {
  return source === "gmail.message" && isObject(payload) && payload.id === threadId
    ? asText(payload.revision)
    : undefined;
}

/** Gmail takes names that differ only by case, spaces, hyphens and slashes for one label. */
export function labelKey(name: string): string {
  return name.toLowerCase().replace(/[\s/-]+/g, "-");
}

/** Widens a Gmail search of the inbox to what Errand has archived. There, OR binds tighter than the space between terms. */
export function orArchived(search: string): string {
  return search.replace(IN_INBOX, `$& OR label:"${ARCHIVED_LABEL}"`);
}

export function labelMark(threadId: string, label: string): string {
  return `gmail:${threadId}:${labelKey(label)}`;
}
