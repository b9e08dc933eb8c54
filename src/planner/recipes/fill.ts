import { asText, isEmpty, isObject, type Json, type JsonObject } from "../../common/json.js";
import { capitalize, uncapitalize } from "../../common/words.js";
import { inert } from "../tree.js";

const WHOLE = /^\$\{(\w+)\}$/;
const INLINE = /\$\{(\w+)\}/g;

/**
 * Puts a recipe's params into its steps.
 * - `${name}` alone is that value, and is left out when there is none. Within text it is text, and `${Name}` has a capital.
 * - An object with `$if: name` is kept only when that has a value, and `$first: [a, b]` is the first that is kept.
 * - `$joined: [a, b]` is one `$template`, made of those that are kept.
 * - Within a `$template`, a value's braces never open a reference.
 * Values are never searched for more placeholders.
 */
export function fill(shape: Json, values: JsonObject): Json | undefined {
  const text = (name: string): string =>
    name in values ? asText(values[name]) : capitalize(asText(values[uncapitalize(name)]));
  if (typeof shape === "string") {
    const [, whole] = WHOLE.exec(shape) ?? [];
    return whole ? values[whole] : shape.replace(INLINE, (_placeholder, name: string) => text(name));
  }
  if (Array.isArray(shape)) return shape.map((entry) => fill(entry, values)).filter((entry) => entry !== undefined);
  if (!isObject(shape)) return shape;

  const { $if, $first, $joined, ...fields } = shape;
  if ($if && isEmpty(values[asText($if)])) return undefined;
  if (Array.isArray($first)) return $first.map((entry) => fill(entry, values)).find((entry) => entry !== undefined);
  if (Array.isArray($joined)) {
    const parts = $joined.map((entry) => fill(entry, values)).filter(isObject);
    return { $template: parts.map(({ $template }) => asText($template)).join(" ") };
  }
  const filled = Object.entries(fields).map(([key, value]) => [
    key,
    key === "$template"
      ? asText(value).replace(INLINE, (_placeholder, name: string) => inert(text(name)))
      : fill(value, values),
  ]);
  return Object.fromEntries(filled.filter(([, value]) => value !== undefined));
}
