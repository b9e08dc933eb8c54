import { existsSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf, Refusal } from "../common/errors.js";
import type { Config } from "../config.js";
import { isBackup, originOfBackup, originOfDatabase, writeBackup } from "../store/database/backup.js";
import type { Origin } from "../store/database/sealed-file.js";
import type { Terminal } from "../surfaces/terminal/terminal.js";
import { DATA_FILES, wrongKey } from "../wiring/data-folder.js";
import { existingDatabase, keyIn, keyThatFits } from "./data-folder.js";

export function assertOnSqlite({ databaseUrl }: Config): void {
  if (!databaseUrl) return;
  throw new Refusal(
    "invalid",
    "Errand keeps its data in PostgreSQL here. Use pg_dump, and run “errand db hold” after a restore.",
  );
}

function isServiceFile({ dataDir }: Config, file: string): boolean {
  if (realpathSync(dirname(file)) !== realpathSync(dataDir)) return false;
  const name = basename(file);
  return name.startsWith(DATA_FILES.database) || Object.values(DATA_FILES).includes(name);
}

/** A backup replaces only an earlier one of the same data. After a loss, the nightly job must not bury the good one. */
function reasonToKeep(config: Config, file: string, origin: Origin, key: string): string | undefined {
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) return `${file} is a folder`;
  if (isServiceFile(config, file)) return `${file} belongs to the running service`;
  if (!config.secretKey && (keyIn(`${file}.key`) ?? key) !== key) return `${file}.key holds the key to other data`;
  if (!existsSync(file) || statSync(file).size === 0) return undefined;
  if (!isBackup(file)) return `${file} is already there and is not a backup`;
  const earlier = originOfBackup(file);
  if (earlier?.fingerprint === origin.fingerprint && earlier.foundedAt === origin.foundedAt) return undefined;
  return `${file} is a backup of other data than that in ${config.dataDir}`;
}

export function backUp(config: Config, terminal: Pick<Terminal, "print">, file: string): void {
  assertOnSqlite(config);
  const database = existingDatabase(config);
  if (!existsSync(dirname(file)))
    throw new Refusal("not_found", `There is no folder ${dirname(file)}. Create it first.`);
  try {
    const origin = originOfDatabase(database);
    if (!origin) throw new Refusal("not_found", `Nothing is stored in ${config.dataDir}, so nothing was backed up.`);
    const key = keyThatFits(origin.fingerprint, [
      config.secretKey ?? keyIn(join(config.dataDir, DATA_FILES.secretKey)),
    ]);
    if (!key) throw wrongKey(config);
    const reason = reasonToKeep(config, file, origin, key);
    if (reason) throw new Refusal("conflict", `${reason}, so I left it alone. Back up to another file.`);
    if (!config.secretKey && !keyIn(`${file}.key`))
      writeFileSync(`${file}.key`, `${key}\n`, { mode: 0o600, flush: true });
    writeBackup(database, file, key);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal("invalid", `Couldn't back up ${database} to ${file}: ${messageOf(error)}.`);
  }
  terminal.print(
    config.secretKey
      ? `Backed up to ${file}. Keep ERRAND_SECRET_KEY too: the backup can't be read without it.`
      : `Backed up to ${file}, and its key to ${file}.key. Restoring needs both. Keep them apart: together they open everything.`,
  );
}
