import { existsSync, lchownSync, statSync } from "node:fs";
import { dirname } from "node:path";
import Database from "better-sqlite3";

export type Unlock = () => void;

const MAX_STAMP = 2n ** 31n - 1n;

function isBusy(error: unknown): boolean {
  return error instanceof Database.SqliteError && error.code.startsWith("SQLITE_BUSY");
}

/** A backup is often run by root, and the service must still be able to take the lock afterwards. */
function giveToFolderOwner(file: string): void {
  const { uid, gid } = statSync(dirname(file));
  if (process.getuid?.() === 0 && statSync(file).uid !== uid) lchownSync(file, uid, gid);
}

/** A lock is on a file, not on its name. So each is stamped with its own inode, which a replacement does not share. */
function isUnchallenged(sqlite: Database.Database, guarded: string): boolean {
  const stamp = Number(statSync(sqlite.name, { bigint: true }).ino % MAX_STAMP) + 1;
  if (sqlite.pragma("user_version", { simple: true }) === stamp) return true;
  if (isInUse(guarded)) return false;
  // In this mode the lock outlasts the commit.
  sqlite.pragma("locking_mode = EXCLUSIVE");
  sqlite.exec(`pragma user_version = ${stamp}; commit`);
  return true;
}

/**
 * Undefined if another holds it. Through SQLite this is the operating system's own lock, which ends with the
 * process however that dies. So the file stays, and its being there means nothing. If it has been deleted or
 * replaced, only the database that it `guards` being open shows that the old one is still held.
 */
export function tryLock(file: string, { waitMs = 0, guards = "" } = {}): Unlock | undefined {
  const sqlite = new Database(file, { timeout: waitMs });
  try {
    giveToFolderOwner(file);
    sqlite.pragma("journal_mode = MEMORY");
    sqlite.exec("begin immediate");
    if (!guards || isUnchallenged(sqlite, guards)) return () => void sqlite.close();
    return void sqlite.close();
  } catch (error) {
    sqlite.close();
    if (isBusy(error)) return undefined;
    throw error;
  }
}

/** Whether any program has this database open. One too damaged to say counts as closed, so that it can be replaced. */
export function isInUse(database: string): boolean {
  if (!existsSync(database)) return false;
  let sqlite: Database.Database | undefined;
  try {
    sqlite = new Database(database, { timeout: 0 });
    sqlite.pragma("locking_mode = EXCLUSIVE");
    sqlite.exec("begin exclusive");
    return false;
  } catch (error) {
    return isBusy(error);
  } finally {
    sqlite?.close();
  }
}
