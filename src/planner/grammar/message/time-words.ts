/** Keeps the words about when to run apart from the words of the chore. */

import { isAt, type PatternMatch, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { isPunctuation, isWithin, type Token } from "../../../language/tokens.js";
import { allNodes, type Chore } from "../../tree.js";

const PART_OF_DAY = "morning|afternoon|evening|night";
const HOUR = "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve";
const SPOKEN = `half [past] ${HOUR}|<number>, [a] quarter past|to ${HOUR}|<number>, ${HOUR} (oclock|thirty|fifteen|am|pm, &(<comma>|<stop>|every|each|on, $))`;
const AT = `[at|by|around] <clock>|noon|midday|midnight, at (<number>, ${SPOKEN})`;
const RHYTHM = `every|each [other|single|<number>|two|three|half] [business|work|working] $unit|$weekday|weekday|workday|weekend|${PART_OF_DAY} [${PART_OF_DAY}], every <word> &(${AT}), morning and afternoon|evening|night, [on] $weekday|weekday lunchtime, daily|weekly|monthly|hourly|nightly|everyday|fortnightly|quarterly|weekdays|workdays|mornings|evenings, [on] $weekday mornings|afternoons|evenings|nights, [on] mondays|tuesdays|wednesdays|thursdays|fridays|saturdays|sundays, once|twice a|an $unit, of the|each|every month, each &(of the <word>|<number> <word>|<number> [<word>] day of|in the|each|every month|quarter|year), [on] $weekday [${PART_OF_DAY}] &(${AT}), ?<clock> on $weekday &(<comma>|and $weekday)`;
const ENDING = `until|till|til .. of the|each|every month, until|till|til [[the] (<number> [of] [<word>], <word> <number>) &(${AT})] [next|this] [tomorrow|$weekday] [${PART_OF_DAY}] [${AT}] [[on] tomorrow|$weekday]`;
const STATE = "unread|unopened|open|unassigned|unresolved|unreviewed|unmerged|untouched|outstanding";
const NOT_YET = "?(ticket|issue|pr|bug|request ... still|not|no|nobody .. <word>)";
const AGE = `(?(${STATE}) after|for, ?(trash|archive|delete|bin ...) after, ?(not [been] opened|open|read [it|them]) in|for, ${NOT_YET} after|for|within|in) <number>|<word> $unit`;
const LIMITING = "[but] (leave~ out, except|skip|ignore, only if [it|they]) [the|any]";
const FILING = "monthly folder|subfolder, folder|subfolder for each|every month";

/** The message with only this stretch left, and in it only what may be about when to run. */
export function masked(text: string, tokens: Token[], chores: Chore[]): string {
  const nodes = chores.flatMap(({ steps }) => allNodes(steps));
  const isLoose = (node: (typeof nodes)[number]): boolean =>
    node.kind === "hole" ||
    node.kind === "judge" ||
    (node.kind === "do" &&
      node.text !== undefined &&
      !tokens.some((token) => token.kind === "quote" && isWithin(token, node.spans)));
  const loose = nodes.filter(isLoose).flatMap(({ spans }) => spans);
  const claimed = [
    ...chores.flatMap(({ when }) => when.spans),
    ...nodes.filter((node) => !isLoose(node)).flatMap(({ spans }) => spans),
  ];
  const [start, end] = [tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0];
  const letters = `${" ".repeat(start)}${text.slice(start, end)}`.split("");
  const crossOut = (own: Token[]): void => {
    for (const token of own) letters.fill("x", token.start, token.end);
  };
  const all = (said: string): PatternMatch[] => new Scan(tokens).takeAll(said);
  crossOut(tokens.filter(({ isTimeless }) => isTimeless));
  // How long an item has been so is no delay before a run.
  for (const age of all(AGE)) crossOut(age.tokens);
  // "Today's" and "this week's" say which items.
  for (const owner of all("[this|last|next] &<owner> today|tomorrow|yesterday|week|month")) crossOut(owner.tokens);
  // "Since Friday" looks back, and starts nothing.
  for (const since of all("since [last] tuesday|wednesday|thursday|friday|saturday|sunday")) crossOut(since.tokens);
  // Nor is "at 14 days" a time of day.
  for (const length of all("?at <number> day|week|month")) crossOut(length.tokens);
  // A threshold such as 0.95 or 12.30 is no time of day.
  for (const limit of all("?(above|below|over|under|than|exceed~|reach~|hit~) <number>"))
    crossOut(limit.tokens.filter(({ value }) => /[.%]/.test(value)));
  // What leads into a test on the items makes no exception to the schedule.
  for (const lead of all(LIMITING)) {
    const next = tokens[lead.end];
    if (next && isWithin(next, claimed)) crossOut(lead.tokens);
  }
  const keeps = "me|to|remind|tell|send|post|ping|and";
  for (const [at, token] of tokens.entries()) {
    // "Every row" and "for each one" are about items.
    const countsItems =
      (isAt(tokens, at, "every|each") &&
        !isAt(tokens, at + 1, "<name> <number>|<word> at|<clock>") &&
        !isAt(tokens, at, RHYTHM) &&
        (isWithin(tokens[at + 1] ?? token, claimed) ||
          isAt(tokens, at + 1, "one|row|<name>|<comma>|<stop>|in|of|to|a|an|as") ||
          !tokens[at + 1])) ||
      (token.word === "one" && isWithin(tokens[at + 1] ?? token, claimed) && !isAt(tokens, at - 1, "at"));
    if (countsItems && chores.length > 0) crossOut([token]);
    if (!isPunctuation(token) && isWithin(token, claimed) && !isWithin(token, loose) && !isAt(tokens, at, keeps))
      crossOut([token]);
  }
  return letters.join("");
}

export interface TimeWords {
  /** Those that say how often. */
  rhythm: Token[];
  all: Set<Token>;
}

export function timeWordsIn(tokens: Token[]): TimeWords {
  const scan = new Scan(tokens);
  const isName = ({ start, end }: PatternMatch): boolean =>
    (start > 0 &&
      end - start === 1 &&
      isAt(tokens, start, "<name> <name>|doc|sheet|folder") &&
      isAt(tokens, start - 1, "the|my|our|called|named")) ||
    isAt(tokens, start - 1, "called|named|titled <name>, <name> <name> sheet|spreadsheet|doc|folder") ||
    isAt(tokens, start - 2, "subject <colon>") ||
    isAt(tokens, start - 2, "<colon> <bracket>");
  // These belong to an order, and say nothing of when it runs.
  const ofOrders = [
    ...(says(tokens, "snooze~, hide|hold|park|defer|postpone|inbox ... until|till|til") ? scan.takeAll(ENDING) : []),
    ...scan.takeAll(FILING),
  ];
  const found = scan.takeAll(RHYTHM);
  scan.release(found.filter(isName).flatMap((match) => match.tokens));
  const ordered = ofOrders.flatMap((match) => match.tokens);
  const rhythm = scan.used().filter((token) => !ordered.includes(token));
  const clocks = scan.takeAll(AT);
  // Beside a time that goes with the rhythm, another may be an action's own: "on Mondays at 8, block an hour at 2pm".
  const isBeside = ({ start, end }: PatternMatch): boolean =>
    [start - 1, start - 2, end].some((at) => rhythm.includes(tokens[at] as Token));
  const own =
    clocks.some(isBeside) && says(tokens, "block|reserve|book|hold") ? clocks.filter((clock) => !isBeside(clock)) : [];
  scan.release([...ordered, ...own.flatMap((clock) => clock.tokens)]);
  return { rhythm, all: scan.taken };
}
