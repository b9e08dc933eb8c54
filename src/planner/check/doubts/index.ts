/** A reading can account for every word and still be wrong. What is likely to be is asked about. */

import type { Words } from "../../grammar/words.js";
import { type Chore, type Hole, nodesOf } from "../../tree.js";
import { doubtfulCategories } from "./categories.js";
import { falseMessages } from "./false-messages.js";
import { doubtfulOrders } from "./orders.js";
import { doubtfulReads } from "./reads.js";
import { implausibleParts } from "./shapes.js";
import { swallowed } from "./swallowed.js";

export function doubtsAbout(chore: Chore, words: Words): Hole[] {
  const { lexicon, text } = words;
  const particular = [swallowed, falseMessages, doubtfulOrders].flatMap((holesIn) => holesIn(chore, lexicon, text));
  if (particular.length > 0 || chore.byModel || nodesOf(chore.steps, "hole").length > 0) return particular;
  return [...doubtfulCategories(chore, words), ...doubtfulReads(chore, words), ...implausibleParts(chore, words)].slice(
    0,
    1,
  );
}
