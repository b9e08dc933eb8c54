import { type AskedTimes, overlay } from "./asked-times.js";
import { DAY_KEYS, type Facts, has, stepMinutes, TIME_KEYS, without } from "./facts.js";

/** Words of a request which show that it repeats, even where its days could not be read. */
const REPEATING = ["days", "times", "regularly", "often", "periodically", "occasionally"];

/** Days of the week that were asked for take their sense from the request: each week's, or those of one week. */
function withDays(group: Facts, change: Facts, words: Set<string>): AskedTimes {
  const { timesPer, within, recurring } = group;
  if (within && !recurring && !change.recurring) return overlay([group], { ...change, within });
  const repeats =
    !has(group, ["dates"]) &&
    (group.repeats || (group.refersBack && words.has("those")) || REPEATING.some((word) => words.has(word)));
  const days = { ...change, ...(repeats && { recurring: true }) };
  if (timesPer?.unit !== "weeks" || timesPer.amount <= (change.weekdays?.length ?? 0)) return overlay([group], days);
  return overlay([without(group, ["timesPer"])], { ...days, note: "It runs only on the days that you named." });
}

/** What is asked for after a reply to a question about it. `words` are those of the request. */
export function answered(askedTimes: AskedTimes, reply: AskedTimes, words: Set<string>): AskedTimes {
  const [change] = reply;
  if (!change) return askedTimes;
  const hasDays = has(change, [...DAY_KEYS, "recurring"]);
  const isWhole = reply.length > 1 || (hasDays && (has(change, TIME_KEYS) || stepMinutes(change)));
  if (isWhole || askedTimes.length === 0) return reply;
  if (change.weekdays && !has(change, ["dates", "within", "positions"]))
    return askedTimes.flatMap((group) => withDays(group, change, words));
  return overlay(change.delayMinutes ? askedTimes.map((group) => without(group, ["refersBack"])) : askedTimes, change);
}
