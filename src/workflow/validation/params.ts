import type { z } from "zod";
import type { JsonObject } from "../../common/json.js";
import { check, joinPath, suggest } from "../../common/schema-issues.js";
import { humanize, quote } from "../../common/words.js";
import type { ActionTraits } from "../catalog/action.js";
import { isLiteral } from "../values/values.js";
import type { Findings } from "./findings.js";

type Parameters = Pick<ActionTraits, "name" | "input" | "openInput" | "literalInputs">;

/**
 * `supplied` names the inputs that come from the item when the definition leaves them out.
 * `hints` gives, by input, a reference that could stand there.
 */
export function checkParams(
  params: JsonObject,
  at: string,
  owner: Parameters,
  supplied: string[] = [],
  hints: Record<string, string> = {},
): Findings {
  const findings: Findings = { errors: [], warnings: [] };
  const fields = new Map<string, z.ZodType>(Object.entries(owner.input.shape));

  for (const name of Object.keys(params)) {
    if (name === "$ref" || name === "$template") {
      findings.errors.push({
        path: at,
        message: `${name} can't stand for all of params. Put it under a parameter's name.`,
      });
      continue;
    }
    if (owner.openInput || fields.has(name)) continue;
    const message = `${owner.name} has no parameter ${quote(name, 60)}.${suggest(name, [...fields.keys()])}`;
    findings.errors.push({ path: joinPath(at, [name]), message });
  }

  for (const [name, field] of fields) {
    const value = params[name];
    const path = joinPath(at, [name]);
    if (isBlank(value)) {
      if (supplied.includes(name) || field.safeParse(undefined).success) continue;
      const wanted = field.description ?? `the ${humanize(name)}`;
      const hint = hints[name] ? ` Set ${name} to {"$ref": "${hints[name]}"}.` : "";
      findings.warnings.push({ path, message: `Still missing: ${wanted}.${hint}`, blocks: true });
    } else if (isLiteral(value)) {
      findings.errors.push(...(check(field, value, path).issues ?? []));
    } else if (owner.literalInputs?.includes(name)) {
      findings.errors.push({ path, message: "Write this value out. It cannot come from a reference or a template." });
    }
  }
  return findings;
}

export function isBlank(value: unknown): boolean {
  return value === undefined || value === null || value === "";
}
