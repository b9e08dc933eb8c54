import { signInFix } from "../../workflow/catalog/accounts.js";

const CONNECT_FIX = signInFix("mail");
const NO_SENT_MAIL = `The mail folder holds no sent mail, so this needs a mailbox. ${CONNECT_FIX}`;
const NO_SENDING = `The mail folder cannot send mail. Save a draft instead, or connect a mailbox. ${CONNECT_FIX}`;

/** The actions that need a real account, each with what its owner is told. */
export const BEYOND_FOLDER = {
  "gmail.send": NO_SENDING,
  "gmail.forward": NO_SENDING,
  "gmail.find_unanswered": NO_SENT_MAIL,
  "gmail.check_answered": NO_SENT_MAIL,
  "gmail.save_attachments": `Attachments can be saved only from a mailbox, not from the mail folder. ${CONNECT_FIX}`,
};
