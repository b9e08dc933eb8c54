import type { CopyResponseObject, SearchObject } from "imapflow";
import { DAY } from "../../../common/duration.js";
import { enter } from "../filing/filing.js";
import type { Folder } from "../folders.js";
import { inChunks, type Link } from "../link.js";
import { clueIn, STAMP_QUERY, type Stamp, stampOf } from "../stamp.js";
import { around, type Span } from "./spans.js";

const MAX_READ_AHEAD = 2000;
/** How many of its newest messages are read when a folder is first opened. */
const AT_FIRST = { inbox: 200, other: 10 };
const MAX_FOUND = 5000;
const THREADS_AT_ONCE = 10;

function searchFor(threadId: string): SearchObject[] {
  const clue = clueIn(threadId);
  if (!clue) return [];
  if ("receivedAt" in clue) return [around({ after: clue.receivedAt, before: clue.receivedAt })];
  return ["message-id", "references", "in-reply-to"].map((name) => ({ header: { [name]: clue.messageId } }));
}

/**
 * Which message each UID of a folder is, for the part that has been looked at. A server finds a thread by reading
 * every header, so this keeps the cost of an action from growing with the mailbox. It may name messages that are gone.
 */
export class FolderIndex {
  private readonly byUid = new Map<number, Stamp>();
  private readonly byThread = new Map<string, Stamp[]>();
  /** Threads that the server has been asked for. */
  private readonly searched = new Set<string>();
  private validity: bigint | undefined;
  /** Every message from this UID on is read when the folder is next opened. */
  private uidNext = 1;
  /** Every message that arrived at or after this time is here. */
  private since = Number.POSITIVE_INFINITY;
  private tooManySince = Number.NEGATIVE_INFINITY;
  /** Errand has put something there since, and does not know under which UID. */
  private isBehind = false;

  constructor(private readonly ownAddress: string) {}

  get size(): number {
    return this.byUid.size + this.searched.size;
  }

  /** Whether nothing had been added when the folders were listed, so that there is no need to open it. */
  isLevelWith({ status, role }: Folder): boolean {
    if (role === "inbox" || this.isBehind || !status?.uidNext) return false;
    return status.uidValidity === this.validity && status.uidNext <= this.uidNext;
  }

  async open(link: Link, folder: Folder): Promise<void> {
    const wasIn = link.isIn(folder.path);
    const { uidValidity, uidNext, exists } = await link.select(folder.path);
    await enter(link, folder);
    const isSame = uidValidity === this.validity;
    const mayHaveMore = isSame && exists > 0 && (wasIn || uidNext !== this.uidNext);
    const last = mayHaveMore ? await link.search({ uid: `${this.uidNext}:*` }) : [];
    let added = last.filter((uid) => uid >= this.uidNext);
    if (!isSame || added.length > MAX_READ_AHEAD) {
      for (const known of [this.byUid, this.byThread, this.searched]) known.clear();
      this.validity = undefined;
      this.uidNext = 1;
      const most = folder.role === "inbox" ? AT_FIRST.inbox : AT_FIRST.other;
      this.since = exists <= most ? 0 : Number.POSITIVE_INFINITY;
      this.tooManySince = Number.NEGATIVE_INFINITY;
      added = await link.newest(most);
    }
    await this.stamps(link, added);
    this.validity = uidValidity;
    this.uidNext = Math.max(this.uidNext, wasIn ? 0 : uidNext || 0, (added.at(-1) ?? 0) + 1);
    this.isBehind = false;
  }

  /** Notes where `put` says that the message went, which saves opening this folder after every move. */
  async receive(message: Stamp, put: () => Promise<CopyResponseObject>): Promise<void> {
    const wasBehind = this.isBehind;
    this.isBehind = true;
    const { uidValidity, uidMap } = await put();
    if (uidValidity !== this.validity || uidMap?.get(message.uid) !== this.uidNext) return;
    const { id, revision, own, receivedAt, size, fromOwner, delivered, byErrand } = message;
    this.add({ id, revision, own, receivedAt, size, fromOwner, delivered, byErrand, uid: this.uidNext++ });
    this.isBehind = wasBehind;
  }

  known(uid: number): Stamp | undefined {
    return this.byUid.get(uid);
  }

  /** The folder must be open. */
  async stamps(link: Link, uids: number[]): Promise<Stamp[]> {
    const unknown = uids.filter((uid) => !this.byUid.has(uid));
    for (const row of await link.fetch(unknown, STAMP_QUERY)) {
      if (row.headers) this.add(stampOf(row, this.ownAddress));
    }
    return uids.flatMap((uid) => this.byUid.get(uid) ?? []);
  }

  thread(id: string): Stamp[] {
    return this.byThread.get(id) ?? [];
  }

  forget({ uid, id }: Stamp): void {
    const rest = this.thread(id).filter((stamp) => stamp.uid !== uid);
    this.byUid.delete(uid);
    if (rest.length > 0) this.byThread.set(id, rest);
    else this.byThread.delete(id);
  }

  /** Undefined unless all of that span is known. */
  within({ after, before }: Span): Stamp[] | undefined {
    if (after < this.since) return undefined;
    return [...this.byUid.values()].filter(({ receivedAt }) => receivedAt >= after && receivedAt < before);
  }

  /** Reads all that arrived since then, unless that is too much. */
  async reachBack(link: Link, time: number): Promise<void> {
    if (time >= this.since || time <= Math.max(0, this.tooManySince)) return;
    // Further than asked, since the next thread is often a little older.
    const after = time - DAY;
    const uids = await link.search(around({ after, before: Number.POSITIVE_INFINITY }));
    if (uids.filter((uid) => !this.byUid.has(uid)).length > MAX_READ_AHEAD) this.tooManySince = time;
    else this.since = await this.stamps(link, uids).then(() => after);
  }

  /** `began` is a time before the thread's first message, or 0. */
  hasAllOf(id: string, began: number): boolean {
    return began >= this.since || this.searched.has(id);
  }

  async complete(link: Link, threads: Map<string, number>): Promise<void> {
    const lacking = (): [string, number][] => [...threads].filter(([id, began]) => !this.hasAllOf(id, began));
    for (const [, began] of lacking().sort(([, a], [, b]) => a - b)) await this.reachBack(link, began);
    const ids = lacking().map(([id]) => id);
    for (const chunk of inChunks(ids, THREADS_AT_ONCE)) {
      const asked = [...new Set([...chunk, ...this.likelyNext()])].slice(0, THREADS_AT_ONCE);
      const or = asked.flatMap(searchFor);
      if (or.length > 0) await this.stamps(link, (await link.search({ or })).slice(-MAX_FOUND));
      for (const id of asked) this.searched.add(id);
    }
  }

  /** The newest replies whose beginning is not here. Ten threads take a server little longer to find than one. */
  private likelyNext(): string[] {
    const isOpen = ({ id, own }: Stamp): boolean =>
      id !== own && !this.searched.has(id) && !this.thread(id).some((stamp) => stamp.own === id);
    const replies = [...this.byUid.values()].filter(isOpen);
    return replies.sort((a, b) => b.uid - a.uid).map(({ id }) => id);
  }

  private add(stamp: Stamp): void {
    if (this.byUid.has(stamp.uid)) return;
    this.byUid.set(stamp.uid, stamp);
    this.byThread.set(stamp.id, [...this.thread(stamp.id), stamp]);
  }
}
