import { z } from "zod";
import { asText } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import type { Mailbox } from "../../../mail/mailbox.js";
import { MAIL_ACCESS } from "../../../mail/mailbox.js";
import { labelRemoved } from "../../../mail/reversals.js";
import { labelMark, threadInput, threadOf } from "../../../mail/thread-input.js";
import { MAIL } from "../../../mail/wording/mail-kind.js";
import { defineAction, textInput } from "../../../workflow/catalog/action.js";
import type { InputWording } from "../../../workflow/catalog/wording.js";
import { isFilledIn } from "../../../workflow/preview/describe.js";
import { alreadySo, alreadySoOutput } from "./already-so.js";

/** Adding one of these would move or hide the mail, which the preview did not say. */
const RESERVED = /^(inbox|spam|trash|bin|sent|drafts?|chats?|unread|starred|category_\w+)$/i;

const LABEL: InputWording = {
  type: "name",
  ask: "Which label should it get?",
  sorts: true,
  said: [
    "as|under [a|an|the] [label] &<quote>|<name> _ [label|tag]",
    "!has|have [a|an|the|my] label|tag [$named|<colon>] &<quote>|<name> _",
    "[a|an|the|my] _ label|tag",
    "label|tag [$named] _ $",
    "^ $it [all] [with|as] _",
    "!such as|under _ $",
    "?(email|mail|message|notification|newsletter|one) &<quote>|<name> _ $",
    "^ [as|with] &<quote>|<name> _ ?(to|on|for|$a|anything|everything|email|mail|<comma>|as|$)",
    "<arrow>|<colon> _",
    "!(<name>|<quote>|from|by|to|subject|line|about|word|phrase|or|and|is|not|<comma>|contain~|mention~|say~|include~|than|as) [with] &<quote>|<name> _ &($, <comma> except|other|but|unless)",
  ],
};

const PAPERS =
  "contract|agreement|statement|payslip|cv|resume|estimate|document|doc|paperwork|scan|photo|picture|certificate|pdf|attachment";

const MAIL_OR_FILES = {
  input: "label",
  unless: `label, in gmail|outlook, (${PAPERS}) email|mail|message|notification, move|file|put the|that email|mail|message`,
  question: "Should the mail itself go under “{value}”, or its attachments into a Drive folder of that name?",
  fixes: { "The mail itself": "“{value}” label", "Attachments to Drive": "“{value}” folder in Drive" },
};

const PLACE: InputWording = {
  ...LABEL,
  said: [
    "to|into|under|in [a|the|my] [folder|label] [$named] _ [folder|label] $",
    "to|into|under|in [a|the|my] [folder|label] [$named] _ [folder|label]",
  ],
};

export const addLabel = defineAction({
  name: "gmail.add_label",
  description: "Adds a label to a thread, and creates the label if it is missing.",
  wording: [
    {
      said: "label|tag|categorize|classify, apply|add|give|put|mark|assign|attach|set|stick|slap|use ... ?(label|tag), mark|flag ... ?(as <quote>|<name>), file|put|move|sort ... ?under [?$a] [?label]",
      title: "label {label}",
      takes: MAIL,
      inputs: { label: LABEL },
      implies: "[gmail] label|tag",
      example: "Label mail about travel “Trips”",
    },
    {
      alias: "gmail.move",
      said: "move|file|sort|filter ... ?(to|into|in), put|send ... ?(into|under|in|to) [?$a] .. ?(folder|label), put ... ?(into|in) ... ?label, put ... ?(into|in <quote>|<name> [<name>] $)",
      title: "label {label}",
      takes: MAIL,
      also: "gmail.archive",
      inputs: { label: PLACE },
      doubt: { ...MAIL_OR_FILES, said: PAPERS },
    },
    {
      alias: "gmail.keep_copy",
      said: "keep a copy [of $it] ?(in|under)",
      title: "label {label}",
      takes: MAIL,
      inputs: { label: PLACE },
      doubt: { ...MAIL_OR_FILES, said: "copy" },
    },
  ],
  input: z.object({
    thread_id: threadInput.describe("the mail to label"),
    label: textInput(225)
      .transform((name) => name.replace(/\s+/g, " ").trim())
      .refine((name) => name !== "", "A label needs a name.")
      .refine((name) => !RESERVED.test(name), "The mailbox keeps that name for itself. Choose another label.")
      .describe("the label to add"),
  }),
  output: z.object({
    thread_id: z.string(),
    label: z.string(),
    labelled: z.boolean().describe("false if it was deleted"),
    already_so: alreadySoOutput,
  }),
  risk: "external_write",
  effects: ["labels"],
  scopes: [MAIL_ACCESS.modify],
  safeToRepeat: true,
  fromItem: { thread_id: threadOf },
  preview: ({ label }) =>
    isFilledIn(label) ? `Label the mail with ${label}` : `Label the mail${label ? ` ${quote(label)}` : ""}`,
  done: "labelled",
  didNothing: ({ labelled }) => labelled === false,
  produced: ({ thread_id, label }) => [labelMark(asText(thread_id), asText(label))],
  reversal: labelRemoved,
  async run({ thread_id, label }, mailbox: Mailbox, { signal }) {
    const had = await mailbox.hasLabel(thread_id, label, signal);
    return { thread_id, label, labelled: await mailbox.setLabel(thread_id, label, true, signal), ...alreadySo(had) };
  },
  async undo({ thread_id, label }, _output, mailbox) {
    await mailbox.setLabel(thread_id, label, false);
  },
});
