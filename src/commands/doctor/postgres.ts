import { existsSync } from "node:fs";
import { join } from "node:path";
import { StoreUnavailable } from "../../common/errors.js";
import type { Config } from "../../config.js";
import { isEmptyStore } from "../../store/database/copy.js";
import { DATA_FILES, loadKeys } from "../../wiring/data-folder.js";
import { openDatabase } from "../../wiring/database.js";
import { examine, type Finding } from "./finding.js";

/** Names the database by its place alone, since its address can hold a password. */
export function checkPostgres(config: Config, url: string): Promise<Finding> {
  return examine("Data", async () => {
    const { host, pathname } = new URL(url);
    const place = `PostgreSQL at ${host}${pathname}`;
    const store = await openDatabase(config, loadKeys(config).secretKey, Date.now).catch((error: unknown) => {
      if (!(error instanceof StoreUnavailable)) throw error;
      throw new Error(`${error.message} Check DATABASE_URL, and that ${place} is running.`);
    });
    const isEmpty = await store.tx(isEmptyStore).finally(() => store.close());
    if (isEmpty && existsSync(join(config.dataDir, DATA_FILES.database))) {
      throw new Error(`${place} is empty, and ${config.dataDir} holds earlier data. Move it with “errand db copy”.`);
    }
    return `${place} answers, and its tables are up to date.`;
  });
}
