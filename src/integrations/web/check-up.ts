import { z } from "zod";
import { describeDuration, MINUTE, SECOND } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import { contentHash } from "../../common/json.js";
import type { GuardedClient } from "../../net/client.js";
import { defineAction } from "../../workflow/catalog/action.js";
import { pageAddress, urlInput } from "./page.js";

const LIMITS = { maxReplyBytes: 0, maxRedirects: 10 };
const GONE = [404, 408, 410];

const input = z.object({
  url: urlInput.describe("the address to check"),
  tell: z.enum(["back", "both"]).default("both").describe("which changes are news"),
  after_minutes: z.number().min(0).max(10_080).optional().describe("how long it must stay down to be news"),
  within_seconds: z.number().min(0.1).max(60).optional().describe("how soon it must answer to be up; otherwise 15"),
});

/** Why it is down, if it is. A site that asks for a sign-in, or for patience, is up. */
async function faultAt(
  address: URL,
  seconds: number,
  client: GuardedClient,
  signal: AbortSignal,
): Promise<string | undefined> {
  try {
    const { status } = await client.request({
      url: address.href,
      headers: { "user-agent": "Errand" },
      ...LIMITS,
      timeoutMs: Math.round(seconds * SECOND),
      signal,
    });
    return status >= 500 || GONE.includes(status) ? `It answers with an error (HTTP ${status}).` : undefined;
  } catch (error) {
    // An address that Errand may not open says nothing about the site.
    if (!(error instanceof ActionError) || error.code === "refused") throw error;
    return error.message.replace(`${address.host} `, error.message.startsWith(address.host) ? "It " : "it ");
  }
}

export const checkUp = defineAction<GuardedClient, typeof input>({
  name: "web.check_up",
  description: "Says when a site has gone down, and when it is back, once each time.",
  input,
  output: z.object({
    news: z.string().describe("what has just changed, as a message; otherwise empty"),
    up: z.boolean(),
    sample: z.object({ heading: z.string(), text: z.string() }).describe("how it is now, for a dry run to show"),
  }),
  risk: "read",
  destinations: ["url"],
  preview({ url = "the site", tell = "both", after_minutes: after, within_seconds: within }) {
    const slow = within ? ` (no answer within ${within} seconds counts as down)` : "";
    const down = after ? `has been down for ${after} minutes` : "has gone down";
    return `See whether ${url} ${tell === "back" ? "is back up" : `${down}${slow}, or is back`}`;
  },
  async run({ url, tell, after_minutes = 0, within_seconds = 15 }, client, call) {
    const address = pageAddress(url);
    // One lost request is no outage.
    const look = (): Promise<string | undefined> => faultAt(address, within_seconds, client, call.signal);
    const fault = (await look()) && (await look());
    const memo = `down/${contentHash(address.href)}`;
    const last = await call.recall(memo);
    const downAt = z.number().safeParse(last).data;
    const wasTold = downAt !== undefined && (await call.recall(`${memo}/untold`)) !== true;
    const minutes = Math.round((call.now - (downAt ?? call.now)) / MINUTE);
    const isDue = wasTold || minutes >= after_minutes;
    call.remember(memo, fault ? (downAt ?? call.now) : false);
    call.remember(`${memo}/untold`, Boolean(fault) && !isDue);

    const lasted = describeDuration(Math.max(minutes, 1) * MINUTE);
    const state = fault ? `${url} ${minutes ? `has been down for ${lasted}` : "is down"}. ${fault}` : `${url} is up.`;
    const result = { news: "", up: !fault, sample: { heading: "At the moment", text: state } };
    if (fault) return isDue && !wasTold && tell !== "back" ? { ...result, news: state } : result;
    // Whoever waits for a site would wait for ever if it came up before the first look.
    if (last === undefined && tell === "back") return { ...result, news: state };
    return wasTold ? { ...result, news: `${url} is back up, after about ${lasted}.` } : result;
  },
});
