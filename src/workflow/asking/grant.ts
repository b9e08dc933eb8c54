import { DAY } from "../../common/duration.js";
import { contentHash, isObject, type Json, type JsonObject, mapValues } from "../../common/json.js";
import { outlineOf } from "../analysis/outline.js";
import type { ActionTraits, FieldRole } from "../catalog/action.js";
import type { CatalogAction } from "../catalog/index.js";
import { withFirstIds } from "../editing/renaming.js";
import { type Definition, firstIdOf } from "../format/definition.js";

export const GRANT_DAYS = 30;
export const GRANT_MS = GRANT_DAYS * DAY;

/** What "Always allow this" would cover. */
export interface GrantOffer {
  key: string;
  fingerprint: string;
  /** "file a Linear ticket in ENG" */
  wording: string;
}

/** Changes whenever the step does, but not when it only moves or is renamed. Undefined when there is no such step. */
export function fingerprintOf(definition: Definition, stepId: string): string | undefined {
  const node = outlineOf(withFirstIds(definition)).byId.get(firstIdOf(definition, stepId));
  if (!node) return undefined;
  const { at: _at, depth: _depth, earlier: _earlier, ...written } = node;
  return contentHash([written, definition.approval === "strict_confirm"]);
}

/** Whether the step behind a fingerprint is still there as it was, under whatever name. */
export function hasFingerprint(definition: Definition, fingerprint: string): boolean {
  return outlineOf(definition).all.some(({ id }) => fingerprintOf(definition, id) === fingerprint);
}

function withoutContent(value: Json, role: FieldRole, roleOf: NonNullable<ActionTraits["destinationsWithin"]>): Json {
  if (role === "destination") return value;
  if (Array.isArray(value)) return value.map((entry) => withoutContent(entry, role, roleOf)).filter(Boolean);
  if (!isObject(value)) return null;
  const fields = Object.entries(mapValues(value, (child, field) => withoutContent(child, roleOf(field), roleOf)));
  const kept = fields.filter(([, child]) => child !== null);
  return kept.length > 0 ? Object.fromEntries(kept) : null;
}

/** The part of an input that says where a write goes, or which tool makes it. */
export function destinationOf(action: CatalogAction, input: JsonObject): JsonObject {
  const { destinations = [], destinationsWithin, literalInputs = [], serverInput, finds } = action;
  const names = [...destinations, ...literalInputs, ...Object.keys(finds), serverInput];
  const chosen = Object.fromEntries(Object.entries(input).filter(([name]) => names.includes(name)));
  return mapValues(chosen, (value, name) =>
    destinationsWithin && destinations.includes(name) && isObject(value)
      ? withoutContent(value, "group", destinationsWithin)
      : value,
  );
}
