/** A brief is a list of things to read, between words that say when and for whom. Each entry is read by itself. */

import { find, isAt, matchAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { isPunctuation, isWithin, type Token } from "../../../language/tokens.js";
import { readSchedule, type ScheduleContext } from "../../../language/when/index.js";
import { isGlue } from "../../../language/words.js";
import { allNodes, type Chore, type Node, nodesOf } from "../../tree.js";
import { kindIn } from "../items/evidence.js";
import { readingOf } from "../readings.js";
import type { Words } from "../words.js";
import { CLASH, CLASHES } from "./framing.js";
import { without } from "./talk.js";
import { masked, timeWordsIn } from "./time-words.js";

const MAX_TOKENS = 90;
const NAME =
  "brief|briefing|digest|overview|rundown|roundup|round-up|recap|summary|snapshot|update|report|wrap-up|catch-up|check-in|status|kickoff|kick-off|message|dm|note|post, wrap|round|catch up, day|week in review, [my|the] day|week|morning at a glance";
const SORT =
  "single|combined|quick|short|little|slack|morning|lunchtime|midday|afternoon|evening|daily|weekly|end-of-day|start-of-day|team|status, good morning, end|start of [the] day|week";
const WHOLE = `[a|an|one|my|the] [${SORT}] [${SORT}] (${NAME}), a|an|my <word> [<word>] brief|briefing|digest|overview, <word> (${NAME}) &<colon>, a|an|one [${SORT}] email|mail, morning|evening email &(with|of|listing|covering)`;
const WHOM = "<channel>|<person>|<address>";
const PADDING = "<comma>|<colon>|<stop>|please|pls|all|together|just";
const OPENS = [
  WHOLE,
  PADDING,
  "(send|give|tell|show|dm|message|email|mail|brief|update|get|slack|ping) me [and <person>] [on|about], catch me up [on], fill me in [on], for me",
  `(send|post|share|dm|email|give|tell|in|to|for) (${WHOM}), send|post|share|dm|prepare|combine|gather|compile|bundle, pull|put|bring together`,
  "i [would] want|like|need|love [to get|see|have], i would be grateful for, can|could [you|i] [get|have], start|begin|open [off] my|the day|week|morning, start|begin my &$weekday, kick off [my|the day|week], end|finish|start|begin (each|every|the day|week, &(each|every)), i would like|love to, i want to, make|build|write|create me, (prep|prepare me, get me ready, set me up) for (tomorrow, the day|week [ahead]), before work, help me (plan|start|organize, get ready for) my|the day|week, sum up, wrap|round|finish up|off my|the day|week, (before, ahead of, in time for) [the|our|my] standup|stand-up, before i (start [work], log|sign off|on|in, leave, finish [work], head home|out)",
  `with|of|on|covering|containing|including|listing|showing|combining|comprising, setting out, consisting of, made up of, of the day|week &(<colon>|with), out of, that has|covers|lists|shows|includes, a|an|on &$weekday, $weekday &([morning|afternoon|evening] (${NAME}, email)), a|an &(<clock>|daily|weekly), [a look at] the|my day|week ahead &(with|<colon>)`,
];
const CLOSES = [
  "<comma> [all] in <channel>",
  `[in|as|into] (one|single, a single, the same) [${SORT}] (${NAME}, email|mail|go|place), in|as|into a|my [${SORT}] (${NAME})`,
  PADDING,
  `[and] send|post|dm|email [it|them|that] [all] (to me, me, in|to ${WHOM}), to me|${WHOM}`,
];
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
const DEPENDENT = "except|but|only|just|not|unless|excluding|without|then, <word> it|them|those|these, [the] ones";
/** Here "email" is how the items before it are sent, and no mail to read. */
const BY_MAIL = `email|mail me|${WHOM} a|an|the, send|give me|${WHOM} an email`;
/** One more repository, or a fact about the person, such as their login. */
const GOES_ON = "<repository> $, my <word> [<word>] is, i am";
/** Alone, these mean the day's. */
const OF_A_DAY = "meeting|calendar|agenda|schedule|event";
/** What the words around the list may say instead. */
const SPANS: [string, string][] = [
  ["week (ahead, at a glance), for the week", "this week"],
  ["for tomorrow", "tomorrow"],
];
const JOINER = '<comma>|and|plus|also|"+"|"&", as well as, along|together with, with &(today|tomorrow)';

/** The tokens at the start that `said` or the schedule accounts for, one phrase after another. */
function reach(tokens: Token[], said: string[], isTime: (token: Token) => boolean): number {
  let at = 0;
  for (let token = tokens[0]; token; token = tokens[at]) {
    const end = Math.max(...said.map((each) => matchAt(each, tokens, at)?.end ?? at), at + Number(isTime(token)));
    if (end === at) break;
    at = end;
  }
  return at;
}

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
  if (node.kind !== "do") return node.kind === "where" || node.kind === "derive";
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

/** A "morning briefing" comes every day, and a "Friday wrap-up" every week. */
function impliedRhythm(frame: Token[]): string {
  if (says(frame, "every|each|daily|weekly|monthly|weekday|workday|mon-fri|tomorrow|today|tonight|this|next"))
    return "";
  if (says(frame, "$weekday"))
    return says(frame, `(${NAME}), email with|of, start|begin|kick, week ahead`) ? "every week" : "";
  return says(frame, "morning|evening|lunchtime|midday|day|end-of-day|start-of-day|start|work") ? "every day" : "";
}

/** Undefined unless every entry is something to read and be told of, with no word left over. */
export function readBrief(tokens: Token[], words: Words, context: ScheduleContext): Chore | undefined {
  if (
    tokens.length > MAX_TOKENS ||
    !says(tokens, JOINER) ||
    says(tokens, "when|whenever|remind, minute|min|hour before|after|ahead")
  )
    return undefined;
  const { all } = timeWordsIn(tokens);
  const rough = readSchedule(masked(words.text, tokens, []), context);
  const timed = rough.kind === "none" ? [] : rough.spans;
  const isTime = (token: Token): boolean =>
    all.has(token) || (isWithin(token, timed) && !isAt([token], 0, "today|tomorrow|yesterday|this|last|next|my"));
  const from = reach(tokens, OPENS, isTime);
  const closesAt = (at: number): boolean =>
    (isPunctuation(tokens[at] as Token) ||
      all.has(tokens[at] as Token) ||
      isAt(tokens, at, `on, ${CLOSES.join(", ")}`)) &&
    reach(tokens.slice(at), CLOSES, isTime) === tokens.length - at;
  const closing = tokens.findIndex((_token, at) => at > from && closesAt(at));
  const to = closing < 0 ? tokens.length : closing;
  const frame = [...tokens.slice(0, from), ...tokens.slice(to)];
  const { entries, passed } = entriesOf(tokens.slice(from, to), words);
  if (entries.length < 2 || frame.every(isGlue) || entries.flat().some((token) => all.has(token))) return undefined;

  // In "send me what's in #eng, my mail…" and "…, in #eng", it is not plain whether the channel is read or told.
  const isInDoubt =
    (says(frame, "me") && says(frame, WHOM) && !says(frame, "me and <person>")) ||
    says(tokens.slice(Math.max(from - 3, 0), from + 1), `<channel> (${JOINER}) [<word>] $`) ||
    entries.some((entry) => says(entry, "<channel>") && !says(entry, SAID_THERE));
  if (isInDoubt || entries.some((entry) => isAt(entry, 0, `${DEPENDENT}, ${BY_MAIL}`))) return undefined;
  // A name such as "morning brief" says when only where nothing else does.
  const names = new Scan(frame)
    .takeAll(
      `(${SORT}) (${NAME}), before (work, [the|our|my] standup|stand-up), help me <word> my|the day|week, for (tomorrow, the day|week), of the day|week`,
    )
    .flatMap((match) => match.tokens);
  const isName = (token: Token): boolean =>
    names.includes(token) && !all.has(token) && !isAt([token], 0, "morning|afternoon|evening");
  const when = frame.filter(
    (token) =>
      !isName(token) &&
      (all.has(token) || !isAt([token], 0, "a|an|start|end|my")) &&
      (isTime(token) || isAt([token], 0, "morning|afternoon|evening|$weekday")),
  );
  const texts = [when, when.filter((token) => all.has(token) || !names.includes(token))].map(
    (said) =>
      `${masked(
        without(
          words.text,
          tokens.filter((token) => !said.includes(token) && !isPunctuation(token)),
        ),
        said,
        [],
      )} ${impliedRhythm(frame)}`,
  );
  const text = texts.find((each) => readSchedule(each, context).kind === "found") ?? texts[0] ?? "";
  if (readSchedule(text, context).kind === "none") return undefined;

  const order = orderFor(frame, words);
  const chores: Chore[] = [];
  for (const entry of entries) {
    const [, span = ""] = (isAt(entry, 0, `[my|the] ${OF_A_DAY} $`) && SPANS.find(([said]) => says(frame, said))) || [];
    const own = [...entry.slice(Number(isAt(entry, 0, "add|include <word>"))), ...plain(span, frame, words)];
    const article = isAt(own, 0, "$a|what|which|who|how|if|whether|anything|everything")
      ? []
      : plain("the", frame, words);
    const { chores: [chore, another] = [], doubted } = readingOf([...order, ...article, ...own], words, true);
    const nodes = allNodes(chore?.steps ?? []);
    const isPlain = nodes.every((node) => isOfBrief(node, order, words));
    if (!chore || another || doubted.length > 0 || !isPlain || nodesOf(chore.steps, "read").length === 0)
      return undefined;
    chore.spans.push(...entry);
    chores.push(chore);
  }
  const hasMeetings = chores.some(({ steps }) =>
    nodesOf(steps, "read").some(({ source }) => words.lexicon.source(source)?.gives.fields.clash),
  );
  if (!hasMeetings && says(passed, `${CLASHES}, ${CLASH}`)) return undefined;
  return {
    when: { kind: "schedule", text, spans: when },
    steps: chores.flatMap(({ steps }) => steps),
    settings: {},
    spans: [...frame, ...passed, ...chores.flatMap(({ spans }) => spans)],
    notes: chores.flatMap(({ notes }) => notes),
  };
}
