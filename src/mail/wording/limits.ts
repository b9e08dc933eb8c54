import type { Limit } from "../../workflow/catalog/wording.js";
import { MAIL } from "./mail-kind.js";

const DELETING = "(delete|trash|bin|discard, get rid of, throw|toss away|out)";

export const MAIL_LIMITS: Limit[] = [
  {
    said: "i|we [have] send~|sent|write|wrote &($, <comma>|to|out, an|a|any email|mail), from|by me|myself, my own|sent|outgoing email|mail|message",
    why: "I see only the mail that you receive, and not what you send.",
    about: MAIL,
  },
  {
    said: "i|we do|have|did not get~|receive~|hear~, if|when [there is|are] no [new] email|mail|message",
    why: "I can't notice that a mail has not come.",
    about: MAIL,
  },
  {
    said: "^ reply [to] all &(to|with|saying|$)",
    why: "I can reply only to the sender, with a copy to addresses that you name.",
    about: MAIL,
  },
  {
    said: "^ forward ... (without the|its|their, only|just the|its|their) attachment|pdf|file",
    why: "I can forward only the whole mail, with its attachments.",
    about: MAIL,
  },
  {
    said: "^ purge|erase|remove|wipe|destroy",
    why: "I never delete anything for good.",
    instead: { "Move it to the trash": "trash", "Archive it instead": "archive" },
  },
  {
    said: "^ clear|clean|sweep out|up|away",
    why: "I can move mail to the trash, or archive it.",
    instead: { "Move it to the trash": "trash", "Archive it": "archive" },
  },
  {
    said: `permanently|irreversibly &($, ${DELETING})`,
    why: "I never delete anything for good.",
    instead: { "Move it to the trash": "" },
    about: MAIL,
  },
  {
    said: `^ ${DELETING} ... (forever, for good, in|from [the|my] spam|junk|trash|bin &($, folder|every|older|that|and|<comma>))`,
    why: "I never delete anything for good. I can move mail to the trash.",
    about: MAIL,
  },
  {
    said: `^ ${DELETING} [all] [$a|my|its|their] [old|large|big|google] [drive|calendar] (attachment|pdf|draft|label|file|folder|event|meeting|contact|task|document|doc) &($, from|in|of|on|that|older|every|when|if|after|and|<comma>|<name>|<quote>)`,
    why: "I can move only whole mails to the trash, and I delete nothing else.",
    about: MAIL,
  },
  {
    said: "^ mark|set|make|flag ... [as] important &($, and|then|<comma>|if|when|unless|all|any|every|anything|everything|mail|email)",
    why: "I can't mark mail as important. I can star or label it.",
  },
  { said: "^ block [me] [from]", why: "I can't {words}.", instead: { "Archive it instead": "archive" } },
  {
    said: "^ mute|pin|unstar|unlabel",
    why: "I can't {words} mail. I can archive, label, star or mark it as read.",
  },
];
