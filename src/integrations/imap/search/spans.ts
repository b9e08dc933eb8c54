import type { SearchObject } from "imapflow";
import { DAY } from "../../../common/duration.js";
import { PAGE_SIZE } from "../../../mail/mailbox.js";
import type { ItemRef } from "../../../workflow/item.js";

const MAX_AT_ONCE = 2000;
const SHORTEST_MS = 2 * DAY;
const GROWTH = 4;

/** From `after`, up to but not including `before`. */
export interface Span {
  after: number;
  before: number;
}

/** SEARCH knows only whole days, in a zone of the server's choosing. So this finds a little more than the span. */
export function around({ after, before }: Span): SearchObject {
  return {
    ...(after > DAY && { since: new Date(after - DAY) }),
    ...(Number.isFinite(before) && { before: new Date(Math.max(before, 0) + DAY) }),
  };
}

/** UIDs are not in order of date. So a large search is made a span at a time, newest first, for as long as it is read. */
export async function* bySpans<Found extends { uids: number[] }>(
  whole: Span,
  now: number,
  search: (span: Span) => Promise<Found[]>,
): AsyncIterable<[Span, Found[]]> {
  const sizeOf = (found: Found[]): number => found.reduce((sum, { uids }) => sum + uids.length, 0);
  const everything = await search(whole);
  if (sizeOf(everything) <= MAX_AT_ONCE) return yield [whole, everything];
  for (let { before } = whole, length = SHORTEST_MS; before > whole.after; ) {
    const span = { after: Math.max(whole.after, Math.min(before, now) - length), before };
    const found = await search(span);
    if (sizeOf(found) > MAX_AT_ONCE && length > SHORTEST_MS) {
      length /= GROWTH;
      continue;
    }
    yield [span, found];
    before = span.after;
    if (sizeOf(found) < MAX_AT_ONCE / GROWTH) length *= GROWTH;
  }
}

/** Every page but the last is full, which is how a reader tells that there may be more. */
export async function* inPages(messages: AsyncIterable<ItemRef>): AsyncIterable<ItemRef[]> {
  let page: ItemRef[] = [];
  for await (const { id, revision } of messages) {
    if (page.push({ id, revision }) < PAGE_SIZE) continue;
    yield page;
    page = [];
  }
  if (page.length > 0) yield page;
}
