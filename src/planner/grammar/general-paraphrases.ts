import type { Paraphrases } from "../../workflow/catalog/wording.js";

const WANTING = "(^, i want|need, i would like, give|send me, set [up] [me], create|make [me])";
const REMINDER = `${WANTING} a [snoozable|persistent|nagging|repeating] reminder`;

const TOLD =
  "(get|receive|have, be sent) a|an [quick|slack] message|ping|note|notification|alert|heads-up|post|update, be|get told|notified|alerted|pinged|informed, hear|know";

const PARTIES = "<person>|<channel> [<comma> <person>|<channel>] [and <person>|<channel>|me] [both]";
const WHOM = "me|<person>|<channel>";
const PROVIDED = "[but] [only] if|when|whenever";
const MUST = "(should|must, is|are|need~ to)";
const TIME = "every|each|daily|weekly|weekdays|$weekday, on|at <clock>|<number>|$weekday|weekdays|the";
const ASK_THAT = `?("?" [please]) (ask|check|answer|run that|this, look that|this up) &(${TIME})`;

/** Those that belong to no one source or action. */
export const GENERAL_PARAPHRASES: Paraphrases = {
  "?(not [been] updated|touched|moved|changed|edited) in &([over] <number>|<word> $unit)": "for",
  "?(draft|prepare|write ...) for me to (check|review|send|approve|edit, look|read over|at) &($, <stop>)": "",
  "?(not reply~|answer~|respond~ ...) prepare|ready &($a [<word>] follow-up|chaser|nudge|reminder)": "draft",
  "?<comma> &<person>|<channel> _one needs|wants &(the <word>)": "send {1}",
  "(^, ?<stop>) &(<number>|<word> $unit) _ (with no, without [a|an|any]) response|reply|answer in &<channel> _one and|<comma>":
    "If a message in {2} has no reply after {1},",
  "?(tell|let|ping|dm|notify|alert|warn me ... when|if ...) <comma> [as|because] i need|have to &(<word> !(know|hear|see|be|get|have|approve|confirm) my|our|the|some)":
    " so I can",
  "?(who have|has not) (at that point|time, by then) &($, <stop>|<comma>)": "",
  "?(and|<comma>|<stop>) do &(check|verify|tell|send|post|remind|let|ask|include)": "",
  "ask [me] which [ones, of them|those] (to, i want|need to, i|you should) &<word>": "offer to",
  "ask [me] which &<word> _words (to, i want|need to, i|you should) &<word> _one": "offer to {2} the {1}",
  "?(^, <stop>) [the] schedule is|<colon>": "",
  [`i (want|need, would like) [both] &(${PARTIES} to) _ [both] to (${TOLD}) [about it|that]`]: "tell {1}",
  "?(tell me, let me know) [that] you did|have [it|so|done] [it|so] &($, <stop>)": "",
  "<person> s [email|mail] address [<comma>] &<address>": "",
  "get hold of &(<person>|me)": "ping",
  "?(<comma>|and) drop a line|note|word &(in <channel>)": "post it",
  "?(remind|nudge|ping|dm|tell|message) whoevers|whoever [is] assigned to &(a|an|each|any|every)": "the assignee of",
  "?(<comma>|<colon>) one &([single] summary|rundown|digest|overview|note|update <colon>)": "a",
  "?(every <number>|<word> $unit) after &(until|till)": "",
  "^ my|the|our &<clock> _one &(weekday|daily) _one brief|briefing|rundown|digest|summary should have|include|cover":
    "{2} at {1} send me a brief with",
  "?(except|skip~|ignore~|exclude~ ...) <stop> [also] (skip|ignore|exclude, leave out) &([the|any] ones|those, anything)":
    " and",
  "?(<stop>|<comma>) ask &(at <clock>|<number>)": "",
  "?(a|an|one) whole|full|entire &(day|hour|week)": "",
  "?(<stop>) get &(<person> if|when)": "ping",
  "<bracket> &(<clock> is|works|would) _one (is|(would be) fine|ok|okay|good, works) <bracket>": " at {1}",
  "?(<comma>|<stop>) run it|this|that &(at|every|each|daily|on)": "",
  "?(ping|dm|message|tell|nudge|remind|notify) whoever owns it|them": "the assignee",
  "?(<comma>) its|the &assignee|author|reviewer _one (needs to, should|must) know|hear [right away, at once]":
    "tell the {1}",
  "?(send|give) that &reviewer|assignee|author _one the link [on|in slack]": "it to the {1}",
  "?(<comma>|and) [would|could|can you] mention it &(in <channel>)": "post it",
  "?ticket using [the|its] &<word> _one [field] as|for the|its title": "titled with the {1}",
  "<comma> checking|running &(daily|nightly|weekly|hourly|monthly|every|each|at, [on] $weekday|weekday|weekend)": ",",
  "?(<channel>) and into &($a .. sheet|spreadsheet)": "and add it to",
  "?(send|dm|message|ping|tell) that person": "them",
  "and [then] &(at|by <clock>|noon send|post|tell|dm|share|put) _one _one _ &($, <stop>, and who)": "and {3} {1} {2}",
  "?(list|post|show|send [me]) [the] _ <comma> (no more than, at most, max) &<number> _one [of them] &($, <stop>)":
    "the first {2} {1}",
  "?(<page> go~|is down) i|we <word> [<word>] <stop>": ",",
  "<comma> draft|drafts excluded": ", except drafts",
  "and [also] get|become &(a|an [linear] [<team>] ticket)": "and create",
  "<comma>|<stop> [but|and] (skip~|ignore~|exclude~|omit~|keep~|spare~, leave~ [out]) &([the|any] [<word>] ones|those, anything <word>, any with|that|from|which)":
    ", except",
  "<comma> but leave _words alone|out &($, <stop>)": ", except {1}",
  "<stop>|<comma> [but] i|we [am|are] only (care about, interested in, want|need) &(ones|those|the|<plural>)": ", only",
  "<comma> &(<word> branch only) _words only": ", only for the {1}",
  [`([<comma>] and to|in, <comma> and) &(${WHOM} (too, as well) ${PROVIDED}) _one too|as [well]`]: ", and tell {1} too",
  [`[<comma>] and also [to|in] &(${WHOM} ${PROVIDED}) _one`]: ", and tell {1} too",
  "and copy|cc|loop &<person>|me _one [in] &($, <stop>, [only] if)": "and tell {1} too",
  "^ is there [a|any] way (to, for me to, i can|could) get|be pinged|notified|told|alerted|warned": "tell me",
  "?(one message|note|dm) please": "",
  "?(<arrow> ...) and &([urgent] <team> ticket $)": "and open a",
  "?(amount|total ... if) it &(is over|above|under|below|more|less)": "the amount",
  "^ &(<plural> <word> ... <comma> so <word> them) _one <word> [my|our|me|up] [<word>] <comma> so _one them": "{2} {1}",
  "(hit, land in, come to|into, go to|into, show up in) my dms": "go to me",
  "<comma> say [around|about|at] &(<clock>|<number> (<comma>, $))": " at",
  [`(can|could|should|let &<channel> _one [please], &<channel> _one ${MUST}) (${TOLD})`]: "tell {1}",
  [`[both] &<channel>|<person> _one and i [both] ${MUST} (${TOLD})`]: "tell {1} and me",
  [`[both] i and &<channel>|<person> _one [both] ${MUST} (${TOLD})`]: "tell me and {1}",
  "?(let <person>|<channel>) know &(the|a|an|their|our|his|her|it .. is|are|has|have|was|can)": "know that",
  '?(<arrow>|"=") [a] message|post|ping|alert|note in|to &<channel>': "post it in",
  // These point back at a question or a place.
  [`${ASK_THAT} _ and &(put|post|send|share|tell|dm)`]: "{1},",
  [ASK_THAT]: "tell me",
  [`?("?" [please] send|give|show|dm|tell me) that|this &(${TIME})`]: "it",
  [`<stop> &(${TIME}) _ <comma> &(in|to <channel> [<stop>] $)`]: " {1}",
  "<stop> &(in|to <channel> [<stop>] $) _one": " {1}",
  "&<channel> _one <comma>|<stop> so _ there": "it, so {2} in {1}",
  "!(in|at|for|to|on|of|within) the minute|second|instant &($a|$someone|there|it|<repository>|<person>)": "when",
  "?(<channel> ... after|within|in) another &hour|day": "another 1",
  // "Escalate unanswered posts in #help: @Lee after an hour, …"
  "?(escalate ... <channel>) <colon> &(<person>|me after)": " to",
  "the person|one ([who|that] it is assigned to, [who is] assigned [to it] &($, <comma>|and))": "the assignee",
  "?(dm|ping|tell|message|notify|remind|nudge|send) that &reviewer|assignee|author": "the",
  [`${REMINDER} to &(... until|till|til)`]: "remind me to",
  [`${REMINDER} for|about|of &(... until|till|til)`]: "remind me about",
  "(need|have|has|ought to, must|should) (reach, end up in|with, land in) &(<channel>|<person>|me)": "should go to",
  "?(me [know]) each|every time &([<stop>] $)": "",
  "<comma> [but] (asking|checking [with] [me] first, after asking|checking [with] [me] [first]) &($, <stop>)":
    ", ask me first",
  '^ &what _ "?" tell|send|show me [that|it] _ <comma> (along|together with, plus, as well as) _ &($, <stop>)':
    "{2}, tell me {1} and {3}",
  "expired|lapsed or (will [soon|be], [is|are] about|going|due to) &(within|in|by)": "expired or will expire",
  "overdue|late or will be &(within|in|by)": "overdue or due",
  "[please] (put together, prepare|build|make [me], send|give me) a|an &<clock> _one &(weekday|$weekday) _one brief|briefing|digest|overview|rundown from|with|of|covering":
    "Every {2} at {1} send me a brief with",
  "?(week|month over week|month) <comma> &(from|in $a .. sheet|spreadsheet)": "",
  "^ <word> [<word>] post|ask|write [question|request|problem] in &<channel> _one <stop> if|when they get|have":
    "If a message in {1} gets",
  "keep|store &(... from <address> ... in|on ([my|google] drive, $a .. folder))": "save",
  "(outside [of] [the range], out of [the] range) &<number> _one to|and &<number> _one": "below {1} or above {2}",
};
