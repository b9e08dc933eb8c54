import { join } from "node:path";
import { holdEverything } from "../assistant/workspaces/restoring.js";
import { count } from "../common/words.js";
import type { Config } from "../config.js";
import { isOriginalKey } from "../store/database/meta.js";
import type { Terminal } from "../surfaces/terminal/terminal.js";
import { DATA_FILES, loadKeys, wrongKey } from "../wiring/data-folder.js";
import { openDatabase } from "../wiring/database.js";

export function wayBackIn({ apiToken, dataDir }: Config): string {
  const token = apiToken ? "ERRAND_API_TOKEN" : join(dataDir, DATA_FILES.apiToken);
  return [
    "The backup's API tokens, webhook tokens and console sessions no longer work, since any may have been revoked.",
    `To get back in, start Errand and open the sign-in link that it prints, or use the admin token in ${token}.`,
    "Members, accounts, secrets and tool servers are as they were in the backup. Remove again any that had gone since.",
  ].join("\n");
}

/** For a database that was restored by other means than Errand's own backup, such as pg_restore. */
export async function hold(config: Config, terminal: Pick<Terminal, "print">): Promise<void> {
  const store = await openDatabase(config, loadKeys(config).secretKey, Date.now);
  try {
    const held = await store.tx(async (tx) => {
      if (!(await isOriginalKey(tx))) throw wrongKey(config);
      return holdEverything(tx);
    });
    terminal.print(`Turned off ${count(held, "workflow")}. Their owners are told when Errand starts.`);
    terminal.print(wayBackIn(config));
  } finally {
    await store.close();
  }
}
