import { join } from "node:path";
import { Refusal } from "../common/errors.js";
import { count } from "../common/words.js";
import type { Config } from "../config.js";
import { originOfDatabase } from "../store/database/backup.js";
import { copyStore, type RowCounts } from "../store/database/copy.js";
import type { Terminal } from "../surfaces/terminal/terminal.js";
import { DATA_FILES } from "../wiring/data-folder.js";
import { openDatabase } from "../wiring/database.js";
import { existingDatabase, keyIn, keyThatFits, whileStopped } from "./data-folder.js";

/** The key that the data was encrypted with, and how to hand it to the replicas. */
function keyOf({ dataDir, secretKey }: Config, database: string): { key: string; advice: string } {
  const file = join(dataDir, DATA_FILES.secretKey);
  const key = keyThatFits(originOfDatabase(database)?.fingerprint, [secretKey, keyIn(file)]);
  if (key)
    return { key, advice: `ERRAND_SECRET_KEY, ${key === secretKey ? "as it is set now" : `to the text in ${file}`}` };
  throw new Refusal("invalid", `The data's key is missing. Set ERRAND_SECRET_KEY to it, or restore ${file}.`);
}

async function copy(config: Config, databaseUrl: string, key: string): Promise<RowCounts> {
  const source = await openDatabase({ ...config, databaseUrl: undefined }, key, Date.now);
  try {
    const target = await openDatabase({ ...config, databaseUrl }, key, Date.now);
    // The outer transaction keeps any other process from writing to the file meanwhile.
    return await source.tx((from) => target.tx((to) => copyStore(from, to))).finally(() => target.close());
  } finally {
    await source.close();
  }
}

/** Moves a stopped SQLite installation to an empty PostgreSQL database. The SQLite file keeps its data. */
export async function copyDatabase(
  config: Config,
  terminal: Pick<Terminal, "print">,
  url = config.databaseUrl,
): Promise<void> {
  if (!url || !URL.canParse(url) || !/^postgres(ql)?:\/\//.test(url)) {
    throw new Refusal("invalid", "Give the postgres:// address of the new database, or set DATABASE_URL to it.");
  }
  const database = existingDatabase(config);
  const { key, advice } = keyOf(config, database);
  const counts = await whileStopped(config, () => copy(config, url, key));
  const rows = Object.values(counts).reduce((total, amount) => total + amount);
  const token = config.apiToken ? "as it is set now" : `to the text in ${join(config.dataDir, DATA_FILES.apiToken)}`;
  terminal.print(
    [
      `Copied ${count(rows, "row")}, with ${count(counts.workflows, "workflow")}, ${count(counts.runs, "run")} and ${count(counts.secrets, "secret")}. Every table's count matches.`,
      "Before starting Errand, set these on every replica:",
      "  DATABASE_URL, to the new database",
      `  ${advice}`,
      `  ERRAND_API_TOKEN, ${token}`,
      `Don't start Errand on ${database} again: it would repeat the replicas' work.`,
    ].join("\n"),
  );
}
