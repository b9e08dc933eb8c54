import { clip, humanize, listOf, oneLine } from "../../common/words.js";
import type { Verdict } from "../../model/classify.js";
import { callsOfOption, includedIn, optionsOf } from "../../workflow/analysis/options.js";
import type { NodeOf } from "../../workflow/analysis/outline.js";
import { categoryAt, type Handler, handlersFor, meansUnsure, unsureGate } from "../../workflow/analysis/routing.js";
import type { OfferedOption } from "../../workflow/asking/question.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import type { Category } from "../../workflow/format/steps.js";
import { type Item, ownChannelOf, whyStandsOut } from "../../workflow/item.js";
import { CATCH_ALL, categoryClause } from "../../workflow/preview/categories.js";

/** What a classify step adds to an item. */
export type Sorting = {
  category: string;
  confidence: number;
  reasoning: string;
  suggested_action: string | null;
  sorted_by: "owner" | "rule" | "signal" | "model" | "unsure";
  /** The ids of the rules steps and gates that take it, in order. */
  handled_by: string[];
};
/** `unsorted` marks one that the model failed to sort, and that no person is asked about. */
export type SortedItem = Item & Sorting & { unsorted?: true };

export interface Sorter {
  categories: Category[];
  handlers: Handler[];
  catalog: Catalog;
  threshold: number;
}

const SIGNALS = [
  { field: "bulk", category: /^newsletters?$/i, reasoning: "It came through a mailing list." },
  { field: "automated", category: /^(automated|notifications?)$/i, reasoning: "A program sent it." },
];

/** Why a built-in signal would put an item in this category, if one fills it. */
export function signalFor(category: string): string | undefined {
  return SIGNALS.find((signal) => signal.category.test(category))?.reasoning;
}

export function offeredBy(gate: NodeOf<"gate">, catalog: Catalog): OfferedOption[] {
  const options = optionsOf(gate);
  return options.map((option) => {
    const { id, label } = option;
    const hidesItem = callsOfOption(option).some(({ action }) => catalog.actions.get(action)?.hidesItem);
    const includes = includedIn(option, options);
    return { id, label, ...(hidesItem && { hidesItem }), ...(includes.length > 0 && { includes }) };
  });
}

export function sortInto(sorter: Sorter, category: string, by: Sorting["sorted_by"], reasoning: string): Sorting {
  const fallback = meansUnsure(category) ? unsureGate(sorter.handlers) : undefined;
  const handlers = handlersFor(category, sorter.handlers);
  const handled_by = (handlers.length === 0 && fallback ? [fallback] : handlers).map(({ id }) => id);
  return { category, confidence: 1, reasoning, suggested_action: null, sorted_by: by, handled_by };
}

/** Sends an item to a gate, and past every rules step. */
export function toGate(
  gate: NodeOf<"gate"> | undefined,
  sorting: Partial<Sorting> & Pick<Sorting, "reasoning">,
): Sorting {
  const category = categoryAt(gate);
  const handled_by = gate ? [gate.id] : [];
  return { category, confidence: 0, suggested_action: null, sorted_by: "unsure", handled_by, ...sorting };
}

/** The actions that rules steps take on a category. */
export function actionsFor({ handlers }: Sorter, category: string): string[] {
  const rules = handlers.flatMap((handler) => (handler.kind === "rules" ? handler.rules : []));
  return rules.filter((rule) => rule.category === category).map(({ action }) => action);
}

function hides(sorter: Sorter, category: string): boolean {
  return actionsFor(sorter, category).some((action) => sorter.catalog.actions.get(action)?.hidesItem);
}

/** The category that a signal on this item fills, if there is one. */
export function signalledCategory(categories: Category[], item: Item): string | undefined {
  const signals = SIGNALS.filter(({ field }) => item[field] === true);
  return categories.find(({ name }) => signals.some(({ category }) => category.test(name)))?.name;
}

export function bySignal(sorter: Sorter, item: Item): Sorting | undefined {
  for (const { field, category, reasoning } of SIGNALS) {
    const name = sorter.categories.find((candidate) => category.test(candidate.name))?.name;
    if (item[field] !== true || !name) continue;
    const mayMatter = ownChannelOf(item) ?? whyStandsOut(item);
    return mayMatter && hides(sorter, name) ? undefined : sortInto(sorter, name, "signal", reasoning);
  }
  return undefined;
}

const AWAITS_REPLY =
  /\b(?:need|await|wait|requir|expect|want)\w* (?:(?:for|on) )?(?:(?:an?|my|your|me to) )?(?:reply|replies|replying|answer|response|respond)\b/i;
/** Mail that needs no reply may yet fit such a description. */
const WIDER = /\b(?:or|no|not|never|unless|except)\b|n['’]t/i;

/** Where all that is to be judged is whether mail awaits a reply, a closing "Thanks!" does not. */
export function byClosing(sorter: Sorter, item: Item): Sorting | undefined {
  if (item.closing !== true) return undefined;
  const described = sorter.categories.flatMap(({ name, description, when }) =>
    description && !when && !meansUnsure(name) && name !== CATCH_ALL ? description : [],
  );
  const isAboutReplies =
    described.length > 0 && described.every((text) => AWAITS_REPLY.test(text) && !WIDER.test(text));
  if (!isAboutReplies || !sorter.categories.some(({ name }) => name === CATCH_ALL) || hides(sorter, CATCH_ALL))
    return undefined;
  return sortInto(sorter, CATCH_ALL, "signal", "It only says thanks, so it needs no reply.");
}

/** Where the step judges whether items fit a description, the question is whether this one does. */
function doubtAbout({ categories }: Sorter): string | undefined {
  const described = categories.filter(({ name, description, when }) => description && !when && !meansUnsure(name));
  if (described.length === 0 || !categories.some(({ name }) => name === CATCH_ALL)) return undefined;
  return `can't tell whether ${clip(listOf(described.map(categoryClause), "or"), 300)}`;
}

export function unsure(sorter: Sorter, item: Item, reasoning?: string): Sorting {
  const gate = unsureGate(sorter.handlers);
  const offers = (id: string): string | null =>
    gate && optionsOf(gate).some((option) => option.id === id) ? id : null;
  if (item.unreadable === true) return toGate(gate, { reasoning: "I couldn't read it." });
  if (item.from_colleague === true) {
    const colleague = "It's from a colleague, and I can't tell whether it's a request.";
    return toGate(gate, { reasoning: reasoning ?? colleague, suggested_action: offers("file_ticket") });
  }
  const standing = whyStandsOut(item);
  if (standing) return toGate(gate, { reasoning: reasoning ?? `${standing} That's why I don't go by its headers.` });
  const suggested_action = item.bulk === true || item.automated === true ? offers("archive") : null;
  const evidence = SIGNALS.find(({ field }) => item[field] === true)?.reasoning;
  const why = suggested_action ? `${evidence} That's why I suggest archiving it, but I` : "I";
  const doubt = doubtAbout(sorter) ?? "have no rule for this one yet";
  return toGate(gate, { reasoning: reasoning ?? `${why} ${doubt}.`, suggested_action });
}

/** A model's answer counts only if it is confident, names a listed category, and leaves colleagues in sight. */
export function byVerdict(sorter: Sorter, item: Item, verdict: Verdict): Sorting {
  const { category, confidence } = verdict;
  const reasoning = oneLine(verdict.reasoning, 300);
  const doubt = (why: string): Sorting => {
    const sorting = unsure(sorter, item, why);
    const gate = unsureGate(sorter.handlers);
    const suggestion = gate && optionsOf(gate).find(({ id }) => id === verdict.suggestion)?.id;
    return { ...sorting, confidence, suggested_action: suggestion ?? sorting.suggested_action };
  };
  if (!sorter.categories.some(({ name }) => name === category))
    return doubt("The model's answer wasn't one of your categories.");
  if (sorter.categories.some(({ name, when, description }) => name === category && when && !description)) {
    return doubt(`The model said ${humanize(category)}, but it doesn't meet your condition for that.`);
  }
  if (meansUnsure(category) || confidence < sorter.threshold) return doubt(reasoning);
  const channel = ownChannelOf(item);
  if (channel && hides(sorter, category)) return doubt(`It looks like ${humanize(category)}, but ${channel}.`);
  return { ...sortInto(sorter, category, "model", reasoning), confidence };
}
