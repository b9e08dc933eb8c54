/** Tells a request for now from a chore to keep. */

import { isAt, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import { readSchedule, type ScheduleContext } from "../../../language/when/index.js";
import { trimmed } from "../../../language/words.js";
import type { Lexicon } from "../../lexicon.js";
import { type Chore, nodesOf } from "../../tree.js";
import { clausesOf } from "../clauses/index.js";
import { timeWordsIn } from "./time-words.js";

export const QUESTION =
  "what|which|who|how|when, (is|are|do|does|did|have|has) there|i|we|anyone|anything|any|my, is|are|did the";

/** A "now" in a message for someone else, or beside a "when", is not about when to run. */
export function saysNow(tokens: Token[], lexicon: Lexicon): boolean {
  if (!says(tokens, "now $, ^ [right] now, just this once") || says(tokens, "whenever, ^ when|if")) return false;
  return !isAt(tokens, tokens.length - 1, "now") || !clausesOf(tokens, lexicon, true).at(-1)?.text;
}

/** "What's on my calendar today?" asks for now, and "show me" does too when no time is given. */
export function isForNow(tokens: Token[], chore: Chore, lexicon: Lexicon, context: ScheduleContext): boolean {
  const said = trimmed(tokens);
  const { when, steps } = chore;
  if (when.kind !== "schedule" || nodesOf(steps, "read").length === 0 || timeWordsIn(tokens).all.size > 0) return false;
  const asks =
    (isAt(said, 0, `[can|could you] (${QUESTION}, show|list|count|find|check|pull, tell me what|which|who|how)`) &&
      !isAt(said, 0, "when !is")) ||
    isAt(tokens, 0, 'any ... "?" $');
  return (asks || saysNow(said, lexicon)) && readSchedule(when.text, context).kind === "none";
}
