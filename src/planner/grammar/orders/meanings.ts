/** The actions and controls that an order's first words could mean. */

import { isAt, matchAt, type PatternMatch, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import type { Verb } from "../../lexicon.js";
import type { Clause } from "../clauses/index.js";
import type { Words } from "../words.js";
import { CONTROLS, type Control } from "./controls.js";

/** The actions that an order could mean, the likeliest first. */
export function verbsFor(
  { tokens, text }: Clause,
  { lexicon, text: request }: Words,
  kind: ItemKind | undefined,
): { verb: Verb; match: PatternMatch }[] {
  const own = tokens.slice(0, text?.at);
  const isOnward = says(own.slice(2), "to|into");
  const isForSomeone =
    isAt(own, 1, "[for] me|us|<person>, to everyone") ||
    (isAt(own, 1, "<channel>") && !isOnward) ||
    says(own, "!sent|added|posted|assigned to|into [the] <channel>|<person>|me, to <address> $");
  const bonus = isForSomeone ? 8 : says(own, "in <channel> $") ? 0.4 : 0;
  const scored = lexicon.verbs.flatMap((verb) => {
    const match = verb.said ? matchAt(verb.said, own, 0) : undefined;
    if (!match || (verb.needsItemNamed && !says(lexicon.read(request), verb.takes?.said ?? ""))) return [];
    // What is sent to "me" is not filed anywhere.
    const isSentToMe = isAt(own, 1, "me|us") && !match.tokens.includes(own[1] as Token);
    if (verb.takes && !verb.carries && !verb.reaches && !verb.recipe && isSentToMe) return [];
    if (verb.makes && isSentToMe && isAt(own, 0, "send me|us") && !isAt(own, 2, "a|an")) return [];
    const fit = !verb.takes || !kind ? 0 : verb.takes.noun === kind.noun ? 0.5 : -10;
    const reach = verb.reaches
      ? bonus - 0.1
      : verb.derives ||
          verb.recipe ||
          (verb.makes && isAt(own, 1, "me")) ||
          (verb.takes && isAt(own, 1, "me|us off") && !isSentToMe)
        ? bonus
        : 0;
    return [{ verb, match, score: match.weight + fit + reach }];
  });
  return scored.sort((a, b) => b.score - a.score);
}

export function controlOf({ tokens }: Clause): { control: Control; match: PatternMatch } | undefined {
  for (const [control, said] of Object.entries(CONTROLS) as [Control, string][]) {
    const match = matchAt(said, tokens, 0);
    if (match) return { control, match };
  }
  return undefined;
}
