import { type Heard, heardSpan, noteHeardUntil } from "../../store/messages/slack-events.js";
import { activeSlackIds, findSlackUser, type User } from "../../store/people/users.js";
import { watchersOf } from "../../store/workflows/watchers.js";
import { createInbox, type Inbox, type InboxContext, type Lane } from "./inbox.js";

const CHANNEL_SOURCES = ["slack.message", "slack.mention", "slack.reaction", "slack.member_joined"];

/** What is kept of all that Slack sends, so that a restart or a gap loses none of it. */
export interface Hearing {
  inbox<Body>(lane: Lane<Body>): Inbox;
  /** Undefined until Slack is first heard, and after a restore. */
  heard(): Promise<Heard | undefined>;
  /** The source of each workflow that watches a channel. */
  watched(): Promise<string[]>;
  /** The Slack ids of those who use Errand. */
  knownPeople(): Promise<string[]>;
  noteHeard(): Promise<void>;
  /** Undefined for someone who has never used Errand. */
  knownUser(slackId: string): Promise<User | undefined>;
}

export function createHearing(context: InboxContext): Hearing {
  const { store } = context;
  return {
    inbox: (lane) => createInbox(context, lane),
    heard: () => store.tx(heardSpan),
    watched: async () => (await store.tx((tx) => watchersOf(tx, CHANNEL_SOURCES))).map(({ source }) => source),
    knownPeople: () => store.tx(activeSlackIds),
    noteHeard: () => store.tx(noteHeardUntil),
    knownUser: (slackId) => store.tx((tx) => findSlackUser(tx, slackId)),
  };
}
