import { isInRanges } from "../common/address-range.js";
import { Refusal } from "../common/errors.js";
import { matchesHash } from "../common/token-hash.js";
import { count } from "../common/words.js";
import { readSecret } from "../store/connections/secrets.js";
import type { Store, Tx } from "../store/store.js";
import { findEvent } from "../store/workflows/events.js";
import { findLive, isOn, type LiveWorkflow } from "../store/workflows/workflows.js";
import { verifyOf } from "../workflow/format/definition.js";
import { accept, type Receipt, type Signal } from "./inbox.js";
import { InboxLimit } from "./inbox-limit.js";
import { RateLimiter } from "./rate-limiter.js";
import { checkSignature, type Delivery, type Opened } from "./signatures.js";

interface WebhookPost extends Delivery {
  workflowId: string;
  token: string;
  senderAddress: string;
  idempotencyKey: string | undefined;
}

/** What each limit said of a post, which counts once however often the store runs its work. */
interface Counted {
  keepsPace?: boolean;
  hasPlace?: boolean;
}

export type ReceiveWebhook = (post: WebhookPost) => Promise<Receipt>;

const MAX_KEY_LENGTH = 255;

/** Refused after the commit, so that a closed workflow stays flagged, and posts that share the commit are not undone. */
function unlessRefused(receipt: Receipt | Refusal): Receipt {
  if (receipt instanceof Refusal) throw receipt;
  if (receipt.outcome !== "closed") return receipt;
  throw new Refusal(
    "conflict",
    "This workflow is not taking webhooks: its workspace is archived, or its owner has left.",
  );
}

function lacksToken(): Refusal {
  return new Refusal("unauthorized", "Send this webhook's token as “Authorization: Bearer <token>”.");
}

function checkToken({ token, idempotencyKey, payload }: WebhookPost, hash: string | null): () => Opened {
  if (!hash || !matchesHash(token, hash)) throw lacksToken();
  return () => ({ id: idempotencyKey, payload: payload() });
}

/** The receipt comes once the event is on disk. */
export function createWebhookReceiver(store: Store, postsPerSecond: number, inboxLimit: number): ReceiveWebhook {
  const limiter = new RateLimiter(postsPerSecond);
  const inbox = new InboxLimit(inboxLimit);

  async function admit(tx: Tx, post: WebhookPost, counted: Counted): Promise<[LiveWorkflow, Signal]> {
    const { workflowId, senderAddress } = post;
    const live = await findLive(tx, workflowId);
    if (!live) throw lacksToken();
    const { workspaceId, webhookTokenHash } = live.workflow;
    const verify = verifyOf(live.definition);
    const open = verify
      ? checkSignature(verify.scheme, (await readSecret(tx, workspaceId, verify.secret)) ?? "", post, tx.now)
      : checkToken(post, webhookTokenHash);
    const { trigger } = live.definition;
    if (trigger.type !== "webhook" || !isOn(live.workflow)) {
      throw new Refusal("conflict", "This workflow is not taking webhooks. Turn it on, then send this again.");
    }
    if (trigger.allow_ips?.length && !isInRanges(senderAddress, trigger.allow_ips)) {
      throw new Refusal("forbidden", `${senderAddress} is not in this workflow's allow_ips.`);
    }
    counted.keepsPace ??= limiter.allows(workflowId, tx.now);
    if (!counted.keepsPace) {
      throw new Refusal(
        "rate_limited",
        `This workflow takes ${count(postsPerSecond, "post")} a second. Send this again shortly.`,
      );
    }
    const { id: idempotencyKey, payload } = open();
    if (idempotencyKey && idempotencyKey.length > MAX_KEY_LENGTH) {
      throw new Refusal("invalid", `An Idempotency-Key can have up to ${MAX_KEY_LENGTH} characters.`);
    }
    const key = idempotencyKey ? `webhook/${idempotencyKey}` : null;
    counted.hasPlace ??= await inbox.admits(tx, live.workflow);
    if (!counted.hasPlace && !(key && (await findEvent(tx, workflowId, key)))) {
      throw new Refusal(
        "rate_limited",
        `This workflow has ${count(inbox.runs, "run")} waiting to start, which is its limit. Nothing was saved. Send this again later.`,
      );
    }
    return [live, { kind: "webhook", source: "webhook", key, payload }];
  }

  return (post) => {
    const counted: Counted = {};
    const receive = (tx: Tx): Promise<Receipt | Refusal> =>
      admit(tx, post, counted).then(
        ([live, signal]) => accept(tx, live, signal),
        (error: unknown) => (error instanceof Refusal ? error : Promise.reject(error)),
      );
    return store.tx(receive, { kind: "webhook", key: post.idempotencyKey ?? "" }).then(unlessRefused);
  };
}
