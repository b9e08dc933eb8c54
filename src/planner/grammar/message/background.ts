/** A reason or an introduction beside the request: "Lead times are killing us. When a part is late, …". */

import { quote } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { isWithin, type Span, type Token, wordsOf } from "../../../language/tokens.js";
import { isGlue, isLight, trimmed } from "../../../language/words.js";
import type { Lexicon } from "../../lexicon.js";
import { allNodes, type Chore, fieldTestsIn, type Hole, type Node, nodesOf } from "../../tree.js";
import { CONDITION } from "../clauses/leads.js";
import { actsOnAll, flawsInWhole, MAX_REREAD_TOKENS } from "../flaws.js";
import { limitIn } from "../holes.js";
import { narrowsItems } from "./narrowing.js";
import { NAMED, without } from "./talk.js";
import { timeWordsIn } from "./time-words.js";

const MAX_BACKGROUND = 24;
const CAUSE = "since|as|given ?(i|we|it|our|my|the|that|they), because, so that, instead of, rather than, in order to";
const STATES = "is|are|was|were|am|has|have|had|keep|kept|got|went|need";
const PURPOSE =
  "[<comma>] (so [that] i|we|nobody|nothing|everyone|people|they, because, since i|we|they|it), <comma> (since, as &(i|we|they|it|people|things|the|he|she|nobody|there)), <comma> &(my|our|i|we .. .. (depend~|rely~ on, use~|need~ it|them|that, does|do the))";
/** With one of these, the words ask for something, or say which items are meant. */
const MEANT = `${CONDITION}, only|except|unless|should|must|please|webhook|<person>|<clock>|<arrow>|<number>|"?"|"=", a|an|one|two|three [full|whole|few] $unit, ^ how|what|who|which|any|each|every|anything`;
const WHOLE = `${CONDITION}, every|each|any|<address>|<domain>|<channel>|<link>|<clock>|sheet`;
const VARIANT = "size|colour|color|variant|flavour|flavor|edition, in black|white|grey|gray|blue|navy|red|green|pink";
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
  // "Instead of five tabs" counts nothing that Errand reads.
  if (isAt(own, 0, "instead of, rather than") && !says(own, `${NAMED}, <person>|<clock>`)) return true;
  const isOrder = lexicon.verbWords.has(own[0]?.word ?? "") && !says(own.slice(1, 4), STATES);
  return (
    own.length > 0 &&
    own.length <= MAX_BACKGROUND &&
    !(isOrder && says(own, `me|us|<channel>|<address>|<link>|${LOOKS_BACK}|it`)) &&
    !says(own, MEANT) &&
    !narrowsItems(own) &&
    timeWordsIn(own).rhythm.length === 0 &&
    !limitIn(own, { text, lexicon })
  );
}

/** Any statement can pass for a kind of mail, or for a test on a column that nobody has. */
function isMistaken(part: Token[], chores: Chore[]): boolean {
  const nodes = chores.flatMap(({ steps }) => allNodes(steps));
  const holds = ({ spans }: Node): boolean => spans.some((span) => isWithin(span, part));
  const isColumn = (node: Node): boolean => node.kind === "where" && fieldTestsIn(node.test).some(({ open }) => open);
  return (
    (isAt(trimmed(part), 0, CAUSE) && nodes.some((node) => node.kind === "judge" && holds(node))) ||
    (says(part, "i|we|me|us|my|our") &&
      !says(part, "sheet|spreadsheet") &&
      nodes.some((node) => isColumn(node) && holds(node)))
  );
}

/** Without the words, the rest may be read as less than it was: a condition or a source may be gone. */
function losesMore(isReason: boolean, rest: Token[], before: Chore[], after: Chore[]): boolean {
  const isStep = (chores: Chore[], token: Token): boolean =>
    chores.some(({ steps }) => allNodes(steps).some(({ kind, spans }) => kind !== "hole" && isWithin(token, spans)));
  const hasItems = ({ when, steps }: Chore): boolean =>
    when.kind === "event" || steps.some(({ kind }) => kind !== "do");
  const tests = (chores: Chore[]): Span[] =>
    chores.flatMap(({ steps }) => nodesOf(steps, "where")).flatMap(({ spans }) => spans);
  const isRemark = (chores: Chore[], token: Token): boolean => chores.some(({ spans }) => isWithin(token, spans));
  return (
    (!isReason && before.some(hasItems) && !after.some(hasItems)) ||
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

function confirmation(words: string, part: Token[], names: string): Hole {
  const question = `I took ${words} as background. Is that right? If not, give me other words for just that part.`;
  return { kind: "hole", role: "condition", question, fixes: { "Yes, background": names }, spans: part };
}

function wholePage(words: string, part: Token[], names: string): Hole {
  const question = `I read the whole page, and can't pick out ${words}. Is that enough? If that one has a link of its own, ask again with that link.`;
  return { kind: "hole", role: "condition", question, fixes: { "Watch the whole page": names }, spans: part };
}

/** It is passed over where the chore reads better without it. The places that it names stay, and then Errand asks first. */
export function withoutBackground(text: string, lexicon: Lexicon, read: (text: string) => Chore[]): Chore[] {
  const tokens = lexicon.read(text);
  let chores = read(text);
  const [passed, notes] = [[] as Token[], [] as string[]];
  for (const part of tokens.length > MAX_REREAD_TOKENS ? [] : [...openingsOf(tokens), purposeOf(tokens)]) {
    if (part.some((token) => passed.includes(token)) || !couldBeBackground(part, text, lexicon)) continue;
    const before = flawsInWhole(chores, tokens, lexicon);
    const isDoubted = before.doubted.some((token) => isWithin(token, part)) || isMistaken(part, chores);
    const scan = new Scan(part);
    const names = scan.takeAll(NAMED).flatMap((match) => match.tokens);
    const rest = tokens.filter((token) => !part.includes(token));
    if (!isDoubted && (before.count === 0 || says(rest, LOOKS_BACK))) continue;
    if (!says([...names, ...rest], WHOLE)) continue;
    const shorter = read(without(text, [...passed, ...scan.rest()]));
    const [first] = shorter;
    first?.spans.push(...passed, ...scan.rest());
    const after = flawsInWhole(shorter, tokens, lexicon);
    const isReason = isAt(part, 0, `${CAUSE}, ${PURPOSE}`);
    const isClearer =
      isDoubted && names.length === 0 && after.count <= before.count && after.doubted.length < before.doubted.length;
    if (
      !first ||
      !(after.count === 0 || isClearer) ||
      losesMore(isReason, rest, chores, shorter) ||
      actsOnAll(shorter, lexicon)
    )
      continue;
    const words = quote(wordsOf(text, trimmed(part)), 60);
    if (says(part, VARIANT) && nodesOf(first.steps, "recipe").some(({ params }) => params.url))
      first.steps.unshift(wholePage(words, part, wordsOf(text, names)));
    else if (names.every(({ kind }) => kind === "link"))
      notes.push(`I took ${words} as background, with nothing to do in it.`);
    else first.steps.unshift(confirmation(words, part, wordsOf(text, names)));
    first.notes.push(...notes);
    if (after.count === 0) return shorter;
    passed.push(...scan.rest());
    chores = shorter;
  }
  return chores;
}
