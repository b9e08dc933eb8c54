import { has, stepMinutes } from "../facts.js";
import { STATES_A_FACT } from "../places.js";
import { isContent, isInAName, isLoose, namesATime, type Word } from "../regions.js";
import { is } from "../vocabulary.js";
import { type Draft, fillsAGap } from "./gaps.js";

const SETS_A_TIME = "on|at|in|during|throughout|after|every|until|outside";
const NAMES_A_DEADLINE = "for|about|by|before|from|to|re";
const PERIOD = "week|fortnight|month|quarter|year";
const REACH = 4;

/** "While she's away", "after lunch", "once the order clears". */
function waitsForAnEvent(clause: Word[], index: number, { known, gaps }: Draft): boolean {
  const [before, word, next] = [clause[index - 1], clause[index], clause[index + 1]];
  if (known.recurring && is(word, "while|whilst")) {
    const ahead = clause.slice(index + 1, index + 2 + REACH);
    return ahead.some((other) => is(other, "away|out|off|gone|leave|holiday|vacation|ooo|travelling|traveling"));
  }
  if (gaps.has("part") && is(next, "breakfast|lunch|dinner|business|school|class|bed")) return true;
  return gaps.has("day") && (is(before, "day|week|morning|night|evening") || is(word, "once|soon"));
}

/** "Around the middle of the month" and "after each shift" come round, unless a date says which one is meant. */
function comesRound([word, next, then]: Word[], { known }: Draft): boolean {
  if (has(known, ["recurring", "dates", "within", "delayMinutes"])) return false;
  return is(word, "every") || (is(word, "of|per") && is(is(next, "the|a") ? then : next, PERIOD));
}

/** A time in the message is the message's own, unless it is worded as a "when" that the schedule lacks. */
export function isStrayInMessage(clause: Word[], index: number, draft: Draft): boolean {
  const { known, gaps, sendsWords } = draft;
  const [word, next, then] = clause.slice(index, index + 3);
  if (!word || !sendsWords) return false;
  if (comesRound(clause.slice(index, index + 3), draft)) return true;
  // "On school nights" is narrower than "nights".
  if (is(word, "on") && next && isContent(next)) return Boolean(then?.used && then.plural && then.timing === "part");
  if (!word.timing) return false;
  if (is(word, "keep")) return !known.recurring;
  if (is(word, "onwards")) return Boolean(known.recurring);
  if (known.recurring && is(word, "through|starting|except")) {
    const ahead = clause.slice(index + 1, index + 2 + REACH);
    return ahead.some((other, at) => isLoose(other, "day") && !isInAName(clause, index + 1 + at));
  }
  if (word.timing === "event") return waitsForAnEvent(clause, index, draft);
  const isHours = word.timing === "length" && gaps.has("part") && Boolean(stepMinutes(known));
  const isRhythm = is(word, "every") && !known.recurring && clause.slice(index + 1, index + REACH).some(namesATime);
  if (!isRhythm && (!(fillsAGap(word, draft) || isHours) || isInAName(clause, index))) return false;
  const nearby = clause.slice(Math.max(index - 2 * REACH, 0), index);
  if (nearby.some((other) => STATES_A_FACT.has(other.word) || is(other, "that"))) return false;
  if (nearby.some((other) => is(other, "if")) && is(clause[index - 1], "by")) return true;
  const lead = nearby
    .slice(-REACH)
    .findLast((other) => !other.used && (is(other, SETS_A_TIME) || is(other, NAMES_A_DEADLINE)));
  const isAmount = is(lead, "on") && clause[index - 1]?.kind === "number" && word.timing === "length";
  return isRhythm || (is(lead, SETS_A_TIME) && !isAmount) || (word.timing === "part" && !next);
}
