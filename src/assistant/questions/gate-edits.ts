import { ActionError, Refusal } from "../../common/errors.js";
import { asText, type JsonObject } from "../../common/json.js";
import { capitalize, humanize, listOf, quote } from "../../common/words.js";
import { parseInput } from "../../engine/calls/call-input.js";
import type { OfferedOption, Question } from "../../workflow/asking/question.js";
import type { Catalog, CatalogAction } from "../../workflow/catalog/index.js";
import type { Field } from "../messages/card.js";

export interface Editable {
  option: OfferedOption;
  action: CatalogAction;
  input: JsonObject;
  names: string[];
}

/** The options whose text a person may change before choosing them. */
export function editablesOf(question: Question, catalog: Catalog): Editable[] {
  const { kind, options, calls, action: name, input } = question;
  return options.flatMap((option) => {
    const approved = kind === "approval" && option.id === "approve" && name && input;
    const call = approved ? { action: name, input } : calls?.find((offered) => offered.option === option.id);
    const action = catalog.actions.get(call?.action ?? "");
    const names = action?.editable?.filter((field) => !action.destinations?.includes(field)) ?? [];
    return call && action && names.length > 0 ? [{ option, action, input: call.input, names }] : [];
  });
}

export function editableAt(question: Question, catalog: Catalog, option: OfferedOption): Editable {
  const editable = editablesOf(question, catalog).find((offered) => offered.option.id === option.id);
  if (!editable) throw new Refusal("invalid", `${quote(option.label)} has no text to edit here.`);
  return editable;
}

function textOf({ action, input }: Editable, name: string): string {
  return asText(input[name] ?? action.standardText?.(input)[name]);
}

/** Emptying a field that has a standard text would only bring that text back. */
function mayBeEmpty({ action, input }: Editable, name: string): boolean {
  return action.input.shape[name]?.safeParse(undefined).success === true && !action.standardText?.(input)[name];
}

export function fieldsOf(editable: Editable, typed: Record<string, string> = {}): Field[] {
  return editable.names.map((name) => ({
    name,
    label: capitalize(humanize(name)),
    value: typed[name] ?? textOf(editable, name),
    multiline: name !== "title" && name !== "subject",
    optional: mayBeEmpty(editable, name),
  }));
}

/** What differs from the input as it was, once the action has agreed to take it. An emptied field is left out. */
export function checkEdits(editable: Editable, values: Record<string, string>): JsonObject | undefined {
  const { action, input, names } = editable;
  const fixed = Object.keys(values).find((name) => !names.includes(name));
  if (fixed !== undefined)
    throw new Refusal("invalid", `${quote(fixed)} can't be edited. You can edit ${listOf(names)}.`);
  const changed = Object.entries(values).filter(([name, value]) => value !== textOf(editable, name));
  const emptied = changed.find(([name, value]) => !value.trim() && !mayBeEmpty(editable, name));
  if (emptied) throw new Refusal("invalid", `The ${humanize(emptied[0])} can't be empty.`);
  const edits = Object.fromEntries(changed.map(([name, value]) => [name, value.trim() ? value : null]));
  try {
    parseInput(action, { ...input, ...edits });
  } catch (error) {
    throw error instanceof ActionError ? new Refusal("invalid", error.message) : error;
  }
  return changed.length > 0 ? edits : undefined;
}
