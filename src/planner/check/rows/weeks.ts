/** Which week is meant depends on the column, and on the day of the run. */

import { toWall } from "../../../common/wall-clock.js";
import { says } from "../../../language/patterns.js";
import { dayOf, isKind, mondayOf, partsOf } from "../../../schedule/calendar.js";
import { nextFires } from "../../../schedule/next-fire.js";
import { WEEK_AHEAD_END, wholePeriod } from "../../../workflow/values/period-ends.js";
import { type Chore, fieldTestsIn, nodesOf } from "../../tree.js";
import { ask, type Checking } from "../asking.js";
import { isDeadline } from "./cells.js";

const RUNS_COMPARED = 7;
const PAST = "was|were|did|had [<word>] [<word>] this week";
const AHEAD = "ahead|coming|upcoming|next|start~|begin~|due|planned|scheduled";
const WHICH_WEEK = {
  field: "which week",
  text: "This runs at the weekend. Which week is “this week”?",
  choices: ["The week that is ending", "The week ahead"],
};
const AGAINST = "against|vs|versus|than|with|to|on|from|since";

function runDays({ when }: Chore, { request }: Checking): number[] {
  const timing = when.kind === "schedule" ? when.timing : undefined;
  const runs = timing ? nextFires(timing, request.now, RUNS_COMPARED) : when.kind === "now" ? [request.now] : [];
  return runs.map((at) => dayOf(toWall(at, timing?.timezone ?? request.timezone)));
}

/** At a weekend, a plain date may be that of a log or that of a plan. */
function looksAhead(field: string, checking: Checking): boolean {
  const read = (said: string): boolean | undefined => {
    const tokens = checking.lexicon.read(said);
    return says(tokens, AHEAD) || (says(tokens, "end~|past|last|gone") ? false : undefined);
  };
  return read(`${field}. ${checking.request.text}`) || ask(checking, WHICH_WEEK, read) !== false;
}

/** "This week" is the days that are left of it for what falls due. For other dates it is all seven. */
export function settleThisWeek(chore: Chore, checking: Checking): void {
  const tokens = checking.lexicon.read(checking.request.text);
  for (const test of nodesOf(chore.steps, "where").flatMap((where) => fieldTestsIn(where.test))) {
    if (String(test.value) !== String([0, WEEK_AHEAD_END])) continue;
    const days = runDays(chore, checking);
    const isAtWeekend = days.length > 0 && !days.some((day) => isKind(day, "business_day"));
    const isPast = says(tokens, PAST) || /(ed|paid|sent|done|sold)( on| at| date)?$|^last |timestamp/i.test(test.field);
    if (says(tokens, "next week ... that week")) test.value = wholePeriod("next_week");
    else if (isPast || !(isDeadline(test.field) || (isAtWeekend && looksAhead(test.field, checking))))
      test.value = wholePeriod("week");
  }
}

/** In a period's second half, what is set against the last one is the one that is under way. */
export function settleComparedPeriod(chore: Chore, checking: Checking): void {
  const tokens = checking.lexicon.read(checking.request.text);
  for (const { source, params, written } of nodesOf(chore.steps, "read")) {
    const { period } = params;
    if (written || !checking.lexicon.source(source)?.inputs?.figures || (period !== "week" && period !== "month"))
      continue;
    const earlier = `${period} before, previous|prior|preceding ${period}|one, one before, ${period} over|on ${period}, ${period}-over-${period}|${period}-on-${period}`;
    const isLastNamed =
      says(tokens, `last|past|latest|whole|full ${period}`) &&
      (says(tokens, earlier) || !says(tokens, `${AGAINST}|compare~ last ${period}`));
    const isLate = (day: number): boolean => (period === "week" ? day - mondayOf(day) > 2 : partsOf(day).date > 20);
    const days = runDays(chore, checking);
    if (!isLastNamed && days.length > 0 && days.some(isLate)) params.so_far = true;
  }
}
