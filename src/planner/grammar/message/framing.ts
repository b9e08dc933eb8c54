/** Words that ask for what several reads come as anyway: one message, with the calendar's clashes marked. */

import { isAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";

const AS_ONE =
  "[<comma>] [all] [together] in|as (one|single, a single, the same) [combined] message|dm|brief|briefing|digest &($, <comma>|<stop>|<colon>|to|at|every|each)";
const BRIEF = "a|one|my [single] [morning|daily|weekly|evening] brief|briefing";
const CLASHES =
  "[<comma>] (with, [and] flag~|mark~|highlight~, [and] point~|call~ out) [any] clash|conflict|overlap|double-booking [marked|flagged|highlighted] &($, <comma>|<stop>|and|at|every|each)";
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
  if (says(tokens, "calendar|agenda|schedule|meeting|day")) scan.takeAll(CLASHES);
  const brief = says(tokens, "before|ahead|prior ... meeting|call") ? undefined : scan.find(BRIEF);
  const opener = brief && tokens.slice(brief.end, brief.end + 7).find((token) => isAt([token], 0, CONTENTS));
  if (brief && opener) scan.use([...brief.tokens.filter(({ word }) => !word.endsWith("ly")), opener]);
  return scan.used();
}
