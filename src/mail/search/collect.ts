import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import type { JsonObject } from "../../common/json.js";
import { wholeTextOf, withoutWholeText } from "../../common/long-text.js";
import { heapShare, MB } from "../../common/size.js";
import { count } from "../../common/words.js";
import type { Call, Taken } from "../../workflow/catalog/action.js";
import { type Item, type ItemRef, itemKey } from "../../workflow/item.js";
import { withCorrespondent } from "../judging/correspondents.js";
import { mailItem } from "../mail-item.js";
import type { Mailbox, Search } from "../mailbox.js";
import { type Term, wantedTerms } from "./query.js";

const MAX_MESSAGES_SCANNED = 100_000;
/** Half of what one step may give. A search that has read this much long mail leaves the rest, as at its limit. */
const MAX_WHOLE_BYTES = Math.min(32 * MB, heapShare(32));
const READS_AT_ONCE = 4;

export interface Collected {
  items: Item[];
  /** How many more threads the limit kept out, of those that had been listed by then. */
  left: number;
  /** Matching mail that an earlier run is still asking about. */
  waiting: Taken[];
}

export const leftFields = {
  more: z.boolean().optional(),
  left: z.int().optional().describe("with `more`, at least this many threads were not read"),
};

export function leftOutput({ left }: Collected): JsonObject {
  return left > 0 ? { more: true, left } : {};
}

export function describeCut({ count: read, left }: JsonObject): string {
  return `I read only ${count(Number(read), "mail")}, and left out at least ${left} more. Narrow the search, or raise its limit.`;
}

export function describeRest({ left }: JsonObject): string {
  return `At least ${count(Number(left), "more mail is", "more mails are")} left`;
}

function isOwnMail(term: Term): boolean {
  if (term.kind === "folder") return term.folder === "sent" || term.folder === "drafts";
  return term.kind === "from" && term.value.toLowerCase() === "me";
}

function byThread(messages: ItemRef[]): ItemRef[][] {
  const threads = new Map<string, ItemRef[]>();
  for (const message of messages) threads.set(message.id, [...(threads.get(message.id) ?? []), message]);
  return [...threads.values()];
}

/** The newest matching threads that this workflow has not taken. Taken ones are passed over without being read. */
export async function collectThreads(
  mailbox: Mailbox,
  search: Search,
  limit: number,
  call: Call,
  wanted: (message: ItemRef) => boolean = () => true,
  keeps: (item: Item) => Promise<boolean> = async () => true,
): Promise<Collected> {
  const ownAddress = await mailbox.address(call.signal);
  const keepsOutgoing = wantedTerms(search.query).some(isOwnMail);
  const items: Item[] = [];
  const waiting: Taken[] = [];
  const settled = new Set<string>();
  let scanned = 0;
  let wholeBytes = 0;

  async function newestIncoming(thread: ItemRef[], taken: Map<string, Taken>): Promise<Item[]> {
    for (const message of thread) {
      const isTaken = taken.has(itemKey(message));
      const stored = isTaken ? undefined : await mailbox.read(message, call.signal);
      if (!isTaken && (!stored || (stored.outgoing && !keepsOutgoing))) continue;
      settled.add(message.id);
      if (!stored) return [];
      const read = await mailItem(message, stored, ownAddress, (to) => mailbox.hasWrittenTo(to, call.signal));
      const item = await withCorrespondent(read, mailbox, call);
      if (!(await keeps(item))) return [];
      if (!call.testsText) return [withoutWholeText(item)];
      wholeBytes += Buffer.byteLength(wholeTextOf(item) ?? "");
      return [item];
    }
    return [];
  }

  for await (const page of mailbox.list(search)) {
    scanned += page.length;
    if (scanned > MAX_MESSAGES_SCANNED) {
      const most = count(MAX_MESSAGES_SCANNED, "mail");
      throw new ActionError("refused", `The search matches over ${most}. Narrow it, for example with newer_than:30d.`);
    }
    const threads = byThread(page.filter((message) => !settled.has(message.id) && wanted(message)));
    const taken = await call.taken(threads.flat());
    const unread: ItemRef[][] = [];
    for (const earlier of taken.values()) if (earlier.waiting) waiting.push(earlier);
    for (const thread of threads) {
      const [newest] = thread;
      if (newest && taken.has(itemKey(newest))) settled.add(newest.id);
      else unread.push(thread);
    }
    while (unread.length > 0) {
      if (items.length === limit || wholeBytes > MAX_WHOLE_BYTES) return { items, left: unread.length, waiting };
      const batch = unread.splice(0, Math.min(READS_AT_ONCE, limit - items.length));
      items.push(...(await Promise.all(batch.map((thread) => newestIncoming(thread, taken)))).flat());
    }
  }
  return { items, left: 0, waiting };
}
