/** Words that no test reads may describe a sort of item, which a judge can recognise. */

import { isAt, matchAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";
import { CONDITIONS, isGlue, NEGATIONS } from "../../../language/words.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { allOf, fieldTestsIn, partsOf, type Test } from "../../tree.js";
import type { Words } from "../words.js";
import { ARRIVING, OPENING } from "./arrival.js";
import { categoryWords } from "./category-words.js";
import { AGES, valuesOf } from "./comparing.js";
import type { Subject } from "./subject.js";

const TOPIC =
  "about|regarding|concerning|re, relate~|relating to, ask~|request~|complain~|want~|look~|sound~|seem~|report~|mention~|need~|describe~|announce~|offer~|question|complaint|request|feedback";
/** No judge can tell these from the item itself. */
const BEYOND_JUDGING =
  "instead|apart|become|become~|should|must|<clock>|$weekday|weekend|overnight|tonight|twice|mb|kb, <number>|three|several times, <number>|a|an|two|three|few [working|business] $unit, <name> sheet|spreadsheet &($, and|<comma>|<stop>), today|tomorrow meeting|call|calendar|event|task|agenda, work~|office|business hours, i|we have|did|do|has not, i|we have|had [already|ever|never] replied|answered|responded|emailed|written|sent|contacted, emailed|written|contacted [me|to] before, nobody, my contacts, rather than, make sure, (^, <comma>) [please] do not, never, <size>, older|newer than, before|since last|this $unit, <comma> what|how, until|till|til after|the|next, in|into one|single (go|place|message|dm|note, $), ask~|check~ [with] [me] first, i am on|at|in|up|off|out";
const OWNED = "my|today|tomorrow|yesterday, the|this|next day|week";
const TIME_OF_DAY = "half|quarter past, oclock|o'clock|noon|midday|midnight|lunchtime|bedtime";
/** Words about when, how many or what became of an item. Alone, they say nothing of what it is about. */
const CIRCUMSTANCE = "$unit|night|old|older|latest|last|duplicate|read|copied|more|less|fewer|<number>|not|marking";

/** In "my meetings and any unread mail", or "…at half past seven", the words are another thing to read or a time to run. */
function isOfAnotherPart(tokens: Token[], unread: Token[], { lexicon }: Words): boolean {
  const others = lexicon.kinds.filter(({ described, anyNoun }) => !described && !anyNoun).map(({ said }) => said);
  const listed = `(${OWNED}) [<word>] [<word>] (${others.join(", ")}) &($, <comma>|and|plus|with|together|along|as|for)`;
  return (
    says(unread, TIME_OF_DAY) ||
    (says(tokens, "email|mail|inbox") &&
      tokens.some((_token, at) => unread.includes(matchAt(listed, tokens, at)?.tokens.at(-1) as Token)))
  );
}

/** What is left describes a sort of item, and is no stray remark or order that was missed. */
function isDescription(scan: Scan, unread: Token[], { described, shown, said }: ItemKind, words: Words): boolean {
  const { lexicon } = words;
  const { tokens } = scan;
  const [from, to] = [tokens.indexOf(unread[0] as Token), tokens.indexOf(unread.at(-1) as Token)];
  const hasTopic =
    (from > 1 && isAt(tokens, from - 1, "about")) ||
    says(unread.slice(0, 2), TOPIC) ||
    isAt(tokens, from, "related|relating to");
  const within = tokens.slice(from, to + 1);
  // A token with no width stands where two clauses were joined.
  const spansClauses =
    within.some(({ start, end, kind }) => start === end && kind === "comma") || says(within, "<colon>");
  const isOrder = (token: Token, at: number): boolean =>
    scan.isFree(token) &&
    token.verbs.some((word) => lexicon.verbWords.has(word)) &&
    isAt(tokens, at - 1, "be|is|are|get|got|were|then|and") &&
    isAt(tokens, at + 1, "to|in|into|as|out|<name>|<quote>");
  const [only, more] = unread;
  const isVerb =
    !more &&
    only?.nouns.length === 1 &&
    !only.word.endsWith("ing") &&
    only.verbs.some((word) => lexicon.verbWords.has(word)) &&
    !isAt(tokens, from - 1, "$a|about") &&
    !isAt(tokens, from + 1, "email|mail|message");
  // A negation right before a test may belong to that test.
  const turnsTest =
    says(unread.slice(-2), "not|different") &&
    tokens.slice(to + 1, to + 3).some((token) => !scan.isFree(token) && !isAt([token], 0, "email|mail|message"));
  // One word describes only where a description can stand: "about travel", "urgent mail", "a receipt", "is spam".
  const isStray =
    !more &&
    only?.nouns.length === 1 &&
    scan.used().some((token) => !isGlue(token) && !isAt([token], 0, `${said}, ${OPENING}, ${ARRIVING}`)) &&
    !says(
      tokens.slice(Math.max(from - 3, 0), from),
      `(${TOPIC}, $a|$be|$holds|from|for|in|on|like|of|or|and|any|contain~) ..  $`,
    ) &&
    !says(
      tokens.slice(from + 1, from + 4),
      `^ .. (${said}, anything|stuff|one|newsletter|notification|update|alert|from)`,
    );
  const isMissed =
    isStray ||
    // In "grants with a report due", the word names a column.
    (!more && !described && isAt(tokens, from - 2, "with a|an")) ||
    unread.every((token) => isAt([token], 0, CIRCUMSTANCE)) ||
    (!hasTopic && says(unread, "subject|sender|recipient|label|domain|search|folder|sheet")) ||
    (!hasTopic && !says(tokens.slice(0, to), TOPIC) && isOfAnotherPart(tokens, unread, words)) ||
    turnsTest ||
    isVerb ||
    unread.every(({ word }) => CONDITIONS.has(word) || NEGATIONS.has(word)) ||
    (says(
      within,
      "in|into|to ... sheet|spreadsheet|folder, to have|skip, linear|github ticket|issue &($, in|for|<bracket>), ticket|task in|on <name>, draft ready",
    ) &&
      !hasTopic);
  return (
    !isMissed &&
    from >= 0 &&
    shown !== undefined &&
    (described === true || hasTopic) &&
    !spansClauses &&
    !tokens.some(isOrder)
  );
}

/** The tests of age that must hold. Only a search can tell these: no judge, and nothing that has just arrived. */
export function agesIn(test: Test | undefined, { fields }: ItemKind): Test[] {
  return partsOf(test).filter(
    (part) => "field" in part && fields[part.field]?.type === "days" && fields[part.field]?.paths?.length === 0,
  );
}

/** Where tests and a description are alternatives, or share an exception, the judge is given all of the words. */
function isTangled(scan: Scan, { test, unread, source }: Subject, exceptingAt: number | undefined): boolean {
  const { tokens } = scan;
  const last = tokens.indexOf(unread.at(-1) as Token);
  const bordersOnTest = (token: Token, at: number): boolean =>
    token.word === "or" && scan.isFree(token) && !(scan.isFree(tokens[at - 1]) && scan.isFree(tokens[at + 1]));
  const isPartName = unread.some(
    (token) =>
      [2, 3].some(
        (back) =>
          isAt(tokens, tokens.indexOf(token) - back, "from <word> [and|or] <word>") &&
          !scan.isFree(tokens[tokens.indexOf(token) - back + 1]),
      ) &&
      (token.nouns.length > 1 || isAt(tokens, tokens.indexOf(token) - 1, "and|or")) &&
      !isAt(tokens, tokens.indexOf(token) - 1, "$a|about|with|for"),
  );
  return (
    fieldTestsIn(test).some(({ field }) => source.gives.fields[field]?.category) ||
    isPartName ||
    (exceptingAt !== undefined &&
      last > exceptingAt &&
      !says(tokens.slice(exceptingAt, tokens.indexOf(unread[0] as Token)), "<comma>")) ||
    tokens.some(bordersOnTest)
  );
}

/** Leaves a subject's unread words to a judge, if they describe a sort of item. */
export function withDescription(
  subject: Subject,
  scan: Scan,
  { tested, exceptingAt }: { tested: Token[]; exceptingAt: number | undefined },
  words: Words,
): Subject {
  const { source, test, unread } = subject;
  if (
    unread.length === 0 ||
    says(unread, "<channel>|<person>|<address>") ||
    says(scan.rest(), `${BEYOND_JUDGING}, in the subject`) ||
    !isDescription(scan, unread, source.gives, words)
  )
    return subject;
  // No judge sees whether a mail is read, starred or labelled.
  const isUnseen = (part: Test): boolean =>
    fieldTestsIn(part).every(({ field }) => source.gives.fields[field]?.paths?.length === 0);
  const kept = says(scan.rest(), "or") ? agesIn(test, source.gives) : partsOf(test).filter(isUnseen);
  const ageWords = AGES.flatMap(({ said }) => new Scan(scan.tokens).takeAll(said, valuesOf("days", words.text)))
    .flatMap((match) => match.tokens)
    .filter((token) => tested.includes(token));
  const isAllJudged = isTangled(scan, subject, exceptingAt);
  return {
    ...subject,
    ...(isAllJudged && { test: allOf(...kept), notes: [] }),
    about: categoryWords(scan.tokens, unread, isAllJudged ? ageWords : tested, isAllJudged, words.text),
    read: scan.tokens,
    unread: [],
  };
}
