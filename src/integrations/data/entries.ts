import { z } from "zod";
import { asText, isObject, type Json } from "../../common/json.js";
import { humanize, oneLine } from "../../common/words.js";
import { meantWithin, readWithin, splitPath } from "../../workflow/values/values.js";

const MAX_ENTRIES = 10_000;
const MAX_CELL = 300;

/** Also takes the whole output of a listing step. */
export const entriesInput = z.preprocess(
  (value) => (isObject(value) && value.items) || value,
  z.array(z.custom<Json>()).max(MAX_ENTRIES),
);

export const pathInput = z.string().trim().min(1).max(300);

export function fieldOf(entry: Json, path: string): Json {
  return readWithin(entry, path) ?? null;
}

/** For sums and orders, which go by what a sheet's cell stands for. */
export function meaningIn(entry: Json, path: string): Json {
  return meantWithin(entry, path) ?? fieldOf(entry, path);
}

export function fieldName(path: string): string {
  return humanize(splitPath(path).at(-1) ?? path);
}

export function cellText(value: Json): string {
  return oneLine(Array.isArray(value) ? value.map(asText).join(", ") : asText(value), MAX_CELL);
}
