import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Refusal } from "../common/errors.js";
import type { Config } from "../config.js";
import { isInUse, tryLock, type Unlock } from "../store/database/locks.js";
import { fingerprintOf } from "../store/vault.js";
import { DATA_FILES, inDataFolder } from "../wiring/data-folder.js";

function inUse({ dataDir }: Config): Refusal {
  return new Refusal("conflict", `Errand is already running on the data in ${dataDir}. Stop it first.`);
}

/** Undefined if another holds it. */
export function tryLockDataFolder(config: Config): Unlock | undefined {
  const [lock, database] = [join(config.dataDir, DATA_FILES.lock), join(config.dataDir, DATA_FILES.database)];
  return inDataFolder(config, () => tryLock(lock, { guards: database }));
}

/** One process serves or replaces a SQLite database at a time, whatever port each is set to. */
export function lockDataFolder(config: Config): Unlock {
  const unlock = tryLockDataFolder(config);
  if (!unlock) throw inUse(config);
  return unlock;
}

/** Also refuses while a command that takes no lock, such as `connect`, has the database open. */
export async function whileStopped<Result>(config: Config, work: () => Result | Promise<Result>): Promise<Result> {
  const unlock = lockDataFolder(config);
  try {
    if (isInUse(join(config.dataDir, DATA_FILES.database))) throw inUse(config);
    return await work();
  } finally {
    unlock();
  }
}

export function existingDatabase({ dataDir }: Config): string {
  const database = join(dataDir, DATA_FILES.database);
  if (existsSync(database)) return database;
  throw new Refusal("not_found", `There is no database in ${dataDir}. Check ERRAND_DATA_DIR.`);
}

export function keyIn(file: string): string | undefined {
  return (existsSync(file) && readFileSync(file, "utf8").trim()) || undefined;
}

export function keyThatFits(fingerprint: string | undefined, keys: (string | undefined)[]): string | undefined {
  return keys.find((key) => key && fingerprintOf(key) === fingerprint);
}
