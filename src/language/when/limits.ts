import { dayFrom, partsOf } from "../../schedule/calendar.js";
import { wordSet } from "../words.js";
import { readValidClock } from "./clocks.js";
import { Cursor } from "./cursor.js";
import { readDate, readDayOfMonth, readStretch } from "./dates.js";
import type { Facts } from "./facts.js";
import { readLength, readUnit } from "./lengths.js";
import type { Token } from "./tokens.js";
import { is, MONTHS } from "./vocabulary.js";
import { readWeekdays } from "./weekdays.js";

const STARTS = `starting [from|with], [we] start, starts, [counting] from, as of, effective,
  first one|":"|in|due|is|run|at|on|time, next ":"|on|up|due|is|one, day|first|next one is, next up is,
  with the first, the first one|is, the next [one] is, not|nothing|none before, kicking|kick|kicks off,
  we kick off, the first one is, dont start before|until, hold off until, no|none|nothing earlier than, earliest,
  w "/" c`;
const ENDS = `[up|through|lasts] until, up|through to, between now and, from now until|to|through,
  up to and including, until and including, through, latest, [ending] no later than, ending [with|by],
  finishing|stop by, ends, end, stop [after], stopping [after], last one|day [is], last at|run|time,
  the last one|time|is, nothing|not|none after, finishing, finish, none|nothing|not later than, nothing|not past,
  dont go past, until it ends|closes, cut off, cutoff, wrap|wrapping up`;

const IRREGULAR_PASTS = wordSet("did went had took paid sent came met was were got began bought");
const MAX_CLAUSE = 12;
const RECENT_DAYS = 180;
const COUNTED = "one|time|run|reminder|dose|session|lesson|class|payment|day|week|month";

function readEdge(cursor: Cursor, side: 0 | 1): Facts | undefined {
  if (cursor.peek(-1).raw.toLowerCase() === "incl") cursor.take('"."');
  cursor.take("on, [in] the week of");
  const edge = cursor.take("[at] the end of, end|start of, the start|starting of");
  const date = edge ? undefined : (cursor.read(readDate) ?? cursor.read(readDayOfMonth));
  // "The 10th dose" counts something else.
  if (date) return cursor.peek(-1).kind === "ordinal" && cursor.sees(COUNTED) ? undefined : date;
  if (!edge) cursor.take("in");
  const day = readStretch(cursor)?.[edge ? Number(edge.includes("end")) : side];
  return day ? { dates: [day] } : undefined;
}

function readBound(cursor: Cursor, dayKey: "start" | "end", clockKey: "from" | "to"): Facts | undefined {
  const edge = (): Facts | undefined => cursor.read(() => readEdge(cursor, dayKey === "start" ? 0 : 1));
  let date = edge();
  const clock =
    date && dayKey === "start"
      ? undefined
      : cursor.read(() => {
          const hasAt = cursor.sees("at");
          const found = readValidClock(cursor);
          return found && (found.marked || hasAt || (cursor.followsPhrase && !date)) ? found : undefined;
        });
  if (clock) date ??= edge();
  if (date?.dayDoubt)
    return { limitDoubt: { ...date.dayDoubt, answers: date.dayDoubt.answers.map((day) => `${dayKey} ${day}`) } };
  if (!date && !clock) return undefined;
  cursor.take("inclusive|onwards|onward");
  return { ...(date && { [dayKey]: date.dates?.[0] }), ...(clock && { [clockKey]: clock }) };
}

/** "Final ping", "the first one being", "last dose is": a run named at the head of a clause. */
function readNamedRun(cursor: Cursor, which: string): string | undefined {
  if (cursor.peek(-1).kind !== "mark" && !["and", "with"].includes(cursor.peek(-1).word)) return undefined;
  cursor.take("the");
  const run =
    cursor.take(which) &&
    cursor.take("one|one's|morning|evening|night|ping|nudge|reminder|post|message|run|dose|payment|session|visit");
  if (!run && which.split("|").includes(cursor.peek(-1).word) && ["am", "pm"].includes(cursor.peek(1).word))
    return which;
  const verb = cursor.take("is [due], being, should|will be, due");
  // "Last night at 9" is in the past.
  return verb || !["morning", "evening", "night"].includes(run ?? "") ? run : undefined;
}

/** "My shift ends at 10" is news, where "it ends at 10" and "hourly, ends at 10" are limits. */
function describesAnEvent(cursor: Cursor): boolean {
  const { kind, word } = cursor.peek(-2);
  return !cursor.followsPhrase && kind === "word" && !["it", "this", "and"].includes(word) && cursor.sees("at");
}

/** The "on" of "did the check on Jan 11", whose date is behind us. */
function followsAPastAct(cursor: Cursor): boolean {
  if (!cursor.sees("on")) return false;
  const before = cursor.tokens.slice(Math.max(cursor.at - MAX_CLAUSE, 0), cursor.at);
  const clause = before.slice(before.findLastIndex(({ kind }) => kind === "mark") + 1);
  const isPast = ({ word }: Token): boolean =>
    IRREGULAR_PASTS.has(word) || (word.endsWith("ed") && !word.endsWith("eed"));
  const looksAhead = (token: Token): boolean =>
    is(token, "remind|reminder|ping|nudge|to|for|is|are|its|be|will|scheduled|booked");
  return clause.some(isPast) && !clause.some(looksAhead);
}

export function readPastDate(cursor: Cursor): Facts | undefined {
  if (!followsAPastAct(cursor)) return undefined;
  cursor.next();
  const past = new Cursor(cursor.tokens, cursor.today - RECENT_DAYS, cursor.homeZone);
  past.at = cursor.at;
  const [day] = readDate(past, false)?.dates ?? [];
  const hasMonth = cursor.tokens.slice(cursor.at, past.at).some(({ word }) => MONTHS.includes(word));
  cursor.at = past.at;
  return day && hasMonth && day <= cursor.today ? { start: day } : undefined;
}

/** "Counting tomorrow as the first", "2pm being the last". */
export function readNamedEdge(cursor: Cursor): Facts | undefined {
  if (!cursor.followsPhrase && cursor.peek(-1).kind !== "mark") return undefined;
  cursor.take("counting|use|with");
  const bound = readBound(cursor, "start", "from");
  const role = bound && cursor.take("is|being|as|at the, will be the") && cursor.take("first|last|earliest|latest");
  if (!role || bound.limitDoubt || (bound.start && role.endsWith("est"))) return undefined;
  cursor.take("one|day|time|run");
  // "Friday is the last day of the sale" is news.
  if (cursor.peek().kind !== "mark" && !cursor.sees("and")) return undefined;
  const [day, clock] = role === "first" || role === "earliest" ? ["start", "from"] : ["end", "to"];
  return { ...(bound.start && { [day]: bound.start }), ...(bound.from && { [clock]: bound.from }) };
}

export function readStart(cursor: Cursor): Facts | undefined {
  if (cursor.take("[the] last [one] was, last time was, last done, since, started")) {
    const [day] = readEdge(cursor, 0)?.dates ?? (cursor.take("yesterday") ? [cursor.today - 1] : []);
    if (!day) return undefined;
    const { year, month, date } = partsOf(day);
    // Dates are read as their next occurrence, and this one is behind us.
    const back = /^(mon|tue|wed|thu|fri|sat|sun)$/.test(cursor.peek(-1).word)
      ? day - 7
      : dayFrom(year - 1, month, date);
    return { start: day > cursor.today ? back : day };
  }
  const lead = cursor.read(() => readNamedRun(cursor, "first|next|upcoming")) ?? cursor.take(STARTS);
  if (lead === "starts" && describesAnEvent(cursor)) return undefined;
  if (!lead) return undefined;
  if (cursor.take("[right] now")) return cursor.take("on") ? {} : { start: cursor.today };
  if (lead === "from" && cursor.read(() => readWeekdays(cursor)?.recurring)) return undefined;
  const start = readBound(cursor, "start", "from");
  const end = start && cursor.after('to|"-"|until', () => readBound(cursor, "end", "to"));
  // "From 8pm tonight to 11" is one stretch, and not the same hours each day.
  const isOneStretch = start?.start && start.from && end?.to && !end.end;
  return start && { ...start, ...end, ...(isOneStretch && { end: start.start }) };
}

export function readEnd(cursor: Cursor): Facts | undefined {
  if (cursor.take("until further notice, until i say stop, until i turn it off, forever, indefinitely")) return {};
  const rest = cursor.after("for the rest|remainder of, rest of", (next) =>
    next.take("the day, today") ? next.today : readStretch(next)?.[1],
  );
  if (rest) return { end: rest };
  const count = cursor.read(readCount);
  if (count) return count;
  const lead = cursor.read(() => readNamedRun(cursor, "last")) ?? cursor.take(ENDS);
  return lead && !(lead === "ends" && describesAnEvent(cursor)) ? readBound(cursor, "end", "to") : undefined;
}

function readCount(cursor: Cursor): Facts | undefined {
  const lead = cursor.take(
    "for [next], for the next|following|coming, [over] the next, stop|ending after, give up after, just, only, x, max, at most, up to, no more than",
  );
  if (lead?.endsWith("next") && cursor.take("hour and a half")) return { lasting: { amount: 90, unit: "minutes" } };
  const lasting =
    lead &&
    (cursor.read(readLength) ?? (lead.endsWith("the next") && !cursor.sees("day") ? readUnit(cursor) : undefined));
  if (lasting) cursor.take("running, in a row, straight");
  if (lasting) return { lasting };
  const stretch = cursor.read(() => {
    const length = readLength(cursor);
    return cursor.take("only, [in] total, in a row, straight") ? length : undefined;
  });
  if (stretch) return { lasting: stretch };
  const count = cursor.value("number");
  if (!count || !Number.isInteger(count) || count > 1000) return undefined;
  const isCounted = cursor.take("more|consecutive|straight") ?? lead;
  const days = cursor.read(() => {
    const found = readWeekdays(cursor);
    return cursor.take("in a row, running, straight") || isCounted ? found : undefined;
  });
  if (!days && !cursor.take("times|x|occurrences|reminders|runs|sessions")) return undefined;
  const isTotal = cursor.take("[in] total, only, [and] then stop");
  return !isTotal && !days && clocksAhead(cursor) === count ? {} : { ...days, count };
}

/** "Two times, 7:30 and 19:30" counts the times of day, not the runs. */
function clocksAhead(cursor: Cursor): number {
  const from = cursor.at;
  cursor.take('","|":"|"("|"-"');
  const clocks = cursor.list(readValidClock) ?? [];
  cursor.at = from;
  return clocks.length > 1 ? clocks.length : 0;
}
