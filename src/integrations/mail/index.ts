import type { AttachmentStore } from "../../mail/attachment-store.js";
import type { Mailbox } from "../../mail/mailbox.js";
import { readPast } from "../../mail/past.js";
import { MAIL_LIMITS } from "../../mail/wording/limits.js";
import { MAILBOX_WORDING } from "../../mail/wording/mailbox-wording.js";
import type { GuardedClient } from "../../net/client.js";
import { accountIntegration, type ServedBy } from "../../workflow/catalog/account-integration.js";
import type { Integration } from "../../workflow/catalog/index.js";
import { addLabel } from "./actions/add-label.js";
import { archive } from "./actions/archive.js";
import { checkAnswered } from "./actions/check-answered.js";
import { checkThreads } from "./actions/check-threads.js";
import { createDraft } from "./actions/create-draft.js";
import { markSpam, trash } from "./actions/discard.js";
import { draftFollowUp } from "./actions/draft-follow-up.js";
import { findUnanswered } from "./actions/find-unanswered.js";
import { forward } from "./actions/forward.js";
import { markRead, markUnread, star } from "./actions/marks.js";
import { readPdfs } from "./actions/read-pdfs.js";
import { saveAttachments } from "./actions/save-attachments.js";
import { searchThreads } from "./actions/search-threads.js";
import { send } from "./actions/send.js";
import { endAllSnoozes, endSnooze, snooze } from "./actions/snooze.js";
import { unsubscribe } from "./actions/unsubscribe.js";
import { message } from "./sources/message.js";

/** The actions are named after Gmail, and serve every mailbox. */
export function mailIntegration(
  servedBy: ServedBy<Mailbox>,
  attachments: AttachmentStore,
  client: GuardedClient,
): Integration {
  return accountIntegration({
    servedBy,
    name: "gmail",
    title: "Mail",
    private: "your mail",
    accountWording: MAILBOX_WORDING,
    personalRules: true,
    actions: [
      searchThreads,
      findUnanswered,
      checkThreads,
      checkAnswered,
      readPdfs,
      archive,
      trash,
      markSpam,
      snooze,
      endSnooze,
      endAllSnoozes,
      unsubscribe(client),
      addLabel,
      markRead,
      markUnread,
      star,
      createDraft,
      draftFollowUp,
      send,
      forward,
      saveAttachments(attachments),
    ],
    events: [message],
    limits: MAIL_LIMITS,
    probe: (mailbox) => mailbox.probe(),
    readPast,
  });
}
