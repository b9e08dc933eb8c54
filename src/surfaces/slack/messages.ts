import { z } from "zod";
import { type Card, plainCard } from "../../assistant/messages/card.js";
import { MINUTE } from "../../common/duration.js";
import { absentIf } from "../../integrations/slack/failures.js";
import { mentionedIn, SPOKEN_SUBTYPES, timeOf } from "../../integrations/slack/messages.js";
import { admit } from "./admission.js";
import { downloadClip, fileSchema, isClip } from "./clips.js";
import type { SlackContext } from "./context.js";
import { isDm, placeOfMessage } from "./places.js";
import { replyPrivately } from "./replies.js";

/** Slack resends an event for about this long. */
export const RESENT_FOR_MS = 5 * MINUTE;
const BARE_MENTION = /<@([UW][A-Z\d]+)\|?>/g;
const MAX_NAMED = 20;
/** Someone else wrote it, so it must never be taken for an order. */
const FORWARD_UNREAD = plainCard(
  "I don't read messages that are forwarded to me. To use one, paste its words in quotes.",
);
const COULD_NOT_HANDLE = plainCard("Something went wrong on my side with your message. Please send it again.");

/** A person's new message. Edits, bots, joins and the like do not fit. */
const messageEvent = z.object({
  type: z.enum(["message", "app_mention"]),
  subtype: z.enum(SPOKEN_SUBTYPES).optional(),
  bot_id: z.null().optional(),
  edited: z.null().optional(),
  user: z.string(),
  channel: z.string(),
  channel_type: z.string().optional(),
  ts: z.string(),
  thread_ts: z.string().optional(),
  text: z.string().default(""),
  files: z.array(fileSchema).optional(),
  attachments: z
    .array(z.object({ is_share: z.boolean().optional() }))
    .optional()
    .catch(undefined),
  /** Set on one that was found by catching up. It is overtaken if Errand has already heard what was said after it. */
  missed: z.enum(["late", "overtaken"]).optional(),
});

export type Message = z.output<typeof messageEvent>;

/** A DM, or a mention of Errand. In a group DM, a mention may come as an ordinary message alone. */
export async function messageOfEvent({ api }: SlackContext, event: unknown): Promise<Message | undefined> {
  const message = messageEvent.safeParse(event).data;
  if (!message || message.type === "app_mention" || isDm(message.channel)) return message;
  if (message.channel_type !== "mpim") return undefined;
  return mentionedIn(message.text).includes((await api.directory.self()).userId) ? message : undefined;
}

/** A resend repeats the event id, but one message can also arrive under two ids. This key covers both. */
export function keyOf({ channel, ts }: Message): string {
  return `${channel}:${ts}`;
}

export function conversationOf({ channel, ts, thread_ts }: Message): string {
  return placeOfMessage(channel, ts, thread_ts).conversationId;
}

async function tell(context: SlackContext, { channel, user, thread_ts }: Message, card: Card): Promise<void> {
  await replyPrivately(context, user, card, (part) => {
    const reply = { ...part, channel, thread_ts };
    return context.api.write<unknown>(({ chat }) =>
      isDm(channel) ? chat.postMessage(reply) : chat.postEphemeral({ ...reply, user }),
    );
  }).catch((err: unknown) => context.log.warn({ err }, "Could not answer a Slack message."));
}

/** Slack sends a person as a bare id. With the name beside it, a preview or a reminder can show who is meant. */
async function nameMentions({ api }: SlackContext, text: string): Promise<string> {
  const ids = [...new Set(Array.from(text.matchAll(BARE_MENTION), ([, id = ""]) => id))].slice(0, MAX_NAMED);
  const names = new Map<string, string | undefined>();
  for (const id of ids) names.set(id, (await api.directory.member(id))?.name.replace(/[<>|&"“”]/g, "").trim());
  return text.replace(BARE_MENTION, (bare, id: string) => (names.get(id) ? `<@${id}|${names.get(id)}>` : bare));
}

async function linkTo({ api }: SlackContext, id: string): Promise<string | undefined> {
  // An older installation has no scope to look up a group DM.
  const channel = isDm(id) ? undefined : await api.directory.channel(id).catch(absentIf("missing_scope"));
  return channel && !channel.group ? `<#${id}|${channel.name}>` : undefined;
}

export async function handleMessage(context: SlackContext, message: Message): Promise<void> {
  const { userId } = await context.api.directory.self();
  if (message.user === userId) return;
  const entry = await admit(context, message.user);
  if ("refusal" in entry) return tell(context, message, entry.refusal);

  const ownMention = new RegExp(`<@${userId}(?:\\|[^<>]*)?>[:,]? ?`, "g");
  const text = isDm(message.channel) ? message.text : message.text.replace(ownMention, "").trim();
  const place = {
    ...placeOfMessage(message.channel, message.ts, message.thread_ts),
    channel: await linkTo(context, message.channel),
  };
  const at = timeOf(message.ts);
  if (message.missed === "overtaken") return context.assistant.excuse(entry.person, place, { at, isHandled: false });
  if (message.missed && context.now() - at > RESENT_FOR_MS) {
    await context.assistant.excuse(entry.person, place, { at, isHandled: true });
  }
  const missedAt = message.missed && at;
  const clip = isDm(message.channel) ? message.files?.find(isClip) : undefined;
  if (clip) await context.assistant.listen(entry.person, place, () => downloadClip(context.settings, clip), missedAt);
  const hasForward = message.attachments?.some(({ is_share }) => is_share);
  if (hasForward) await tell(context, message, FORWARD_UNREAD);
  if (text || !(clip || hasForward))
    await context.assistant.converse(entry.person, place, await nameMentions(context, text), missedAt);
}

export function apologise(context: SlackContext, message: Message): Promise<void> {
  return tell(context, message, COULD_NOT_HANDLE);
}
