/** A greeting and a word of thanks are no part of a request, and would keep its first and last words from being known as such. */

import { find, matchAt, says } from "../../../language/patterns.js";
import type { Lexicon } from "../../lexicon.js";

const OBLIGING =
  "if (it|that is (no, not too much) trouble|bother, it|that is ok|okay|alright|possible, possible, you can|could|would, you do|would not mind), when you get|have a chance|moment|minute";
const OPENING = `(hi|hello|hey [there|errand], good morning|afternoon|evening [errand], [a|one] quick one|question|favour|favor, ${OBLIGING}) <comma>|<stop> &<word>|<person>|<channel>|<number>|<clock>|<link>`;
const THANKS = "[many] (thanks, thank you) [so|very much, a lot, in advance], cheers";
const ABLE = "can|could you (do that|this, set that|this|it up) [for me], is that possible|doable";
const CLOSING = `(<stop> (${THANKS}, ${ABLE}), <comma> (${OBLIGING})) [<stop>] $`;
/** After these, the last words may be the person's own message. */
const DICTATING = "saying, reply|respond|answer with, <colon> ... <stop> thanks|thank|cheers";

export function withoutCourtesy(text: string, lexicon: Lexicon): string {
  const tokens = lexicon.read(text);
  const opening = matchAt(OPENING, tokens, 0);
  if (opening) return withoutCourtesy(text.slice(tokens[opening.end]?.start), lexicon);
  const closing = says(tokens, DICTATING) ? undefined : find(CLOSING, tokens, {}, 1);
  return closing ? withoutCourtesy(text.slice(0, tokens[closing.start]?.start), lexicon) : text;
}
