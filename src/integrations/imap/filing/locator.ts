import type { ImapFlowError } from "imapflow";
import { DAY } from "../../../common/duration.js";
import type { Folder } from "../folders.js";
import type { Link } from "../link.js";
import { FolderIndex } from "../search/folder-index.js";
import type { Stamp } from "../stamp.js";
import { type Copy, has, lowered, oldestFirst, type Reach } from "./filing.js";

const MAX_INDEXED = 20_000;
/** On mail that Errand took out of the inbox. */
export const ARCHIVED = "$ErrandArchived";

function copyOf(stamp: Stamp, folder: Folder, flags: Set<string>): Copy {
  const place = folder.role !== "inbox" && folder.role !== "trash" && flags.has("\\draft") ? "drafts" : folder.role;
  const wasSaved = stamp.fromOwner && !stamp.delivered && place !== "inbox" && !has({ flags }, ARCHIVED);
  const outgoing = place === "sent" || place === "drafts" || wasSaved;
  return { ...stamp, folder, place, flags, outgoing, sent: place !== "drafts" && (outgoing || stamp.byErrand) };
}

/** Finds where messages lie now, among an account's folders. */
export class Locator {
  private readonly indexes = new Map<string, FolderIndex>();

  constructor(private readonly ownAddress: string) {}

  indexOf({ path }: Folder): FolderIndex {
    const index = this.indexes.get(path) ?? new FolderIndex(this.ownAddress);
    this.indexes.set(path, index);
    return index;
  }

  /** Call it before a piece of work, never during one. */
  trim(): void {
    let kept = 0;
    for (const [path, { size }] of [...this.indexes].sort(([, a], [, b]) => a.size - b.size)) {
      kept += size;
      if (kept > MAX_INDEXED) this.indexes.delete(path);
    }
  }

  /** Undefined for a folder that is listed but may not be read. */
  async open(link: Link, folder: Folder): Promise<FolderIndex | undefined> {
    const index = this.indexOf(folder);
    try {
      await index.open(link, folder);
      return index;
    } catch (error) {
      if (folder.role === "label" && (error as ImapFlowError).serverResponseCode === "NOPERM") return undefined;
      throw error;
    }
  }

  /** Those that are still in the open folder, with their flags. */
  async copies(link: Link, folder: Folder, stamps: Stamp[]): Promise<Copy[]> {
    const uids = stamps.map(({ uid }) => uid);
    const rows = new Map((await link.fetch(uids, { flags: true })).map(({ uid, flags }) => [uid, lowered(flags)]));
    for (const stamp of stamps) if (!rows.has(stamp.uid)) this.indexOf(folder).forget(stamp);
    return stamps.flatMap((stamp) => {
      const flags = rows.get(stamp.uid);
      return flags ? [copyOf(stamp, folder, flags)] : [];
    });
  }

  async threads(link: Link, ids: string[], folders: Folder[], reach: Reach): Promise<Map<string, Copy[]>> {
    const found = new Map<string, Copy[]>(ids.map((id) => [id, []]));
    for (const folder of folders) {
      const index = this.indexOf(folder);
      const since = (id: string): number => {
        if (reach === "seen") return Number.POSITIVE_INFINITY;
        const times = (found.get(id) ?? []).map(({ receivedAt }) => receivedAt);
        return reach === "twins" && folder.role !== "inbox" ? Math.min(...times) : this.began(id);
      };
      const isAbsent = (id: string): boolean => index.thread(id).length === 0 && index.hasAllOf(id, since(id));
      if ((reach === "seen" || index.isLevelWith(folder)) && ids.every(isAbsent)) continue;
      if (!(await this.open(link, folder))) continue;
      await index.complete(link, new Map(ids.map((id) => [id, since(id)])));
      const stamps = [...found.keys()].flatMap((id) => index.thread(id));
      for (const copy of await this.copies(link, folder, stamps)) found.get(copy.id)?.push(copy);
    }
    for (const thread of found.values()) {
      const sent = new Set(thread.filter((copy) => copy.sent).map(({ own }) => own));
      for (const copy of thread) copy.sent ||= copy.fromOwner && sent.has(copy.own);
      thread.sort(oldestFirst);
    }
    return found;
  }

  /** A reply can overtake the message that it answers, so this is a day early. It is 0 if that message is not known. */
  private began(id: string): number {
    const first = [...this.indexes.values()].flatMap((index) => index.thread(id)).filter(({ own }) => own === id);
    const times = first.map(({ receivedAt }) => receivedAt);
    return times.length > 0 ? Math.max(0, Math.min(...times) - DAY) : 0;
  }
}
