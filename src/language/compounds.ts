/** Words that are read together, so that no pattern has to know both ways to say them. */

import { isAt } from "./patterns.js";
import { asWord, type Token } from "./tokens.js";
import { number } from "./values/numbers.js";

const WORKING = "business|working|work|school|week";
const WORKING_DAYS = new RegExp(`^(?:${WORKING}) ?days?$`, "i");

/** The unit of "3 working days". It reads as "days", and the checker sees to the weekends. */
export function isWorkingDays({ word, value }: Token): boolean {
  return word === "days" && WORKING_DAYS.test(value);
}

/** A number that is no hour and no rhythm, as those of "at 8 workdays" and "every 2 working days" are. */
function isCount(tokens: Token[], at: number): boolean {
  if (tokens[at]?.value === "+") return tokens[at - 1]?.kind === "number";
  if (isAt(tokens, at, "a")) return isAt(tokens, at - 1, "than|over|within|for|after a business|working day");
  return number(tokens, at).length > 0 && !isAt(tokens, at - 1, "every|each|at|by|to|and|until|till");
}

/** What the tokens from `at` on are read as, and how many of them that takes. */
function compoundAt(tokens: Token[], at: number): [Token[], number] {
  const [token, next, third] = tokens.slice(at, at + 3) as [Token, Token?, Token?];
  if (third && isAt(tokens, at, "as well as, as|so long as"))
    return [[asWord({ ...token, end: third.end }, next?.word === "well" ? "and" : "if")], 3];
  if (token.kind === "number" && next?.value === "+" && next.start === token.end && third?.start !== next.end) {
    const whole = { ...token, end: next.end };
    return [[...["at", "least"].map((word) => asWord({ ...whole, kind: "word", value: word }, word)), whole], 2];
  }
  if (next && isAt(tokens, at, `${WORKING} day`) && isCount(tokens, at - 1))
    return [[asWord({ ...token, value: `${token.value} ${next.value}`, end: next.end }, "days")], 2];
  const isOneWord = token.word === "workdays" && isCount(tokens, at - 1) && at > 1;
  return [[isOneWord ? asWord(token, "days") : token], 1];
}

/** "As well as" is "and", "so long as" is "if", "15+" is "at least 15", and "working days" is one unit. */
export function withCompounds(tokens: Token[]): Token[] {
  const read: Token[] = [];
  for (let at = 0; at < tokens.length; ) {
    const [own, taken] = compoundAt(tokens, at);
    read.push(...own);
    at += taken;
  }
  return read;
}
