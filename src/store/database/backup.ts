import { mkdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import Database from "better-sqlite3";
import { MINUTE } from "../../common/duration.js";
import { damageIn } from "./integrity.js";
import { tryLock } from "./locks.js";
import { RESTORED } from "./meta.js";
import { migrationsOf, needsMigrating } from "./migrations.js";
import { learnFromReplaced } from "./replaced.js";
import { type Origin, originOfSealed, sealFile, syncToDisk, unsealFile } from "./sealed-file.js";

const WAIT_FOR_OTHER_BACKUP_MS = 10 * MINUTE;

function withDatabase<Result>(file: string, work: (sqlite: Database.Database) => Result): Result {
  const sqlite = new Database(file, { fileMustExist: true });
  try {
    return work(sqlite);
  } finally {
    sqlite.close();
  }
}

function hasTable(sqlite: Database.Database, name: string): boolean {
  return sqlite.prepare("select 1 from sqlite_master where name = ?").get(name) !== undefined;
}

function metaIn(sqlite: Database.Database, name: string): string | undefined {
  if (!hasTable(sqlite, "meta")) return undefined;
  return sqlite.prepare("select value from meta where name = ?").pluck().get(name) as string | undefined;
}

export function newestApplied(sqlite: Database.Database): number {
  if (!hasTable(sqlite, "__drizzle_migrations")) return 0;
  return Number(sqlite.prepare("select max(created_at) from __drizzle_migrations").pluck().get());
}

function foundedAt(sqlite: Database.Database): number {
  return Number(sqlite.prepare("select min(created_at) from users").pluck().get());
}

/**
 * Undefined for a database that holds none of Errand's data. Only SQLite may read one that is in use: closing any
 * other handle on it would drop this process's locks.
 */
export function originOfDatabase(file: string): Origin | undefined {
  return withDatabase(file, (sqlite) => {
    const fingerprint = metaIn(sqlite, "key");
    return fingerprint ? { fingerprint, foundedAt: foundedAt(sqlite) } : undefined;
  });
}

export function originOfBackup(file: string): Origin | undefined {
  return originOfSealed(file) ?? originOfDatabase(file);
}

/** Version 0.1.0 wrote a backup as a plain database, which only its mark tells from one that is in use. */
export function isBackup(file: string): boolean {
  if (originOfSealed(file)) return true;
  try {
    return withDatabase(file, (sqlite) => metaIn(sqlite, RESTORED) !== undefined);
  } catch (error) {
    if (error instanceof Database.SqliteError) return false;
    throw error;
  }
}

/** Plain data never leaves the database's own folder. What a killed process left there goes at the next use. */
function withScratchCopy(database: string, work: (copy: string) => void): void {
  const unlock = tryLock(`${database}.copying-lock`, { waitMs: WAIT_FOR_OTHER_BACKUP_MS });
  if (!unlock) throw new Error("another backup is still being made");
  const folder = `${database}.copying`;
  const clear = (): void => rmSync(folder, { recursive: true, force: true });
  try {
    clear();
    mkdirSync(folder, { mode: 0o700 });
    work(join(folder, "copy"));
  } finally {
    clear();
    unlock();
  }
}

/** The copy is consistent while others go on writing, and has none of the rows that were deleted. */
function snapshot(source: string, copy: string): void {
  withDatabase(source, (sqlite) => sqlite.prepare("vacuum into ?").run(copy));
}

function moveIntoPlace(file: string, target: string): void {
  renameSync(file, target);
  // Windows cannot sync a folder.
  if (process.platform !== "win32") syncToDisk(dirname(target));
}

/** What was at `target` stays until the new backup is whole and on disk. */
export function writeBackup(database: string, target: string, secretKey: string): void {
  const partial = `${target}.partial`;
  withScratchCopy(database, (copy) => {
    try {
      rmSync(partial, { force: true });
      snapshot(database, copy);
      sealFile(copy, partial, secretKey, withDatabase(copy, foundedAt));
      moveIntoPlace(partial, target);
    } finally {
      rmSync(partial, { force: true });
    }
  });
}

/** Calls `makeRoom` only once the backup has proved sound. Errand starts from the result with its workflows held. */
export function restoreBackup(backup: string, database: string, secretKey: string, makeRoom: () => void): void {
  withScratchCopy(database, (copy) => {
    if (!originOfSealed(backup)) snapshot(backup, copy);
    else if (!unsealFile(backup, copy, secretKey)) throw new Error("it was cut short or changed after it was made");
    const damage = damageIn(copy);
    if (damage) throw new Error(damage);
    withDatabase(copy, (sqlite) => {
      needsMigrating(migrationsOf("sqlite"), newestApplied(sqlite));
      sqlite.prepare("insert or replace into meta (name, value) values (?, '')").run(RESTORED);
      learnFromReplaced(sqlite, database);
    });
    syncToDisk(copy);
    makeRoom();
    moveIntoPlace(copy, database);
  });
}
