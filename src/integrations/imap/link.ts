import type {
  CopyResponseObject,
  FetchMessageObject,
  FetchQueryObject,
  ImapFlow,
  ImapFlowError,
  MailboxObject,
  SearchObject,
} from "imapflow";
import { MAX_MAIL_BYTES, type RawMail, TOO_LARGE } from "../../mail/mailbox.js";

/** Keeps a command under the 8 kB that every server takes. */
const UIDS_AT_ONCE = 500;
const MAX_HEADER_BYTES = 256 * 1024;
const BY_UID = { uid: true };
/** On what is left of a message that Errand has copied elsewhere. */
export const MOVED = "$ErrandMoved";

export function inChunks<Value>(values: Value[], size: number): Value[][] {
  return Array.from({ length: Math.ceil(values.length / size) }, (_, n) => values.slice(n * size, (n + 1) * size));
}

/**
 * One signed-in connection. The library answers many failures with `false`, which would pass for "no such mail", so
 * these throw. Messages are always named by UID, and CLOSE and plain EXPUNGE, which remove other mail, are never sent.
 */
export class Link {
  private lastCode: string | undefined;

  constructor(readonly client: ImapFlow) {
    client.on("response", ({ code }) => {
      this.lastCode = code;
    });
  }

  can(capability: string): boolean {
    return this.client.capabilities.has(capability);
  }

  get selected(): MailboxObject {
    return this.must(this.client.mailbox);
  }

  /** Whether the selected folder stores keywords of any name. */
  get keepsKeywords(): boolean {
    return this.selected.permanentFlags?.has("\\*") === true;
  }

  isIn(path: string): boolean {
    return this.client.mailbox !== false && this.client.mailbox.path === path;
  }

  /** Afterwards the connection sees the folder as it is now. */
  async select(path: string): Promise<MailboxObject> {
    if (this.isIn(path)) await this.client.noop();
    else await this.client.mailboxOpen(path);
    return this.selected;
  }

  /** Those in use in the selected folder. The library hears of new ones only when it selects. */
  async keywords(): Promise<string[]> {
    const { path, uidValidity } = this.selected;
    const opened = await this.client.mailboxOpen(path);
    if (opened.uidValidity !== uidValidity) throw new Error("The folder has been renumbered.");
    return [...opened.flags];
  }

  async search(criteria: SearchObject): Promise<number[]> {
    return this.must(await this.client.search(criteria, BY_UID));
  }

  /** Leaves out what is gone, and what the server says unasked about other messages. */
  async fetch(uids: number[], query: FetchQueryObject): Promise<FetchMessageObject[]> {
    const wanted = new Set(uids);
    const found = new Map<number, FetchMessageObject>();
    for (const chunk of inChunks(uids, UIDS_AT_ONCE)) {
      for await (const row of this.client.fetch(chunk, query, BY_UID))
        if (wanted.has(row.uid)) found.set(row.uid, { ...found.get(row.uid), ...row });
    }
    this.must(this.client.usable);
    return [...found.values()];
  }

  async newest(most: number): Promise<number[]> {
    const { exists } = this.selected;
    return exists === 0 ? [] : this.search({ seq: `${Math.max(1, exists - most + 1)}:*` });
  }

  async source({ uid, size }: { uid: number; size: number }, headersOnly = false): Promise<RawMail | undefined> {
    const isLarge = size > MAX_MAIL_BYTES;
    const source = { start: 0, maxLength: isLarge ? MAX_HEADER_BYTES : MAX_MAIL_BYTES + 1 };
    const [row] = await this.fetch([uid], headersOnly ? { headers: true } : { source });
    const raw = row?.headers ?? row?.source;
    // A server may give nothing for a message that another program has just removed.
    if (!raw || (raw.length === 0 && size > 0)) return undefined;
    return !headersOnly && (isLarge || raw.length > MAX_MAIL_BYTES) ? { raw, problem: TOO_LARGE } : { raw };
  }

  async store(uids: number[], flags: string[], on: boolean, useLabels = false): Promise<void> {
    const options = { ...BY_UID, useLabels, silent: true };
    for (const chunk of inChunks(uids, UIDS_AT_ONCE))
      this.must(await this.client[on ? "messageFlagsAdd" : "messageFlagsRemove"](chunk, flags, options));
  }

  /** For Errand's own notes on a message, which it can do without. */
  async note(uids: number[], keyword: string, on: boolean): Promise<void> {
    if (this.keepsKeywords) await this.store(uids, [keyword], on);
  }

  async copy(uid: number, path: string): Promise<CopyResponseObject> {
    return this.must(await this.client.messageCopy([uid], path, BY_UID));
  }

  async move(uid: number, path: string): Promise<CopyResponseObject> {
    if (this.can("MOVE")) return this.must(await this.client.messageMove([uid], path, BY_UID));
    const copied = await this.copy(uid, path);
    await this.removeMoved([uid]);
    return copied;
  }

  /** Without UIDPLUS they stay marked as deleted, since EXPUNGE would also take what the owner has marked. */
  async removeMoved(uids: number[]): Promise<void> {
    await this.store(uids, this.keepsKeywords ? ["\\Deleted", MOVED] : ["\\Deleted"], true);
    if (!this.can("UIDPLUS")) return;
    for (const chunk of inChunks(uids, UIDS_AT_ONCE)) this.must(await this.client.messageDelete(chunk, BY_UID));
  }

  async append(path: string, raw: Buffer, flags: string[]): Promise<void> {
    this.must(await this.client.append(path, raw, flags));
  }

  private must<Result>(result: Result | false | undefined): Result {
    if (result !== false && result !== undefined) return result;
    const refusal: Partial<ImapFlowError> = { responseStatus: "NO", serverResponseCode: this.lastCode };
    throw Object.assign(new Error("The command failed."), this.client.usable && refusal);
  }
}
