import { isDeeperThan, isObject, type Json, MAX_JSON_DEPTH } from "../../common/json.js";
import { check } from "../../common/schema-issues.js";
import { outlineOf } from "../analysis/outline.js";
import { placesIn } from "../analysis/places.js";
import type { Catalog } from "../catalog/index.js";
import { type Definition, definitionSchema, MAX_STEPS } from "../format/definition.js";
import type { Findings } from "./findings.js";
import { findImpossible } from "./impossible.js";
import { checkIntegrations } from "./integrations.js";
import { findMisfits } from "./misfits.js";
import { findOldNames } from "./old-names.js";
import { checkReferences } from "./references.js";
import { findUnsampled } from "./samples.js";
import { findSlips } from "./slips.js";
import { checkStructure } from "./structure.js";
import { checkTrigger } from "./trigger.js";

export interface Validation extends Findings {
  /** Present when there are no errors. */
  definition?: Definition;
}

const MAX_ERRORS = 100;

function refuse(path: string, message: string): Validation {
  return { errors: [{ path, message }], warnings: [] };
}

function countSteps(steps: unknown): number {
  if (!Array.isArray(steps)) return 0;
  const within = (step: unknown): number =>
    isObject(step) ? countSteps(step.then) + countSteps(step.else) + countSteps(step.steps) : 0;
  return steps.reduce((total: number, step) => total + 1 + within(step), 0);
}

/**
 * The one validation behind every way of saving. It knows nothing of who will run the workflow.
 * `samples` are what its webhook has received, or what it was tested on.
 */
export function validate(raw: unknown, catalog: Catalog, toolServers: string[] = [], samples: Json[] = []): Validation {
  if (!isObject(raw)) return refuse("", "A workflow is one object with workflow_id, name, trigger and steps.");
  if (isDeeperThan(raw, MAX_JSON_DEPTH)) return refuse("", `Values can nest ${MAX_JSON_DEPTH} deep.`);
  if (countSteps(raw.steps) > MAX_STEPS) return refuse("steps", `A workflow can have up to ${MAX_STEPS} steps.`);

  const plain = typeof raw.status === "string" ? { ...raw, status: raw.status.trim().toLowerCase() } : raw;
  const shape = check(definitionSchema, plain);
  if (shape.issues) return { errors: shape.issues.slice(0, MAX_ERRORS), warnings: [] };

  const definition = shape.value;
  const outline = outlineOf(definition);
  const stepIds = [...outline.byId.keys()];
  const findings = [checkTrigger(definition, stepIds, catalog), ...checkIntegrations(definition, catalog, toolServers)];
  const errors = [
    ...findings.flatMap((found) => found.errors),
    ...outline.all.flatMap((node) => [...checkStructure(node, definition), ...checkReferences(node, stepIds)]),
  ].slice(0, MAX_ERRORS);
  const warnings = findings.flatMap((found) => found.warnings);
  if (errors.length > 0) return { errors, warnings };
  const places = placesIn(definition, catalog);
  return {
    definition,
    errors,
    warnings: [
      ...warnings,
      ...findMisfits(definition, catalog).slice(0, MAX_ERRORS),
      ...findImpossible(places, samples).slice(0, MAX_ERRORS),
      ...findUnsampled(places, samples).slice(0, MAX_ERRORS),
      ...findOldNames(definition).slice(0, MAX_ERRORS),
      ...findSlips(definition).slice(0, MAX_ERRORS),
    ],
  };
}
