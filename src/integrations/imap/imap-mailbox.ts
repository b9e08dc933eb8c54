import { LRUCache } from "lru-cache";
import { MINUTE } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import type {
  Bin,
  Discarded,
  Draft,
  Mailbox,
  PastMail,
  Period,
  RawMail,
  Search,
  Sent,
  StoredMail,
  ThreadState,
} from "../../mail/mailbox.js";
import type { Guard } from "../../net/client.js";
import type { ItemRef } from "../../workflow/item.js";
import { discard, restore } from "./filing/bins.js";
import { type Copy, enter, type Filing, facesOf, has, inEachFolder, isKept, type Reach } from "./filing/filing.js";
import { FolderFiling } from "./filing/folder-filing.js";
import { allMailOf, GmailFiling } from "./filing/gmail-filing.js";
import { Folders } from "./folders.js";
import { Idler } from "./idle.js";
import { limitsOf } from "./limits.js";
import type { Link } from "./link.js";
import { OwnMail } from "./own-mail.js";
import { listPast, readPast } from "./past.js";
import { inPages } from "./search/spans.js";
import { Session } from "./session.js";
import type { ImapAccount, LabelKind } from "./settings.js";

const MARKS = new Map([
  ["STARRED", { flag: "\\Flagged", means: true }],
  ["UNREAD", { flag: "\\Seen", means: false }],
]);

type Signal = AbortSignal | undefined;
type Look = { reach: Reach; suffices?(copy: Copy): boolean };

const isThere = (copy: Copy): boolean => !has(copy, "\\Deleted");
const isIncoming = (copy: Copy): boolean => isKept(copy) && !copy.outgoing;
const isInInbox = (copy: Copy): boolean => isKept(copy) && copy.place === "inbox";

function stateOf(id: string, thread: Copy[]): ThreadState {
  const kept = thread.filter(isKept);
  const last = kept.at(-1);
  // A note to self is sent too, and answers nothing.
  const isNote = kept.every(({ own }) => own === last?.own) && kept.some(isIncoming);
  const answered = last !== undefined && ((last.sent && !isNote) || has(last, "\\Answered"));
  return { id, inInbox: kept.some(isInInbox), answered, gone: !last };
}

/** One account, for as long as it is in use. */
export class ImapMailbox implements Mailbox {
  readonly maxResults = 1000;
  readonly datesArrivals = true;
  readonly identity = this;
  private readonly session: Session;
  private readonly own: OwnMail;
  private readonly idler: Idler;
  private readonly correspondents = new LRUCache<string, boolean>({ max: 1000, ttl: MINUTE });
  private chosen: Filing | undefined;

  constructor(guard: Guard, account: ImapAccount) {
    this.session = new Session(guard, account);
    this.own = new OwnMail(this.session);
    this.idler = new Idler(this.session);
  }

  get cannot(): Record<string, string> {
    return limitsOf(this.session.account).cannot ?? {};
  }

  get isListening(): boolean {
    return this.idler.isListening;
  }

  /** The same servers, with perhaps a newer credential. */
  use(account: ImapAccount): void {
    this.session.account = account;
  }

  close(): void {
    this.idler.stop();
    this.session.close();
  }

  onArrival(arrived: () => void, signal: AbortSignal): void {
    this.idler.listen(arrived, signal);
  }

  /** Signs in afresh, since an open connection outlives a changed password. It says what a label is here. */
  async probe(): Promise<LabelKind> {
    return this.session.afresh(async (link) => {
      await link.select("INBOX");
      if (link.can("X-GM-EXT-1")) return allMailOf(await Folders.of(link, "fresh")) && "gmail";
      return this.session.account.labels === "keywords" && link.keepsKeywords ? "keywords" : "folders";
    });
  }

  async address(): Promise<string> {
    return this.session.account.address.toLowerCase();
  }

  displayName(signal: AbortSignal): Promise<string | undefined> {
    return this.own.displayName(signal);
  }

  async hasWrittenTo(address: string, signal: AbortSignal): Promise<boolean> {
    const known = this.correspondents.get(address);
    const answer = known ?? (await this.own.hasWrittenTo(address, signal));
    if (known === undefined) this.correspondents.set(address, answer);
    return answer;
  }

  async *list(search: Search): AsyncIterable<ItemRef[]> {
    const filing = await this.session.run(search.signal, async (link) => this.filingFor(link));
    this.idler.resume();
    await this.own.fileSent();
    yield* inPages(filing.list(search));
  }

  read({ id, revision }: ItemRef, signal: AbortSignal): Promise<StoredMail | undefined> {
    const isIt = (copy: Copy): boolean => copy.revision === revision && isThere(copy);
    const open = async (link: Link, thread: Copy[], filing: Filing): Promise<StoredMail | undefined> => {
      const copies = thread.filter(isIt);
      const copy = copies.find(isInInbox) ?? copies.find(isIncoming) ?? copies[0];
      if (!copy) return undefined;
      const { receivedAt, outgoing, sent } = copy;
      return { ...(await this.sourceOf(link, copy)), receivedAt, outgoing, sent, url: filing.urlOf(id) };
    };
    // Only a copy in Sent shows that mail in the owner's name is really theirs.
    const suffices = (copy: Copy): boolean => isIt(copy) && (copy.sent || !copy.fromOwner);
    return this.onThread(id, signal, open, { reach: "seen", suffices });
  }

  listPast(period: Period, most: number, signal: AbortSignal): Promise<string[]> {
    return this.session.run(signal, (link) => listPast(link, period, most));
  }

  readPast(places: string[], signal: AbortSignal): Promise<PastMail[]> {
    return this.session.run(signal, (link) => readPast(link, places));
  }

  lastIncoming(id: string, signal: AbortSignal): Promise<RawMail | undefined> {
    return this.onThread(id, signal, async (link, thread) => {
      const last = thread.findLast(isIncoming);
      return last && this.sourceOf(link, last, true);
    });
  }

  async *incoming(id: string, revision: string | undefined, signal: AbortSignal): AsyncIterable<StoredMail> {
    const thread = revision ? [] : await this.onThread(id, signal, async (_link, copies) => copies);
    const revisions = revision ? [revision] : thread.filter(isIncoming).map((copy) => copy.revision);
    for (const each of new Set(revisions.reverse())) {
      const stored = await this.read({ id, revision: each }, signal);
      if (stored) yield stored;
    }
  }

  newestInInbox({ id }: ItemRef, receivedAt: number, signal: AbortSignal): Promise<string | undefined> {
    const isSince = (copy: Copy): boolean => isInInbox(copy) && copy.receivedAt >= receivedAt;
    return this.onThread(id, signal, async (_link, thread) => thread.findLast(isSince)?.revision, { reach: "inbox" });
  }

  threadState(ids: string[], signal: AbortSignal): Promise<ThreadState[]> {
    return this.session.run(signal, async (link) => {
      const filing = this.filingFor(link);
      const first = await filing.threads(link, ids, "all");
      const missing = ids.filter((id) => !first.get(id)?.some(isKept));
      // One that was being moved may have been in neither folder when each was looked at.
      const second = missing.length > 0 ? await filing.threads(link, missing, "all") : first;
      return ids.map((id) => stateOf(id, second.get(id) ?? first.get(id) ?? []));
    });
  }

  archive(id: string, signal: AbortSignal): Promise<boolean> {
    const look: Look = { reach: "twins", suffices: isInInbox };
    return this.change(id, signal, (link, thread, filing) => filing.archive(link, thread), look);
  }

  async unarchive(id: string): Promise<void> {
    const found = await this.change(id, undefined, (link, thread, filing) => filing.unarchive(link, thread));
    if (!found) throw new ActionError("refused", "That mail has been deleted, so it cannot go back to the inbox.");
  }

  discard(id: string, bin: Bin, upTo: number, signal: AbortSignal): Promise<Discarded[] | undefined> {
    const discarded: Discarded[] = [];
    return this.session.run(signal, (link) => discard(link, this.filingFor(link), { id, bin, upTo }, discarded));
  }

  restore(id: string, bin: Bin, discarded: Discarded[]): Promise<void> {
    return this.session.run(undefined, (link) => restore(link, this.filingFor(link), id, bin, discarded));
  }

  hasLabel(id: string, name: string, signal: AbortSignal): Promise<boolean> {
    const mark = MARKS.get(name);
    return this.onThread(id, signal, async (link, thread, filing) =>
      mark ? facesOf(thread).some((copy) => has(copy, mark.flag) === mark.means) : filing.hasLabel(link, thread, name),
    );
  }

  setLabel(id: string, name: string, on: boolean, signal?: AbortSignal): Promise<boolean> {
    const mark = MARKS.get(name);
    return this.change(id, signal, (link, thread, filing) => {
      if (!mark) return filing.setLabel(link, thread, name, on);
      return inEachFolder(link, facesOf(thread), (uids) => link.store(uids, [mark.flag], on === mark.means));
    });
  }

  labelNamed(name: string): Promise<string | undefined> {
    return this.session.run(undefined, (link) => this.filingFor(link).labelNamed(link, name));
  }

  async send(raw: Buffer, threadId: string | undefined, signal: AbortSignal): Promise<Sent> {
    const id = await this.own.send(raw, signal);
    this.correspondents.clear();
    if (!threadId) return { threadId: id, url: null };
    const markAnswered = (link: Link, thread: Copy[]): Promise<void> => {
      const last = thread.findLast((copy) => isIncoming(copy) && !copy.sent);
      return inEachFolder(link, last ? [last] : [], (uids) => link.store(uids, ["\\Answered"], true));
    };
    // The mail has left, whatever becomes of the mark.
    await this.change(threadId, undefined, markAnswered).catch(() => {});
    return { threadId, url: this.chosen?.urlOf(threadId) ?? null };
  }

  keepSent(raw: Buffer, signal: AbortSignal): Promise<void> {
    return this.own.keepSent(raw, signal);
  }

  async saveDraft(raw: Buffer, threadId: string | undefined, signal: AbortSignal): Promise<Draft> {
    return { ...(await this.own.saveDraft(raw, signal)), url: (threadId && this.chosen?.urlOf(threadId)) || null };
  }

  draftVersion(id: string): Promise<string | undefined> {
    return this.own.draftVersion(id);
  }

  deleteDraft(id: string): Promise<void> {
    return this.own.deleteDraft(id);
  }

  private filingFor(link: Link): Filing {
    this.chosen ??= link.can("X-GM-EXT-1") ? new GmailFiling(this.session) : new FolderFiling(this.session);
    return this.chosen;
  }

  /** Looks everywhere if the first look finds no copy that `suffices`, also since the mail may have been on the move. */
  private onThread<Result>(
    id: string,
    signal: Signal,
    work: (link: Link, thread: Copy[], filing: Filing) => Promise<Result>,
    { reach, suffices }: Look = { reach: "all", suffices: isKept },
  ): Promise<Result> {
    return this.session.run(signal, async (link) => {
      const filing = this.filingFor(link);
      const look = async (far: Reach): Promise<Copy[]> => (await filing.threads(link, [id], far)).get(id) ?? [];
      const first = await look(reach);
      return work(link, !suffices || first.some(suffices) ? first : await look("all"), filing);
    });
  }

  /** False when the thread no longer exists. */
  private change(
    id: string,
    signal: Signal,
    work: (link: Link, thread: Copy[], filing: Filing) => Promise<void>,
    look?: Look,
  ): Promise<boolean> {
    const ifKept = async (link: Link, thread: Copy[], filing: Filing): Promise<boolean> => {
      if (!thread.some(isKept)) return false;
      await work(link, thread, filing);
      return true;
    };
    return this.onThread(id, signal, ifKept, look);
  }

  private async sourceOf(link: Link, copy: Copy, headersOnly = false): Promise<RawMail> {
    await enter(link, copy.folder);
    const source = await link.source(copy, headersOnly);
    if (!source) throw new Error("The message has been moved, and must be looked for again.");
    return source;
  }
}
