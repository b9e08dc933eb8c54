import { z } from "zod";
import { oneLine } from "../../common/words.js";
import type { Match } from "../../workflow/catalog/action.js";
import { idOf } from "../../workflow/catalog/annotations.js";
import type { SourceEvent } from "../../workflow/catalog/event-source.js";
import { type Item, itemSchema } from "../../workflow/item.js";
import type { SlackApi } from "./api.js";
import { type Content, markupOf } from "./content.js";
import type { Self } from "./directory.js";

export const MESSAGE_KIND = "Slack message";
export const READ_SCOPES = ["channels:history", "groups:history", "channels:join"];
/** Any other subtype is a notice from Slack, such as a join or an edit. */
export const SPOKEN_SUBTYPES = ["file_share", "thread_broadcast", "me_message", "bot_message"] as const;

const MAX_TITLE = 100;
const MAX_NAMED = 50;
const MARKUP = /<([^<>|]+)(?:\|([^<>]*))?>/g;

export interface WireMessage extends Content {
  ts?: string;
  thread_ts?: string | undefined;
  reply_count?: number;
  reactions?: { name?: string; users?: string[]; count?: number }[];
  latest_reply?: string;
  user?: string | undefined;
  username?: string | null | undefined;
  bot_profile?: { name?: string | undefined } | null | undefined;
  subtype?: string | undefined;
}

export const messageSchema = itemSchema.extend({
  id: idOf(MESSAGE_KIND),
  author: z.string(),
  author_id: z.string().describe("the Slack id of who wrote it; empty for an app"),
  channel: z.string(),
  channel_name: z.string(),
  ts: z.string(),
  thread: z.string(),
});

export function isOurs({ userId, botId }: Self, { user, bot_id }: Pick<WireMessage, "user" | "bot_id">): boolean {
  return user === userId || (Boolean(bot_id) && bot_id === botId);
}

/** Said by a person or an app, and not by Slack or Errand. */
export function isSpoken(self: Self, message: WireMessage): boolean {
  const { user, bot_id, subtype } = message;
  const isNotice = subtype && !SPOKEN_SUBTYPES.some((spoken) => spoken === subtype);
  return Boolean(user || bot_id) && !isNotice && !isOurs(self, message);
}

export function timeOf(ts: string | undefined): number {
  return Math.floor(Number(ts ?? 0) * 1000);
}

export function mentionedIn(text: string): string[] {
  return [...new Set(Array.from(text.matchAll(/<@([UW][A-Z\d]+)[|>]/g), ([, id = ""]) => id))];
}

export function sealOf(api: SlackApi, { channel, ts, thread }: Record<"channel" | "ts" | "thread", string>): string {
  return api.sign(`${channel} ${ts} ${thread}`);
}

/** Slack's markup as a person reads it. */
async function readable({ directory }: SlackApi, markup: string): Promise<string> {
  const names = new Map<string, string | undefined>();
  for (const id of mentionedIn(markup).slice(0, MAX_NAMED)) names.set(`@${id}`, (await directory.member(id))?.name);
  for (const [, id = ""] of [...markup.matchAll(/<#([A-Z\d]+)\|?>/g)].slice(0, MAX_NAMED)) {
    const channel = await directory.channel(id);
    names.set(`#${id}`, channel?.private ? undefined : channel?.name);
  }
  return markup
    .replace(MARKUP, (_whole, target: string, label = "") => {
      if (target.startsWith("@")) return `@${names.get(target) || label || "someone"}`;
      if (target.startsWith("#")) return `#${names.get(target) || label || "private-channel"}`;
      if (target.startsWith("!subteam^")) return label || "@a-group";
      if (target.startsWith("!")) return label || `@${target.slice(1)}`;
      if (target.startsWith("mailto:")) return label || target.slice("mailto:".length);
      return label && !target.endsWith(label) ? `${label} (${target})` : target;
    })
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&");
}

export type MessageItem = Item & { author: string };

export async function messageItem(api: SlackApi, place: Match, message: WireMessage): Promise<MessageItem> {
  const { ts = "", thread_ts: thread = ts, user, bot_id, username, bot_profile } = message;
  const [{ url }, member] = await Promise.all([api.directory.self(), user ? api.directory.member(user) : undefined]);
  const text = await readable(api, markupOf(message));
  const app = bot_id ? username || bot_profile?.name || member?.name || "An app" : undefined;
  const spot = { channel: place.id, ts, thread };
  const inThread = thread === ts ? "" : `?thread_ts=${thread}&cid=${place.id}`;
  return {
    id: `${place.id}:${ts}`,
    revision: ts,
    kind: MESSAGE_KIND,
    title: oneLine(text, MAX_TITLE) || `A message in ${place.label}`,
    text,
    sender: app?.toLowerCase() ?? member?.email ?? member?.name.toLowerCase() ?? "",
    author: app ?? member?.name ?? "Someone",
    author_id: app ? "" : (user ?? ""),
    list_id: null,
    url: `${url}archives/${place.id}/p${ts.replace(".", "")}${inThread}`,
    received_at: new Date(timeOf(ts)).toISOString(),
    channel_name: place.label,
    ...spot,
    seal: sealOf(api, spot),
  };
}

export function messageEvent(item: MessageItem, { bot_id, ts }: WireMessage): SourceEvent {
  return { key: item.id, item, ...(bot_id && { app: bot_id, at: timeOf(ts) }) };
}
