/** A reason or an introduction beside the request: "Lead times are killing us. When a part is late, …". */

import { quote } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { isWithin, type Span, type Token, wordsOf } from "../../../language/tokens.js";
import { isGlue, isLight, trimmed } from "../../../language/words.js";
import type { Lexicon } from "../../lexicon.js";
import { allNodes, type Chore, fieldTestsIn, nodesOf } from "../../tree.js";
import { CONDITION } from "../clauses/leads.js";
import { actsOnAll, flawsInWhole } from "../flaws.js";
import { limitIn } from "../holes.js";
import { NAMED, without } from "./talk.js";
import { timeWordsIn } from "./time-words.js";

const MAX_TOKENS = 120;
const MAX_BACKGROUND = 24;
const CAUSE = "since|because|as|given ?(i|we|it|our|my|the|that|they)";
const STATES = "is|are|was|were|am|has|have|had|keep|kept|got|went|need";
const PURPOSE = "[<comma>] (so [that] i|we|nobody|nothing|everyone|people, because, since i|we|they|it)";
/** With one of these, the words ask for something, or say which items are meant. */
const MEANT = `${CONDITION}, only|except|unless|should|must|please|webhook|<person>|<clock>|<arrow>|<number>|"?"|"=", a|an|one|two|three [full|whole|few] $unit, ^ how|what|who|which`;
const LOOKS_BACK = "them|those|these|ones";

/** The opening sentence, or the opening clause if that states something. */
function openingsOf(tokens: Token[]): Token[][] {
  const upTo = (said: string): Token[] => tokens.slice(0, find(said, tokens)?.start ?? 0);
  const clause = upTo("<comma>|<stop>");
  const isStatement = isAt(clause, 0, CAUSE) || says(clause.slice(1), STATES);
  const sentence = upTo("<stop>|<colon>, <comma> so");
  return [isAt(tokens, sentence.length, '"?"') ? [] : sentence, isStatement ? clause : []];
}

function purposeOf(tokens: Token[]): Token[] {
  const start = find(PURPOSE, tokens)?.start;
  return start ? tokens.slice(start, find("<stop>", tokens, {}, start)?.start) : [];
}

function couldBeBackground(part: Token[], text: string, lexicon: Lexicon): boolean {
  const own = trimmed(part);
  const isOrder = lexicon.verbWords.has(own[0]?.word ?? "") && !says(own.slice(1, 4), STATES);
  return (
    own.length > 0 &&
    own.length <= MAX_BACKGROUND &&
    !(isOrder && says(own, `me|us|<channel>|<address>|<link>|${LOOKS_BACK}|it`)) &&
    !says(own, MEANT) &&
    timeWordsIn(own).rhythm.length === 0 &&
    !limitIn(own, { text, lexicon })
  );
}

/** Any statement can pass for a test on a column that nobody has. */
function isTakenForColumn(part: Token[], chores: Chore[]): boolean {
  return chores
    .flatMap(({ steps }) => nodesOf(steps, "where"))
    .flatMap(({ test, spans }) => (fieldTestsIn(test).some(({ open }) => open) ? spans : []))
    .some((span) => isWithin(span, part) && says(part, "i|we|me|us|my|our") && !says(part, "sheet|spreadsheet"));
}

/** Without the words, the rest may be read as less than it was: a condition or a source may be gone. */
function losesMore(rest: Token[], before: Chore[], after: Chore[]): boolean {
  const isStep = (chores: Chore[], token: Token): boolean =>
    chores.some(({ steps }) => allNodes(steps).some(({ kind, spans }) => kind !== "hole" && isWithin(token, spans)));
  const hasItems = ({ when, steps }: Chore): boolean =>
    when.kind === "event" || steps.some(({ kind }) => kind !== "do");
  const tests = (chores: Chore[]): Span[] =>
    chores.flatMap(({ steps }) => nodesOf(steps, "where")).flatMap(({ spans }) => spans);
  const isRemark = (chores: Chore[], token: Token): boolean => chores.some(({ spans }) => isWithin(token, spans));
  return (
    (before.some(hasItems) && !after.some(hasItems)) ||
    rest.some(
      (token) =>
        !isGlue(token) &&
        !isLight(token) &&
        !isStep(after, token) &&
        (isWithin(token, tests(before)) || (isRemark(after, token) && !isRemark(before, token))) &&
        !after.some(({ when }) => token.kind === "word" && isWithin(token, when.spans)),
    )
  );
}

/** It is passed over where the chore is whole without it. The places that it names stay, and then Errand asks first. */
export function withoutBackground(text: string, lexicon: Lexicon, read: (text: string) => Chore[]): Chore[] {
  const chores = read(text);
  const tokens = lexicon.read(text);
  if (tokens.length > MAX_TOKENS) return chores;
  const { count, doubted } = flawsInWhole(chores, tokens, lexicon);
  for (const part of [...openingsOf(tokens), purposeOf(tokens)]) {
    if (!couldBeBackground(part, text, lexicon) || (count === 0 && !isTakenForColumn(part, chores))) continue;
    const scan = new Scan(part);
    const names = scan.takeAll(NAMED).flatMap((match) => match.tokens);
    const rest = tokens.filter((token) => !part.includes(token));
    const isWhole = says(
      [...names, ...rest],
      `${CONDITION}, every|each|any|<address>|<domain>|<channel>|<link>|<clock>|sheet`,
    );
    if (!isWhole || (says(rest, LOOKS_BACK) && !doubted.some((token) => isWithin(token, part)))) continue;
    const shorter = read(without(text, scan.rest()));
    const [first] = shorter;
    first?.spans.push(...scan.rest());
    if (
      !first ||
      losesMore(rest, chores, shorter) ||
      flawsInWhole(shorter, tokens, lexicon).count > 0 ||
      actsOnAll(shorter, lexicon)
    )
      continue;
    const words = quote(wordsOf(text, trimmed(part)), 60);
    if (names.every(({ kind }) => kind === "link"))
      first.notes.push(`I took ${words} as background, with nothing to do in it.`);
    else {
      const question = `I took ${words} as background. Is that right? If not, give me other words for just that part.`;
      first.steps.unshift({
        kind: "hole",
        role: "condition",
        question,
        fixes: { "Yes, background": wordsOf(text, names) },
        spans: part,
      });
    }
    return shorter;
  }
  return chores;
}
