import { type Feature, SLOTS } from "./features.js";

/**
 * A linear classifier that keeps, beside each weight, how much doubt is left about it (AROW, by Crammer, Kulesza and
 * Dredze). Rare words then move fast and common ones slowly, which matters with only dozens of answers.
 */
export interface OptionWeights {
  option: string;
  weights: Int16Array;
  /** From 0 for a slot that has taught nothing, up to `MOST_SETTLED`. */
  settled: Uint8Array;
}
/** The option that was chosen last comes first. */
export type Weights = OptionWeights[];

export const MAX_OPTIONS = 12;
const UNIT = 2048;
const LARGEST = 32_767;
const STEPS = 255;
/** Some doubt always stays, so that a person can change their mind. */
const MOST_SETTLED = 250;
const NOISE = 0.02;
const WORDS_NAMED = 3;
const SHORTEST_NAMED = 2;

export interface Guess {
  option: string;
  /** Its lead over the next option. Training aims for 1. */
  margin: number;
  /** The item's words that did most for that lead. */
  words: string[];
}

function weightAt(row: OptionWeights | undefined, { slot, sign }: Feature): number {
  return ((row?.weights[slot] ?? 0) * sign) / UNIT;
}

function doubtAt({ settled }: OptionWeights, { slot }: Feature): number {
  return 1 - (settled[slot] ?? 0) / STEPS;
}

function scoreOf(row: OptionWeights, features: Feature[]): number {
  return features.reduce((sum, feature) => sum + weightAt(row, feature), 0) / Math.sqrt(features.length || 1);
}

function ranked(rows: Weights, features: Feature[]): { row: OptionWeights; score: number }[] {
  return rows.map((row) => ({ row, score: scoreOf(row, features) })).sort((a, b) => b.score - a.score);
}

/** Undefined until two options have been chosen, since one alone tells nothing apart. */
export function guess(rows: Weights, features: Feature[]): Guess | undefined {
  const [best, next] = ranked(rows, features);
  if (!best || !next) return undefined;
  const pulls = new Map<string, number>();
  for (const feature of features) {
    const { word = "" } = feature;
    const pull = weightAt(best.row, feature) - weightAt(next.row, feature);
    if (word.length >= SHORTEST_NAMED) pulls.set(word, (pulls.get(word) ?? 0) + pull);
  }
  const strongest = [...pulls].filter(([, pull]) => pull > 0).sort((a, b) => b[1] - a[1]);
  const words = strongest.slice(0, WORDS_NAMED).map(([word]) => word);
  return { option: best.row.option, margin: best.score - next.score, words };
}

function moved(row: OptionWeights, features: Feature[], step: number): OptionWeights {
  const [weights, settled] = [row.weights.slice(), row.settled.slice()];
  for (const feature of features) {
    const { slot, sign } = feature;
    const doubt = doubtAt(row, feature);
    const change = (step * doubt * sign * UNIT) / Math.sqrt(features.length);
    weights[slot] = Math.max(-LARGEST, Math.min(LARGEST, Math.round((weights[slot] ?? 0) + change)));
    const left = 1 / (1 / doubt + 1 / (features.length * NOISE));
    settled[slot] = Math.min(MOST_SETTLED, Math.round((1 - left) * STEPS));
  }
  return { option: row.option, weights, settled };
}

/** The weights after one more answer. Those given are left as they were. */
export function trained(rows: Weights, features: Feature[], option: string): Weights {
  const blank = (): OptionWeights => ({ option, weights: new Int16Array(SLOTS), settled: new Uint8Array(SLOTS) });
  const chosen = rows.find((row) => row.option === option) ?? blank();
  const others = rows.filter((row) => row !== chosen).slice(0, MAX_OPTIONS - 1);
  const [rival] = ranked(others, features);
  const shortfall = 1 - scoreOf(chosen, features) + (rival?.score ?? 0);
  if (shortfall <= 0 || features.length === 0) return [chosen, ...others];
  const doubtIn = (row: OptionWeights): number =>
    NOISE + features.reduce((sum, feature) => sum + doubtAt(row, feature), 0) / features.length;
  const step = shortfall / (doubtIn(chosen) + doubtIn(rival?.row ?? chosen));
  return [
    moved(chosen, features, step),
    ...others.map((row) => (row === rival?.row ? moved(row, features, -step) : row)),
  ];
}
