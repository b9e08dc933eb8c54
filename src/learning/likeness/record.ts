/** One answer: the option that the learner was sure of before it saw the answer, if any, and the answer. */
export type Trial = [sure: string | null, answer: string];

export const MAX_TRIALS = 400;

export interface Bar {
  /** The lead that counts as sure. */
  margin: number;
  /** The share of sure guesses that must be right, with 95% confidence. */
  precision: number;
  /** So many corrections within so many actions are a slip. */
  slip: { corrections: number; actions: number };
}

const HIDING: Bar = { margin: 0.55, precision: 0.95, slip: { corrections: 2, actions: 50 } };
const IN_SIGHT: Bar = { margin: 0.35, precision: 0.85, slip: { corrections: 3, actions: 30 } };
const DOUBT_IN_PRECISION = 0.05;
/** The record is looked at after every answer, so even 100,000 looks must leave luck only a 1% chance. */
const CHANCE_OF_LUCK = 1e-7;

export function barFor({ hidesItem }: { hidesItem?: boolean | undefined }): Bar {
  return hidesItem ? HIDING : IN_SIGHT;
}

export type Tally = {
  answers: number;
  /** How many of the answers were this option. */
  chosen: number;
  /** How often the learner was sure of it beforehand, and how often rightly. */
  sure: number;
  right: number;
};

export function tallyOf(trials: Trial[], option: string): Tally {
  const sure = trials.filter(([guessed]) => guessed === option);
  const chosenIn = (some: Trial[]): number => some.filter(([, answer]) => answer === option).length;
  return { answers: trials.length, chosen: chosenIn(trials), sure: sure.length, right: chosenIn(sure) };
}

const LOG_FACTORIALS = [0];

function logFactorial(of: number): number {
  for (let next = LOG_FACTORIALS.length; next <= of; next++)
    LOG_FACTORIALS.push((LOG_FACTORIALS[next - 1] ?? 0) + Math.log(next));
  return LOG_FACTORIALS[of] ?? 0;
}

function logWays(among: number, picked: number): number {
  return picked > among ? -Infinity : logFactorial(among) - logFactorial(picked) - logFactorial(among - picked);
}

/** The chance of being right at least so often, given the log of the chance of each count. */
function chanceOfAtLeast({ sure, right }: Tally, logChance: (hits: number) => number): number {
  let chance = 0;
  for (let hits = right; hits <= sure; hits++) chance += Math.exp(logChance(hits));
  return chance;
}

/**
 * Its sure guesses must be right often enough (a binomial test), and must also beat picking as many items blindly
 * (Fisher's exact test). Without the second, naming the usual answer every time would pass.
 */
export function isProven(tally: Tally, { precision }: Bar): boolean {
  const { answers, chosen, sure } = tally;
  const atTheBar = (hits: number): number =>
    logWays(sure, hits) + hits * Math.log(precision) + (sure - hits) * Math.log(1 - precision);
  const blindly = (hits: number): number =>
    logWays(chosen, hits) + logWays(answers - chosen, sure - hits) - logWays(answers, sure);
  return chanceOfAtLeast(tally, atTheBar) <= DOUBT_IN_PRECISION && chanceOfAtLeast(tally, blindly) <= CHANCE_OF_LUCK;
}
