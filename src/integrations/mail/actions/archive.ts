import { z } from "zod";
import { ActionError } from "../../../common/errors.js";
import type { Mailbox } from "../../../mail/mailbox.js";
import { MAIL_ACCESS } from "../../../mail/mailbox.js";
import { movedBack } from "../../../mail/reversals.js";
import { threadInput } from "../../../mail/thread-input.js";
import { MAIL } from "../../../mail/wording/mail-kind.js";
import { defineAction } from "../../../workflow/catalog/action.js";
import { alreadySo, alreadySoOutput } from "./already-so.js";
import { lastSeen } from "./last-seen.js";
import { TIDYING } from "./tidying-words.js";

export const archive = defineAction({
  name: "gmail.archive",
  description:
    "Takes a thread out of the inbox. Gmail labels it Errand/Archived, and other mailboxes move it to Archive.",
  wording: {
    said: "archive|hide|bury, filter out, skip|bypass [the|my] inbox, move|put|send|file ... to|in|into [the] archive, (move|take|get|keep|remove|clear) ... (out of, from) the|my inbox, file ... away",
    title: "archive",
    takes: MAIL,
    paraphrases: TIDYING,
    example: "Archive mail from news@example.com",
  },
  input: z.object({ thread_id: threadInput.describe("the mail to archive") }),
  output: z.object({
    thread_id: z.string(),
    archived: z.boolean().describe("false if it was deleted, or has newer mail"),
    already_so: alreadySoOutput,
  }),
  risk: "external_write",
  effects: ["archives"],
  scopes: [MAIL_ACCESS.modify],
  safeToRepeat: true,
  hidesItem: true,
  fromItem: { thread_id: (item) => item.id },
  preview: () => "Archive the mail",
  done: "archived",
  didNothing: ({ archived }) => archived === false,
  reversal: movedBack,
  async run({ thread_id }, mailbox: Mailbox, call) {
    const seen = await lastSeen(thread_id, mailbox, call);
    if (!seen) return { thread_id, archived: false };
    return { thread_id, archived: await mailbox.archive(thread_id, call.signal), ...alreadySo(seen.hasLeftInbox) };
  },
  async undo({ thread_id }, _output, mailbox) {
    const [state] = await mailbox.threadState([thread_id], new AbortController().signal);
    if (state?.gone) throw new ActionError("refused", "That mail has been deleted, so it cannot go back to the inbox.");
    await mailbox.unarchive(thread_id);
  },
});
