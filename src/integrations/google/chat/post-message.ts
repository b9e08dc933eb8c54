import { z } from "zod";
import { ActionError } from "../../../common/errors.js";
import { asText, contentHash } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { defineAction, textInput } from "../../../workflow/catalog/action.js";
import type { GoogleAccount } from "../accounts.js";
import { SCOPES } from "../scopes.js";
import { askSpace, linkTo, spaceFinder } from "./api.js";
import { SPACE } from "./message.js";

const MAX_BYTES = 32_000;

/** Chat has no escape, so an invisible space keeps a mention from pinging and a link from hiding its address. */
function asPlainText(text: string): string {
  return text.replace(/<(?=users\/|customEmojis\/|[^<>|]*\|)/gi, "<\u200b");
}

export const postMessage = defineAction({
  name: "google_chat.post_message",
  description: "Posts a message in a Google Chat space, as you.",
  wording: {
    said: "$send|write|say|publish|forward|announce|notify|alert|relay|mirror|copy|cross-post ... ?(to|in|into|on) ... ?(google chat, space), tell|notify|alert|inform ?$a .. ?space, $send|notify .. a ?(google chat message)",
    title: "post in Google Chat",
    carries: "text",
    inputs: { space: SPACE },
    implies: "[google] chat [message]",
    example: "Every Monday at 9am post “Plan your week” in the Team space",
  },
  input: z.object({
    space: textInput(2000).describe("the Google Chat space to post in"),
    text: textInput(MAX_BYTES)
      .refine((text) => text.trim() !== "", "A message needs some text.")
      .describe("the message"),
  }),
  output: z.object({ id: z.string(), space: z.string(), url: z.string() }),
  risk: "external_write",
  effects: ["posts"],
  scopes: [SCOPES.listChatSpaces, SCOPES.postChat],
  safeToRepeat: true,
  destinations: ["space"],
  finds: { space: spaceFinder },
  fromItem: { text: (item) => [item.title, item.url].filter(Boolean).join("\n") },
  gives: "post",
  seenBy: ({ space = "the space" }) => `everyone in ${space} in Google Chat`,
  preview: ({ space, text }) => `Post ${text ? quote(text) : "it"} in ${space ? `${space} in ` : ""}Google Chat`,
  done: "posted in Google Chat",
  produced: ({ id }) => [`google_chat:${asText(id)}`],
  async run({ text: written }, account: GoogleAccount, call) {
    const space = call.found("space");
    const text = asPlainText(written);
    if (Buffer.byteLength(text) > MAX_BYTES)
      throw new ActionError(
        "refused",
        "That message is too long for Google Chat, which takes 32,000 bytes. Shorten it.",
      );
    const params = { parent: space.id, requestId: contentHash([call.workspaceId, call.key]), requestBody: { text } };
    const { name } = await askSpace(account, space, call.signal, (spaces, options) =>
      spaces.messages.create(params, options),
    );
    if (!name) throw new ActionError("uncertain", "Google Chat did not confirm the message.");
    return { id: name, space: space.label, url: linkTo(space.id) };
  },
});
