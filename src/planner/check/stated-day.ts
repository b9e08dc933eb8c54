/** A schedule that has only a time of day, in a request that names a day elsewhere. */

import { DateTime } from "luxon";
import { capitalize, quote } from "../../common/words.js";
import { isAt, says } from "../../language/patterns.js";
import { isWithin, type Token, wordsOf } from "../../language/tokens.js";
import { readSchedule } from "../../language/when/index.js";
import { nextFires } from "../../schedule/next-fire.js";
import type { Timing } from "../../schedule/timing.js";
import type { Chore } from "../tree.js";
import { ask, type Checking } from "./asking.js";
import { CLOCK, DAY_OF_MONTH, timeWordsOf, unitOf } from "./rhythm.js";

const DAILY =
  "daily|nightly|hourly|everyday|mornings|evenings|nights, every|each|a [single] day|morning|afternoon|evening|night";
const MAX_CLOCKS = 12;

/** The days that the request names apart from its schedule. One that only ends a message ("…to book for Friday") is not among them. */
function daysBeside({ when }: Chore, { lexicon, request }: Checking): Token[] {
  const tokens = lexicon.read(request.text);
  const timed = when.spans[0]?.start ?? request.text.search(CLOCK);
  const clause = tokens.findLastIndex(
    (token, at) => token.start < timed && isAt(tokens, at, "<stop>|<colon>|<comma>|so"),
  );
  const end = tokens.findIndex((token, at) => token.start > timed && isAt(tokens, at, "<stop>|because|since"));
  return tokens.filter((token, at) => {
    const isDay =
      isAt(tokens, at, "$weekday") ||
      (DAY_OF_MONTH.test(token.value) &&
        isAt(tokens, at - 1, "the <word>|<number> (of .. month, <comma>|<stop>|and|so, $)"));
    const isApart = at < clause || (end >= 0 && at > end) || isAt(tokens, at - 1, "every|each");
    return isDay && isApart && !isWithin(token, when.spans) && !isAt(tokens, at - 1, "last|since");
  });
}

/** "The bins go out on Tuesdays, so remind me at 7pm" may mean that day or the one before, and hardly today or every day. */
export function onStatedDay(chore: Chore, timing: Timing, checking: Checking): Timing | undefined {
  const { request, lexicon } = checking;
  const { when } = chore;
  if (when.kind !== "schedule") return undefined;
  const answered = request.answers?.[`schedule${checking.suffix}`] ?? "";
  const words = `${timeWordsOf(when.text, request) || wordsOf(when.text, when.spans)} ${answered}`;
  const isOpen =
    timing.type === "cron"
      ? /^[\d,]+ [\d,]+ \* \* \*$/.test(timing.schedule) && !says(lexicon.read(`${request.text} ${answered}`), DAILY)
      : unitOf(words, checking) === "day";
  const days = isOpen && words.search(CLOCK) >= 0 ? daysBeside(chore, checking) : [];
  const [first] = days;
  if (!first) return undefined;
  const weekdays = days.filter((day) => isAt([day], 0, "$weekday"));
  const names = [...new Set(weekdays.map(({ value }) => capitalize(value.replace(/(['’]s|(?<=day)s)$/, ""))))];
  const stated = names.length > 0 ? `Every ${names.join(" and ")}` : `On the ${first.value} of every month`;
  const timezone = timing.timezone ?? request.timezone;
  const clocks = nextFires(timing, request.now, MAX_CLOCKS).map((at) =>
    DateTime.fromMillis(at, { zone: timezone, locale: "en" }).toFormat("h:mm a"),
  );
  const clock = `at ${[...new Set(clocks)].join(" and ")}`;
  const read = (answer: string): Timing | undefined => {
    const isOnce = says(lexicon.read(answer), "^ [just|only] once $");
    const isTimed = answer.search(CLOCK) >= 0;
    if (!isOnce && readSchedule(answer, request).kind === "none") return undefined;
    const said = readSchedule(isOnce ? clock : isTimed ? answer : `${answer} ${clock}`, { ...request, timezone });
    return said.kind === "found" ? said.timing : undefined;
  };
  const text = `You mention ${quote(first.value)}. On which days should I do this ${clock}?`;
  return ask(checking, { field: "days", text, choices: [stated, "Every day", "Just once"] }, read) ?? timing;
}
