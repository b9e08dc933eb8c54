/** A task that is stated before any order: "Call Mum, Sundays at 5", "I need to water the plants on Saturdays". */

import { find, says } from "../../../../language/patterns.js";
import type { Token } from "../../../../language/tokens.js";
import { trimmed } from "../../../../language/words.js";
import { TIME } from "./endings.js";

const FORGETTING = "keep [on] forgetting, always|often|usually|constantly forget, tend to forget, never remember";
const NEED = `i (need|have|ought|want to, must|should, (${FORGETTING}) [to|about], keep avoiding, keep putting off), make sure [that] i, ^ make me, ^ get|force|push me to`;
/** What follows the subject of a remark, as against a fact to be reminded of: "rent is due". */
const REMARK =
  "(keep~|always|never|often|tend~|slip~|pile~|drive~|matter~, get~ missed|forgotten|skipped|left, is|are &(a|an|the|my|so|too|such|always|never|often|late|important|killing|easy|hard|not))";
const PERSONAL = "^ (i|we|you|he|she|they|it|this|that|people|nobody|everyone|there, my memory)";

/** `own` is empty where the words are only a reason. */
export function statedTask(tokens: Token[], order: number): { all: Token[]; own: Token[] } | undefined {
  const need = find(NEED, tokens.slice(0, order));
  const start = need?.end ?? 0;
  // A deadline in a reason is no time to remind: "rent is due on the 1st, so remind me on the 28th".
  const [before, after] = [tokens.slice(0, order), tokens.slice(order)];
  const parting = says(after, "on the <word>|<number> of each|every") ? "<comma> so, <stop>" : "<comma> so";
  const reason = says(after, "on|at|every|each") ? find(parting, before) : undefined;
  const end = Math.min((reason ?? find(TIME, tokens, {}, start))?.start ?? order, order);
  if (
    end <= start ||
    says(
      tokens.slice(0, end),
      "^ me|i (and, $), if|when|whenever|until|till|til, <person>|<channel>, ^ for, sheet|spreadsheet|ticket|pr|row",
    )
  )
    return undefined;
  const said = tokens.slice(start, end);
  const own = need ? said : says(said, PERSONAL) ? [] : said.slice(0, find(REMARK, said, {}, 1)?.start);
  return { all: tokens.slice(need?.start ?? 0, end), own: trimmed(own) };
}
