/** Which file a mail's id stands for, wherever in the folder it has been moved. */

import type { Stats } from "node:fs";
import { readdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { ActionError, messageOf } from "../../common/errors.js";
import { type Bin, PAGE_SIZE } from "../../mail/mailbox.js";
import { isMailName, knownFingerprint, type MailFile, numbered, readMailFile } from "./files.js";

export const ARCHIVE = "archive";
/** A file that was numbered on its way into the archive would pass for another mail. */
const NUMBERED = / \(\d+\)\.eml$/i;
const UNOPENED = "unopened";

interface Entry {
  path: string;
  stats: Stats;
}

/** The name tells equal copies apart, and the fingerprint tells apart mails that reuse a name. */
export function threadId(name: string, fingerprint: string): string {
  return `${fingerprint}:${name}`;
}

export function nameIn(id: string): string {
  const name = id.slice(id.indexOf(":") + 1);
  if (!id.includes(":") || !isMailName(name))
    throw new ActionError("refused", "That is not a mail in the mail folder.");
  return name;
}

export function refuse(error: unknown): never {
  throw new ActionError("refused", `Errand could not use the mail folder: ${messageOf(error)}`);
}

/** A file that will not open is still mail that somebody should look at. */
export async function load({ path, stats }: Entry): Promise<MailFile | undefined> {
  return readMailFile(path, stats).catch(() => ({
    raw: Buffer.alloc(0),
    problem: "could not be opened",
    modifiedAt: Math.floor(stats.mtimeMs),
    fingerprint: UNOPENED,
  }));
}

export async function entryAt(path: string): Promise<Entry | undefined> {
  const stats = await stat(path).catch(() => undefined);
  return stats?.isFile() ? { path, stats } : undefined;
}

export async function fingerprintOf(entry: Entry): Promise<string | undefined> {
  return knownFingerprint(entry.path, entry.stats) ?? (await load(entry))?.fingerprint;
}

/** The file at this path, if it is that mail. */
async function holding(path: string, id: string): Promise<Entry | undefined> {
  const entry = await entryAt(path);
  const fingerprint = entry && (await fingerprintOf(entry));
  return fingerprint && threadId(nameIn(id), fingerprint) === id ? entry : undefined;
}

/** The inbox's files, and those that were archived since `archivedSince`. */
export async function newestFirst(
  dir: string,
  wanted: (stats: Stats) => boolean,
  archivedSince?: number,
): Promise<Entry[]> {
  const files: Entry[] = [];
  const add = async (folder: string, names: string[], movedSince: number): Promise<void> => {
    const mails = names.filter(isMailName).sort();
    while (mails.length > 0) {
      for (const entry of await Promise.all(mails.splice(0, PAGE_SIZE).map((name) => entryAt(join(folder, name))))) {
        if (entry && wanted(entry.stats) && entry.stats.ctimeMs >= movedSince) files.push(entry);
      }
    }
  };
  await add(dir, await readdir(dir).catch(refuse), Number.NEGATIVE_INFINITY);
  if (archivedSince !== undefined) {
    const archive = join(dir, ARCHIVE);
    const names = await readdir(archive).catch(() => []);
    await add(
      archive,
      names.filter((name) => !NUMBERED.test(name)),
      archivedSince,
    );
  }
  return files.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs);
}

export async function fileOf(dir: string, id: string, otherwise?: Entry): Promise<MailFile | undefined> {
  const entry = (await inInbox(dir, id)) ?? (await inArchive(dir, id)) ?? otherwise;
  const file = entry && (await load(entry));
  return file && threadId(nameIn(id), file.fingerprint) === id ? file : undefined;
}

export async function inInbox(dir: string, id: string): Promise<Entry | undefined> {
  return holding(join(dir, nameIn(id)), id);
}

export function inArchive(dir: string, id: string): Promise<Entry | undefined> {
  return within(dir, ARCHIVE, id);
}

export async function inBin(dir: string, id: string): Promise<Entry | undefined> {
  return (await within(dir, "trash", id)) ?? within(dir, "spam", id);
}

export async function within(dir: string, subfolder: Bin | typeof ARCHIVE, id: string): Promise<Entry | undefined> {
  const name = nameIn(id);
  const folder = join(dir, subfolder);
  const renamed = numbered(name, 2).replace(/2\)\.eml$/i, "");
  for (const candidate of await readdir(folder).catch(() => [])) {
    const entry = (candidate === name || candidate.startsWith(renamed)) && (await holding(join(folder, candidate), id));
    if (entry) return entry;
  }
  return undefined;
}
