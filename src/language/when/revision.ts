import { type AskedTimes, keepHalf, overlay } from "./asked-times.js";
import { DAY_KEYS, type Facts, has, TIME_KEYS, without } from "./facts.js";
import type { Sentence } from "./sentence.js";

export function isAboutTheMessage({ words }: Sentence): boolean {
  return ["message", "text", "wording", "say", "rename"].some((word) => words.has(word));
}

function added(askedTimes: AskedTimes, change: Facts): AskedTimes | undefined {
  const [first = {}] = askedTimes;
  const { weekdays, clocks } = change;
  if (weekdays && !clocks && askedTimes.length === 1 && first.weekdays) {
    return [{ ...first, weekdays: [...first.weekdays, ...weekdays] }];
  }
  if (has(change, DAY_KEYS)) {
    return [
      ...askedTimes,
      { ...without(first, [...DAY_KEYS, "every"]), ...(change.dates && { recurring: false }), ...change },
    ];
  }
  return clocks && askedTimes.map((group) => ({ ...group, clocks: [...(group.clocks ?? []), ...clocks] }));
}

const WHICH_DAY = { question: "On which day of the week?", answers: ["mondays", "fridays"] };

/** "Make it weekly" and "twice a week" leave open which days stay, unless there are just that many. */
function thinned(askedTimes: AskedTimes, change: Facts): AskedTimes | undefined {
  const [first = {}] = askedTimes;
  const isWeekly = change.every?.unit === "weeks" && change.every.amount === 1;
  const runs = change.timesPer?.unit === "weeks" ? change.timesPer.amount : Number(isWeekly);
  if (!runs || !first.recurring || has(change, DAY_KEYS) || first.weekdays?.length === runs) return undefined;
  const open = without(first, [...DAY_KEYS, "skipDays", "months"]);
  return overlay([open], { ...keepHalf(first, change), ...(runs === 1 && { dayDoubt: WHICH_DAY }) });
}

/** What is asked for after an edit, or undefined when the edit could mean more than one thing. */
export function revised(askedTimes: AskedTimes, { askedTimes: changes, words }: Sentence): AskedTimes | undefined {
  const [[first = {}], [change = {}]] = [askedTimes, changes];
  const withMore = ["also", "too", "add", "well"].some((word) => words.has(word)) && added(askedTimes, change);
  if (withMore) return changes.length === 1 ? withMore : undefined;
  if (changes.length > 1) return changes.map((group) => ({ zone: first.zone, ...group }));
  if (change.half) {
    const clocks = first.clocks?.map(({ minute }) => ({ minute: minute % 720, open: true }));
    return overlay(askedTimes, { ...change, clocks });
  }
  const isUnplaced = askedTimes.length > 1 && has(change, [...DAY_KEYS, ...TIME_KEYS]);
  const movesOneRun = first.recurring && change.dates && first.every?.unit !== "years";
  const namesOldAndNew = words.has("from") && (change.clocks ?? change.weekdays ?? []).length > 1;
  const isNegated =
    ["dont", "stop", "cancel", "pause"].some((word) => words.has(word)) && has(change, [...DAY_KEYS, "clocks"]);
  if (isUnplaced || movesOneRun || namesOldAndNew || isNegated) return undefined;
  const fewer = askedTimes.length === 1 && thinned(askedTimes, change);
  if (fewer) return fewer;
  // "From 3 to 4" moves a single time; it only gives hours to something that runs at intervals.
  const movesTheTime = change.from && first.clocks && !change.every;
  return overlay(askedTimes, keepHalf(first, movesTheTime && change.to ? { clocks: [change.to] } : change));
}
