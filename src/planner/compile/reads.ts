/** Compiles reads, which become the nearest items. */

import { asText, type Json, type JsonObject } from "../../common/json.js";
import { listOf } from "../../common/words.js";
import type { Source } from "../lexicon.js";
import { inert, type Read } from "../tree.js";
import type { Items, Scope } from "./scope.js";

export const OWNER = "errand.notify_owner";

export function nonBlank(params: JsonObject): JsonObject {
  return Object.fromEntries(Object.entries(params).filter(([, value]) => value !== null && value !== ""));
}

export function sourceParams({ fixed }: Source, params: JsonObject): JsonObject {
  return nonBlank({ ...fixed, ...params });
}

export function itemsFrom(sources: Source[], id: string, ids: string[], params: JsonObject[]): Items {
  const [{ gives, single, heading }] = sources as [Source];
  const isMixed = sources.some((source) => source.gives !== gives);
  const named = (typeof heading === "function" ? heading(params[0] ?? {}) : heading)?.replace(
    /\{(\w+)\}/,
    (_whole, name: string) => inert(listOf([...new Set(params.map((each) => asText(each[name])))])),
  );
  return {
    kind: gives,
    path: id,
    many: !single,
    reads: ids,
    ...(named && { heading: isMixed ? "What changed:" : named }),
  };
}

export function compileReads(reads: Read[], scope: Scope): JsonObject[] {
  const sources = reads.flatMap(({ source }) => scope.lexicon.source(source) ?? []);
  const steps = sources.map((source, at) => ({
    id: scope.newId(source.gives.plural),
    action: source.uses,
    params: sourceParams(source, reads[at]?.params ?? {}),
  }));
  const [first, another] = steps;
  if (!first) return [];
  const merge = another && {
    id: scope.newId("all"),
    action: "data.merge_lists",
    params: { lists: steps.map(({ id }) => ({ $ref: `${id}.items` })) },
  };
  scope.items = itemsFrom(
    sources,
    (merge ?? first).id,
    steps.map(({ id }) => id),
    steps.map(({ params }) => params),
  );
  scope.result = undefined;
  return merge ? [...steps, merge] : steps;
}

/** The list as later steps take it. */
export function listRef({ path }: Items): Json {
  return { $ref: path.includes(".") ? path : `${path}.items` };
}

export function cutShort({ items, newId }: Scope): JsonObject[] {
  if (!items?.many || !items.reads?.length) return [];
  const any = items.reads.map((id) => ({ left: { $ref: `${id}.more` }, op: "eq", right: true }));
  const text = "There was too much to read, so some of it was left out.";
  return [
    {
      id: newId("cut_short"),
      if: any.length > 1 ? { any } : (any[0] as Json),
      then: [{ id: newId("warn"), action: OWNER, params: { text } }],
    },
  ];
}
