import { type Issue, messageOf, Refusal } from "../../common/errors.js";
import { isDeeperThan, type Json, MAX_JSON_DEPTH } from "../../common/json.js";
import { readJson } from "../../common/long-numbers.js";
import { readDocument } from "../../workflow/format/document.js";

export const MAX_BODY_BYTES = 1024 * 1024;

/** An empty body gives undefined. */
export function parseJson(text: string): Json | undefined {
  if (!text.trim()) return undefined;
  let value: Json;
  try {
    value = readJson(text);
  } catch (error) {
    throw new Refusal("invalid", `The body is not valid JSON: ${messageOf(error)}.`);
  }
  if (isDeeperThan(value, MAX_JSON_DEPTH))
    throw new Refusal("invalid", `A body can nest ${MAX_JSON_DEPTH} levels deep.`);
  return value;
}

export interface Body {
  value: Json | undefined;
  warnings: Issue[];
}

/** `curl --data-binary @file` labels any file as a form, so an unlabelled body goes by how it starts. */
export function parseJsonOrYaml(text: string, type: string): Body {
  const isYaml = /yaml/i.test(type) || !(/json/i.test(type) || /^\s*[{[]/.test(text));
  if (!isYaml) return { value: parseJson(text), warnings: [] };
  const { value, errors, warnings } = readDocument(text);
  if (errors.length === 0) return { value, warnings: warnings.map(({ path, message }) => ({ path, message })) };
  const issues = errors.map(({ path, line, message }) => ({ path, message: `Line ${line}: ${message}` }));
  throw new Refusal("invalid", issues[0]?.message ?? "", issues);
}
