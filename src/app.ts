import type { Logger } from "pino";
import type { Context } from "./assistant/context.js";
import { ensureFirstAdmin } from "./assistant/people/people.js";
import { recheckUsersOf } from "./assistant/workflows/lifecycle/self-repair.js";
import { holdEverything } from "./assistant/workspaces/restoring.js";
import { hashToken } from "./common/token-hash.js";
import type { Config } from "./config.js";
import { loadTemplates, type Template } from "./planner/index.js";
import { readStoredSettings, type StoredSettings } from "./store/connections/stored-settings.js";
import { isOriginalKey, takeRestoredMark } from "./store/database/meta.js";
import { openStore } from "./store/database/sqlite.js";
import type { Store } from "./store/store.js";
import { newToken } from "./store/vault.js";
import { createHttpApp } from "./surfaces/http/http-app.js";
import { type Listener, listen } from "./surfaces/http/listen.js";
import { createWebhookReceiver } from "./triggers/webhooks.js";
import { createBackground } from "./wiring/background.js";
import { loadKeys, localUrl, recordUrl, wrongKey } from "./wiring/data-folder.js";
import { openDatabase } from "./wiring/database.js";
import { createKeeper } from "./wiring/keeper.js";
import { createLog } from "./wiring/log.js";
import { lazyMcpServer } from "./wiring/mcp-server.js";
import { type Clock, createServices, type Services } from "./wiring/services.js";
import { OWN_SERVICES, sharedServices } from "./wiring/shared/index.js";
import { SlackLink } from "./wiring/slack-link.js";
import { configInEffect, forgetReplacedAdmin, watchSettings } from "./wiring/stored-settings.js";
import { lazyConsole } from "./wiring/web-console.js";
import type { Catalog } from "./workflow/catalog/index.js";

export interface Overrides extends Partial<Clock> {
  /** Time that nobody can set. A clock that is turned by hand has none, unless it is given. */
  steady?: () => number;
  log?: Logger;
  store?: Store;
}

export interface App {
  apiToken: string;
  context: Context;
  store: Store;
  readonly catalog: Catalog;
  /** The HTTP API, without a socket. */
  fetch(request: Request): Promise<Response>;
  /** Listens and connects to Slack. With `byHand`, nothing else happens until `drain` is called. */
  start(options?: { byHand?: boolean }): Promise<{ url: string }>;
  /** Does all the work that is due, and whatever that leads to. */
  drain(): Promise<void>;
  stop(): Promise<void>;
}

/** They are part of the package, so one reading serves the process. */
let templates: Template[] | undefined;

/** Gives what is stored, and the settings that come of it. */
async function prepareStore(
  store: Store,
  given: Config,
  inEffect: (stored: StoredSettings) => Config,
): Promise<{ stored: StoredSettings; config: Config }> {
  try {
    return await store.tx(async (tx) => {
      if (!(await isOriginalKey(tx))) throw wrongKey(given);
      await tx.lock("first admin");
      await forgetReplacedAdmin(tx, given);
      const stored = await readStoredSettings(tx);
      const config = inEffect(stored);
      await ensureFirstAdmin(tx, config.admins);
      if (await takeRestoredMark(tx)) await holdEverything(tx);
      return { stored, config };
    });
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** What is replaced when an admin saves settings. */
function contextParts(
  { admins, maxActiveWorkflows, minIntervalMs, publicUrl, slack }: Config,
  { catalog, model, transcribe, slackApi, sns }: Services,
  apiToken: string,
): Pick<Context, "catalog" | "model" | "transcribe" | "directory" | "sns" | "settings"> {
  const settings = {
    admins,
    adminTokenHash: hashToken(apiToken),
    maxActiveWorkflows,
    minIntervalMs,
    hasSlack: slackApi !== undefined,
    hasPublicUrl: publicUrl !== undefined,
    command: slack.command,
  };
  return { catalog, model, transcribe, directory: slackApi?.directory, sns, settings };
}

export async function createApp(given: Config, overrides: Overrides = {}): Promise<App> {
  const { now = Date.now, sleep, log = createLog(given.logLevel, process.stderr) } = overrides;
  const { apiToken, secretKey } = loadKeys(given);
  const store = overrides.store ?? (await openDatabase(given, secretKey, now));
  const shared = sharedServices(given);
  const inEffect = (stored: StoredSettings): Config => configInEffect(given, shared, stored, log);
  let { stored, config } = await prepareStore(store, given, inEffect);

  const keep = createKeeper();
  let services = createServices(config, store, { now, sleep }, keep);
  let listener: Listener | undefined;
  const ownUrl = (): string => localUrl(config.host, listener?.port ?? config.port);
  const refresh = watchSettings(store, stored, async (latest, changed) => {
    config = inEffect(latest);
    services = createServices(config, store, { now, sleep }, keep);
    Object.assign(context, contextParts(config, services, apiToken));
    await slack.use(services.slackApi, config.slack);
    // This replica may have just failed a recheck, for want of the change.
    for (const service of changed) if (latest[service]) await recheckUsersOf(context, service);
  });
  const context: Context = {
    ...contextParts(config, services, apiToken),
    store,
    log,
    now,
    setup: { own: OWN_SERVICES, services: shared, environment: given.environment, refresh },
    templates: () => (templates ??= loadTemplates()),
    publicUrl: () => config.publicUrl ?? ownUrl(),
    sureNow: () => background.sureNow(),
    follow: (runId, options) => background.follow(runId, options),
    pollNow: (workflowId) => background.pollNow(workflowId),
  };

  const slack = new SlackLink(context);
  await slack.use(services.slackApi, config.slack);
  const steady = overrides.steady ?? (overrides.now ? undefined : () => performance.now());
  const background = createBackground(context, config, slack, steady);
  const http = createHttpApp(context, {
    apiToken,
    receiveWebhook: createWebhookReceiver(store, config.webhookRate, config.inboxLimit),
    webConsole: lazyConsole(context),
    mcp: lazyMcpServer(context),
    slack: (request) => slack.surface?.handleHttp(request),
  });

  return {
    apiToken,
    context,
    store,
    get catalog() {
      return context.catalog;
    },
    fetch: async (request) => http.fetch(request),
    async start({ byHand = false } = {}): Promise<{ url: string }> {
      listener = await listen(http, config.host, config.port);
      recordUrl(config, ownUrl());
      await slack.start();
      if (!byHand) await background.start();
      return { url: ownUrl() };
    },
    async drain(): Promise<void> {
      do await slack.surface?.drain();
      while (await background.crank());
    },
    async stop(): Promise<void> {
      await Promise.all([listener?.close(), slack.stop()]);
      await background.stop();
      await services.toolServers.close();
      services.mailServers.close();
      await store.close();
    },
  };
}

/** What the catalog holds, for checking a file. It leaves the data folder alone. */
export async function offlineCatalog(config: Config): Promise<Catalog> {
  const store = openStore({ file: ":memory:", secretKey: newToken() });
  const { catalog } = createServices(config, store, { now: Date.now });
  await store.close();
  return catalog;
}
