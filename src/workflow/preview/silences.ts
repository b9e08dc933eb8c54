import { canonical, isObject } from "../../common/json.js";
import { outlineOf } from "../analysis/outline.js";
import type { Catalog } from "../catalog/index.js";
import { type Definition, definitionSchema } from "../format/definition.js";
import { previewOf } from "./index.js";

type Fields = Record<string, unknown>;
type Sides = [before: Fields, after: Fields];

/** The changed fields that a preview does not speak of, found by putting each back and seeing that it reads the same. */
export interface Silences {
  inTrigger(): Sides;
  inStep(id: string): Sides;
}

/** Each takes a preview. Past this many, a field is listed whether or not the preview shows it too. */
const MAX_TRIALS = 100;
const IDENTIFYING = ["type", "source", "action", "id", "name", "category", "op", "$ref", "$template"];
const NESTED = ["then", "else", "steps"];

function keysOf(at: string): string[] {
  return at.match(/\w+/g) ?? [];
}

function valueAt(holder: unknown, keys: string[]): unknown {
  return keys.reduce((found, key) => (found as Fields | undefined)?.[key], holder);
}

function withValue(holder: unknown, [key, ...rest]: string[], value: unknown): unknown {
  if (key === undefined) return value;
  const inner = withValue(valueAt(holder, [key]), rest, value);
  if (Array.isArray(holder)) return holder.map((entry, index) => (index === Number(key) ? inner : entry));
  return Object.fromEntries(
    Object.entries({ ...(holder as Fields), [key]: inner }).filter(([, kept]) => kept !== undefined),
  );
}

function isLikeForLike(old: unknown, next: unknown): boolean {
  if (Array.isArray(old) && Array.isArray(next)) return old.length === next.length;
  return isObject(old) && isObject(next) && IDENTIFYING.every((key) => old[key] === next[key]);
}

export function silencesBetween(before: Definition, after: Definition, catalog: Catalog): Silences {
  const read = (definition: Definition): string => JSON.stringify(previewOf(definition, catalog));
  let reading: string | undefined;
  let trials = 0;

  function isSilent(keys: string[], old: unknown): boolean {
    reading ??= read(after);
    if (trials++ >= MAX_TRIALS) return true;
    // A field that cannot be put back alone is part of a larger change, which the preview shows.
    const { data } = definitionSchema.safeParse(withValue(after, keys, old));
    return data !== undefined && read(data) === reading;
  }

  function among(old: Fields, keys: string[], skipped: string[] = []): Sides {
    const next = (valueAt(after, keys) ?? {}) as Fields;
    const sides: Sides = [{}, {}];
    for (const key of Object.keys({ ...old, ...next })) {
      const [was, is, at] = [old[key], next[key], [...keys, key]];
      if (skipped.includes(key) || canonical(was) === canonical(is)) continue;
      const name = Array.isArray(next) ? `entry ${Number(key) + 1}` : key;
      if (isSilent(at, was)) [sides[0][name], sides[1][name]] = [was, is];
      else if (isLikeForLike(was, is)) [sides[0][name], sides[1][name]] = among(was as Fields, at);
    }
    return sides;
  }

  return {
    inTrigger() {
      if (isLikeForLike(before.trigger, after.trigger)) return among(before.trigger, ["trigger"]);
      const [old, next]: Sides = [before.trigger, after.trigger];
      return [
        { missed: old.missed, allow_ips: old.allow_ips },
        { missed: next.missed, allow_ips: next.allow_ips },
      ];
    },
    inStep(id) {
      const [was, is] = [before, after].map((definition) => outlineOf(definition).byId.get(id));
      if (!was || !is || was.kind !== is.kind) return [{}, {}];
      const [old, next] = [valueAt(before, keysOf(was.at)), valueAt(after, keysOf(is.at))] as Sides;
      // Another action's inputs are not comparable, and its sentence is new.
      return among(
        isLikeForLike(old, next) ? old : { ...old, action: next.action, params: next.params },
        keysOf(is.at),
        NESTED,
      );
    },
  };
}
