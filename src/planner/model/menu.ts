/** The part of the lexicon that bears on a request, short enough for a local model. */

import type { JsonObject } from "../../common/json.js";
import { oneLine } from "../../common/words.js";
import { vocabularyOf } from "../../language/notation.js";
import { says } from "../../language/patterns.js";
import { tokenize } from "../../language/tokens.js";
import { isGlue } from "../../language/words.js";
import type { ItemKind } from "../../workflow/catalog/wording.js";
import { AGENT_ACTION } from "../../workflow/format/agent-task.js";
import { namingOf } from "../check/privacy.js";
import type { Lexicon, Source, Verb } from "../lexicon.js";
import type { Tool } from "../types.js";
import { inputsOf } from "./params.js";

type Offer = { under: string; line: string; score: number; kind?: ItemKind };

function aboutOf(entry: Source | Verb, { templates }: Lexicon): string {
  const about = entry.of?.description ?? templates.find(({ name }) => name === entry.uses)?.description ?? "";
  return oneLine(about.replace(/(?<=\.) .*|,? (?:in |of )?up to [\d,]+| \(.*\)/g, "").replace(/\.$/, ""), 100);
}

function lineOf(entry: Source | Verb, lexicon: Lexicon): string {
  const inputs = Object.entries(inputsOf(entry)).map(([name, { type = "", cases, isField }]) => {
    const values = type === "minutes" ? [] : Object.values(cases ?? {}).map((value) => [value].flat().join(", "));
    const hint = isField
      ? "field"
      : [...new Set(values)].join("|") || (/minutes|days|day|moment|address/.test(type) ? type : "");
    return hint && !name.startsWith(hint) ? `${name}=${hint}` : name;
  });
  if ("gives" in entry) return `${entry.name}(${inputs.join(", ")}) -> ${entry.gives.noun}: ${aboutOf(entry, lexicon)}`;
  const carried = [
    ...(entry.carries && !entry.inputs?.[entry.carries]?.type ? ["text"] : []),
    ...(entry.cells ? ["show", "<column>"] : []),
  ];
  const about = entry.recipe || entry.derives ? aboutOf(entry, lexicon) : entry.title.replace(/ \{\w+\}/, "");
  const also = entry.also ? ` and ${lexicon.verb(entry.also)?.title}` : "";
  return `${entry.name}(${[...inputs, ...carried].join(", ")})${entry.takes ? ` on ${entry.takes.noun}` : ""}: ${about}${also}`;
}

function fieldsOf({ fields, openAt }: ItemKind): string {
  const named = Object.entries(fields).map(([name, { type }]) => (type === "text" ? name : `${name}:${type}`));
  return [...named, ...(openAt === undefined ? [] : ["<any column or key>"])].join(" ");
}

/** `words` are the request's, and for an edit the workflow's too. `room` is in characters. */
export function menuFor(words: string, lexicon: Lexicon, tools: Tool[], room: number): JsonObject {
  const tokens = lexicon.read(words);
  const said = new Set(tokens.flatMap((token) => (isGlue(token) ? [] : token.verbs)));
  const shared = (text: string): number =>
    new Set(tokenize(text.replace(/[._/-]/g, " ")).flatMap(({ nouns }) => nouns.find((noun) => said.has(noun)) ?? []))
      .size;
  const named = lexicon.sources.filter(
    (source) => namingOf(source, tokens, lexicon).length > 0 || words.includes(source.uses),
  );
  const offers = [...lexicon.sources, ...lexicon.verbs.filter(({ uses }) => uses !== AGENT_ACTION)].map(
    (entry): Offer => {
      const line = lineOf(entry, lexicon);
      const isSaid = Boolean(entry.said && says(tokens, entry.said));
      const score =
        3 * Number(isSaid) +
        shared(`${entry.name} ${aboutOf(entry, lexicon)}`) +
        Math.min(shared(vocabularyOf(entry.said || "a").join(" ")), 2) / 2;
      if ("gives" in entry) {
        const bonus = named.includes(entry)
          ? (entry.said ? 3 : 5) + 3 * Number(says(tokens, entry.gives.said))
          : named.length === 0 && entry.gives.described
            ? 3
            : -1;
        return { under: entry.recipe ? "recipes" : `${entry.role}s`, line, score: score + bonus, kind: entry.gives };
      }
      const fits = !entry.takes || named.length === 0 || named.some(({ gives }) => gives.noun === entry.takes?.noun);
      const isMessage = entry.reaches && entry.reaches.who !== "address";
      // People paraphrase, so whatever could work on their items is offered while there is room.
      const bonus = isMessage ? 20 : entry.recipe || !fits ? -1 : entry.takes || entry.derives ? 2.5 : 1.5;
      return { under: entry.recipe ? "recipes" : entry.derives ? "derives" : "actions", line, score: score + bonus };
    },
  );
  for (const { server, tool, description = "", input } of tools) {
    const needed = [input?.required].flat();
    const inputs = Object.keys(input?.properties ?? {})
      .slice(0, 12)
      .map((name) => (needed.includes(name) ? `${name}!` : name));
    const score = 8 * shared(server) + 2 * shared(`${tool} ${description}`) + 1;
    offers.push({
      under: "actions",
      line: oneLine(`${server}/${tool}(${inputs.join(", ")}): ${oneLine(description, 100)}`, 300),
      score,
    });
  }
  let menu: Record<string, string[]> = {};
  for (const { under, line, kind } of offers.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score)) {
    const fields = kind && under !== "recipes" ? [`${kind.noun}: ${fieldsOf(kind)}`] : [];
    const next = {
      ...menu,
      [under]: [...(menu[under] ?? []), line],
      fields: [...new Set([...(menu.fields ?? []), ...fields])],
    };
    if (JSON.stringify(next).length <= room) menu = next;
  }
  return menu;
}
