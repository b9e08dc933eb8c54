/** Mail takes any words as a category to judge, so what was misread tends to end up in one. */

import { quote } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { type Token, withNames } from "../../../language/tokens.js";
import { isFunctionWord, splitAt } from "../../../language/words.js";
import { LEAVE_OUT, wholeRequestHole } from "../../grammar/holes.js";
import type { Words } from "../../grammar/words.js";
import { type Category, type Chore, type Hole, type Node, nodesOf } from "../../tree.js";
import { placeOf } from "../place-of.js";

const ORDER = "?(^, and|then|<comma>) add|put|log|save|post|send|tell|make|ask|create|move|mark &<word>";
const WRITING = "ask~|report~|complain~|threaten~|write~|say~|request~|want~|invite~|offer~";
/** A sort of item is named by a noun, or by what its sender does. None of these is. */
const NO_SORT = [
  "<channel>|<link>, would be",
  "^ off|away|whatever|whichever|can|could|should|must|will|would|i|we|do",
  "mention~|about|name~ us|me $, alone $, <comma>|and email <comma>|and",
  "(over|under|above|below, more|less than) <number>",
  "<number>|a|one|two|three|four|five $unit before|after|ahead",
].join(", ");
/** In "…, sweeping daily at 5", the word belongs with the schedule. */
const BEFORE_SCHEDULE = "<comma> <word> daily|nightly|weekly|monthly|hourly|every|each|at|on|once|twice";
const APPROVAL = "[first] ask|get|wait ... approve|approval|permission";

/** In "whatever example.com attaches", the last word is no sort of mail. */
function isSendersVerb(name: string, tokens: Token[]): boolean {
  return find("?(whatever|what|anything|everything <address>|<domain>) <word>", tokens)?.tokens[0]?.value === name;
}

/** Nothing but the lack of another place says that these words are about mail. */
function isMailAssumed({ when, steps }: Chore, { text, lexicon }: Words): boolean {
  const mail = [when, ...nodesOf(steps, "read")]
    .map((node) => ("source" in node ? lexicon.source(node.source)?.gives : undefined))
    .find((kind) => kind?.described);
  // "One message" is what is to be sent.
  const tokens = lexicon.read(text).filter((_token, at, all) => !isAt(all, at - 1, "a|one|single message"));
  const isNamed = [mail?.said, mail?.hints].some((said) => said !== undefined && says(tokens, said));
  return (
    mail !== undefined &&
    !isNamed &&
    !says(tokens, "<address>|arrive~") &&
    !nodesOf(steps, "do").some(({ verb }) => lexicon.verb(verb)?.takes)
  );
}

/** In "my meetings, unread mail and overdue loans", the last is something else to read. */
function isOtherEntry(own: Token[], { when, steps }: Chore, { text, lexicon }: Words): boolean {
  const kinds = nodesOf(steps, "read").flatMap(({ source }) => lexicon.source(source)?.gives ?? []);
  if (
    when.kind !== "schedule" ||
    (new Set(kinds.map(({ noun }) => noun)).size < 2 && kinds.some(({ described }) => described))
  )
    return false;
  const entries = splitAt(lexicon.read(text), (token) => isAt([token], 0, "<comma>|<colon>|and|plus"));
  const entry = entries.find((each) => each.some(({ value }) => value === own[0]?.value)) ?? [];
  return !says(entry, "about|regarding|email|mail|inbox|messages|newsletter|<address>|<domain>|<link>|<channel>");
}

function doubtAbout(
  { name, description = "", steps }: Category,
  others: number,
  chore: Chore,
  words: Words,
): Hole | undefined {
  const { text, lexicon } = words;
  const own = lexicon.read(name);
  const named = quote(withNames(name), 80);
  const inPlace = (question: string, fixes: Hole["fixes"]): Hole => {
    const span = placeOf(name, text);
    return span ? { kind: "hole", role: "action", question, fixes, spans: [span] } : wholeRequestHole(question, text);
  };
  if (isAt(own, 0, APPROVAL))
    return inPlace(`Does ${named} mean that you approve each one first?`, { Yes: "ask me to approve" });
  const [, stray] = find(BEFORE_SCHEDULE, lexicon.read(text))?.tokens ?? [];
  if (stray?.word.endsWith("ing") && own.length > 1 && own.at(-1)?.word === stray.word) {
    const question = `I can't tell what you mean by ${quote(stray.value, 40)}. What should stand there?`;
    return { kind: "hole", role: "condition", question, fixes: { [LEAVE_OUT]: "" }, spans: [stray] };
  }
  const isUnordered = ({ kind, spans }: Node): boolean => kind === "do" && spans.length === 0;
  const hasOrder = nodesOf(chore.steps, "do").some(({ spans }) => spans.length > 0);
  const isOdd =
    says(own, NO_SORT) ||
    says(lexicon.read(description), "^ <word> [<word>] <plural> them") ||
    find(ORDER, own)?.tokens.some((verb) => !says([verb], "<plural>")) ||
    // Its words were put together from several places.
    (!placeOf(name, text) && says(own, "<comma>") && !says(own, "unless|except")) ||
    (says(own, "<address>") && !says(own, "unless|except|or")) ||
    isSendersVerb(name, lexicon.read(text)) ||
    isOtherEntry(own, chore, words) ||
    own.every((token) => isFunctionWord(token) && !isAt([token], 0, "<name>")) ||
    (steps.length > 0 && steps.every(isUnordered) && (hasOrder || others > 0));
  if (isOdd) return wholeRequestHole(`I can't tell what you mean by ${named}. How should the whole chore go?`, text);
  return !says(own, WRITING) && isMailAssumed(chore, words)
    ? inPlace(`I can't tell where to look for ${named}. What should stand there?`, {
        "In my mail": `mail about ${name}`,
      })
    : undefined;
}

export function doubtfulCategories(chore: Chore, words: Words): Hole[] {
  return nodesOf(chore.steps, "judge").flatMap(({ categories, written }) => {
    const described = written ? [] : categories.filter(({ description }) => description);
    return described.flatMap((category) => doubtAbout(category, described.length - 1, chore, words) ?? []);
  });
}
