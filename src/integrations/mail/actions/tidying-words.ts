import type { Paraphrases } from "../../../workflow/catalog/wording.js";

const BARE_MAIL = "[all] anything|everything|mail|email from <address>|<domain>";
const clearing = (means: string): string =>
  `clear|clean out|up|away ... <comma>|<stop>|<bracket> [the] ${means} [it|them] is fine|ok|okay [<bracket>]`;

/** How people speak of any action that takes mail out of sight. */
export const TIDYING: Paraphrases = {
  [clearing("trash~|bin~|delete~")]: "trash",
  [clearing("archive~")]: "archive",
  "clear|clean|sweep out|up|away _ [<comma>] !<plural> to|into the trash|bin [<comma>]": "trash {1}",
  "is|are [all|always|just] spam|junk [<stop>|<comma>] [so] treat|mark|handle|flag it|them (that way, as such|spam|junk, accordingly, so, $)":
    "should be marked as spam",
  [`^ ?(${BARE_MAIL}) [<comma>|<colon>] [straight|directly|right] to|in|into [the] &(junk|spam|trash|bin)`]: "goes to",
  "can|may go &(once|when|after ... $unit)": "can be trashed",
  "get rid of": "trash",
  "(do not, never) keep _ [for] (longer|more than, beyond|past) &(<number>|<word>|a $unit)": "trash {1} older than",
  "keep [only|just] the last|past|latest _ of _ <stop>|<comma>|and [and] trash|bin|delete (the rest, anything|everything older|else)":
    "trash {2} older than {1}",
  "?(^ if|when ...) <comma> it|that is junk|spam &([<stop>] $)": ", mark it as spam",
  "?delete <comma>|<bracket> [just|only] to|into the trash|bin [only] <comma>|<bracket>": "",
  "old _ <comma>|<bracket> anything|meaning|those|ones (over|past|beyond, older|more than) &(<number>|<word> $unit)":
    "{1} older than",
  "are|is|get|become [no|not] useless|stale|irrelevant|pointless|worthless|outdated|needed|use after &(<number>|<word> $unit)":
    "older than",
  "?(older than ... it|them) then &($, <stop>)": "",
};
