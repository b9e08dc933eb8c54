import { MINUTE, SECOND } from "../../common/duration.js";
import { ActionError, messageOf } from "../../common/errors.js";
import { apiError, failureOf, statusOf } from "./errors.js";
import { type Clock, createPacer, type Pacer } from "./pacer.js";
import { type GoogleSettings, requestTokens, TIMEOUT_MS } from "./token.js";

export interface GoogleApi {
  title: string;
  /** One person's quota. */
  unitsPerMinute: number;
}

/** The second argument of any `googleapis` method. */
export interface RequestOptions {
  rootUrl: string | undefined;
  headers: Record<string, string>;
  retry: false;
  timeout: number;
  signal: AbortSignal | undefined;
}

export type Send<Data> = (options: RequestOptions) => Promise<{ data: Data }>;

/** One signed-in account. Every Google service sends through it, to share pacing, tokens and error codes. */
export interface GoogleSession {
  /** Signs in, and makes `read` if the API of this title gave no clear answer last time. A refusal shows that it is up. */
  probe(title: string, read: () => Promise<unknown>): Promise<void>;
  /** Trades the refresh token anew, which shows whether the grant still stands. */
  signIn(): Promise<unknown>;
  request<Data>(api: GoogleApi, units: number, signal: AbortSignal | undefined, send: Send<Data>): Promise<Data>;
}

export function createSession(settings: GoogleSettings, refreshToken: string, clock: Clock): GoogleSession {
  const pacers = new Map<GoogleApi, Pacer>();
  const failing = new Set<string>();
  let token: { value: string; goodUntil: number } | undefined;
  let refreshing: Promise<string> | undefined;

  async function refresh(): Promise<string> {
    const now = clock.now();
    const tokens = await requestTokens(settings, { grant_type: "refresh_token", refresh_token: refreshToken }, now);
    token = { value: tokens.access_token, goodUntil: now + tokens.expires_in * SECOND - MINUTE };
    return token.value;
  }

  async function accessToken(): Promise<string> {
    if (token && token.goodUntil > clock.now()) return token.value;
    refreshing ??= refresh().finally(() => {
      refreshing = undefined;
    });
    return refreshing;
  }

  const attempt: GoogleSession["request"] = async (api, units, signal, send) => {
    const pace = pacers.get(api) ?? createPacer(api.unitsPerMinute, clock);
    pacers.set(api, pace);
    await pace(units, signal).catch((error: unknown) => {
      if (!signal?.aborted) throw error;
    });
    const headers = signal?.aborted ? undefined : { authorization: `Bearer ${await accessToken()}` };
    if (!headers || signal?.aborted) {
      throw new ActionError("unavailable", `The run stopped before ${api.title} was asked.`);
    }
    try {
      const { data } = await send({ rootUrl: settings.apiUrl, headers, retry: false, timeout: TIMEOUT_MS, signal });
      failing.delete(api.title);
      return data;
    } catch (error) {
      if (isTooLarge(error)) throw new ReplyTooLarge("refused", `${api.title} sent more than Errand can read.`);
      const failure = apiError(api.title, failureOf(error), clock.now());
      if (isOutage(failure)) failing.add(api.title);
      else failing.delete(api.title);
      throw failure;
    }
  };

  return {
    signIn: refresh,
    async probe(title, read) {
      await refresh();
      if (!failing.has(title)) return;
      await read().catch((error: unknown) => {
        if (!(error instanceof ActionError) || isOutage(error)) throw error;
      });
    },
    async request(...request) {
      try {
        return await attempt(...request);
      } catch (error) {
        if (statusOf(error) !== 401) throw error;
        // An access token can die early. Google did nothing, so even a write may be sent again.
        token = undefined;
        return attempt(...request);
      }
    },
  };
}

function isOutage({ code }: ActionError): boolean {
  return code === "uncertain" || code === "unavailable";
}

/** The reply passed the request's `maxContentLength`. */
export class ReplyTooLarge extends ActionError {}

/** The SDK has no code for this, and words it differently for a declared length and a streamed one. */
function isTooLarge(error: unknown): boolean {
  return /`Content-Length` is over the limit|^content size at .* over limit/.test(messageOf(error));
}
