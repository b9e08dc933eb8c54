import type { ItemKind } from "../../workflow/catalog/wording.js";
import { CONTENT_FIELDS } from "./content-fields.js";
import { MAIL_PARAPHRASES } from "./mail-paraphrases.js";
import { PEOPLE_FIELDS } from "./people-fields.js";
import { STATE_FIELDS } from "./state-fields.js";

export const MAIL: ItemKind = {
  noun: "mail",
  plural: "mail",
  said: "[gmail|google] email|mail|gmail [message|thread|box|account|inbox], in <colon> inbox, inbox|mailbox|message|thread|conversation|correspondence, ?pdf",
  hints:
    "inbox, subject line, mailing list, i star|label, <address>, ^ <domain>, from|at|if|when|for <domain>, subject|sender|attachment|attached|newsletter|unread|starred, $a emailed",
  answers: { "how much [it|they $be [for], i|we owe|paid, is due|owed] &($, <comma>|and|in|to)": "amount" },
  carries: ["on_behalf_of", "unsubscribe_at"],
  files: {
    action: "gmail.read_pdfs",
    test: { field: "attachment", op: "ends", value: ".pdf" },
    fields: ["pdf_text", "amount"],
  },
  replyCheck: { action: "gmail.check_answered", field: "reply_owed" },
  line: "Mail from {{sender}}: {{subject}}\n{{body}}\n{{link}}",
  shown: ["sender", "email_summary"],
  listed: ["sender", "body"],
  described: true,
  paraphrases: MAIL_PARAPHRASES,
  titleCalled: "subject",
  personalRules: true,
  fields: {
    ...PEOPLE_FIELDS,
    ...CONTENT_FIELDS,
    ...STATE_FIELDS,
    amount: {
      type: "number",
      called: "amount|total|price|sum",
      isGuess: true,
      isDefault: true,
      measures: "invoice|bill|receipt|quote|estimate|order|payment|charge|expense|claim",
      note: "I go by the largest amount of money that the mail names.",
    },
    link: { type: "text", paths: ["url"], called: "link|url" },
  },
};
