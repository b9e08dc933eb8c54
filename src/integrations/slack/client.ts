import { setTimeout } from "node:timers/promises";
import type { Logger, LogLevel, WebAPICallResult, WebClient, WebClientOptions } from "@slack/web-api";
import { ActionError } from "../../common/errors.js";
import { slackCode, slackFailure } from "./failures.js";

const TIMEOUT_MS = 15_000;
const MAX_PAGES = 1000;
/** Slack counts calls by the minute. */
const MAX_PAUSE_MS = 120_000;
const MAX_PAUSES = 5;

type Request<Result> = (client: WebClient) => Promise<Result>;

export interface SlackClient {
  /** One attempt. Throws an `ActionError`, whose message calls the channel `place`. */
  write<Result>(request: Request<Result>, place?: string): Promise<Result>;
  /** The same, except that a lost reply is safe to try again. */
  read<Result>(request: Request<Result>, place?: string): Promise<Result>;
  pause(ms: number): Promise<void>;
  /** What the token may do, according to Slack's latest reply. */
  scopes(): string[] | undefined;
  /** How often Slack has said that a channel is archived. What was known of channels before that is out of date. */
  timesArchived(): number;
}

const ignore = (): void => {};

/** The SDKs print to the console by default. Whatever matters also reaches us as an error. */
export const QUIET: Logger = {
  debug: ignore,
  info: ignore,
  warn: ignore,
  error: ignore,
  setLevel: ignore,
  setName: ignore,
  getLevel: () => "error" as LogLevel,
};

/** The SDK's own retries would post twice after a lost reply. */
export function clientOptions(apiUrl: string | undefined): WebClientOptions {
  return {
    slackApiUrl: apiUrl || "https://slack.com/api/",
    retryConfig: { retries: 0 },
    rejectRateLimitedCalls: true,
    timeout: TIMEOUT_MS,
    logger: QUIET,
  };
}

export function createClient(
  botToken: string,
  apiUrl: string | undefined,
  pause: SlackClient["pause"] = setTimeout,
): SlackClient {
  let loading: Promise<WebClient> | undefined;
  let granted: string[] | undefined;
  let timesArchived = 0;
  const write: SlackClient["write"] = async (request, place) => {
    loading ??= import("@slack/web-api").then((sdk) => new sdk.WebClient(botToken, clientOptions(apiUrl)));
    const reply = await request(await loading).catch((error: unknown) => {
      const failure = slackFailure(error, place);
      if (slackCode(failure) === "is_archived") timesArchived += 1;
      throw failure;
    });
    granted = (reply as WebAPICallResult).response_metadata?.scopes ?? granted;
    return reply;
  };
  const read: SlackClient["read"] = (request, place) =>
    write(request, place).catch((error: ActionError) => {
      throw error.code === "uncertain"
        ? new ActionError("unavailable", "Slack did not answer.", { cause: error })
        : error;
    });
  return { write, read, pause, scopes: () => granted, timesArchived: () => timesArchived };
}

/** Failing would start the list again, and a long one would meet the same limit at the same page for ever. */
async function patiently<Page>(slack: SlackClient, readPage: () => Promise<Page>, pauses = 0): Promise<Page> {
  try {
    return await readPage();
  } catch (error) {
    const waitMs = error instanceof ActionError && error.code === "rate_limited" && (error.retryAfterMs ?? 30_000);
    if (waitMs === false || waitMs > MAX_PAUSE_MS || pauses === MAX_PAUSES) throw error;
    await slack.pause(waitMs);
    return patiently(slack, readPage, pauses + 1);
  }
}

/** Only an empty cursor ends a list: a short page need not be the last. */
export async function* pagesOf<Page extends { response_metadata?: { next_cursor?: string } }>(
  slack: SlackClient,
  request: (client: WebClient, paging: { cursor?: string; limit: number }) => Promise<Page>,
  place?: string,
): AsyncGenerator<Page> {
  let cursor: string | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const page = await patiently(slack, () => slack.read((client) => request(client, { cursor, limit: 500 }), place));
    yield page;
    cursor = page.response_metadata?.next_cursor;
    if (!cursor) return;
  }
  throw new ActionError("refused", "That Slack list is too long to search. Give a link or an email address instead.");
}
