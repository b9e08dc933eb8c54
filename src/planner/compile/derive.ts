/** Compiles what is worked out from items, which becomes the nearest result. */

import { asText, type JsonObject } from "../../common/json.js";
import { capitalize } from "../../common/words.js";
import { type Derive, inert } from "../tree.js";
import { listRef, nonBlank } from "./reads.js";
import { asValue, type Scope, withPaths } from "./scope.js";

export function compileDerive({ verb: name, params: given }: Derive, scope: Scope): JsonObject[] {
  const { lexicon, items } = scope;
  const verb = lexicon.verb(name);
  const action = lexicon.catalog.actions.get(verb?.uses ?? name);
  const id = scope.newId(name.replace(/^.*\./, "").replace("summarize", "summary"));
  const text = items?.readBy
    ? { $ref: `${items.readBy}.text` }
    : items?.kind.openAt === ""
      ? { $ref: "trigger.summary" }
      : asValue(`{{${items?.path}.${name === "ai.extract" ? `title}}\n{{${items?.path}.` : ""}text}}`);
  const whole = scope.result ? { $ref: `${scope.result.id}.text` } : items && (items.many ? listRef(items) : text);
  const material: JsonObject =
    name === "ai.prompt" ? nonBlank({ text: whole ?? null }) : items?.many ? { items: listRef(items) } : { text };
  const params = { ...material, ...nonBlank(withPaths(given, scope) as JsonObject) };
  if ((verb?.rank ?? 0) < 0 && items) scope.items = { ...items, path: id };
  else {
    const way = { count: "How many", sum: "Total", average: "Average", min: "Lowest", max: "Highest" }[
      asText(given.as)
    ];
    const { noun, plural } = items?.kind ?? {};
    const counted = noun && noun === plural ? `${noun}s` : plural;
    const what = /\{\{@path\.(.*)\}\}/.exec(asText(given.field))?.[1] ?? counted;
    const summed = inert(what ?? "");
    // A column may say it already: "Total", "Order total".
    const label =
      way && summed.toLowerCase().split(" ").includes(way.toLowerCase()) ? capitalize(summed) : `${way} ${summed}`;
    scope.result = {
      id,
      verb,
      ...(Array.isArray(given.fields) && name === "ai.extract" && { fields: given.fields.map(asText) }),
      ...(way && { label: `${label}:${given.group_by ? "\n" : " "}` }),
    };
  }
  return [{ id, action: action?.name ?? name, params }];
}
