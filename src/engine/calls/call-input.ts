import { z } from "zod";
import { ActionError } from "../../common/errors.js";
import { asText, isNested, type Json, type JsonObject, mapValues } from "../../common/json.js";
import { LongNumber } from "../../common/long-numbers.js";
import { withoutWholeText } from "../../common/long-text.js";
import { check, describeIssues } from "../../common/schema-issues.js";
import { humanize } from "../../common/words.js";
import type { WrittenCall } from "../../workflow/analysis/calls.js";
import type { CatalogAction } from "../../workflow/catalog/index.js";
import type { Item } from "../../workflow/item.js";
import { isBlank } from "../../workflow/validation/params.js";
import { shownMoment } from "../../workflow/values/run-values.js";
import { type Roots, readPath, resolveValue, TextBudget } from "../../workflow/values/values.js";

/** The exact input of a call: its params resolved, and what they leave out taken from the item. */
export function resolveInput(
  call: WrittenCall,
  action: CatalogAction,
  roots: Roots,
  item: Item | undefined,
): JsonObject {
  const budget = new TextBudget();
  const inOwnZone = (path: string, found: Json): Json =>
    shownMoment(path, found, asText(readPath("run.timezone", roots) ?? "UTC"));
  const input = mapValues(call.params ?? {}, (value, name) => {
    const harmless = action.escapes?.[name];
    const isProse = Boolean(harmless || action.onlyTellsOwner || action.editable?.includes(name));
    const showMoment = isProse ? inOwnZone : undefined;
    if (!call.byModel) return resolveValue(value, roots, { escape: harmless, budget, isProse, showMoment });
    return harmless && value !== null ? harmless(asText(value)) : value;
  });
  for (const [name, take] of Object.entries(item ? (action.fromItem ?? {}) : {})) {
    const value = item && isBlank(call.params?.[name]) ? take?.(item) : undefined;
    if (value !== undefined && value !== null) input[name] = action.escapes?.[name]?.(asText(value)) ?? value;
  }
  return action.integration.takesWholeText ? input : withoutWholeText(input);
}

function hasLongNumber(value: Json): boolean {
  return value instanceof LongNumber || (isNested(value) && Object.values(value).some(hasLongNumber));
}

export function parseInput(action: CatalogAction, input: JsonObject): JsonObject {
  const given = action.openInput
    ? input
    : Object.fromEntries(Object.entries(input).filter(([, value]) => value !== null));
  let parsed = check(action.input, given);
  // An input that takes only text or plain numbers can still take a long number, as its digits.
  if (parsed.issues && hasLongNumber(given)) parsed = check(action.input, JSON.parse(JSON.stringify(given)));
  if (parsed.issues)
    throw new ActionError("refused", `${action.name} can't use its input. ${describeIssues(parsed.issues)}`);
  return parsed.value as JsonObject;
}

/** Stands in for the output of a write that a dry run only previewed, so that later steps can still be shown. */
export function previewOutput(action: CatalogAction): JsonObject {
  const shape: Record<string, unknown> = action.output instanceof z.ZodObject ? action.output.shape : {};
  return mapValues(shape, (_field, name) => `(the new ${humanize(name)})`);
}
