/** Words that ask for what several reads come as anyway: one message, with the calendar's clashes marked. */

import { isAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";

const AS_ONE =
  "[<comma>] [all] [together] in|as (one|single, a single, the same) [combined] message|dm|note|update|brief|briefing|digest &($, <comma>|<stop>|<colon>|to|at|every|each)";
const BRIEF = "a|one|my [single] [morning|daily|weekly|evening] brief|briefing";
export const CLASH =
  "[any] [calendar|meeting|scheduling] (clash|conflict|overlap|double-booking, double booking) [between them], any|anything|those|ones|meeting that overlap~|clash~|conflict~, any|anything|whatever|where [that] [is|i am] (double-booked, double booked, overlapping|clashing)";
const CLASHING =
  "if|whether|where|when (i am (double-booked, double booked), (anything|any|they|meetings, any of them|those) overlap~|clash~|conflict~, there is|are [a] (" +
  `${CLASH}))`;
/** A list of meetings marks those that overlap anyway. */
export const CLASHES = `(with, flag~|mark~|highlight~|note~|mention~, point~|call~ out, warn~|tell~ me about|of) (${CLASH}) [marked|flagged|highlighted, called|pointed out], [warn|tell me, let me know, flag|say] (${CLASHING})`;
const AND_CLASHES = `[<comma>|<stop>] [and] (${CLASHES}) &($, <comma>|<stop>|and|at|every|each)`;
const CONTENTS = "with|covering|containing|<colon>";

const ONE_MESSAGE = `?(me|us|send|post|like|want|need|get|with|<comma>|<colon>|<person>|<channel>) one ?([single|combined] [slack] message|dm|note|email|mail|update|digest|summary (${CONTENTS}, listing|showing|of))`;

/** In "send me one message with my meetings", "one" is an article. As a count, it would make the message something to read. */
export function withOneAsArticle(tokens: Token[]): Token[] {
  const ones = new Scan(tokens).takeAll(ONE_MESSAGE).flatMap((match) => match.tokens);
  return tokens.map((token) =>
    ones.includes(token) ? { ...token, kind: "word", word: "a", value: "a", nouns: ["a"] } : token,
  );
}

export function framingIn(tokens: Token[]): Token[] {
  // A reminder's words are its own, and a brief before a meeting is another chore.
  if (says(tokens, "remind|saying|say")) return [];
  const scan = new Scan(tokens);
  scan.takeAll(AS_ONE);
  // In "check my calendar and tell me if anything clashes", the clashes are all that is wanted.
  const clashes = scan.find(AND_CLASHES);
  const asked = tokens.slice(0, clashes?.start ?? 0);
  const isListed =
    says(asked, "calendar|agenda|schedule|meeting|appointment|event|day, what is on, what i have") &&
    !says(asked, "check|look|scan|watch|through");
  if (clashes && isListed && (says(asked, "me|post|list|send") || !says(clashes.tokens, "me")))
    scan.use(clashes.tokens);
  const brief = says(tokens, "before|ahead|prior ... meeting|call") ? undefined : scan.find(BRIEF);
  const opener = brief && tokens.slice(brief.end, brief.end + 7).find((token) => isAt([token], 0, CONTENTS));
  if (brief && opener) scan.use([...brief.tokens.filter(({ word }) => !word.endsWith("ly")), opener]);
  return scan.used();
}
