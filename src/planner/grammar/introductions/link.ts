/** "Our shop is at https://…. If it falls over, tell me": the opening only says what the link is. */

import { find, isAt, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import { CONDITION, leadAt } from "../clauses/leads.js";
import { narrowsItems } from "../message/narrowing.js";
import { timeWordsIn } from "../message/time-words.js";
import type { Words } from "../words.js";
import { isTimed, type Joined, ordersAt, partsOf, RECIPIENT, restOf, textOf, WATCH } from "./opening.js";

/** With one of these, a part says what to look for, or when. */
const MEANT = `${RECIPIENT}, <quote>, <team> ticket, ${CONDITION}, ^ for|on <word> that|which|with|about, except|mention~, only, care|interested about|in, (below|under|above|over|than|most|least|limit|budget|max|maximum|threshold) .. <number>, me|us|should|must, <page> [$be] [still] up|online|change~`;
const WISH = "i|we [really] need|want|(would like) (a|an, to buy|get|book)";
/** Beside a feed, this says which of its entries are wanted. */
const TASTE = "i|we ... after|into|like|love|prefer|need|want|look~|hunt~|search~|seek~";
const LOOKS_FOR_FEED = "find|get|grab|use|follow|subscribe [to] (its|the|their [rss] feed, it|them) $, ^ if so|it does";
const FEED = "<feed>|<blog>|feed|rss|atom|blog|podcast";
const NEWS =
  "(anything|everything|something|whatever|what) [is] new, each|every [new] one, [the|its|their|any|each|every] new <word>, (its|their|the|any|each|every) post|entry|article|episode, item|entry|post|article &(about|mention~|that|with)";
const AFTER_NEWS = "<stop>|<comma>|to|in|into|on|at|that|which|with|about|mention~|as|and|every|each|when|if|please";
const SUBJECT =
  "?(if|when|whenever|once|watch|check|monitor|ping|track|follow|time|moment|minute|as|on) (it|that|they, the|that|this site|page|link|url|shop|store|server)";
const VALUE = "?(if|when|whenever|once|watch|check|track|time) the|its|their <word> [<word>]";
const PUBLISHES = "posts|publishes|updates, they post|publish|update, come~ out";
const THING = "[the|my|our] <word>|<domain> [<word>] [<word>]";
const WATCHED = `?(${WATCH}, ^ &the) ${THING} at|on|in|from <page>`;
const MOVES = "$be|go~|drop~|fall~|dip~|rise~|climb~|hit~|reach~|pass~|exceed~|cross~|change~|come~|top~";

export function withLinkJoined(tokens: Token[], words: Words): Joined | undefined {
  const [link, another] = tokens.filter(({ kind }) => kind === "link");
  if (!link || another || !isAt([link], 0, "<page>")) return undefined;
  const parts = partsOf(tokens, words);
  const isIdle = (part: Token[]): boolean => {
    if (says(part, LOOKS_FOR_FEED)) return true;
    if (
      says(part, MEANT) ||
      narrowsItems(part) ||
      isTimed(part) ||
      (timeWordsIn(part).rhythm.length > 0 && !says(part, PUBLISHES))
    )
      return false;
    // "https://… down?" is the condition.
    if (part.includes(link) && says(tokens, '(^, ?<stop>) <page> <word> [<word>] [<word>] "?"')) return false;
    if (says(tokens, FEED) && !part.includes(link) && says(part, TASTE)) return false;
    if (says(part, "<number>") && !part.includes(link)) return false;
    if (isAt(part, leadAt(part, 0).end, WATCH)) return says(part, `(${WATCH}) [${THING} at|on|in|from] <page> $`);
    return isAt(part, 0, WISH) || !ordersAt(part, 0, words);
  };
  const count = parts.findIndex((part) => !isIdle(part));
  const [opening, rest] = [parts.slice(0, Math.max(count, 0)).flat(), parts.slice(count).flat()];
  const [from, of, url] = [rest[0]?.start ?? 0, /^feed\.|-watch/, textOf(words, [link])];
  const [next = []] = parts.slice(count);
  const isRequest =
    ordersAt(next, 0, words) || isAt(next, 0, `[so|and] (${CONDITION}, ${WATCH}, every|each|any|anything|new|on|at)`);
  if (opening.length < 2 || !opening.includes(link) || !isRequest || says(rest, "remind~")) return undefined;
  const names =
    says(opening, `<path>|<key>|<domain>, (${WATCH}) (the|my|our, &<word>) ... <page>`) &&
    !says(opening, `(${WATCH}) <page>`);

  const joined = (said: Token[], anew: string): Joined => ({ text: restOf(words, from, [[said, anew]]), of });
  const isFeed = says(opening, FEED);
  const news = find(NEWS, rest)?.tokens;
  // "New Python jobs" would lose a word that narrows them.
  if (
    news &&
    !names &&
    (isAt(rest, rest.indexOf(news.at(-1) as Token) + 1, AFTER_NEWS) || news.at(-1) === rest.at(-1))
  ) {
    if (!isFeed && !says(news, "post|article|episode|story|entry")) return joined(news, `what is new on ${url}`);
    return { ...joined(news, `new entries from the feed ${url}`), of: /^feed\./ };
  }
  const subject = find(SUBJECT, rest)?.tokens;
  const thing = says(rest, "<number>") ? find(WATCHED, opening)?.tokens : undefined;
  if (subject && thing) return joined(subject, textOf(words, thing));
  if (names) return undefined;
  if (subject) return joined(subject, isFeed && !says(rest, "down|offline") ? `the feed ${url}` : url);
  const value = find(`${VALUE} &(${MOVES})`, rest)?.tokens;
  if (value) return joined(value, `the ${textOf(words, value.slice(1))} at ${url}`);
  if (
    !isFeed &&
    !says(rest, "if|when|whenever|once ... change~|update~|<quote>|stock, above|below|over|under|than <number>")
  )
    return undefined;
  return { text: `${isFeed ? "Follow the feed" : "Watch"} ${url} and ${restOf(words, from, [])}`, of };
}
