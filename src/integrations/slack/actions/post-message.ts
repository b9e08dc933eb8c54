import { z } from "zod";
import { defineAction } from "../../../workflow/catalog/action.js";
import { isFilledIn } from "../../../workflow/preview/describe.js";
import { describeMessage } from "../../../workflow/preview/messages.js";
import { listInput, titleAndLink } from "../../../workflow/runs/listing.js";
import type { SlackApi } from "../api.js";
import { nameInput, recipientFinder, stillAllowed } from "../finders.js";
import { escapeReferenced } from "../markup.js";
import { messageText, post, postedSchema, readersOf } from "../posting.js";

const input = z.object({
  channel: nameInput.describe("the channel to post in"),
  text: messageText.describe("the message to post"),
  items: listInput,
});

export const postMessage = defineAction<SlackApi, typeof input>({
  name: "slack.post_message",
  description: "Posts a message in a Slack channel, or sends it to a person.",
  wording: {
    said: "post|announce|publish|broadcast|share|cross-post|crosspost|repost|shout|celebrate|cheer|say, call out, drop|hit|put|route|copy|add|flag|escalate|pipe|relay|mirror|push|log|write|paste|raise|update|report|move|echo|sync ... ?(<channel>|slack)",
    title: "post",
    carries: "text",
    reaches: { who: "channel", input: "channel" },
    example: "Post “Stand-up in 5 minutes” in #team every weekday at 9:25am",
  },
  input,
  output: postedSchema,
  risk: "local_write",
  effects: ["posts"],
  editable: ["text"],
  scopes: ["chat:write"],
  destinations: ["channel"],
  finds: { channel: recipientFinder },
  fromItem: { text: titleAndLink },
  escapes: { text: escapeReferenced },
  gives: "post",
  seenBy: ({ channel = "the channel" }) => readersOf(channel),
  preview({ channel = "a channel", ...message }) {
    const place = `${channel.includes("@") ? "to" : "in"} ${channel}`;
    // After a phrase, the place would read as a part of it.
    return isFilledIn(message.text) || message.items
      ? `Post ${place}: ${describeMessage(message)}`
      : `Post ${describeMessage(message)} ${place}`;
  },
  done: "posted in Slack",
  run: async (message, api, call) =>
    post(api, await stillAllowed(api, call.found("channel"), call.owner), message, call),
});
