import { ActionError } from "../common/errors.js";
import { contentHash } from "../common/json.js";
import { quote } from "../common/words.js";
import type { ItemRef } from "../workflow/item.js";
import type { Mailbox } from "./mailbox.js";
import { headerOf, type Mail, type Named, parseMail, peopleIn } from "./parse.js";

const MAX_RECIPIENTS = 100;
const MAX_REFERENCES = 20;
const ADDRESS = /^[^\s@<>,;:]+@[^\s@<>,;:]+$/;

export interface Letter {
  to: Named[];
  cc?: Named[];
  attachments?: { filename: string | false; contentType: string; content: Buffer; cid?: string | undefined }[];
  html?: string | undefined;
  subject: string;
  inReplyTo?: string | undefined;
  references?: string[];
}

/** Takes addresses separated by commas, semicolons or lines. */
export async function recipientsIn(text: string): Promise<Named[]> {
  const { parseAddressHeader } = await import("mailparser");
  const entries = parseAddressHeader(text.replace(/[\r\n]+/g, ",")).value;
  if (entries.length > MAX_RECIPIENTS) {
    throw new ActionError("refused", `A mail can have at most ${MAX_RECIPIENTS} recipients.`);
  }
  // Two addresses with only a space between them are parsed as a name and an address.
  const isClear = ({ name, address = "" }: (typeof entries)[number]): boolean =>
    ADDRESS.test(address) && (!name.includes("@") || name === address);
  if (entries.length === 0 || !entries.every(isClear)) {
    const example = "dana@example.com, sam@example.com";
    throw new ActionError("refused", `${quote(text)} is not a list of mail addresses. Write it like ${example}.`);
  }
  return peopleIn(entries);
}

export async function replyTo(threadId: string, mailbox: Mailbox, signal: AbortSignal): Promise<Letter> {
  const source = await mailbox.lastIncoming(threadId, signal);
  if (!source) throw new ActionError("refused", "That mail is gone, so there is nothing to reply to.");
  const mail = await parseMail(source);
  const [to = []] = [mail.replyTo, mail.from]
    .map((people) => people.filter(({ address }) => ADDRESS.test(address)))
    .filter((people) => people.length > 0);
  if (to.length > MAX_RECIPIENTS)
    throw new ActionError(
      "refused",
      `That mail wants replies sent to over ${MAX_RECIPIENTS} people. Answer it yourself.`,
    );
  return letterUnder(mail, to);
}

/** A further letter under one that the owner sent, to the people whom they chose then. */
export async function followUpTo(message: ItemRef, mailbox: Mailbox, signal: AbortSignal): Promise<Letter> {
  const source = await mailbox.read(message, signal);
  if (!source) throw new ActionError("refused", "That mail is gone, so there is nothing to follow up.");
  if (!source.outgoing)
    throw new ActionError("refused", "I follow up only on mail that you sent. Draft a reply instead.");
  const mail = await parseMail(source);
  const [to = [], cc = []] = [mail.to, mail.cc].map((people) => people.filter(({ address }) => ADDRESS.test(address)));
  if (to.length === 0 || to.length + cc.length > MAX_RECIPIENTS) {
    const fault = to.length === 0 ? "names no recipient" : `went to over ${MAX_RECIPIENTS} people`;
    throw new ActionError("refused", `${quote(mail.subject)} ${fault}. Follow it up yourself.`);
  }
  return { ...letterUnder(mail, to), cc };
}

function letterUnder(mail: Mail, to: Named[]): Letter {
  const { subject } = mail;
  const id = headerOf(mail, "message-id");
  const earlier = `${headerOf(mail, "references") || headerOf(mail, "in-reply-to")} ${id}`.split(" ").filter(Boolean);
  return {
    to,
    subject: /^re:/i.test(subject) ? subject : `Re: ${subject}`.trim(),
    inReplyTo: id || undefined,
    // The first one names the thread.
    references: [...earlier.slice(0, 1), ...earlier.slice(1).slice(1 - MAX_REFERENCES)],
  };
}

/** Without a name, people see only the address. */
export async function authorOf(mailbox: Mailbox, signal: AbortSignal): Promise<Named | null> {
  const address = await mailbox.address(signal);
  return address ? { name: (await mailbox.displayName(signal)) ?? "", address } : null;
}

/** With a `key`, it has the same Message-ID whenever it is composed again. */
export async function compose(
  letter: Letter,
  from: Named | null,
  text: string,
  now: number,
  key?: string,
): Promise<Buffer> {
  const { default: MailComposer } = await import("nodemailer/lib/mail-composer");
  const messageId = key && `<${contentHash(key)}@${from?.address.split("@").at(-1) ?? "errand.invalid"}>`;
  const options = { ...letter, messageId, from: from ?? undefined, text, date: new Date(now), newline: "windows" };
  return new MailComposer(options).compile().build();
}
