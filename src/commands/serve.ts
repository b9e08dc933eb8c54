import { once } from "node:events";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { type App, createApp } from "../app.js";
import { consoleLink, LINK_TERMS } from "../assistant/people/console-link.js";
import { Refusal } from "../common/errors.js";
import type { Config } from "../config.js";
import { FIRST_ADMIN_ID, getUser, type User } from "../store/people/users.js";
import type { Terminal } from "../surfaces/terminal/terminal.js";
import { DATA_FILES } from "../wiring/data-folder.js";
import { lockDataFolder } from "./data-folder.js";

const SERVICES = [
  { integration: "slack", title: "Slack", command: "slack" },
  { integration: "gmail", title: "Mail", command: "mail" },
  { integration: "linear", title: "Linear", command: "linear" },
];

function row(title: string, text: string): string {
  return `  ${title.padEnd(12)}${text}`;
}

async function connectionRows({ catalog }: App, owner: User): Promise<string[]> {
  const actor = { owner, workspaceId: owner.workspaceId, accounts: {} };
  const rows = SERVICES.map(async ({ integration, title, command }) => {
    const connection = await catalog.integrations.get(integration)?.connection(actor);
    if (!connection?.connected) return row(title, `not connected (npx errand setup ${command})`);
    return row(title, connection.account ? `using ${connection.account}` : "set up");
  });
  return Promise.all(rows);
}

async function welcome(app: App, config: Config, url: string): Promise<string> {
  const admin = await app.store.tx((tx) => getUser(tx, FIRST_ADMIN_ID));
  return [
    `Errand is running at ${url}`,
    "",
    row("Console", await consoleLink(app.context, admin)),
    row("", `This sign-in link ${LINK_TERMS}. For another, say “console” in the chat.`),
    row("Talk to it", "npx errand chat (in another terminal, in this folder)"),
    row(
      "API token",
      config.apiToken ? "the value of ERRAND_API_TOKEN" : `in ${join(config.dataDir, DATA_FILES.apiToken)}`,
    ),
    ...(await connectionRows(app, admin)),
    row("Model", app.context.model ? "set up" : "none, so rules do the sorting (npx errand setup model)"),
    "",
  ].join("\n");
}

function listenProblem(error: NodeJS.ErrnoException, { host, port }: Config): Error {
  if (error.syscall !== "listen" && error.syscall !== "getaddrinfo") return error;
  const causes: Record<string, string> = {
    EADDRINUSE: `Port ${port} is in use. Errand may be running already; if not, set ERRAND_PORT to another port.`,
    EACCES: `Errand may not listen on port ${port}. Set ERRAND_PORT to a port above 1023.`,
  };
  return new Refusal("invalid", causes[error.code ?? ""] ?? `Errand cannot listen on ${host}. Check ERRAND_HOST.`);
}

async function run(config: Config, terminal: Terminal, stop: AbortSignal): Promise<void> {
  const app = await createApp(config);
  try {
    const { url } = await app.start().catch((error) => Promise.reject(listenProblem(error, config)));
    terminal.print(await welcome(app, config, url));
    if (!stop.aborted) await once(stop, "abort");
  } finally {
    await app.stop();
  }
}

/** Runs until `stop`, then finishes the work in hand. */
export async function serve(config: Config, terminal: Terminal, stop: AbortSignal): Promise<void> {
  // With memory to spare, V8 lets garbage grow to several times the live heap before it collects.
  setFlagsFromString("--heap-growing-percent=30");
  // Replicas keep nothing in the folder that they could not share.
  const unlock = config.databaseUrl ? undefined : lockDataFolder(config);
  await run(config, terminal, stop).finally(unlock);
  terminal.print("Errand has stopped.");
}
