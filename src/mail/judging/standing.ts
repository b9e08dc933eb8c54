import type { Standing } from "../../workflow/item.js";
import { headerOf, type Mail } from "../parse.js";
import { isBroadcast, isRoutine } from "./broadcast.js";
import { isNotice } from "./notices.js";
import type { Sender } from "./sender.js";

/** "Re:" as mail programs write it in several languages, after any tags such as "[EXTERNAL]". */
const REPLY = /^(?:\[[^\]]*\]\s*)*(?:re|aw|sv|vs|antw|res|rif|odp|ynt|回复|回覆|答复)\s*(?:\[\d+\])?\s*[:：]/i;

export function isReply(mail: Mail, subject: string): boolean {
  const isAutomatic =
    /^auto-replied/i.test(headerOf(mail, "auto-submitted")) ||
    /^multipart\/report/i.test(headerOf(mail, "content-type"));
  return (
    !isAutomatic && (REPLY.test(subject) || Boolean(headerOf(mail, "in-reply-to") || headerOf(mail, "references")))
  );
}

/** Why mail with the headers of a list or a program may be more than a newsletter or a routine notification. */
export async function standingOf(
  mail: Mail,
  { subject, text, automated }: { subject: string; text: string; automated: boolean },
  sender: Sender,
  hasWrittenTo: (address: string) => Promise<boolean>,
): Promise<Standing | null> {
  if (isNotice(subject, text, sender.address)) return "notice";
  if (isReply(mail, subject)) return "reply";
  if (sender.viaGroup) return "group";
  if (sender.atOwnDomain || sender.onBehalfOf) return "own_domain";
  if (sender.address && (await hasWrittenTo(sender.address))) return "correspondent";
  return isBroadcast(mail, subject) || (automated && isRoutine(mail, subject)) ? null : "unclear";
}
