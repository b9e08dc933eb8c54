import type { Paraphrases } from "../catalog/wording.js";

const LAST = "&($, <stop>)";
const AND = "[<comma>|<stop>] [and|but]";
const THEM = "me|him|her|them";
const CONFIRMING = "(confirm~|acknowledge~ [it], tick|check it off, mark it [as] done)";
const FINISHING = "(he|she|they has|have|does|do [done it], he|she|they|it is|are done)";
const UNTIL_DONE = " until it is done";

/** Other ways to ask for a reminder that goes on until it is done. */
export const PERSISTENCE_WORDS: Paraphrases = {
  "stay|keep|get|be on my case|back, hound|harass|hassle|badger|pester|chase|prod me, hold me accountable": "remind me",
  "stay|keep|get|be on|after [at] &<person> _one [case|back], hound|hassle|badger|pester &<person> _one": "remind {1}",
  "push|press|prod &(<person>|me to ... until|till|til)": "remind",
  "?keep pushing|pressing|prodding &(.. until|till|til)": "reminding",
  "?(until|till|til ...) [<comma>] and (tell me, let me know) when|once he|she|they|it is|are|has|have [done] $": "",
  "have|get|ask &(<person> [<comma> <person>] [[<comma>] and <person>] to ... until|till|til)": "remind",
  "have|make &<person> _one &(<word> <word> ... until|till|til)": "remind {1} to",
  "from|starting|beginning [on] &(the .. of the|each|every month)": "on",
  "!(<clock>|<number>) from &(<clock>|<number> about|to|until|till|and|<comma> <word>)": "at",
  "from &(<clock>|<number> on|every|each) _one _one _one": "at {1} {2} {3}",
  "do not let me forget [about] _ <colon>|<stop>|<comma> remind me": "remind me about {1}",
  "i (want|need, would like) to be nagged|reminded|chased|pestered|bugged|nudged": "remind me",
  "^ _words reminder [<comma>|<colon>] &($weekday|every|each|on|daily ... until|till|til)": "Remind me about {1}",
  "<comma> a reminder &(to|about ... until|till|til)": ", remind me",
  "start|begin reminding|nagging|chasing|bugging|nudging|pestering": "remind",
  "chase &<person> _one [up] &(... about)": "remind {1}",
  "^ &<person> _one (has|needs|ought to, must|should) _ <stop>|<comma> [so] [please] remind|nag|chase|nudge him|her|them":
    "Remind {1} to {2}",
  "^ &<person> _one [is our|my|the <word> and] needs (reminding, to be reminded) &to": "Remind {1}",
  [`(${AND}, that|which) [only] stop~ [only] once|when|after`]: " until",
  [`${AND} (make ${THEM}, get ${THEM} to, have ${THEM}, i have|need|want to [be able to], he|she|they (must, has|have|need~ to), let ${THEM}, wait for ${THEM} to) ${CONFIRMING} ${LAST}`]:
    UNTIL_DONE,
  [`${AND} (with, give ${THEM}, add|include) a done button ${LAST}`]: UNTIL_DONE,
  [`${AND} (tell me, let me know) when|once ${FINISHING} ${LAST}`]: UNTIL_DONE,
  [`${AND} (follow up, chase|remind|nudge|nag) [daily] [with] (whoever, anyone|those who) [still] has|have|does|do not ${LAST}`]:
    UNTIL_DONE,
  [`${AND} if i do not (say done, ${CONFIRMING}, respond|reply) [<comma>] (try, remind|ask me) again in a|an _one ${LAST}`]:
    ", and again every {1} until it is done",
  [`["—"|"-"] ${AND} be relentless|persistent|insistent|annoying|pushy [about it] ${LAST}`]: UNTIL_DONE,
  [`[for] as long|often as it takes ${LAST}, as many times as it takes ${LAST}`]: UNTIL_DONE,
};
