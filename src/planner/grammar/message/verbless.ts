/** After a colon, rules may leave out their verb: "newsletters to the trash, the rest archived". */

import { find, isAt, says } from "../../../language/patterns.js";
import { asWord, type Token } from "../../../language/tokens.js";
import { splitAt } from "../../../language/words.js";
import type { Lexicon } from "../../lexicon.js";

const LEFT_OUT: [outcome: string, verb: string][] = [
  ["[straight] to|into [the|my] (trash|bin|spam|junk, .. folder) $", "go"],
  ["archived|deleted|trashed|binned|discarded $", "is"],
];

export function withVerbsOfRules(tokens: Token[], { verbWords }: Lexicon): Token[] {
  const colon = tokens.findIndex(({ kind }) => kind === "colon");
  if (colon < 0 || says(tokens, "saying|say|remind")) return tokens;
  const verbs = new Map<Token | undefined, string>();
  for (const rule of splitAt(tokens.slice(colon + 1), (token) => isAt([token], 0, "<comma>|<stop>|and")))
    for (const [outcome, verb] of LEFT_OUT) {
      const start = find(outcome, rule)?.start ?? 0;
      const items = rule.slice(0, start);
      const hasVerb =
        says(items, "$be|be|go~|get~|should|it|them|sent|moved|filed|saved") ||
        items.some(
          ({ word }, at) =>
            verbWords.has(word) &&
            (at === 0 ? !isAt(items, 0, "mail|email") : isAt(items, at - 1, "then|please|just|also")),
        );
      if (start > 0 && !hasVerb) verbs.set(rule[start], verb);
    }
  return tokens.flatMap((token) => {
    const verb = verbs.get(token);
    return verb ? [asWord({ ...token, end: token.start }, verb), token] : [token];
  });
}
