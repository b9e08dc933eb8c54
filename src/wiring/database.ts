import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Config } from "../config.js";
import { originOfDatabase } from "../store/database/backup.js";
import { openStore } from "../store/database/sqlite.js";
import type { Store } from "../store/store.js";
import { fingerprintOf } from "../store/vault.js";
import { DATA_FILES, wrongKey } from "./data-folder.js";

function openSqlite(config: Config, secretKey: string, now: () => number): Store {
  const file = join(config.dataDir, DATA_FILES.database);
  // Checked before any migration, whose backup is encrypted with this key.
  const fingerprint = existsSync(file) ? originOfDatabase(file)?.fingerprint : undefined;
  if (fingerprint && fingerprint !== fingerprintOf(secretKey)) throw wrongKey(config);
  return openStore({ file, secretKey, now });
}

export async function openDatabase(config: Config, secretKey: string, now: () => number): Promise<Store> {
  const { databaseUrl: url, leaseMs } = config;
  if (!url) return openSqlite(config, secretKey, now);
  const { openPostgresStore } = await import("../store/database/postgres.js");
  return openPostgresStore({ url, secretKey, leaseMs, now });
}
