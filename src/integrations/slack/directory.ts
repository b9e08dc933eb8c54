import type { ConversationsInfoResponse, UsersInfoResponse } from "@slack/web-api";
import { cached } from "./cache.js";
import { pagesOf, type SlackClient } from "./client.js";
import { absentIf } from "./failures.js";

const CHANNELS_MS = 60_000;
const PEOPLE_MS = 5 * 60_000;

export interface Channel {
  id: string;
  name: string;
  private: boolean;
  archived: boolean;
  /** A group DM. Errand answers there, but no workflow may watch or read it. */
  group: boolean;
}

export interface Member {
  id: string;
  name: string;
  /** Handle, display name and full name, in lower case. */
  aliases: string[];
  email: string | null;
  timezone: string | null;
  teams: string[];
  guest: boolean;
  deactivated: boolean;
  bot: boolean;
}

export interface Self {
  teamId: string;
  userId: string;
  botId: string;
  /** The workspace's address, ending in a slash. */
  url: string;
}

export interface Directory {
  self(): Promise<Self>;
  channel(id: string): Promise<Channel | undefined>;
  channelsNamed(name: string): Promise<Channel[]>;
  /** The ids of the conversations that Errand is in and can hear. Never cached. */
  joined(types: "im" | "mpim" | "public_channel,private_channel"): Promise<string[]>;
  /** Never cached, because it decides who may post in a private channel. */
  isInChannel(channel: Channel, userId: string): Promise<boolean>;
  member(id: string, options?: { fresh: boolean }): Promise<Member | undefined>;
  memberByEmail(email: string): Promise<Member | undefined>;
  membersNamed(name: string): Promise<Member[]>;
  /** Never cached, and deactivated accounts included. */
  everyone(): AsyncIterable<Member>;
}

type WireChannel = Pick<
  NonNullable<ConversationsInfoResponse["channel"]>,
  "id" | "name" | "is_private" | "is_archived" | "is_mpim"
>;
type WireUser = NonNullable<UsersInfoResponse["user"]>;

function toChannel({
  id = "",
  name = "",
  is_private = false,
  is_archived = false,
  is_mpim = false,
}: WireChannel): Channel {
  return { id, name, private: is_private || is_mpim, archived: is_archived, group: is_mpim };
}

function toMember({ id = "", profile, ...user }: WireUser): Member {
  const names = [user.real_name, profile?.display_name, user.name].flatMap((name) => name || []);
  return {
    id,
    name: names[0] ?? id,
    aliases: names.map((name) => name.toLowerCase()),
    email: profile?.email?.toLowerCase() ?? null,
    timezone: user.tz ?? null,
    teams: [user.team_id ?? [], user.enterprise_user?.teams ?? []].flat(),
    guest: Boolean(user.is_restricted || user.is_ultra_restricted),
    deactivated: Boolean(user.deleted),
    bot: Boolean(user.is_bot) || id === "USLACKBOT",
  };
}

/** Searches a kept list, and a fresh one after a miss, so that a channel made a moment ago is found. */
function searchable<Entry>(
  now: () => number,
  load: () => Promise<Entry[]>,
): (wanted: (entry: Entry) => boolean) => Promise<Entry[]> {
  let loads = 0;
  const list = cached(CHANNELS_MS, now, () => {
    loads += 1;
    return load();
  });
  return async (wanted) => {
    const before = loads;
    const found = (await list("")).filter(wanted);
    return found.length > 0 || loads > before ? found : (await list("", { fresh: true })).filter(wanted);
  };
}

async function listChannels(slack: SlackClient): Promise<Channel[]> {
  const types = "public_channel,private_channel";
  const channels: Channel[] = [];
  for await (const page of pagesOf(slack, (client, paging) => client.conversations.list({ ...paging, types }))) {
    channels.push(...(page.channels ?? []).map(toChannel));
  }
  return channels;
}

async function* everyone(slack: SlackClient): AsyncIterable<Member> {
  for await (const page of pagesOf(slack, (client, paging) => client.users.list(paging))) {
    yield* (page.members ?? []).map((user) => toMember(user as WireUser));
  }
}

async function listMembers(slack: SlackClient): Promise<Member[]> {
  const members: Member[] = [];
  for await (const member of everyone(slack)) members.push(member);
  return members;
}

export function createDirectory(slack: SlackClient, now: () => number): Directory {
  const channels = searchable(now, () => listChannels(slack));
  const members = searchable(now, () => listMembers(slack));
  const described = cached(CHANNELS_MS, now, async (id) => {
    const timesArchived = slack.timesArchived();
    const reply = await slack
      .read((client) => client.conversations.info({ channel: id }))
      .catch(absentIf("channel_not_found"));
    return reply?.channel && { timesArchived, found: toChannel(reply.channel) };
  });
  /** Recheck may follow an archiving, or its undoing, within seconds. */
  async function channel(id: string): Promise<Channel | undefined> {
    const known = await described(id);
    const isDoubted = known && (known.found.archived || known.timesArchived !== slack.timesArchived());
    return (isDoubted ? await described(id, { fresh: true }) : known)?.found;
  }
  const self = cached(Number.POSITIVE_INFINITY, now, () => slack.read((client) => client.auth.test()));
  return {
    self: () =>
      self("").then(({ team_id = "", user_id = "", bot_id = "", url = "https://slack.com/" }) => ({
        teamId: team_id,
        userId: user_id,
        botId: bot_id,
        url,
      })),
    channel,
    channelsNamed: (name) => channels((channel) => channel.name === name.toLowerCase()),
    async joined(types): Promise<string[]> {
      const query = { types, exclude_archived: true };
      const joined: string[] = [];
      for await (const page of pagesOf(slack, (client, paging) =>
        client.users.conversations({ ...paging, ...query }),
      )) {
        joined.push(...(page.channels ?? []).flatMap(({ id }) => id ?? []));
      }
      return joined;
    },
    async isInChannel({ id, name }: Channel, userId: string): Promise<boolean> {
      const pages = pagesOf(
        slack,
        (client, paging) => client.conversations.members({ ...paging, channel: id }),
        `#${name}`,
      );
      for await (const page of pages) if (page.members?.includes(userId)) return true;
      return false;
    },
    member: cached(PEOPLE_MS, now, (user) =>
      slack
        .read((client) => client.users.info({ user }))
        .then((reply) => reply.user && toMember(reply.user), absentIf("user_not_found", "user_not_visible")),
    ),
    memberByEmail: cached(PEOPLE_MS, now, (email) =>
      slack
        .read((client) => client.users.lookupByEmail({ email }))
        .then((reply) => reply.user && toMember(reply.user as WireUser), absentIf("users_not_found")),
    ),
    everyone: () => everyone(slack),
    membersNamed: (name) => members(({ aliases, deactivated }) => !deactivated && aliases.includes(name.toLowerCase())),
  };
}
