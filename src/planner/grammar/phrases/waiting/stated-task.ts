/** A task that is stated before any order: "Call Mum, Sundays at 5", "I need to water the plants on Saturdays". */

import { find, isAt, matchAt, says } from "../../../../language/patterns.js";
import type { Token } from "../../../../language/tokens.js";
import { trimmed } from "../../../../language/words.js";
import { TIME } from "./endings.js";

const FORGETTING = "keep [on] forgetting, always|often|usually|constantly forget, tend to forget, never remember";
const NEED = `i (need|have|ought|want to, must|should, (${FORGETTING}) [to|about], keep avoiding, keep putting off), make sure [that] i, do not let me skip|miss, ^ make me, ^ get|force|push me to`;
/** What follows the subject of a remark, as against a fact to be reminded of: "rent is due". */
const REMARK =
  "(keep~|always|never|often|tend~|slip~|pile~|drive~|matter~, get~ missed|forgotten|skipped|left, is|are &(a|an|the|my|so|too|such|always|never|often|late|important|killing|easy|hard|not))";
const PERSONAL = "^ (i|we|you|he|she|they|it|this|that|people|nobody|everyone|there, my memory)";

/** What "it" means in "pay it", after a remark on it or a word that it is due. */
export function subjectBefore(tokens: Token[], order: number): Token[] {
  const { all = [], own = [] } = statedTask(tokens, order) ?? {};
  const due = find("is|are due|overdue, (has|have|need~ to, must) be, expire~|renew~", own, {}, 1);
  return due ? own.slice(0, due.start) : own.length < all.length ? own : [];
}

/** `own` is empty where the words are only a reason. */
export function statedTask(tokens: Token[], order: number): { all: Token[]; own: Token[] } | undefined {
  const need = find(NEED, tokens.slice(0, order));
  // A deadline in a reason is no time to remind: "rent is due on the 1st, so remind me on the 28th".
  const [before, after] = [tokens.slice(0, order), tokens.slice(order)];
  const isMonthly = says(after, "on the <word>|<number> of each|every");
  const cause = matchAt("since|because|as", tokens, 0);
  const start = need?.end ?? cause?.end ?? 0;
  const parting = isMonthly ? `<comma> ${cause ? "" : "so"}, <stop>` : "<comma> so";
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
  // In "the fire drill is every Wednesday", the verb belongs with the time.
  const said = tokens.slice(start, find("is|are [held] $", tokens.slice(0, end), {}, start + 1)?.start ?? end);
  const isRoutine =
    says(said, "^ i <word> the|my|our") &&
    !says(said, "forget|hate|dread|miss") &&
    isAt(tokens, end, "on|every $weekday");
  const own = need || isRoutine ? said : says(said, PERSONAL) ? [] : said.slice(0, find(REMARK, said, {}, 1)?.start);
  return { all: tokens.slice(need?.start ?? 0, end), own: trimmed(own) };
}
