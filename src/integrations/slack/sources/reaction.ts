import { z } from "zod";
import { defineEventSource, type SourceEvent } from "../../../workflow/catalog/event-source.js";
import type { SlackApi } from "../api.js";
import { describeEmoji, emojiInput, emojiName } from "../emoji.js";
import { absentIf } from "../failures.js";
import { joiningFinder, nameInput } from "../finders.js";
import { channelInput, MESSAGE, POSTING } from "../kinds.js";
import { messageItem, messageSchema, READ_SCOPES } from "../messages.js";
import { ANY_CHANNEL, doubtsAfter, EXAMPLE_MESSAGE, heard, visibleChannel, watchedChannel } from "./hearing.js";

const UNDATED =
  "I caught up on recent messages, but may have missed reactions to older ones. If so, remove the reaction and add it again.";

const input = z.object({
  emoji: emojiInput.describe("the emoji to watch for, such as :ticket:"),
  channel: nameInput.optional().describe(`the channel to watch; by default ${ANY_CHANNEL}`),
});

export const reactionSource = defineEventSource<SlackApi, typeof input>({
  name: "slack.reaction",
  description: "A Slack message gets a given reaction for the first time. The item is that message.",
  wording: {
    gives: MESSAGE,
    said: "react~|reaction|emoji|reacji, ?<emoji>",
    standsAlone: true,
    implies: `${POSTING}, react~|reaction|emoji|use~|mark~|tag~|flag~|give~|leave~|hit~`,
    inputs: {
      emoji: {
        type: "emoji",
        said: ["&<emoji> _", "_ ?(emoji|reaction)", "with [a|an|the] _"],
        many: "each",
        ask: "Which emoji should I watch for?",
      },
      channel: { ...channelInput(), note: "You named no channel, so I watch every channel that I am in." },
    },
    example: "When someone reacts with :bug: in #support, create a Linear ticket and reply with the link",
  },
  input,
  output: messageSchema.extend({ reacted_by: z.string(), reacted_by_id: z.string(), emoji: z.string() }),
  vouches: ["author_id", "reacted_by_id"],
  scopes: [...READ_SCOPES, "reactions:read"],
  finds: { channel: joiningFinder },
  example: { ...EXAMPLE_MESSAGE, reacted_by: "Sam Rivera", reacted_by_id: "U0EXAMPLE2", emoji: "ticket" },
  gives: "message",
  preview: ({ emoji, channel = ANY_CHANNEL }) =>
    `Whenever someone reacts with ${describeEmoji(emoji)} to a message in ${channel}`,
  missed: (params, watch, gap) => doubtsAfter(gap, watchedChannel(params, watch), () => UNDATED),
  async match(params, api, watch, sent): Promise<SourceEvent | undefined> {
    const watched = watchedChannel(params, watch);
    const event = heard(sent, watch, watched);
    const emoji = emojiName(params.emoji);
    if (event?.type !== "reaction_added" || emojiName(event.reaction) !== emoji) return undefined;
    const channel = await visibleChannel(api, watch, watched, event);
    if (!channel) return undefined;
    // Unlike the channel's history, this also finds a reply in a thread.
    const { ts } = event.item;
    const query = { channel: channel.id, ts, oldest: ts, latest: ts, inclusive: true };
    const thread = await api
      .read(({ conversations }) => conversations.replies(query), channel.label)
      .catch(absentIf("thread_not_found"));
    const message = thread?.messages?.find((candidate) => candidate.ts === ts);
    if (!message) return undefined;
    const item = await messageItem(api, channel, message);
    const reactor = await api.directory.member(event.user);
    return {
      key: `${item.id}:${emoji}`,
      item: { ...item, emoji, reacted_by: reactor?.name ?? "Someone", reacted_by_id: event.user },
    };
  },
});
