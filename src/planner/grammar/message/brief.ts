/** A brief is a list of things to read, between words that say when and for whom. Each entry is read by itself. */

import { quote } from "../../../common/words.js";
import { find, isAt, matchAt, says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import type { ScheduleContext } from "../../../language/when/index.js";
import { isGlue } from "../../../language/words.js";
import { allNodes, type Chore, type Node, nodesOf } from "../../tree.js";
import { kindIn } from "../items/evidence.js";
import { readingOf } from "../readings.js";
import type { Words } from "../words.js";
import { listIn, scheduleOf, timesIn, WHOM } from "./brief-frame.js";
import { CLASH, CLASHES } from "./framing.js";

const MAX_TOKENS = 90;
const ANY_CLASH = `any (clash|conflict|overlap, ${CLASH}) [between them] &($, <comma>|<stop>|and)`;
/** A brief does these anyway. */
const GRANTED = [
  "if [any|one] [of them|those|these] [source|something|anything] [is] fail~|down|unavailable|broken [<comma>] [just|still] send [me] the rest [anyway]",
  CLASHES,
  "keep it short|brief|simple|concise",
  ANY_CLASH,
].join(", ");
const SAID_THERE = "said|happened|new|messages|posts|discussed|missed|activity|summary|recap|mention~";
/** Such words narrow the entry before them, or act on it. */
const DEPENDENT = "$except|but|only|just|not|unless|without|then, <word> it|them|those|these, [the] ones";
/** Here "email" is how the items before it are sent, and no mail to read. */
const BY_MAIL = `email|mail me|${WHOM} a|an|the, send|give me|${WHOM} an email`;
/** One more repository, or a fact about the person, such as their login. */
const GOES_ON = "<repository>|<address> $, my <word> [<word>] is, i am";
/** Alone, these mean the day's. */
const OF_A_DAY = "meeting|calendar|agenda|schedule|event";
/** A trade's own word for its events: "today's hearings from my calendar". */
const OWN_NOUN = "?(my|our|the|today|tomorrow) !<name> <word> ?(from|in|on my|our|the calendar|diary $)";
/** What the words around the list may say instead. */
const SPANS: [string, string][] = [
  ["week (ahead, at a glance), for the week", "this week"],
  ["for tomorrow", "tomorrow"],
];
const JOINER = '<comma>|and|plus|also|"+"|"&", as well as, along|together with, with &(today|tomorrow)';

/** Words that name no items of their own go on with the entry before: "mail from Ana and Bo". */
function entriesOf(list: Token[], { lexicon }: Words): { entries: Token[][]; passed: Token[] } {
  const pieces: { joiner: Token[]; tokens: Token[] }[] = [{ joiner: [], tokens: [] }];
  const passed: Token[] = [];
  for (let at = 0; at < list.length; ) {
    const granted = matchAt(GRANTED, list, at);
    const isInName = isAt(list, at - 1, "<name> and <name> [<name>] sheet|spreadsheet|doc|folder");
    const joiner = isInName ? undefined : matchAt(`${JOINER}, <stop>`, list, at);
    const taken = (granted ?? joiner)?.tokens ?? list.slice(at, at + 1);
    const last = pieces.at(-1);
    if (granted) passed.push(...taken);
    else if (!joiner) last?.tokens.push(...taken);
    else if (last?.tokens.length === 0) last.joiner.push(...taken);
    else pieces.push({ joiner: [...taken], tokens: [] });
    at += taken.length;
  }
  // In "closed issues and new releases in acme/api", the repository is that of both.
  for (let at = pieces.length - 2; at >= 0; at -= 1) {
    const [own = [], next = []] = [pieces[at]?.tokens, pieces[at + 1]?.tokens];
    const isBare = isAt(own, 0, "[the] [<word>] (issue|pr|release, pull request) $") && !says(own, "my|linear|<team>");
    if (isBare) own.push(...(find("in|on|of|from <repository> $", next)?.tokens ?? []));
  }
  const entries: Token[][] = [];
  for (const { joiner, tokens } of pieces) {
    const before = entries.at(-1);
    const isTopic = before && says(before, "about|regarding|mention~|contain~") && !isAt(tokens, 0, "my|the|any|what");
    if (before && tokens.length > 0 && (isTopic || isAt(tokens, 0, GOES_ON) || !kindIn(tokens, lexicon)))
      before.push(...joiner, ...tokens);
    else {
      passed.push(...joiner);
      if (tokens.length > 0) entries.push(tokens);
    }
  }
  return { entries, passed };
}

/** Words that were not said, placed where the frame begins. */
function plain(said: string, [first]: Token[], { lexicon }: Words): Token[] {
  return lexicon.read(said).map((token) => ({ ...token, start: first?.start ?? 0, end: first?.end ?? 0 }));
}

/** The plainest order that says the same as the words around the list. */
function orderFor(frame: Token[], words: Words): Token[] {
  const others = frame.filter((token) => isAt([token], 0, WHOM));
  const isMine = others.length === 0 || says(frame, "me and|<comma>, and me");
  const whom = [...(isMine ? plain("me", frame, words) : []), ...others];
  return [
    ...plain(says(frame, "email|mail") ? "email" : isMine ? "send" : "send to", frame, words),
    ...whom.flatMap((token, at) => (at > 0 ? [...plain("and", frame, words), token] : token)),
  ];
}

/** An entry reads its own items, and does nothing with them but what the brief's order says. */
function isOfBrief(node: Node, order: Token[], { lexicon }: Words): boolean {
  if (node.kind === "read") return !order.some((token) => token.kind === "channel" && node.spans.includes(token));
  if (node.kind !== "do") return node.kind === "where" || node.kind === "derive" || node.kind === "judge";
  const { reaches, takes } = lexicon.verb(node.verb) ?? {};
  const isOrdered = node.spans.some(({ start }) => start === order[0]?.start);
  // An entry that says where it goes must not go where the others do.
  const isRedirected = node.spans.some(
    (span) =>
      span.start !== order[0]?.start &&
      !order.some(({ start }) => start === span.start) &&
      isAt([span as Token], 0, `me|${WHOM}`),
  );
  return isOrdered && !isRedirected && reaches !== undefined && !takes && node.text === undefined && !node.show;
}

/** Mail takes any words as a category, even an order. So it must be named, in a list of other things. */
function mayBeJudged(entry: Token[], entries: Token[][], { lexicon }: Words): boolean {
  return (
    says(entry, "email|mail") &&
    !lexicon.verbWords.has(entry[0]?.word ?? "") &&
    entries.some((other) => kindIn(other, lexicon)?.described === undefined)
  );
}

/** Undefined unless every entry is something to read and be told of, with no word left over. */
export function readBrief(tokens: Token[], words: Words, context: ScheduleContext): Chore | undefined {
  if (
    tokens.length > MAX_TOKENS ||
    !says(tokens, JOINER) ||
    says(tokens, "when|whenever|remind, minute|min|hour before|after|ahead")
  )
    return undefined;
  const times = timesIn(tokens, words, context);
  const { from, to, idle } = listIn(tokens, times, words);
  const frame = [...tokens.slice(0, from), ...tokens.slice(to)];
  const { entries, passed } = entriesOf(tokens.slice(from, to), words);
  if (entries.length < 2 || frame.every(isGlue) || entries.flat().some((token) => times.all.has(token)))
    return undefined;

  // In "send me what's in #eng, my mail…" and "…, in #eng", it is not plain whether the channel is read or told.
  const isInDoubt =
    (says(frame, "me") && says(frame, WHOM) && !says(frame, `me and ${WHOM}, ${WHOM} and me`)) ||
    says(tokens.slice(Math.max(from - 3, 0), from + 1), `<channel> (${JOINER}) [<word>] $`) ||
    entries.some((entry) => says(entry, "<channel>") && !says(entry, SAID_THERE));
  if (isInDoubt || entries.some((entry) => isAt(entry, 0, `${DEPENDENT}, ${BY_MAIL}`))) return undefined;
  const when = scheduleOf(tokens, frame, idle, times, words, context);
  if (!when) return undefined;

  const order = orderFor(frame, words);
  const chores: Chore[] = [];
  for (const entry of entries) {
    const [, span = ""] = (isAt(entry, 0, `[my|the] ${OF_A_DAY} $`) && SPANS.find(([said]) => says(frame, said))) || [];
    const noun = matchAt(OWN_NOUN, entry, 0)?.tokens.find((token) => !kindIn([token], words.lexicon));
    const said = noun ? [...entry.slice(0, entry.indexOf(noun)), ...entry.slice(-1)] : entry;
    const own = [...said.slice(Number(isAt(said, 0, "add|include <word>"))), ...plain(span, frame, words)];
    const article = isAt(own, 0, "$a|what|which|who|how|if|whether|anything|everything, next week")
      ? []
      : plain("the", frame, words);
    const { chores: [chore, another] = [], doubted } = readingOf([...order, ...article, ...own], words, true);
    const nodes = allNodes(chore?.steps ?? []);
    // A feed is listed by its headlines anyway.
    for (const node of says(entry, "<link>") ? nodesOf(chore?.steps ?? [], "do") : [])
      if (node.show?.every((name) => name === "title" || name === "link")) delete node.show;
    const isJudged = nodes.some(({ kind }) => kind === "judge");
    const isPlain =
      (!isJudged || mayBeJudged(entry, entries, words)) && nodes.every((node) => isOfBrief(node, order, words));
    if (!chore || another || doubted.length > 0 || !isPlain || nodesOf(chore.steps, "read").length === 0)
      return undefined;
    chore.spans.push(...entry);
    if (isJudged) chore.notes.push("Mail that has to be judged first comes in a message of its own.");
    if (noun) chore.notes.push(`I can't tell which events are ${quote(noun.value)}, so I list them all.`);
    chores.push(chore);
  }
  const hasMeetings = chores.some(({ steps }) =>
    nodesOf(steps, "read").some(({ source }) => words.lexicon.source(source)?.gives.fields.clash),
  );
  if (!hasMeetings && says(passed, `${CLASHES}, ${CLASH}`)) return undefined;
  return {
    when,
    steps: chores.flatMap(({ steps }) => steps),
    settings: {},
    spans: [...frame, ...passed, ...chores.flatMap(({ spans }) => spans)],
    notes: chores.flatMap(({ notes }) => notes),
  };
}
