import { z } from "zod";
import { textFields, wholeTextOf } from "../common/long-text.js";
import { oneLine } from "../common/words.js";
import { idOf } from "../workflow/catalog/annotations.js";
import { type Item, type ItemRef, itemSchema } from "../workflow/item.js";
import { excerptOf } from "./excerpt.js";
import { isClosing } from "./judging/closing.js";
import { listIdOf, senderOf } from "./judging/sender.js";
import { isReply, standingOf } from "./judging/standing.js";
import type { StoredMail } from "./mailbox.js";
import { oneClickLink } from "./one-click.js";
import { filesIn, headerOf, type Mail, parseMail } from "./parse.js";

const MAX_LINE_LENGTH = 300;
const MAX_RECIPIENTS_LENGTH = 2000;
const MAX_ATTACHMENT_NAMES = 100;
const ROBOT = /(^|[._+-])(no[._-]?reply|do[._-]?not[._-]?reply)([._+-]|@)|^(mailer-daemon|postmaster|bounces?)[+@-]/;
const FORWARD = /^(?:\[[^\]]*\]\s*)*(?:fwd?|wg|tr):/i;
const DIGITS = String.raw`(\d{1,9}(?:[.,]\d{3}){0,3}(?:[.,]\d\d?)?)`;
/** Much quicker to look for than an amount. */
const CURRENCY = /[$€£]|USD|EUR|GBP|dollar|pound/i;
const MONEY = new RegExp(
  String.raw`(?:[$€£]|\b(?:USD|EUR|GBP)) ?${DIGITS}|(?<![\d.,])${DIGITS} ?(?:€|(?:USD|EUR|GBP|euros?|dollars?|pounds?)\b)`,
  "gi",
);

export const mailItemSchema = itemSchema.extend({
  id: idOf("mail"),
  sender_name: z.string(),
  on_behalf_of: z.string().optional().describe("who filled in the form, when a site sent it from your own address"),
  subject: z.string(),
  to: z.string(),
  cc: z.string(),
  attachments: z.array(z.string()).describe("the names of the attached files"),
  email_summary: z.string(),
  unsubscribe_at: z.string().describe("the site that takes its one-click unsubscribe, or empty"),
  closing: z.literal(true).optional().describe("it is a reply that only says thanks, and so waits for no answer"),
  amount: z.number().optional().describe("the largest amount of money in its subject or text"),
});

function line(text: string | undefined): string {
  return oneLine((text ?? "").replaceAll("\0", ""), MAX_LINE_LENGTH);
}

function addressesIn(header: Mail["to"]): string {
  const addresses = header.map(({ address }) => address.toLowerCase());
  return oneLine(addresses.join(", "), MAX_RECIPIENTS_LENGTH);
}

function isBulk(mail: Mail): boolean {
  const listed = headerOf(mail, "list-id") || headerOf(mail, "list-unsubscribe");
  return Boolean(listed) || /^(bulk|list|junk)\b/i.test(headerOf(mail, "precedence"));
}

function isAutomated(mail: Mail, sender: string): boolean {
  const bounce = headerOf(mail, "return-path") === "<>" || /^multipart\/report/i.test(headerOf(mail, "content-type"));
  return bounce || /^auto-/i.test(headerOf(mail, "auto-submitted")) || ROBOT.test(sender);
}

/** A point or a comma before exactly two last digits is the decimal one, and any other groups thousands. */
export function largestAmount(text: string): { amount?: number } {
  if (!CURRENCY.test(text)) return {};
  const amounts = [...text.matchAll(MONEY)].map(([, before, after]) => {
    const [, whole = "", cents = "0"] = /^(.*?)(?:[.,](\d\d?))?$/.exec(before ?? after ?? "") ?? [];
    return Number(`${whole.replace(/\D/g, "")}.${cents}`);
  });
  return amounts.length > 0 ? { amount: amounts.reduce((most, each) => Math.max(most, each)) } : {};
}

/** A subject, a file or forwarded mail may hold the request that the words leave out. */
function closes(mail: Mail, subject: string): boolean {
  if (!isReply(mail, subject) || FORWARD.test(subject) || mail.problem || filesIn(mail).length > 0) return false;
  const people = [...mail.from, ...mail.to, ...mail.cc].map(({ name, address }) => `${name} ${address.split("@")[0]}`);
  return isClosing(mail.body, people.join(" "));
}

function titleOf(subject: string, problem: string | undefined, fileName: string | undefined): string {
  if (!problem) return subject || "(no subject)";
  return `${subject || line(fileName) || "A mail"} (could not be read: it ${problem})`;
}

export async function mailItem(
  ref: ItemRef,
  stored: StoredMail,
  ownAddress: string | null,
  hasWrittenTo: (address: string) => Promise<boolean> = async () => false,
): Promise<Item> {
  const mail = await parseMail(stored);
  const from = await senderOf(mail, ownAddress);
  const sender = line(from.address);
  const subject = line(mail.subject);
  const words = textFields(mail.body);
  const { text } = words;
  const bulk = isBulk(mail);
  const automated = isAutomated(mail, sender);
  const isColleague = from.atOwnDomain && !from.forged && !from.onBehalfOf;
  return {
    ...ref,
    kind: "mail",
    title: titleOf(subject, mail.problem, stored.fileName),
    ...words,
    sender,
    sender_name: line(from.name),
    ...(from.onBehalfOf && { on_behalf_of: line(from.onBehalfOf) }),
    list_id: listIdOf(mail),
    url: stored.url,
    subject,
    to: addressesIn(mail.to),
    cc: addressesIn(mail.cc),
    attachments: filesIn(mail)
      .slice(0, MAX_ATTACHMENT_NAMES)
      .map(({ filename }) => line(filename)),
    email_summary: await excerptOf(mail.body),
    ...largestAmount(`${subject}\n${wholeTextOf(words) ?? text}`),
    ...(closes(mail, subject) && { closing: true }),
    received_at: new Date(stored.receivedAt).toISOString(),
    bulk,
    unsubscribe_at: oneClickLink(mail)?.host ?? "",
    automated,
    stands_out: bulk || automated ? await standingOf(mail, { subject, text, automated }, from, hasWrittenTo) : null,
    from_colleague: isColleague,
    ...(from.viaGroup && !isColleague && { via_group: true }),
    forged: from.forged,
    unreadable: mail.problem !== undefined,
  };
}
