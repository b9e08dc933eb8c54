import { z } from "zod";
import { defineAction } from "../../../workflow/catalog/action.js";
import { handleIn } from "../../../workflow/catalog/people.js";
import { isFilledIn } from "../../../workflow/preview/describe.js";
import { describeMessage } from "../../../workflow/preview/messages.js";
import { listInput, titleAndLink } from "../../../workflow/runs/listing.js";
import type { SlackApi } from "../api.js";
import { contactFinder, nameInput, stillAllowed } from "../finders.js";
import { escapeReferenced } from "../markup.js";
import { whoIsThis } from "../people-list.js";
import { messageText, post, postedSchema } from "../posting.js";

const input = z.object({
  person: nameInput.describe("the person to write to, by name or email address"),
  text: messageText.describe("the message to send"),
  items: listInput,
});

export const sendDm = defineAction<SlackApi, typeof input>({
  name: "slack.send_dm",
  description: "Sends a person a direct message from Errand.",
  wording: {
    said: "dm|message|slack|chase|welcome|greet|thank|congratulate|wish, tag|mention|ask|loop|escalate|flag|update|cc|pass ... ?(<person>|<group>), ask ?(<channel>|everyone|me, the team, in <channel>)",
    title: "send a message",
    paraphrases: { "(bring it|that|this to, get) &<person> _one [s|is] attention": "send it to {1}" },
    carries: "text",
    reaches: { who: "person", input: "person" },
    example: "Every Friday at 3pm remind @Ben and @Chloe to submit their timesheets",
  },
  input,
  output: postedSchema,
  risk: "local_write",
  effects: ["sends"],
  editable: ["text"],
  scopes: ["chat:write"],
  destinations: ["person"],
  finds: { person: contactFinder },
  fromItem: { text: titleAndLink },
  escapes: { text: escapeReferenced },
  seenBy: ({ person = "the recipient" }) => person,
  preview: ({ person = "someone", ...message }) =>
    isFilledIn(message.text) || message.items
      ? `Message ${person} in Slack: ${describeMessage(message)}`
      : `Send ${describeMessage(message)} to ${person} in Slack`,
  done: "sent in Slack",
  async run(message, api, call) {
    const stranger = handleIn(message.person);
    const text = stranger ? `${whoIsThis(stranger)} Please pass this one on:\n\n${message.text}` : message.text;
    return post(api, await stillAllowed(api, call.found("person"), call.owner), { ...message, text }, call);
  },
});
