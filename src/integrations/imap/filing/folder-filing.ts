import { ActionError } from "../../../common/errors.js";
import type { Search } from "../../../mail/mailbox.js";
import type { ItemRef } from "../../../workflow/item.js";
import { type Folder, Folders } from "../folders.js";
import { type Link, MOVED } from "../link.js";
import { FolderSearch } from "../search/folder-search.js";
import type { Session } from "../session.js";
import { type Copy, enter, type Filing, facesOf, has, inEachFolder, isKept, type Reach } from "./filing.js";
import { keywordFor, sameKeyword } from "./keywords.js";
import { ARCHIVED, Locator } from "./locator.js";

/** On the copy that Errand made in a label's folder. */
const FILED = "$ErrandFiled";
const MARKS = ["\\Seen", "\\Flagged", "\\Answered"];

function twinsOf(copy: Copy, thread: Copy[]): Copy[] {
  const isTwin = (other: Copy): boolean => other.revision === copy.revision && other.folder.path !== copy.folder.path;
  return thread.filter((other) => isTwin(other) && isKept(other));
}

function onePerMessage(copies: Copy[]): Copy[] {
  return copies.filter((copy) => copies.find(({ revision }) => revision === copy.revision) === copy);
}

/**
 * A label is a folder. Mail that is in the inbox is copied there, and archiving it then leaves only that copy.
 * Every change first looks for what an interrupted one has left, so that repeating it doubles nothing.
 */
export class FolderFiling implements Filing {
  private readonly locator: Locator;
  private readonly search: FolderSearch;

  constructor(private readonly session: Session) {
    this.locator = new Locator(session.account.address);
    this.search = new FolderSearch(session, this.locator);
  }

  list(search: Search): AsyncIterable<ItemRef> {
    return this.search.list(search);
  }

  async threads(link: Link, ids: string[], reach: Reach): Promise<Map<string, Copy[]>> {
    this.locator.trim();
    const folders = await Folders.of(link, reach === "seen" || reach === "inbox" ? "recent" : "fresh");
    return this.locator.threads(link, ids, reach === "inbox" ? [folders.inbox] : folders.real, reach);
  }

  async archive(link: Link, thread: Copy[]): Promise<void> {
    await this.finishMoves(link, thread);
    const waiting = thread.filter((copy) => copy.place === "inbox" && isKept(copy));
    await inEachFolder(link, waiting, (uids) => link.note(uids, ARCHIVED, true));
    const filedIn = (await this.session.account.filedIn?.list()) ?? [];
    for (const copy of waiting) {
      // A folder that only shows the inbox's own message would show the same keywords.
      const isFiled = (twin: Copy): boolean =>
        has(twin, FILED) ? !has(copy, FILED) : filedIn.includes(twin.folder.path);
      const filed = twinsOf(copy, thread).find(isFiled);
      if (filed) await inEachFolder(link, [filed], (uids) => link.note(uids, ARCHIVED, true));
      const folder = filed?.folder ?? (await (await Folders.of(link, "recent")).ensureRole("archive"));
      await this.move(link, copy, folder, thread);
    }
  }

  async unarchive(link: Link, thread: Copy[]): Promise<void> {
    await this.finishMoves(link, thread);
    const { inbox } = await Folders.of(link, "recent");
    const faces = facesOf(thread).filter(({ outgoing }) => !outgoing);
    const away = faces.filter(({ place }) => place !== "inbox");
    const choices = [
      away.filter((copy) => has(copy, ARCHIVED)),
      away.filter(({ place }) => place === "archive"),
      away.length === faces.length ? onePerMessage(away) : [],
    ];
    await enter(link, inbox);
    const isUndone = link.keepsKeywords && away.length < faces.length;
    const wanted = (isUndone ? choices[0] : choices.find((copies) => copies.length > 0)) ?? [];
    for (const copy of wanted) {
      const isLabel = copy.place === "label" && (has(copy, FILED) || !has(copy, ARCHIVED));
      if (!isLabel) await this.move(link, copy, inbox, thread);
      else if (!twinsOf(copy, thread).some(({ place }) => place === "inbox")) await this.copy(link, copy, inbox);
    }
    const after = (await this.again(link, thread)).filter(isKept);
    const back = after.filter((copy) => copy.place === "inbox" && has(copy, FILED));
    await inEachFolder(link, back, (uids) => link.note(uids, FILED, false));
    const noted = after.filter((copy) => has(copy, ARCHIVED));
    await inEachFolder(link, noted, (uids) => link.note(uids, ARCHIVED, false));
  }

  async hasLabel(link: Link, thread: Copy[], name: string): Promise<boolean> {
    const kept = thread.filter(isKept);
    if (this.usesKeywords) return kept.some(({ flags }) => [...flags].some((flag) => sameKeyword(flag, name)));
    const path = (await Folders.of(link, "recent")).named(name)?.path;
    return kept.some(({ folder }) => folder.path === path);
  }

  async setLabel(link: Link, thread: Copy[], name: string, on: boolean): Promise<void> {
    if (this.usesKeywords) return this.setKeyword(link, thread, name, on);
    await this.finishMoves(link, thread);
    const folders = await Folders.of(link, "recent");
    if (on) return this.file(link, thread, await folders.ensureLabel(name));
    const path = folders.named(name)?.path;
    for (const copy of thread.filter((each) => isKept(each) && each.folder.path === path)) {
      const other = await this.otherHome(link, copy, thread);
      const folder = other ?? (await (await Folders.of(link, "recent")).ensureRole("archive"));
      if (folder.path !== path) await this.move(link, copy, folder, thread);
    }
  }

  async labelNamed(link: Link, name: string): Promise<string | undefined> {
    if (!this.usesKeywords) return (await Folders.of(link, "fresh")).named(name)?.name;
    await link.select("INBOX");
    return (await link.keywords()).find((flag) => sameKeyword(flag, name));
  }

  urlOf(): null {
    return null;
  }

  private get usesKeywords(): boolean {
    return this.session.account.labels === "keywords";
  }

  private async setKeyword(link: Link, thread: Copy[], name: string, on: boolean): Promise<void> {
    await inEachFolder(link, on ? facesOf(thread) : thread.filter(isKept), async (uids, copies) => {
      const present = copies.flatMap(({ flags }) => [...flags]);
      const known = [...(await link.keywords()), ...present].find((flag) => sameKeyword(flag, name));
      if (on && !known && !link.keepsKeywords)
        throw new ActionError("refused", "Your mail server keeps no new keywords. Connect it with folders as labels.");
      if (on || known) await link.store(uids, [known ?? keywordFor(name)], on);
    });
  }

  private async file(link: Link, thread: Copy[], folder: Folder): Promise<void> {
    const archivedFirst = (a: Copy, b: Copy): number => Number(b.place === "archive") - Number(a.place === "archive");
    const elsewhere = facesOf(thread).filter((copy) => copy.folder.path !== folder.path);
    for (const copy of onePerMessage(elsewhere.toSorted(archivedFirst))) {
      const isThere = twinsOf(copy, thread).some((twin) => twin.folder.path === folder.path);
      if (copy.place === "archive") await this.move(link, copy, folder, thread);
      else if (!isThere) await this.copy(link, copy, folder);
    }
    const filed = await this.again(link, thread, [folder]);
    await inEachFolder(link, filed, async (uids) => {
      await link.note(uids, FILED, true);
      if (!link.keepsKeywords) await this.session.account.filedIn?.add(folder.path);
    });
  }

  /** Where the message would still be without this copy. A folder that only shows this copy shares its keywords. */
  private async otherHome(link: Link, copy: Copy, thread: Copy[]): Promise<Folder | undefined> {
    const isApart = (twin: Copy): boolean => twin.place !== "label" || has(twin, FILED) !== has(copy, FILED);
    const twins = twinsOf(copy, thread);
    if (twins.length === 0 || twins.some(isApart)) return twins.find(isApart)?.folder;
    await inEachFolder(link, [copy], (uids) => link.note(uids, FILED, false));
    return twinsOf(copy, await this.again(link, thread)).find((twin) => has(twin, FILED))?.folder;
  }

  /** The thread after Errand's own changes. */
  private async again(link: Link, [first]: Copy[], within?: Folder[]): Promise<Copy[]> {
    const folders = within ?? (await Folders.of(link, "recent")).real;
    return first ? ((await this.locator.threads(link, [first.id], folders, "all")).get(first.id) ?? []) : [];
  }

  async copy(link: Link, copy: Copy, to: Folder): Promise<void> {
    await enter(link, copy.folder);
    await this.locator.indexOf(to).receive(copy, () => link.copy(copy.uid, to.path));
  }

  /** If the same bytes are there already, only the second half of the move is left to do. */
  async move(link: Link, copy: Copy, to: Folder, thread: Copy[]): Promise<void> {
    for (const twin of twinsOf(copy, thread).filter(({ folder }) => folder.path === to.path)) {
      if (!(await this.areSame(link, copy, twin))) continue;
      const marks = MARKS.filter((mark) => has(copy, mark) && !has(twin, mark));
      if (marks.length > 0) await link.store([twin.uid], marks, true);
      return inEachFolder(link, [copy], (uids) => link.removeMoved(uids));
    }
    await enter(link, copy.folder);
    await this.locator.indexOf(to).receive(copy, () => link.move(copy.uid, to.path));
  }

  /** It leaves the twin's folder selected. */
  private async areSame(link: Link, copy: Copy, twin: Copy): Promise<boolean> {
    if (copy.size !== twin.size) return false;
    const ours = await enter(link, copy.folder).then(() => link.source(copy));
    const theirs = await enter(link, twin.folder).then(() => link.source(twin));
    return ours !== undefined && theirs !== undefined && ours.raw.equals(theirs.raw);
  }

  private async finishMoves(link: Link, thread: Copy[]): Promise<void> {
    const left = thread.filter((copy) => has(copy, "\\Deleted") && has(copy, MOVED) && twinsOf(copy, thread)[0]);
    if (link.can("UIDPLUS")) await inEachFolder(link, left, (uids) => link.removeMoved(uids));
  }
}
