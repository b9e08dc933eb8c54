import { listOf } from "../../common/words.js";
import { clockWords } from "../../schedule/phrases.js";
import { wordSet } from "../words.js";
import { type Clock, type DayPart, type Facts, type Half, Unclear } from "./facts.js";

/** What assembling a timing knows besides the facts, and where it notes what it assumed. */
export interface Scene {
  zone: string;
  now: number;
  today: number;
  minuteNow: number;
  /** The words of the sentence, for what the task says about the time of day. */
  words: Set<string>;
  isEarly: boolean;
  assumptions: string[];
}

const USUAL: Record<DayPart, number> = { morning: 540, afternoon: 840, evening: 1080, night: 1260 };
const MORNING_TASKS = wordSet("breakfast wake standup coffee overnight morning");
const EVENING_TASKS = wordSet("dinner supper bed bedtime sleep evening tonight");
const OFFICE_TASKS = wordSet(
  "inbox email emails mail team report digest meeting triage post summary summarize demo tickets",
);
const SOON = 180;

function inPart(minute: number, part: DayPart): number {
  if (part === "night") return minute < 300 ? minute : minute + 720;
  return part === "morning" ? minute : minute + 720;
}

function halfFromTask({ words }: Scene): Half | undefined {
  const [morning, evening] = [MORNING_TASKS, EVENING_TASKS].map((tasks) => [...tasks].some((word) => words.has(word)));
  return morning === evening ? undefined : morning ? "am" : "pm";
}

function guessMinute(minute: number, facts: Facts, scene: Scene): number | undefined {
  const isToday =
    !facts.recurring && !facts.weekdays && !facts.positions && (facts.dates?.[0] ?? scene.today) === scene.today;
  const task = halfFromTask(scene);
  if (isToday) {
    const wait = (minute - scene.minuteNow + 1440) % 720;
    if (wait > 0 && wait <= SOON) return (scene.minuteNow + wait) % 1440;
    if (minute <= scene.minuteNow && scene.minuteNow < minute + 720 && (task !== "am" || facts.dates))
      return minute + 720;
  }
  if (task && minute >= 300) return task === "am" ? minute : minute + 720;
  // A look at the day ahead at five is for an early riser, or for the evening.
  if (scene.isEarly && minute >= 300 && minute < 360) return undefined;
  if (minute < 360) return minute + 720;
  if (scene.isEarly && minute > 360) return minute;
  const isOffice = [...OFFICE_TASKS].some((word) => scene.words.has(word));
  const isWorkday = facts.weekdays?.some((day) => day !== "sat" && day !== "sun");
  if (minute >= 600 || (minute >= 540 && (!facts.recurring || facts.positions))) return minute;
  return minute >= 480 && (isOffice || isWorkday) ? minute : undefined;
}

function settleClock(clock: Clock, facts: Facts, scene: Scene): number {
  if (!clock.open) return clock.minute;
  if (facts.half) return clock.minute + (facts.half === "pm" ? 720 : 0);
  const [part] = facts.parts ?? [];
  if (part) return inPart(clock.minute, part);
  const guess = guessMinute(clock.minute, facts, scene);
  const [am, pm] = [clockWords(clock.minute), clockWords(clock.minute + 720)];
  if (guess === undefined) throw new Unclear(`Is that ${am} or ${pm}?`, ["am", "pm"]);
  scene.assumptions.push(`You didn't say AM or PM, so I took ${clockWords(guess)}.`);
  return guess;
}

/** The times of day, in minutes. A list such as "10, 2 and 4" runs forward through the day. */
export function settleTimes(facts: Facts, scene: Scene): number[] {
  const { clocks, parts = [] } = facts;
  if (!clocks) {
    const usual =
      parts.length > 0 ? parts.map((part) => USUAL[part]) : [facts.sameTime ? scene.minuteNow : USUAL.morning];
    scene.assumptions.push(`You didn't give a time, so I chose ${listOf(usual.map(clockWords))}.`);
    return usual;
  }
  // "Morning and evening at 8" is twice a day.
  const [only, another] = clocks;
  if (only?.open && !another && parts.length > 1) return [...new Set(parts.map((part) => inPart(only.minute, part)))];
  const minutes: number[] = [];
  for (const [index, clock] of clocks.entries()) {
    const [previous, last] = [minutes.at(-1), clocks.at(-1)];
    if (!clock.open || clocks.length === 1 || facts.half) minutes.push(settleClock(clock, facts, scene));
    else if (parts.length > 0) minutes.push(inPart(clock.minute, parts[index] ?? parts[0] ?? "morning"));
    else if (previous !== undefined) minutes.push(clock.minute > previous ? clock.minute : clock.minute + 720);
    else if (last && !last.open && clock.minute + 720 < last.minute && clock.minute < 420)
      minutes.push(clock.minute + 720);
    else minutes.push(clock.minute < 360 ? clock.minute + 720 : clock.minute);
  }
  return [...new Set(minutes)].sort((a, b) => a - b);
}

/** The ends of "9 to 5", each in the half of the day that makes the shortest sensible stretch. */
export function settleHours({ from, to }: Facts): [number | undefined, number | undefined] {
  const first =
    from &&
    (from.open && from.minute < 360 && !(to && !to.open && to.minute <= from.minute + 720)
      ? from.minute + 720
      : from.minute);
  const last = to && (to.open && to.minute <= (first ?? 480) ? to.minute + 720 : to.minute);
  return [first, last];
}
