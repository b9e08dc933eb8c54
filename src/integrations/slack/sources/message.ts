import { z } from "zod";
import { quote } from "../../../common/words.js";
import { defineEventSource, type SourceEvent, type Watch } from "../../../workflow/catalog/event-source.js";
import type { Item } from "../../../workflow/item.js";
import type { SlackApi } from "../api.js";
import { channelOnly, joiningFinder, nameInput, personFinder } from "../finders.js";
import { channelInput, MESSAGE, POSTING } from "../kinds.js";
import { isSpoken, messageEvent, messageItem, messageSchema, READ_SCOPES, type WireMessage } from "../messages.js";
import { doubtsAfter, EXAMPLE_MESSAGE, heard, OLD_THREADS, visibleChannel } from "./hearing.js";

const SAMPLED = 50;

const input = z.object({
  channel: nameInput.describe("the channel to watch"),
  contains: z.string().trim().min(1).max(500).optional().describe("words that the message must contain, in any case"),
  from: nameInput.optional().describe("the person who must have written it"),
  include_replies: z.boolean().default(false).describe("whether replies in threads count too"),
});
type Params = z.output<typeof input>;

function isWanted({ from, include_replies }: Params, watch: Watch, message: WireMessage): boolean {
  const { ts, thread_ts = ts, subtype, user } = message;
  const inChannel = thread_ts === ts || subtype === "thread_broadcast";
  return (inChannel || include_replies) && (from === undefined || watch.found("from").id === user);
}

function says({ text }: Item, { contains = "" }: Params): boolean {
  const folded = (words: string): string => words.toLowerCase().replace(/\s+/g, " ").replaceAll("’", "'");
  return folded(text).includes(folded(contains));
}

export const messageSource = defineEventSource<SlackApi, typeof input>({
  name: "slack.message",
  description: "A person or an app posts in a Slack channel. Edits and Errand's own posts do not count.",
  wording: {
    gives: MESSAGE,
    implies: POSTING,
    inputs: {
      channel: channelInput("Which channel should I watch?"),
      include_replies: { cases: { "include~ [thread] reply|thread, [thread] reply|thread too|included": true } },
    },
    example: "Tell me when someone says “outage” in #support",
  },
  input,
  output: messageSchema,
  vouches: ["author_id"],
  scopes: READ_SCOPES,
  finds: { channel: joiningFinder, from: personFinder },
  example: EXAMPLE_MESSAGE,
  gives: "message",
  preview: ({ channel = "a channel", contains, from = "someone", include_replies }) =>
    `Whenever ${from} posts ${contains ? `a message containing ${quote(contains)} ` : ""}in ${channel}, ${include_replies === "true" ? "including" : "not counting"} thread replies`,
  missed: ({ include_replies }, watch, gap) =>
    doubtsAfter(gap, watch.found("channel"), ({ oldThreads }) => include_replies && oldThreads && OLD_THREADS),
  async match(params, api, watch, sent): Promise<SourceEvent | undefined> {
    const watched = watch.found("channel");
    const event = heard(sent, watch, watched);
    if (event?.type !== "message" || !isWanted(params, watch, event)) return undefined;
    const channel = await visibleChannel(api, watch, watched, event);
    const item = channel && (await messageItem(api, channel, event));
    return item && says(item, params) ? messageEvent(item, event) : undefined;
  },
  async sample(params, api, watch): Promise<Item | undefined> {
    const channel = await channelOnly(api, watch.found("channel").id, watch.owner);
    const { messages = [] } = await api.read(
      ({ conversations }) => conversations.history({ channel: channel.id, limit: SAMPLED }),
      channel.label,
    );
    const self = await api.directory.self();
    for (const message of messages.filter((said) => isSpoken(self, said) && isWanted(params, watch, said))) {
      const item = await messageItem(api, channel, message);
      if (says(item, params)) return item;
    }
    return undefined;
  },
});
