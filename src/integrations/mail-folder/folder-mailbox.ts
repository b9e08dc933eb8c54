import { randomUUID } from "node:crypto";
import { readdir, rm, stat } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { HOUR } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import {
  type Bin,
  type Discarded,
  type Draft,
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
} from "../../mail/mailbox.js";
import { headersOnly, type Mail, parseMail } from "../../mail/parse.js";
import { matcherFor } from "../../mail/search/matching.js";
import { labelKey } from "../../mail/thread-input.js";
import type { ItemRef } from "../../workflow/item.js";
import { isMailName, moveWithoutOverwriting, writeNew } from "./files.js";
import {
  ARCHIVE,
  entryAt,
  fileOf,
  fingerprintOf,
  inArchive,
  inBin,
  inInbox,
  load,
  nameIn,
  newestFirst,
  refuse,
  threadId,
  within,
} from "./finding.js";
import { readLabels, writeLabel } from "./labels.js";
import { BEYOND_FOLDER } from "./limits.js";

const DRAFTS = "drafts";
const JUST_ARCHIVED_MS = HOUR;

export async function folderProblem(dir: string): Promise<string | undefined> {
  const found = await stat(dir).catch(() => undefined);
  return found?.isDirectory()
    ? undefined
    : `ERRAND_MAIL_DIR is ${dir}, which is not a folder. Create it, or correct the setting.`;
}

/** Each .eml file at the top of the folder is one thread, unread until it is marked. */
export class FolderMailbox implements Mailbox {
  readonly maxResults = Number.POSITIVE_INFINITY;
  /** A file keeps its old date when it is moved in. */
  readonly datesArrivals = false;
  readonly cannot = BEYOND_FOLDER;

  constructor(
    private readonly dir: string,
    private readonly ownAddress: string | null,
  ) {}

  async probe(): Promise<void> {
    await readdir(this.dir).catch(refuse);
  }

  /** Copying or moving a file may keep its modification time, but never its change time. */
  async mark(): Promise<number> {
    return (await newestFirst(this.dir, () => true)).reduce((latest, { stats }) => Math.max(latest, stats.ctimeMs), 0);
  }

  async address(): Promise<string | null> {
    return this.ownAddress;
  }

  async displayName(): Promise<undefined> {
    return undefined;
  }

  /** The folder holds no sent mail. */
  async hasWrittenTo(): Promise<boolean> {
    return false;
  }

  async *list({
    query,
    after = Number.NEGATIVE_INFINITY,
    orPlacedAfter = Number.POSITIVE_INFINITY,
    before = Number.POSITIVE_INFINITY,
    alsoArchived,
    beyondInbox,
    now,
    signal,
  }: Search): AsyncIterable<ItemRef[]> {
    const matches = matcherFor(query, { title: "The mail folder", now, ownAddress: this.ownAddress });
    const labelsOf = readLabels(this.dir);
    const justArchived = alsoArchived ? now - JUST_ARCHIVED_MS : undefined;
    const entries = await newestFirst(
      this.dir,
      ({ mtimeMs, ctimeMs }) => mtimeMs >= after || ctimeMs > orPlacedAfter,
      beyondInbox ? 0 : justArchived,
    );
    while (entries.length > 0) {
      const page: ItemRef[] = [];
      for (const entry of entries.splice(0, PAGE_SIZE)) {
        if (signal.aborted) throw new ActionError("unavailable", "The run stopped while reading the mail folder.");
        if (entry.stats.mtimeMs >= before) continue;
        const revision = await fingerprintOf(entry);
        if (!revision) continue;
        const id = threadId(basename(entry.path), revision);
        let parsed: Promise<Mail> | undefined;
        const mail = (): Promise<Mail> =>
          (parsed ??= load(entry).then((file) => parseMail(file ?? { raw: Buffer.alloc(0) })));
        if (await matches({ folder: "inbox", labels: labelsOf(id), receivedAt: Math.floor(entry.stats.mtimeMs), mail }))
          page.push({ id, revision });
      }
      yield page;
    }
  }

  async read({ id }: ItemRef): Promise<StoredMail | undefined> {
    const file = (await fileOf(this.dir, id)) ?? (await fileOf(this.dir, id, await inBin(this.dir, id)));
    return file && { ...file, receivedAt: file.modifiedAt, outgoing: false, url: null, fileName: nameIn(id) };
  }

  async listPast({ after, before }: Period, most: number): Promise<string[]> {
    const entries = await newestFirst(this.dir, ({ mtimeMs }) => mtimeMs >= after && mtimeMs < before, 0);
    return entries.slice(0, most).map(({ path }) => relative(this.dir, path));
  }

  /** Opening a file leaves no mark, so one without a mark may have been read or not. */
  async readPast(places: string[]): Promise<PastMail[]> {
    const labelsOf = readLabels(this.dir);
    const mails: PastMail[] = [];
    for (const place of places) {
      const entry = await entryAt(join(this.dir, place));
      const file = entry && (await load(entry));
      if (!file) continue;
      const id = threadId(basename(place), file.fingerprint);
      const labels = labelsOf(id);
      mails.push({
        id,
        headers: headersOnly(file.raw),
        inInbox: dirname(place) !== ARCHIVE,
        read: labels.includes("unread") ? null : true,
        starred: labels.includes("starred"),
        answered: false,
        labels: labels.filter((label) => label !== "unread" && label !== "starred"),
      });
    }
    return mails;
  }

  async lastIncoming(id: string): Promise<RawMail | undefined> {
    return fileOf(this.dir, id);
  }

  async *incoming(id: string): AsyncIterable<StoredMail> {
    const source = await this.read({ id, revision: "" });
    if (source) yield source;
  }

  /** The folder holds no sent mail, so nothing in it counts as answered. */
  async threadState(ids: string[]): Promise<ThreadState[]> {
    const states: ThreadState[] = [];
    for (const id of ids) {
      const isWaiting = (await inInbox(this.dir, id)) !== undefined;
      states.push({ id, inInbox: isWaiting, answered: false, gone: !isWaiting && !(await inArchive(this.dir, id)) });
    }
    return states;
  }

  /** A label here is only a word, so every name is one. */
  async labelNamed(name: string): Promise<string> {
    return name;
  }

  async setLabel(id: string, name: string, on: boolean): Promise<boolean> {
    if (!(await this.lastIncoming(id))) return false;
    await writeLabel(this.dir, id, name, on).catch(refuse);
    return true;
  }

  async send(): Promise<Sent> {
    throw new ActionError("refused", BEYOND_FOLDER["gmail.send"]);
  }

  /** A file is a thread of its own. */
  async newestInInbox({ id, revision }: ItemRef): Promise<string | undefined> {
    return (await inInbox(this.dir, id)) && revision;
  }

  async hasLabel(id: string, name: string): Promise<boolean> {
    if (!((await inInbox(this.dir, id)) ?? (await inArchive(this.dir, id)))) return false;
    const labels = readLabels(this.dir)(id);
    return labels.some((label) => labelKey(label) === labelKey(name));
  }

  async archive(id: string): Promise<boolean> {
    const found = await inInbox(this.dir, id);
    const target = join(this.dir, ARCHIVE, nameIn(id));
    if (found && (await moveWithoutOverwriting(found.path, target).catch(refuse))) return true;
    return (await inArchive(this.dir, id)) !== undefined;
  }

  async unarchive(id: string): Promise<void> {
    if (await inInbox(this.dir, id)) return;
    const found = await inArchive(this.dir, id);
    if (found && (await moveWithoutOverwriting(found.path, join(this.dir, nameIn(id))).catch(refuse))) return;
    throw new ActionError("refused", "That mail is no longer in the archive folder.");
  }

  async discard(id: string, bin: Bin): Promise<Discarded[] | undefined> {
    const waiting = await inInbox(this.dir, id);
    const found = waiting ?? (await inArchive(this.dir, id));
    if (found && (await moveWithoutOverwriting(found.path, join(this.dir, bin, nameIn(id))).catch(refuse)))
      return [{ revision: id, from: waiting ? "" : ARCHIVE }];
    return (await inBin(this.dir, id)) && [];
  }

  async restore(id: string, bin: Bin, [discarded]: Discarded[]): Promise<void> {
    const found = await within(this.dir, bin, id);
    const home = join(this.dir, discarded?.from === ARCHIVE ? ARCHIVE : "", nameIn(id));
    if (found && (await moveWithoutOverwriting(found.path, home).catch(refuse))) return;
    if (!(await this.read({ id, revision: "" }))) throw new ActionError("refused", NOT_IN_BIN);
  }

  async saveDraft(raw: Buffer): Promise<Draft> {
    const path = await writeNew(join(this.dir, DRAFTS, `${randomUUID()}.eml`), raw).catch(refuse);
    return { id: basename(path), version: (await this.draftVersion(basename(path))) ?? "", url: null };
  }

  async draftVersion(id: string): Promise<string | undefined> {
    const entry = await entryAt(this.draftPath(id));
    return entry && fingerprintOf(entry);
  }

  async deleteDraft(id: string): Promise<void> {
    await rm(this.draftPath(id), { force: true }).catch(refuse);
  }

  private draftPath(id: string): string {
    if (!isMailName(id)) throw new ActionError("refused", "That is not a draft in the mail folder.");
    return join(this.dir, DRAFTS, id);
  }
}
