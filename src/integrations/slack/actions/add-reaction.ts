import { z } from "zod";
import type { JsonObject } from "../../../common/json.js";
import { defineAction } from "../../../workflow/catalog/action.js";
import { isFilledIn } from "../../../workflow/preview/describe.js";
import type { SlackApi } from "../api.js";
import { describeEmoji, emojiInput, emojiName } from "../emoji.js";
import { absentIf } from "../failures.js";
import { joinIfPublic, nameInput, recipientFinder } from "../finders.js";
import { MESSAGE } from "../kinds.js";
import { MESSAGE_KIND } from "../messages.js";
import { postedSchema } from "../posting.js";
import { targetOf } from "../target.js";

const input = z.object({
  emoji: emojiInput.describe("the emoji to react with, such as :eyes:"),
  channel: nameInput.optional().describe("the channel that the message is in, when `message` is a ts"),
  message: nameInput
    .optional()
    .describe("a link to the message, or its ts; by default the item, or the triggering message"),
});

export const addReaction = defineAction<SlackApi, typeof input>({
  name: "slack.add_reaction",
  description: "Reacts to a Slack message with an emoji.",
  wording: {
    said: "react [to], add|put|leave|give|drop|slap|stick|pop|throw|mark ... ?(<emoji>|reaction|emoji)",
    title: "react",
    takes: MESSAGE,
    inputs: {
      emoji: {
        type: "emoji",
        said: ["&<emoji> _", "_ ?(emoji|reaction)", "with [a|an|the] _"],
        many: "each",
        ask: "Which emoji should I react with?",
      },
    },
    implies: "emoji|reaction",
    example: "React with :eyes: to every message in #incidents",
  },
  input,
  output: postedSchema,
  risk: "local_write",
  effects: ["posts"],
  scopes: ["reactions:write"],
  destinations: ["channel", "message"],
  safeToRepeat: true,
  atHand: { input: "message", kind: MESSAGE_KIND },
  finds: { channel: recipientFinder },
  preview: ({ emoji, message }) =>
    `React to ${isFilledIn(message) || message?.startsWith("https:") ? message : "the message"} with ${describeEmoji(emoji)}`,
  done: "marked with a reaction",
  async run({ emoji, channel, message }, api, call): Promise<JsonObject> {
    const target = await targetOf(api, call, { channel, message });
    if (message) await joinIfPublic(api, target);
    const reaction = { channel: target.id, timestamp: target.ts, name: emojiName(emoji) };
    await api.write(({ reactions }) => reactions.add(reaction), target.label).catch(absentIf("already_reacted"));
    return { channel: target.id, ts: target.ts };
  },
  async undo({ emoji }, output, api): Promise<void> {
    const { channel, ts } = postedSchema.parse(output);
    await api
      .write(({ reactions }) => reactions.remove({ channel, timestamp: ts, name: emojiName(emoji) }))
      .catch(absentIf("no_reaction", "message_not_found"));
  },
});
