/** Words that are left over, and can mean only one thing. */

import { isAt, matchAt } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import type { Lexicon } from "../../lexicon.js";
import { type Chore, nodesOf } from "../../tree.js";
import { flawsInWhole, MAX_REREAD_TOKENS } from "../flaws.js";
import { copyTo } from "../phrases/people/also.js";
import { NAME, SORT } from "./brief-frame.js";
import { without } from "./talk.js";

const RECIPIENT =
  "[<comma>] ([and|plus] to|into|for, and|plus [copy|loop in]) <channel>|<person>, [<comma>] [and] in <channel>";
/** It belongs to the words before it: "opened by @Ana and @Bo". */
const GOES_ON = "assigned|not|except, <channel>|<person> [<comma>] and|plus <channel>|<person>";
/** These describe the message that Errand sends, and not what is in it. */
const FORM = `[all] together, [in|into|as] [a|one] (single|combined [${NAME}]), (in|into|as one, a (${SORT})) (${NAME})`;

function around(said: string, tokens: Token[], doubted: Token[]): Token[][] {
  const found: Token[][] = [];
  for (let at = 0; at < tokens.length; at += 1) {
    const own = matchAt(said, tokens, at)?.tokens ?? [];
    if (!own.some((token) => doubted.includes(token))) continue;
    found.push(own);
    at += own.length - 1;
  }
  return found;
}

/**
 * A channel or a person that no source or test has a use for, after "to" or "and", is one more to be told. That holds
 * only if the chore is whole without them.
 */
export function withStraysPlaced(text: string, lexicon: Lexicon, read: (text: string) => Chore[]): Chore[] {
  const [chores, tokens] = [read(text), lexicon.read(text)];
  if (tokens.length > MAX_REREAD_TOKENS) return chores;
  const { doubted } = flawsInWhole(chores, tokens, lexicon);
  const recipients = around(RECIPIENT, tokens, doubted).filter(
    ([first]) => !isAt(tokens, tokens.indexOf(first as Token) - 1, GOES_ON),
  );
  const spans = [...recipients, ...around(FORM, tokens, doubted)].flat();
  const [chore, another] = spans.length > 0 ? read(without(text, spans)) : [];
  if (!chore || another) return chores;
  // Mail can be about a channel, and is private besides.
  const isMail = [chore.when, ...nodesOf(chore.steps, "read")].some(
    (node) => "source" in node && lexicon.source(node.source)?.gives.described,
  );
  if (isMail && recipients.length > 0) return chores;
  chore.spans.push(...spans);
  const isPlaced = recipients.every((own) => copyTo(own.at(-1) as Token, own, chore, lexicon));
  return isPlaced && flawsInWhole([chore], tokens, lexicon).count === 0 ? [chore] : chores;
}
