import { z } from "zod";
import { MINUTE, SECOND } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import type { JsonObject } from "../../common/json.js";
import { fetchFailure, retryAfterMs, statusFailure } from "../../common/service-failures.js";
import { setUpFix } from "../../common/set-up-fix.js";
import type { Colleague, Locate } from "../../workflow/catalog/people.js";

const TIMEOUT_MS = 20_000;
const PAGE_SIZE = 100;
const MAX_PAGES = 10;

export interface Client {
  apiUrl: string;
  token: string;
  /** The repositories that this person may reach, as owner/name. Undefined for an admin, who reaches all. */
  only: string[] | undefined;
  fetch: typeof fetch;
}

export interface GitHub extends Client {
  whoIs(login: string): Promise<Colleague>;
  locate: Locate;
}

export interface Request<Data> {
  path: string;
  query?: Record<string, string>;
  method?: "POST" | "PATCH" | "DELETE";
  body?: JsonObject;
  reply: z.ZodType<Data>;
  signal?: AbortSignal | undefined;
}

/** GitHub gives the same answer for what is missing and for what the token may not see. */
export class NotFound extends ActionError {}

export const userSchema = z.object({ login: z.string(), type: z.string().optional() });
export type User = z.infer<typeof userSchema>;

const errorSchema = z.object({
  message: z.string(),
  errors: z.array(z.object({ message: z.string().optional() })).catch([]),
});

function failure({ status, headers }: Response, body: unknown, path: string): ActionError {
  const error = errorSchema.safeParse(body).data;
  const detail = error?.errors[0]?.message ?? error?.message ?? "";
  const spent = headers.get("x-ratelimit-remaining") === "0";
  if (status === 429 || (status === 403 && (spent || headers.has("retry-after") || /rate limit/i.test(detail)))) {
    // Both ends of the wait are read from GitHub's clock.
    const now = Date.parse(headers.get("date") ?? "");
    const untilReset = Number(headers.get("x-ratelimit-reset")) * SECOND - now;
    const wait = retryAfterMs(headers.get("retry-after"), now) ?? (spent && untilReset > 0 ? untilReset : MINUTE);
    return new ActionError("rate_limited", "GitHub asked Errand to slow down.", { retryAfterMs: wait });
  }
  if (status === 401) {
    return new ActionError("connection_lost", `GitHub rejected the token. ${setUpFix("github", "replace it")}`);
  }
  if (status === 403 && /not accessible|SAML|scope/i.test(detail)) {
    const fix =
      "Ask an admin for a token with access to this repository's issues, pull requests, contents and actions.";
    return new ActionError("scope_missing", `The GitHub token is not allowed to do this. ${fix}`);
  }
  if (status !== 404) return statusFailure("GitHub", status, { detail });
  const repository = /^\/repos\/([^/]+\/[^/]+)/.exec(path)?.[1];
  if (!repository)
    return new NotFound("refused", "GitHub did not know the request. Ask an admin to check GITHUB_API_URL.");
  const fix = "Choose another repository, or ask an admin to give the token access to it.";
  return new NotFound("resource_gone", `GitHub no longer shows ${repository} to Errand. ${fix}`);
}

async function exchange<Data>(github: Client, request: Request<Data>): Promise<{ data: Data; next?: string }> {
  const { path, query, method, body, signal } = request;
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const response = await github
    .fetch(`${github.apiUrl}${path}${query ? `?${new URLSearchParams(query)}` : ""}`, {
      method,
      headers: {
        authorization: `Bearer ${github.token}`,
        accept: "application/vnd.github+json",
        "content-type": "application/json",
        "user-agent": "Errand",
        "x-github-api-version": "2022-11-28",
      },
      body: body && JSON.stringify(body),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    })
    .catch((error: unknown) => {
      signal?.throwIfAborted();
      throw fetchFailure("GitHub", error);
    });
  const json: unknown = await response.json().catch(() => undefined);
  signal?.throwIfAborted();
  if (!response.ok) throw failure(response, json, path);
  const parsed = request.reply.safeParse(json);
  if (!parsed.success) throw new ActionError("uncertain", "GitHub's reply could not be read.");
  // Only the link's query is used, so the token never leaves the configured address.
  return { data: parsed.data, next: /\?([^<>?]*)>; *rel="next"/.exec(response.headers.get("link") ?? "")?.[1] };
}

export async function send<Data>(github: Client, request: Request<Data>): Promise<Data> {
  return (await exchange(github, request)).data;
}

/** Reads up to 1,000 entries. In a sorted list, `isPast` marks the first that is no longer wanted. */
export async function readPages<Entry>(
  github: GitHub,
  request: Request<Entry[]>,
  isPast?: (entry: Entry) => boolean,
): Promise<{ entries: Entry[]; more: boolean }> {
  const entries: Entry[] = [];
  let query: Record<string, string> = { ...request.query, per_page: String(PAGE_SIZE) };
  for (let page = 0; page < MAX_PAGES; page++) {
    const { data, next } = await exchange(github, { ...request, query });
    entries.push(...data);
    if (!next || (isPast && data.some(isPast))) return { entries, more: false };
    query = { ...query, ...Object.fromEntries(new URLSearchParams(next)) };
  }
  return { entries, more: true };
}

export function unlessNotFound(error: unknown): undefined {
  if (error instanceof NotFound) return undefined;
  throw error;
}
