import { closest, distance } from "fastest-levenshtein";
import type { z } from "zod";
import type { Issue } from "./errors.js";
import { asText, isObject, type Json } from "./json.js";
import { foldKey } from "./keys.js";
import { clip, count, listOf, quote } from "./words.js";

const TYPE_WORDS: Record<string, string> = {
  string: "text",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list",
  object: "an object",
  record: "an object",
};

export function joinPath(at: string, keys: readonly PropertyKey[]): string {
  return keys.reduce<string>((path, key) => {
    if (typeof key === "number") return `${path}[${key}]`;
    return `${path}${path && "."}${clip(String(key), 80)}`;
  }, at);
}

/** The known name that this one is likely a slip for. */
export function nearest(name: string, known: readonly string[]): string | undefined {
  const [typed, folded] = [foldKey(name.slice(0, 100)), known.map(foldKey)];
  const near = known.length > 0 ? closest(typed, folded) : undefined;
  const isClose = near !== undefined && distance(typed, near) <= Math.max(2, near.length / 4);
  return isClose ? known[folded.indexOf(near)] : undefined;
}

/** Ends a message about an unknown name with the likely meaning, or else with the names that exist. */
export function suggest(name: string, known: readonly string[]): string {
  const [typed, near] = [name.toLowerCase(), nearest(name, known)];
  if (near !== undefined) return ` Did you mean ${near}?`;
  const family = known.filter((candidate) => candidate.startsWith(`${typed.split(".")[0]}.`));
  const offered = family.length > 0 ? family : known;
  return offered.length > 0 && offered.length <= 12 ? ` Use ${listOf(offered, "or")}.` : "";
}

function bound(origin: string, limit: number | bigint): string {
  if (origin === "string") return count(Number(limit), "character");
  return origin === "array" ? count(Number(limit), "entry", "entries") : limit.toLocaleString("en-US");
}

function notOneOf(given: Json | undefined, allowed: readonly unknown[]): string {
  const names = allowed.map(String);
  if (given === undefined) return `This field is required. Use ${listOf(names, "or")}.`;
  return `${quote(asText(given), 60)} is not known here.${suggest(asText(given), names)}`;
}

function explain(issue: z.core.$ZodIssue): string {
  const given = issue.input as Json | undefined;
  switch (issue.code) {
    case "invalid_type":
      return given === undefined
        ? "This field is required."
        : `This must be ${TYPE_WORDS[issue.expected] ?? issue.expected}.`;
    case "invalid_value":
      return notOneOf(given, issue.values);
    case "invalid_union":
      if (!issue.discriminator || !isObject(given) || !("options" in issue)) return issue.message;
      return notOneOf(given[issue.discriminator], issue.options ?? []);
    case "too_big":
      return `At most ${bound(issue.origin, issue.maximum)}.`;
    case "too_small":
      return `At least ${bound(issue.origin, issue.minimum)}.`;
    default:
      return issue.message;
  }
}

function toIssues(error: z.ZodError, at = ""): Issue[] {
  return error.issues.flatMap((issue) =>
    issue.code === "unrecognized_keys"
      ? issue.keys.map((key) => ({
          path: joinPath(at, [...issue.path, key]),
          message: `There is no field called ${quote(key, 60)}. Check its spelling, or remove it.`,
        }))
      : [{ path: joinPath(at, issue.path), message: explain(issue) }],
  );
}

export function check<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  at = "",
): { value: Value; issues?: undefined } | { issues: Issue[] } {
  const result = schema.safeParse(value, { reportInput: true });
  return result.success ? { value: result.data } : { issues: toIssues(result.error, at) };
}

export function describeIssues(issues: Issue[]): string {
  return issues.map(({ path, message }) => (path ? `${path}: ${message}` : message)).join(" ");
}
