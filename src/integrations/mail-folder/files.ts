import { createHash } from "node:crypto";
import { createReadStream, readFile, type Stats } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, parse } from "node:path";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { LRUCache } from "lru-cache";
import { MAX_MAIL_BYTES, type RawMail, TOO_LARGE } from "../../mail/mailbox.js";

const MAX_REMEMBERED = 20_000;
/** Two writes within this time can leave a file with the same timestamps. */
const TIMESTAMP_GRAIN_MS = 2000;
/** Costs half of what the one in fs/promises does. */
const readWhole = promisify(readFile);

export interface MailFile extends RawMail {
  modifiedAt: number;
  /** From the content alone, so touching or moving the file does not change it. */
  fingerprint: string;
}

export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException).code;
}

function unlessDeleted(error: unknown): undefined {
  if (codeOf(error) !== "ENOENT") throw error;
  return undefined;
}

/** Hidden files are left out: macOS puts a "._name.eml" beside each file on a shared drive. */
export function isMailName(name: string): boolean {
  return /\.eml$/i.test(name) && !name.startsWith(".") && basename(name) === name;
}

/** By path, with what the file system said of the file when it was read. */
const fingerprints = new LRUCache<string, { stamp: string; fingerprint: string }>({ max: MAX_REMEMBERED });

function stampOf({ ino, size, mtimeMs, ctimeMs }: Stats): string {
  return `${ino}:${size}:${mtimeMs}:${ctimeMs}`;
}

export async function readMailFile(path: string, stats: Stats): Promise<MailFile | undefined> {
  const { size, mtimeMs, ctimeMs } = stats;
  const isSettled = Date.now() - ctimeMs > TIMESTAMP_GRAIN_MS;
  const problem = size > MAX_MAIL_BYTES ? TOO_LARGE : undefined;
  const reading = problem ? buffer(createReadStream(path, { end: MAX_MAIL_BYTES })) : readWhole(path);
  const raw = await reading.catch(unlessDeleted);
  if (!raw) return undefined;
  const fingerprint = createHash("sha256").update(`${size}:`).update(raw).digest("hex").slice(0, 24);
  if (isSettled) fingerprints.set(path, { stamp: stampOf(stats), fingerprint });
  return { raw, problem, modifiedAt: Math.floor(mtimeMs), fingerprint };
}

/** Known without reading the file, if it has not changed since it was last read. */
export function knownFingerprint(path: string, stats: Stats): string | undefined {
  const known = fingerprints.get(path);
  return known?.stamp === stampOf(stats) ? known.fingerprint : undefined;
}

/** "note.eml", then "note (2).eml". */
export function numbered(name: string, copy: number): string {
  const { name: stem, ext } = parse(name);
  return copy === 1 ? name : `${stem} (${copy})${ext}`;
}

/** Writes under the first name that is free, and gives its path. */
export async function writeNew(path: string, content: Buffer | string): Promise<string> {
  await mkdir(dirname(path), { recursive: true });
  for (let copy = 1; ; copy++) {
    const candidate = join(dirname(path), numbered(basename(path), copy));
    try {
      await writeFile(candidate, content, { flag: "wx" });
      return candidate;
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
  }
}

/** `rename` alone would overwrite, so a free name is claimed first. False when the file has gone. */
export async function moveWithoutOverwriting(from: string, to: string): Promise<boolean> {
  const claimed = await writeNew(to, "");
  try {
    await rename(from, claimed);
    return true;
  } catch (error) {
    await rm(claimed);
    return unlessDeleted(error) ?? false;
  }
}
