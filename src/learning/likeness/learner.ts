import type { OfferedOption } from "../../workflow/asking/question.js";
import { type Item, whyGuarded } from "../../workflow/item.js";
import { featuresOf, headerFeaturesOf } from "./features.js";
import { barFor, isProven, MAX_TRIALS, type Trial, tallyOf } from "./record.js";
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
  /** Weights for headers alone, begun on a mailbox's past, and the options for which their record was accepted. */
  past?: { weights: Weights; options: string[] } | undefined;
}

export const UNTAUGHT: Learner = { weights: [], trials: [], misses: [] };

/** The lead that counts as sure where only headers are weighed. */
const HEADER_MARGIN = 0.45;
const KNOWS_OWNER = ["reply", "group", "own_domain", "correspondent"];

/** Anyone can write a forged item's words, and an unreadable one has none. */
export function isTelling(item: Item): boolean {
  return item.forged !== true && item.unreadable !== true;
}

function mayBeHidden(item: Item): boolean {
  return !whyGuarded(item) && item.from_correspondent !== true && !KNOWS_OWNER.includes(String(item.stands_out));
}

/** The option that the learner is sure of, unless it would hide something that must stay in sight. */
export function sureByWords({ weights }: Learner, item: Item, options: OfferedOption[]): Guess | undefined {
  // Its owner's own condition singled it out to be asked about.
  if (item.sorted_by === "owner") return undefined;
  const best = isTelling(item) && weights.length > 1 ? guess(weights, featuresOf(item)) : undefined;
  const option = options.find(({ id }) => id === best?.option);
  if (!best || !option || best.margin < barFor(option).margin) return undefined;
  return option.hidesItem && !mayBeHidden(item) ? undefined : best;
}

/** Headers say too little about mail from someone who knows the owner, whatever the option. */
export function sureByHeaders(weights: Weights, item: Item, options: OfferedOption[]): Guess | undefined {
  if (item.sorted_by === "owner" || !isTelling(item) || whyGuarded(item) || item.from_correspondent === true)
    return undefined;
  const best = guess(weights, headerFeaturesOf(item));
  const option = options.find(({ id }) => id === best?.option);
  if (!best || !option || best.margin < HEADER_MARGIN) return undefined;
  return option.hidesItem && !mayBeHidden(item) ? undefined : best;
}

/** A yes to the past's record is no yes to the words, so for those options they only object until they have their own. */
export function sureOf(learner: Learner, item: Item, options: OfferedOption[]): Guess | undefined {
  const { past, trials } = learner;
  const byWords = sureByWords(learner, item, options);
  if (!past) return byWords;
  const adopted = options.filter(({ id }) => past.options.includes(id));
  const byHeaders = sureByHeaders(past.weights, item, adopted);
  if (byHeaders) return byWords && byWords.option !== byHeaders.option ? undefined : byHeaders;
  const option = adopted.find(({ id }) => id === byWords?.option);
  return !option || isProven(tallyOf(trials, option.id), barFor(option)) ? byWords : undefined;
}

export function taught(learner: Learner, item: Item, option: string): Learner {
  const past = learner.past && {
    ...learner.past,
    weights: trained(learner.past.weights, headerFeaturesOf(item), option),
  };
  return { ...learner, past, weights: trained(learner.weights, featuresOf(item), option) };
}

/** Guesses first and learns afterwards, so that the record holds only answers that it had not seen. */
export function tested(learner: Learner, item: Item, options: OfferedOption[], answer: string): Learner {
  const trial: Trial = [sureByWords(learner, item, options)?.option ?? null, answer];
  return { ...taught(learner, item, answer), trials: [...learner.trials, trial].slice(-MAX_TRIALS) };
}
