/** "Check https://… every 5 minutes, and tell me if down": a condition with no subject of its own is about the one link. */

import { find, isAt, matchAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import type { Span, Token } from "../../../language/tokens.js";
import { isFunctionWord } from "../../../language/words.js";
import { timeWordsIn } from "../message/time-words.js";
import type { Words } from "../words.js";
import { type Joined, ordersAt, restOf, textOf, WATCH } from "./opening.js";

const IF = "if|when|whenever|once";
const BREAK = "<comma>|<stop>|<colon>|<arrow>";
const LOOKS = `[can|could you] [please] (${WATCH}, ping|hit|query|fetch|test|probe|verify|ensure|confirm|see, look at, make sure)`;
const UP = "up|online|reachable|working|responding";
/** "Check that … is still up" leaves the condition to a later "if not". */
const CALLED_UP = `[that|if|whether, ^ is] [the|my|our <word> [<word>] at] <page> [is, stay~|remain~|keep~] [still] ${UP} [${BREAK}] [keep checking|watching, test|check it]`;
const IF_NOT = `${IF} [it [is|does]] not &([<stop>] $)`;

/** A second condition would be lost in a watch for the first. */
const OTHER_WORK = `remind~, ${IF} it change~|update~|say~`;

const DOWN = "down|offline|unreachable|unresponsive, [does] not|stop~ respond~|answer~|load~";
const CHANGES = "[$be|has|get~] change~|update~|edit~";
const MOVES = "$be|go~|get~|drop~|fall~|dip~|rise~|climb~";
const LIMIT = `[${MOVES}] (above|below|over|under, more|less|higher|lower|greater|fewer than, at least|most) <number>, (exceed~|hit~|reach~|pass~, drop~|fall~|rise~|climb~ to) <number>`;
const DIFFERS = "is (not, no longer, [anything|something] other than, anything but|except)";

interface Condition {
  /** From its "if" to the end of its subject. The rest is left as it is said. */
  head: Span[];
  words: string;
  others?: [Span[], string][];
}

/** What is said from `at` on, with the link as its subject or as the place of its field. */
function conditionAt(tokens: Token[], at: number, link: Token, words: Words): Condition | undefined {
  const url = textOf(words, [link]);
  const opener = matchAt(`[${IF}] [it]`, tokens, at)?.end ?? at;
  const lead = isAt(tokens, at, IF) ? textOf(words, tokens.slice(at, at + 1)) : "if";
  const about = (subject: string, end: number): Condition => {
    // "It's" and "isn't" are two tokens in one place.
    const first = tokens.slice(end).filter(({ start }) => start === tokens[end]?.start);
    const verb = isAt(first, 0, `${MOVES}|exceed~|hit~|reach~|pass~|stop~|does`) ? [] : ["is"];
    return {
      head: tokens.slice(at, end + 1),
      words: [lead, subject, ...verb, ...first.map(({ word }) => word)].join(" "),
    };
  };
  if (isAt(tokens, opener, `[$be|go~] [ever] (${DOWN}), ${LIMIT}`)) return about(url, opener);

  const start = opener + Number(isAt(tokens, opener, "the|its"));
  const field = tokens[start];
  const isKey = field && isAt(tokens, start, "<word>|<domain>|<quote>") && !isFunctionWord(field);
  if (!isKey || !isAt([link], 0, "<json>") || isAt(tokens, opener - 1, "it")) return undefined;
  if (!isAt(tokens, at, IF) && ordersAt(tokens, at, words) && !isAt(tokens, start + 1, LIMIT)) return undefined;
  const end = matchAt("at|in|on|from <page>", tokens, start + 1)?.end ?? start + 1;
  const subject = `"${field.value}" at ${url}`;
  if (isAt(tokens, end, `${LIMIT}, (${DIFFERS}, is) <quote>|true|false`)) return about(subject, end);
  // After "other than", a bare word can only be the value.
  const differs = matchAt(`${DIFFERS} &(<word> ($, ${BREAK}))`, tokens, end);
  const value = differs ? tokens.slice(differs.end, differs.end + 1) : [];
  return differs && !says(value, "empty|blank|null|set|there|present|zero")
    ? { ...about(subject, end), others: [[value, `"${textOf(words, value)}"`]] }
    : undefined;
}

/** The words that only bring the link up, if it has a clause to itself. Its time may stand among them, and stays. */
function mentionOf(tokens: Token[], link: Token): Token[] | undefined {
  const { all } = timeWordsIn(tokens);
  const untimed = tokens.filter((token) => !all.has(token));
  const named = `${CALLED_UP}, <page>`;
  const scan = new Scan(untimed);
  const mention = scan.take(`(^, ?(${BREAK}|and)) [${LOOKS}] (${named})`) ?? scan.take(`${LOOKS} (${named})`);
  return mention?.tokens.includes(link) ? mention.tokens : undefined;
}

/** "If https://… is down tell #ops, if it changes tell me" is two watches of the one link, each with its own order. */
function withLinkRepeated(tokens: Token[], link: Token, words: Words): Joined | undefined {
  const [first, second] = [`[$be|go~] (${DOWN})`, CHANGES]
    .flatMap((state) => find(`${IF} <page>|it ${state}`, tokens) ?? [])
    .sort((a, b) => a.start - b.start);
  const pointer = first && second && find("it", second.tokens)?.tokens[0];
  if (!first || !second || !pointer) return undefined;
  if (!tokens.some((_token, at) => at >= first.end && at < second.start && ordersAt(tokens, at, words)))
    return undefined;
  // "It's" is two tokens in one place.
  const verb = second.tokens.filter((token) => token !== pointer && token.start === pointer.start);
  const subject = [textOf(words, [link]), ...verb.map(({ word }) => word)].join(" ");
  return { text: restOf(words, 0, [[[pointer], subject]]), of: /-watch/, isSure: true };
}

export function withConditionJoined(tokens: Token[], words: Words): Joined | undefined {
  const [link, another] = tokens.filter(({ kind }) => kind === "link");
  if (!link || another || !isAt([link], 0, "<page>")) return undefined;
  const repeated = withLinkRepeated(tokens, link, words);
  if (repeated || says(tokens, OTHER_WORK)) return repeated;
  const mention = mentionOf(tokens, link) ?? [];
  const denial = says(mention, UP) ? find(IF_NOT, tokens)?.tokens : undefined;
  const opens = (at: number): boolean =>
    !mention.includes(tokens[at] as Token) &&
    (isAt(tokens, at, IF) || (mention.length > 0 && (tokens[at - 1] === link || isAt(tokens, at - 1, BREAK))));
  const [condition]: Condition[] = denial
    ? [{ head: denial, words: `if ${textOf(words, [link])} is down` }]
    : tokens.flatMap((_token, at) => (opens(at) && conditionAt(tokens, at, link, words)) || []);
  if (!condition || (mention.length === 0 && !condition.head.includes(link))) return undefined;

  const gone = mention.map((token): [Span[], string] => [[token], ""]);
  const text = restOf(words, 0, [...gone, [condition.head, condition.words], ...(condition.others ?? [])])
    .replace(/,?\s+and\s+(?=(?:if|when|whenever)\b(?! it\b))/i, (joiner, at, all) =>
      all.startsWith(condition.words, at + joiner.length) ? ", " : joiner,
    )
    .replace(/ +(?=[ ,])/g, "")
    .replace(/[\s,:]+$/, "");
  return { text, of: /-watch/, isSure: true };
}
