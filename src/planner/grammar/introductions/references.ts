/**
 * People state a fact and point at it: "Our leads are @Ana and @Bo. Ask them…". What the statement names is put in the
 * place of the word that points at it, and the request is read alone.
 */

import { quote } from "../../../common/words.js";
import { find, isAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { type Token, withNames, wordsOf } from "../../../language/tokens.js";
import type { ScheduleContext } from "../../../language/when/index.js";
import { isGlue, splitAt } from "../../../language/words.js";
import { meaningOf, shows } from "../../check/unread.js";
import type { Lexicon } from "../../lexicon.js";
import { fieldTestsIn, nodesOf } from "../../tree.js";
import { MAX_REREAD_TOKENS } from "../flaws.js";
import { takeTests } from "../items/tests.js";
import { states } from "../message/commentary.js";
import { readingIn, type Wording } from "../paraphrase.js";
import type { Words } from "../words.js";
import { restOf, textOf } from "./opening.js";
import { type Referent, referentsIn } from "./referents.js";

const MAX_TRIES = 6;
const STATING =
  "^ (<person>|<link>|<channel>|<address>, <plural> in|labelled|post|ask, i like|love|read|follow, its <link>), ^ <word> [<word>] live~|sit~ in|at";
/** These say more of the chore than what its parts are. */
const SAYS_MORE =
  "<number>|<clock>|<quote>|except|unless|turn|rotate~|alternate~|rota|rotation|order|duty, not|no ... <person>|<channel>|<address>|$weekday";

type Change = [Token[], string];

function withStop(sentence: Token[], all: Token[]): Token[] {
  return all.slice(all.indexOf(sentence[0] as Token)).slice(0, sentence.length + 1);
}

/** Each way to say the request in full. What the request names itself needs no pointer. */
function waysToSay(statement: Token[], all: Token[], referents: Referent[], words: Words): string[] {
  const gone = withStop(statement, all);
  const request = splitAt(all, ({ kind }) => kind === "stop")
    .filter((sentence) => sentence[0] !== statement[0] && !(states(sentence, words) && isAt(sentence, 0, "my|our|the")))
    .flatMap((sentence) => withStop(sentence, all));
  let ways: Change[][] = [[[gone, ""]]];
  for (const { tokens, pointers } of referents) {
    if (tokens.every(({ value, nouns }) => request.some((own) => own.value === value || nouns.includes(own.word))))
      continue;
    const changes = pointers.flatMap(([said, full]): Change[] => {
      const own = find(said, request)?.tokens;
      return own ? [[own, full.replace("{}", () => textOf(words, own))]] : [];
    });
    ways = ways.flatMap((made) =>
      changes
        .filter(([own]) => !made.some(([other]) => other.some((token) => own.includes(token))))
        .map((change) => [...made, change]),
    );
  }
  return ways.slice(0, MAX_TRIES).map((changes) => restOf(words, 0, changes).trim());
}

function usesAll(referents: Referent[], { flaws, chores }: Wording): boolean {
  const meaning = meaningOf(chores);
  const named = referents.flatMap(({ tokens }) => tokens);
  return flaws === 0 && named.every((token) => isGlue(token) || says([token], "$weekday") || shows(meaning, token));
}

/** The statement picks out some of the items, as "the late ones" does, and the reading has no such test. */
function dropsTest(statement: Token[], { chores }: Wording, { text, lexicon }: Words): boolean {
  return chores.some(({ when, steps }) => {
    const made = nodesOf(steps, "where").flatMap(({ test }) => fieldTestsIn(test).map(({ op }) => op));
    const kinds = nodesOf(steps, "read").flatMap(({ source }) => lexicon.source(source)?.gives ?? []);
    const tests = kinds.flatMap((kind) => fieldTestsIn(takeTests(new Scan(statement), kind, text, "arrive").test));
    return when.kind === "schedule" && tests.some(({ op }) => op === "days" && !made.includes(op));
  });
}

export function withReferencesResolved(
  text: string,
  lexicon: Lexicon,
  context: ScheduleContext,
): { text: string; notes: string[] } {
  const [words, tokens] = [{ text, lexicon }, lexicon.read(text)];
  const sentences = tokens.length > MAX_REREAD_TOKENS ? [] : splitAt(tokens, ({ kind }) => kind === "stop");
  for (const statement of sentences.length > 1 ? sentences : []) {
    const isAsked = withStop(statement, tokens).at(-1)?.value === "?";
    if (isAsked || says(statement, SAYS_MORE) || !(says(statement, STATING) || states(statement, words))) continue;
    const referents = referentsIn(statement, words);
    if (referents.length === 0) continue;
    const before = readingIn(text, lexicon, context);
    // Any statement can pass for a kind of mail or for a schedule, and any link for a page to watch.
    const isLoose =
      statement.some((token) => !isGlue(token) && shows(before.described, token)) ||
      says(statement, "$weekday") ||
      before.uses.includes("page-watch");
    if (usesAll(referents, before) && !isLoose) continue;
    const whole = waysToSay(statement, tokens, referents, words).find((said) => {
      const after = readingIn(said, lexicon, context);
      return after.chores.length > 0 && usesAll(referents, after) && !dropsTest(statement, after, words);
    });
    const stated = quote(withNames(wordsOf(text, statement)), 60);
    if (whole) return { text: whole, notes: [`I took ${stated} as background, apart from what it names.`] };
  }
  return { text, notes: [] };
}
