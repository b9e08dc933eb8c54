/** After a feed's link, a bare word can only be one in the text of its entries. */

import { find, says } from "../../../../language/patterns.js";
import type { Chore } from "../../../tree.js";
import type { PhraseReader } from "../phrase.js";

const LEFT_OUT =
  "?(<feed> ...) [<comma>] ([but|and] skip~|ignore~|exclude~, [but|and] leave~ out, but not|no, except, apart from, (<comma> not|no, without) &([the] <plural>)) [any|the] <word> [post|entry|article|ones] &([<stop>] $)";

function followsFeed(chore: Chore | undefined): chore is Chore {
  return chore?.when.kind === "event" && chore.when.source.startsWith("feed.");
}

export const readFeedExclusion: PhraseReader = (tokens) => {
  const spans = find(LEFT_OUT, tokens)?.tokens ?? [];
  const last = spans.findLast((token) => !says([token], "post|entry|article|ones"));
  if (!last || says([last], "duplicate|repeat|old|rest|other|weekend|holiday|$weekday|it|them|me|twice|again"))
    return undefined;
  // The shortest form is found within the others.
  const value = last.nouns.toSorted((a, b) => a.length - b.length)[0] ?? last.word;
  return {
    spans,
    complete([chore, another]): boolean {
      if (another || !followsFeed(chore)) return false;
      const test = { not: { field: "text", op: "contains", value } } as const;
      chore.steps = [{ kind: "where", test, steps: chore.steps, otherwise: [], spans }];
      return true;
    },
  };
};
