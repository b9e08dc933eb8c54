/** What Errand keeps in files beside its database: its keys, and the address that it listens at. */

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { messageOf, Refusal } from "../common/errors.js";
import { hashToken } from "../common/token-hash.js";
import type { Config } from "../config.js";
import { newToken } from "../store/vault.js";

export const DATA_FILES = {
  database: "errand.db",
  apiToken: "api-token",
  secretKey: "secret-key",
  url: "url",
  lock: "lock",
  toolServers: "tool-servers",
};

function readDataFile({ dataDir }: Config, name: string): string | undefined {
  const file = join(dataDir, name);
  return (existsSync(file) && readFileSync(file, "utf8").trim()) || undefined;
}

function writeDataFile({ dataDir }: Config, name: string, content: string): string {
  writeFileSync(join(dataDir, name), `${content}\n`, { mode: 0o600, flush: true });
  return content;
}

/** Creates the data folder first. */
export function inDataFolder<Result>({ dataDir }: Config, work: () => Result): Result {
  try {
    mkdirSync(dataDir, { recursive: true, mode: 0o700 });
    return work();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(
      "invalid",
      `Errand can't write to ${dataDir}. Set ERRAND_DATA_DIR to a folder that it can. (${messageOf(error)})`,
    );
  }
}

export function wrongKey(config: Config): Refusal {
  const given = config.secretKey ?? readDataFile(config, DATA_FILES.secretKey);
  const problem = given ? "The stored data was encrypted with another key." : "The key to the stored data is missing.";
  const file = `, or unset that and put the key back in ${join(config.dataDir, DATA_FILES.secretKey)}. A backup's .key file is a copy of it`;
  return new Refusal("invalid", `${problem} Set ERRAND_SECRET_KEY to the one it had${config.databaseUrl ? "" : file}.`);
}

/** Generates whichever key is neither set nor saved, but never a secret key beside data that it could not open. */
export function loadKeys(config: Config): { apiToken: string; secretKey: string } {
  if (config.databaseUrl && !config.secretKey) {
    throw new Refusal(
      "invalid",
      "With DATABASE_URL, set ERRAND_SECRET_KEY too: the same 32 or more characters on every replica.",
    );
  }
  const known = (name: "apiToken" | "secretKey"): string | undefined =>
    config[name] ?? readDataFile(config, DATA_FILES[name]);
  const key = (name: "apiToken" | "secretKey"): string =>
    known(name) ?? writeDataFile(config, DATA_FILES[name], newToken());
  return inDataFolder(config, () => {
    if (!known("secretKey") && existsSync(join(config.dataDir, DATA_FILES.database))) throw wrongKey(config);
    const secretKey = key("secretKey");
    // Replicas share no folder, so each works out the same token from the key.
    if (config.databaseUrl && !config.apiToken) {
      writeDataFile(config, DATA_FILES.apiToken, hashToken(`API token for ${secretKey}`));
    }
    return { apiToken: key("apiToken"), secretKey };
  });
}

export function readApiToken(config: Config): string | undefined {
  return config.apiToken ?? readDataFile(config, DATA_FILES.apiToken);
}

export function localUrl(host: string, port: number): string {
  const reachable = { "0.0.0.0": "127.0.0.1", "::": "::1" }[host] ?? host;
  return `http://${reachable.includes(":") ? `[${reachable}]` : reachable}:${port}`;
}

/** Port 0 means any free one, so the service notes which it got. */
export function recordUrl(config: Config, url: string): void {
  if (config.port === 0) writeDataFile(config, DATA_FILES.url, url);
}

export function serviceUrl(config: Config): string {
  return (config.port === 0 && readDataFile(config, DATA_FILES.url)) || localUrl(config.host, config.port);
}
