import type { gmail_v1 } from "googleapis/build/src/apis/gmail/index.js";
import { SECOND } from "../../../common/duration.js";
import { ActionError } from "../../../common/errors.js";
import {
  type Bin,
  type Discarded,
  type Draft,
  MAX_MAIL_BYTES,
  type Mailbox,
  NOT_IN_BIN,
  PAGE_SIZE,
  type PastMail,
  type Period,
  type RawMail,
  type Search,
  type Sent,
  type StoredMail,
  type ThreadState,
  TOO_LARGE,
} from "../../../mail/mailbox.js";
import { parseMail } from "../../../mail/parse.js";
import { term } from "../../../mail/search/narrowing.js";
import { parseQuery } from "../../../mail/search/query.js";
import { ARCHIVED_LABEL, orArchived } from "../../../mail/thread-input.js";
import type { ItemRef } from "../../../workflow/item.js";
import type { GoogleAccount } from "../accounts.js";
import { unlessGone } from "../errors.js";
import { ReplyTooLarge, type Send } from "../session.js";
import { GMAIL, GmailCalls, type Message, UNITS, userId } from "./calls.js";
import { searchesOf } from "./filters.js";
import { stateOf, surelyWaiting } from "./thread-state.js";

/** Larger mail, such as a forward with files, goes as an upload, which Google allows to be far bigger than JSON. */
const MAX_INLINE_BYTES = 1024 * 1024;
/** Mail that the owner sends to themselves is in the inbox too, and counts as incoming. */
function isOutgoing({ labelIds }: Message): boolean {
  const labels = new Set(labelIds);
  return labels.has("DRAFT") || (labels.has("SENT") && !labels.has("INBOX"));
}

function headersOf({ payload }: Message): Buffer {
  const lines = (payload?.headers ?? []).map(({ name, value }) => `${name}: ${value?.replace(/[\r\n]+/g, " ")}\r\n`);
  return Buffer.from(`${lines.join("")}\r\n`);
}

export async function openGmail(account: GoogleAccount): Promise<Mailbox> {
  const { gmail } = await import("googleapis/build/src/apis/gmail/index.js");
  return new GmailMailbox(account, gmail("v1").users);
}

class GmailMailbox implements Mailbox {
  /** Reading this many takes under two minutes of quota. */
  readonly maxResults = 500;
  readonly datesArrivals = true;
  /** A third of the quota. */
  readonly pastPerMinute = 100;
  readonly identity: object;
  private readonly gmail: GmailCalls;
  private readonly correspondents = new Map<string, Promise<boolean>>();

  constructor(
    private readonly account: GoogleAccount,
    private readonly api: gmail_v1.Resource$Users,
  ) {
    this.gmail = new GmailCalls(account, api);
    this.identity = account.session;
  }

  probe(): Promise<unknown> {
    return this.account.session.probe(GMAIL.title, () =>
      this.gmail.request(UNITS.lookUp, undefined, (options) => this.api.getProfile({ userId }, options)),
    );
  }

  address(signal: AbortSignal): Promise<string | null> {
    return this.gmail.address(signal);
  }

  /** Gmail sends From as it is given. An account that uses its Google profile's name has none in its settings. */
  async displayName(signal: AbortSignal): Promise<string | undefined> {
    const list: Send<gmail_v1.Schema$ListSendAsResponse> = (options) =>
      this.api.settings.sendAs.list({ userId }, options);
    const { sendAs } = await this.gmail.request(UNITS.lookUp, signal, list);
    const named = sendAs?.find(({ isPrimary }) => isPrimary)?.displayName;
    if (named) return named;
    const own = await this.address(signal);
    const id = own && (await this.gmail.newest(`in:sent ${term("from", own)}`, signal));
    if (!id) return undefined;
    const params = { userId, id, format: "metadata" };
    const sent = await unlessGone(
      this.gmail.request(UNITS.getMessage, signal, (options) => this.api.messages.get(params, options)),
    );
    const mail = sent && (await parseMail({ raw: headersOf(sent) }));
    // A site that sends through the account writes a name of its own.
    const isOwn = mail?.replyTo.every(({ address }) => address.toLowerCase() === own);
    return (isOwn && mail?.from[0]?.name) || undefined;
  }

  hasWrittenTo(address: string, signal: AbortSignal): Promise<boolean> {
    const query = `in:sent ${term("to", address)} OR ${term("cc", address)}`;
    const known = this.correspondents.get(address) ?? this.gmail.newest(query, signal).then(Boolean);
    this.correspondents.set(address, known);
    return known;
  }

  /** The search goes as it was written, so that Gmail also follows the operators that only it knows. */
  async *list({ query, after, before, alsoArchived, signal }: Omit<Search, "now">): AsyncIterable<ItemRef[]> {
    const wanted = alsoArchived ? orArchived(query.written) : query.written;
    // Seconds, because a date would mean midnight in California.
    const bounds = Object.entries({ after, before }).flatMap(([side, at]) =>
      at === undefined ? [] : `${side}:${Math.floor(at / SECOND)}`,
    );
    const q = [...bounds, wanted].join(" ");
    let pageToken: string | undefined;
    do {
      const params = { userId, q, pageToken, maxResults: PAGE_SIZE };
      const page = await this.gmail.request(UNITS.list, signal, (options) => this.api.messages.list(params, options));
      yield (page.messages ?? []).flatMap(({ id, threadId }) => (id && threadId ? { id: threadId, revision: id } : []));
      pageToken = page.nextPageToken ?? undefined;
    } while (pageToken);
  }

  async read({ id, revision }: ItemRef, signal: AbortSignal): Promise<StoredMail | undefined> {
    const maxContentLength = Math.ceil((MAX_MAIL_BYTES * 4) / 3);
    const get = (format: string): Promise<Message | undefined> =>
      unlessGone(
        this.gmail.request(UNITS.getMessage, signal, (options) =>
          this.api.messages.get({ userId, id: revision, format }, { ...options, maxContentLength }),
        ),
      );
    let problem: string | undefined;
    const message = await get("raw").catch((error: unknown) => {
      if (!(error instanceof ReplyTooLarge)) throw error;
      problem = TOO_LARGE;
      return get("metadata");
    });
    if (!message) return undefined;
    const raw = problem ? headersOf(message) : Buffer.from(message.raw ?? "", "base64url");
    const receivedAt = Number(message.internalDate);
    // The link names the account, or it would open in whichever one the browser signed in to first.
    await this.address(signal);
    const sent = message.labelIds?.includes("SENT") === true;
    return { raw, problem, receivedAt, outgoing: isOutgoing(message), sent, url: this.gmail.link(`all/${id}`) };
  }

  async listPast(period: Period, most: number, signal: AbortSignal): Promise<string[]> {
    const ids: string[] = [];
    for await (const page of this.list({ query: parseQuery("-in:sent -in:drafts"), ...period, signal }))
      if (ids.push(...page.map(({ revision }) => revision)) >= most) break;
    return ids.slice(0, most);
  }

  async readPast(ids: string[], signal: AbortSignal): Promise<PastMail[]> {
    const { labels } = await this.gmail.request(UNITS.lookUp, signal, (options) =>
      this.api.labels.list({ userId }, options),
    );
    const own = (labels ?? []).filter(({ type }) => type === "user");
    const mails: PastMail[] = [];
    for (const id of ids) {
      const get: Send<Message> = (options) => this.api.messages.get({ userId, id, format: "metadata" }, options);
      const message = await unlessGone(this.gmail.request(UNITS.getMessage, signal, get));
      const carried = new Set(message?.labelIds);
      if (!message?.threadId || carried.has("TRASH") || carried.has("SPAM")) continue;
      mails.push({
        id: message.threadId,
        headers: headersOf(message),
        inInbox: carried.has("INBOX"),
        read: !carried.has("UNREAD"),
        starred: carried.has("STARRED"),
        answered: false,
        labels: own.flatMap((label) => (label.id && label.name && carried.has(label.id) ? label.name : [])),
      });
    }
    return mails;
  }

  /** The permission to read mail covers this. With no filters, Gmail sends no body. */
  async filters(signal: AbortSignal): Promise<string[]> {
    const list: Send<gmail_v1.Schema$ListFiltersResponse | undefined> = (options) =>
      this.api.settings.filters.list({ userId }, options);
    return searchesOf((await this.gmail.request(UNITS.lookUp, signal, list))?.filter ?? []);
  }

  async lastIncoming(id: string, signal: AbortSignal): Promise<RawMail | undefined> {
    const message = (await this.gmail.thread(id, "metadata", signal)).findLast((candidate) => !isOutgoing(candidate));
    return message && { raw: headersOf(message) };
  }

  async *incoming(id: string, revision: string | undefined, signal: AbortSignal): AsyncIterable<StoredMail> {
    const messages = revision ? [{ id: revision }] : await this.gmail.thread(id, "minimal", signal);
    for (const message of messages.filter((candidate) => !isOutgoing(candidate)).reverse()) {
      const stored = message.id && (await this.read({ id, revision: message.id }, signal));
      if (stored) yield stored;
    }
  }

  async threadState(ids: string[], signal: AbortSignal): Promise<ThreadState[]> {
    const waiting = await surelyWaiting(ids, (query) =>
      this.list({ query: parseQuery(query), after: undefined, signal }),
    );
    const states: ThreadState[] = [];
    for (const id of ids) {
      if (waiting.has(id)) states.push({ id, inInbox: true, answered: false, gone: false });
      else states.push(stateOf(id, await this.gmail.thread(id, "minimal", signal)));
    }
    return states;
  }

  async labelNamed(name: string): Promise<string | undefined> {
    return (await this.gmail.findLabel(name, undefined))?.name ?? undefined;
  }

  async setLabel(id: string, name: string, on: boolean, signal?: AbortSignal): Promise<boolean> {
    if (on) return this.gmail.relabel(id, { addLabelIds: [await this.gmail.ensureLabel(name, signal)] }, signal);
    const label = (await this.gmail.findLabel(name, signal))?.id;
    if (!label) return (await this.gmail.thread(id, "minimal", signal)).length > 0;
    return this.gmail.relabel(id, { removeLabelIds: [label] }, signal);
  }

  async send(raw: Buffer, threadId: string | undefined, signal: AbortSignal): Promise<Sent> {
    const params =
      raw.length > MAX_INLINE_BYTES && !threadId
        ? { userId, media: { mimeType: "message/rfc822", body: raw } }
        : { userId, requestBody: { raw: raw.toString("base64url"), threadId } };
    const sent = await unlessGone(
      this.gmail.request(UNITS.send, signal, (options) => this.api.messages.send(params, options)),
    );
    if (!sent) throw new ActionError("refused", "That mail has been deleted, so there is nothing to reply to.");
    if (!sent.threadId) throw new ActionError("uncertain", "Gmail did not confirm that it sent the mail.");
    return { threadId: sent.threadId, url: this.gmail.link(`all/${sent.threadId}`) };
  }

  /** A search costs an eighth of reading the thread. */
  async newestInInbox({ id }: ItemRef, receivedAt: number, signal: AbortSignal): Promise<string | undefined> {
    for await (const page of this.list({ query: parseQuery("in:inbox"), after: receivedAt, signal })) {
      const newest = page.find((message) => message.id === id);
      if (newest) return newest.revision;
    }
    return undefined;
  }

  async hasLabel(id: string, name: string, signal: AbortSignal): Promise<boolean> {
    const label = (await this.gmail.findLabel(name, signal))?.id;
    if (!label) return false;
    return (await this.gmail.thread(id, "minimal", signal)).some(({ labelIds }) => labelIds?.includes(label));
  }

  async archive(id: string, signal: AbortSignal): Promise<boolean> {
    const label = await this.gmail.ensureLabel(ARCHIVED_LABEL, signal);
    return this.gmail.relabel(id, { addLabelIds: [label], removeLabelIds: ["INBOX"] }, signal);
  }

  async unarchive(id: string): Promise<void> {
    const label = (await this.gmail.findLabel(ARCHIVED_LABEL, undefined))?.id;
    const found = await this.gmail.relabel(
      id,
      { addLabelIds: ["INBOX"], removeLabelIds: label ? [label] : [] },
      undefined,
    );
    if (!found) throw new ActionError("refused", "That mail has been deleted, so it cannot go back to the inbox.");
  }

  /** Message by message, so that the owner's own replies stay. */
  async discard(threadId: string, bin: Bin, upTo: number, signal: AbortSignal): Promise<Discarded[] | undefined> {
    const thread = await this.gmail.thread(threadId, "minimal", signal);
    if (thread.length === 0) return undefined;
    const discarded: Discarded[] = [];
    for (const message of thread) {
      const { id, internalDate } = message;
      const labels = new Set(message.labelIds);
      if (!id || isOutgoing(message) || Number(internalDate) > upTo || labels.has("TRASH") || labels.has("SPAM"))
        continue;
      const requestBody = { addLabelIds: ["SPAM"], removeLabelIds: ["INBOX"] };
      const move: Send<Message> = (options) =>
        bin === "trash"
          ? this.api.messages.trash({ userId, id }, options)
          : this.api.messages.modify({ userId, id, requestBody }, options);
      if (await unlessGone(this.gmail.request(UNITS.move, signal, move)))
        discarded.push({ revision: id, from: labels.has("INBOX") ? "INBOX" : "" });
    }
    return discarded;
  }

  async restore(threadId: string, bin: Bin, discarded: Discarded[]): Promise<void> {
    const thread = (await this.gmail.thread(threadId, "minimal", undefined)).filter((message) => !isOutgoing(message));
    const homeOf = ({ id }: Message): string | undefined =>
      discarded.length === 0 ? "INBOX" : discarded.find(({ revision }) => revision === id)?.from;
    const ours = thread.filter((message) => homeOf(message) !== undefined);
    if (ours.length === 0) throw new ActionError("refused", NOT_IN_BIN);
    for (const message of ours.filter(({ labelIds }) => labelIds?.includes(bin.toUpperCase()))) {
      const params = { userId, id: message.id ?? "" };
      const requestBody = { addLabelIds: homeOf(message) ? ["INBOX"] : [], removeLabelIds: [bin.toUpperCase()] };
      // One request, since `untrash` alone leaves it out of the inbox.
      await this.gmail.request(UNITS.move, undefined, (options) =>
        this.api.messages.modify({ ...params, requestBody }, options),
      );
    }
  }

  async saveDraft(raw: Buffer, threadId: string | undefined, signal: AbortSignal): Promise<Draft> {
    const params = { userId, requestBody: { message: { raw: raw.toString("base64url"), threadId } } };
    const draft = await unlessGone(
      this.gmail.request(UNITS.write, signal, (options) => this.api.drafts.create(params, options)),
    );
    if (!draft) throw new ActionError("refused", "That mail has been deleted, so there is nothing to reply to.");
    if (!draft.id) throw new ActionError("uncertain", "Gmail did not confirm the draft.");
    return {
      id: draft.id,
      version: draft.message?.id ?? "",
      url: this.gmail.link(threadId ? `all/${threadId}` : "drafts"),
    };
  }

  /** A draft keeps its id, but each edit replaces the message in it. */
  async draftVersion(id: string): Promise<string | undefined> {
    const params = { userId, id, format: "minimal" };
    const draft = await unlessGone(
      this.gmail.request(UNITS.getMessage, undefined, (options) => this.api.drafts.get(params, options)),
    );
    return draft?.message?.id ?? undefined;
  }

  async deleteDraft(id: string): Promise<void> {
    await unlessGone(
      this.gmail.request(UNITS.write, undefined, (options) => this.api.drafts.delete({ userId, id }, options)),
    );
  }
}
