import { z } from "zod";
import { defineAction } from "../../../workflow/catalog/action.js";
import { isFilledIn } from "../../../workflow/preview/describe.js";
import { describeMessage } from "../../../workflow/preview/messages.js";
import type { SlackApi } from "../api.js";
import { nameInput, recipientFinder } from "../finders.js";
import { MESSAGE } from "../kinds.js";
import { escapeReferenced } from "../markup.js";
import { MESSAGE_KIND } from "../messages.js";
import { messageText, post, postedSchema, readersOf } from "../posting.js";
import { targetOf } from "../target.js";

const input = z.object({
  text: messageText.describe("the reply"),
  channel: nameInput.optional().describe("the channel that the thread is in, when `thread` is a ts"),
  thread: nameInput
    .optional()
    .describe("a link to the thread, or its ts; by default the thread of the item, or of the triggering message"),
});

export const replyInThread = defineAction<SlackApi, typeof input>({
  name: "slack.reply_in_thread",
  description: "Replies in the thread of a Slack message.",
  wording: {
    said: "reply|respond|answer|acknowledge [back] [to], reply|respond|answer|post|comment|say|put|drop|share|tell|send|add|write|thank|let|ask|get|give ... in|on|to|into|as [the|that|its|a] [same|original] thread [reply], post|send|add|leave [a] [thread|threaded] reply, thread ?(the|it|a) [... back]",
    title: "reply in the thread",
    takes: MESSAGE,
    carries: "text",
    inputs: { text: { ask: "What should the reply say?" } },
    implies: "reply|answer|thread|know|slack",
    example: "When someone says “deploy” in #ops, reply in the thread with “Check the freeze calendar first”",
  },
  input,
  output: postedSchema,
  risk: "local_write",
  effects: ["posts"],
  editable: ["text"],
  scopes: ["chat:write"],
  destinations: ["channel", "thread"],
  atHand: { input: "thread", kind: MESSAGE_KIND },
  finds: { channel: recipientFinder },
  escapes: { text: escapeReferenced },
  seenBy: ({ channel = "the message's channel" }) => readersOf(channel),
  preview({ text, channel, thread }) {
    const where = isFilledIn(thread) ? thread : "the message's thread";
    const place = channel && !(isFilledIn(channel) && isFilledIn(thread)) ? ` in ${channel}` : "";
    return `Reply in ${where}${place} with ${describeMessage({ text })}`;
  },
  done: "answered in its thread",
  run: async ({ text, channel, thread }, api, call) =>
    post(api, await targetOf(api, call, { channel, message: thread }), { text }, call),
});
