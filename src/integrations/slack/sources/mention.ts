import { z } from "zod";
import { defineEventSource, type SourceEvent } from "../../../workflow/catalog/event-source.js";
import type { SlackApi } from "../api.js";
import { markupOf } from "../content.js";
import { joiningFinder, nameInput, personFinder } from "../finders.js";
import { channelInput, MESSAGE, POSTING } from "../kinds.js";
import { mentionedIn, messageEvent, messageItem, messageSchema, READ_SCOPES } from "../messages.js";
import {
  ANY_CHANNEL,
  doubtsAfter,
  EXAMPLE_MESSAGE,
  heard,
  OLD_THREADS,
  visibleChannel,
  watchedChannel,
} from "./hearing.js";

const input = z.object({
  person: nameInput.optional().describe("the person who is mentioned; by default the workflow's owner"),
  channel: nameInput.optional().describe(`the channel to watch; by default ${ANY_CHANNEL}`),
});

export const mentionSource = defineEventSource<SlackApi, typeof input>({
  name: "slack.mention",
  description: "A person is @-mentioned by name in a Slack channel or one of its threads.",
  wording: {
    gives: MESSAGE,
    said: "mention~|tag~|ping~ me|(my name), i $be mention~|tagged|pinged, my|slack [slack] mentions, mention of me, mention~|tag~ ?<person>, ?<person> $be mentioned|tagged",
    standsAlone: true,
    implies: `${POSTING}, mention`,
    inputs: {
      channel: { ...channelInput(), note: "You named no channel, so I watch every channel that I am in." },
      person: { type: "person", said: "!from|by &<person> _" },
    },
    example: "When someone mentions me in #support, add a task",
  },
  input,
  output: messageSchema,
  vouches: ["author_id"],
  scopes: READ_SCOPES,
  finds: { channel: joiningFinder, person: { ...personFinder, findsDefault: true } },
  example: EXAMPLE_MESSAGE,
  gives: "message",
  preview: ({ person = "you", channel = ANY_CHANNEL }) => `Whenever someone mentions ${person} in ${channel}`,
  missed: (params, watch, gap) =>
    doubtsAfter(gap, watchedChannel(params, watch), ({ oldThreads }) => oldThreads && OLD_THREADS),
  async match(params, api, watch, sent): Promise<SourceEvent | undefined> {
    const watched = watchedChannel(params, watch);
    const event = heard(sent, watch, watched);
    if (event?.type !== "message") return undefined;
    if (!mentionedIn(markupOf(event, { quotes: false })).includes(watch.found("person").id)) return undefined;
    const channel = await visibleChannel(api, watch, watched, event);
    const item = channel && (await messageItem(api, channel, event));
    return item && messageEvent(item, event);
  },
});
