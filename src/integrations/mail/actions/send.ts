import { z } from "zod";
import { beforeWriting } from "../../../common/errors.js";
import { quote } from "../../../common/words.js";
import { addressesInput, LETTER, letterInput, NEW_LETTER, prepare, REPLY } from "../../../mail/letter.js";
import type { Mailbox } from "../../../mail/mailbox.js";
import { MAIL_ACCESS } from "../../../mail/mailbox.js";
import { threadOf } from "../../../mail/thread-input.js";
import { MAIL } from "../../../mail/wording/mail-kind.js";
import { defineAction, textInput } from "../../../workflow/catalog/action.js";

export const sentSchema = z.object({
  thread_id: z.string(),
  url: z.string().nullable(),
  to: z.string(),
  subject: z.string(),
});

export const send = defineAction({
  name: "gmail.send",
  description: "Sends a new mail, or a reply in a thread. It cannot be undone.",
  wording: [
    {
      said: "email|mail, write ?(to everyone|each|<address>), send|shoot|write|fire|drop [off|out] [?(me|them|<address>|<person>|<name>)] (a|an .. email|mail|gmail, [also] email|mail|gmail &($, to|saying|when|if|that|about|<quote>|<comma>)), send|tell|notify|alert|remind|let|ping|get|receive ... by|via|through|over|as|using [an] email|mail|gmail, get|receive a|an email|mail, $send ... to my email|mail|inbox|gmail",
      title: "send a mail",
      carries: "body",
      reaches: { who: "address", input: "to" },
      unsent: "gmail.draft_mail",
      fixed: { thread_id: null },
      inputs: NEW_LETTER,
      implies: "via|through|on|in|using|from [my] gmail, know",
      example: "Every Friday at 5pm email a summary of #eng to priya@example.com",
    },
    {
      alias: "gmail.reply",
      said: `reply|respond|answer|autoreply|acknowledge [back] [to [the] sender, him|her] [to], send [back] [?(them, the sender)] [a|an|the|this] .. ${REPLY}|acknowledgement|acknowledgment [to], write back [to], tell|let them|him|her [know] $`,
      title: "reply",
      unsent: "gmail.create_draft",
      takes: MAIL,
      carries: "body",
      inputs: { ...LETTER, body: { ask: "What should the reply say?" } },
      example: "If someone asks for pricing, reply with https://example.com/pricing",
    },
  ],
  input: letterInput.extend({
    to: addressesInput.refine((to) => to.trim() !== "", "A mail needs a recipient.").describe("who to send it to"),
    body: textInput(200_000).describe("the text of the mail"),
  }),
  output: sentSchema,
  risk: "external_write",
  effects: ["sends"],
  editable: ["subject", "body"],
  scopes: [MAIL_ACCESS.read, MAIL_ACCESS.send],
  destinations: ["to", "cc"],
  fromItem: { thread_id: threadOf, to: (item) => (threadOf(item) && (item.on_behalf_of || item.sender)) || undefined },
  gives: "sent mail",
  seenBy: ({ to = "the sender", cc }) => (cc ? `${to} and ${cc}` : to),
  preview({ to = "the sender", cc, subject, body }) {
    const details = [
      cc && `with a copy to ${cc}`,
      subject && `titled ${quote(subject)}`,
      body && `saying ${quote(body)}`,
    ];
    return [`Send a mail to ${to}`, ...details].filter(Boolean).join(" ");
  },
  done: "sent a mail",
  async run(wanted, mailbox: Mailbox, call) {
    const { letter, raw, threadId } = await prepare(wanted, mailbox, call, call.key).catch(beforeWriting);
    const sent = await mailbox.send(raw, threadId, call.signal);
    const to = letter.to.map(({ address }) => address).join(", ");
    return { thread_id: sent.threadId, url: sent.url, to, subject: letter.subject };
  },
  async tidyUp(wanted, mailbox, call) {
    const then = { ...call, now: call.firstTriedAt ?? call.now };
    await mailbox.keepSent?.((await prepare(wanted, mailbox, then, call.key)).raw, call.signal);
  },
});
