/** Words that limit a chore must change it. If it reads the same without them, they were lost on the way. */

import { quote } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { isWithin, type Token, withNames, wordsOf } from "../../../language/tokens.js";
import { isGlue, isLight, trimmed } from "../../../language/words.js";
import { heldBy, meaningOf, spansOf } from "../../check/unread.js";
import { type Chore, nodesOf } from "../../tree.js";
import { MAX_REREAD_TOKENS } from "../flaws.js";
import { LEAVE_OUT } from "../holes.js";
import type { Words } from "../words.js";
import { without } from "./talk.js";

const MAX_LIMITS = 3;
const LIMITING = "only|unless|$except, but|<comma>|<stop> not";
/** These ask for what is done anyway. */
const GRANTED =
  "once|new|else|rest|other|otherwise|nothing|none|empty|change~|header|url|merged|closed|price, only i|we, draft only";

function limitsIn(tokens: Token[]): Token[][] {
  return new Scan(tokens).takeAll(LIMITING).map(({ start, end }) => {
    const comma = tokens.slice(0, start).findLastIndex(({ kind }) => kind === "comma");
    // "…, active members only".
    if (comma >= 0 && isAt(tokens, comma, "<comma> <word> [<word>] only [<stop>] $")) return tokens.slice(comma, end);
    const clause = trimmed(tokens.slice(start, find("<comma>|<stop>|<colon>|<bracket>", tokens, {}, end)?.start));
    // In "only tell me if…", the order is needed for the rest to be read at all.
    return isAt(tokens, end, "<word> me|us|<person>|<channel>") ? [] : clause;
  });
}

export function withLimitsChecked(chores: Chore[], { text, lexicon }: Words, read: (text: string) => Chore[]): Chore[] {
  const tokens = lexicon.read(text);
  const isAsked = chores.some(({ steps }) => nodesOf(steps, "hole").length > 0);
  if (isAsked || tokens.length > MAX_REREAD_TOKENS) return chores;
  const timed = chores.flatMap(({ when }) => (when.kind === "schedule" ? when.spans : []));
  const isRead = heldBy(chores.flatMap(spansOf));
  for (const limit of limitsIn(tokens).slice(0, MAX_LIMITS)) {
    const content = limit.slice(1).filter((token) => !isGlue(token) && !isLight(token));
    if (
      content.length === 0 ||
      says(limit, GRANTED) ||
      !content.every(isRead) ||
      limit.some((token) => isWithin(token, timed))
    )
      continue;
    if (meaningOf(read(without(text, limit))) !== meaningOf(chores)) continue;
    const question = `I couldn't apply ${quote(withNames(wordsOf(text, limit)), 80)}. Should I leave that out? If it matters, give me other words for just that part.`;
    chores[0]?.steps.unshift({ kind: "hole", role: "condition", question, fixes: { [LEAVE_OUT]: "" }, spans: limit });
    break;
  }
  return chores;
}
