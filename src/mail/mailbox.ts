import { ActionError } from "../common/errors.js";
import type { PastItem, PastReading } from "../workflow/catalog/past.js";
import type { ItemRef } from "../workflow/item.js";
import type { Query } from "./search/query.js";

const MAX_MAIL_MB = 20;
export const MAX_MAIL_BYTES = MAX_MAIL_MB * 1024 * 1024;
export const PAGE_SIZE = 500;
/** What an action may need leave for. A provider that has permissions gives each its own name. */
export const MAIL_ACCESS = {
  read: "read",
  compose: "compose",
  send: "send",
  modify: "modify",
} as const;

/** A message's bytes, or as many as could be had. */
export interface RawMail {
  raw: Buffer;
  /** Why `raw` is not the whole message, as the end of "It …". */
  problem?: string | undefined;
}

export const TOO_LARGE = `is larger than ${MAX_MAIL_MB} MB`;

export interface StoredMail extends RawMail {
  receivedAt: number;
  /** The owner sent or drafted it. */
  outgoing: boolean;
  /** It left from this account, even if it came to the inbox too. */
  sent?: boolean;
  url: string | null;
  /** Where to look for it when it has no subject to go by. */
  fileName?: string;
}

export interface Search {
  query: Query;
  /** Only mail that arrived at or after this time. */
  after: number | undefined;
  /** Also mail of any date that was put there after this mark, which `Mailbox.mark` gave. */
  orPlacedAfter?: number | undefined;
  /** Only mail that arrived before this time, which is a whole second. */
  before?: number | undefined;
  /** Mail that Errand has just archived counts as still in the inbox. */
  alsoArchived?: boolean;
  /** Also the archive, in a mailbox that otherwise searches its inbox alone. */
  beyondInbox?: boolean;
  now: number;
  signal: AbortSignal;
}

export interface Draft {
  id: string;
  /** Differs after any edit. */
  version: string;
  url: string | null;
}

export interface Sent {
  threadId: string;
  url: string | null;
}

export type Bin = "trash" | "spam";

/** A message that went into a bin, and where it lay before, in the provider's own terms. */
export type Discarded = { revision: string; from: string };

export const NOT_IN_BIN = "That mail has been deleted for good, so it cannot be put back.";

export interface ThreadState {
  id: string;
  inInbox: boolean;
  /** The owner wrote its last message. */
  answered: boolean;
  /** Deleted, in the bin or marked as spam. */
  gone: boolean;
}

/** An incoming message's headers, and what has been done with it. `id` is its thread's. */
export interface PastMail extends Omit<PastItem, "item"> {
  id: string;
  headers: Buffer;
}

export type Period = PastReading["period"];

/**
 * One person's mail. Whatever has been deleted meanwhile gives `undefined`, and is never an error.
 * A thread's id and a message's revision are the provider's to choose, and must survive archiving.
 * A label is whatever the owner's mail program shows. STARRED and UNREAD name the two marks, and are never labels.
 */
export interface Mailbox {
  /** The most threads that one search may read, so that it ends within a run's time. */
  maxResults: number;
  /** New mail is dated by its arrival and has a revision of its own, so a look at recent mail finds all of it. */
  datesArrivals: boolean;
  /** Where arrivals are not dated: a mark for all the mail that is there now. */
  mark?(): Promise<number>;
  /** The same object whenever this account is opened, if workflows should share their reads of new mail. */
  identity?: object;
  /** The actions that it cannot serve, each with what its owner is told. */
  cannot?: Record<string, string>;
  /** For a provider that is told of new mail: calls `arrived` until `signal` aborts. It is a hint to look, and may be lost. */
  onArrival?(arrived: () => void, signal: AbortSignal): void;
  /** Throws unless the mail can still be reached. */
  probe(): Promise<unknown>;
  address(signal: AbortSignal): Promise<string | null>;
  /** The name that the owner's mail goes out under, if the account has one. */
  displayName(signal: AbortSignal): Promise<string | undefined>;
  hasWrittenTo(address: string, signal: AbortSignal): Promise<boolean>;
  /** Matching messages as thread and revision, newest first, a page at a time. */
  list(search: Search): AsyncIterable<ItemRef[]>;
  read(message: ItemRef, signal: AbortSignal): Promise<StoredMail | undefined>;
  /** Where the newest incoming messages of a period are, in the provider's own terms. The bins are left out. */
  listPast(period: Period, most: number, signal: AbortSignal): Promise<string[]>;
  /** Those that are still there. `answered` is only the provider's own mark, if it has one. */
  readPast(places: string[], signal: AbortSignal): Promise<PastMail[]>;
  /** Where reading the past draws on a quota that runs need too: how many messages a minute it may take. */
  pastPerMinute?: number;
  /** For a provider that shows its filters: a search for what each of them acts on. */
  filters?(signal: AbortSignal): Promise<string[]>;
  /** The headers, at least, of the message that a reply to this thread answers. */
  lastIncoming(threadId: string, signal: AbortSignal): Promise<RawMail | undefined>;
  /** The revision of this message if it is in the inbox, or of a later one there in the same thread. */
  newestInInbox(message: ItemRef, receivedAt: number, signal: AbortSignal): Promise<string | undefined>;
  /** Whether any message of the thread has this label, STARRED or UNREAD. */
  hasLabel(threadId: string, name: string, signal: AbortSignal): Promise<boolean>;
  /** False when the thread no longer exists. */
  archive(threadId: string, signal: AbortSignal): Promise<boolean>;
  unarchive(threadId: string): Promise<void>;
  /** Moves the incoming messages that had arrived by `upTo`, and never erases one. Undefined when the thread no longer exists. */
  discard(threadId: string, bin: Bin, upTo: number, signal: AbortSignal): Promise<Discarded[] | undefined>;
  /** Puts back those that are still in the bin. If an interrupted call left no list, all go to the inbox. */
  restore(threadId: string, bin: Bin, discarded: Discarded[]): Promise<void>;
  /** A thread's whole incoming messages, newest first, or only the one with this revision. */
  incoming(threadId: string, revision: string | undefined, signal: AbortSignal): AsyncIterable<StoredMail>;
  threadState(ids: string[], signal: AbortSignal): Promise<ThreadState[]>;
  /** The label's own spelling, if there is such a label. */
  labelNamed(name: string): Promise<string | undefined>;
  /** Takes a label's name, STARRED or UNREAD. False when the thread no longer exists. */
  setLabel(threadId: string, name: string, on: boolean, signal?: AbortSignal): Promise<boolean>;
  send(raw: Buffer, threadId: string | undefined, signal: AbortSignal): Promise<Sent>;
  /** For a provider whose sending leaves no copy in Sent: adds one of a mail that has left, unless it is there. */
  keepSent?(raw: Buffer, signal: AbortSignal): Promise<void>;
  saveDraft(raw: Buffer, threadId: string | undefined, signal: AbortSignal): Promise<Draft>;
  draftVersion(id: string): Promise<string | undefined>;
  deleteDraft(id: string): Promise<void>;
}

export async function firstPages(pages: AsyncIterable<ItemRef[]>, most: number): Promise<ItemRef[]> {
  const read: ItemRef[][] = [];
  for await (const page of pages) if (read.push(page) === most) break;
  return read.flat();
}

export function refuseIfUnable({ cannot }: Mailbox, action: string): void {
  if (cannot?.[action]) throw new ActionError("refused", cannot[action]);
}
