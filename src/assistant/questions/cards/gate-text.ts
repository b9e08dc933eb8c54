import { asText } from "../../../common/json.js";
import { capitalize, clip, count, humanize } from "../../../common/words.js";
import type { Question } from "../../../workflow/asking/question.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import { editablesOf, fieldsOf } from "../gate-edits.js";

export const READ_ALL = "Read it all";
export const MAX_FIELD_SHOWN = 300;
const MAX_TEXT_SHOWN = 2500;

/** Something that an answer rests on, whole. */
export interface Passage {
  label: string;
  text: string;
}

function passage(name: string, text: string): Passage {
  return { label: capitalize(humanize(name)), text };
}

/** As much as a card has room for, and what became of the rest. */
export function startOf(text: string): string {
  if (text.length <= MAX_TEXT_SHOWN) return text;
  const rest = count(text.length - MAX_TEXT_SHOWN, "more character");
  return `${clip(text, MAX_TEXT_SHOWN + 1)} (Cut here. Press “${READ_ALL}” for ${rest}.)`;
}

/** The item's own id is left out, because the card names the item. */
export function inputsOf({ input = {}, item }: Question): Passage[] {
  return Object.entries(input)
    .filter(([name, value]) => !(name.endsWith("_id") && value === item?.id))
    .map(([name, value]) => passage(name, asText(value)));
}

/** An item with a link can be read there, by those who may see it. */
function presented({ item, present }: Question): Passage[] {
  const fields = present ?? (item?.url || item?.email_summary ? [] : ["text"]);
  return fields.filter((field) => field !== "reasoning").map((field) => passage(field, asText(item?.[field])));
}

function wordsOfOptions(question: Question, catalog: Catalog): Passage[] {
  return editablesOf(question, catalog).flatMap((editable) =>
    fieldsOf(editable).map(({ label, value = "" }) => ({
      label: `${label} for “${editable.option.label}”`,
      text: value,
    })),
  );
}

/** All that a question puts before a person, if its card has no room for some of it. Otherwise nothing. */
export function uncutPassages(question: Question, catalog: Catalog): Passage[] {
  const { kind, action, message } = question;
  const fields = kind === "choice" ? presented(question) : [];
  const asked = catalog.actions.has(action ?? "") ? [] : [{ label: "Question", text: message }];
  const texts = kind === "choice" ? wordsOfOptions(question, catalog) : [...asked, ...inputsOf(question)];
  const isCut =
    fields.some(({ text }) => text.length > MAX_FIELD_SHOWN) || texts.some(({ text }) => text.length > MAX_TEXT_SHOWN);
  return isCut ? [...fields, ...texts].filter(({ text }) => text) : [];
}
