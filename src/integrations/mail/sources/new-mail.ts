import { LRUCache } from "lru-cache";
import { z } from "zod";
import { DAY, HOUR, MINUTE, SECOND } from "../../../common/duration.js";
import { asText, type Json } from "../../../common/json.js";
import { wholeTextOf } from "../../../common/long-text.js";
import { count } from "../../../common/words.js";
import { withCorrespondent } from "../../../mail/judging/correspondents.js";
import { mailItem } from "../../../mail/mail-item.js";
import { firstPages, type Mailbox, PAGE_SIZE } from "../../../mail/mailbox.js";
import { parseQuery, type Query, wantedTerms } from "../../../mail/search/query.js";
import { labelMark } from "../../../mail/thread-input.js";
import {
  MAX_PAGES_PER_POLL,
  type Polled,
  type SourceEvent,
  type Watch,
} from "../../../workflow/catalog/event-source.js";
import type { Item, ItemRef } from "../../../workflow/item.js";

export const MAX_LISTED = MAX_PAGES_PER_POLL * PAGE_SIZE;
/** A third of a minute's quota. */
const MAX_READS_PER_POLL = 100;
const MAX_SHARED_READS = 300;
const MAX_SHARED_LENGTH = 30_000;
const SHARED_READ_MS = 5 * MINUTE;
/** New mail can take a while to appear in a server's search. */
const OVERLAP_MS = HOUR;
const LOOK_BACK_MS = 30 * DAY;

const OUT_OF_SIGHT = {
  skipped: `Over ${count(MAX_LISTED, "mail")} match, so I watch only the newest and won't notice an older one. Narrow the search to change that.`,
};

const cursorSchema = z.object({
  after: z.number(),
  /** When the server received the newest mail so far. The window never moves past it, whatever our own clock says. */
  newest: z.number().default(0),
  /** Messages in the window that need no second look. */
  known: z.array(z.string()),
  /** Set while working back through more mail than one poll can list. */
  backlog: z.object({ before: z.number(), began: z.number() }).optional(),
});

/** The label or star that the search asks for, which a person can put on mail of any age. */
function addedByHand(query: Query): string | undefined {
  return wantedTerms(query).find((term) =>
    term.operator === "label" ? !/^(inbox|unread)$/i.test(term.value) : term.kind === "mark" && term.mark === "starred",
  )?.value;
}

function nextSecond(at: number): number {
  return (Math.floor(at / SECOND) + 1) * SECOND;
}

/** Gives nothing for mail that the owner sent, whatever From says, and for mail that has been deleted. */
export async function readIncoming(mailbox: Mailbox, message: ItemRef, signal: AbortSignal): Promise<Item | undefined> {
  const stored = await mailbox.read(message, signal);
  if (!stored || (stored.outgoing && !stored.sent)) return undefined;
  const ownAddress = await mailbox.address(signal);
  const item = await mailItem(message, stored, ownAddress, (to) => mailbox.hasWrittenTo(to, signal));
  // A group hands the owner's post back as a new message. A contact form may send through the owner's account.
  const isEcho = item.sender === ownAddress?.toLowerCase() && item.list_id !== null && item.from_colleague === true;
  return isEcho || (stored.sent && !item.on_behalf_of) ? undefined : item;
}

const recentReads = new WeakMap<object, LRUCache<string, Promise<Item | undefined>>>();

/** Every workflow that watches an account sees the same new mail, and one read of it spares the account's quota. */
async function readOnce(mailbox: Mailbox, message: ItemRef, signal: AbortSignal): Promise<Item | undefined> {
  const { identity } = mailbox;
  if (!identity) return readIncoming(mailbox, message, signal);
  const reads =
    recentReads.get(identity) ?? new LRUCache({ max: MAX_SHARED_READS, ttl: SHARED_READ_MS, ttlAutopurge: true });
  recentReads.set(identity, reads);
  const key = `${message.id}/${message.revision}`;
  const earlier = reads.get(key);
  // Another poll's failure or timeout is its own.
  const shared = earlier && (await earlier.catch(() => undefined));
  if (shared) return structuredClone(shared);
  const reading = readIncoming(mailbox, message, signal);
  reads.set(key, reading);
  const item = await reading;
  if ((wholeTextOf(item)?.length ?? 0) > MAX_SHARED_LENGTH) reads.delete(key);
  return structuredClone(item);
}

function list(
  mailbox: Mailbox,
  query: Query,
  { now, signal }: Watch,
  after: number,
  before?: number,
): Promise<ItemRef[]> {
  // Another workflow may archive a new mail before this one has looked. A search by label has no window to bound that.
  const alsoArchived = addedByHand(query) === undefined;
  return firstPages(
    mailbox.list({ query, before, after: after || undefined, alsoArchived, now, signal }),
    MAX_PAGES_PER_POLL,
  );
}

/** Where new mail begins, by the server's own clock, since Errand's may be wrong now or later. 0 in an empty mailbox. */
async function lastMailBefore(mailbox: Mailbox, start: number, { now, signal }: Watch): Promise<number> {
  // A large mailbox is slow to search whole.
  for (const after of [start - LOOK_BACK_MS, undefined]) {
    const earlier = { query: parseQuery(""), before: start, after, alsoArchived: true };
    const [last] = await firstPages(mailbox.list({ ...earlier, now, signal }), 1);
    const stored = last && (await mailbox.read(last, signal));
    if (stored) return Math.min(nextSecond(stored.receivedAt), start);
  }
  return 0;
}

/** Where a list that was cut short ends. */
async function cutAt(listed: ItemRef[], mailbox: Mailbox, { signal }: Watch): Promise<number | undefined> {
  if (listed.length < MAX_LISTED) return undefined;
  for (const message of listed.toReversed()) {
    const stored = await mailbox.read(message, signal);
    if (stored) return nextSecond(stored.receivedAt);
  }
  return undefined;
}

/**
 * Compares what matches now with what matched before. On a server that is a window of recent mail. A label or star can
 * be put on mail of any age, and a file keeps its old date when it is moved, so for those it is every match.
 */
export async function pollMail(mailbox: Mailbox, query: Query, watch: Watch, saved: Json | undefined): Promise<Polled> {
  const label = addedByHand(query);
  const anyAge = label !== undefined || !mailbox.datesArrivals;
  const keyOf = ({ id, revision }: ItemRef): string => (mailbox.datesArrivals ? revision : id);
  // IMAP dates mail to the second, so what came just after turning on can seem to have come before.
  const since = nextSecond(watch.since) - SECOND;
  const windowFrom = (after: number): number => (anyAge ? after : after || since - DAY);
  if (saved === undefined) {
    const start = anyAge ? 0 : await lastMailBefore(mailbox, since, watch);
    const listed = await list(mailbox, query, watch, windowFrom(start), anyAge ? undefined : since + SECOND);
    const after = anyAge ? ((await cutAt(listed, mailbox, watch)) ?? 0) : start;
    return { events: [], cursor: { after, known: listed.map(keyOf) }, ...(anyAge && after > 0 && OUT_OF_SIGHT) };
  }

  const cursor = cursorSchema.parse(saved);
  const { after, backlog } = cursor;
  let { newest } = cursor;
  const known = new Set(cursor.known);
  const listed = await list(mailbox, query, watch, windowFrom(after), backlog?.before);
  const events: SourceEvent[] = [];
  let reads = 0;
  // A label lands on every message of a thread at once, and is one happening.
  for (const message of label ? listed : listed.toReversed()) {
    if (known.has(keyOf(message))) continue;
    if (!label || !events.some(({ item }) => item.id === message.id)) {
      if (reads++ >= MAX_READS_PER_POLL) continue;
      const item = await readOnce(mailbox, message, watch.signal);
      const ownLabel = item && label && { mark: labelMark(item.id, label), at: Date.parse(asText(item.received_at)) };
      newest = Math.max(newest, Date.parse(asText(item?.received_at)) || 0);
      if (item) events.push({ key: keyOf(message), item: await withCorrespondent(item, mailbox, watch), ...ownLabel });
    }
    known.add(keyOf(message));
  }
  if (reads > MAX_READS_PER_POLL)
    return { events, cursor: { after, newest, known: [...known], ...(backlog && { backlog }) }, more: true };

  const cut = await cutAt(listed, mailbox, watch);
  if (anyAge) {
    const firstCut = after === 0 && cut !== undefined;
    return { events, cursor: { after: cut ?? after, known: listed.map(keyOf) }, ...(firstCut && OUT_OF_SIGHT) };
  }
  const began = backlog?.began ?? watch.now;
  if (cut !== undefined) {
    const before = Math.min(cut, (backlog?.before ?? Number.POSITIVE_INFINITY) - SECOND);
    return { events, cursor: { after, newest, known: [...known], backlog: { before, began } }, more: true };
  }
  const passed = Math.min(began - OVERLAP_MS, backlog ? nextSecond(newest) : newest - OVERLAP_MS);
  return {
    events,
    cursor: { after: Math.max(after, passed), newest, known: backlog ? [...known] : listed.map(keyOf) },
  };
}
