/**
 * People say why they want a chore: "Tickets go stale here. Every day…". Any words can pass for a test, a category or a
 * time, so a request that is whole without such a statement is read without it.
 */

import { quote } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { isPunctuation, type Token, wordsOf } from "../../../language/tokens.js";
import type { ScheduleContext } from "../../../language/when/index.js";
import { isCapitalized, isGlue, splitAt, trimmed } from "../../../language/words.js";
import { heldBy } from "../../check/unread.js";
import type { Lexicon } from "../../lexicon.js";
import { allNodes, type Chore, fieldTestsIn, type Node, nodesOf } from "../../tree.js";
import { CONDITION } from "../clauses/leads.js";
import { MAX_REREAD_TOKENS } from "../flaws.js";
import { limitIn } from "../holes.js";
import { ordersAt } from "../introductions/opening.js";
import { readingIn, type Wording } from "../paraphrase.js";
import type { Words } from "../words.js";
import { narrowsItems } from "./narrowing.js";
import { NAMED } from "./talk.js";
import { timeWordsIn } from "./time-words.js";

const MAX_STATEMENTS = 4;
const MAX_WORDS = 24;

const SPEAKER = "i|we|they|it|he|she|people|nobody|everyone|there";
const STATES =
  "is|are|was|were|am|has|have|had|does|did|will|would|keep|got|went|never|always|often, do not, can not, get~|go~ <word>, like~|love~|hate~ to, depends|matters|relies, ^ [<word>] <plural> the|a|an|all|my|our|their|us|me";
const REASON = `[<comma>] (so [that] ${SPEAKER}|nothing, because, since ${SPEAKER}), <comma> (since|as, &(i|we|it is|am|are|have|already|just))`;
const PURPOSE = "[in order] to <word>, so [that] i|we";
const NAMES = `${NAMED}, <person>|<group>|<arrow>|"="|webhook|url|sheet|spreadsheet, in|under <team>`;
const ASKS = `should|must|please, ^ (how|what|who|which, ${CONDITION}, for|every|each|any|anything|everything|new|not|no|only|except)`;
/** Beside a word for the items, these say which of them are meant. */
const LIMITS = "only|just|except|unless|ignore~|skip~|care|interested|matter|count|need|want|enough|noise|fine";
const ITEMS =
  "ones|those|these|them|anything|everything|mention~, care|interested about|in, the rest, that|which|where|if|when <word>";
const POINTS_BACK =
  "them|they|those|these|ones|there|anything|everything, that day|morning|evening|time, before|after|than that, when|if|whenever|about|do|each it|one";
const TIME =
  "<clock>|<number>|$weekday|weekend|weekday|week|month|daily|weekly|monthly|holiday|morning|evening|night|today|tomorrow";
const PAST = "last $unit, $unit ago";

/** Each sentence, the part of one that leads up to "so" or a colon, and a reason that trails one. */
function partsOf(tokens: Token[]): Token[][] {
  return splitAt(tokens, ({ kind }) => kind === "stop").flatMap((sentence) => {
    const lead = find(isAt(sentence, 0, PURPOSE) ? "<comma>" : "<comma> so, <colon>", sentence)?.end;
    const reason = find(REASON, sentence, {}, lead ?? 1)?.start;
    const whole = tokens.slice(tokens.indexOf(sentence[0] as Token)).slice(0, sentence.length + 1);
    return [whole, lead ? sentence.slice(0, lead) : [], reason ? sentence.slice(reason) : []];
  });
}

/** It has a subject and a verb, and asks for nothing. */
export function states(own: Token[], words: Words): boolean {
  const opensWithPlural =
    isAt(own, 0, "<plural> <word> <word>") && !isGlue(own[1] as Token) && !/(ing|ed|s)$/.test(own[1]?.word ?? "");
  const hasVerb = opensWithPlural || isAt(own, 0, `${SPEAKER}, my|our|the <word> <word>`) || says(own.slice(1), STATES);
  const orders =
    ordersAt(own, 0, words) && !isAt(own, 0, "i|we <word> [<word>] to !(know|hear|see|be|get|have), i|we need time");
  const limits = says(own, LIMITS) && (says(own, ITEMS) || words.lexicon.kinds.some(({ said }) => says(own, said)));
  return hasVerb && !orders && !limits && !narrowsItems(own) && !says(own, ASKS);
}

function isStatement(part: Token[], words: Words): boolean {
  const own = trimmed(part);
  const isName = (token: Token, at: number): boolean =>
    at > 0 && isCapitalized(token) && !says([token], "slack|github|api|pdf|pr");
  const mark = part.at(-1);
  const saysWhy = isAt(part, 0, `${REASON}, ${PURPOSE}`) || (mark?.word === "so" && !ordersAt(own, 0, words));
  return (
    own.length > 1 &&
    own.length <= MAX_WORDS &&
    (saysWhy || (states(own, words) && mark?.value !== "?" && (mark?.kind !== "colon" || isAt(own, 0, SPEAKER)))) &&
    !says(
      own,
      `${NAMES}, <comma> (but|unless|except, .. only $), <comma> so &<word> !(${SPEAKER}|that|this|the|a|my|our|no|nothing)`,
    ) &&
    !own.some((token, at) => isName(token, at) || (isPunctuation(token) && ordersAt(own, at + 1, words))) &&
    !limitIn(own, words) &&
    !words.lexicon.sources.some(({ daily, gives }) => daily && says(own, gives.said))
  );
}

function stepsOf({ chores }: Wording): Node[] {
  return chores.flatMap(({ steps }) => allNodes(steps));
}

/** Without the statement, an order would be carried out on mail of any sort. */
function takesAnyMail(wording: Wording, lexicon: Lexicon): boolean {
  const steps = stepsOf(wording);
  const picks = (node: Node): boolean =>
    node.kind === "judge" || (node.kind === "where" && fieldTestsIn(node.test).some(({ op }) => !/^[gl]te?$/.test(op)));
  return nodesOf(steps, "do").some(({ verb }) => lexicon.verb(verb)?.takes?.described) && !steps.some(picks);
}

/** The request speaks of something that it has not named. */
function pointsBack(rest: Token[], { kinds }: Lexicon): boolean {
  const pointer = find(POINTS_BACK, rest);
  const before = rest.slice(0, pointer?.end);
  const isNamed = says(before, `${NAMED}, <person>|<team>`) || kinds.some(({ said }) => says(before, said));
  return pointer !== undefined && !isNamed && !isAt(rest, pointer.end, "[come~|arrive~] from|in|on|with|new");
}

function canGo(part: Token[], tokens: Token[], before: Wording, after: Wording, lexicon: Lexicon): boolean {
  const rest = tokens.filter((token) => !part.includes(token));
  const content = part.filter((token) => !isGlue(token));
  const speaks = ({ spoken }: Wording, { value }: Token): boolean => spoken.includes(value.toLowerCase());
  // What leads up to “so” is spoken only if the request has no words of its own.
  const leadsToRequest = part.at(-1)?.word === "so" && after.spoken.length > 0;
  const isSpoken = !leadsToRequest && content.some((token) => speaks(before, token) && !speaks(after, token));
  const isTimed =
    (says(part, TIME) || part.some(({ value }) => /^\d\d?(st|nd|rd|th)$/.test(value))) && !says(part, PAST);
  if (after.chores.length === 0 || after.flaws > before.flaws || takesAnyMail(after, lexicon)) return false;
  if (isSpoken || says(rest, "older|newer|more|less|longer|over|under [than] that")) return false;
  const startsItself = ({ when }: Chore): boolean => when.kind === "event" || timeWordsIn(rest).rhythm.length > 0;
  if (part[0] === tokens[0])
    return (
      !pointsBack(rest, lexicon) &&
      (!isTimed || after.chores.every(startsItself)) &&
      (after.flaws === 0 || !isUsed(part, before, lexicon))
    );
  return (
    (!isTimed || isAt(part, 0, "[<comma>] because")) && (after.flaws < before.flaws || !isUsed(part, before, lexicon))
  );
}

/** Some step does what these words say. */
function isUsed(part: Token[], wording: Wording, lexicon: Lexicon): boolean {
  const steps = stepsOf(wording).filter(({ kind }) => kind !== "hole" && kind !== "judge");
  const held = lexicon.read(wording.text).filter(heldBy(steps.flatMap(({ spans }) => spans)));
  const content = part.filter((token) => !isGlue(token));
  return content.every(({ value }) => held.some((token) => token.value === value));
}

/** The request alone, and a note for each statement that it is read without. */
export function withoutCommentary(
  said: string,
  lexicon: Lexicon,
  context: ScheduleContext,
): { text: string; notes: string[] } {
  const read = (text: string): Wording => readingIn(text, lexicon, context);
  const notes: string[] = [];
  let [text, best] = [said, undefined as Wording | undefined];
  for (let round = 0; round < MAX_STATEMENTS; round += 1) {
    const tokens = lexicon.read(text);
    const parts = tokens.length > MAX_REREAD_TOKENS ? [] : partsOf(tokens);
    const statements = parts.filter((part) => part.length < tokens.length && isStatement(part, { text, lexicon }));
    const isGone = statements.slice(0, MAX_STATEMENTS).some((part) => {
      const shorter = (text.slice(0, part[0]?.start) + text.slice(part.at(-1)?.end)).trim();
      best ??= read(text);
      const after = read(shorter);
      if (!canGo(part, tokens, best, after, lexicon)) return false;
      if (!isAt(part, 0, REASON))
        notes.push(`I took ${quote(wordsOf(text, trimmed(part)), 60)} as background, with nothing to do in it.`);
      [text, best] = [shorter, after];
      return true;
    });
    if (!isGone) break;
  }
  return { text, notes };
}
