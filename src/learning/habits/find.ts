import { type Fate, fateOf, optionFor } from "../../mail/fates.js";
import type { OfferedOption } from "../../workflow/asking/question.js";
import { PAST, type PastItem } from "../../workflow/catalog/past.js";
import type { Option } from "../../workflow/format/steps.js";
import { type Item, ownChannelOf, whyGuarded } from "../../workflow/item.js";
import { headerFeaturesOf } from "../likeness/features.js";
import { sureByHeaders } from "../likeness/learner.js";
import { barFor, isProven, type Trial, tallyOf } from "../likeness/record.js";
import { trained, type Weights } from "../likeness/weights.js";
import { type Origin, originOf } from "../match.js";

export const MAX_HABITS = 15;
const SHARE = { hiding: 0.9, inSight: 0.8 };
/** Someone who takes less than this out of their inbox has not chosen to keep the rest. */
const SHARE_CLEARED = 0.1;
/** Stands for whatever no option does. No option's id has a space. */
const SOMETHING_ELSE = "something else";

export type Habit = Origin & {
  fate: Fate;
  option: string;
  label: string;
  /** For an origin, `times` of its mails met that fate. For a likeness, so many sure guesses were right. */
  times: number;
  of: number;
};

export interface Setting {
  options: Option[];
  offered: OfferedOption[];
  /** The ids of the mails that the mailbox's own filters take. */
  filtered: Set<string>;
  /** A rule covers it already. */
  hasRule(item: Item): boolean;
  /** The workflow may deal with it unasked, which a habit of leaving it alone would put an end to. */
  sortsItself(item: Item): boolean;
  /** A model may do so with any mail. */
  modelSorts: boolean;
}

export interface Findings {
  habits: Habit[];
  /** Habits that no option carries out. */
  unusable: (Origin & { fate: Fate })[];
  /** What the likenesses among the habits rest on. */
  weights: Weights;
}

function grouped<Value>(values: Value[], keyOf: (value: Value) => unknown): Value[][] {
  const groups = new Map<string, Value[]>();
  for (const value of values) {
    const key = JSON.stringify(keyOf(value));
    groups.set(key, [...(groups.get(key) ?? []), value]);
  }
  return [...groups.values()].sort((a, b) => b.length - a.length);
}

function mayHide({ item, answered, starred }: PastItem): boolean {
  return !answered && !starred && !whyGuarded(item) && item.from_correspondent !== true;
}

/** What most of an origin's mail met with, unless a filter or a rule has a say in any of it. */
function usualFate(mails: PastItem[], { filtered, hasRule }: Setting): { fate: Fate; times: number } | undefined {
  if (mails.some(({ item }) => filtered.has(item.id) || hasRule(item))) return undefined;
  const [usual = []] = grouped(mails.map(fateOf), (fate) => fate);
  const [fate] = usual;
  const isUsual = usual.length >= PAST.fewestAlike && usual.length >= SHARE.inSight * mails.length;
  return fate && isUsual ? { fate, times: usual.length } : undefined;
}

function originHabits(past: PastItem[], setting: Setting, keeps: boolean): Omit<Findings, "weights"> {
  const found: Omit<Findings, "weights"> = { habits: [], unusable: [] };
  for (const mails of grouped(past, ({ item }) => originOf(item))) {
    const origin = mails[0] && originOf(mails[0].item);
    const usual = usualFate(mails, setting);
    if (!origin || !usual) continue;
    const { fate, times } = usual;
    if (fate.did === "nothing" || (fate.did === "answered" && origin.field === "list")) continue;
    const mayMatter = ({ item, answered }: PastItem): boolean =>
      answered || ownChannelOf(item) !== undefined || setting.sortsItself(item);
    if (fate.did === "read" && (!keeps || mails.some(mayMatter))) continue;
    const option = setting.offered.find(({ id }) => id === optionFor(fate, setting.options)?.id);
    if (!option && fate.did !== "read") found.unusable.push({ ...origin, fate });
    if (!option || (option.hidesItem && (times < SHARE.hiding * mails.length || !mails.every(mayHide)))) continue;
    found.habits.push({ ...origin, fate, option: option.id, label: option.label, times, of: mails.length });
  }
  return { ...found, habits: found.habits.slice(0, MAX_HABITS) };
}

/**
 * Guesses each mail from the older ones. Only mail that no other habit covers counts towards the record, since a
 * likeness acts on no other.
 */
function likenesses(past: PastItem[], setting: Setting, keeps: boolean, covered: Habit[]): Omit<Findings, "unusable"> {
  const { options, offered, filtered } = setting;
  let weights: Weights = [];
  const trials: Trial[] = [];
  const fates = new Map<string, Fate>();
  for (const mail of past.toReversed()) {
    const { item } = mail;
    // What a filter leaves in the inbox is still worth knowing, so that no likeness takes it from there.
    if (filtered.has(item.id) && !mail.inInbox) continue;
    const fate = fateOf(mail);
    const answer = (!filtered.has(item.id) && optionFor(fate, options)?.id) || SOMETHING_ELSE;
    const isCovered = setting.hasRule(item) || covered.some(({ value }) => value === originOf(item)?.value);
    if (!isCovered) trials.push([sureByHeaders(weights, item, offered)?.option ?? null, answer]);
    weights = trained(weights, headerFeaturesOf(item), answer);
    fates.set(answer, fate);
  }
  const habits = offered.flatMap((option): Habit[] => {
    const [fate, tally] = [fates.get(option.id), tallyOf(trials, option.id)];
    if (!fate || fate.did === "answered" || (fate.did === "read" && !keeps) || !isProven(tally, barFor(option)))
      return [];
    const { id, label } = option;
    return [{ field: "likeness", value: id, fate, option: id, label, times: tally.right, of: tally.sure }];
  });
  return { habits, weights };
}

/** `past` has the newest first, and no forged mail. */
export function findHabits(past: PastItem[], setting: Setting): Findings {
  const own = past.filter(({ item }) => !setting.filtered.has(item.id));
  const keeps = !setting.modelSorts && own.filter(({ inInbox }) => !inInbox).length >= SHARE_CLEARED * own.length;
  const { habits, unusable } = originHabits(past, setting, keeps);
  const alike = likenesses(past, setting, keeps, habits);
  return { habits: [...habits, ...alike.habits], unusable, weights: alike.habits.length > 0 ? alike.weights : [] };
}
