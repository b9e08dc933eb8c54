import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { parse } from "dotenv";
import { z } from "zod";
import { SECOND } from "./common/duration.js";
import { Refusal } from "./common/errors.js";
import { parseTopic, TOPIC_EXAMPLE } from "./integrations/sns/topic.js";

export type Environment = Record<string, string | undefined>;

const text = z.string().optional();
const address = z
  .url({ protocol: /^https?$/, error: "Use a full address, starting with http:// or https://." })
  .optional();
const list = text.transform((value) => value?.split(/[\s,;]+/).filter(Boolean) ?? []);

function whole(fallback: number, min: number, max: number): z.ZodType<number> {
  const error = `Use a whole number from ${min} to ${max}.`;
  return z.coerce.number({ error }).int({ error }).min(min, { error }).max(max, { error }).default(fallback);
}

const settingsSchema = z.object({
  ERRAND_DATA_DIR: z.string().default(".errand"),
  DATABASE_URL: z
    .url({ protocol: /^postgres(ql)?$/, error: "Use a postgres:// address, or remove it to use SQLite." })
    .optional(),
  ERRAND_HOST: z.string().default("127.0.0.1"),
  ERRAND_PORT: whole(7373, 0, 65_535),
  ERRAND_PUBLIC_URL: address,
  ERRAND_HEARTBEAT_URL: address,
  ERRAND_API_TOKEN: text,
  ERRAND_SECRET_KEY: z.string().min(32, "Use 32 or more characters.").optional(),
  ERRAND_ADMINS: list.refine((ids) => ids.every((id) => /^[UW][A-Z0-9_]+$/.test(id)), {
    error: "Use Slack member ids, such as U012AB3CD, separated by commas.",
  }),
  ERRAND_MAIL_DIR: text,
  ERRAND_MAIL_ADDRESS: z.email("Use a mail address, such as you@example.com.").optional(),
  ERRAND_SCHEDULER_ENABLED: z.stringbool({ error: "Use true or false." }).default(true),
  ERRAND_SCHEDULER_MAX_PER_TICK: whole(500, 1, 100_000),
  ERRAND_CLAIM_TTL_SECONDS: whole(30, 1, 3600),
  ERRAND_POLL_SECONDS: whole(60, 1, 86_400),
  ERRAND_WEBHOOK_RATE: whole(1000, 1, 1_000_000_000),
  ERRAND_INBOX_LIMIT: whole(50_000, 1, 10_000_000),
  ERRAND_MAX_ACTIVE_WORKFLOWS: whole(200_000, 1, 10_000_000),
  ERRAND_MIN_INTERVAL_SECONDS: whole(60, 60, 86_400),
  ERRAND_CONCURRENCY: whole(64, 1, 1000),
  ERRAND_ALLOW_HOSTS: list,
  ERRAND_BLOCK_HOSTS: list,
  ERRAND_LOG_LEVEL: z
    .enum(["debug", "info", "warn", "error", "silent"], "Use debug, info, warn, error or silent.")
    .default("info"),
  ERRAND_SLACK_COMMAND: z
    .string()
    .regex(/^\/[a-z0-9_-]{1,31}$/, "Use a slash and a short name, such as /errand.")
    .default("/errand"),
  ERRAND_LINEAR_TEAMS: text.transform(
    (value) =>
      value
        ?.split(",")
        .map((team) => team.trim())
        .filter(Boolean) ?? [],
  ),
  ERRAND_MODEL: text,
  ERRAND_DAILY_TOKENS: whole(5_000_000, 1, 2_000_000_000),
  ERRAND_TRANSCRIPTION_MODEL: text,
  SLACK_BOT_TOKEN: text,
  SLACK_APP_TOKEN: text,
  SLACK_SIGNING_SECRET: text,
  SLACK_API_URL: address,
  GOOGLE_CLIENT_ID: text,
  GOOGLE_CLIENT_SECRET: text,
  GOOGLE_REFRESH_TOKEN: text,
  GOOGLE_API_URL: address,
  MICROSOFT_CLIENT_ID: text,
  MICROSOFT_CLIENT_SECRET: text,
  MICROSOFT_TENANT: text,
  MICROSOFT_LOGIN_URL: address,
  LINEAR_API_KEY: text,
  LINEAR_API_URL: address,
  GITHUB_TOKEN: text,
  GITHUB_API_URL: address,
  ERRAND_GITHUB_REPOSITORIES: list,
  ERRAND_SNS_TOPICS: list.refine((topics) => topics.every(parseTopic), {
    error: `Use topic ARNs, such as ${TOPIC_EXAMPLE}, separated by commas.`,
  }),
  SNS_API_URL: address,
  AWS_ACCESS_KEY_ID: text,
  AWS_SECRET_ACCESS_KEY: text,
  AWS_SESSION_TOKEN: text,
  OPENAI_API_KEY: text,
  OPENAI_BASE_URL: address,
});

type Settings = z.output<typeof settingsSchema>;

export const SETTING_NAMES = Object.keys(settingsSchema.shape);

/** With half of a pair, the AWS SDK would fall back on some other identity. */
const COMPANIONS: [keyof Settings, keyof Settings][] = [
  ["AWS_ACCESS_KEY_ID", "AWS_SECRET_ACCESS_KEY"],
  ["AWS_SECRET_ACCESS_KEY", "AWS_ACCESS_KEY_ID"],
];

function savedSettings(file: string): Environment {
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory() ?? true) return {};
  const bytes = readFileSync(file);
  // UTF-16 passes for UTF-8 with a null after each letter.
  if (isUtf8(bytes) && !bytes.includes(0)) return parse(bytes);
  throw new Refusal("invalid", `${file} is not UTF-8 text. Save it again as UTF-8.`);
}

export function givenSettings(env: Environment, cwd: string): Environment {
  const saved = savedSettings(join(cwd, ".env"));
  const given = [...Object.entries(saved), ...Object.entries(env)].filter(([, value]) => value?.trim());
  return Object.fromEntries(given.map(([name, value]) => [name, value?.trim()]));
}

function readSettings(given: Environment): Settings {
  const { data, error } = settingsSchema.safeParse(given);
  if (error) {
    const problems = error.issues.map(
      ({ path, message }) => `${path.join(".")} can't be used as it is set. ${message}`,
    );
    throw new Refusal("invalid", [...new Set(problems)].join("\n"));
  }
  for (const [name, needed] of COMPANIONS)
    if (data[name] && !data[needed]) throw new Refusal("invalid", `${name} is set, so ${needed} must be set too.`);
  return data;
}

function toConfig(settings: Settings, cwd: string) {
  const { ERRAND_MAIL_DIR: mailDir, AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = settings;
  return {
    dataDir: resolve(cwd, settings.ERRAND_DATA_DIR),
    databaseUrl: settings.DATABASE_URL,
    host: settings.ERRAND_HOST,
    port: settings.ERRAND_PORT,
    publicUrl: settings.ERRAND_PUBLIC_URL?.replace(/\/+$/, ""),
    heartbeatUrl: settings.ERRAND_HEARTBEAT_URL,
    apiToken: settings.ERRAND_API_TOKEN,
    secretKey: settings.ERRAND_SECRET_KEY,
    admins: settings.ERRAND_ADMINS,
    logLevel: settings.ERRAND_LOG_LEVEL,
    scheduler: { enabled: settings.ERRAND_SCHEDULER_ENABLED, maxPerTick: settings.ERRAND_SCHEDULER_MAX_PER_TICK },
    leaseMs: settings.ERRAND_CLAIM_TTL_SECONDS * SECOND,
    pollMs: settings.ERRAND_POLL_SECONDS * SECOND,
    concurrency: settings.ERRAND_CONCURRENCY,
    webhookRate: settings.ERRAND_WEBHOOK_RATE,
    inboxLimit: settings.ERRAND_INBOX_LIMIT,
    maxActiveWorkflows: settings.ERRAND_MAX_ACTIVE_WORKFLOWS,
    minIntervalMs: settings.ERRAND_MIN_INTERVAL_SECONDS * SECOND,
    hosts: { allowHosts: settings.ERRAND_ALLOW_HOSTS, blockHosts: settings.ERRAND_BLOCK_HOSTS },
    mail: { mailDir: mailDir && resolve(cwd, mailDir), mailAddress: settings.ERRAND_MAIL_ADDRESS },
    slack: {
      botToken: settings.SLACK_BOT_TOKEN,
      appToken: settings.SLACK_APP_TOKEN,
      signingSecret: settings.SLACK_SIGNING_SECRET,
      apiUrl: settings.SLACK_API_URL,
      command: settings.ERRAND_SLACK_COMMAND,
    },
    microsoft: {
      clientId: settings.MICROSOFT_CLIENT_ID,
      clientSecret: settings.MICROSOFT_CLIENT_SECRET,
      tenant: settings.MICROSOFT_TENANT,
      loginUrl: settings.MICROSOFT_LOGIN_URL,
    },
    google: {
      clientId: settings.GOOGLE_CLIENT_ID,
      clientSecret: settings.GOOGLE_CLIENT_SECRET,
      refreshToken: settings.GOOGLE_REFRESH_TOKEN,
      apiUrl: settings.GOOGLE_API_URL,
    },
    linear: {
      apiKey: settings.LINEAR_API_KEY,
      apiUrl: settings.LINEAR_API_URL,
      sharedTeams: settings.ERRAND_LINEAR_TEAMS,
    },
    github: {
      token: settings.GITHUB_TOKEN,
      apiUrl: settings.GITHUB_API_URL,
      sharedRepositories: settings.ERRAND_GITHUB_REPOSITORIES,
    },
    sns: {
      topics: settings.ERRAND_SNS_TOPICS,
      endpoint: settings.SNS_API_URL,
      credentials:
        accessKeyId && secretAccessKey
          ? { accessKeyId, secretAccessKey, sessionToken: settings.AWS_SESSION_TOKEN }
          : undefined,
    },
    transcriptionModel: settings.ERRAND_TRANSCRIPTION_MODEL,
    model: {
      apiKey: settings.OPENAI_API_KEY,
      baseUrl: settings.OPENAI_BASE_URL,
      name: settings.ERRAND_MODEL,
      dailyTokens: settings.ERRAND_DAILY_TOKENS,
    },
  };
}

export type Config = ReturnType<typeof toConfig> & {
  /** The settings that the environment and `.env` give, as they are written. */
  environment: Record<string, string>;
};

/** The environment wins over `.env`, and a blank value counts as unset. */
export function loadConfig(env: Environment = process.env, cwd: string = process.cwd()): Config {
  const given = givenSettings(env, cwd);
  const environment = Object.fromEntries(SETTING_NAMES.flatMap((name) => (given[name] ? [[name, given[name]]] : [])));
  return { ...toConfig(readSettings(given), cwd), environment };
}

/** Adds what an admin has stored. The environment wins. */
export function withStored(config: Config, stored: Record<string, string>): Config {
  if (Object.keys(stored).length === 0) return config;
  const settings = readSettings({ ...stored, ...config.environment });
  const { admins, slack, model, google, microsoft, github, linear } = toConfig(settings, config.dataDir);
  return { ...config, admins, slack, model, google, microsoft, github, linear };
}
