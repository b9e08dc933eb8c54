/** Orders that steer a chore and call no action: asking, waiting, and leaving things alone. */

import { openersOf } from "../../../language/notation.js";

const WHO = "me|<person>|<name>|<channel>|<group>";

export const WATCHING = `watch|monitor|listen|track|scan|sweep|diff|check|search|find|read|review|follow|take|collect|gather|grab|catch|fetch|compile [for|out],
  [have a] look|peek|glance [at|for|through|in|into|up], go|run through|over, go|run down &($a|all|<name>), keep an eye [on|out] [for], keep track|tabs of|on, pull [up],
  put together, filter on|for, run [the|a] search, matches <colon>`;

export const UNSURE = "(unsure|uncertain|unclear|ambiguous, in doubt, not sure, can not tell|decide, do not know)";

export const CONTROLS = {
  askRest: `ask|check [with] [me] [what to do] [about|on|with|for] (the rest, everything|anything else, [the] other, ... ${UNSURE})`,
  askWhether: "ask|check [with] [me] [first] (whether|if [i want] [you] to, whether|if [you|i|it] should), offer to",
  approval: `get ?(${WHO}) to approve|confirm|ok|sign, run it|them|that by|past ?(${WHO}), ask|check|confirm [with] [in] ?(${WHO}) ... (to approve|confirm|ok|okay|sign, for [an|a|their|his|her|my] approval|permission|confirmation|ok|okay|sign-off|go-ahead, first &($, and|then|each|every|<comma>), before), get|take|request|require|await|obtain ... approval|permission|confirmation|sign-off|ok|okay|go-ahead, wait for ... approval|permission|confirmation|sign-off|ok|approve, ask [for] ... approval|permission|confirmation|sign-off|ok, let|have ?(${WHO}) .. approve|confirm|review|ok [it], ask|check|confirm [with] [?(${WHO})] [first] &($, and if|when|once, then)`,
  wait: "wait|pause|delay|hold [on|off] [for] &(<number>|<word>)",
  leave:
    "leave|keep ... (alone|untouched|be, as is, as it|they is|are, in [the|my] inbox, where it|they is|are), leave|drop $it $, get $it [to stay|remain] in the|my inbox, skip|ignore|exclude|omit, leave out, touch &($a|it|them|anything|mail|email), do nothing [with|about|to|for]",
  quiet: "stay|keep|be quiet|silent, say|send|post nothing",
  report:
    "report [back] [the] [result] [to me] &($, in|to|on|into [the] <channel>), tell me|<channel> what you did, send|post|give [me] a report|digest|summary of what you did, send [me] a report $",
};

export type Control = keyof typeof CONTROLS;

/** The patterns of the orders above, by the word that they open with. */
export const CONTROL_VERBS = new Map<string, string[]>();
for (const said of Object.values(CONTROLS)) {
  for (const word of openersOf(said)) CONTROL_VERBS.set(word, [...(CONTROL_VERBS.get(word) ?? []), said]);
}
