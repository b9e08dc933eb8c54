import { asText, isNested, isObject, type Json } from "../../common/json.js";
import { redact } from "../../common/redact.js";
import { clip, count, humanize, oneLine } from "../../common/words.js";

const MAX_LINES = 20;
const MAX_TEXT = 3000;
const HEADLINES = ["title", "subject", "text", "message"];

function fieldLines(value: Json, name: string): string[] {
  if (!isNested(value))
    return value === null || value === "" ? [] : [`${name}${name && ": "}${oneLine(asText(value), 300)}`];
  if (Array.isArray(value) && value.every((entry) => entry !== null && !isNested(entry)))
    return fieldLines(value.join(", "), name);
  return Object.entries(value).flatMap(([key, entry]) =>
    fieldLines(entry, `${name} ${Array.isArray(value) ? Number(key) + 1 : humanize(key)}`.trim()),
  );
}

/** Any payload as a few readable lines: its own words first, then its other fields, without credentials. */
export function summarize(payload: Json): string {
  const safe = redact(payload);
  if (typeof safe === "string") return clip(safe.trim(), MAX_TEXT);
  const entries = isObject(safe) ? Object.entries(safe) : [];
  const isHeadline = ([key, value]: [string, Json]): boolean => HEADLINES.includes(key) && typeof value === "string";
  const headlines = entries.filter(isHeadline).map(([, text]) => clip(asText(text).trim(), MAX_TEXT));
  const fields = fieldLines(
    isObject(safe) ? Object.fromEntries(entries.filter((entry) => !isHeadline(entry))) : safe,
    "",
  );
  const more = fields.length > MAX_LINES ? [`…and ${count(fields.length - MAX_LINES, "more field")}`] : [];
  return [...headlines, ...fields.slice(0, MAX_LINES), ...more].filter(Boolean).join("\n") || "(no content)";
}
