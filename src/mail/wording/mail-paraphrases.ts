import type { Paraphrases } from "../../workflow/catalog/wording.js";

const SENDER = "from <address>|<domain>";
const RUBBISH = "rubbish|nonsense|garbage|crap|drivel|clutter|noise|barrage|flood|deluge|avalanche|onslaught";
const MUCH = "(a great|good deal, a lot|ton|load, lots|tons|loads|heaps|plenty, [far|way] too much|many, so much|many)";
const WEARY = "i am [so|really] (sick|tired [and tired] of, fed up with|of, done with, drowning|buried in)";
const WANTING = "i (want|need, would like)";
const ENTERED = "added|logged|put|recorded|entered|copied|written";

/** Other ways to speak of mail and its papers. */
export const MAIL_PARAPHRASES: Paraphrases = {
  [`[${WEARY}] [all] [the|this|that] [endless|constant|daily] ${RUBBISH} [of email|mail] &(${SENDER})`]: "mail",
  [`^ i|we get|receive ${MUCH} [of] [email|mail|${RUBBISH}] &(${SENDER})`]: "mail",
  [`i|we [keep] get~|receive~ (${MUCH}, endless|constant) [of] _ email|mail &(<stop>|<comma> ... them|each)`]:
    "; {1} emails",
  "get &(the <word> [<word>] <comma>|and ... into|onto ... sheet|spreadsheet)": "add",
  // What the person does then is only the reason for the time.
  "?(until|till|til ...) <comma> [which is] when i|we _ &($, <stop>)": "",
  // How often it comes is no schedule.
  "?(sends|arrive|come ... <address>) (each|every week|month|quarter, weekly|monthly|quarterly) &(<stop>)": "",
  "^ for [my|our|the] (<word> time|season|purposes|reasons, records|safekeeping|bookkeeping) <comma>": "",
  [`${WANTING} &the _ [from each|every|it|them [one|pdf]] ${ENTERED} &(to|in|into|on ... sheet|spreadsheet)`]:
    "add {1}",
};
