import { asText } from "../../../common/json.js";
import { listOf, quote } from "../../../common/words.js";
import { type Group, openIn, openOnCard } from "../../../store/questions/gate-groups.js";
import { countPlaces } from "../../../store/questions/gate-places.js";
import type { Gate } from "../../../store/questions/gates.js";
import type { Tx } from "../../../store/store.js";
import type { OfferedOption } from "../../../workflow/asking/question.js";
import { TITLES_SHOWN } from "../cards/gate-group.js";
import { PAGE_SIZE } from "../cards/questions.js";
import { type TypedAnswer, wordsOnly } from "./typed-answer.js";

/** A numbered entry of the card, with the open questions that it shows. */
interface Entry {
  group: Extract<Group, { batch: string }>;
  shown: Gate[];
  first: Gate;
  /** Only `first` is meant, and not its whole group. */
  alone?: boolean;
}

export interface Sheet {
  batch: string;
  entries: Entry[];
  options: OfferedOption[];
}

export type Reading = { entries: Entry[]; option: OfferedOption; answer: TypedAnswer } | { question: string };

/** These act on nothing, so "all" may reach pages that are not on show. */
const HARMLESS = ["skip", "reject"];

export async function entriesAt(tx: Tx, batch: string, places: number[]): Promise<Entry[]> {
  const entries: Entry[] = [];
  for (const place of places) {
    const shown = await openIn(tx, { batch, place }, TITLES_SHOWN);
    if (shown[0]) entries.push({ group: { batch, place }, shown, first: shown[0] });
  }
  return entries;
}

function mentions(words: string[], ...texts: string[]): boolean {
  const known = wordsOnly(texts.join(" "));
  return words.every((word) => known.includes(` ${word} `));
}

function described(entries: Entry[], words: string[]): Entry[] {
  return entries.flatMap((entry) => {
    const { sender = "", list_id: list } = entry.first.question.item ?? {};
    if (mentions(words, list ?? sender)) return [entry];
    const meant = entry.shown.filter(({ question: { item, input, message } }) =>
      mentions(words, item ? `${item.sender} ${item.title}` : message, asText(input)),
    );
    return meant.map((first) => ({ ...entry, first, alone: entry.shown.length > 1 }));
  });
}

function nameOf({ group, first: { question } }: Entry): string {
  return `${group.place + 1} (${quote(question.item?.title ?? (asText(question.input?.title) || question.message), 50)})`;
}

async function targets(tx: Tx, { batch, entries }: Sheet, answer: TypedAnswer): Promise<Entry[] | string> {
  const { numbers, all, words, options } = answer;
  if (numbers.length > PAGE_SIZE) return `Give me up to ${PAGE_SIZE} numbers at a time.`;
  if (numbers.length > 0 && words.length === 0 && !all) {
    const total = await countPlaces(tx, batch);
    const unknown = numbers.find((number) => number < 1 || number > total);
    if (unknown !== undefined) return `This card has no number ${unknown}. Which one do you mean?`;
    const open = await entriesAt(
      tx,
      batch,
      numbers.map((number) => number - 1),
    );
    const settled = numbers.find((number) => !open.some(({ group }) => group.place === number - 1));
    return settled ? `Number ${settled} is already settled, so I changed nothing.` : open;
  }
  const clues = [...words, ...numbers.map(String)];
  if (all && clues.length === 0 && HARMLESS.includes(options[0]?.id ?? "")) {
    const open = (await openOnCard(tx, batch)).toReversed();
    const firsts = [...new Map(open.map((gate) => [gate.place ?? 0, gate]))].toReversed();
    return firsts.map(([place, first]) => ({ group: { batch, place }, shown: [first], first }));
  }
  const meant = clues.length > 0 ? described(entries, clues) : entries;
  if (meant.length === 1 || (all && meant.length > 0)) return meant;
  if (entries.length === 0) return "This page is done. Press “Next open questions”, or give me a number.";
  const example = `${((meant[0] ?? entries[0])?.group.place ?? 0) + 1} ${options[0]?.label.toLowerCase() ?? ""}`.trim();
  const candidates = listOf((meant.length > 0 ? meant : entries).map(nameOf), "or");
  return `Which one do you mean: ${candidates}? Answer with its number, such as ${quote(example)}.`;
}

/** Which entries and option an answer means, or what to ask when that is not clear. */
export async function matchAnswer(tx: Tx, sheet: Sheet, answer: TypedAnswer): Promise<Reading> {
  const [option, another] = answer.options;
  const labels = (options: OfferedOption[]): string =>
    listOf(
      options.map(({ label }) => label),
      "or",
    );
  if (!option || another || answer.hedged) {
    return {
      question: `What should I do: ${labels(sheet.options)}? Give me one answer at a time, and I'll do just that.`,
    };
  }
  const entries = await targets(tx, sheet, answer);
  if (typeof entries === "string") return { question: entries };
  const misfit = entries.find(({ first }) => !first.question.options.some(({ id }) => id === option.id));
  if (!misfit) return { entries, option, answer };
  return { question: `For ${nameOf(misfit)}, choose ${labels(misfit.first.question.options)}. I changed nothing.` };
}
