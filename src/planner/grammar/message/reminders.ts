/** "Remind me at 9 to open up and at 5 to close" is two reminders, which share the words that are said once. */

import { find, isAt, matchAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";
import { timeWordsIn } from "./time-words.js";

const PARTY = "me|us|<person>|<channel>|<group>";
const REMINDING = `remind|tell|ping|nudge|message|dm ${PARTY} [and ${PARTY}]`;
const CLOCK = "[at|by|around] <clock>|noon|midday|midnight, at <number>";
const TIME = `${CLOCK}, $weekday|$unit|weekday|weekend|morning|afternoon|evening|night|tomorrow|daily|weekly|monthly, on the <number>`;
const FILLER = "on|in|at|the|of|every|each|other|next|first|last|again|then|<number>";
const MAX_TIME = 8;

/** The words up to "to", if they say when and nothing else. */
function timeAt(tokens: Token[], from: number): Token[] | undefined {
  const ahead = tokens.slice(from, from + MAX_TIME);
  const said = ahead.slice(0, find("to <word>", ahead)?.start ?? 0);
  const scan = new Scan(said);
  const isTime = scan.takeAll(TIME).length > 0 || isAt(said, 0, "on the <word> $");
  const isAll = scan.rest().every((token) => isAt([token], 0, FILLER) || /^\d/.test(token.value));
  return isTime && isAll ? said : undefined;
}

export function remindersIn(tokens: Token[]): Token[][] {
  const order = find(REMINDING, tokens);
  const cue = tokens.findIndex(({ word }, at) => word === "to" && at >= (order?.end ?? 0));
  if (!order || cue < 0) return [tokens];
  const starts = tokens.flatMap((_token, at) => {
    const joiner = at > cue + 1 && !isAt(tokens, at - 1, "<comma>") && matchAt("<comma> [and], and", tokens, at);
    return joiner && timeAt(tokens, joiner.end) ? [{ at, end: joiner.end }] : [];
  });
  const head = tokens.slice(0, cue);
  if (starts.length === 0 || !says(head, `${TIME}, on the`)) return [tokens];
  const clock = find(CLOCK, head)?.tokens ?? [];
  const period =
    find("every|each [other] week|month|year, of every|each|the month, weekly|monthly", head)?.tokens ?? [];
  const last = tokens.slice(starts.at(-1)?.end);
  // "Every weekday" at the very end is said of them all.
  const closing = timeWordsIn(head).rhythm.length > 0 ? [] : timeWordsIn(last.slice(find("to", last)?.end)).rhythm;
  const later = starts.map(({ end }, index) => {
    const time = timeAt(tokens, end) ?? [];
    const own = find(CLOCK, time)?.tokens ?? [];
    const isClockOnly = time.every((token) => own.includes(token) || isAt([token], 0, "again|then"));
    const isShared = (token: Token): boolean =>
      clock.includes(token)
        ? own.length === 0
        : isClockOnly ||
          order.tokens.includes(token) ||
          (period.includes(token) && timeWordsIn(time).rhythm.length === 0);
    return [...head.filter(isShared), ...tokens.slice(end, starts[index + 1]?.at)];
  });
  return [tokens.slice(0, starts[0]?.at), ...later].map((own) => [...new Set([...own, ...closing])]);
}
