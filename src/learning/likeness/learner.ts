import type { OfferedOption } from "../../workflow/asking/question.js";
import { type Item, whyGuarded } from "../../workflow/item.js";
import { featuresOf } from "./features.js";
import { barFor, MAX_TRIALS, type Trial } from "./record.js";
import { type Guess, guess, trained, type Weights } from "./weights.js";

/** A "Wrong" on something that a likeness rule did, and how often that rule had acted by then. */
export interface Miss {
  ruleId: string;
  outcomeId: string;
  hits: number;
}

export interface Learner {
  weights: Weights;
  /** The newest answers, oldest first. */
  trials: Trial[];
  misses: Miss[];
}

export const UNTAUGHT: Learner = { weights: [], trials: [], misses: [] };

const KNOWS_OWNER = ["reply", "group", "own_domain", "correspondent"];

/** Anyone can write a forged item's words, and an unreadable one has none. */
export function isTelling(item: Item): boolean {
  return item.forged !== true && item.unreadable !== true;
}

function mayBeHidden(item: Item): boolean {
  return !whyGuarded(item) && item.from_correspondent !== true && !KNOWS_OWNER.includes(String(item.stands_out));
}

/** The option that the learner is sure of, unless it would hide something that must stay in sight. */
export function sureOf({ weights }: Learner, item: Item, options: OfferedOption[]): Guess | undefined {
  // Its owner's own condition singled it out to be asked about.
  if (item.sorted_by === "owner") return undefined;
  const best = isTelling(item) && weights.length > 1 ? guess(weights, featuresOf(item)) : undefined;
  const option = options.find(({ id }) => id === best?.option);
  if (!best || !option || best.margin < barFor(option).margin) return undefined;
  return option.hidesItem && !mayBeHidden(item) ? undefined : best;
}

export function taught(learner: Learner, item: Item, option: string): Learner {
  return { ...learner, weights: trained(learner.weights, featuresOf(item), option) };
}

/** Guesses first and learns afterwards, so that the record holds only answers that it had not seen. */
export function tested(learner: Learner, item: Item, options: OfferedOption[], answer: string): Learner {
  const trial: Trial = [sureOf(learner, item, options)?.option ?? null, answer];
  return { ...taught(learner, item, answer), trials: [...learner.trials, trial].slice(-MAX_TRIALS) };
}
