/** Reads the name of something that people do: "cleaning the walk-in", "the 4am oven start", "nurse in charge". */

import { isAt } from "../patterns.js";
import { type Token, wordsOf } from "../tokens.js";
import { isFunctionWord, isManner } from "../words.js";
import type { Reader } from "./reader.js";

const MAX_WORDS = 7;
const LINK =
  "the|a|our|my|to|of|up|out, in charge, for the, for|at|in|on &([the|our] <word> [<word>] [should|will] rotate~|alternate~|cycle~|goes|between|among|<colon>), and &(<word> <colon>|rota|rotation|duty|between|among|rotates|goes)";
const RHYTHM = "every|each|daily|weekly|monthly|fortnightly|weekdays, a $unit, this|next $unit";
const TAKING_TURNS =
  "rota|rotation|roster|rotate~|alternate~|cycle~|round-robin|turn|amongst|among|across|goes|going|switches|swaps|changes|changing, !the|our|a shared, out of <person>|me, take~ [it in] turns, order &(is|goes|<colon>)";
const ORDER = "set up, announce~|say|tell|let|remind|please, make|create|start|run|keep|post|need|want a|an";

export function activity(text: string): Reader {
  return (tokens, at) => {
    const isContent = (token: Token): boolean =>
      ["word", "clock", "number"].includes(token.kind) &&
      !isFunctionWord(token) &&
      !/^(who|whoever|lets)$/.test(token.word);
    const first = tokens[at];
    if (
      !first ||
      !isContent(first) ||
      (isManner(first) && !isAt(tokens, at, "out of <word>, first <word>")) ||
      isAt(tokens, at, `${ORDER}, $unit`)
    )
      return [];
    const ends: number[] = [];
    for (let end = at; end < at + MAX_WORDS && tokens[end]; end += 1) {
      const token = tokens[end] as Token;
      // Words about time may have been taken out between two tokens.
      const isApart = end > at && /\S/.test(text.slice(tokens[end - 1]?.end, token.start));
      const isRhythm = isAt(tokens, end, RHYTHM) && !(end > at && isAt(tokens, end - 1, "the|our"));
      if (isApart || isRhythm || isAt(tokens, end, TAKING_TURNS)) break;
      if (isContent(token)) ends.unshift(end + 1);
      else if (!isAt(tokens, end, LINK)) break;
    }
    // Without its first word, "on call" would be a phone call.
    const start = isAt(tokens, at - 1, "on call") ? at - 1 : at;
    return ends.map((end) => ({ value: wordsOf(text, tokens.slice(start, end)), end }));
  };
}
