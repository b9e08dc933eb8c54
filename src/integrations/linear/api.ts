import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import type { JsonObject } from "../../common/json.js";
import { fetchFailure, statusFailure } from "../../common/service-failures.js";
import { setUpFix } from "../../common/set-up-fix.js";
import { oneLine } from "../../common/words.js";
import type { Colleague, Locate } from "../../workflow/catalog/people.js";

const TIMEOUT_MS = 20_000;

export interface Client {
  endpoint: string;
  apiKey: string;
  /** The teams that people other than admins may reach. */
  sharedTeams: string[];
  fetch: typeof fetch;
}

export interface Linear extends Client {
  whoIs(user: { name: string; email: string }): Promise<Colleague>;
  locate: Locate;
}

/** Two labels are of a group that allows one to a ticket. */
export class LabelsClash extends ActionError {}

/** No ticket has that identifier, or the key cannot see it. */
export class NoSuchIssue extends ActionError {}

export interface Query<Data> {
  text: string;
  data: z.ZodType<Data>;
}

/** Linear already holds something under the id that was sent. */
export class AlreadyExists extends ActionError {}

const errorSchema = z.object({
  message: z.string(),
  extensions: z
    .object({ code: z.string(), type: z.string(), userPresentableMessage: z.string().nullable() })
    .partial()
    .optional(),
});
const replySchema = z.object({ data: z.unknown().optional(), errors: z.array(errorSchema).optional() });

export async function send<Data>(
  linear: Client,
  query: Query<Data>,
  variables: JsonObject,
  signal?: AbortSignal,
): Promise<Data> {
  const timeout = AbortSignal.timeout(TIMEOUT_MS);
  const response = await linear
    .fetch(linear.endpoint, {
      method: "POST",
      headers: { authorization: linear.apiKey, "content-type": "application/json" },
      body: JSON.stringify({ query: query.text, variables }),
      signal: signal ? AbortSignal.any([signal, timeout]) : timeout,
    })
    .catch((error: unknown) => {
      signal?.throwIfAborted();
      throw fetchFailure("Linear", error);
    });

  const reply = replySchema.safeParse(await response.json().catch(() => undefined)).data;
  signal?.throwIfAborted();
  // An error can come with any status, 200 included.
  const error = reply?.errors?.[0];
  if (error || !response.ok) throw failure(response, error);
  const parsed = query.data.safeParse(reply?.data);
  if (!parsed.success) throw new ActionError("uncertain", "Linear's reply could not be read.");
  return parsed.data;
}

function failure({ status, headers }: Response, error: z.infer<typeof errorSchema> | undefined): ActionError {
  const code = error?.extensions?.code;
  const detail = oneLine(error?.extensions?.userPresentableMessage ?? error?.message ?? "", 300);
  if (code === "RATELIMITED") {
    const spent = Number(headers.get("x-ratelimit-requests-remaining")) > 0 ? "complexity" : "requests";
    // Both ends of the wait are read from Linear's clock.
    const wait = Number(headers.get(`x-ratelimit-${spent}-reset`)) - Date.parse(headers.get("date") ?? "");
    const retryAfterMs = wait > 0 ? wait : undefined;
    return new ActionError("rate_limited", "Linear asked Errand to slow down.", { retryAfterMs });
  }
  if (code === "AUTHENTICATION_ERROR" || status === 401) {
    return new ActionError("connection_lost", `Linear rejected the key. ${setUpFix("linear", "replace it")}`);
  }
  if (code === "FORBIDDEN") {
    const fix =
      "Ask an admin for a key that can read, create issues and comment. To change a ticket, it needs Write access too.";
    return new ActionError("scope_missing", `The Linear key is not allowed to do this. ${fix}`);
  }
  if (/conflict on insert/i.test(`${error?.message} ${detail}`)) {
    return new AlreadyExists("refused", "Linear already has this.");
  }
  if (/not exclusive child labels/i.test(error?.message ?? "")) {
    return new LabelsClash("refused", `Linear refused the label: ${detail}`);
  }
  if (/entity not found: team/i.test(error?.message ?? "")) {
    return new ActionError("resource_gone", "That Linear team no longer exists. Choose another for this workflow.");
  }
  if (/entity not found: issue/i.test(error?.message ?? "")) {
    return new NoSuchIssue("refused", "Linear has no such ticket.");
  }
  if (code === "INTERNAL_SERVER_ERROR" || code === "INTERNAL_ERROR") {
    return new ActionError("uncertain", `Linear had a problem of its own: ${detail}`);
  }
  if (status === 200) return new ActionError("refused", `Linear refused the request: ${detail}`);
  return statusFailure("Linear", status, { retryAfter: headers.get("retry-after"), detail });
}
