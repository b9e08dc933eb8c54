import { existsSync, mkdtempSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf, Refusal } from "../common/errors.js";
import type { Config } from "../config.js";
import { originOfBackup, restoreBackup } from "../store/database/backup.js";
import type { Terminal } from "../surfaces/terminal/terminal.js";
import { DATA_FILES } from "../wiring/data-folder.js";
import { assertOnSqlite } from "./backup.js";
import { keyIn, keyThatFits, whileStopped } from "./data-folder.js";
import { wayBackIn } from "./hold.js";

function fingerprintIn(file: string): string {
  if (!existsSync(file)) throw new Refusal("not_found", `There is no file ${file}. Check its name.`);
  try {
    const origin = originOfBackup(file);
    if (!origin) throw new Error("it holds none of Errand's data");
    return origin.fingerprint;
  } catch (error) {
    throw new Refusal("invalid", `${file} is not a usable backup: ${messageOf(error)}.`);
  }
}

function keyFor({ secretKey, dataDir }: Config, file: string): string {
  const saved = [`${file}.key`, ...[dataDir, dirname(file)].map((folder) => join(folder, DATA_FILES.secretKey))];
  const key = keyThatFits(fingerprintIn(file), secretKey ? [secretKey] : saved.map(keyIn));
  if (key) return key;
  throw new Refusal(
    "invalid",
    `This backup needs the key that it was made with. Set ERRAND_SECRET_KEY to it, or unset that and put ${file}.key beside the backup.`,
  );
}

/** Gives the folder that now holds the earlier data and its key, if there was any. */
function moveAside({ dataDir }: Config): string | undefined {
  const names = [...["", "-wal", "-shm"].map((end) => DATA_FILES.database + end), DATA_FILES.secretKey];
  const present = names.filter((name) => existsSync(join(dataDir, name)));
  if (present.length === 0) return undefined;
  const aside = mkdtempSync(join(dataDir, "replaced-"));
  for (const name of present) renameSync(join(dataDir, name), join(aside, name));
  return aside;
}

/** What was there is moved aside, never deleted. */
export async function restore(config: Config, terminal: Pick<Terminal, "print">, file: string): Promise<void> {
  assertOnSqlite(config);
  const { dataDir, secretKey } = config;
  const key = keyFor(config, file);
  let earlier = "";
  await whileStopped(config, () => {
    try {
      restoreBackup(file, join(dataDir, DATA_FILES.database), key, () => {
        const aside = moveAside(config);
        if (aside) earlier = ` The earlier data is in ${aside}.`;
        if (!secretKey) writeFileSync(join(dataDir, DATA_FILES.secretKey), `${key}\n`, { mode: 0o600, flush: true });
      });
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw new Refusal("invalid", `Couldn't restore ${file}: ${messageOf(error)}.${earlier}`);
    }
  });
  terminal.print(`Restored. Errand will start with every workflow turned off, and tell their owners.${earlier}`);
  terminal.print(wayBackIn(config));
}
