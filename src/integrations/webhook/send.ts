import { createHmac } from "node:crypto";
import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { isDeeperThan, type Json, MAX_JSON_DEPTH } from "../../common/json.js";
import { readJson, writeJson } from "../../common/long-numbers.js";
import { statusFailure } from "../../common/service-failures.js";
import { quote } from "../../common/words.js";
import type { GuardedClient, GuardedReply } from "../../net/client.js";
import { type Call, defineAction } from "../../workflow/catalog/action.js";

const MAX_BYTES = 1024 * 1024;

function urlProblem(text: string): string | undefined {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "https:") return "A webhook needs a full address that starts with https://.";
  if (url.username || url.password)
    return "Take the user name and password out of the address, and sign with a secret.";
  return undefined;
}

const input = z.object({
  url: z
    .string()
    .trim()
    .max(4000)
    .refine((text) => !urlProblem(text), { error: (issue) => urlProblem(String(issue.input)) })
    .describe("the HTTPS address to send to"),
  method: z
    .preprocess((value) => String(value).trim().toUpperCase(), z.enum(["POST", "PUT", "PATCH"]))
    .default("POST")
    .describe("the HTTP method"),
  body: z.unknown().default({}).describe("what to send: text as it is, anything else as JSON"),
  secret: z.string().min(1).max(200).optional().describe("the name of the stored secret to sign with"),
  timeout_seconds: z.number().min(1).max(60).default(15).describe("how many seconds to wait for the reply"),
});

async function headersFor(raw: string, secretName: string | undefined, call: Call): Promise<Record<string, string>> {
  const timestamp = String(Math.floor(call.now / 1000));
  const headers = {
    "User-Agent": "Errand",
    "X-Errand-Timestamp": timestamp,
    "X-Errand-Idempotency-Key": call.key.replace(/[^!-~]+/g, encodeURIComponent),
  };
  if (secretName === undefined) return headers;
  const hmac = createHmac("sha256", await call.secret(secretName)).update(`${timestamp}.${raw}`);
  return { ...headers, "X-Errand-Signature": `sha256=${hmac.digest("hex")}` };
}

/** Messages name the host alone, because the rest of a webhook's address is often its password. */
function failure({ url, status, headers, body }: GuardedReply, now: number): ActionError {
  const { host } = new URL(url);
  if (status >= 400) {
    const detail = headers.get("content-type")?.includes("html") ? undefined : body?.toString();
    return statusFailure(host, status, { retryAfter: headers.get("retry-after"), now, detail });
  }
  // Some receivers do the work and then answer 302 or 303.
  return new ActionError(
    status === 302 || status === 303 ? "uncertain" : "refused",
    `${host} answered with a redirect (HTTP ${status}), which webhooks do not follow. Use the final address.`,
  );
}

/** The delivery has succeeded by now, so a reply that is not the JSON it claims to be is kept as text. */
function replyBody({ headers, body }: GuardedReply): Json {
  if (!body) return null;
  const text = new TextDecoder().decode(body);
  if (!/json/i.test(headers.get("content-type") ?? "")) return text;
  try {
    const json: Json = readJson(text);
    return isDeeperThan(json, MAX_JSON_DEPTH) ? text : json;
  } catch {
    return text;
  }
}

export const send = defineAction<GuardedClient, typeof input>({
  name: "webhook.send",
  description: "Sends data to an HTTPS address, signed with a stored secret if one is named.",
  wording: {
    said: "post|send|forward|push|relay|pipe|put|pass|shoot|fire|deliver|submit|ship ... ?(to <page>|webhook, to $a webhook|endpoint|url), call|hit|trigger|ping|fire|invoke ... ?(<page>|webhook), make|send [a|an] [http|web] [post] request",
    title: "send to a webhook",
    carries: "body",
    inputs: {
      url: { type: "link", said: ["to|at _", "_"], ask: "Which address should I send it to? Paste its link." },
    },
    implies: "webhook|endpoint|url|json|payload|data|http|request|post",
    example: "When mail from alerts@example.com arrives, send it to https://example.com/hook",
  },
  input,
  output: z.object({ status: z.int(), body: z.unknown(), reply_too_large: z.boolean() }),
  risk: "data_export",
  effects: ["sends"],
  destinations: ["url"],
  secrets: ["secret"],
  done: "sent to a webhook",
  gives: "response",
  seenBy: ({ url = "the webhook" }) => `whoever runs ${url}`,
  preview: ({ url, body, secret }) =>
    `Send ${body ? quote(body) : "a request"} to ${url ?? "a webhook"}${secret ? `, signed with the secret ${secret}` : ""}`,
  async run({ url, method, body, secret, timeout_seconds }, client, call) {
    const [raw, type] =
      typeof body === "string" ? [body, "text/plain; charset=utf-8"] : [writeJson(body), "application/json"];
    if (Buffer.byteLength(raw) > MAX_BYTES) {
      throw new ActionError(
        "refused",
        "The webhook's body is larger than 1 MiB, so it was not sent. Send fewer fields.",
      );
    }
    const reply = await client.request({
      url,
      method,
      headers: { "Content-Type": type, ...(await headersFor(raw, secret, call)) },
      body: raw,
      timeoutMs: Math.round(timeout_seconds * 1000),
      maxReplyBytes: MAX_BYTES,
      signal: call.signal,
    });
    if (reply.status >= 300) throw failure(reply, call.now);
    return { status: reply.status, body: replyBody(reply), reply_too_large: reply.body === undefined };
  },
});
