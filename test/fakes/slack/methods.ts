import { checkContent } from "./content.js";
import {
  BOT_USER_ID,
  type FakeChannel,
  type FakeUser,
  refuse,
  type Said,
  TEAM_ID,
  type Workspace,
} from "./workspace.js";

export type Args = Record<string, string | undefined>;

/** Slack may return fewer than were asked for, so a short page need not be the last. */
const PAGE_SIZE = 3;

function page<Entry>(field: string, entries: Entry[], { cursor }: Args) {
  const start = Number(cursor || 0);
  const more = start + PAGE_SIZE < entries.length;
  return {
    [field]: entries.slice(start, start + PAGE_SIZE),
    response_metadata: { next_cursor: more ? String(start + PAGE_SIZE) : "" },
  };
}

const inRange = (ts: string, { oldest = "0", latest = "Infinity", inclusive }: Args) =>
  (Number(ts) > Number(oldest) && Number(ts) < Number(latest)) ||
  (inclusive === "true" && [oldest, latest].includes(ts));
const KINDS: Record<string, string> = { public_channel: "channels", private_channel: "groups" };
const hasBot = (channel: FakeChannel) => channel.members.has(BOT_USER_ID);
const kindOf = (channel: FakeChannel) =>
  channel.dmWith ? "im" : channel.group ? "mpim" : channel.private ? "groups" : "channels";

const channelJson = (channel: FakeChannel) => ({
  id: channel.id,
  name: channel.name,
  is_private: channel.private,
  is_mpim: channel.group ?? false,
  is_archived: channel.archived,
  is_member: hasBot(channel),
});

export function webMethods(workspace: Workspace, scopes: Set<string>): Record<string, (args: Args) => object> {
  const contentOf = (args: Args) => checkContent(args.text, args.blocks && JSON.parse(args.blocks), workspace.sizeOf);
  const need = (scope: string) => scopes.has(scope) || refuse(`missing_scope ${scope}`);
  const userOf = (id?: string) => workspace.users.find((user) => user.id === id) ?? refuse("user_not_found");
  const visible = () => workspace.channels.filter((channel) => !channel.private || hasBot(channel));
  const channelOf = (id?: string) => visible().find((channel) => channel.id === id) ?? refuse("channel_not_found");

  function userJson(user: FakeUser) {
    need("users:read");
    const email = scopes.has("users:read.email") ? user.email : undefined;
    return {
      id: user.id,
      team_id: user.external ? "T0ELSEWHERE" : TEAM_ID,
      name: user.name.split(" ")[0]?.toLowerCase(),
      real_name: user.name,
      tz: user.tz,
      deleted: user.deactivated,
      is_restricted: user.guest,
      is_bot: user.bot ?? false,
      profile: { real_name: user.name, display_name: "", email },
    };
  }

  function readable(id: string | undefined, access: "read" | "history") {
    const channel = channelOf(id);
    need(`${kindOf(channel)}:${access}`);
    return channel;
  }

  function writable(id: string | undefined) {
    need("chat:write");
    const channel = workspace.users.some((user) => user.id === id) ? workspace.dmOf(id as string) : channelOf(id);
    if (channel.archived) refuse("is_archived");
    if (!hasBot(channel) && !scopes.has("chat:write.public")) refuse("not_in_channel");
    return channel;
  }

  function everythingIn(args: Args): (Said & { latest_reply?: string })[] {
    if (!hasBot(readable(args.channel, "history"))) refuse("not_in_channel");
    const own = workspace.messages
      .filter(({ onlyFor }) => !onlyFor)
      .map(({ channel, ts, thread, rawText, metadata }) => ({
        channel,
        ts,
        thread_ts: thread,
        text: rawText,
        user: BOT_USER_ID,
        bot_id: "B0ERRAND",
        metadata: args.include_all_metadata === "true" ? metadata : undefined,
      }));
    const all = [...own, ...workspace.said]
      .filter(({ channel }) => channel === args.channel)
      .sort((a, b) => a.ts.localeCompare(b.ts));
    const latest = new Map(all.map(({ thread_ts, ts }) => [thread_ts, ts]));
    return all.map((one) =>
      latest.has(one.ts)
        ? {
            ...one,
            thread_ts: one.ts,
            latest_reply: latest.get(one.ts),
            reply_count: all.filter(({ thread_ts }) => thread_ts === one.ts).length,
          }
        : one,
    );
  }

  function reactionOf(args: Args) {
    need("reactions:write");
    if (!everythingIn(args).some(({ ts }) => ts === args.timestamp)) refuse("message_not_found");
    if (!/^[\w+-]+$/.test(args.name ?? "")) refuse("invalid_name");
    return `${args.channel} ${args.timestamp} ${args.name}`;
  }

  return {
    "auth.test": () => ({
      team: "Example",
      team_id: TEAM_ID,
      user_id: BOT_USER_ID,
      bot_id: "B0ERRAND",
      url: "https://example.slack.com/",
    }),
    "bots.info": (args) => {
      need("users:read");
      return args.bot === "B0ERRAND" ? { bot: { id: args.bot, app_id: "A0ERRAND" } } : refuse("bot_not_found");
    },
    "users.info": (args) => ({ user: userJson(userOf(args.user)) }),
    "users.list": (args) => page("members", workspace.users.filter((user) => !user.external).map(userJson), args),
    "users.lookupByEmail": (args) => {
      need("users:read.email");
      return { user: userJson(workspace.users.find(({ email }) => email === args.email) ?? refuse("users_not_found")) };
    },
    "conversations.list": (args) => {
      const kinds = ["channels", ...(args.types?.includes("private_channel") ? ["groups"] : [])];
      for (const kind of kinds) need(`${kind}:read`);
      const listed = visible().filter((channel) => kinds.includes(kindOf(channel)));
      return page("channels", listed.map(channelJson), args);
    },
    "users.conversations": (args) => {
      const kinds = (args.types ?? "public_channel").split(",").map((type) => KINDS[type] ?? type);
      for (const kind of kinds) need(`${kind}:read`);
      const joined = workspace.channels.filter((one) => hasBot(one) && kinds.includes(kindOf(one)) && !one.archived);
      return page("channels", joined.map(channelJson), args);
    },
    "conversations.info": (args) => ({ channel: channelJson(readable(args.channel, "read")) }),
    "conversations.members": (args) => page("members", [...readable(args.channel, "read").members], args),
    "conversations.open": (args) => {
      need("im:write");
      return { channel: { id: workspace.dmOf(userOf(args.users).id).id } };
    },
    "conversations.join": (args) => {
      need("channels:join");
      if (channelOf(args.channel).private) refuse("method_not_supported_for_channel_type");
      channelOf(args.channel).members.add(BOT_USER_ID);
      return {};
    },
    "conversations.history": (args) => {
      const shown = everythingIn(args).filter(
        ({ ts, thread_ts = ts, subtype }) => (thread_ts === ts || subtype === "thread_broadcast") && inRange(ts, args),
      );
      if (!args.oldest || args.latest) return page("messages", shown.reverse(), args);
      // With `oldest` alone, paging starts from the oldest end. Each page is still newest first.
      const forward = page("messages", shown, args);
      return { ...forward, messages: (forward.messages as Said[]).toReversed() };
    },
    "conversations.replies": (args) => {
      const all = everythingIn(args);
      const first = all.find(({ ts }) => ts === args.ts) ?? refuse("thread_not_found");
      const replies = all.filter(({ ts, thread_ts }) => thread_ts === args.ts && ts !== args.ts && inRange(ts, args));
      return page("messages", [first, ...replies], args);
    },
    "reactions.add": (args) => {
      const reaction = reactionOf(args);
      if (workspace.reactions.has(reaction)) refuse("already_reacted");
      workspace.reactions.add(reaction);
      return {};
    },
    "reactions.remove": (args) => (workspace.reactions.delete(reactionOf(args)) ? {} : refuse("no_reaction")),
    "chat.postMessage": (args) => {
      const message = workspace.add(writable(args.channel).id, contentOf(args), args.thread_ts);
      message.metadata = args.metadata && JSON.parse(args.metadata);
      message.unfurls = args.unfurl_links !== "false" || args.unfurl_media !== "false";
      return { channel: message.channel, ts: message.ts };
    },
    "chat.postEphemeral": (args) => {
      const channel = writable(args.channel);
      if (!channel.members.has(args.user ?? "")) refuse("user_not_in_channel");
      return { message_ts: workspace.add(channel.id, contentOf(args), args.thread_ts, args.user).ts };
    },
    "chat.delete": (args) => {
      const at = workspace.messages.findIndex(({ channel, ts }) => channel === args.channel && ts === args.ts);
      if (at < 0) refuse("message_not_found");
      workspace.messages.splice(at, 1);
      return {};
    },
    "chat.update": (args) => {
      const { id } = writable(channelOf(args.channel).id);
      const message =
        workspace.messages.find(({ channel, ts, onlyFor }) => channel === id && ts === args.ts && !onlyFor) ??
        refuse("message_not_found");
      if ((args.text?.length ?? 0) > 4000) refuse("msg_too_long");
      Object.assign(message, contentOf(args)).updates += 1;
      return { channel: id, ts: message.ts };
    },
  };
}
