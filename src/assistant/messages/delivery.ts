import { MINUTE, SECOND } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import { isLayoutRefused } from "../../integrations/slack/failures.js";
import { foldFlood } from "../../store/messages/folds.js";
import { lockLanes, reachFront, settleMessage } from "../../store/messages/lanes.js";
import { dueMessages, type Message, moveMessage, touch } from "../../store/messages/outbox.js";
import { getUser, type User } from "../../store/people/users.js";
import type { Tx } from "../../store/store.js";
import type { Context } from "../context.js";
import { withCautions } from "../conversation/cautions.js";
import { renderMessage } from "./notices.js";
import { type Destination, LAYOUTS, type Transport } from "./ports.js";
import { DEFAULT_TOPIC, snsTransport } from "./sns-transport.js";
import { giveUp } from "./undelivered.js";

const BATCH = 100;
/** Slack takes about one post a second in a channel, and tolerates short bursts. */
const POST_INTERVAL_MS = SECOND;
const BURST = 3;
const MAX_BACKOFF_MS = 10 * MINUTE;
const MAX_INTERNAL_FAILURES = 5;
const TRANSIENT = ["rate_limited", "unavailable", "uncertain", "connection_lost"];

interface Delivery {
  /** Kept up to date as its parts are posted. */
  message: Message;
  to: Destination;
  transport: Transport;
  /** An earlier post may have arrived. */
  wasDoubtful: boolean;
}

/** Sends what is due in the outbox: in order and paced within a channel, and side by side across channels. */
export class Courier {
  /** When each channel's allowance of posts is whole again. */
  private readonly restedAt = new Map<string, number>();
  private readonly inHand = new Map<string, Promise<void>>();

  constructor(
    private readonly context: Context,
    private readonly slack: () => Transport | undefined,
    private readonly leaseMs: number,
  ) {}

  /** Starts on what is due, without waiting for Slack. Returns whether more may be due. */
  async poll(): Promise<boolean> {
    const { due, taken } = await this.context.store.tx(async (tx) => {
      for (const [channel, at] of this.restedAt) {
        // No allowance is spent further ahead than this, unless the clock has gone back.
        if (at <= tx.now || at > tx.now + MAX_BACKOFF_MS) this.restedAt.delete(channel);
      }
      const messages = await dueMessages(tx, BATCH);
      if (messages.length > 0) await lockLanes(tx);
      const deliveries: (Delivery | undefined)[] = [];
      for (const message of messages) deliveries.push(await this.take(tx, message));
      return { due: messages.length, taken: deliveries };
    });
    for (const delivery of taken) if (delivery) this.start(delivery);
    return due > 0;
  }

  async drain(): Promise<boolean> {
    let worked = false;
    while ((await this.poll()) || this.inHand.size > 0) {
      worked = true;
      await this.idle();
    }
    return worked;
  }

  async idle(): Promise<void> {
    await Promise.all(this.inHand.values());
  }

  private async take(tx: Tx, due: Message): Promise<Delivery | undefined> {
    const owner = await getUser(tx, due.ownerId);
    const transport = due.target === "sns" ? snsTransport(this.context.sns) : this.slack();
    const channel = channelOf(due, owner);
    if (!transport || !channel || due.foldedInto) {
      await settleMessage(tx, due);
      if (due.foldedInto) await touch(tx, due.foldedInto);
      return undefined;
    }
    const message = await reachFront(tx, due, channel);
    if (!message || (await foldFlood(tx, message))) return undefined;
    const posts = message.postedTs === null;
    const restedAt = Math.max(this.restedAt.get(channel) ?? 0, tx.now);
    const allowedAt = posts ? restedAt - (BURST - 1) * POST_INTERVAL_MS : tx.now;
    if (allowedAt > tx.now || this.inHand.has(message.id)) {
      await moveMessage(tx, message, { dueAt: allowedAt > tx.now ? allowedAt : tx.now + POST_INTERVAL_MS / 10 });
      return undefined;
    }
    if (posts) this.restedAt.set(channel, restedAt + POST_INTERVAL_MS);
    const lease = { dueAt: tx.now + this.leaseMs, doubtful: true, attempts: message.attempts + 1 };
    const held = await moveMessage(tx, message, lease);
    const to = { channel, thread: message.thread, owner };
    return held && { message: held, to, transport, wasDoubtful: message.doubtful };
  }

  private start(delivery: Delivery): void {
    const { id } = delivery.message;
    const work = this.deliver(delivery)
      .catch((err: unknown) => this.context.log.error({ err }, "A message could not be recorded as sent"))
      .finally(() => this.inHand.delete(id));
    this.inHand.set(id, work);
  }

  /** A slow search or a long card can outlast the lease, and by then another replica may have the message. */
  private async stillHeld({ message }: Delivery): Promise<boolean> {
    const { store, now } = this.context;
    if ((message.dueAt ?? 0) - now() > this.leaseMs / 2) return true;
    const renewed = await store.tx((tx) => moveMessage(tx, message, { dueAt: tx.now + this.leaseMs }));
    if (renewed) message.dueAt = renewed.dueAt;
    return renewed !== undefined;
  }

  /** Edits the parts that are there, posts the rest and removes any left over. False if the lease was lost. */
  private async transmit(delivery: Delivery, parts: unknown[]): Promise<boolean> {
    const { message, to, transport, wasDoubtful } = delivery;
    for (const [index, part] of parts.entries()) {
      const key = index === 0 ? message.id : `${message.id}/${index}`;
      const [channel, ts] = [message.postedChannel, index === 0 ? message.postedTs : message.laterParts?.[index - 1]];
      const known = channel && ts ? { channel, ts } : undefined;
      const found = known ?? (wasDoubtful ? await transport.findPosted(to, key, message.createdAt) : undefined);
      if (!found && !(await this.stillHeld(delivery))) return false;
      const posted = found ?? (await transport.post(to, part, key));
      if (index === 0) Object.assign(message, { postedChannel: posted.channel, postedTs: posted.ts });
      else if (!known) message.laterParts = [...(message.laterParts ?? []), posted.ts];
      if (found) await transport.update(found, part);
    }
    for (const ts of message.laterParts?.slice(parts.length - 1).reverse() ?? []) {
      await transport.remove({ channel: message.postedChannel ?? "", ts });
      message.laterParts?.pop();
    }
    return true;
  }

  private async deliver(delivery: Delivery): Promise<void> {
    const { message, to, transport } = delivery;
    const { store } = this.context;
    try {
      const drawn = await renderMessage(this.context, to.owner, message);
      const card = drawn && (await withCautions(this.context, to.owner, drawn));
      if (card && !(await this.transmit(delivery, transport.split(card, message.layout)))) return;
    } catch (error) {
      return store.tx((tx) => this.recover(tx, delivery, error));
    }
    await store.tx((tx) => settleMessage(tx, message, progressOf(message)));
  }

  private async recover(tx: Tx, { message, to, wasDoubtful }: Delivery, error: unknown): Promise<void> {
    const known = error instanceof ActionError ? error : undefined;
    if (known?.code !== "rate_limited") this.context.log.warn({ err: error }, "A message to Slack did not go through");
    const progress = { ...progressOf(message), doubtful: wasDoubtful || (known?.code ?? "uncertain") === "uncertain" };
    if (isLayoutRefused(error) && message.layout < LAYOUTS - 1) {
      await moveMessage(tx, message, { ...progress, layout: message.layout + 1, dueAt: tx.now });
      return tx.announce("outbox");
    }
    const goAgain = known ? TRANSIENT.includes(known.code) : message.attempts < MAX_INTERNAL_FAILURES;
    if (!goAgain) return giveUp(tx, { ...message, ...progress }, error);
    const dueAt = tx.now + (known?.retryAfterMs ?? Math.min(SECOND * 2 ** (message.attempts - 1), MAX_BACKOFF_MS));
    if (known?.code === "rate_limited") this.restedAt.set(to.channel, dueAt + (BURST - 1) * POST_INTERVAL_MS);
    await moveMessage(tx, message, { ...progress, dueAt });
  }
}

function progressOf({ postedChannel, postedTs, laterParts }: Message): Partial<Message> {
  return { postedChannel, postedTs, laterParts };
}

function channelOf({ target, channel }: Message, owner: User): string | null {
  if (target === "local") return null;
  if (target === "sns") return channel ?? DEFAULT_TOPIC;
  return target === "owner" ? owner.slackId : channel;
}
