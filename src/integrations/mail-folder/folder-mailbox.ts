import { randomUUID } from "node:crypto";
import type { Stats } from "node:fs";
import { readdir, rm, stat } from "node:fs/promises";
import { basename, dirname, join, relative } from "node:path";
import { HOUR } from "../../common/duration.js";
import { ActionError, messageOf } from "../../common/errors.js";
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
import {
  isMailName,
  knownFingerprint,
  type MailFile,
  moveWithoutOverwriting,
  numbered,
  readMailFile,
  writeNew,
} from "./files.js";
import { readLabels, writeLabel } from "./labels.js";
import { BEYOND_FOLDER } from "./limits.js";

const ARCHIVE = "archive";
const DRAFTS = "drafts";
const JUST_ARCHIVED_MS = HOUR;
/** A file that was numbered on its way into the archive would pass for another mail. */
const NUMBERED = / \(\d+\)\.eml$/i;
const UNOPENED = "unopened";

interface Entry {
  path: string;
  stats: Stats;
}

export async function folderProblem(dir: string): Promise<string | undefined> {
  const found = await stat(dir).catch(() => undefined);
  return found?.isDirectory()
    ? undefined
    : `ERRAND_MAIL_DIR is ${dir}, which is not a folder. Create it, or correct the setting.`;
}

/** The name tells equal copies apart, and the fingerprint tells apart mails that reuse a name. */
function threadId(name: string, fingerprint: string): string {
  return `${fingerprint}:${name}`;
}

function nameIn(id: string): string {
  const name = id.slice(id.indexOf(":") + 1);
  if (!id.includes(":") || !isMailName(name))
    throw new ActionError("refused", "That is not a mail in the mail folder.");
  return name;
}

function refuse(error: unknown): never {
  throw new ActionError("refused", `Errand could not use the mail folder: ${messageOf(error)}`);
}

/** A file that will not open is still mail that somebody should look at. */
async function load({ path, stats }: Entry): Promise<MailFile | undefined> {
  return readMailFile(path, stats).catch(() => ({
    raw: Buffer.alloc(0),
    problem: "could not be opened",
    modifiedAt: Math.floor(stats.mtimeMs),
    fingerprint: UNOPENED,
  }));
}

async function entryAt(path: string): Promise<Entry | undefined> {
  const stats = await stat(path).catch(() => undefined);
  return stats?.isFile() ? { path, stats } : undefined;
}

async function fingerprintOf(entry: Entry): Promise<string | undefined> {
  return knownFingerprint(entry.path, entry.stats) ?? (await load(entry))?.fingerprint;
}

/** The file at this path, if it is that mail. */
async function holding(path: string, id: string): Promise<Entry | undefined> {
  const entry = await entryAt(path);
  const fingerprint = entry && (await fingerprintOf(entry));
  return fingerprint && threadId(nameIn(id), fingerprint) === id ? entry : undefined;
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
    return (await this.newestFirst(() => true)).reduce((latest, { stats }) => Math.max(latest, stats.ctimeMs), 0);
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
    const entries = await this.newestFirst(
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
    const file = (await this.fileOf(id)) ?? (await this.fileOf(id, await this.inBin(id)));
    return file && { ...file, receivedAt: file.modifiedAt, outgoing: false, url: null, fileName: nameIn(id) };
  }

  async listPast({ after, before }: Period, most: number): Promise<string[]> {
    const entries = await this.newestFirst(({ mtimeMs }) => mtimeMs >= after && mtimeMs < before, 0);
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
    return this.fileOf(id);
  }

  async *incoming(id: string): AsyncIterable<StoredMail> {
    const source = await this.read({ id, revision: "" });
    if (source) yield source;
  }

  /** The folder holds no sent mail, so nothing in it counts as answered. */
  async threadState(ids: string[]): Promise<ThreadState[]> {
    const states: ThreadState[] = [];
    for (const id of ids) {
      const inInbox = (await this.inInbox(id)) !== undefined;
      states.push({ id, inInbox, answered: false, gone: !inInbox && !(await this.inArchive(id)) });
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
    return (await this.inInbox(id)) && revision;
  }

  async hasLabel(id: string, name: string): Promise<boolean> {
    if (!((await this.inInbox(id)) ?? (await this.inArchive(id)))) return false;
    const labels = readLabels(this.dir)(id);
    return labels.some((label) => labelKey(label) === labelKey(name));
  }

  async archive(id: string): Promise<boolean> {
    const found = await this.inInbox(id);
    const target = join(this.dir, ARCHIVE, nameIn(id));
    if (found && (await moveWithoutOverwriting(found.path, target).catch(refuse))) return true;
    return (await this.inArchive(id)) !== undefined;
  }

  async unarchive(id: string): Promise<void> {
    if (await this.inInbox(id)) return;
    const found = await this.inArchive(id);
    if (found && (await moveWithoutOverwriting(found.path, join(this.dir, nameIn(id))).catch(refuse))) return;
    throw new ActionError("refused", "That mail is no longer in the archive folder.");
  }

  async discard(id: string, bin: Bin): Promise<Discarded[] | undefined> {
    const waiting = await this.inInbox(id);
    const found = waiting ?? (await this.inArchive(id));
    if (found && (await moveWithoutOverwriting(found.path, join(this.dir, bin, nameIn(id))).catch(refuse)))
      return [{ revision: id, from: waiting ? "" : ARCHIVE }];
    return (await this.inBin(id)) && [];
  }

  async restore(id: string, bin: Bin, [discarded]: Discarded[]): Promise<void> {
    const found = await this.within(bin, id);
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

  /** The inbox's files, and those that were archived since `archivedSince`. */
  private async newestFirst(wanted: (stats: Stats) => boolean, archivedSince?: number): Promise<Entry[]> {
    const files: Entry[] = [];
    const add = async (folder: string, names: string[], movedSince: number): Promise<void> => {
      const mails = names.filter(isMailName).sort();
      while (mails.length > 0) {
        for (const entry of await Promise.all(mails.splice(0, PAGE_SIZE).map((name) => entryAt(join(folder, name))))) {
          if (entry && wanted(entry.stats) && entry.stats.ctimeMs >= movedSince) files.push(entry);
        }
      }
    };
    await add(this.dir, await readdir(this.dir).catch(refuse), Number.NEGATIVE_INFINITY);
    if (archivedSince !== undefined) {
      const archive = join(this.dir, ARCHIVE);
      const names = await readdir(archive).catch(() => []);
      await add(
        archive,
        names.filter((name) => !NUMBERED.test(name)),
        archivedSince,
      );
    }
    return files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
  }

  private async fileOf(id: string, otherwise?: Entry): Promise<MailFile | undefined> {
    const entry = (await this.inInbox(id)) ?? (await this.inArchive(id)) ?? otherwise;
    const file = entry && (await load(entry));
    return file && threadId(nameIn(id), file.fingerprint) === id ? file : undefined;
  }

  private async inInbox(id: string): Promise<Entry | undefined> {
    return holding(join(this.dir, nameIn(id)), id);
  }

  private inArchive(id: string): Promise<Entry | undefined> {
    return this.within(ARCHIVE, id);
  }

  private async inBin(id: string): Promise<Entry | undefined> {
    return (await this.within("trash", id)) ?? this.within("spam", id);
  }

  private async within(subfolder: Bin | typeof ARCHIVE, id: string): Promise<Entry | undefined> {
    const name = nameIn(id);
    const folder = join(this.dir, subfolder);
    const renamed = numbered(name, 2).replace(/2\)\.eml$/i, "");
    for (const candidate of await readdir(folder).catch(() => [])) {
      const entry =
        (candidate === name || candidate.startsWith(renamed)) && (await holding(join(folder, candidate), id));
      if (entry) return entry;
    }
    return undefined;
  }
}
