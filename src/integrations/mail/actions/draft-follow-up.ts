import { z } from "zod";
import { beforeWriting } from "../../../common/errors.js";
import { quote } from "../../../common/words.js";
import { authorOf, compose, followUpTo } from "../../../mail/compose.js";
import { MAIL_ACCESS, type Mailbox } from "../../../mail/mailbox.js";
import { threadInput, threadOf } from "../../../mail/thread-input.js";
import { defineAction, textInput } from "../../../workflow/catalog/action.js";
import { createDraft, removeDraft } from "./create-draft.js";

export const draftFollowUp = defineAction({
  name: "gmail.draft_follow_up",
  description: "Saves an unsent follow-up under a mail that you sent, to the same people, and tells you where it is.",
  input: z.object({
    thread_id: threadInput.describe("the thread to follow up in"),
    revision: z.string().min(1).max(300).describe("your own message in it, as the item's `revision` names it"),
    body: textInput(200_000).describe("the text of the draft"),
  }),
  output: createDraft.output,
  risk: "external_write",
  effects: [],
  editable: ["body"],
  scopes: [MAIL_ACCESS.read, MAIL_ACCESS.compose],
  fromItem: { thread_id: threadOf, revision: ({ revision }) => revision },
  gives: "draft",
  preview: ({ body }) => `Draft a follow-up${body ? ` saying ${quote(body)}` : ""}, without sending it, and tell you`,
  done: "given a draft follow-up",
  async run({ thread_id, revision, body }, mailbox: Mailbox, call) {
    const { signal, now } = call;
    const letter = await followUpTo({ id: thread_id, revision }, mailbox, signal).catch(beforeWriting);
    const raw = await compose(letter, await authorOf(mailbox, signal).catch(beforeWriting), body, now);
    const { id, version, url } = await mailbox.saveDraft(raw, thread_id, signal);
    const to = letter.to.map(({ address }) => address).join(", ");
    const about = quote(letter.subject.replace(/^re:\s*/i, ""));
    call.tellOwner(`No reply yet from ${to} to ${about}. A follow-up waits in your Drafts.${url ? `\n${url}` : ""}`);
    return { draft_id: id, version, url, to, subject: letter.subject };
  },
  undo: (_wanted, output, mailbox) => removeDraft(output, mailbox),
});
