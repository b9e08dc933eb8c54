import { asText, type Json, type JsonObject } from "../../common/json.js";
import { matchAt } from "../../language/patterns.js";
import type { Scan } from "../../language/scan.js";
import { readerOf } from "../../language/values/index.js";
import { listOf } from "../../language/values/lists.js";
import type { InputWording } from "../../workflow/catalog/wording.js";

export function combined(values: Json[], { many }: InputWording): Json | undefined {
  const distinct = [...new Set(values)];
  if (many === "joined" && distinct.length > 0) return distinct.map(asText).join(", ");
  return many === "list" || (many === "each" && distinct.length > 1) ? distinct : distinct[0];
}

function takeValues(scan: Scan, input: InputWording, text: string): Json[] {
  const { type, said, cases = {}, many, never } = input;
  const any = type && readerOf(type, text);
  const read: typeof any =
    any && never ? (tokens, at) => any(tokens, at).filter(({ end }) => matchAt(never, tokens, at)?.end !== end) : any;
  const values: Json[] = [];
  for (const source of read ? [said ?? []].flat() : []) {
    const found = many && read ? scan.takeAll(source, listOf(read)) : [scan.take(source, read)];
    // Several values in one pattern are the parts of one name: "clean" and "fridge" in "clean the fridge".
    values.push(
      ...found.flatMap((match) =>
        many
          ? (match?.values.flat() ?? [])
          : match
            ? match.values.length > 1
              ? match.values.join(" the ")
              : match.values
            : [],
      ),
    );
    if (values.length > 0) return values;
  }
  for (const [source, value] of Object.entries(cases)) {
    if (scan.takeAll(source).length > 0) values.push(...(many === "list" ? [value].flat() : [value]));
    if (values.length > 0 && !many) break;
  }
  return values;
}

export function isSkipped({ skipIf }: InputWording, params: JsonObject): boolean {
  return Object.entries(skipIf ?? {}).some(([name, value]) => params[name] === value);
}

/** Takes the inputs that these words give, in the order in which they are declared. */
export function takeInputs(scan: Scan, inputs: Record<string, InputWording> = {}, text: string): JsonObject {
  const params: JsonObject = {};
  for (const [name, input] of Object.entries(inputs)) {
    const values = isSkipped(input, params) ? [] : takeValues(scan, input, text);
    if (values.length > 0) params[name] = combined(values, input) ?? null;
  }
  return params;
}

/** One set of params for each value of the inputs that take one at a time. */
export function fannedOut(params: JsonObject, inputs: Record<string, InputWording> = {}): JsonObject[] {
  return Object.entries(inputs).reduce(
    (all, [name, { many }]) => {
      const values = params[name];
      return many === "each" && Array.isArray(values)
        ? all.flatMap((one) => values.map((value) => ({ ...one, [name]: value })))
        : all;
    },
    [params],
  );
}
