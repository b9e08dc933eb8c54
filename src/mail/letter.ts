import { z } from "zod";
import { ActionError } from "../common/errors.js";
import { type Call, textInput } from "../workflow/catalog/action.js";
import type { InputWording } from "../workflow/catalog/wording.js";
import { authorOf, compose, type Letter, recipientsIn, replyTo } from "./compose.js";
import type { Mailbox } from "./mailbox.js";
import { threadInput } from "./thread-input.js";

export const DEFAULT_REPLY = "Thanks for your message. I'll get back to you soon.";

export const addressesInput = z.preprocess(
  (value) => (Array.isArray(value) ? value.join(", ") : value),
  z.string().max(10_000),
);

export const letterInput = z.object({
  thread_id: threadInput.optional().describe("the mail to reply to"),
  to: addressesInput.optional().describe("who the draft is for"),
  cc: addressesInput.optional().describe("who gets a copy"),
  subject: textInput(900).optional().describe("the subject of a new mail"),
  body: textInput(200_000).optional().describe("the text of the draft"),
});

export const REPLY = "reply|response|answer|autoreply";
export const LETTER: Record<string, InputWording> = {
  cc: {
    type: "address",
    said: "[with] [a] cc|ccing|copy|copying [to|in|<colon>] _, [with] _ in|on cc|copy",
    many: "joined",
  },
};
export const NEW_LETTER: Record<string, InputWording> = {
  ...LETTER,
  subject: {
    type: "proper",
    said: "[with] [the|a] subject [line] [of|is|<colon>] &<quote> _, titled &<quote> _, &<quote> _ as the subject [line]",
    title: true,
  },
};

interface Prepared {
  letter: Letter;
  raw: Buffer;
  threadId: string | undefined;
}

export async function prepare(
  wanted: z.output<typeof letterInput>,
  mailbox: Mailbox,
  call: Call,
  key?: string,
): Promise<Prepared> {
  const reply = wanted.thread_id ? await replyTo(wanted.thread_id, mailbox, call.signal) : undefined;
  const to = wanted.to?.trim() ? await recipientsIn(wanted.to) : (reply?.to ?? []);
  if (to.length === 0) {
    const cause = reply ? "That mail has no address to reply to." : "A draft needs a recipient, or a mail to reply to.";
    throw new ActionError("refused", cause);
  }
  const cc = wanted.cc?.trim() ? await recipientsIn(wanted.cc) : [];
  // Gmail keeps a draft in a thread only while the subjects match.
  const isThreaded = reply && (!wanted.subject || wanted.subject === reply.subject);
  const letter = isThreaded ? { ...reply, to, cc } : { to, cc, subject: wanted.subject ?? "" };
  const text = wanted.body ?? (reply ? DEFAULT_REPLY : "");
  const raw = await compose(letter, await authorOf(mailbox, call.signal), text, call.now, key);
  return { letter, raw, threadId: isThreaded ? wanted.thread_id : undefined };
}
