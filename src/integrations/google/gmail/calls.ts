/** Gmail's quota, and the calls on threads and labels that a mailbox is built from. */

import type { gmail_v1 } from "googleapis/build/src/apis/gmail/index.js";
import { ActionError } from "../../../common/errors.js";
import { labelKey } from "../../../mail/thread-input.js";
import type { GoogleAccount } from "../accounts.js";
import { fromGoogle, statusOf, unlessGone } from "../errors.js";
import type { GoogleApi, Send } from "../session.js";

export type Message = gmail_v1.Schema$Message;
type Signal = AbortSignal | undefined;

/** Google allows 6,000. The rest is slack for requests that arrive later than they were sent. */
export const GMAIL: GoogleApi = { title: "Gmail", unitsPerMinute: 5700 };
export const UNITS = {
  lookUp: 1,
  list: 5,
  createLabel: 5,
  move: 5,
  write: 10,
  getMessage: 20,
  getThread: 40,
  send: 100,
};
export const userId = "me";

export class GmailCalls {
  private ownAddress: string | undefined;

  constructor(
    private readonly account: GoogleAccount,
    private readonly api: gmail_v1.Resource$Users,
  ) {
    this.ownAddress = account.address;
  }

  async address(signal: AbortSignal): Promise<string | null> {
    if (this.ownAddress) return this.ownAddress;
    const profile = await this.request(UNITS.lookUp, signal, (options) => this.api.getProfile({ userId }, options));
    this.ownAddress = profile.emailAddress?.toLowerCase();
    return this.ownAddress ?? null;
  }

  async newest(q: string, signal: Signal): Promise<string | undefined> {
    const params = { userId, q, maxResults: 1 };
    const page = await this.request(UNITS.list, signal, (options) => this.api.messages.list(params, options));
    return page.messages?.[0]?.id ?? undefined;
  }

  /** Oldest first, and empty when the thread is gone. */
  async thread(id: string, format: string, signal: Signal): Promise<Message[]> {
    const params = { userId, id, format };
    const request = this.request(UNITS.getThread, signal, (options) => this.api.threads.get(params, options));
    return (await unlessGone(request))?.messages ?? [];
  }

  /** Looked up every time, for one unit, because the owner may delete the label. */
  async findLabel(wanted: string, signal: Signal): Promise<gmail_v1.Schema$Label | undefined> {
    const { labels } = await this.request(UNITS.lookUp, signal, (options) => this.api.labels.list({ userId }, options));
    const spelled = labels?.find(({ name }) => name?.toLowerCase() === wanted.toLowerCase());
    return spelled ?? labels?.find(({ name, type }) => type !== "system" && labelKey(name ?? "") === labelKey(wanted));
  }

  async ensureLabel(name: string, signal: Signal): Promise<string> {
    const known = (await this.findLabel(name, signal))?.id;
    if (known) return known;
    const params = { userId, requestBody: { name } };
    await this.request(UNITS.createLabel, signal, (options) => this.api.labels.create(params, options)).catch(
      (error: unknown) => {
        const madeByAnotherRun = statusOf(error) === 409;
        if (!madeByAnotherRun) throw error;
      },
    );
    const label = (await this.findLabel(name, signal))?.id;
    if (!label) throw new ActionError("unavailable", `Gmail has not made the label ${name} yet.`);
    return label;
  }

  async relabel(id: string, requestBody: gmail_v1.Schema$ModifyThreadRequest, signal: Signal): Promise<boolean> {
    const params = { userId, id, requestBody };
    const request = this.request(UNITS.write, signal, (options) => this.api.threads.modify(params, options));
    return (await unlessGone(request)) !== undefined;
  }

  link(place: string): string {
    const account = this.ownAddress ? `?authuser=${encodeURIComponent(this.ownAddress)}` : "";
    return `https://mail.google.com/mail/${account}#${place}`;
  }

  async request<Data>(units: number, signal: Signal, send: Send<Data>): Promise<Data> {
    return fromGoogle(GMAIL.title, await this.account.session.request(GMAIL, units, signal, send));
  }
}
