import { pino } from "pino";
import { SECOND } from "../common/duration.js";
import { Refusal } from "../common/errors.js";
import type { Config } from "../config.js";
import { createApi } from "../surfaces/terminal/api.js";
import { guideSetup, type Reach, removeSetup } from "../surfaces/terminal/setup.js";
import type { Terminal } from "../surfaces/terminal/terminal.js";
import { serviceUrl } from "../wiring/data-folder.js";
import { serviceClient } from "./client.js";
import { tryLockDataFolder } from "./data-folder.js";

const NO_TERMINAL =
  "“errand setup” asks questions, so it needs a terminal. With Docker add -it, and with ssh -t. A script can call PUT /api/setup/<service> instead.";

function answers(url: string): Promise<boolean> {
  return fetch(`${url}/healthz`, { method: "HEAD", signal: AbortSignal.timeout(5 * SECOND) }).then(
    () => true,
    () => false,
  );
}

/** The lock is let go at once, so that Errand can be started while someone is still looking for a token. */
async function isRunning(config: Config): Promise<boolean> {
  const url = serviceUrl(config);
  if (config.databaseUrl) return answers(url);
  const unlock = tryLockDataFolder(config);
  unlock?.();
  if (unlock || (await answers(url))) return !unlock;
  const fix =
    "If it is starting, try again in a moment. Otherwise give this command the same ERRAND_HOST and ERRAND_PORT.";
  throw new Refusal("conflict", `Errand is using the data in ${config.dataDir}, but does not answer at ${url}. ${fix}`);
}

/** A running service is asked, since only it knows its environment and its network. Otherwise the store is opened. */
function reachErrand(config: Config): Reach {
  return async (request) => {
    if (await isRunning(config)) return request(serviceClient(config).api);
    const { createApp } = await import("../app.js");
    const app = await createApp(config, { log: pino({ level: "silent" }) });
    try {
      return await request(createApi({ url: serviceUrl(config), token: app.apiToken, fetch: app.fetch }));
    } finally {
      await app.stop();
    }
  };
}

/** Returns whether it reached the end. */
export async function setUp(
  config: Config,
  terminal: Terminal,
  written?: string,
  { remove = false } = {},
): Promise<boolean> {
  const service = written?.trim().toLowerCase();
  if (remove) {
    if (!service) throw new Refusal("invalid", "Name what to remove, as in “errand setup linear --remove”.");
    await removeSetup(reachErrand(config), terminal, service);
    return true;
  }
  if (!terminal.interactive) throw new Refusal("invalid", NO_TERMINAL);
  if (!(await guideSetup(reachErrand(config), terminal, service))) return false;
  const next = (await isRunning(config))
    ? "Errand is running, and needs no restart."
    : "Start Errand with “npm start”.";
  terminal.print(next);
  return true;
}
