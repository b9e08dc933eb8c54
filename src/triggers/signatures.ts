/** How GitHub, Stripe and senders of Standard Webhooks prove a delivery. Each signs the bytes that it sent. */

import { createHmac, timingSafeEqual } from "node:crypto";
import { describeDuration, MINUTE, SECOND } from "../common/duration.js";
import { Refusal } from "../common/errors.js";
import { isObject, type Json } from "../common/json.js";
import type { Scheme } from "../workflow/format/definition.js";
import { withPlainFacts } from "./stripe-event.js";

const REPLAY_WINDOW_MS = 5 * MINUTE;

export interface Delivery {
  header(name: string): string | undefined;
  body: Uint8Array;
  /** Called only once the sender is known to be allowed. `field` is the form field that holds the JSON, if a form came. */
  payload(field?: string): Json;
}

export interface Opened {
  /** The same each time that the sender tries this delivery. */
  id: string | undefined;
  payload: Json;
}

interface Signing {
  /** The header that holds the signatures. */
  header: string;
  /** Several are offered while a secret is being replaced. */
  offered: string[];
  expected: string;
  /** In seconds, as it was signed. */
  sentAt?: string;
  open(): Opened;
}

function sign(key: string | Buffer, prefix: string, body: Uint8Array, encoding: "hex" | "base64"): string {
  return createHmac("sha256", key).update(prefix).update(body).digest(encoding);
}

function after(prefix: string, parts: string[]): string[] {
  return parts.map((part) => part.trim()).flatMap((part) => (part.startsWith(prefix) ? part.slice(prefix.length) : []));
}

/** GitHub says what happened only in a header. */
function withKind(body: Json, kind: string | undefined): Json {
  return isObject(body) && kind ? { ...body, github_event: kind } : body;
}

const SIGNINGS: Record<Scheme, (delivery: Delivery, secret: string) => Signing> = {
  github: ({ header, body, payload }, secret) => ({
    header: "X-Hub-Signature-256",
    offered: after("sha256=", [header("x-hub-signature-256") ?? ""]),
    expected: sign(secret, "", body, "hex"),
    open: () => ({
      id: header("x-github-delivery") || header("x-hub-signature-256"),
      // A ping only tests the address.
      payload: header("x-github-event") === "ping" ? null : withKind(payload("payload"), header("x-github-event")),
    }),
  }),
  stripe({ header, body, payload }, secret) {
    const parts = header("stripe-signature")?.split(",") ?? [];
    const [sentAt = ""] = after("t=", parts);
    const expected = sign(secret, `${sentAt}.`, body, "hex");
    const open = (): Opened => {
      const event = payload();
      return {
        id: isObject(event) && typeof event.id === "string" ? event.id : expected,
        payload: withPlainFacts(event),
      };
    };
    return { header: "Stripe-Signature", offered: after("v1=", parts), expected, sentAt, open };
  },
  standard({ header, body, payload }, secret) {
    // Svix sends the same headers under its own name.
    const prefix = header("webhook-signature") === undefined ? "svix" : "webhook";
    const [id = "", sentAt = "", signatures = ""] = ["id", "timestamp", "signature"].map((name) =>
      header(`${prefix}-${name}`),
    );
    const key = Buffer.from(secret.replace(/^whsec_/, ""), "base64");
    return {
      header: "webhook-signature",
      // Anyone could sign with an empty key, which is what a secret with no base64 in it gives.
      offered: id && key.length > 0 ? after("v1,", signatures.split(" ")) : [],
      expected: sign(key, `${id}.${sentAt}.`, body, "base64"),
      sentAt,
      open: () => ({ id, payload: payload() }),
    };
  },
};

function isSame(offered: string, expected: string): boolean {
  const [left, right] = [Buffer.from(offered), Buffer.from(expected)];
  return left.length === right.length && timingSafeEqual(left, right);
}

/** Throws unless the delivery was signed with this secret, and lately. Gives the way to open it. */
export function checkSignature(scheme: Scheme, secret: string, delivery: Delivery, now: number): () => Opened {
  const { header, offered, expected, sentAt, open } = SIGNINGS[scheme](delivery, secret.trim());
  if (!secret.trim() || !offered.some((signature) => isSame(signature, expected))) {
    throw new Refusal(
      "unauthorized",
      `The ${header} header is missing or does not match. Check that the sender and Errand have the same secret.`,
    );
  }
  if (sentAt !== undefined && !(Math.abs(now - Number(sentAt) * SECOND) <= REPLAY_WINDOW_MS)) {
    throw new Refusal(
      "unauthorized",
      `The signature's time is more than ${describeDuration(REPLAY_WINDOW_MS)} from Errand's clock. Send it again, and check both clocks.`,
    );
  }
  return open;
}
