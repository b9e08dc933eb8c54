/** Finds a value in someone else's JSON by what a person calls it. */

import { isNested, type Json } from "../../common/json.js";

const MAX_PATHS = 20_000;
const MAX_DEPTH = 12;

/** The dotted path of every plain value, the shallowest first. A name that is not one word is in `["…"]`. */
export function pathsOf(sample: Json): string[] {
  const paths: string[] = [];
  const queue: [Json, string, number][] = [[sample, "", 0]];
  for (const [value, path, depth] of queue) {
    if (!isNested(value)) paths.push(path);
    else if (depth < MAX_DEPTH)
      for (const [key, inner] of Object.entries(value).slice(0, Math.max(MAX_PATHS - queue.length, 0)))
        queue.push([inner, /^[\w-]+$/.test(key) ? `${path}${path && "."}${key}` : `${path}["${key}"]`, depth + 1]);
  }
  return paths;
}

function wordsIn(name: string): string[] {
  return (
    name
      .replace(/(?<=[a-z])(?=[A-Z])/g, " ")
      .toLowerCase()
      .match(/[\p{L}\d]+/gu) ?? []
  );
}

/** The paths that fit a name best: those that spell it, else end in it as whole keys, else hold all its words. */
export function pathsCalled(name: string, paths: string[]): string[] {
  const wanted = wordsIn(name);
  const spells = (path: string): boolean => wordsIn(path).join("") === wanted.join("");
  const ways = [
    spells,
    (path: string) => path.split(/[.[]/).some((_, at, keys) => spells(keys.slice(at).join(" "))),
    (path: string) => wanted.length > 0 && wanted.every((word) => wordsIn(path).includes(word)),
  ];
  return ways.map((fits) => paths.filter(fits)).find(({ length }) => length > 0) ?? [];
}
