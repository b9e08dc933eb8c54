/** Other ways to speak of a sheet's dates, limits and totals. */

import type { Paraphrases } from "../../../workflow/catalog/wording.js";

const WHEN = "if|when|whenever|once";
const A_SHEET = "$a [<word>] [<word>] [<word>] sheet|spreadsheet";
const A_ROW = "&(a|an|any|each|something|anything|someone|anyone)";
const WANTING = "(i want|need, i would|should like, give me, can|could i have|get)";
const HEADS_UP = "(heads up, heads-up)";
const THE_DAY = "[on] the day|morning [that|when]";
const REACHING = "reach~|hit~ its|their";
const LIMIT = "&(over|above|under|below|past, more|less than, at least)";
const SUMMING = "(add~ up to, come~ to, total|sum [to])";
const PASSING = "(pass~|exceed~|top~, go~ over|past|above)";
const AGAINST = "(against|vs|versus, compare~ to|with)";
const PERIOD = "&(week|month|quarter) _one";
const SPENT = "spent|spend|earned|made|took|sold|billed|raised";

const PLACE: Paraphrases = {
  [`[<comma>] (going by|off|on, as per, according to, working from|off) &(${A_SHEET})`]: "from",
  // A question, and then where its answer is and goes.
  [`"?" (it|that is, they are, the figures|numbers|data $be) [all] in &(${A_SHEET}) _ &([<stop>] $)`]: "from {1}?",
  [`"?" (use|check|read, look at|in) &(${A_SHEET}) _ &(and|<comma>|<stop>) [and|<comma>|<stop>]`]: "from {1}?",
  [`"?" answer|post|send that|it|this from|using &(${A_SHEET}) _ sheet|spreadsheet`]: "from {1} sheet? Post that",
  '"?" (i would like, i want|need, answer) that|it|this|them &(in|on|every|each|to)': "? Post that",
  '"?" _one the list|answer &(in|to|on|every|each)': "? {1} that",
};

export const ROW_PARAPHRASES: Paraphrases = {
  ...PLACE,
  [`${WANTING} _ [of] (notice|warning, ${HEADS_UP}) on|of|for|about`]: "tell me {1} before",
  "?(before|ahead [of]) the next &<name>": "the Next",
  "a fortnight &(before|ahead|after|away|off|out|prior|early|notice)": "14 days",
  "give &<channel>|<person> _one _ [of] notice|warning on|of|for|about": "tell {1} {2} before",
  "?(anything|everything|row) dated &today|tomorrow _one": "whose Date is {1}",
  "?(is|are <word>|<number> $unit) off": "away",
  "mark [its|their, the [row]] &<name> _words [column] as": "set its {1} to",
  "?(late|overdue) [in|on|with] [their] paying|payment": "",
  "?date (arrives, comes [round|around], is reached) &($, and|<comma>|<stop>|in)": "is today",
  "?me what has a|an &<name>": "the rows with",
  "&(<number> $unit before) _one _one before _ <comma> and [then] again at &(<number> $unit) _one _one [before] &($, <stop>)":
    "{1} {2} and {4} {5} before {3}",
  "?($unit away|off) or less|fewer|sooner": "",
  "?(for|from|over the) past|last &week week": "past 7 days",
  "?(if|when|whenever) yesterday &(<name> [<name>] is|was)": "Date is yesterday and",
  [`${THE_DAY} ${A_ROW} _ is|falls due`]: "when {1} is due today",
  [`${THE_DAY} ${A_ROW} _ ${REACHING} _ date`]: "when {1} has {2} date today",
  [`${REACHING} _ date &($, <comma>|<stop>)`]: "has {1} date today",
  "due [for] its|their|a|an !<name> _one &($, <comma>|<stop>|and|in)": "due",
  "has|have (slipped [past|by], gone by|past, come and gone, elapsed)": "has passed",
  "(blew|blown|sailed|slipped|went|gone|ran) past &(its|their|the .. date|deadline)": "are past",
  "?(before ...) period|term|window &(ends|expires|starts|closes) _one": "{1}",
  "fall|falls due &(this|that|next|in|within|today|tomorrow)": "are due",
  [`come~ in|out ${LIMIT}`]: "is",
  "?(list|post|show|share ...) for &<channel>": "in",
  [`${WHEN} &(${A_SHEET}) _ ${SUMMING} ${LIMIT}`]: "when total amount in {1} is",
  [`${WHEN} [all] [the|our|my] _one [column] in|on|of &(${A_SHEET}) _ ${SUMMING} ${LIMIT}`]: "when total {1} in {2} is",
  [`(worth|costing, valued|priced at) ${LIMIT}`]: "",
  "lighter|cheaper|colder than &<number>": "under",
  "heavier|dearer|warmer|hotter than &<number>": "over",
  [`${WHEN} [the|our|my] _one in|on &(${A_SHEET}) _ ${PASSING} &<number> _one [so far] this ${PERIOD}`]:
    "when this {4}'s total {1} in {2} goes past {3}",
  "whose _ has|have (expired|lapsed, run out)": "whose {1} has passed",
  "write|put|enter &<name>|<quote> _one under|in &<name> _phrase &($, <comma>|<stop>|and)": "set {2} to {1}",
  [`?(${WHEN}) the|our|my spending|spend|sales|costs|expenses|takings [for|in] this ${PERIOD}`]:
    "this {1}'s total amount",
  [`(what, how much) i|we [have] ${SPENT} [in] this|that ${PERIOD}`]: "this {1}'s total amount",
  [`(what, how much) i|we [have] ${SPENT} [in] last ${PERIOD}`]: "last {1}'s total amount",
  // These ask for the rows, which show their amounts, and for no total.
  "(what|who|which [it is] and how much [it is], how much and (to whom, who|what [for], for what)) &($, <stop>)": "",
  "mark it|them [as] &<name> _phrase &($, <comma>|<stop>|and)": "set Status to “{1}”",
};

export const OCCASION_PARAPHRASES: Paraphrases = {
  ...PLACE,
  [`<comma>|<stop> [the|their] [start|hire|joining|birth] dates|birthdays are [kept|listed] in|on &(${A_SHEET})`]:
    ", from",
  [`^ _ &birthday|anniversary _one <stop> they are [all] &(in|on ${A_SHEET})`]: "{2} are",
  [`?$unit ${HEADS_UP}`]: "notice",
  "?(each|every|any) one|date|entry &(in|on|from ... birthday|bday .. sheet|spreadsheet)": "birthday",
  "?(at <number>|<clock>) on the|their day [itself]": "every day",
  [`?(anniversary ...) (using|by, of their, going by) [the] hire|start|joining date in|from &(${A_SHEET})`]: "from",
  "on the|their day [itself] [<comma>] &(at <number>|<clock>)": "every day",
};

export const COMPARISON_PARAPHRASES: Paraphrases = {
  ...PLACE,
  [`<comma> last week ${AGAINST} [the] (week before, previous|prior week)`]: "week over week",
  [`<comma> last month ${AGAINST} [the] (month before, previous|prior month)`]: "month over month",
  [`this ${PERIOD} ${AGAINST} last &($, <comma>|<stop>|in|from)`]: "this {1} against last {1}",
  "?(for last week|month|quarter) and &(the week|month|quarter before, the previous|prior)": "against",
  "?(last|this week|month|quarter) total &(from|in)": "figures",
  "compare &(last week|month|quarter) _ with|to|against &([the] (week|month|quarter before, previous|prior))":
    "take {1} against",
  [`how did|has|have _ (change~|move~|do|done) ${AGAINST} [the] previous|prior ${PERIOD}`]: "tell me {1} {2} over {2}",
  "compare &(... (week over|on week, month over|on month))": "take",
  "total _ &(for|from|of last|this|yesterday)": "{1}",
};
