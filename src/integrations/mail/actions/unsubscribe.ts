import { z } from "zod";
import { SECOND } from "../../../common/duration.js";
import { ActionError } from "../../../common/errors.js";
import { asText } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { MAIL_ACCESS, type Mailbox } from "../../../mail/mailbox.js";
import { oneClickLink } from "../../../mail/one-click.js";
import { parseMail } from "../../../mail/parse.js";
import { threadInput, threadOf, triggeringMessage } from "../../../mail/thread-input.js";
import { MAIL } from "../../../mail/wording/mail-kind.js";
import type { GuardedClient } from "../../../net/client.js";
import { type Action, defineAction, textInput } from "../../../workflow/catalog/action.js";
import { isFilledIn } from "../../../workflow/preview/describe.js";

const REQUEST = {
  method: "POST",
  headers: { "content-type": "application/x-www-form-urlencoded" },
  body: "List-Unsubscribe=One-Click",
  timeoutMs: 15 * SECOND,
  maxReplyBytes: 64 * 1024,
};
const BY_HAND = "Open the mail and use its own link.";

export const unsubscribe = (client: GuardedClient): Action<Mailbox> =>
  defineAction({
    name: "gmail.unsubscribe",
    description: "Unsubscribes through a mail's signed one-click link (RFC 8058). It always asks first.",
    wording: {
      said: "unsubscribe me|us [?from], unsubscribe &(from|$it|<comma>|$|when|whenever|if, and|then [then] delete|trash|bin|archive|mark|move), (offer, ask [me] [whether, if i want]) to unsubscribe [me] [?from], opt [me|us] out of, get|come (off [of], out of) the|that|its|their [mailing] list, get|take|remove me|us (off [of], from) (the|that|its|their [mailing] list, ... ?(list|newsletter))",
      title: "unsubscribe",
      takes: MAIL,
      implies: "[from] the|that|its|their (sender, [mailing] list) &($, and|<comma>)",
      paraphrases: {
        "get|take me off [the] &<address>|<domain> _one [mailing] list": "unsubscribe me from {1}",
        "stop|end [the mailing from] _ by unsubscribing [me]": "unsubscribe me from {1}",
        "^ [please, is there a|any way to, how do|can i, can|could you|i, i want|need to] (stop [getting|receiving] [all] [the|these|those], i (do not want [to get|receive] [any] [more], no longer want, want no more), no more) &([<word>] email|mail|newsletter|message from <address>|<domain> [<comma>] [please|anymore] [<stop>] $)":
          "unsubscribe me from",
        "?(unsubscribe [me|us] from) [all] [the|any|my] [mailing] lists": "newsletters",
        "[the] next time (one|it|another come~|arrive~ [in], they write|email [me])": "",
      },
      example: "Unsubscribe me from mail from offers@example.com",
    },
    input: z.object({
      thread_id: threadInput.describe("the mail to unsubscribe from"),
      site: textInput(300).default("").describe("the mail's unsubscribe_at, which is the only site that is contacted"),
    }),
    output: z.object({
      thread_id: z.string(),
      unsubscribed: z.boolean().describe("false if the mail offers no such link"),
    }),
    risk: "data_export",
    effects: ["sends"],
    scopes: [MAIL_ACCESS.read],
    safeToRepeat: true,
    asksOncePer: (item) => (item.list_id || item.sender || "").toLowerCase(),
    aside: () => "I ask about a list at most once in 30 days",
    fromItem: { thread_id: threadOf, site: (item) => asText(item.unsubscribe_at) },
    seenBy: () => "the sender's site",
    preview: ({ site }) =>
      site && !isFilledIn(site)
        ? `Unsubscribe you from this mail's list, at ${site}`
        : "Unsubscribe you from the mail's list, if it has a one-click link",
    done: "unsubscribed from",
    didNothing: ({ unsubscribed }) => unsubscribed !== true,
    async run({ thread_id, site }, mailbox: Mailbox, call) {
      const { signal } = call;
      for await (const source of mailbox.incoming(thread_id, triggeringMessage(thread_id, call), signal)) {
        const mail = await parseMail(source);
        const sender = quote(mail.from[0]?.address || mail.subject);
        const link = oneClickLink(mail);
        if (!link) {
          call.tellOwner(`You are still subscribed to ${sender}: its mail has no signed one-click link. ${BY_HAND}`);
          return { thread_id, unsubscribed: false };
        }
        const refusal = (why: string): string => `I could not unsubscribe you from ${sender}: ${why} ${BY_HAND}`;
        if (link.host !== site)
          throw new ActionError("refused", refusal(`its link leads to ${link.host}, which you did not approve.`));
        const { status } = await client.request({ ...REQUEST, url: link.href, signal }).catch((error: unknown) => {
          if (!(error instanceof ActionError)) throw error;
          throw new ActionError(error.code === "refused" ? "refused" : "unavailable", refusal(error.message));
        });
        // Nothing that the sender's site answers says anything of the owner's own account.
        if (status >= 300)
          throw new ActionError(
            status === 429 || status >= 500 ? "unavailable" : "refused",
            refusal(`${site} answered ${status}.`),
          );
        call.tellOwner(`${site} accepted your request to unsubscribe from ${sender}. It can take a few days to stop.`);
        return { thread_id, unsubscribed: true };
      }
      throw new ActionError("refused", "That mail has been deleted, so I have no link to unsubscribe with.");
    },
  });
