import type { Paraphrases } from "../../../workflow/catalog/wording.js";

const clearing = (means: string): string =>
  `clear|clean out|up|away ... <comma>|<stop>|<bracket> [the] ${means} [it|them] is fine|ok|okay [<bracket>]`;

/** How people speak of any action that takes mail out of sight. */
export const TIDYING: Paraphrases = {
  [clearing("trash~|bin~|delete~")]: "trash",
  [clearing("archive~")]: "archive",
  "is|are spam|junk _one treat|mark|handle it|them (that way, as such, accordingly)": "{1} junk it",
  "old _ <comma>|<bracket> anything|meaning|those|ones (over, older|more than) &(<number>|<word> $unit)":
    "{1} older than",
  "are|is|get|become [no|not] useless|stale|irrelevant|pointless|worthless|outdated|needed|use after &(<number>|<word> $unit)":
    "older than",
  "?(older than ... it|them) then &($, <stop>)": "",
};
