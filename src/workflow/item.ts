import { z } from "zod";
import { asText, contentHash, isEmpty, isObject, type Json, type JsonObject } from "../common/json.js";
import { capitalize, oneLine } from "../common/words.js";
import { summarize } from "./runs/summary.js";

const core = {
  id: z.string(),
  /** Changes when there is something new to sort: for a mail thread, its newest incoming message. */
  revision: z.string(),
  title: z.string(),
  text: z.string(),
  /** For mail, the bare lower-cased address. Empty when unknown. */
  sender: z.string(),
  list_id: z.string().nullable(),
  url: z.string().nullable(),
};

/** Why the headers of a list or a program are not enough to hide an item. */
export const STANDINGS = {
  notice: "It may be a billing or security notice.",
  reply: "It's a reply.",
  group: "It was sent to one of your groups.",
  own_domain: "Its sender's address is at your own domain.",
  correspondent: "You have written to its sender.",
  unclear: "It may be meant for you in particular.",
};
export type Standing = keyof typeof STANDINGS;

/** What a source knows about an item beyond its words. Sorting reads these, under the same names as here. */
const signals = {
  /** What people call it: "mail", "pull request". */
  kind: z.string(),
  received_at: z.string(),
  /** It carries mailing-list headers. */
  bulk: z.boolean(),
  /** A program sent it. */
  automated: z.boolean(),
  /** One of `STANDINGS`, on an item that is bulk or automated. */
  stands_out: z.string().nullable(),
  /** An outsider wrote it to one of the owner's groups, so its list says nothing about what it is. */
  via_group: z.boolean(),
  /** It comes from the owner's own domain. */
  from_colleague: z.boolean(),
  /** The owner has written to its sender. It is looked up only for a workflow that needs it. */
  from_correspondent: z.boolean(),
  /** Its sender failed authentication, so the address proves nothing. */
  forged: z.boolean(),
  /** Its content could not be read, so only a person can sort it. */
  unreadable: z.boolean(),
};

export const itemSchema = z.looseObject({ ...core, ...z.object(signals).partial().shape });
export const itemsSchema = z.object({ items: z.array(itemSchema), count: z.int() });

export type Item = z.infer<z.ZodObject<typeof core>> & JsonObject;
export type ItemRef = Pick<Item, "id" | "revision">;

const MAX_KEY_LENGTH = 300;

function firstText(entry: JsonObject, ...fields: string[]): string {
  return asText(fields.map((field) => entry[field]).find((value) => !isEmpty(value)));
}

function asKey(text: string): string {
  return text.length > MAX_KEY_LENGTH ? contentHash(text) : text;
}

function bareSender(sender: string): string {
  return oneLine(/<([^<>\s]+)>\s*$/.exec(sender.slice(-400))?.[1] ?? sender, MAX_KEY_LENGTH).toLowerCase();
}

/** Gives any entry, such as one from a webhook, the fields that every item has. */
export function toItem(value: Json): Item {
  const entry = isObject(value) ? value : { text: value };
  const text = firstText(entry, "text", "body", "description", "message");
  const title =
    firstText(entry, "title", "subject", "name") || oneLine(text || summarize(value).replaceAll("\n", ", "), 80);
  const sender = bareSender(firstText(entry, "sender", "from", "author"));
  return {
    ...entry,
    id: asKey(firstText(entry, "id")) || contentHash(value),
    revision: asKey(firstText(entry, "revision")) || contentHash([title, text, sender]),
    title,
    text,
    sender,
    list_id: asKey(firstText(entry, "list_id").toLowerCase()) || null,
    url: firstText(entry, "url") || null,
  };
}

export function whyStandsOut({ stands_out }: Item): string | undefined {
  return Object.entries(STANDINGS).find(([standing]) => standing === stands_out)?.[1];
}

/** How it came through the owner's own domain, if it did. Neither a signal nor a model may hide such an item. */
export function ownChannelOf(item: Item): string | undefined {
  if (item.from_colleague === true) return "it's from a colleague";
  if (item.via_group === true) return "it was sent to one of your groups";
  return item.on_behalf_of ? "it came from a form on your site" : undefined;
}

/** Why only a rule that its owner stated with "always" may hide it. */
export function whyGuarded(item: Item): string | undefined {
  const channel = ownChannelOf(item);
  if (channel) return `${capitalize(channel)}.`;
  return item.stands_out === "notice" ? STANDINGS.notice : undefined;
}

export function itemKey({ id, revision }: ItemRef): string {
  return JSON.stringify([id, revision]);
}

export function domainOf(address: string): string | undefined {
  const at = address.lastIndexOf("@");
  return at > 0 ? address.slice(at + 1) : undefined;
}
