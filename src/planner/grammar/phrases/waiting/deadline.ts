/** "…and tell me if it's still not done by 4pm": who hears that a reminder has not been heeded, and when. */

import { describeDuration, MINUTE } from "../../../../common/duration.js";
import type { Json, JsonObject } from "../../../../common/json.js";
import { clockOf, minuteOf } from "../../../../common/wall-clock.js";
import { find, isAt, matchAt, type PatternMatch, says } from "../../../../language/patterns.js";
import { type Token, wordsOf } from "../../../../language/tokens.js";
import { readerOf } from "../../../../language/values/index.js";
import { WEEKDAYS } from "../../../../workflow/asking/canvass.js";
import { DEADLINE_MS, END_OF_DAY } from "../../../../workflow/asking/reminding.js";
import { nodesOf } from "../../../tree.js";
import { LEAVE_OUT } from "../../holes.js";
import { CLOCK, TO, timeOf } from "../people/asking/answers.js";
import { objection, type PhraseReader, spanOver } from "../phrase.js";
import { endingIn, FINISHED, NAG } from "./endings.js";
import { NOBODY } from "./silence.js";
import { PERSISTENT } from "./until-done.js";

const JOINT = "(<comma>|<stop> [and|but], and|but) [then]";
const TOLD = `${TO} [and ${TO}]`;
const DEED = `(${FINISHED}|do|finish|confirm, mark~|press~|click~|hit~|tick~|check~|say~|said) [it|them|so|that] [is] [as] [done|off]`;
const SUBJECT = "(i|he|she|they|it|its|that|this|anyone|someone|<person>, any|one|either of them)";
const DAY = "$weekday, the _date";
const PIECES = {
  telling: `[please] (tell|ping|dm|message|notify|alert|inform|warn ${TOLD}, let ${TOLD} know, escalate|flag|report|raise|post|say [it|that|this|so] to|in|with ${TOLD}, give|send ${TOLD} a (heads up, heads-up|message|note), i want|need to know|hear, escalate [it]) [about it]`,
  undone: `(if|when (${SUBJECT} [still] [has|have|do|does|did|is|are] [still] not, ${NOBODY} [has]) [yet] [been] [${DEED}] [yet], if ${SUBJECT} [is|are] still open|outstanding|undone|pending|unpaid, if ${SUBJECT} [still] ignore~ it|that|you, if not, who [still] has|have not [${DEED}])`,
  due: `(by|at|before|come|on (${DAY}) [morning|afternoon|evening] [[at] ${CLOCK}], by|at|before ${CLOCK} [[on] (${DAY}), that day|evening|night|afternoon], by|at [the] (end of [the] day|week|month, eod, close of business, next day|morning), after|within|in|for _, _ later)`,
};
const UNTIL_DONE = " until done";

type Clause = { tokens: Token[] } & { [Name in keyof typeof PIECES]?: PatternMatch<Json> };

function dateIn(token: Token | undefined): number | undefined {
  return Number(/^([12]?\d|3[01])(st|nd|rd|th)$/.exec(token?.word ?? "")?.[1]) || undefined;
}

/** The pieces come in any order, and make up a clause of their own. */
function clauseAt(tokens: Token[], start: number, text: string): Clause | undefined {
  const minutes = readerOf("minutes", text);
  const read: typeof minutes = (all, at, name) =>
    name ? (dateIn(all[at]) ? [{ value: null, end: at + 1 }] : []) : minutes(all, at);
  const clause: Clause = { tokens: [] };
  let end = matchAt(JOINT, tokens, start)?.end;
  while (end !== undefined) {
    const at = end;
    const [next] = (["telling", "undone", "due"] as const).flatMap((name) => {
      const match = !clause[name] && matchAt(`[<comma>] [then] (${PIECES[name]})`, tokens, at, { read });
      return match ? { name, match } : [];
    });
    if (!next) break;
    clause[next.name] = next.match;
    end = next.match.end;
  }
  const isWhole = !tokens[end ?? 0] || isAt(tokens, end ?? 0, "<stop>, [<comma>] please|thanks $");
  const isLate = clause.undone ?? (clause.due && says(clause.telling?.tokens ?? [], "escalate"));
  return isWhole && isLate && clause.telling ? { ...clause, tokens: tokens.slice(start, end) } : undefined;
}

/** A bare hour is the first in waking hours after the reminder: "at 6pm, and by 8". */
function timeAfter(hour: Token, start: string | undefined, isDated: boolean): string | undefined {
  const usual = timeOf(hour);
  if (!usual || !start || isDated || !/^([1-9]|1[01])([:.]\d\d)?$/.test(hour.value)) return usual;
  const evening = clockOf((minuteOf(usual) % 720) + 720);
  return usual <= start && evening > start ? evening : usual;
}

function deadlineIn({ tokens, values: [length] }: PatternMatch<Json>, before: Token[]): JsonObject | undefined {
  if (typeof length === "number") {
    const ms = length * MINUTE;
    return ms >= DEADLINE_MS.least && ms <= DEADLINE_MS.most ? { late_after: describeDuration(ms) } : undefined;
  }
  const first = find(`?at (${CLOCK}), <clock>`, before)?.tokens[0];
  const start = first && timeOf(first, says(before, "evening|night|tonight"));
  if (says(tokens, "next"))
    return says(tokens, "morning") && start && start >= "09:00" ? { late_at: "09:00" } : { late_after: "1 day" };
  const weekday = says(tokens, "week") ? "fri" : find("$weekday", tokens)?.tokens[0]?.word.slice(0, 3);
  const day =
    WEEKDAYS.find((name) => name.slice(0, 3).toLowerCase() === weekday) ??
    (says(tokens, "month") ? 31 : tokens.map(dateIn).find(Boolean));
  const hour = tokens.find((token) => !dateIn(token) && isAt([token], 0, CLOCK));
  const isEvening = says(tokens, "evening|night");
  const closing = isEvening || (!day && start && start >= END_OF_DAY) ? "22:00" : END_OF_DAY;
  const unsaid = says(tokens, "morning") ? "09:00" : closing;
  const time = !hour ? unsaid : isEvening ? timeOf(hour, true) : timeAfter(hour, start, day !== undefined);
  return time ? { late_at: time, ...(day && { late_on: day }) } : undefined;
}

export const readDeadline: PhraseReader = (tokens, { text, lexicon }) => {
  const order = says(tokens, "if|when|who|escalate") && find(`${NAG}|reminder|forget|keep`, tokens);
  if (!order) return undefined;
  let clause: Clause | undefined;
  for (let at = order.end; at < tokens.length && !clause; at += 1) clause = clauseAt(tokens, at, text);
  if (!clause?.telling) return undefined;
  const { tokens: own, telling, due } = clause;
  const rest = tokens.filter((token) => !own.includes(token));
  const hasEnding = endingIn(rest, text) !== undefined;
  // Only a Done button can say whether a plain reminder was heeded.
  if (!hasEnding && !(due && says(rest, "remind|nag|chase|nudge me|<person> ... to|about"))) return undefined;
  const span = spanOver(own);
  const [told, another] = telling.tokens.filter((token) => isAt([token], 0, TO));
  const deadline = due && deadlineIn(due, rest);
  return {
    spans: [span],
    ...(!hasEnding && { standIn: { at: span.start, words: UNTIL_DONE } }),
    complete(chores): boolean {
      const reminders = chores.flatMap((chore) =>
        nodesOf(chore.steps, "do")
          .filter(
            ({ verb, spans }) =>
              Object.values(PERSISTENT).includes(verb) && spans.some(({ start }) => start < span.start),
          )
          .map((node) => ({ chore, node })),
      );
      const { chore, node } = reminders.at(-1) ?? {};
      if (!chore || !node) return false;
      node.spans.push(span);
      const asked = (by: string): string => `, and tell ${told ? wordsOf(text, [told]) : "me"} if it is not done ${by}`;
      if (!deadline) {
        const fixes = { "By the end of the day": asked("by the end of the day"), "After a day": asked("after a day") };
        const question = "How long may it stay undone before I say so? It can be from 5 minutes to 90 days.";
        chore.steps.push(due ? objection(due.tokens, question, {}) : objection([span], question, fixes));
      } else if (another) {
        const question = "I can tell one person or channel that it's late. What should I do?";
        const only = { "Tell only the first": asked(wordsOf(text, due?.tokens ?? [])), [LEAVE_OUT]: "" };
        chore.steps.push(objection([span], question, only));
      }
      Object.assign(node.params, deadline);
      if (!told || told.word === "me") return true;
      if (!lexicon.verb(PERSISTENT.person)) return false;
      node.verb = PERSISTENT.person;
      node.params = { people: "me", ...node.params, late_to: told.value };
      return true;
    },
  };
};
