import type { Paraphrases } from "../../workflow/catalog/wording.js";

const SENDER = "from <address>|<domain>";
const RUBBISH = "rubbish|nonsense|garbage|crap|drivel|clutter|noise|barrage|flood|deluge|avalanche|onslaught";
const MUCH = "(a great|good deal, a lot|ton|load, lots|tons|loads|heaps|plenty, [far|way] too much|many, so much|many)";
const WEARY = "i am [so|really] (sick|tired [and tired] of, fed up with|of, done with, drowning|buried in)";
const WANTING = "i (want|need, would like)";
const ENTERED = "added|logged|put|recorded|entered|copied|written";

const PAPER = "the|its|each|that [attached] pdf|attachment";
const SHEET = "to|in|into|onto|on ... sheet|spreadsheet";
const DETAILS =
  "(summarize|pull|extract|take, add|log|put|record|copy|note|post|enter|write|tell|send|dm|message ... the <word>)";

const OF_SENDERS: Paraphrases = {
  "[that] &<address> _one attaches|sends|emails &(to|in|into my|the|our .. folder)": "from {1}",
  "?(the|any|all <plural>) [that] &<address>|<domain> _one sends [me|us]": "from {1}",
  "?(email|mail) [that] &<address>|<domain> _one keep~ sending [me]": "from {1}",
  "?<plural> (emailed|mailed [to me], [that] i am emailed|sent) &(with|and|should|to)": "in mail",
  "?(arrive~|come~ [in]) by email|mail": "",
  "emailed &pdf": "",
  "i (do|did|have not, never) get~ round|around to reading|opening": "I have not read",
  [`[${WEARY}] [all] [the|this|that] [endless|constant|daily] ${RUBBISH} [of email|mail] &(${SENDER})`]: "mail",
  [`^ i|we get|receive ${MUCH} [of] [email|mail|${RUBBISH}] &(${SENDER})`]: "mail",
  [`i|we [keep] get~|receive~ (${MUCH}, endless|constant) [of] _ email|mail &(<stop>|<comma> ... them|each)`]:
    "; {1} emails",
};

/** Words that only explain: how often the mail comes, what it is kept for, and what the person does when it is back. */
const REASONS: Paraphrases = {
  "?(sends|arrive|come ... <address>) (each|every week|month|quarter, weekly|monthly|quarterly) &(<stop>)": "",
  "^ for [my|our|the] (<word> time|season|purposes|reasons, records|safekeeping|bookkeeping) <comma>": "",
  "?(until|till|til ...) <comma> [which|that is] when i|we _ &($, <stop>)": "",
};

/** To pick details out of a mail is to read its PDF, so saying that adds no step. */
const OF_DETAILS: Paraphrases = {
  [`?(<comma>|<stop>) (read|open|scan|check|parse, look at|in, go through) ${PAPER} and &(${DETAILS}, add|log <word> <comma>|and, tell me how|when|what)`]:
    "",
  [`pull|grab|take|extract|get|copy [out] &(the <word>) _ [(out of, from|off) ${PAPER}] !(them|it|those|row) &(${SHEET})`]:
    "add {1}",
  [`pull|grab|take|extract|get|copy &(the <word>) _ (out of, from|off) ${PAPER} &(into|to|in <name>)`]: "add {1}",
  [`${WANTING} &the _ [from each|every|it|them [one|pdf]] ${ENTERED} &(${SHEET})`]: "add {1}",
  [`?(pdf ... <stop>) ${WANTING} &(the <word> ... ${SHEET})`]: "add",
  [`^ log|add|put|record|copy|enter [the] _ from [any|each|every|all|the] &(pdf, <word> pdf) _ &(${SHEET})`]:
    "for each {2}, add the {1}",
  "^ from [the|any|each|every] &(pdf, <word> pdf)": "for each",
  "a|any pdf (attached to, in) a|an email|mail &(contains|mentions|says)": "a mail has a PDF that",
  "how much the|my|our _ is [for] when|whenever it": "the amount when the {1}",
};

export const MAIL_PARAPHRASES: Paraphrases = { ...OF_SENDERS, ...REASONS, ...OF_DETAILS };
