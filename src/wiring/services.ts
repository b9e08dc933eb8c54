import { join } from "node:path";
import type { Config } from "../config.js";
import { agentIntegration } from "../integrations/agent/index.js";
import { aiIntegration } from "../integrations/ai/index.js";
import { codeIntegration } from "../integrations/code/index.js";
import { dataIntegration } from "../integrations/data/index.js";
import { errandIntegration } from "../integrations/errand/index.js";
import { githubIntegration } from "../integrations/github/index.js";
import { createGoogleAccounts } from "../integrations/google/accounts.js";
import { chatIntegration } from "../integrations/google/chat/index.js";
import { docsIntegration } from "../integrations/google/docs/index.js";
import { driveIntegration } from "../integrations/google/drive/index.js";
import { sheetsIntegration } from "../integrations/google/sheets/index.js";
import { tasksIntegration } from "../integrations/google/tasks/index.js";
import { standardCalendars } from "../integrations/icalendar/index.js";
import { imapMailboxes } from "../integrations/imap/index.js";
import { createMailServers, type MailServers } from "../integrations/imap/servers.js";
import { linearIntegration } from "../integrations/linear/index.js";
import { mcpIntegration } from "../integrations/mcp/index.js";
import { createToolServers, type ToolServers } from "../integrations/mcp/servers.js";
import { createSlackApi, type SlackApi } from "../integrations/slack/api.js";
import { slackIntegration } from "../integrations/slack/index.js";
import { createSnsPublisher, type SnsPublisher } from "../integrations/sns/index.js";
import { webIntegration } from "../integrations/web/index.js";
import { webhookIntegration } from "../integrations/webhook/index.js";
import { memoryIntegration } from "../learning/index.js";
import { createModel, type Model } from "../model/model.js";
import { createTranscriber, type Transcriber } from "../model/transcribe.js";
import { createGuardedClient } from "../net/client.js";
import type { Store } from "../store/store.js";
import { type Catalog, createCatalog } from "../workflow/catalog/index.js";
import { DATA_FILES } from "./data-folder.js";
import { createKeeper, type Keep } from "./keeper.js";
import { peopleDirectory, peopleLocator } from "./people.js";
import { everyCalendar, everyMailbox } from "./providers.js";
import { modelSettings } from "./shared/model.js";

export interface Clock {
  now(): number;
  sleep?: ((ms: number, signal: AbortSignal | undefined) => Promise<void>) | undefined;
}

export interface Services {
  catalog: Catalog;
  model: Model | undefined;
  transcribe: Transcriber | undefined;
  slackApi: SlackApi | undefined;
  toolServers: ToolServers;
  mailServers: MailServers;
  sns: SnsPublisher;
}

/**
 * Builds every integration. None of them touches the network or loads its SDK until it is used. It runs again whenever
 * an admin saves settings, so whatever holds a connection or a cache goes through `keep`.
 */
export function createServices(
  config: Config,
  store: Store,
  { now, sleep }: Clock,
  keep: Keep = createKeeper(),
): Services {
  const { botToken, apiUrl } = config.slack;
  const slackApi = keep("slack", config.slack, () =>
    botToken ? createSlackApi({ botToken, apiUrl, now, sleep }) : undefined,
  );
  const google = keep("google", config.google, () =>
    createGoogleAccounts({ store, settings: config.google, now, sleep }),
  );
  const model = keep("model", config.model, () => createModel(modelSettings(config)));
  const transcribe = createTranscriber(modelSettings(config), config.transcriptionModel);
  const client = createGuardedClient(config.hosts);
  const folder = join(config.dataDir, DATA_FILES.toolServers);
  const toolServers = keep("tool servers", null, () => createToolServers({ store, folder, ...config.hosts }));
  const mailServers = keep("mail servers", null, () => createMailServers(config.hosts));
  const { microsoft } = config;
  const imap = keep("imap", microsoft, () => imapMailboxes({ store, servers: mailServers, microsoft, now }));
  const people = peopleDirectory(store, slackApi?.directory);
  const locate = peopleLocator(store, slackApi?.directory);
  const catalog = createCatalog([
    everyMailbox(google, client, config.mail, imap),
    everyCalendar(
      google,
      keep("calendars", config.hosts, () => standardCalendars({ store, client, now })),
    ),
    ...[tasksIntegration, chatIntegration].map((integration) => integration(google)),
    ...[driveIntegration, docsIntegration, sheetsIntegration].map((integration) => integration(google)),
    slackIntegration({ api: slackApi }),
    linearIntegration(config.linear, people, locate),
    githubIntegration(config.github, people, locate),
    webIntegration({ client }),
    aiIntegration({ model }),
    webhookIntegration({ client }),
    mcpIntegration(store, toolServers),
    errandIntegration(),
    dataIntegration(store),
    codeIntegration(),
    memoryIntegration(store),
    agentIntegration(),
  ]);
  return {
    catalog,
    model,
    transcribe,
    slackApi,
    toolServers,
    mailServers,
    sns: keep("sns", null, () => createSnsPublisher(config.sns)),
  };
}
