/** "Remind me at 9 to open up and at 5 to close" is two chores, which share the words that are said once. */

import { find, isAt, matchAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";
import { isGlue } from "../../../language/words.js";
import { timeWordsIn } from "./time-words.js";

const PARTY = "me|us|<person>|<channel>|<group>";
const TELLING = `remind|tell|ping|nudge|message|dm|send|show|give|email ${PARTY} [and ${PARTY}]`;
const CLOCK = "[at|by|around] <clock>|noon|midday|midnight, at <number>";
const TIME = `${CLOCK}, $weekday|$unit|weekday|weekend|morning|afternoon|evening|night|tomorrow|daily|weekly|monthly, on the <number>`;
const FILLER = "on|in|at|the|of|every|each|other|next|first|last|again|then|also|<number>";
const PERIOD = "every|each [other] week|month|year, of every|each|the month, weekly|monthly";
const MAX_TIME = 8;

/** Where an order goes on without its verb, for someone else or at another time. */
interface Gap {
  at: number;
  end: number;
  hasParty: boolean;
  time: Token[];
}

function isTime(said: Token[]): boolean {
  const scan = new Scan(said);
  const hasTime = scan.takeAll(TIME).length > 0 || isAt(said, 0, "on the <word> $");
  return hasTime && scan.rest().every((token) => isAt([token], 0, FILLER) || /^\d/.test(token.value));
}

function gapAt(tokens: Token[], at: number, isTask: boolean): Gap | undefined {
  const end = isAt(tokens, at - 1, "<comma>") ? undefined : matchAt("<comma> [and|plus], and|plus", tokens, at)?.end;
  if (end === undefined) return undefined;
  // In "invite @Bo and @Cy to lunch", both are invited.
  const hasParty =
    isTask &&
    isAt(tokens, end, PARTY) &&
    (!isAt(tokens, at - 1, `${PARTY}|<name>`) || isAt(tokens, at - 1, "$weekday"));
  const ahead = tokens.slice(end + Number(hasParty), end + MAX_TIME);
  const opening = find(
    isTask ? "to <word>" : "my|our|a|an|today|tomorrow|what, the !(first|last|<number>|month)",
    ahead,
  );
  if (!opening) return undefined;
  const time = ahead.slice(0, opening.start);
  const isOwn = isTask
    ? isTime(time) || (hasParty && time.length === 0 && !isAt(ahead, 1, "$a|me|us|them|it"))
    : isTime(time) && timeWordsIn(time).rhythm.length > 0 && !ahead.slice(opening.start).every(isGlue);
  return isOwn ? { at, end, hasParty, time } : undefined;
}

export function withSharedWords(tokens: Token[]): Token[][] {
  const order = find(TELLING, tokens);
  if (!order) return [tokens];
  const to = tokens.findIndex(({ word }, at) => word === "to" && at >= order.end);
  const isTask = to >= 0 && !isAt(order.tokens, 0, "send|show|give|email");
  const cue = isTask ? to : order.end;
  const gaps = tokens.flatMap((_token, at) => (at > cue + 1 && gapAt(tokens, at, isTask)) || []);
  const first = tokens.slice(0, gaps[0]?.at);
  const isTimed = says(isTask ? first : [...timeWordsIn(first).rhythm], `${TIME}, on the`);
  // In "every Monday and on Fridays", both times are those of one order.
  const listsTimes = gaps.some(
    ({ at }) => !isTask && timeWordsIn(tokens.slice(0, at)).all.size === at - order.tokens.length,
  );
  if (gaps.length === 0 || listsTimes || !(isTimed || gaps.every(({ hasParty }) => hasParty))) return [tokens];
  const head = tokens.slice(0, cue);
  const clock = find(CLOCK, head)?.tokens ?? [];
  const period = find(PERIOD, head)?.tokens ?? [];
  const parts = gaps.map(({ end }, index) => tokens.slice(end, gaps[index + 1]?.at));
  const trailing = timeWordsIn(parts.at(-1)?.slice((gaps.at(-1)?.time.length ?? 0) + 1) ?? []);
  // "Every weekday" at the very end is said of them all.
  const closing = timeWordsIn(first).rhythm.length > 0 ? [] : isTimed ? trailing.rhythm : [...trailing.all];
  const later = gaps.map(({ hasParty, time }, index) => {
    const part = parts[index] ?? [];
    const own = find(CLOCK, time)?.tokens ?? [];
    const hasRhythm = timeWordsIn(part).rhythm.some((token) => !closing.includes(token));
    const keepsDays = !hasRhythm && time.every((token) => own.includes(token) || isAt([token], 0, "again|then"));
    const isShared = (token: Token): boolean => {
      if (order.tokens.includes(token)) return !hasParty || token === order.tokens[0];
      return clock.includes(token) ? own.length === 0 : keepsDays || (period.includes(token) && !hasRhythm);
    };
    return [...head.filter(isShared), ...part];
  });
  return [first, ...later].map((own) => [...new Set([...own, ...closing])].toSorted((a, b) => a.start - b.start));
}

/** In "every Friday at 4 ask…, and remind me at 5:30 to read it", the days are those of both. */
export function withSharedDays(stretches: Token[][], tokens: Token[]): Token[][] {
  return stretches.map((stretch, at) => {
    const days = timeWordsIn(stretches[at - 1] ?? []).rhythm;
    const isJoined = isAt(tokens, tokens.indexOf(stretch[0] as Token) - 1, "and");
    const scan = new Scan(stretch);
    const hasClockAlone = scan.takeAll(CLOCK).length === 1 && !says(scan.rest(), `${TIME}, today|tonight|every|each`);
    return isJoined && hasClockAlone && !says(days, "minute|hour|hourly") ? [...days, ...stretch] : stretch;
  });
}
