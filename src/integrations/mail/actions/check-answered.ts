import { z } from "zod";
import { ActionError } from "../../../common/errors.js";
import { stillUnanswered } from "../../../mail/answering.js";
import { MAIL_ACCESS, type Mailbox } from "../../../mail/mailbox.js";
import { defineAction } from "../../../workflow/catalog/action.js";
import { type Item, itemSchema } from "../../../workflow/item.js";

const mailSchema = itemSchema.extend({ kind: z.literal("mail"), received_at: z.iso.datetime() }).loose();

export const checkAnswered = defineAction({
  name: "gmail.check_answered",
  description:
    "Tells whether the mail that started the run still waits for your answer. Newsletters, automatic mail and a closing “Thanks!” wait for none.",
  input: z.object({}),
  output: z.object({ reply_owed: z.boolean().describe("false too if the mail was deleted") }),
  risk: "read",
  scopes: [MAIL_ACCESS.read],
  gives: "mail",
  preview: () => "Check whether you have answered the mail",
  async run(_input, mailbox: Mailbox, call) {
    const mail = mailSchema.safeParse(call.trigger.payload).data;
    if (!mail) throw new ActionError("refused", "No mail started this run, so I have none to check.");
    return { reply_owed: (await stillUnanswered([mail as Item], mailbox, call)).length > 0 };
  },
});
