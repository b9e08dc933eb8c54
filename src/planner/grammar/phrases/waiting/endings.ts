/** The words that say that a reminder goes on, and where it ends. */

import { capitalize } from "../../../../common/words.js";
import { find, isAt, type PatternMatch, says } from "../../../../language/patterns.js";
import { type Token, wordsOf } from "../../../../language/tokens.js";

const WHO =
  "(i|he|she|they|<person>|<name>, each|both|all|everyone|everybody [of them, one], they [have] all|both|each)";
export const NAG =
  "remind~|nag~|nudge~|bug~|ping~|ask~|chase~|pester~|poke~|hassle~|badger~|bother~|prompt~|prod~|hound~";
export const FINISHED =
  "done|finished|complete|completed|paid|sorted|handled|submitted|sent|filed|booked|signed|fixed|resolved|approved|confirmed|taken|posted|updated|in|out";
const UNTIL = `[<comma>] until|till|til (
  ${WHO} [has|have] (say~|said|mark~|press~|click~|hit~|confirm~|reply~|tick~|check~|cross~, tell~ you) [that] [it|that|i|he|she|they|them|each|one] [is|am|are|have|has|as] ${FINISHED}|<quote>|stop|so|off [it],
  ${WHO} [has|have|actually] (confirm~|acknowledge~|do|does|did|done|finish~|have|has|pay~|paid) [it|so|that],
  ${WHO} [has|have] (say~|said) [that] <word>,
  ${WHO} [has|have] (say~|said|confirm~, tell~ you) [that] (its, it|that|they is|are, it has been, i|he|she|they has|have) <word> [it|them|him|her|with|off|up|out|in],
  ${WHO} (say~|said, tell~ you) [that] i|he|she|they have|has|did,
  ${WHO} [actually|finally] (send~|submit~|file~|book~|sign~|finish~|complete~|fix~|approve~|post~|update~|take~|call~|sort~|handle~) it|them|him|her,
  ${WHO} (has|have dealt|taken, deal~|take~) [care] with|of it|that,
  [its, [it|that|this|i|he|she|they, each|both|all|everyone [one, of them]] is|am|are|gets] [marked] [as] ${FINISHED}) &($, <stop>|<comma>|and|then|every|starting|please|<bracket>)`;
/** The end names the task: "until I've sent the update", "until the report is filed". */
const UNTIL_TASK = `[<comma>] until|till|til ([${WHO} (say~|confirm~, tell~ you) [that]] ${WHO} has|have [actually|finally] &<word>, &(the|my|his|her|their .. is|are ${FINISHED} $))`;
/** The same as a condition: "If I haven't done it, remind me again every hour". */
const UNDONE = `if (${WHO} [still] do|does|has|have not [mark~|press~|click~|hit~|tick~ [it] [as] done|off, confirm~|respond~|reply~|answer~, do|done it], it is [still] not [marked] ${FINISHED}, ${WHO} ignore~|snooze~|miss~ it)`;
const IF_NOT = `[<comma>|<stop>] [and|but] ${UNDONE} [<comma>] [then] (keep ${NAG}, ${NAG}) [me|him|her|them] [again] ([the next day] and so on $, &(every|daily|hourly|until, $)), (<comma>|<stop>|and|but) [and] [keep] ${NAG} me|him|her|them [again] ${UNDONE} $`;
const INSISTING = "nag~|bug~|chase~|pester~|hassle~|badger~|keep";
/** These end the whole schedule, and not one round of it. */
const NO_DEED =
  "be~|am|is|are|get~|come~ back, return~|leave~|retire~|cancel~|otherwise|<number>|$weekday, turn~ it off";
const PARTICIPLE = new RegExp(`^(\\w+ed|${FINISHED}|written|made|bought|read|put|run|given|been|gone|spoken|told)$`);
export const TIME =
  "<comma>|<stop>|<colon>, [at] <clock>, [on|at|by|every|each] [the] ($weekday, weekday|daily|weekly|monthly), every|each, at|by <number>|noon, on|by the, the <word>|<number> of each|every, today|tonight|tomorrow, this|next $unit|$weekday|morning|afternoon|evening, in <number> $unit";
export const TELL = "tell|message|dm|notify|send|alert &me|<person>|<name>|<channel>";
const THEM = "(me|him|her|them, each|both|all [of them])";
const STAYING = `stay|keep|be on my|his|her|their case|back, stay|keep [on] at|on|after [top of] (it, ${THEM}), keep going|on, keep <word> &(until|till|til), keep it up, keep~ [on] <word> (back|up, [in|up] [with|on|at|after] ${THEM}), keep [on] ${NAG} [${THEM}]`;
const UNRELENTING = `([do] not, never|without) (stop~|quit~ [${NAG} [${THEM}]], let~|give~|ease~ up, let~ it go|drop, take no for an answer, drop~ it, leave~ ${THEM} alone, let~ ${THEM} off [the hook])`;
const REPEATING = `repeat~ [it|that], (continue, carry on) [to do so, doing so, ${NAG} [${THEM}]], insist|persist, that|which (repeat~, come~ back, stay~, will|does not (stop|quit, go away))`;
const AGAIN = `(<comma>|<stop>|and) [and] [then] ${NAG} [${THEM}] [again] &(until|till|til|every|each|daily|hourly), [<comma>] and (follow up, check back|in, come back) [with|on|to ${THEM}] [again], [<comma>] [and] again [and again], over and over, repeatedly`;
export const KEEP = `[<comma>|<stop>] [and|but|that|which] [then|do|please] (${STAYING}, ${UNRELENTING}, ${REPEATING}) [about it], ${AGAIN}`;
export const SNOOZE =
  "[<comma>|<stop>] (with, [and] (give me, add|include, let me, i (want, would like, should|need|must) [to] [be able to], allow me to, with the option to)) [a] [done and] snooze [it] [button|option] [please] [if (i|it) ... &($, <stop>)]";

type Ending = Pick<PatternMatch, "start" | "end" | "tokens"> & { task?: string; isAfterthought?: boolean };

/** Beside words that insist, any deed ends the reminders, and it may go without saying. */
function looseEnding(tokens: Token[]): Ending | undefined {
  const open = find(`[<comma>] until|till|til &(${WHO}|it|its|that)`, tokens);
  const keep = find(KEEP, tokens);
  if (!open) {
    const last =
      keep &&
      says(tokens.slice(0, keep.start), `${NAG}|reminder|forget, make sure`) &&
      isAt(tokens, keep.start, `&(<comma>|<stop>|and|but) (${KEEP}) $`);
    return last ? { start: keep.end, end: keep.end, tokens: [] } : undefined;
  }
  const end = find(`${TIME}, and|starting|then|or|but|if|unless`, tokens, {}, open.end)?.start ?? tokens.length;
  const own = tokens.slice(open.start, end);
  const isInsistent = keep !== undefined || says(tokens.slice(0, open.start), INSISTING);
  const state = find("it|that (is|gets, has [been]) [all] <word>", own)?.tokens.at(-1);
  const isDeed = isInsistent || (says(tokens, NAG) && PARTICIPLE.test(state?.word ?? ""));
  return isDeed && !says(own, NO_DEED) ? { start: open.start, end, tokens: own } : undefined;
}

/** Where the reminders end. One that can be snoozed ends when it is done, too. */
export function endingIn(tokens: Token[], text: string): Ending | undefined {
  const [until, ifNot] = [
    find(UNTIL, tokens) ??
      find(
        `!(me|<person>) ${UNDONE} $`,
        says(tokens, `${NAG} (me|him|her|them again|every|daily|hourly, again)`) ? tokens : [],
      ),
    find(IF_NOT, tokens),
  ];
  if (ifNot) return { ...ifNot, tokens: [...ifNot.tokens, ...(until?.tokens ?? [])], isAfterthought: true };
  if (until) return until;
  if (!says(tokens, `${NAG}|forget, keep|stay [on] at|on|after ${THEM}`)) return looseEnding(tokens);
  const named = find(UNTIL_TASK, tokens);
  const isDeed = named && says(named.tokens, "has|have");
  if (named && (!isDeed || PARTICIPLE.test(tokens[named.end]?.word ?? ""))) {
    const end = find(`${TIME}, and|starting`, tokens, {}, named.end)?.start ?? tokens.length;
    const said = wordsOf(text, tokens.slice(named.end, end)).replace(/\b(my|his|her|their)\b/g, "your");
    const task = isDeed ? `Have you ${said}?` : capitalize(said.replace(/^(.+) (is|are) (\w+)$/, "$2 $1 $3?"));
    return { start: named.start, end, tokens: tokens.slice(named.start, end), task };
  }
  const snooze = find(SNOOZE, tokens);
  return snooze ? { ...snooze, tokens: tokens.slice(snooze.start, snooze.end) } : looseEnding(tokens);
}
