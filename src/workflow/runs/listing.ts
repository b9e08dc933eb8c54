import { z } from "zod";
import { isObject, type Json } from "../../common/json.js";
import { oneLine } from "../../common/words.js";
import { type Item, toItem } from "../item.js";

const MAX_GIVEN = 10_000;
/** So many of the longest entries still fit in one card. */
const MAX_ON_CARD = 200;
const MAX_TITLE = 120;
const MAX_DETAIL = 160;
const MAX_URL = 1000;

export type ListEntry = { title: string; url: string | null; detail: string };

/** Items cut down to a list that a person can read in a message. Every string is plain text. */
export type Listing = { entries: ListEntry[]; more: number };

export const listInput = z
  .preprocess((value) => (isObject(value) && value.items) || value, z.array(z.unknown()).max(MAX_GIVEN))
  .optional()
  .describe("the items to list under the text, each as a link and a line");

function webAddress(url: string | null): string | null {
  const address = url && URL.canParse(url) ? new URL(url).href.replaceAll("|", "%7C") : "";
  return /^https?:/.test(address) && address.length <= MAX_URL ? address : null;
}

/** A row's title is made of its first cells, so it goes by the first alone, and the others follow with their headers. */
function rowEntry({ title, text, url }: Item): ListEntry | undefined {
  const [first = "", ...others] = text.split("\n");
  const [name = ""] = title.split(" · ");
  if (!name || !oneLine(first, MAX_TITLE + MAX_DETAIL).endsWith(`: ${name}`)) return undefined;
  return { title: name, url: webAddress(url), detail: oneLine(others.join(" · "), MAX_DETAIL) };
}

function entryOf(value: unknown): ListEntry {
  const item = toItem(value as Json);
  const row = isObject(value as Json) && "values" in (value as object) ? rowEntry(item) : undefined;
  if (row) return row;
  const title = oneLine(item.title, MAX_TITLE) || "Untitled";
  const text = oneLine(item.text, MAX_TITLE + MAX_DETAIL);
  // A title is often the start of the text, which need not be read twice.
  const start = title.replace(/…$/, "");
  const repeats = `${text} `.startsWith(start === title ? `${title} ` : start);
  const rest = repeats ? text.slice(start.length) : text;
  const whole = repeats && start !== title && rest ? `…${rest}` : rest;
  return { title, url: webAddress(item.url), detail: oneLine(whole, MAX_DETAIL) };
}

export function listingOf(items: unknown[]): Listing {
  return { entries: items.map(entryOf), more: 0 };
}

/** A message with a list, as the cards that it takes. */
export function inCards(text: string, items: Listing | undefined): { text: string; items?: Listing | undefined }[] {
  if (!items || items.entries.length <= MAX_ON_CARD) return [{ text, items }];
  return Array.from({ length: Math.ceil(items.entries.length / MAX_ON_CARD) }, (_, card) => ({
    text: card === 0 ? text : "The list goes on:",
    items: { entries: items.entries.slice(card * MAX_ON_CARD, (card + 1) * MAX_ON_CARD), more: 0 },
  }));
}

export function withItem({ entries, more }: Listing, item: unknown): Listing {
  return entries.length < MAX_ON_CARD ? { entries: [...entries, entryOf(item)], more } : { entries, more: more + 1 };
}

export function describeRest({ more }: Listing): string[] {
  return more > 0 ? [`…and ${more.toLocaleString("en-US")} more`] : [];
}

export function titleAndLink({ title, url }: { title: string; url: string | null }): string {
  return [title, url].filter(Boolean).join("\n");
}
