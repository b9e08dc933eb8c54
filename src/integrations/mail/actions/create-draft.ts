import { z } from "zod";
import { beforeWriting } from "../../../common/errors.js";
import { asText, type JsonObject } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { DEFAULT_REPLY, LETTER, letterInput, NEW_LETTER, prepare, REPLY } from "../../../mail/letter.js";
import type { Mailbox } from "../../../mail/mailbox.js";
import { MAIL_ACCESS } from "../../../mail/mailbox.js";
import { threadOf } from "../../../mail/thread-input.js";
import { MAIL } from "../../../mail/wording/mail-kind.js";
import { changedSince, defineAction, type Kept } from "../../../workflow/catalog/action.js";

export async function removeDraft({ draft_id, version }: JsonObject, mailbox: Mailbox): Promise<Kept | undefined> {
  const current = await mailbox.draftVersion(asText(draft_id));
  if (current === undefined) return { kept: "The draft has been sent or deleted since, so there is none to remove." };
  if (!version) return { kept: "I can't tell whether the draft has been edited, so I kept it." };
  if (current !== version) return changedSince("draft");
  await mailbox.deleteDraft(asText(draft_id));
  return undefined;
}

export const createDraft = defineAction({
  name: "gmail.create_draft",
  description: "Saves an unsent reply in a thread, or an unsent new mail.",
  wording: [
    {
      said: `draft|prepare|pre-write|compose|write|create|make|start|save [up] [me|them] [a|an] [draft] [of] .. ${REPLY} [draft] [to|for], create|make|save|prepare|write|start [me] a draft [to|for], have|get a draft ${REPLY} [to|for], draft`,
      title: "draft a reply",
      takes: MAIL,
      carries: "body",
      inputs: {
        ...LETTER,
        body: {
          note: "The draft says that you will get back to them. It waits in your Drafts.",
          default: DEFAULT_REPLY,
        },
      },
      implies:
        "ready|polite|short|quick|brief|friendly, waiting [for me], for me to review|send|check|edit, without sending, not send",
      example: "Draft a reply to anything from dana@example.com",
    },
    {
      alias: "gmail.draft_mail",
      said: "draft|prepare|compose [me, ?them] [a|an] [polite|friendly|gentle|short|quick] .. email|mail|message|note|reminder|nudge|chaser, create|make|save|write|start [me] [a|an] (draft email|mail, email|mail|gmail draft), create|make|save|prepare a draft ... ?(to|for <address>)",
      title: "draft a mail",
      carries: "body",
      fixed: { thread_id: null },
      inputs: NEW_LETTER,
      reaches: { who: "address", input: "to", only: true },
      implies: "gmail|ready|waiting|addressed, !$a|new|unread email|mail &to, without sending",
    },
  ],
  input: letterInput,
  output: z.object({
    draft_id: z.string(),
    version: z.string(),
    url: z.string().nullable(),
    to: z.string(),
    subject: z.string(),
  }),
  risk: "external_write",
  effects: [],
  editable: ["body"],
  standardText: ({ thread_id }) => ({ body: thread_id ? DEFAULT_REPLY : "" }),
  scopes: [MAIL_ACCESS.read, MAIL_ACCESS.compose],
  fromItem: { thread_id: threadOf },
  gives: "draft",
  preview({ to, cc, subject, body }) {
    const what =
      to || subject ? `a mail${to ? ` to ${to}` : ""}${subject ? ` titled ${quote(subject)}` : ""}` : "a reply";
    return `Draft ${what}${cc ? ` with a copy to ${cc}` : ""}${body ? ` saying ${quote(body)}` : ""}, without sending it`;
  },
  aside: ({ to }) => (to ? undefined : "to its Reply-To address, if it has one"),
  done: "given a draft reply",
  async run(wanted, mailbox: Mailbox, call) {
    const { letter, raw, threadId } = await prepare(wanted, mailbox, call).catch(beforeWriting);
    const { id, version, url } = await mailbox.saveDraft(raw, threadId, call.signal);
    return {
      draft_id: id,
      version,
      url,
      to: letter.to.map(({ address }) => address).join(", "),
      subject: letter.subject,
    };
  },
  undo: (_wanted, output, mailbox) => removeDraft(output, mailbox),
});
