import { z } from "zod";
import type { Match } from "../../../workflow/catalog/action.js";
import { defineEventSource, type SourceEvent } from "../../../workflow/catalog/event-source.js";
import { type Item, itemSchema } from "../../../workflow/item.js";
import type { SlackApi } from "../api.js";
import type { Member } from "../directory.js";
import { joiningFinder, nameInput } from "../finders.js";
import { channelInput, NEWCOMER } from "../kinds.js";
import { doubtsAfter, heard, visibleChannel } from "./hearing.js";

const NO_JOINS =
  "I found no “joined” messages in the channel, but Slack can be set to hide them. Check its members for anyone new.";

const input = z.object({ channel: nameInput.describe("the channel to watch") });

function newcomer({ id, name, email }: Pick<Member, "id" | "name" | "email">, channel: Match, ts: string): Item {
  const title = `${name} joined ${channel.label}`;
  return {
    id: `${channel.id}:${id}`,
    revision: ts,
    kind: "new member",
    title,
    text: title,
    sender: email ?? name.toLowerCase(),
    list_id: null,
    url: null,
    person: id,
    name,
    channel: channel.id,
    channel_name: channel.label,
  };
}

export const memberJoinedSource = defineEventSource<SlackApi, typeof input>({
  name: "slack.member_joined",
  description: "A person joins a Slack channel.",
  wording: {
    gives: NEWCOMER,
    said: "join~, enter~ [in] [the] [channel] ?<channel>, new [?<channel>] [channel] member|joiner|hire|starter|people|person, newcomer|joiner, ?$someone [new] $be added to ?<channel>",
    unless: "webhook",
    standsAlone: true,
    implies: "slack|channel|enter~",
    inputs: { channel: channelInput("Which channel should I watch?") },
    example: "When someone joins #new-hires, send them “Welcome aboard!”",
  },
  input,
  output: itemSchema.extend({ person: z.string(), name: z.string(), channel: z.string(), channel_name: z.string() }),
  vouches: ["person"],
  scopes: ["channels:read", "groups:read", "channels:join"],
  finds: { channel: joiningFinder },
  example: newcomer(
    { id: "U0EXAMPLE", name: "Dana Lee", email: "dana@example.com" },
    { id: "C0EXAMPLE", label: "#support" },
    "1772438400.000100",
  ),
  gives: "new member",
  preview: ({ channel = "a channel" }) => `Whenever someone joins ${channel}`,
  missed: (_params, watch, gap) =>
    doubtsAfter(gap, watch.found("channel"), ({ showsJoins }) => !showsJoins && NO_JOINS),
  async match(_params, api, watch, sent): Promise<SourceEvent | undefined> {
    const watched = watch.found("channel");
    const event = heard(sent, watch, watched);
    if (event?.type !== "member_joined_channel") return undefined;
    const channel = await visibleChannel(api, watch, watched, event);
    if (!channel) return undefined;
    const member = (await api.directory.member(event.user)) ?? { id: event.user, name: "Someone", email: null };
    const item = newcomer(member, channel, event.event_ts);
    return { key: `${item.id}:${item.revision}`, item };
  },
});
