/** Nudges to the people that a tracker's items name: "remind whoever owes a review", "ask the owners of … to update it". */

import { capitalize } from "../../../../common/words.js";
import { find, isAt, says } from "../../../../language/patterns.js";
import { type Token, wordsOf } from "../../../../language/tokens.js";
import { type Chore, type Do, inert, nodesOf } from "../../../tree.js";
import { timeWordsIn } from "../../message/time-words.js";
import { type PhraseReader, spanOver } from "../phrase.js";

const NUDGE = "ask|remind|nudge|ping|prod|poke|chase|nag|tell|dm|message";
const ANYONE = "everyone|everybody|anyone|anybody|whoever|people|those, the people, each person";
const ROLE = "[the|its|their|each] author|assignee|owner|reviewer|creator|reporter";
const OWING =
  "owe~ [a|any] review, (has|have not [yet], has|have yet to, need~|has|have to) (review~, done|finished their review)";
const PULLS = "(pr, pull request)";

/** Each way to describe people by their items, and the role that says the same. */
const HOLDERS: [string, string][] = [
  [`(${ANYONE}) [who|that] [still] (${OWING}) [on|for] [their [assigned]] &(.. ${PULLS})`, "the reviewers of"],
  [
    `(${ANYONE}) [who|that] [still] (${OWING}, has|have [a] (pending|outstanding review, review pending|outstanding|waiting))`,
    "reviewers of PRs",
  ],
  [`(${ANYONE}) to <word> their &(.. ticket|issue)`, "assignee of"],
  [`(${ANYONE}) to review their &(.. ${PULLS})`, "reviewers of"],
  [
    `[the|any] reviewer who|that [still] (${OWING}, has|have not [yet] responded|replied|looked) [yet] [on|to|at]`,
    "reviewers of",
  ],
  [`(${ANYONE}) whose &(.. ticket|issue)`, "assignee of"],
  [`(${ANYONE}) whose &(.. ${PULLS})`, "author of"],
  [`(${ANYONE}) with [a] pending|outstanding review`, "reviewers of PRs"],
  [`(${ANYONE}) (with, [who|that] has|have|own~) [a|an] &(.. ticket|issue)`, "assignee of"],
  [`(${ANYONE}) (with, [who|that] has|have|own~) [a|an] &(.. ${PULLS})`, "author of"],
];
const THEIRS_TO_REVIEW = `[that] they [still] ((need|have to) review, have not [yet] reviewed, owe a review [on])`;

export const readHolders: PhraseReader = (tokens) => {
  const isTold = (chores: Chore[]): boolean => JSON.stringify(chores).includes("{{@slack.");
  const theirs = find(THEIRS_TO_REVIEW, tokens);
  const ways: typeof HOLDERS = theirs ? [[`(${ANYONE}) of|about [the|any]`, "reviewer of"]] : HOLDERS;
  for (const [said, words] of ways) {
    const match = find(`?(${NUDGE}) (${said})`, tokens);
    const span = match && spanOver(match.tokens);
    if (!match || !span || span.end - span.start < words.length) continue;
    const spans = [span, ...(theirs ? [spanOver(theirs.tokens)] : [])];
    return {
      spans,
      standIn: { at: span.start, words },
      complete(chores): boolean {
        chores[0]?.spans.push(...spans);
        const deed = find("?to <word> ?their", match.tokens)?.tokens[0]?.word;
        if (deed) wordNudges(chores, `Please ${deed} this.`);
        return isTold(chores);
      },
    };
  }
  return undefined;
};

/** The words that the people are to read, with the word that leads into them. */
function requestIn(rest: Token[], isAsked: boolean): Token[] {
  const opening = isAsked
    ? "!assigned|moved|set|has|have|need|ready|yet|up|due to <word>"
    : "[that] they can|should|need|must|may";
  const start = find(opening, rest)?.start;
  if (start === undefined || isAt(rest, start + 1, "me|us|$a|<name>")) return [];
  const { all } = timeWordsIn(rest);
  const end = rest.findIndex(
    (token, at) =>
      at > start && (all.has(token) || isAt(rest, at, "<stop>|<comma>|when|whenever|if|and, in <channel>")),
  );
  return rest.slice(start, end < 0 ? undefined : end);
}

/** "Ask each assignee for an update". To ask for approval is to wait for it. */
function wantedIn(rest: Token[]): Token[] {
  const thing = find(
    "for a|an|their [<word>] update|status|eta|estimate|date|report &($, <comma>|and|about|every|each|at|when|if)",
    rest,
  );
  return thing?.tokens ?? [];
}

export const readNudge: PhraseReader = (tokens, { text }) => {
  const match = find(`(${NUDGE}) &(${ROLE})`, tokens);
  const [verb] = match?.tokens ?? [];
  if (!verb) return undefined;
  const after = tokens.slice(tokens.indexOf(verb) + 1);
  const stop = after.findIndex(({ kind }) => kind === "stop");
  const rest = after.slice(0, stop < 0 ? undefined : stop);
  const isAsked =
    (verb.word === "ask" || says(tokens, `ticket|issue, ${PULLS}`)) &&
    isAt(rest, 0, `(${ROLE}) to`) &&
    !says(rest, "approve|confirm|ok|okay|sign");
  const isOfItems = (isAsked || isAt(rest, 0, `(${ROLE}) of`)) && !says(rest, "<quote>|saying");
  const wanted = verb.word === "ask" && !says(rest, "<quote>|saying") ? wantedIn(rest) : [];
  const request =
    wanted.length > 0 ? wanted : isOfItems || isAt(rest, 0, `(${ROLE}) [that] they`) ? requestIn(rest, isOfItems) : [];
  if (request.length === 0 && verb.word !== "prod") return undefined;
  const own = request.slice(1 + Number(isAt(request, 0, "that")));
  const words = `${wanted.length > 0 ? "please give" : isOfItems ? "please" : "you"} ${wordsOf(text, own).replace(/\btheir\b/g, "your")}`;
  const spans = [spanOver([verb]), ...(request.length > 0 ? [spanOver(request)] : [])];
  return {
    spans,
    standIn: { at: verb.start, words: "dm" },
    complete(chores): boolean {
      const isOwn = (order: Do): boolean => order.spans.some(({ start }) => start === verb.start);
      const orders = chores.flatMap(({ steps }) => nodesOf(steps, "do")).filter(isOwn);
      for (const order of orders) {
        order.spans.push(...spans);
        if (own.length === 0) continue;
        order.text = [order.text ?? [], `${inert(capitalize(words))}.`].flat().join(" ");
        order.show ??= ["@default"];
      }
      return orders.length > 0 && JSON.stringify(orders).includes("{{@slack.");
    },
  };
};

/** "Nudge the owners of … Ask them for an update": the second order gives the words of the first. */
export const readNudgeRequest: PhraseReader = (tokens, { text }) => {
  const match = find("<stop>|<comma>|and ask~ them for|to", tokens);
  if (!match || !says(tokens.slice(0, match.start), `(${NUDGE}) (${ROLE}, ${ANYONE})`)) return undefined;
  const own = tokens.slice(match.end).filter((token, at, all) => token.kind !== "stop" || at < all.length - 1);
  const isPlain = own.every(({ kind }) => kind === "word") && !says(own, "and|when|if|me|every|each|until");
  if (own.length === 0 || !isPlain) return undefined;
  const span = spanOver([...match.tokens, ...own]);
  const words = `Please ${says(match.tokens, "for") ? "give " : ""}${wordsOf(text, own).replace(/\btheir\b/g, "your")}.`;
  return {
    spans: [span],
    complete(chores): boolean {
      chores[0]?.spans.push(span);
      return wordNudges(chores, words);
    },
  };
};

/** Gives these words to each message for an item's person that has none. Says whether there was one. */
function wordNudges(chores: Chore[], words: string): boolean {
  const nudges = chores
    .flatMap(({ steps }) => nodesOf(steps, "do"))
    .filter(({ text, params }) => text === undefined && JSON.stringify(params).includes("{{@slack."));
  for (const nudge of nudges) Object.assign(nudge, { text: inert(words), show: nudge.show ?? ["@default"] });
  return nudges.length > 0;
}
