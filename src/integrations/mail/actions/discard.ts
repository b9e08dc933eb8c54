import { z } from "zod";
import { type Bin, MAIL_ACCESS, type Mailbox } from "../../../mail/mailbox.js";
import { threadInput, threadOf } from "../../../mail/thread-input.js";
import { MAIL } from "../../../mail/wording/mail-kind.js";
import { type Action, type ActionTraits, defineAction } from "../../../workflow/catalog/action.js";
import { alreadySo, alreadySoOutput } from "./already-so.js";
import { lastSeen } from "./last-seen.js";
import { TIDYING } from "./tidying-words.js";

const SENDING = "move|put|send|file|throw|toss|drop|chuck|dump|route|filter|go";
const discardedSchema = z.array(z.object({ revision: z.string(), from: z.string() }));

const input = z.object({ thread_id: threadInput.describe("the mail to move") });

type Traits = Pick<ActionTraits<typeof input>, "name" | "description" | "wording" | "preview" | "aside" | "done">;

function discardAction(bin: Bin, traits: Traits): Action<Mailbox> {
  return defineAction({
    ...traits,
    input,
    output: z.object({
      thread_id: z.string(),
      moved: z.boolean().describe("false if it was deleted, or has newer mail"),
      messages: discardedSchema.describe("where each message lay, for an undo"),
      already_so: alreadySoOutput,
    }),
    risk: "external_write",
    effects: ["deletes"],
    scopes: [MAIL_ACCESS.modify],
    safeToRepeat: true,
    hidesItem: true,
    fromItem: { thread_id: threadOf },
    didNothing: ({ moved }) => moved === false,
    async run({ thread_id }, mailbox: Mailbox, call) {
      const seen = await lastSeen(thread_id, mailbox, call);
      const messages = seen && (await mailbox.discard(thread_id, bin, seen.receivedAt, call.signal));
      return {
        thread_id,
        moved: messages !== undefined,
        messages: messages ?? [],
        ...alreadySo(messages?.length === 0),
      };
    },
    undo: ({ thread_id }, { messages }, mailbox) => mailbox.restore(thread_id, bin, discardedSchema.parse(messages)),
  });
}

export const trash = discardAction("trash", {
  name: "gmail.trash",
  description: "Moves a thread's incoming mail to the trash. It never deletes for good.",
  wording: {
    said: `delete|trash|bin|discard, get rid [of], throw|toss|chuck away|out, throw|toss|chuck ... away|out, toss|chuck &($it $, the email|mail $), ${SENDING} ... [straight|directly|right] to|in|into [the|my] (trash|bin, deleted items) [folder|can]`,
    title: "move to the trash",
    takes: MAIL,
    paraphrases: TIDYING,
    example: "Delete mail from offers@example.com",
  },
  preview: () => "Move the mail to the trash",
  aside: () => "I never delete for good, but your provider may empty the trash after some days",
  done: "moved to the trash",
});

export const markSpam = discardAction("spam", {
  name: "gmail.mark_spam",
  description: "Moves a thread's incoming mail to the spam folder.",
  wording: {
    said: `block &([$a] [email|mail|anything|everything from] <address>|<domain>), junk|spam &($it|$a|anything|everything|whatever|mail|email), mark|report|flag|treat|label|tag ... as spam|junk [mail], ${SENDING} ... [straight|directly|right] to|in|into [the|my] spam|junk [mail] [folder]`,
    title: "mark as spam",
    takes: MAIL,
    paraphrases: TIDYING,
    example: "Mark mail from prizes@example.com as spam",
  },
  preview: () => "Mark the mail as spam",
  aside: () => "it goes to the spam folder, which your provider may empty after some days",
  done: "marked as spam",
});
