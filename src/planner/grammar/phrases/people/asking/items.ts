/** One question for each item of a list: "ask @Kim, for each row in the Stock sheet, how many are left". */

import { find, isAt, says } from "../../../../../language/patterns.js";
import type { Token } from "../../../../../language/tokens.js";
import type { Lexicon } from "../../../../lexicon.js";
import { timeWordsIn } from "../../../message/time-words.js";
import { WH } from "./order.js";

const EACH = "[<comma>] for|about|on|of each|every";
const SHEET = "sheet|spreadsheet";
const NARROWING = "where|whose|with|marked, that|which is|are|has|have";
const ENDS = `<comma>|<colon>|<stop>|<quote>|whether|if, !${SHEET} ${WH}, what|how|when|who|why, to <word> it|its, for a|an, and|then <word> the|their|his|her|me|it`;

/** The words after the order that name the items. The rest of the grammar reads them. */
export function itemsAfter(tokens: Token[], from: number, lexicon: Lexicon): Token[] {
  const each = find(EACH, tokens, {}, from);
  if (!each) return [];
  const times = timeWordsIn(tokens).all;
  const end = tokens.findIndex(
    (token, at) =>
      at >= each.end &&
      (times.has(token) || isAt(tokens, at, ENDS) || (isAt(tokens, at - 1, SHEET) && !isAt(tokens, at, NARROWING))),
  );
  const words = tokens.slice(each.start, end < 0 ? undefined : end);
  // "How long they spent on each ticket" is one question, since no list is named.
  const isListed =
    lexicon.kinds.some(({ said }) => says(words, said)) && says(words, "<name>|<repository>|<channel>|my");
  return says(words, SHEET) || isListed ? words : [];
}
