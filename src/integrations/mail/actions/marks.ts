import { z } from "zod";
import { asText } from "../../../common/json.js";
import type { Mailbox } from "../../../mail/mailbox.js";
import { MAIL_ACCESS } from "../../../mail/mailbox.js";
import { labelMark, threadInput, threadOf } from "../../../mail/thread-input.js";
import { MAIL } from "../../../mail/wording/mail-kind.js";
import { type Action, defineAction } from "../../../workflow/catalog/action.js";
import type { ActionWording } from "../../../workflow/catalog/wording.js";
import { alreadySo, alreadySoOutput } from "./already-so.js";

interface Flagging {
  name: string;
  description: string;
  wording: ActionWording;
  order: string;
  done: string;
  label: "UNREAD" | "STARRED";
  on: boolean;
}

function markAction({ order, label, on, ...traits }: Flagging): Action<Mailbox> {
  return defineAction({
    ...traits,
    input: z.object({ thread_id: threadInput.describe("the mail to mark") }),
    output: z.object({
      thread_id: z.string(),
      marked: z.boolean().describe("false if it was deleted"),
      already_so: alreadySoOutput,
    }),
    risk: "external_write",
    effects: [],
    scopes: [MAIL_ACCESS.modify],
    safeToRepeat: true,
    fromItem: { thread_id: threadOf },
    preview: () => order,
    didNothing: ({ marked }) => marked === false,
    produced: ({ thread_id }) => [labelMark(asText(thread_id), label)],
    async run({ thread_id }, mailbox: Mailbox, { signal }) {
      const had = await mailbox.hasLabel(thread_id, label, signal);
      const marked = await mailbox.setLabel(thread_id, label, on, signal);
      return { thread_id, marked, ...alreadySo(marked && had === on) };
    },
    async undo({ thread_id }, _output, mailbox) {
      await mailbox.setLabel(thread_id, label, !on);
    },
  });
}

export const markRead = markAction({
  name: "gmail.mark_read",
  description: "Marks a thread as read.",
  wording: {
    said: "mark|set|flag|make ... [as|to] read|seen &($, and|but|then|<comma>|after|if|when|unless), mark|set ... as|to read~|seen, mark read, mark [$it] read",
    title: "mark as read",
    takes: MAIL,
    example: "Mark notifications as read",
  },
  order: "Mark the mail as read",
  done: "marked as read",
  label: "UNREAD",
  on: false,
});

export const markUnread = markAction({
  name: "gmail.mark_unread",
  description: "Marks a thread as unread.",
  wording: {
    said: "mark|set|keep|leave|make|flip|turn|put|switch ... [as|to] unread &($, and|but|then|<comma>|after|if|when|unless|again), mark|set|keep ... as unread, mark [$it] unread",
    title: "mark as unread",
    takes: MAIL,
    example: "When I star a mail, mark it as unread",
  },
  order: "Mark the mail as unread",
  done: "marked as unread",
  label: "UNREAD",
  on: true,
});

export const star = markAction({
  name: "gmail.star",
  description: "Stars a thread.",
  wording: {
    said: "star|flag|highlight, add|put|give|mark|apply|flag ... [with] [a] star [on|to], mark ... as starred",
    title: "star",
    takes: MAIL,
    example: "Star mail with “contract” in the subject",
  },
  order: "Star the mail",
  done: "starred",
  label: "STARRED",
  on: true,
});
