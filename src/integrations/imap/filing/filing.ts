import type { Search } from "../../../mail/mailbox.js";
import type { ItemRef } from "../../../workflow/item.js";
import type { Folder, Role } from "../folders.js";
import type { Link } from "../link.js";
import type { Stamp } from "../stamp.js";

/** One message where it lies now. It holds only during the turn on the connection that found it. */
export interface Copy extends Stamp {
  folder: Folder;
  place: Role;
  /** In lower case. */
  flags: Set<string>;
  outgoing: boolean;
  /** It left from this account, even if it came to the inbox too. */
  sent: boolean;
}

/**
 * How much of a thread must be found, at the least: what has been seen before, all that is in the inbox,
 * that and the same messages in other folders, or all of it. Each costs more than the last.
 * `bins` asks for what is in the trash or in spam too, even when the rest of the thread is not.
 */
export type Reach = "seen" | "inbox" | "twins" | "all" | "bins";

/** How a server arranges mail: in folders, or under Gmail's labels. A thread's copies are given oldest first. */
export interface Filing<Held extends Copy = Copy> {
  list(search: Search): AsyncIterable<ItemRef>;
  threads(link: Link, ids: string[], reach: Reach): Promise<Map<string, Held[]>>;
  archive(link: Link, thread: Held[]): Promise<void>;
  unarchive(link: Link, thread: Held[]): Promise<void>;
  move(link: Link, copy: Held, to: Folder, thread: Held[]): Promise<void>;
  copy(link: Link, copy: Held, to: Folder): Promise<void>;
  hasLabel(link: Link, thread: Held[], name: string): Promise<boolean>;
  setLabel(link: Link, thread: Held[], name: string, on: boolean): Promise<void>;
  labelNamed(link: Link, name: string): Promise<string | undefined>;
  urlOf(threadId: string): string | null;
}

export function lowered(flags: Iterable<string> = []): Set<string> {
  return new Set([...flags].map((flag) => flag.toLowerCase()));
}

export function has({ flags }: Pick<Copy, "flags">, flag: string): boolean {
  return flags.has(flag.toLowerCase());
}

/** Not a draft, and not thrown away. */
export function isKept(copy: Copy): boolean {
  return !["drafts", "trash", "spam"].includes(copy.place) && !has(copy, "\\Deleted");
}

/** What a label or a mark goes on: the mail that came in, or the owner's own if there is none. */
export function facesOf<Held extends Copy>(thread: Held[]): Held[] {
  const kept = thread.filter(isKept);
  return kept.some(({ outgoing }) => !outgoing) ? kept.filter(({ outgoing }) => !outgoing) : kept;
}

export function oldestFirst(a: Copy, b: Copy): number {
  return a.receivedAt - b.receivedAt || Number(a.outgoing) - Number(b.outgoing) || a.uid - b.uid;
}

const validities = new WeakMap<Folder, bigint>();

/** Selects a folder. A UID means another message once UIDVALIDITY has changed, so then the work must start again. */
export async function enter(link: Link, folder: Folder): Promise<void> {
  const { uidValidity } = link.isIn(folder.path) ? link.selected : await link.select(folder.path);
  if ((validities.get(folder) ?? uidValidity) !== uidValidity) throw new Error("The folder has been renumbered.");
  validities.set(folder, uidValidity);
}

/** Selects each folder that holds some of these. */
export async function inEachFolder<Held extends Pick<Copy, "folder" | "uid">>(
  link: Link,
  copies: Held[],
  work: (uids: number[], copies: Held[]) => Promise<unknown>,
): Promise<void> {
  for (const folder of new Set(copies.map((copy) => copy.folder))) {
    const here = copies.filter((copy) => copy.folder === folder);
    await enter(link, folder);
    await work(
      here.map(({ uid }) => uid),
      here,
    );
  }
}
