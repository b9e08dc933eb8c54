import { randomUUID } from "node:crypto";
import type { Context as HonoContext } from "hono";
import { getCookie, setCookie } from "hono/cookie";
import { SECOND } from "../../common/duration.js";
import { hashToken } from "../../common/token-hash.js";
import type { Outcome, PostRequest } from "./page.js";
import { ROOT } from "./paths.js";

const COOKIE = "errand_round";
const REMEMBERED_MS = 3 * SECOND;

const recent = new Map<string, Promise<Outcome>>();

/** It changes with every post, so forms of one round were all drawn before the last post was answered. */
export function roundOf(http: HonoContext): string {
  return getCookie(http, COOKIE) ?? "first";
}

/** Without scripts, a double click sends its form twice. Both get the outcome of the first. */
export function onlyOnce(http: HonoContext, request: PostRequest, act: () => Promise<Outcome>): Promise<Outcome> {
  if (!request.field("_round")) return act();
  setCookie(http, COOKIE, randomUUID(), { path: ROOT, httpOnly: true, sameSite: "Lax" });
  const key = hashToken(JSON.stringify([http.req.url, request.fields]));
  const earlier = recent.get(key);
  if (earlier) return earlier;
  const outcome = act().finally(() => setTimeout(() => recent.delete(key), REMEMBERED_MS).unref());
  recent.set(key, outcome);
  return outcome;
}
