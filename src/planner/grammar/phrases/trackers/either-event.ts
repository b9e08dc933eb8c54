/** "When an issue is reopened or closed": two events with the same steps are a chore each. */

import { find, matchAt, says } from "../../../../language/patterns.js";
import type { Token } from "../../../../language/tokens.js";
import type { Source } from "../../../lexicon.js";
import { fieldTestsIn, nodesOf } from "../../../tree.js";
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

const TRACKED = "(issue|pr, pull request)";

/** "New issues and pull requests": the same change to either is a chore each. */
export const readEitherKind: PhraseReader = (tokens, { lexicon }) => {
  const spans = find(`?${TRACKED} and|or [a|an|any|new] ${TRACKED}`, tokens)?.tokens;
  if (!spans) return undefined;
  return {
    spans,
    complete(chores) {
      const copies = chores.flatMap((chore) => {
        const { when, steps } = chore;
        const own = when.kind === "event" ? lexicon.source(when.source) : undefined;
        const tested = nodesOf(steps, "where").flatMap(({ test }) => fieldTestsIn(test));
        const other = lexicon.sources.find(
          ({ role, gives, fixed, uses }) =>
            role === "event" &&
            uses !== own?.uses &&
            uses.split(".")[0] === own?.uses.split(".")[0] &&
            fixed?.change === own?.fixed?.change &&
            says(spans, `${gives.noun}, ${gives.said}`) &&
            tested.every(({ field }) => gives.fields[field]),
        );
        chore.spans.push(...spans);
        return other ? [structuredClone({ ...chore, when: { ...when, source: other.name } })] : [];
      });
      if (copies.length === 0 || copies.length < chores.length) return false;
      chores.push(...copies);
      return true;
    },
  };
};
