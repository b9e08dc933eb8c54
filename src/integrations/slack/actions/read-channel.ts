import { z } from "zod";
import { DAY } from "../../../common/duration.js";
import type { JsonObject } from "../../../common/json.js";
import { oneLine } from "../../../common/words.js";
import { type Call, defineAction, type Match } from "../../../workflow/catalog/action.js";
import { describeSince, sinceInput, windowOf } from "../../../workflow/catalog/look-back.js";
import type { Item } from "../../../workflow/item.js";
import type { SlackApi } from "../api.js";
import { pagesOf } from "../client.js";
import { absentIf } from "../failures.js";
import { channelOnly, joiningFinder, nameInput } from "../finders.js";
import { channelInput, MESSAGE, POSTING } from "../kinds.js";
import {
  isSpoken,
  type MessageItem,
  messageItem,
  messageSchema,
  READ_SCOPES,
  timeOf,
  type WireMessage,
} from "../messages.js";

const MAX_MESSAGES = 500;
const MAX_SCANNED = 3000;
/** Each thread costs a call, and Slack allows 50 a minute. */
const MAX_THREADS = 40;
const MAX_REPLIES = 200;
/** Slack lists a thread under the time of its first message, however new its replies are. A scan that ends sooner is cut short. */
const THREAD_LOOKBACK_MS = 7 * DAY;

const input = z.object({ channel: nameInput.describe("the channel to read"), since: sinceInput });

interface Read {
  messages: WireMessage[];
  more: boolean;
}

/** Newest first: the messages that are new, or that have new replies. */
async function activeSince(api: SlackApi, { id: channel, label }: Match, start: number): Promise<Read> {
  const self = await api.directory.self();
  // With no range, Slack pages from the newest end.
  const pages = pagesOf(api, (client, paging) => client.conversations.history({ ...paging, channel }), label);
  const messages: WireMessage[] = [];
  let scanned = 0;
  for await (const page of pages) {
    for (const message of page.messages ?? []) {
      if (++scanned > MAX_SCANNED) return { messages, more: timeOf(message.ts) >= start - THREAD_LOOKBACK_MS };
      if (timeOf(message.latest_reply ?? message.ts) < start || !(message.reply_count || isSpoken(self, message)))
        continue;
      if (messages.length === MAX_MESSAGES) return { messages, more: true };
      messages.push(message);
    }
  }
  return { messages, more: false };
}

async function repliesSince(api: SlackApi, { id: channel, label }: Match, ts: string, start: number): Promise<Read> {
  const query = { channel, ts, oldest: String(start / 1000) };
  const messages: WireMessage[] = [];
  for await (const page of pagesOf(
    api,
    (client, paging) => client.conversations.replies({ ...paging, ...query }),
    label,
  )) {
    messages.push(...(page.messages ?? []).filter((message) => message.ts !== ts));
    if (messages.length > MAX_REPLIES) return { messages: messages.slice(0, MAX_REPLIES), more: true };
  }
  return { messages, more: false };
}

/** Who has written in a channel or its threads. With `more`, it was too busy to be sure of the rest. */
export async function speakersSince(
  api: SlackApi,
  channel: Match,
  start: number,
): Promise<{ speakers: Set<string | undefined>; more: boolean }> {
  const active = await activeSince(api, channel, start);
  const self = await api.directory.self();
  const threads = active.messages.filter(({ reply_count }) => reply_count);
  const reads = [active];
  for (const { ts = "" } of threads.slice(0, MAX_THREADS)) {
    const thread = await repliesSince(api, channel, ts, start).catch(absentIf("thread_not_found"));
    if (thread) reads.push(thread);
  }
  const said = reads
    .flatMap(({ messages }) => messages)
    .filter((each) => isSpoken(self, each) && timeOf(each.ts) >= start);
  return {
    speakers: new Set(said.map(({ user }) => user)),
    more: threads.length > MAX_THREADS || reads.some(({ more }) => more),
  };
}

/** The text is the whole exchange with its speakers, so that a summary needs nothing else. */
function threadItem(first: MessageItem, replies: MessageItem[], { reactions = [] }: WireMessage): Item {
  return {
    ...first,
    revision: (replies.at(-1) ?? first).revision,
    title: oneLine(`${first.author}: ${first.title}`, 100),
    text: [first, ...replies].map(({ author, text }) => `${author}: ${text}`).join("\n"),
    replies: replies.map(({ author, text, url }) => ({ author, text, url })),
    reply_count: replies.length,
    reaction_count: reactions.reduce((sum, { count = 0 }) => sum + count, 0),
  };
}

async function read({ since }: z.output<typeof input>, api: SlackApi, call: Call): Promise<JsonObject> {
  const found = call.found("channel");
  const channel = await channelOnly(api, found.id, call.owner, found.label);
  const start = windowOf(since, call);
  const active = await activeSince(api, channel, start);
  const self = await api.directory.self();
  const threads = active.messages.filter(({ reply_count }) => reply_count).map(({ ts }) => ts);
  const opened = new Set(threads.slice(0, MAX_THREADS));
  let more = active.more || threads.length > MAX_THREADS;

  const items: Item[] = [];
  for (const message of active.messages.toReversed()) {
    const { ts = "", thread_ts = ts } = message;
    // A reply that was also sent to the channel is read with its thread.
    if (thread_ts !== ts && opened.has(thread_ts)) continue;
    const thread = opened.has(ts)
      ? await repliesSince(api, channel, ts, start).catch(absentIf("thread_not_found"))
      : undefined;
    more ||= thread?.more ?? false;
    const spoken = [message, ...(thread?.messages ?? [])].filter((said) => isSpoken(self, said));
    if (!spoken.some((said) => timeOf(said.ts) >= start)) continue;
    const [first, ...replies] = await Promise.all(spoken.map((said) => messageItem(api, channel, said)));
    if (first) items.push(threadItem(first, replies, message));
  }
  return { items, count: items.length, more };
}

export const readChannel = defineAction<SlackApi, typeof input>({
  name: "slack.read_channel",
  description: `Lists what people and apps said in a Slack channel, oldest first, with thread replies: up to ${MAX_MESSAGES} messages and ${MAX_THREADS} threads.`,
  wording: {
    gives: MESSAGE,
    window: "since",
    heading: "What was said in {channel}:",
    implies: POSTING,
    inputs: { channel: channelInput("Which channel should I read?") },
    example: "Summarize #engineering for me every weekday at 5pm",
  },
  input,
  output: z.object({
    items: z.array(
      messageSchema.extend({
        replies: z.array(z.object({ author: z.string(), text: z.string(), url: z.string() })),
        reply_count: z.int(),
        reaction_count: z.int(),
      }),
    ),
    count: z.int(),
    more: z.boolean(),
  }),
  risk: "read",
  scopes: READ_SCOPES,
  finds: { channel: joiningFinder },
  gives: "message",
  cutShort: () =>
    "The channel was too busy to read whole, so I left out some older messages or replies. Try a shorter period.",
  preview: ({ channel = "a channel", since }) => `Read what was said in ${channel} ${describeSince(since)}`,
  run: read,
});
