import { z } from "zod";
import { count, oneLine, quote } from "../../../common/words.js";
import { largestAmount } from "../../../mail/mail-item.js";
import { MAIL_ACCESS, type Mailbox } from "../../../mail/mailbox.js";
import { filesIn, parseMail } from "../../../mail/parse.js";
import { pdfText } from "../../../mail/pdf-text.js";
import { threadInput, threadOf, triggeringMessage } from "../../../mail/thread-input.js";
import { defineAction } from "../../../workflow/catalog/action.js";

const MAX_FILES = 10;
const MAX_LENGTH = 100_000;
const MAX_BODY_LENGTH = 4000;

export const readPdfs = defineAction({
  name: "gmail.read_pdfs",
  description: `Gives a mail's subject and opening, and the text of up to ${MAX_FILES} attached PDFs. If one can't be read, it tells you which.`,
  input: z.object({
    thread_id: threadInput.describe("the mail to read"),
    revision: z.string().max(300).optional().describe("which of its messages, if not the newest"),
  }),
  output: z.object({
    text: z.string(),
    pdf_text: z.string().optional().describe("the text of the PDFs alone, on one line"),
    amount: z.number().optional().describe("the largest amount of money in its text"),
    readable: z.boolean().describe("false if a PDF could not be read"),
  }),
  risk: "read",
  scopes: [MAIL_ACCESS.read],
  fromItem: { thread_id: threadOf },
  gives: "mail's content",
  preview: () => "Read the mail with the text of its PDFs, and tell you of any that I can't read",
  async run({ thread_id, revision }, mailbox: Mailbox, call) {
    const { signal } = call;
    const unread = (what: string, problem: string): { text: string; readable: false } => {
      call.tellOwner(`I could not read ${what}: it ${problem}. I did no more with that mail, so see to it yourself.`);
      return { text: "", readable: false };
    };
    for await (const source of mailbox.incoming(thread_id, revision ?? triggeringMessage(thread_id, call), signal)) {
      const mail = await parseMail(source);
      const which = `the mail ${quote(mail.subject || "(no subject)")}`;
      const files = filesIn(mail).filter(
        ({ filename, contentType }) => /\.pdf$/i.test(filename) || contentType === "application/pdf",
      );
      if (mail.problem) return unread(which, mail.problem);
      if (files.length > MAX_FILES) return unread(which, `has over ${MAX_FILES} PDFs`);
      const parts = [`${oneLine(mail.subject, 300)}\n${mail.body.slice(0, MAX_BODY_LENGTH)}`];
      const texts: string[] = [];
      let room = MAX_LENGTH;
      for (const { filename, content } of files) {
        const read = await pdfText(content, room + 1, signal);
        if ("problem" in read) return unread(`${quote(filename)} in ${which}`, read.problem);
        room -= read.text.length;
        if (room < 0) return unread(which, `has over ${count(MAX_LENGTH, "character")} in its PDFs`);
        texts.push(read.text);
        parts.push(`Attached ${oneLine(filename, 255)}:\n${read.text}`);
      }
      const text = parts.join("\n\n");
      return { text, pdf_text: texts.join(" ").replace(/\s+/g, " "), ...largestAmount(text), readable: true };
    }
    // A try-out may be given a made-up mail.
    return call.dryRun ? { text: "", readable: true } : unread("a mail", "has been deleted");
  },
});
