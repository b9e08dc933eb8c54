import { createDelivery, SIGNING_SECRET } from "./slack/delivery.js";
import { FakeModal } from "./slack/modals.js";
import { APP_TOKEN, BOT_TOKEN, startServer } from "./slack/server.js";
import {
  BOT_USER_ID,
  type FakeChannel,
  type FakeMessage,
  type FakeUser,
  type Said,
  TEAM_ID,
  Workspace,
} from "./slack/workspace.js";

export type { FakeChannel, FakeMessage, FakeModal, FakeUser };
export { BOT_USER_ID };

interface ChannelOptions {
  private?: boolean;
  archived?: boolean;
  group?: boolean;
  members?: FakeUser[];
  /** Whether the bot has been invited. True by default. */
  bot?: boolean;
}

export async function startFakeSlack({ now = Date.now, paced = false }: { now?: () => number; paced?: boolean } = {}) {
  const workspace = new Workspace(now);
  const { loopback, modals, responseUrl, scopes, calls, failNext } = await startServer(workspace, paced);
  const delivery = createDelivery(loopback.server, now);
  const apiUrl = `${loopback.url}/api/`;
  const shared = { SLACK_BOT_TOKEN: BOT_TOKEN, SLACK_API_URL: apiUrl };
  const channelOf = (place: FakeUser | FakeChannel) => ("members" in place ? place : workspace.dmOf(place.id));

  let isLosing = false;
  /** Delivers any event. Send one twice with the same id to play Slack's retry. */
  const event = async (inner: object, eventId = workspace.nextId("Ev")) =>
    isLosing
      ? {}
      : delivery.deliver("events_api", { type: "event_callback", team_id: TEAM_ID, event_id: eventId, event: inner });

  const interact = ({ id }: FakeUser, fields: object) =>
    delivery.deliver("interactive", {
      team: { id: TEAM_ID },
      user: { id, team_id: TEAM_ID },
      trigger_id: modals.newTrigger(id),
      ...fields,
    });

  async function say(fields: object, user: FakeUser, channel: FakeChannel, text: string, thread?: string) {
    const message = { ...fields, user: user.id, channel: channel.id, text, ts: workspace.nextTs(), thread_ts: thread };
    workspace.said.push(message);
    await event(message);
    return message;
  }

  /** Slack tells the app only of channels that the bot is in. */
  async function announce(channelId: string, inner: object) {
    const channel = workspace.channels.find(({ id }) => id === channelId);
    if (channel?.members.has(BOT_USER_ID)) await event({ event_ts: workspace.nextTs(), ...inner });
  }
  const typeOf = (channel: FakeChannel) => (channel.private ? "group" : "channel");

  /** A message in a channel, kept in its history without telling the app. */
  function seed(user: FakeUser, channel: FakeChannel, text: string, fields: Partial<Said> = {}): Said {
    const bot_id = user.bot ? "B0OTHER" : undefined;
    const message = { user: user.id, bot_id, channel: channel.id, text, ts: workspace.nextTs(), ...fields };
    workspace.said.push(message);
    return message;
  }

  return {
    apiUrl,
    botToken: BOT_TOKEN,
    appToken: APP_TOKEN,
    signingSecret: SIGNING_SECRET,
    env: {
      socket: { ...shared, SLACK_APP_TOKEN: APP_TOKEN },
      /** Also call `useHttp` with the app's address. */
      http: { ...shared, SLACK_SIGNING_SECRET: SIGNING_SECRET },
    },
    /** The manifest's scopes. Delete one to play an outdated installation. */
    scopes,
    calls,
    callsTo: (method: string) => calls.filter((call) => call.method === method).map(({ args }) => args),
    failNext,
    useHttp: delivery.useHttp,
    connected: delivery.connected,
    refreshSocket: delivery.refreshSocket,
    deliver: delivery.deliver,
    event,

    addUser(name: string, details: Partial<FakeUser> = {}): FakeUser {
      const email = `${name.split(" ")[0]?.toLowerCase()}@example.com`;
      const flags = { guest: false, deactivated: false, external: false };
      const user = { id: workspace.nextId("U"), name, email, tz: "UTC", ...flags, ...details };
      workspace.users.push(user);
      return user;
    },

    addChannel(name: string, { members = [], bot = true, ...flags }: ChannelOptions = {}): FakeChannel {
      const ids = new Set([...(bot ? [BOT_USER_ID] : []), ...members.map(({ id }) => id)]);
      const identity = { id: workspace.nextId("C"), name: name.replace(/^#/, "") };
      const channel = { ...identity, private: false, archived: false, ...flags, members: ids };
      workspace.channels.push(channel);
      return channel;
    },

    /** `text` is delivered as given, so write it in Slack's markup where that matters. */
    dm: (user: FakeUser, text: string, thread?: string) =>
      say({ type: "message", channel_type: "im" }, user, channelOf(user), text, thread),

    /** The bot's mention is put in front of `text`. */
    async mention(user: FakeUser, channel: FakeChannel, text: string, thread?: string) {
      const message = await say({ type: "app_mention" }, user, channel, `<@${BOT_USER_ID}> ${text}`, thread);
      await announce(channel.id, { ...message, type: "message", channel_type: typeOf(channel) });
      return message;
    },

    seed,

    /** A message in a channel, which the app hears if the bot is there. */
    async post(user: FakeUser, channel: FakeChannel, text: string, thread?: string) {
      const message = seed(user, channel, text, { thread_ts: thread });
      await announce(channel.id, { ...message, type: "message", channel_type: typeOf(channel) });
      return message;
    },

    /** A message made of these fields alone, as an app or a forward sends it. */
    async postParts(channel: FakeChannel, fields: Partial<Said>) {
      const message = { channel: channel.id, text: "", ts: workspace.nextTs(), ...fields };
      workspace.said.push(message);
      await announce(channel.id, { ...message, type: "message", channel_type: typeOf(channel) });
      return message;
    },

    /** A message in a group DM, where a mention need not come as `app_mention` too. */
    inGroup: (user: FakeUser, group: FakeChannel, text: string, thread?: string) =>
      say({ type: "message", channel_type: "mpim" }, user, group, text, thread),

    measureBlocksBy(sizeOf: (blocks: unknown) => number) {
      workspace.sizeOf = sizeOf;
    },

    /** A person deletes one of the bot's messages. */
    remove: (message: FakeMessage) => void workspace.messages.splice(workspace.messages.indexOf(message), 1),

    react(user: Pick<FakeUser, "id">, { channel, ts }: Pick<Said, "channel" | "ts">, reaction: string) {
      const message = workspace.said.find((said) => said.channel === channel && said.ts === ts);
      const earlier = message?.reactions?.find(({ name }) => name === reaction);
      if (earlier) earlier.count = earlier.users.push(user.id);
      else if (message)
        message.reactions = [...(message.reactions ?? []), { name: reaction, users: [user.id], count: 1 }];
      return announce(channel, {
        type: "reaction_added",
        user: user.id,
        reaction,
        item: { type: "message", channel, ts },
      });
    },

    /** What happens meanwhile is kept in Slack, but its events reach nobody. */
    async unheard<Result>(meanwhile: () => Promise<Result>) {
      isLosing = true;
      const result = await meanwhile();
      isLosing = false;
      return result;
    },

    async join(user: FakeUser, channel: FakeChannel) {
      channel.members.add(user.id);
      seed(user, channel, `<@${user.id}> has joined the channel`, { subtype: "channel_join" });
      await announce(channel.id, { type: "member_joined_channel", user: user.id, channel: channel.id });
    },

    async removeBot(channel: FakeChannel) {
      await announce(channel.id, { type: `${typeOf(channel)}_left`, channel: channel.id });
      channel.members.delete(BOT_USER_ID);
    },

    /** The names of the bot's reactions to a message. */
    reactionsTo: ({ channel, ts }: Pick<Said, "channel" | "ts">) =>
      [...workspace.reactions].flatMap((entry) => entry.split(`${channel} ${ts} `)[1] ?? []),

    /** `text` is what follows `/errand`. */
    command: (user: FakeUser, text: string, channel = channelOf(user)) =>
      delivery.deliver("slash_commands", {
        command: "/errand",
        text,
        team_id: TEAM_ID,
        user_id: user.id,
        channel_id: channel.id,
        trigger_id: modals.newTrigger(user.id),
        response_url: responseUrl(user.id, channel.id),
      }),

    /** `nth` counts from 0 among the buttons with this label. A button that asks first is answered with a yes. */
    async click(user: FakeUser, message: FakeMessage, label: string, nth = 0) {
      const button = message.buttons.filter((candidate) => candidate.label === label)[nth];
      if (!button) throw new Error(`No button “${label}” (${nth}) among: ${message.labels.join(", ")}.`);
      const { channel, ts, thread, onlyFor } = message;
      const actions = [{ type: "button", block_id: "b", action_id: button.actionId, value: button.value }];
      if (message instanceof FakeModal) {
        await interact(user, { type: "block_actions", actions, view: message.payload() });
        return;
      }
      await interact(user, {
        type: "block_actions",
        channel: { id: channel },
        container: { type: "message", channel_id: channel, message_ts: ts, is_ephemeral: Boolean(onlyFor) },
        message: onlyFor ? undefined : { ts, thread_ts: thread },
        response_url: responseUrl(user.id, channel, message),
        actions,
      });
    },

    openHome: (user: FakeUser) => event({ type: "app_home_opened", user: user.id, tab: "home" }),

    /** What was last published on this person's Home tab. */
    home: (user: FakeUser) => modals.homes.get(user.id) as FakeModal,

    /** The modal that this person has open. */
    modal: (user: FakeUser) => modals.open.get(user.id),

    /** `values` are by field name. The modal then closes, shows errors or changes, as the app answers. */
    async submit(user: FakeUser, values: Record<string, string>) {
      const modal = modals.open.get(user.id);
      if (!modal?.view.submit) throw new Error(`${user.name} has no form open.`);
      const answer = await interact(user, { type: "view_submission", view: modal.payload(values) });
      if (answer.response_action === "update") modal.show(answer.view);
      else if (answer.response_action === "errors") modal.errors = answer.errors;
      else modals.open.delete(user.id);
    },

    /** What the bot posted in a channel, or in a person's DM: oldest first, thread replies included. */
    messages: (place: FakeUser | FakeChannel) =>
      workspace.messages.filter(({ channel, onlyFor }) => channel === channelOf(place).id && !onlyFor),

    /** What only this person was shown, oldest first. */
    ephemerals: (user: FakeUser) => workspace.messages.filter(({ onlyFor }) => onlyFor === user.id),

    async close() {
      delivery.close();
      await loopback.close();
    },
  };
}
