/** "When an issue is reopened or closed": two events with the same steps are a chore each. */

import { find, matchAt, says } from "../../../../language/patterns.js";
import type { Token } from "../../../../language/tokens.js";
import type { Source } from "../../../lexicon.js";
import { nodesOf } from "../../../tree.js";
import type { PhraseReader } from "../phrase.js";

function isNamedBy({ role, said, unless }: Source, ...words: Token[]): boolean {
  return role === "event" && said !== undefined && says(words, said) && !(unless && says(words, unless));
}

export const readEitherEvent: PhraseReader = (tokens, { lexicon }) => {
  const pair = find("?($be|get~) <word> or [is|gets|has] (change requested, <word>)", tokens);
  const or = tokens.findIndex(({ word }, at) => word === "or" && pair !== undefined && at > pair.start);
  const [first, second] = [tokens[or - 1], pair?.tokens.at(-1)];
  if (!pair || !first || !second || !says(tokens.slice(0, or), "when|whenever|if|time")) return undefined;
  if (!lexicon.sources.some((source) => isNamedBy(source, first) && !isNamedBy(source, second))) return undefined;
  const isOneEvent = ({ role, said }: Source): boolean =>
    role === "event" && said !== undefined && matchAt(said, tokens, or - 1)?.end === pair.end;
  if (lexicon.sources.some(isOneEvent)) return undefined;
  const spans = tokens.slice(or, pair.end);
  return {
    spans,
    complete(chores) {
      const [chore, another] = chores;
      if (!chore || another || chore.when.kind !== "event" || nodesOf(chore.steps, "hole").length > 0) return false;
      const own = lexicon.source(chore.when.source);
      const other = lexicon.sources.find(
        (source) => source.gives.fields === own?.gives.fields && isNamedBy(source, ...spans),
      );
      // An input that only the first has, such as its label, can't be handed on.
      const fits = Object.keys(chore.when.params).every((name) => other?.inputs?.[name]);
      if (!own || !other || !fits || !isNamedBy(own, first) || isNamedBy(own, second)) return false;
      chore.spans.push(...spans);
      chores.push(structuredClone({ ...chore, when: { ...chore.when, source: other.name } }));
      return true;
    },
  };
};
