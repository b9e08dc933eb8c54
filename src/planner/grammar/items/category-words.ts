/** The name and description of a category, in the person's own words. */

import { find, isAt, matchAt } from "../../../language/patterns.js";
import { type Token, wordsOf } from "../../../language/tokens.js";
import { CONDITIONS, isGlue, splitAt, trimmed } from "../../../language/words.js";
import { ARRIVING, OPENING } from "./arrival.js";
import type { Subject } from "./subject.js";

const SORT_OF_MAIL = "newsletter|notification|update|alert";
/** It says that the mail comes, and not what it is. */
const ARRIVAL =
  / (?:as (?:they|it)|that (?:come|arrive|land)s?(?: in)?(?: my inbox)?|(?:from|in) my e?mail|(?:that )?(?:I|we) (?:get|receive)(?: by e?mail)?)$/i;

function withoutArrival(phrase: Token[]): Token[] {
  return trimmed(
    phrase.slice(
      find(`^ [only] (${OPENING}) [i|we get|receive, there is, an email comes|arrives [in] with]`, phrase)?.end ?? 0,
      find("arrive~ $, come~ in $", phrase)?.start || undefined,
    ),
  );
}

/** How many words at the end led up to a place that the order has taken. */
function danglingIn(run: Token[]): number {
  return run.length - 1 - run.findLastIndex((token) => !isAt([token], 0, "in|into|on|to|under|the|my|our"));
}

function leadingUpIn(run: Token[], isOwn: (token: Token) => boolean): number {
  const counts = (token: Token): boolean => isOwn(token) || !(isGlue(token) || isAt([token], 0, ARRIVING));
  return run.length - 1 - run.findLastIndex(counts);
}

/** The runs between the tests that hold words of their own, less what only led up to a test. */
function ownRuns(phrase: Token[], unread: Token[], tested: Token[]): Token[][] {
  // "Delivery notifications" and "a PDF says that we are late" are no descriptions without their nouns.
  const isNoun = (at: number): boolean =>
    (isAt(phrase, at, SORT_OF_MAIL) && unread.includes(phrase[at - 1] as Token)) ||
    (isAt(phrase, at, "[as|in|with|has] [a|an] pdf|csv") && phrase.slice(at).some((token) => unread.includes(token)));
  const isOwn = (token: Token): boolean => unread.includes(token) || isNoun(phrase.indexOf(token));
  return splitAt(phrase, (token) => tested.includes(token) && !isOwn(token))
    .filter((run) => run.some(isOwn))
    .map((run) => {
      const own = run.slice(0, run.length - (run.at(-1) === phrase.at(-1) ? danglingIn(run) : leadingUpIn(run, isOwn)));
      const opening =
        run[0] === phrase[0]
          ? "^ (from|of|in|for my|our|all|each|every|any, from &(<word> email|mail), the|my|our|all|any|every|each|for)"
          : "^ [and|but] that|which|it";
      return trimmed(own.slice(find(opening, own)?.end));
    });
}

function nameIn(tokens: Token[], unread: Token[]): Token[] {
  const [from, to] = [tokens.indexOf(unread[0] as Token), tokens.indexOf(unread.at(-1) as Token)];
  const lead = matchAt("regarding|concerning|re, relate~|relating to", tokens, from)?.end ?? from;
  const back = [2, 1].find(
    (count) => from >= count && matchAt("out of, need|want [a|an]", tokens, from - count)?.end === from,
  );
  const said = tokens.slice(Math.min(lead - (back ?? 0), to), to + 1 + Number(isAt(tokens, to + 1, SORT_OF_MAIL)));
  // Examples in brackets stay in the description.
  return said.slice(0, find("<bracket>", said)?.start || undefined);
}

/** `tested` are the words that a test has read, which a judge is not asked about again. */
export function categoryWords(
  tokens: Token[],
  unread: Token[],
  tested: Token[],
  isAllJudged: boolean,
  text: string,
): NonNullable<Subject["about"]> {
  // A token with no width stands where two clauses were joined.
  const phrases = splitAt(tokens, ({ start, end, kind }) => start === end && kind === "comma").map(withoutArrival);
  const withTests = phrases.map((phrase) => wordsOf(text, phrase)).join(", ");
  const own = phrases.flatMap((phrase) => ownRuns(phrase, unread, tested)).map((run) => wordsOf(text, run));
  // The feed's address says where the items are, and not what they are about.
  const description = (own.join(" ") || withTests)
    .replace(/^.*https?:\/\/\S+ .*?(?=\babout )/, "")
    .replace(/^.*https?:\/\/\S+ .*?\bmentions of /, "about ")
    .replace(ARRIVAL, "");
  const name = nameIn(tokens, unread);
  // An exception alone would name the very items that are spared.
  if (CONDITIONS.has(name[0]?.word ?? "")) {
    const exception = tokens.slice(tokens.indexOf(name[0] as Token));
    const standsAlone = tested.length > 0 && !isAllJudged && !exception.some((token) => tested.includes(token));
    const whole = standsAlone ? `anything ${wordsOf(text, trimmed(exception))}` : withTests;
    return { name: whole, description: whole, withTests };
  }
  const spansTest = name.some((token) => tested.includes(token) && !unread.includes(token)) && own.length > 1;
  return { name: spansTest ? description : wordsOf(text, name), description, withTests };
}
