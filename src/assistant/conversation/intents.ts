import { isAt } from "../../language/patterns.js";
import { plainText } from "../../language/tokens.js";
import { blanksIn, commandTokens, withoutClosing, withoutLeadIn, withoutOpening } from "./wording.js";

/** What a wording left open, as the person typed it. */
export interface Blanks {
  name?: string | undefined;
  when?: string | undefined;
  /** The question is about what did not happen. */
  negated?: string | undefined;
}

const MAX_LENGTH = 300;
const OPENING = `hey|hi|ok|okay|so|and|oh|actually|now|just|please|errand|thanks|lets, can|could|would|will you,
  (id like, i want|need) [you] to, tell me &what|whatever|when|where|which|who|why|if|how, remind me &what`;
const CLOSING = "please, thanks, thank you";

const THINGS = "workflow|workflows|chore|chores|automation|automations|errand|errands|job|jobs";
const UNTIL = "&(until|till|til|through|for|over|while|during _) _when";
const TODAY = "&((today, this week) $) _when";
const I_AM = "(i am, ill be, i will be)";
const ABSENT =
  "(away|ooo|travelling|traveling, out of [the] office, on holiday|vacation|leave|pto, on sick leave, off sick)";
const ABSENCE = `(&(until|till|til|through|for|back _) _when, ${TODAY})`;
const PAUSE =
  "(pause|stop|disable|suspend|snooze|mute, hold [off on], deactivate|silence|freeze, turn|switch|shut off)";
const REMOVE = "(delete|remove|cancel|scrap|trash|kill|nuke|bin|ditch, get rid of)";
const NOTE =
  "[the|my|your|these|those|this|that] &(weekly|monday note|notes|summary|summaries|recap|recaps ($, on|off|back|again|anymore|any)) _name";
const HAVE = "(do i have, have i got, are there|on|running|active)";

/** How each intent is worded, first match first. A new intent takes a row here and a handler in managing.ts. */
const WORDINGS = {
  help: [
    "what [else] can|do you do [for me], what can i ask|say|do [you|here]",
    "how (does this|errand, do you) work, who|what are you",
  ],
  away: [
    `[${I_AM} [going [to be]], mark|set me [as]] ${ABSENT} [[","] [and] ${ABSENCE}]`,
    `${I_AM} [going [to be]] off|out|gone [","] ${ABSENCE}`,
    `hold|pause|snooze my questions ${ABSENCE}`,
    `${I_AM} &(back on|in _) _when`,
  ],
  back: [
    "i am back [now|early|again, at work, in the office, from holiday|vacation|leave]",
    "i am (no longer, not) away [anymore, any more]",
    "cancel|end|clear my (time away, away status, absence)",
  ],
  noteOff: [
    `(${PAUSE}, ${REMOVE}, no [more], unsubscribe [me] from, stop|quit sending [me], do not send [me]) ${NOTE} [anymore, any more]`,
    `i (do not, no longer) need|want ${NOTE} [anymore, any more]`,
    `[turn|switch] ${NOTE} off`,
  ],
  noteOn: [
    `(resume|restart|enable|re-enable|unmute|start, turn|switch [back] on, bring back, start sending [me]) ${NOTE} [again]`,
    `[turn|switch] ${NOTE} [back] on [again]`,
    `(send [me], i want, bring) ${NOTE} again|back`,
  ],
  pending: [
    `[is [there], do i have, have i got] (anything|something, any question|questions, what [is]) [still]
      waiting|pending|open [for|on (me, my answer|approval)]`,
    "[does] anything|what need|needs (me, my answer|approval|attention|input)",
    "[do you have] any [open] questions|approvals [for me]",
    "[what] do you need [anything] from me, what are you waiting for|on",
  ],
  rules: [
    "what [rules] (have|did you, you have) learned|learnt|learn [so far, from|about me]",
    "(show|list, what are) [me] [my|your|the] [learned] rules",
    "what|which rules do|have i|you have|got|know",
  ],
  failures: [
    `(what [is], which run|runs|ones|workflow|workflows, anything, did|has anything|something) [has]
      (fail|failed|failing|broke|broken|break, went|go|gone wrong) [_when]`,
    "([were|are there] any, show|list [me] [the|my]) [recent] (failures|errors|problems, failed runs) [_when]",
  ],
  runs: [
    "what (ran, has run, did you do, have you done) [_when]",
    "([when] did, has) _name (last run, run [last], ran) [today|yet, this morning]",
    "how did _name go, how is _name doing|going",
    "did|has|is _name (work|worked|working, go|gone out, find|found anything) [ok|okay|yet|today]",
    "why did|has|is not _name (run|running|fire|post|work|working, go|gone out) [today|yet|yesterday, this morning]",
    "what happened &((today|yesterday|overnight, last night, this|last week) $) _when",
    "why did|has|is|does _name [keep] fail|failed|failing|stop|stopped|break|broken",
  ],
  why: [
    "[explain, tell me] (why, how come) (did|have|would you|errand, you|was|were|did|has|have) _name",
    "[explain, tell me] (why, how come) _negated [you|errand] _name",
    "why is|are &(_ archived|labelled|starred|unread|read|skipped|gone|missing $) _name",
    "(what [is], whatever) [has] (happened to|with, became of) _name",
    "what (did you do, have you done) with|to|about _name",
    "where did|has|have _name go|gone",
  ],
  undo: ["(undo|revert, take back) (the|that|this|your|my [last|latest] run, what you [just] did)"],
  next: [
    "when|what is the|its next run [of|for _name]",
    "when is _name [next] going to run [next|again]",
    "when does|will|is|do _name [next] (run|fire|due|running|resume, go off|out, come back) [next|again]",
    "when is the|my next _name",
  ],
  list: [
    `(what (is, are you, do i|you have, have i|you got), [is] anything) [currently|still]
      (running|on|active|scheduled|paused, set up, turned on) [[right] now, at the moment, for me]`,
    `(show|list, what are) [me] [all] [of] [my|the] ${THINGS}|everything|stuff`,
    `(what|which, how many) ${THINGS} ${HAVE}, my ${THINGS}`,
    "what|which ones are on|off|running|active|paused",
    "status, what is coming up, what runs next|today|tomorrow",
  ],
  kinds: [
    `what|which _name (${HAVE}, have i set [up], are set) [set up, running]`,
    "(list, what are) [all] my _name, do i have any _name",
  ],
  show: [
    "what does|will _name do [now|again|exactly], how does _name work",
    "(can i see, let me see, what are) _name settings|details",
    "(can i, let me) see _name",
    "is _name [still] on|off|running|paused|active",
    "(show [me], describe|explain, tell me about) _name",
  ],
  pause: [
    `${PAUSE} (for now, _name for now)`,
    `${PAUSE} (${UNTIL}, ${TODAY}, _name (${UNTIL}, ${TODAY}))`,
    `turn|switch _name off [for now, ${UNTIL}]`,
    `put _name on hold|pause [${UNTIL}]`,
    `${PAUSE} _name`,
    "stop|quit reminding|nagging|pinging|sending|posting|running [me|us|them, the team] [about|to] [_name]",
    "pause|stop, turn off",
  ],
  resume: [
    "(resume|unpause|restart|re-enable|reenable|enable|reactivate|activate, turn|switch [back] on) [_name]",
    "turn|switch _name [back] on [again]",
    "start|bring _name ([up] again, back [up])",
  ],
  trial: [
    "(test|try|dry-run, dry run) _name [out|first|now]",
    "give _name a go|try|spin|test [now|first]",
    "[do] a (dry|test run, dry-run|test-run) [of _name]",
  ],
  run: [
    "run|trigger ([right] [now|again|once|immediately], _name [right] [now|again|once|immediately])",
    "do|send|start|fire|post _name [right] now",
    "do|send|post _name again",
    "kick _name off [now]",
    "kick off _name",
    "rerun|re-run [_name]",
  ],
  remove: [
    `${REMOVE} _name [for good, permanently|completely]`,
    "i|we (do not, no longer) need|want _name [anymore, any more]",
  ],
} satisfies Record<string, string[]>;

export type Intent = keyof typeof WORDINGS;

/** Openings that rule an intent out. An absence with a second clause is a chore. */
const UNLESS: Partial<Record<Intent, string>> = {
  away: `${I_AM} back on|in [the] office, ... until|till|til|through|for|back ... ","|";"`,
  runs: "what (ran, has run, did you do, have you done) with|to|about",
  remove: `${REMOVE} any|anything|anyone|something`,
};
const FIXED = { negated: "did|was|were|has|have not" };

/** Every way to read a message as managing workflows, likeliest first. Whether a name fits is for the caller to say. */
export function readIntents(message: string): (Blanks & { intent: Intent })[] {
  if (message.length > MAX_LENGTH) return [];
  const words = plainText(message)
    .replace(/(?<=\p{L})['’](?=\p{L})/gu, "")
    .replace(/\s+/g, " ")
    .trim();
  const text = withoutClosing(withoutOpening(withoutLeadIn(withoutOpening(words, OPENING)), OPENING), CLOSING);
  const tokens = commandTokens(text);
  return (Object.keys(WORDINGS) as Intent[]).flatMap((intent) => {
    const unless = UNLESS[intent];
    if (unless && isAt(tokens, 0, unless)) return [];
    return WORDINGS[intent].flatMap((wording) => {
      const blanks = blanksIn(text, wording, FIXED, tokens);
      return blanks ? [{ intent, ...blanks }] : [];
    });
  });
}
