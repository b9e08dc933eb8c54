import type { Exclusion, Position, Timing, Weekday } from "../../schedule/timing.js";
import type { Span } from "../tokens.js";

export interface ScheduleContext {
  /** What is to run is usually wanted as the day starts. */
  isEarly?: boolean;
  timezone: string;
  now: number;
}

export type ScheduleReading =
  | { kind: "none" }
  | { kind: "found"; timing: Timing; spans: Span[]; assumptions: string[] }
  | { kind: "unclear"; spans: Span[]; question: string; choices: string[] };

export type Half = "am" | "pm";
export type Unit = "minutes" | "hours" | "days" | "weeks" | "months" | "quarters" | "years";
export type DayPart = "morning" | "afternoon" | "evening" | "night";

export interface Length {
  amount: number;
  unit: Unit;
}

export interface Clock {
  /** Minutes after midnight. While `open`, it is before noon and may mean twelve hours later. */
  minute: number;
  open?: boolean;
  midnight?: boolean;
  /** It stands for a word such as "lunchtime", and gives way to a time in figures. */
  usual?: boolean;
}

/** Something to ask. Each answer is a few words that, typed in reply, would settle it. */
export interface Doubt {
  question: string;
  answers: string[];
}

/** What a phrase says, and what several say together. Dates are local day numbers. */
export interface Facts {
  recurring?: boolean;
  /** It is called recurring, with no word on how often. */
  repeats?: boolean;
  every?: Length;
  /** An interval that is also "daily" keeps to its hours each day. */
  restartsDaily?: boolean;
  timesPer?: Length;
  weekdays?: Weekday[];
  /** "11am otherwise": the weekdays that no earlier group names. */
  otherDays?: boolean;
  /** "Weekends too" widens the days, and never narrows them. */
  asWell?: boolean;
  positions?: Position[];
  months?: number[];
  dates?: number[];
  /** The first and last day of "next week" or "this month". */
  within?: [number, number];
  clocks?: Clock[];
  /** The times were joined by "and", so they share their days. */
  clocksJoined?: boolean;
  parts?: DayPart[];
  half?: Half;
  /** "In two days" keeps the present time of day, unless another is given. */
  sameTime?: boolean;
  minutesPast?: number[];
  from?: Clock;
  to?: Clock;
  delayMinutes?: number;
  leadMinutes?: number;
  /** "At 9 and an hour later" runs at both. */
  leadAdds?: boolean;
  start?: number;
  end?: number;
  lasting?: Length;
  count?: number;
  skipDays?: Weekday[];
  except?: Exclusion[];
  zone?: string;
  /** How the next phrase relates to those before it. */
  link?: "adds" | "corrects";
  refersBack?: boolean;
  note?: string;
  /** Wording with two senses, such as "biweekly", which a first date settles. */
  unanchored?: Doubt;
  dayDoubt?: Doubt;
  timeDoubt?: Doubt;
  zoneDoubt?: Doubt;
  limitDoubt?: Doubt;
}

export const DAY_KEYS = ["weekdays", "positions", "dates", "within", "dayDoubt"] as const;
export const TIME_KEYS = ["clocks", "from", "to", "delayMinutes", "timeDoubt"] as const;
export const LIMIT_KEYS = ["start", "end", "lasting", "count", "skipDays", "except", "limitDoubt"] as const;

export function has(facts: Facts, keys: readonly (keyof Facts)[]): boolean {
  return keys.some((key) => facts[key] !== undefined);
}

export function without(facts: Facts, keys: readonly (keyof Facts)[]): Facts {
  return Object.fromEntries(Object.entries(facts).filter(([key]) => !keys.includes(key as keyof Facts)));
}

export function stepMinutes({ every }: Facts): number | undefined {
  if (every?.unit === "minutes") return every.amount;
  return every?.unit === "hours" ? every.amount * 60 : undefined;
}

/** Thrown while assembling a timing, to stop and ask. */
export class Unclear extends Error {
  constructor(
    question: string,
    readonly answers: string[] = [],
  ) {
    super(question);
  }
}
