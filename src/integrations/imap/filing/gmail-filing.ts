import type { FetchMessageObject, SearchObject } from "imapflow";
import { SECOND } from "../../../common/duration.js";
import { ActionError } from "../../../common/errors.js";
import type { Search } from "../../../mail/mailbox.js";
import { wantedTerms } from "../../../mail/search/query.js";
import { ARCHIVED_LABEL, labelKey, orArchived } from "../../../mail/thread-input.js";
import type { ItemRef } from "../../../workflow/item.js";
import { type Folder, Folders, type Role } from "../folders.js";
import { inChunks, type Link } from "../link.js";
import { spanOf } from "../search/criteria.js";
import { bySpans, type Span } from "../search/spans.js";
import type { Session } from "../session.js";
import { clueIn, receivedAtOf, STAMP_QUERY, stampOf } from "../stamp.js";
import { type Copy, enter, type Filing, inEachFolder, isKept, lowered, oldestFirst, type Reach } from "./filing.js";

const THREADS_AT_ONCE = 50;
const INBOX = "\\Inbox";
const IDS = { emailId: true, threadId: true, internalDate: true };
const HIDDEN = "Gmail is hiding All Mail from Errand. In Gmail's settings, under Labels, tick “Show in IMAP” for it.";

interface Labelled extends Copy {
  labels: Set<string>;
}

/** In hexadecimal, as in Gmail's own links. */
export function refOf({ threadId = "0", emailId = "0" }: FetchMessageObject): ItemRef {
  return { id: BigInt(threadId).toString(16), revision: BigInt(emailId).toString(16) };
}

export function allMailOf(folders: Folders): Folder {
  const all = folders.withRole("all");
  if (!all) throw new ActionError("resource_gone", HIDDEN);
  return all;
}

/** Gmail keeps each message once, in All Mail, and its IMAP extensions give labels, threads and its own search. */
export class GmailFiling implements Filing<Labelled> {
  constructor(private readonly session: Session) {}

  /** The search goes as it was written, so that Gmail also follows the operators that only it knows. */
  async *list(search: Search): AsyncIterable<ItemRef> {
    const { query, now, signal, after = 0, before = Number.POSITIVE_INFINITY } = search;
    const wanted = search.alsoArchived ? orArchived(query.written) : query.written;
    const named = wantedTerms(query).flatMap((term) => (term.kind === "folder" ? [term.folder] : []));
    const bins = (["trash", "spam"] as const).filter((role) => named.includes(role) || named.includes("anywhere"));
    const find = (span: Span): Promise<{ folder: Folder; uids: number[] }[]> =>
      this.session.run(signal, async (link) => {
        // A second wider, whichever way Gmail takes a bound.
        const from = span.after > SECOND ? `after:${Math.floor(span.after / SECOND) - 1}` : "";
        const until = Number.isFinite(span.before) ? `before:${Math.ceil(span.before / SECOND) + 1}` : "";
        const gmraw = `${from} ${until} ${wanted}`.replace(/[\s\p{Cc}]+/gu, " ").trim();
        const found = [];
        for (const folder of await this.foldersOf(link, bins)) {
          await link.select(folder.path);
          await enter(link, folder);
          found.push({ folder, uids: await link.search(gmraw ? { gmraw } : { all: true }) });
        }
        return found;
      });
    for await (const [span, found] of bySpans(spanOf(query.conditions, { after, before }, now), now, find)) {
      const rows = await this.session.run(signal, async (link) => {
        const fetched = [];
        for (const { folder, uids } of found) fetched.push(await enter(link, folder).then(() => link.fetch(uids, IDS)));
        return fetched.flat();
      });
      yield* rows
        .filter((row) => receivedAtOf(row) >= span.after && receivedAtOf(row) < span.before)
        .sort((a, b) => receivedAtOf(b) - receivedAtOf(a) || b.uid - a.uid)
        .map(refOf);
    }
  }

  async threads(link: Link, ids: string[], reach: Reach): Promise<Map<string, Labelled[]>> {
    const found = new Map<string, Labelled[]>(ids.map((id) => [id, []]));
    for (const folder of await this.foldersOf(link, ["trash", "spam"])) {
      const lacking = ids.filter((id) => reach === "bins" || found.get(id)?.length === 0);
      if (lacking.length === 0) break;
      await link.select(folder.path);
      await enter(link, folder);
      for (const chunk of inChunks(lacking, THREADS_AT_ONCE)) {
        const own = new Map<string, string | undefined>();
        for (const id of chunk) own.set(id, await this.gmailIdOf(link, id));
        const or = [...own.values()].flatMap((id): SearchObject[] =>
          id ? [{ threadId: `${BigInt(`0x${id}`)}` }] : [],
        );
        const uids = or.length > 0 ? await link.search({ or }) : [];
        const rows = await link.fetch(uids, { ...STAMP_QUERY, ...IDS, flags: true, labels: true });
        const copies = rows.map((row) => this.copyOf(row, folder)).sort(oldestFirst);
        for (const [asked, gmailId] of own) found.get(asked)?.push(...copies.filter(({ id }) => id === gmailId));
      }
    }
    return found;
  }

  async archive(link: Link, thread: Labelled[]): Promise<void> {
    const waiting = thread.filter(({ place }) => place === "inbox");
    if (waiting.length === 0) return;
    await this.setLabel(link, waiting, ARCHIVED_LABEL, true);
    await this.relabel(link, waiting, INBOX, false);
  }

  async unarchive(link: Link, thread: Labelled[]): Promise<void> {
    const archived = thread.filter(({ labels }) => labels.has(ARCHIVED_LABEL));
    await this.relabel(link, archived.length > 0 ? archived : thread.filter(({ outgoing }) => !outgoing), INBOX, true);
    await this.relabel(link, archived, ARCHIVED_LABEL, false);
  }

  move(link: Link, copy: Labelled, to: Folder): Promise<void> {
    return inEachFolder(link, [copy], () => link.move(copy.uid, to.path));
  }

  copy(link: Link, copy: Labelled, to: Folder): Promise<void> {
    return inEachFolder(link, [copy], () => link.copy(copy.uid, to.path));
  }

  async hasLabel(_link: Link, thread: Labelled[], name: string): Promise<boolean> {
    return thread.filter(isKept).some(({ labels }) => [...labels].some((label) => labelKey(label) === labelKey(name)));
  }

  async setLabel(link: Link, thread: Labelled[], name: string, on: boolean): Promise<void> {
    const folders = await Folders.of(link, "recent");
    const folder = on ? await folders.ensureLabel(name) : folders.named(name);
    if (folder) await this.relabel(link, thread, folder.path, on);
  }

  async labelNamed(link: Link, name: string): Promise<string | undefined> {
    return /^starred$/i.test(name) ? "STARRED" : (await Folders.of(link, "fresh")).named(name)?.name;
  }

  urlOf(threadId: string): string {
    const account = encodeURIComponent(this.session.account.address);
    return `https://mail.google.com/mail/?authuser=${account}#${clueIn(threadId) ? "sent" : `all/${threadId}`}`;
  }

  private relabel(link: Link, thread: Labelled[], label: string, on: boolean): Promise<void> {
    return inEachFolder(link, thread.filter(isKept), (uids) => link.store(uids, [label], on, true));
  }

  private async foldersOf(link: Link, others: Role[]): Promise<Folder[]> {
    const folders = await Folders.of(link, "recent");
    return [allMailOf(folders), ...others.flatMap((role) => folders.withRole(role) ?? [])];
  }

  /** Mail that has just been sent is known only by its Message-ID. */
  private async gmailIdOf(link: Link, id: string): Promise<string | undefined> {
    const clue = clueIn(id);
    if (!clue || !("messageId" in clue)) return /^[0-9a-f]{1,16}$/.test(id) ? id : undefined;
    const [row] = await link.fetch(await link.search({ header: { "message-id": clue.messageId } }), IDS);
    return row && refOf(row).id;
  }

  private copyOf(row: FetchMessageObject, folder: Folder): Labelled {
    const labels = row.labels ?? new Set<string>();
    const places: [string, Role][] = [
      ["\\Draft", "drafts"],
      [INBOX, "inbox"],
      ["\\Sent", "sent"],
    ];
    const place = folder.role === "all" ? (places.find(([label]) => labels.has(label))?.[1] ?? "archive") : folder.role;
    const stamp = stampOf(row, this.session.account.address);
    const outgoing = place === "drafts" || place === "sent";
    const sent = labels.has("\\Sent") || stamp.byErrand;
    return { ...stamp, ...refOf(row), folder, place, flags: lowered(row.flags), labels, outgoing, sent };
  }
}
