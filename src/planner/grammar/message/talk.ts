/** People explain themselves: "I keep missing #incidents, so…". Such talk is blanked out, but for the places that it names. */

import { find, isAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import type { Span, Token } from "../../../language/tokens.js";
import { isCapitalized, isGlue, isLight, isManner, splitAt } from "../../../language/words.js";
import type { Clause } from "../clauses/index.js";
import { CONDITION, FRONTED, leadAt } from "../clauses/leads.js";
import { kindIn } from "../items/evidence.js";
import type { Words } from "../words.js";
import { timeWordsIn } from "./time-words.js";

const SPEAKER =
  "i|we|you|people|they|she|he|nobody|everyone, that|this|here is, sick|tired of, my|our <word> [<word>] is|send &(<address>|from), do not care|mind|worry, my|our|the|this [<word>] inbox|mailbox|calendar (is|was|look~|feel~, has become|got|gotten|turned)";
/** With one of these, the words ask for something, or say which items are meant. */
const MEANT = `i|we am|are [only] (after, looking for, interested in), want|like|need|wish|prefer|should|must|shall|would|could|please|only|except|unless|if|whenever|when|approve~|confirm~|ok|okay|sign|yes|login|username|github,
  ^ i|we [am|are|have] [just] star~|label~|tag~|flag~|react~|mention~|cc|ccd|add~|put|send|sent|mark~|move~`;
export const NAMED =
  "[from|to] <address>|<domain>, <channel>|<link>|<repository>|<quote>, <name>|<quote> [<name>] [<name>] sheet|spreadsheet|doc|folder";
const MAX_WORDS = 40;

function isTalk(part: Token[], isWhole: boolean, { lexicon }: Words): boolean {
  const start = part.findIndex((token) => !isManner(token) && !isAt([token], 0, "so|and|but|since|because|then"));
  const said = part.slice(Math.max(start, 0));
  const asks = says(said.slice(0, 6), MEANT) && !isAt(said, 0, "i [do] not|never know|want see");
  if (isAt(said, 0, "i|we used to, i never need|want, no need for me")) return true;
  if (
    start < 0 ||
    said.length > MAX_WORDS ||
    asks ||
    says(
      said,
      '<number>|<clock>|<person>|<path>|only|unless|except|<arrow>|"="|turn|webhook, in the subject|title, after|over|than a|an|one|two|three|few [few] $unit',
    )
  )
    return false;
  if (isAt(said, 0, "i|we [also] get|receive"))
    return !kindIn(said, lexicon) && !says(said, "notified|alerted|told|a|an");
  if (isAt(said, 0, SPEAKER)) return !leadAt(said, 0).asks || isAt(said, 0, "do not");
  const opensChore = isAt(said, 0, `${CONDITION}, ${FRONTED}`) || lexicon.verbWords.has(said[0]?.word ?? "");
  return isWhole && !opensChore && !says(said, MEANT);
}

/** "Promos from example.com" says more than its address does, so it can't be cut down to that. */
function describesMail(part: Token[]): boolean {
  const from = find("<word> from|to <address>|<domain>", part);
  const noun = from?.tokens[0];
  return noun !== undefined && !isGlue(noun) && !isLight(noun) && !isAt([noun], 0, "email|mail|message");
}

/** The words that are only talk. `clauses` says where the person dictates a message, which is never talk. */
export function talkIn(tokens: Token[], clauses: Clause[], words: Words): Span[] {
  const dictated = new Set(clauses.flatMap(({ tokens: own, text }) => (text ? own.slice(text.at) : [])));
  const isBreak = (token: Token, at: number, all: Token[]): boolean =>
    token.kind === "comma" ||
    token.kind === "colon" ||
    isAt(all, at, "since|because ?(i|we|she|he|they), !(am|are|is|get) so");
  const parts = splitAt(tokens, ({ kind }) => kind === "stop").flatMap((sentence) => {
    const breaks = sentence.filter(isBreak);
    const own = splitAt(sentence, (token) => breaks.includes(token));
    return own.flatMap((part, at) => {
      const before = sentence[sentence.indexOf(part[0] as Token) - 1];
      const isCause =
        !says(sentence, "his|her") && isAt(sentence, sentence.indexOf(part.at(-1) as Token) + 1, "[<comma>] so");
      const isWhole =
        at === 0 &&
        (isCause || ((own.length === 1 || isAt(own[1] ?? [], 0, "haha|lol")) && says(part, "always|keep|too|i")));
      // "All from example.com is junk" only says why.
      const verdict =
        !says(part, CONDITION) &&
        (own.length > 1 || isAt(tokens, tokens.indexOf(part.at(-1) as Token) + 1, "<stop> <word> them")) &&
        at === 0
          ? find("<address>|<domain> is|are &([$a] <word> [<word>] $)", part)
          : undefined;
      if (verdict) return [part.slice(verdict.start + 1)];
      const isOwn =
        part.some((token) => dictated.has(token)) ||
        (before?.kind === "colon" && says(own[at - 1] ?? [], "saying|say"));
      return !isOwn && isTalk(part, isWhole, words) && !describesMail(part)
        ? [before?.word ? [before, ...part] : part]
        : [];
    });
  });
  return parts.flatMap((part) => {
    const scan = new Scan(part);
    scan.takeAll(NAMED);
    return scan.rest();
  });
}

const OCCASION =
  "[right|just] (before, ahead of, in time for, after lunch|breakfast|dinner|work|standup|school|our|my)";

/** In "before standup, weekdays at 9:15", the clock says when, and the occasion only why. */
export function occasionIn(tokens: Token[], { lexicon }: Words): Token[] {
  const { rhythm, all } = timeWordsIn(tokens);
  const end = tokens.findIndex((token) => all.has(token));
  const opening = tokens.slice(0, end);
  const isClocked = rhythm.length > 0 && says([...all], "<clock>|noon|midday, at <number>");
  const isOccasion =
    isAt(opening, 0, OCCASION) &&
    opening.length <= 7 &&
    !opening.slice(1).some(isCapitalized) &&
    !says(opening, "each|every|any|all|$unit|$weekday|<number>|that|this|next") &&
    !says(opening.slice(0, -1), "<comma>") &&
    !opening
      .slice(2)
      .some((token, at) => lexicon.verbWords.has(token.word) && isAt(opening, at + 3, "me|<person>|<channel>"));
  return isClocked && end > 1 && isOccasion ? opening : [];
}

/** The text with spaces in the place of these words, so that all others stay where they were. */
export function without(text: string, spans: Span[]): string {
  const letters = text.split("");
  for (const { start, end } of spans) letters.fill(" ", start, end);
  return letters.join("");
}
