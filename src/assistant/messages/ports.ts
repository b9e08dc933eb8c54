import type { JsonObject } from "../../common/json.js";
import type { User } from "../../store/people/users.js";
import type { Offer } from "../../triggers/pushed.js";
import type { Gap } from "../../workflow/catalog/event-source.js";
import type { Address } from "../../workflow/runs/notices.js";
import type { Card, Form } from "./card.js";

export type { User };

/** Where a person is talking. */
export interface Venue {
  /** Stable for one DM, thread or API conversation. */
  conversationId: string;
  replyTo: Address;
  /** What "here" means, in Slack's markup. Only a channel has it. */
  channel?: string | undefined;
}

/** What only the presser sees: a new private card, a fresh copy of the private card that they pressed, or a form. */
export type Reaction = { show: "private" | "replace"; card: Card } | { show: "form"; form: Form } | undefined;

export interface SlackProfile {
  slackId: string;
  name: string;
  email: string | null;
  timezone: string | null;
}

/** What a chat surface can ask of the assistant. Refusals come back as cards; only an outage throws. */
export interface ChatAssistant {
  /** For a full member of the team. Creates their user on first sight, and keeps the profile current. */
  signIn(profile: SlackProfile): Promise<User>;
  /** Slack has deactivated this account. Safe to repeat. */
  deactivate(slackId: string): Promise<void>;
  /** Replies leave through the outbox, to `place.replyTo`. `missedAt` is when it was written, if it is heard late. */
  converse(user: User, place: Venue, text: string, missedAt?: number): Promise<void>;
  /** An audio clip, which is downloaded only if it can be transcribed. */
  listen(user: User, place: Venue, download: () => Promise<Uint8Array>, missedAt?: number): Promise<void>;
  /** The words after the slash command. The card is for this person only. */
  command(user: User, place: Venue, text: string): Promise<Card>;
  press(user: User, place: Venue, press: unknown): Promise<Reaction>;
  /** This person's overview. */
  home(user: User): Promise<Card>;
  /** Something that happened in Slack, for the workflows that watch it. Safe to repeat. */
  observe(event: JsonObject, offer: Offer): Promise<void>;
  /** Slack could not be heard for a while, and has been caught up on. Safe to repeat. */
  missed(gap: Gap): Promise<void>;
  /** Tells a person that what they wrote at `at` was only heard now. Safe to repeat. */
  excuse(user: User, place: Venue, message: { at: number; isHandled: boolean }): Promise<void>;
}

export interface Destination {
  /** A channel's id or `#name`, or a person's id or address. */
  channel: string;
  thread: string | null;
  /** On whose behalf. They must be a member of a private channel. */
  owner: User;
}

export interface Posted {
  channel: string;
  ts: string;
}

/** How many ways a card can be laid out, each plainer than the last. */
export const LAYOUTS = 3;

/** How the outbox reaches Slack. Each method makes one attempt, and throws an `ActionError`. */
export interface Transport<Part = unknown> {
  /** The messages that carry a card: at least one. */
  split(card: Card, layout: number): Part[];
  /** `key` travels with the message, so that `findPosted` can recognise it. */
  post(to: Destination, part: Part, key: string): Promise<Posted>;
  update(posted: Posted, part: Part): Promise<void>;
  remove(posted: Posted): Promise<void>;
  /** After a lost reply: the message if Slack has it, or undefined if Slack surely does not. */
  findPosted(to: Destination, key: string, since: number): Promise<Posted | undefined>;
}
