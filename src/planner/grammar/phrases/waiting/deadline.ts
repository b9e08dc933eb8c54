/** "…and tell me if it's still not done by 4pm": who hears that a reminder has not been heeded, and when. */

import { describeDuration, MINUTE, parseDuration } from "../../../../common/duration.js";
import type { Json } from "../../../../common/json.js";
import { find, isAt, matchAt, type PatternMatch, says } from "../../../../language/patterns.js";
import { type Token, wordsOf } from "../../../../language/tokens.js";
import { readerOf } from "../../../../language/values/index.js";
import { DEADLINE_MS, END_OF_DAY } from "../../../../workflow/asking/reminding.js";
import { type Hole, nodesOf } from "../../../tree.js";
import { LEAVE_OUT } from "../../holes.js";
import { CLOCK, startIn, timeAfter, timeOf, weekdayIn } from "../later-times.js";
import { TO } from "../people/asking/answers.js";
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
  undone: `(if|when (${SUBJECT} [still] [has|have|do|does|did|is|are] [still] not, ${NOBODY} [has]) [yet] [been] [${DEED}] [yet], if ${SUBJECT} [is|are] still open|outstanding|undone|pending|unpaid, if ${SUBJECT} [still] ignore~ it|that|you, if [still] not [${DEED}], failing that, who [still] has|have not [${DEED}])`,
  due: `(by|at|before|come|on (${DAY}) [morning|afternoon|evening] [[at] ${CLOCK}], by|at|before ${CLOCK} [[on] (${DAY}), that day|evening|night|afternoon], by|at [the] (end of [the] day|week|month, eod, close of business, next day|morning), after|within|in|for [another, a further] _, _ (later, after that))`,
};
const UNTIL_DONE = " until done";

/** A second deadline leans on the first for its verb: "and @Kim if he still hasn't by 5". */
const LATER_PIECES = { ...PIECES, telling: `${PIECES.telling}, [to] ${TOLD}` };
const MAX_DEADLINES = 2;

type Due = { at?: string; on?: string | number; after?: string };
type Clause = { tokens: Token[] } & { [Name in keyof typeof PIECES]?: PatternMatch<Json> };

function dateIn(token: Token | undefined): number | undefined {
  return Number(/^([12]?\d|3[01])(st|nd|rd|th)$/.exec(token?.word ?? "")?.[1]) || undefined;
}

/** The pieces come in any order, and make up a clause of their own. */
function clauseAt(tokens: Token[], start: number, text: string, pieces: typeof PIECES): Clause | undefined {
  const minutes = readerOf("minutes", text);
  const read: typeof minutes = (all, at, name) =>
    name ? (dateIn(all[at]) ? [{ value: null, end: at + 1 }] : []) : minutes(all, at);
  const clause: Clause = { tokens: [] };
  let end = matchAt(JOINT, tokens, start)?.end;
  while (end !== undefined) {
    const at = end;
    const [next] = (["telling", "undone", "due"] as const).flatMap((name) => {
      const match = !clause[name] && matchAt(`[<comma>] [then] (${pieces[name]})`, tokens, at, { read });
      return match ? { name, match } : [];
    });
    if (!next) break;
    clause[next.name] = next.match;
    end = next.match.end;
  }
  const isLate = clause.undone ?? (clause.due && (pieces !== PIECES || says(clause.telling?.tokens ?? [], "escalate")));
  return isLate && clause.telling ? { ...clause, tokens: tokens.slice(start, end) } : undefined;
}

/** Clauses in a row, of which the last ends its sentence. */
function clausesAt(tokens: Token[], start: number, text: string, pieces = PIECES): Clause[] {
  const clause = clauseAt(tokens, start, text, pieces);
  if (!clause) return [];
  const end = start + clause.tokens.length;
  const later = clausesAt(tokens, end, text, LATER_PIECES);
  const isWhole = later.length > 0 || !tokens[end] || isAt(tokens, end, "<stop>, [<comma>] please|thanks $");
  return isWhole ? [clause, ...later] : [];
}

function lengthOf(ms: number): Due | undefined {
  return ms >= DEADLINE_MS.least && ms <= DEADLINE_MS.most ? { after: describeDuration(ms) } : undefined;
}

/** `start` is the time of the reminder, or of the deadline before. A length is counted from that. */
function dueIn({ tokens, values: [length] }: PatternMatch<Json>, start?: string, earlier?: Due): Due | undefined {
  if (typeof length === "number") {
    // "After a day, and after three days" are both counted from the reminder.
    const passed = says(tokens, "later|that|another|further") ? 0 : (parseDuration(earlier?.after ?? "") ?? 0);
    return lengthOf(length * MINUTE - passed);
  }
  if (says(tokens, "next"))
    return says(tokens, "morning") && start && start >= "09:00" ? { at: "09:00" } : { after: "1 day" };
  const day =
    (says(tokens, "week") ? "Friday" : weekdayIn(tokens)) ??
    (says(tokens, "month") ? 31 : tokens.map(dateIn).find(Boolean));
  const hour = tokens.find((token) => !dateIn(token) && isAt([token], 0, CLOCK));
  const isEvening = says(tokens, "evening|night");
  const closing = isEvening || (!day && start && start >= END_OF_DAY) ? "22:00" : END_OF_DAY;
  const unsaid = says(tokens, "morning") ? "09:00" : closing;
  const time = !hour ? unsaid : isEvening ? timeOf(hour, true) : timeAfter(hour, day ? undefined : start);
  return time ? { at: time, ...(day && { on: day }) } : undefined;
}

function toldIn({ telling }: Clause): Token[] {
  return telling?.tokens.filter((token) => isAt([token], 0, TO)) ?? [];
}

function objectionTo(clause: Clause, nth: number, isTimed: boolean, text: string): Hole | undefined {
  const [{ due }, [told, another], span] = [clause, toldIn(clause), spanOver(clause.tokens)];
  const asked = (by: string): string => `, and tell ${told ? wordsOf(text, [told]) : "me"} if it is not done ${by}`;
  if (nth >= MAX_DEADLINES) return objection([span], "A reminder can have two deadlines. Shall I leave out the third?");
  if (!isTimed) {
    const fixes = { "By the end of the day": asked("by the end of the day"), "After a day": asked("after a day") };
    const range = nth > 0 ? "must be after the first deadline, by" : "can be from";
    const question = `How long may it stay undone before I say so? It ${range} 5 minutes to 90 days.`;
    return due ? objection(due.tokens, question, {}) : objection([span], question, fixes);
  }
  const only = { "Tell only the first": asked(wordsOf(text, due?.tokens ?? [])), [LEAVE_OUT]: "" };
  return another && objection([span], "I can tell one person or channel that it's late. What should I do?", only);
}

export const readDeadline: PhraseReader = (tokens, { text, lexicon }) => {
  const order = says(tokens, "if|when|who|escalate") && find(`${NAG}|reminder|forget|keep`, tokens);
  if (!order) return undefined;
  let clauses: Clause[] = [];
  for (let at = order.end; at < tokens.length && clauses.length === 0; at += 1) clauses = clausesAt(tokens, at, text);
  const [first, second] = clauses;
  if (!first) return undefined;
  const own = clauses.flatMap((clause) => clause.tokens);
  const rest = tokens.filter((token) => !own.includes(token));
  const hasEnding = endingIn(rest, text) !== undefined;
  // Only a Done button can say whether a plain reminder was heeded.
  if (!hasEnding && !(first.due && says(rest, "remind|nag|chase|nudge me|<person> ... to|about"))) return undefined;
  const span = spanOver(own);
  const late = first.due && dueIn(first.due, startIn(rest));
  const dues = [late, second?.due && dueIn(second.due, late?.at, late)];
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
      chore.steps.push(...clauses.flatMap((clause, nth) => objectionTo(clause, nth, Boolean(dues[nth]), text) ?? []));
      for (const [nth, clause] of clauses.slice(0, MAX_DEADLINES).entries()) {
        const [told] = toldIn(clause);
        const terms = { ...dues[nth], ...(told && told.word !== "me" && { to: told.value }) };
        for (const [name, value] of Object.entries(terms)) node.params[`${nth > 0 ? "later" : "late"}_${name}`] = value;
      }
      if (!node.params.late_to && !node.params.later_to) return true;
      if (!lexicon.verb(PERSISTENT.person)) return false;
      node.verb = PERSISTENT.person;
      node.params = { people: "me", ...node.params };
      return true;
    },
  };
};
