import { DAY } from "../../common/duration.js";
import { pagesOf } from "../../integrations/slack/client.js";
import { absentIf } from "../../integrations/slack/failures.js";
import { mentionedIn, timeOf, type WireMessage } from "../../integrations/slack/messages.js";
import type { SlackContext } from "./context.js";
import { conversationOf, type Message, messageOfEvent } from "./messages.js";
import { isDm } from "./places.js";

/** Slack lists a thread under the time of its first message, however new its replies are. */
const OLDER_PAGES = 4;
/** Slack does not date a reaction, so only the record of events tells a new one. That record lasts 30 days. */
const REACTIONS_MS = 21 * DAY;

export interface Reading {
  since: number;
  /** Where the search for threads and reactions ends, unless `OLDER_PAGES` ends it first. */
  oldest: number;
  withReactions: boolean;
  /** Awaited before each list is read. */
  pace(): Promise<void>;
}

export interface History {
  /** Oldest first, with the replies in recent threads. */
  messages: WireMessage[];
  /** Older threads were not looked at. */
  isCut: boolean;
}

export async function historyOf({ api, now }: SlackContext, channel: string, reading: Reading): Promise<History> {
  const { since, oldest, withReactions, pace } = reading;
  // Without `latest`, Slack pages from the oldest end. It lies ahead, since Slack's clock may too.
  const range = { channel, oldest: String(oldest / 1000), latest: String((now() + 365 * DAY) / 1000) };
  const found = new Map<string, WireMessage>();
  const keep = (messages: WireMessage[] = []): void => {
    for (const message of messages) found.set(message.ts ?? "", message);
  };
  let [olderPages, isCut] = [0, false];
  await pace();
  for await (const page of pagesOf(api, (client, paging) => client.conversations.history({ ...paging, ...range }))) {
    keep(page.messages);
    if (page.messages?.some(({ ts }) => timeOf(ts) < since)) olderPages += 1;
    isCut = olderPages === OLDER_PAGES && Boolean(page.response_metadata?.next_cursor);
    if (isCut) break;
  }
  const repliedFrom = withReactions ? since - DAY : since;
  for (const { ts = "" } of [...found.values()].filter(({ latest_reply }) => timeOf(latest_reply) >= repliedFrom)) {
    const thread = { channel, ts, oldest: String(repliedFrom / 1000) };
    const read = async (): Promise<void> => {
      for await (const page of pagesOf(api, (client, paging) => client.conversations.replies({ ...paging, ...thread })))
        keep(page.messages);
    };
    await pace();
    await read().catch(absentIf("thread_not_found"));
  }
  const { userId } = await api.directory.self();
  const messages = [...found.values()].sort((a, b) => Number(a.ts) - Number(b.ts));
  const arrival = messages.findLastIndex((message) => isJoin(message) && message.user === userId);
  return { messages: messages.slice(arrival + 1), isCut: isCut && arrival < 0 };
}

export function isJoin({ subtype }: WireMessage): boolean {
  return subtype === "channel_join" || subtype === "group_join";
}

/** The events that Slack would have sent for workflows to watch. */
export async function* happeningsIn(
  { api, now }: SlackContext,
  channel: string,
  { messages }: History,
  { since, withReactions }: Reading,
): AsyncGenerator<object> {
  for (const message of messages) {
    const { ts, user, reactions = [] } = message;
    if (timeOf(ts) >= since) {
      yield isJoin(message)
        ? { type: "member_joined_channel", channel, user, event_ts: ts }
        : { ...message, type: "message", channel, channel_type: "channel" };
    }
    if (!withReactions || timeOf(ts) < now() - REACTIONS_MS) continue;
    for (const { name: reaction, users = [] } of reactions) {
      for (const reactor of users) {
        if ((await api.directory.member(reactor))?.bot !== false) continue;
        // It is dated by its message, so a workflow takes it only if it was certainly added while that was on.
        yield { type: "reaction_added", user: reactor, reaction, item: { type: "message", channel, ts }, event_ts: ts };
        break;
      }
    }
  }
}

/** What people said to Errand and it has not stored, oldest first. */
export async function unheardIn(
  context: SlackContext,
  channel: string,
  { messages }: History,
  { since }: Reading,
  isStored: (message: Message) => Promise<boolean>,
): Promise<Message[]> {
  const { userId } = await context.api.directory.self();
  const unheard: Message[] = [];
  const wentOn = new Set<string>();
  for (const posted of messages.filter(({ ts }) => timeOf(ts) >= since).toReversed()) {
    if (!isDm(channel) && !mentionedIn(posted.text ?? "").includes(userId)) continue;
    const type = isDm(channel) ? "message" : "app_mention";
    const message = await messageOfEvent(context, { ...posted, type, channel, edited: null });
    if (!message) continue;
    const conversation = conversationOf(message);
    if (await isStored(message)) wentOn.add(conversation);
    else unheard.push({ ...message, missed: wentOn.has(conversation) ? "overtaken" : "late" });
  }
  return unheard.toReversed();
}
