/** "Only during work hours", "never on weekends": when an event is to be acted on. A schedule reads such words itself. */

import { find, isAt, type PatternMatch, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";
import { DAY_NAMES } from "../../../schedule/phrases.js";
import { type Hours, writeHours } from "../../../workflow/values/hours.js";
import { allOf, type Node, nodesOf, rewrite, type Test } from "../../tree.js";
import { weekdayIn } from "./later-times.js";
import { type PhraseReader, spanOver } from "./phrase.js";

const TIME = "<clock>|<number>|noon|midnight";
const WORK = "work|working|business|office hours, the workday, the work|working day";
const DAY = "weekday|workday|weekend|$weekday";
const DAYS = `[on|at|during|over] [a|the] (monday|mon to|through friday|fri, mon-fri, ${DAY} [and|or ${DAY}], work|working|business day, during the week)`;
const STRETCH = `between|from ${TIME} and|to|until ${TIME}, after|before <clock>|noon [and|or after|before <clock>|noon]`;
const CLOCKED = `[during|in|within] [my|our|normal|regular] (${WORK}), ${STRETCH}, after hours, out of hours, at night, overnight`;
const DENIAL =
  "(do not, never) (bother|ping|tell|message|dm|notify|disturb me, post|send [it|them|anything], do this|it|that), not|never|except|unless|skip|ignore|nothing [if|when] [it is], no ping|alert|message|notification|dm, stay|keep quiet";
const LIMIT = `[<comma>|<stop>] [but|and] [only|just] [do this|it|that] [if|when it is] [${DENIAL}] [outside [of]] ((${CLOCKED}) [[or] (${DAYS})], (${DAYS}) [[or] (${CLOCKED})]) [only] [please|though] &($, <comma>|<stop>|and|but|then|when|whenever|if|tell|ping|dm|post|send|let|forward|message|notify|alert)`;
const WEEKDAYS = [0, 1, 2, 3, 4];
const NIGHT: [number, number] = [22 * 60, 7 * 60];

function minuteIn({ word, value }: Token): number {
  if (word === "noon" || word === "midnight") return word === "noon" ? 720 : 0;
  const [, hour, minute = 0, half] = /^(\d\d?)(?:[:.h](\d\d))?\s*(?:([ap])\.?m?\.?)?$/i.exec(value) ?? [];
  if (Number(hour) > 23 || Number(minute) > 59) return Number.NaN;
  return (half ? (Number(hour) % 12) + (/p/i.test(half) ? 12 : 0) : Number(hour)) * 60 + Number(minute);
}

function stretchIn(said: Token[]): Hours["stretch"] {
  const [first, second] = said.filter((token) => isAt([token], 0, TIME));
  if (!first) return says(said, "night|overnight") ? NIGHT : says(said, `hours, ${WORK}`) ? [540, 1020] : undefined;
  const [one, other] = [minuteIn(first), second ? minuteIn(second) : 0];
  if (isAt(said, said.indexOf(first) - 1, "before")) return [other, one];
  // "Between 9 and 5" ends in the afternoon.
  const isOpen = second !== undefined && /^[1-9][\d:.]*$/.test(second.value) && other <= one && other + 720 > one;
  return [one, other + 720 * Number(isOpen && other < 720)];
}

function daysIn(said: Token[]): number[] {
  if (says(said, "to|through friday|fri, mon-fri, the week, work|working|business day")) return WEEKDAYS;
  return said.flatMap((token) => {
    if (isAt([token], 0, "weekday|workday")) return WEEKDAYS;
    if (isAt([token], 0, "weekend")) return [5, 6];
    const day = weekdayIn([token]);
    return day ? DAY_NAMES.indexOf(day) : [];
  });
}

function testsOf({ tokens: said }: PatternMatch): Test[] {
  const denials = new Scan(said).takeAll(`${DENIAL}, outside, after hours, out of hours`).length;
  const isDenied = denials % 2 > 0;
  const [days, stretch] = [daysIn(said), stretchIn(said)];
  if (stretch && (stretch.some(Number.isNaN) || stretch[0] === stretch[1])) return [];
  const test = (hours: Hours): Test => ({
    written: { left: { $ref: "run.now" }, op: isDenied ? "not_during" : "during", right: writeHours(hours) },
  });
  if (days.length > 0 && stretch && says(said, `or (${CLOCKED}, on|at|during|over), (${CLOCKED}) or`))
    return isDenied
      ? [test({ days }), test({ days: [], stretch })]
      : [{ any: [test({ days }), test({ days: [], stretch })] }];
  return [test({ days: days.length === 0 && says(said, "hours") ? WEEKDAYS : days, stretch })];
}

export const readHours: PhraseReader = (tokens, { lexicon }) => {
  const match = says(tokens, `${DAY}|hours|night|overnight|between|day|week|friday|mon-fri, ${STRETCH}`)
    ? find(LIMIT, tokens)
    : undefined;
  if (!match || says(tokens, "otherwise|else|snooze~|until|till, every|each day|morning|week|weekday"))
    return undefined;
  const said = match.tokens;
  const before = tokens.slice(0, match.start);
  // Without such words, "on Mondays, post new issues" is a schedule, and "…, remind me on Friday" a delay.
  const opener = before.findLastIndex((_token, at) => isAt(before, at, "when|whenever|if"));
  const isOfEvent =
    opener >= 0 &&
    isAt(said, 0, "on|at|over|after|before|overnight") &&
    !says(before.slice(opener), "<comma>|<stop>|then|remind|it|them");
  const isLimit = isOfEvent || says(said, `only|outside|between|during|hours, ${DENIAL}`);
  const isQuoted = says(before, "saying|says|say") && !isAt(said, 0, "<comma>|<stop>");
  const isNumbers = says(said, "<number> and|to|until <number>") && !says(said, `only|${DAY}`);
  const isOther = says(before.slice(-2), "due|about|for|by|every|each|next|last|this|until");
  const test = allOf(...testsOf(match));
  if (!isLimit || isQuoted || isNumbers || isOther || !test) return undefined;
  const span = spanOver(said);
  const isSetOff = isAt(said, 0, "<stop>|<comma>");
  return {
    spans: [span],
    complete(chores): boolean {
      // "A meeting outside work hours" is about the meeting's own time.
      const isArrival = chores.every(
        ({ when }) => when.kind === "event" && !lexicon.source(when.source)?.gives.fields.all_day,
      );
      if (chores.length === 0 || !isArrival) return false;
      const limited = (steps: Node[]): Node[] => [{ kind: "where", test, steps, otherwise: [], spans: [span] }];
      for (const chore of chores) {
        const orders = nodesOf(chore.steps, "do");
        // In "post it in #eng and DM me during work hours", only the last order is limited.
        const own = orders.findLast(({ spans }) => spans.some(({ start }) => start < span.start));
        if (own && orders.length > 1 && !isSetOff)
          rewrite(chore.steps, (node) => (node === own ? limited([node]) : [node]));
        else chore.steps = limited(chore.steps);
        chore.notes.push("What happens at other times is skipped, and not kept for later.");
      }
      return true;
    },
  };
};

/** "Even on weekends": an event is acted on at any hour anyway. */
export const readAnyHour: PhraseReader = (tokens) => {
  const match = find(
    `[<comma>] (day or|and night, [at] any hour, [at] any time of [the] day, around the clock), [<comma>] even|including (${DAYS}, ${CLOCKED}, outside [of] (${WORK})) [and|or (${DAYS}, ${CLOCKED})]`,
    tokens,
  );
  return (
    match && {
      spans: [spanOver(match.tokens)],
      complete(chores): boolean {
        for (const chore of chores) chore.spans.push(...match.tokens);
        return chores.length > 0 && chores.every(({ when }) => when.kind === "event");
      },
    }
  );
};
