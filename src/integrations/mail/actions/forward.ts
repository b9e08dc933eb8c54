import { z } from "zod";
import { ActionError, beforeWriting } from "../../../common/errors.js";
import { quote } from "../../../common/words.js";
import { authorOf, compose, recipientsIn } from "../../../mail/compose.js";
import { addressesInput } from "../../../mail/letter.js";
import type { Mailbox } from "../../../mail/mailbox.js";
import { MAIL_ACCESS } from "../../../mail/mailbox.js";
import { headerOf, type Mail, type Named, parseMail } from "../../../mail/parse.js";
import { threadInput, threadOf, triggeringMessage } from "../../../mail/thread-input.js";
import { MAIL } from "../../../mail/wording/mail-kind.js";
import { type Call, defineAction, textInput } from "../../../workflow/catalog/action.js";
import { sentSchema } from "./send.js";

/** The message that was sorted or approved, even if the thread has grown since. */
async function original(threadId: string, mailbox: Mailbox, call: Call): Promise<Mail> {
  const revision = call.item?.id === threadId ? call.item.revision : triggeringMessage(threadId, call);
  for await (const source of mailbox.incoming(threadId, revision, call.signal)) {
    const mail = await parseMail(source);
    if (mail.problem) throw new ActionError("refused", `That mail ${mail.problem}, so forward it yourself.`);
    return mail;
  }
  throw new ActionError("refused", "That mail is gone, so there is nothing to forward.");
}

function introduction(note: string | undefined, mail: Mail): string {
  const people = (header: Named[]): string =>
    header.map(({ name, address }) => (name ? `${name} <${address}>` : address)).join(", ");
  const fields = { From: people(mail.from), Date: headerOf(mail, "date"), Subject: mail.subject, To: people(mail.to) };
  const lines = Object.entries(fields).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  return [...(note ? [note, ""] : []), "---------- Forwarded message ----------", ...lines].join("\n");
}

/** The HTML goes along too, since the text made from it has no links. */
function asHtml(text: string): string {
  return `<p>${text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`).replaceAll("\n", "<br>")}</p>`;
}

const input = z.object({
  thread_id: threadInput.describe("the mail to forward"),
  to: addressesInput.describe("who to forward it to"),
  note: textInput(20_000).optional().describe("a note to put above it"),
});

async function forwarded(
  { thread_id, to: written, note }: z.output<typeof input>,
  mailbox: Mailbox,
  call: Call,
): Promise<{ raw: Buffer; to: Named[]; subject: string }> {
  const to = await recipientsIn(written);
  const from = await authorOf(mailbox, call.signal).catch(beforeWriting);
  const mail = await original(thread_id, mailbox, call).catch(beforeWriting);
  const subject = /^fwd?:/i.test(mail.subject) ? mail.subject : `Fwd: ${mail.subject}`.trim();
  const attachments = mail.attachments.map(({ filename, contentType, content, cid, related }) => ({
    filename: filename ?? (false as const),
    contentType,
    content,
    cid: related ? cid : undefined,
  }));
  const opening = introduction(note, mail);
  const letter = { to, subject, attachments, html: mail.html && `${asHtml(opening)}${mail.html}` };
  const raw = await compose(letter, from, `${opening}\n\n${mail.body}`, call.now, call.key);
  return { raw, to, subject };
}

export const forward = defineAction({
  name: "gmail.forward",
  description: "Forwards a mail with its attachments. It cannot be undone.",
  wording: {
    said: "forward|fwd|redirect, route|relay ... ?(to <address>), pass ... on|along",
    title: "forward",
    takes: MAIL,
    reaches: { who: "address", input: "to" },
    inputs: { note: { type: "words", said: "with [a|the] note|message [saying|that says|<colon>] _, saying _" } },
    implies: "a copy [of]",
    example: "Forward mail from billing@example.com to books@example.org",
  },
  input,
  output: sentSchema,
  risk: "external_write",
  effects: ["forwards"],
  editable: ["note"],
  scopes: [MAIL_ACCESS.read, MAIL_ACCESS.send],
  destinations: ["to"],
  fromItem: { thread_id: threadOf },
  gives: "sent mail",
  seenBy: ({ to = "the recipient" }) => to,
  passesOn: "the full text and attachments",
  preview: ({ to, note }) =>
    `Forward the mail and its attachments${to ? ` to ${to}` : ""}${note ? `, saying ${quote(note)}` : ""}`,
  done: "forwarded",
  async run(wanted, mailbox: Mailbox, call) {
    const { raw, to, subject } = await forwarded(wanted, mailbox, call);
    const sent = await mailbox.send(raw, undefined, call.signal);
    return { thread_id: sent.threadId, url: sent.url, to: to.map(({ address }) => address).join(", "), subject };
  },
  async tidyUp(wanted, mailbox, call) {
    const then = { ...call, now: call.firstTriedAt ?? call.now };
    await mailbox.keepSent?.((await forwarded(wanted, mailbox, then)).raw, call.signal);
  },
});
