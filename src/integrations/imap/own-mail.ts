import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { SECOND } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import type { Draft } from "../../mail/mailbox.js";
import { headerOf, type Mail, parseMail } from "../../mail/parse.js";
import { lowered } from "./filing/filing.js";
import { type Folder, Folders } from "./folders.js";
import { CANNOT_SEND } from "./limits.js";
import type { Link } from "./link.js";
import type { Session } from "./session.js";
import { idsOf, MAILER, STAMP_QUERY, type Stamp, stampOf } from "./stamp.js";

/** How long a server that keeps its own copy in Sent is given to do so. */
const FILING_MS = SECOND;
const LATEST = 50;
const MAX_DRAFTS = 2000;
const MAX_UNFILED = 20;

function versionOf({ revision, size }: Stamp): string {
  return `${revision}-${size}`;
}

function headersIn(raw: Buffer): Promise<Mail> {
  return parseMail({ raw, problem: "was not opened" });
}

/** What the owner writes: sent mail and drafts. Each is known by its Message-ID, and is looked for before it is stored. */
export class OwnMail {
  /** Sent, but not yet in Sent, because the server could not be reached. */
  private unfiled: Buffer[] = [];

  constructor(private readonly session: Session) {}

  /** Gives the id of the thread. */
  async send(written: Buffer, signal: AbortSignal): Promise<string> {
    const { guard, account } = this.session;
    if (!account.smtp) throw new ActionError("refused", CANNOT_SEND);
    const raw = await this.asSent(written);
    const mail = await headersIn(raw);
    const to = [...new Set([...mail.to, ...mail.cc].map(({ address }) => address))];
    const isGmail = await this.session.run(signal, async (link) => {
      await (await Folders.of(link, "fresh")).ensureRole("sent");
      return link.can("X-GM-EXT-1");
    });
    const { signInToSend, submit } = await import("./smtp.js");
    const connection = await signInToSend(guard, account, account.smtp);
    await submit(connection, account.smtp, { from: account.address, to, raw }, signal);
    if (!(account.filesSent ?? isGmail)) {
      await sleep(FILING_MS);
      this.unfiled = [...this.unfiled, raw].slice(-MAX_UNFILED);
      await this.fileSent();
    }
    return idsOf(raw).id;
  }

  /** It may be weeks since the mail left, so all of Sent is searched for it. */
  async keepSent(written: Buffer, signal: AbortSignal): Promise<void> {
    const raw = await this.asSent(written);
    const id = headerOf(await headersIn(raw), "message-id");
    await this.session.run(signal, async (link) => {
      if (this.session.account.filesSent ?? link.can("X-GM-EXT-1")) return;
      await link.select((await (await Folders.of(link, "fresh")).ensureRole("sent")).path);
      const copies = await link.search({ header: { "message-id": id } });
      if (copies.length === 0) await this.storeOnce(link, "sent", raw, ["\\Seen"]);
    });
  }

  /** It never throws: the mail has left, and a failure would have it sent again. */
  async fileSent(): Promise<void> {
    for (const raw of this.unfiled) {
      const filing = this.session.run(undefined, (link) => this.storeOnce(link, "sent", raw, ["\\Seen"]));
      if (!(await filing.catch(() => undefined))) return;
      this.unfiled = this.unfiled.filter((other) => other !== raw);
    }
  }

  async saveDraft(written: Buffer, signal: AbortSignal): Promise<Omit<Draft, "url">> {
    const raw = await this.withId(written);
    let hasBegun = false;
    const saving = this.session.run(signal, (link) => {
      hasBegun = true;
      return this.storeOnce(link, "drafts", raw, ["\\Draft", "\\Seen"]);
    });
    const stored = await saving.catch((error: unknown) => {
      if (!hasBegun || !(error instanceof ActionError) || error.code !== "unavailable") throw error;
      throw new ActionError("uncertain", error.message, { cause: error });
    });
    return { id: stored.own, version: versionOf(stored) };
  }

  draftVersion(id: string): Promise<string | undefined> {
    return this.session.run(
      undefined,
      async (link) => (await this.drafts(link, id)).map(versionOf).join() || undefined,
    );
  }

  /** Into the bin, from where the owner can still get it. */
  deleteDraft(id: string): Promise<void> {
    return this.session.run(undefined, async (link) => {
      const trash = await (await Folders.of(link, "fresh")).ensureRole("trash");
      const isThere = !link.can("MOVE") && (await this.find(link, trash, id, LATEST)).length > 0;
      for (const { uid } of await this.drafts(link, id))
        await (isThere ? link.removeMoved([uid]) : link.move(uid, trash.path));
    });
  }

  /** The name on the latest mail that the owner wrote. A site that sends through the account writes one of its own. */
  displayName(signal: AbortSignal): Promise<string | undefined> {
    const own = this.session.account.address.toLowerCase();
    return this.inSent(
      signal,
      (link) => link.newest(LATEST),
      ({ from: [from], replyTo }) =>
        from && [from, ...replyTo].every(({ address }) => address.toLowerCase() === own) ? from.name : undefined,
    );
  }

  async hasWrittenTo(address: string, signal: AbortSignal): Promise<boolean> {
    const wanted = address.toLowerCase();
    const found = await this.inSent(
      signal,
      async (link) => (/^[^\s\p{Cc}]+$/u.test(wanted) ? link.search({ or: [{ to: wanted }, { cc: wanted }] }) : []),
      ({ to, cc }) => [...to, ...cc].find((person) => person.address.toLowerCase() === wanted)?.address,
    );
    return found !== undefined;
  }

  private inSent(
    signal: AbortSignal,
    choose: (link: Link) => Promise<number[]>,
    pick: (mail: Mail) => string | undefined,
  ): Promise<string | undefined> {
    return this.session.run(signal, async (link) => {
      const sent = (await Folders.of(link, "recent")).withRole("sent");
      if (!sent) return undefined;
      await link.select(sent.path);
      const uids = (await choose(link)).slice(-LATEST);
      for (const { headers } of (await link.fetch(uids, { headers: ["from", "reply-to", "to", "cc"] })).reverse()) {
        const picked = headers && pick(await headersIn(headers));
        if (picked) return picked;
      }
      return undefined;
    });
  }

  /** By its header a mail to oneself is known as sent even before its copy is in Sent, and starts no workflow. */
  private async asSent(written: Buffer): Promise<Buffer> {
    return Buffer.concat([Buffer.from(`X-Mailer: ${MAILER}\r\n`), await this.withId(written)]);
  }

  private async withId(raw: Buffer): Promise<Buffer> {
    if (headerOf(await headersIn(raw), "message-id")) return raw;
    const domain = this.session.account.address.split("@").at(-1);
    return Buffer.concat([Buffer.from(`Message-ID: <${randomUUID()}@${domain}>\r\n`), raw]);
  }

  private async drafts(link: Link, id: string): Promise<Stamp[]> {
    const folder = (await Folders.of(link, "fresh")).withRole("drafts");
    return folder ? this.find(link, folder, id, MAX_DRAFTS) : [];
  }

  private async find(link: Link, folder: Folder, id: string, among: number): Promise<Stamp[]> {
    await link.select(folder.path);
    const rows = await link.fetch(await link.newest(among), { ...STAMP_QUERY, flags: true });
    const kept = rows.filter(({ flags }) => !lowered(flags).has("\\deleted"));
    return kept.map((row) => stampOf(row, this.session.account.address)).filter(({ own }) => own === id);
  }

  private async storeOnce(link: Link, role: "sent" | "drafts", raw: Buffer, flags: string[]): Promise<Stamp> {
    const folder = await (await Folders.of(link, "recent")).ensureRole(role);
    const { own } = idsOf(raw);
    const [earlier] = await this.find(link, folder, own, LATEST);
    if (earlier) return earlier;
    await link.append(folder.path, raw, flags);
    const [stored] = await this.find(link, folder, own, LATEST);
    // It is stored, even if the server does not show it yet. An undo then leaves it alone.
    return stored ?? { ...stampOf({ seq: 0, uid: 0 }, ""), own };
  }
}
