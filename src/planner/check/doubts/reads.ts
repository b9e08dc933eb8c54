/** Reads that would give other items than those that the words pick out. */

import { asText } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { wordsOf } from "../../../language/tokens.js";
import { LEAVE_OUT, wholeRequestHole } from "../../grammar/holes.js";
import type { Words } from "../../grammar/words.js";
import { type Chore, fieldTestsIn, type Hole, nodesOf } from "../../tree.js";
import { heldBy } from "../unread.js";

/** In "my mail with them", the pronoun points at the event or at what was read before, and no read can follow it. */
function pronounUnread({ when, steps }: Chore, { text, lexicon }: Words): Hole[] {
  const tokens = lexicon.read(text);
  const reads = nodesOf(steps, "read").filter(({ written }) => !written);
  return reads.slice(Number(when.kind !== "event")).flatMap(({ source, spans }): Hole[] => {
    const { said } = lexicon.source(source)?.gives ?? {};
    const pointing = `?(${said}) [i|we [have] <word>] with|from|by|about|involving|mentioning (them|him|her|it, that|this|those|these person|people|sender)`;
    const match = said ? find(pointing, tokens, {}, Math.max(tokens.findIndex(heldBy(spans)), 0)) : undefined;
    if (!match || !tokens.slice(match.start, match.end).some(heldBy(spans))) return [];
    const question = `I can't narrow that to ${quote(wordsOf(text, match.tokens))}. Name who or what you mean, as in “from ana@example.com”, or leave it out to get them all.`;
    return [{ kind: "hole", role: "condition", question, fixes: { [LEAVE_OUT]: "" }, spans: match.tokens }];
  });
}

/** A word before "meetings" is looked for in their titles, though it may be their day or what a reminder is about. */
function unlikelyTitle({ steps }: Chore, { text, lexicon }: Words): Hole[] {
  if (!nodesOf(steps, "read").some(({ source }) => lexicon.source(source)?.gives.fields.clash)) return [];
  const tokens = lexicon.read(text);
  const tests = nodesOf(steps, "where").flatMap(({ test, written }) => (written ? [] : fieldTestsIn(test)));
  return tests
    .flatMap(({ field, value }) => {
      const title = field === "title" ? lexicon.read(asText(value)) : [];
      const at = tokens.findLastIndex(({ kind, word }) => kind === "word" && word === title[0]?.word);
      if (at < 0 || isAt(tokens, at - 1, "$named")) return [];
      const words = quote(asText(value));
      if (isAt(title, 0, "$weekday [morning|afternoon|evening] $"))
        return [
          `I can't tell whether ${words} is a day or a title. Say it like “Monday's meetings”, or put the title in quotes.`,
        ];
      const isTask = /^\p{Ll}{3,}ing$/u.test(title[0]?.value ?? "") && says(tokens.slice(0, at), "remind ... about $");
      return isTask
        ? [
            `I can't tell whether ${words} is something to do or a title in your calendar. Put the reminder's words, or the title, in quotes.`,
          ]
        : [];
    })
    .map((question) => wholeRequestHole(question, text));
}

export function doubtfulReads(chore: Chore, words: Words): Hole[] {
  return [...pronounUnread(chore, words), ...unlikelyTitle(chore, words)];
}
