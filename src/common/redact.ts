import { asText, isNested, type Json } from "./json.js";
import { LongNumber } from "./long-numbers.js";
import { WHOLE_TEXT } from "./long-text.js";
import { clip, count } from "./words.js";

export const SENSITIVE_KEY = /token|secret|password|authorization|api[\s_.-]*key/i;
const JSON_FIELD = /"([^"\\]{1,200})"\s*:\s*("(?:[^"\\]|\\.)*"?|[\w.+-]+)/g;
export const HIDDEN = "[redacted]";
const MAX_DEPTH = 8;
const MAX_ENTRIES = 100;
const MAX_TEXT = 4000;
const MAX_CHARACTERS = 64_000;

/** A template turns an object into JSON text, and its keys are no less sensitive there. */
function redactText(text: string): string {
  const clipped = clip(text, MAX_TEXT);
  if (!SENSITIVE_KEY.test(clipped)) return clipped;
  return clipped.replace(JSON_FIELD, (field, key: string) =>
    SENSITIVE_KEY.test(key) ? `"${key}":"${HIDDEN}"` : field,
  );
}

/** A value as an error message may quote it. */
export function redactedText(value: Json): string {
  return asText(redact(value));
}

/** The copy of a value that history may show. When nothing had to change, it is the same object. */
export function redact(value: Json): Json {
  let room = MAX_CHARACTERS;

  const visit = (current: Json, depth: number): Json => {
    if (current instanceof LongNumber && current.digits.length > MAX_TEXT) return visit(current.digits, depth);
    const text = current instanceof LongNumber ? current.digits : current;
    room -= typeof text === "string" ? Math.min(text.length, MAX_TEXT) : 8;
    if (typeof current === "string") return redactText(current);
    if (!isNested(current)) return current;
    if (depth === MAX_DEPTH) return "[nested too deep to show]";

    const keys = Object.keys(current);
    const shown: [string, Json][] = [];
    let changed = false;
    for (const key of keys) {
      if (key === WHOLE_TEXT) {
        changed = true;
        continue;
      }
      if (shown.length === MAX_ENTRIES || room <= 0) {
        shown.push(["…", `[${count(keys.length - shown.length, "more entry", "more entries")}]`]);
        changed = true;
        break;
      }
      const entry = (current as Record<string, Json>)[key] ?? null;
      const copy = SENSITIVE_KEY.test(key) ? HIDDEN : visit(entry, depth + 1);
      const name = clip(key, 200);
      room -= name.length;
      changed ||= copy !== entry || name !== key;
      shown.push([name, copy]);
    }
    if (!changed) return current;
    return Array.isArray(current) ? shown.map(([, entry]) => entry) : Object.fromEntries(shown);
  };

  return visit(value, 0);
}
