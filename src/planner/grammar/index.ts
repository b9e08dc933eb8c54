/** Reads a message as chores, with no model. */

import { quote } from "../../common/words.js";
import { isAt, type Match, matchAt, says } from "../../language/patterns.js";
import { Scan } from "../../language/scan.js";
import { isPunctuation, isWithin, type Span, type Token, wordsOf } from "../../language/tokens.js";
import { readSchedule, type ScheduleContext } from "../../language/when/index.js";
import { isGlue, trimmed } from "../../language/words.js";
import type { Lexicon } from "../lexicon.js";
import { allNodes, type Chore, nodesOf } from "../tree.js";
import { clausesOf } from "./clauses/index.js";
import { actsOnAll, flawsIn } from "./flaws.js";
import { choreHole } from "./holes.js";
import type { Words } from "./items/subject.js";
import { framingIn, withOneAsArticle } from "./message/framing.js";
import { PROVISOS } from "./message/provisos.js";
import { introductionIn, talkIn, without } from "./message/talk.js";
import { withPhrases } from "./phrases/index.js";
import { bestReading, readingOf } from "./readings.js";
import { starterFor } from "./starter.js";

const PART_OF_DAY = "morning|afternoon|evening|night";
const AT = "[at|by|around] <clock>|noon|midday|midnight, at <number>";
const RHYTHM = `every|each [other|single|<number>|two|three|half] [business|work|working] $unit|$weekday|weekday|workday|weekend|${PART_OF_DAY} [${PART_OF_DAY}], every <word> &(${AT}), daily|weekly|monthly|hourly|nightly|everyday|fortnightly|quarterly|weekdays|workdays|mornings|evenings, [on] mondays|tuesdays|wednesdays|thursdays|fridays|saturdays|sundays, once|twice a $unit, of the|each|every month, [on] $weekday [${PART_OF_DAY}] &(${AT}), ?<clock> on $weekday &(<comma>|and $weekday)`;
const ENDING = `until|till|til [next|this] [tomorrow|$weekday] [${PART_OF_DAY}] [${AT}] [[on] tomorrow|$weekday]`;
const FILING = "monthly folder|subfolder, folder|subfolder for each|every month";
const QUESTION =
  "what|which|who|how|when, (is|are|do|does|did|have|has) there|i|we|anyone|anything|any|my, is|are|did the";
const MAX_CHORES = 20;
const MAX_TALK = 200;

/** The message with only this stretch left, and in it only what may be about when to run. */
function masked(text: string, tokens: Token[], chores: Chore[]): string {
  const nodes = chores.flatMap(({ steps }) => allNodes(steps));
  const isLoose = (node: (typeof nodes)[number]): boolean =>
    node.kind === "hole" ||
    node.kind === "judge" ||
    (node.kind === "do" &&
      node.text !== undefined &&
      !tokens.some((token) => token.kind === "quote" && isWithin(token, node.spans)));
  const loose = nodes.filter(isLoose).flatMap(({ spans }) => spans);
  const claimed = [
    ...chores.flatMap(({ when }) => when.spans),
    ...nodes.filter((node) => !isLoose(node)).flatMap(({ spans }) => spans),
  ];
  const [start, end] = [tokens[0]?.start ?? 0, tokens.at(-1)?.end ?? 0];
  const letters = `${" ".repeat(start)}${text.slice(start, end)}`.split("");
  const keeps = "me|to|remind|tell|send|post|ping|and";
  for (const [at, token] of tokens.entries()) {
    // "Every row" and "for each one" are about items.
    const countsItems =
      (isAt(tokens, at, "every|each") &&
        !isAt(tokens, at + 1, "<name> <number>|<word> at|<clock>") &&
        !isAt(tokens, at, RHYTHM) &&
        (isWithin(tokens[at + 1] ?? token, claimed) ||
          isAt(tokens, at + 1, "one|row|<name>|<comma>|<stop>|in|of|to|a|an|as") ||
          !tokens[at + 1])) ||
      (token.word === "one" && isWithin(tokens[at + 1] ?? token, claimed) && !isAt(tokens, at - 1, "at"));
    if (countsItems && chores.length > 0) letters.fill("x", token.start, token.end);
    if (!isPunctuation(token) && isWithin(token, claimed) && !isWithin(token, loose) && !isAt(tokens, at, keeps))
      letters.fill("x", token.start, token.end);
  }
  return letters.join("");
}

function timeWordsIn(tokens: Token[]): { rhythm: Token[]; all: Set<Token> } {
  const scan = new Scan(tokens);
  const isName = ({ start, end }: Match): boolean =>
    (start > 0 &&
      end - start === 1 &&
      isAt(tokens, start, "<name> <name>|doc|sheet|folder") &&
      isAt(tokens, start - 1, "the|my|our|called|named")) ||
    isAt(tokens, start - 1, "called|named|titled <name>") ||
    isAt(tokens, start - 2, "subject <colon>") ||
    isAt(tokens, start - 2, "<colon> <bracket>");
  // These belong to an order, and say nothing of when it runs.
  const ofOrders = [...(says(tokens, "snooze~") ? scan.takeAll(ENDING) : []), ...scan.takeAll(FILING)];
  const found = scan.takeAll(RHYTHM);
  for (const token of found.filter(isName).flatMap((match) => match.tokens)) scan.taken.delete(token);
  const ordered = ofOrders.flatMap((match) => match.tokens);
  const rhythm = scan.used().filter((token) => !ordered.includes(token));
  const clocks = scan.takeAll(AT);
  // Beside a time that goes with the rhythm, another may be an action's own: "on Mondays at 8, block an hour at 2pm".
  const isBeside = ({ start, end }: Match): boolean =>
    [start - 1, start - 2, end].some((at) => rhythm.includes(tokens[at] as Token));
  const own =
    clocks.some(isBeside) && says(tokens, "block|reserve|book|hold") ? clocks.filter((clock) => !isBeside(clock)) : [];
  for (const token of [...ordered, ...own.flatMap((clock) => clock.tokens)]) scan.taken.delete(token);
  return { rhythm, all: scan.taken };
}

function readStretch(said: Token[], words: Words, context: ScheduleContext, isTimed: boolean): Chore[] {
  const tokens = withOneAsArticle(said);
  const framing = framingIn(tokens);
  const rest = tokens.filter((token) => !framing.includes(token));
  const chores = readUnframed(
    rest,
    words,
    context,
    isTimed || (says(framing, "brief|briefing") && !says(rest, "when|whenever|if")),
  );
  if (framing.length === 0) return chores;
  if (!chores.some(({ steps }) => nodesOf(steps, "read").length > 0))
    return readUnframed(tokens, words, context, isTimed);
  chores[0]?.spans.push(...framing);
  return chores;
}

function readUnframed(tokens: Token[], words: Words, context: ScheduleContext, isTimed: boolean): Chore[] {
  const { rhythm, all } = timeWordsIn(tokens);
  // "The weekly report" sets no rhythm where something else starts the chore.
  const isNamed =
    rhythm.length === 1 &&
    rhythm[0]?.word.endsWith("ly") &&
    isAt(tokens, tokens.indexOf(rhythm[0] as Token) - 1, "the|my|our|as|about|label|it|them");
  const untimed = !isTimed && (rhythm.length === 0 || isNamed) ? bestReading(tokens, words, false) : undefined;
  if (untimed) {
    const { chores } = untimed;
    const hasHoles = chores.some(({ steps }) => nodesOf(steps, "hole").length > 0);
    // A remark may name things that Errand knows, and ask nothing of them.
    const isRemark =
      untimed.clauses.every(({ role }) => role === "phrase") &&
      isAt(tokens, 0, "my|our|the|i|we|this|that") &&
      !says(tokens, "<address>|<channel>|<link>|<quote>|should|must");
    if (isRemark && hasHoles) return [];
    const isEvent = chores.length > 0 && chores.every(({ when }) => when.kind === "event");
    const opensWithTime = all.has(tokens[0] as Token) || isAt(tokens, 0, "tomorrow|on|in <number>, tomorrow|tonight");
    if (isEvent && !opensWithTime && (all.size === 0 || isNamed || !hasHoles || says(tokens, "when|whenever|if")))
      return chores;
  }
  // The schedule reader says how far the words that are plainly about time reach.
  const rough = readSchedule(masked(words.text, tokens, []), context);
  const timed = (rough.kind === "none" ? [] : rough.spans).filter((span) =>
    [...all].some((token) => isWithin(token, [span])),
  );
  const mayBeOwn = (at: number): boolean =>
    rhythm.length > 0 &&
    (isAt(tokens, at, "today|tomorrow|yesterday") || (isAt(tokens, at, "<clock>") && !all.has(tokens[at] as Token)));
  const steering = new Scan(tokens)
    .takeAll("[then] a|an|<number>|two|three $unit later, once <person>|<name>|i")
    .flatMap((match) => match.tokens);
  const first = readingOf(
    tokens.filter(
      (token, at) => !all.has(token) && (!isWithin(token, timed) || mayBeOwn(at) || steering.includes(token)),
    ),
    words,
    true,
  ).chores;
  const text = masked(words.text, tokens, first);
  const read = readSchedule(text, context);
  const spans = read.kind === "none" ? [] : read.spans;
  const rest = tokens.filter((token) => !isWithin(token, spans));
  const { chores, clauses } =
    untimed && read.kind === "none" ? untimed : bestReading(rest, words, isTimed || read.kind !== "none");
  const starter = starterFor(clauses, chores, rest, words);
  const understood = chores.some(({ steps }) => allNodes(steps).some(({ kind }) => kind !== "hole"));
  if (!starter && !understood && !isTimed && read.kind === "none" && clauses.every(({ role }) => role === "phrase"))
    return [];
  if (starter) chores.splice(0, chores.length, starter);
  else if (
    !understood &&
    (clauses.some(({ role }) => role === "order") || read.kind !== "none") &&
    !rest.every(isGlue) &&
    !chores.some(({ steps }) =>
      nodesOf(steps, "hole").some(({ fixes }) => Object.keys(fixes).length > 0 && !("Remind me instead" in fixes)),
    )
  ) {
    const hole = choreHole(
      rest,
      words,
      clauses.some(({ role }) => role === "order"),
    );
    chores.splice(0, chores.length, {
      when: { kind: "schedule", text, spans: [] },
      steps: [hole],
      settings: {},
      spans: [],
      notes: [],
    });
  }
  for (const { when } of chores) if (when.kind === "schedule") Object.assign(when, { text, spans });
  return chores;
}

/** Cuts a message where a part with a time and an order of its own begins. */
function stretchesOf(tokens: Token[], { lexicon }: Words): Token[][] {
  const stretches: Token[][] = [];
  const isOrder = (part: Token[]): boolean =>
    clausesOf(part.slice(0, 80), lexicon, true).some(
      ({ role, tokens: own }) =>
        role === "order" &&
        lexicon.verbWords.has(own[0]?.word ?? "") &&
        !isAt(own, 0, "report|ask") &&
        !says(own.slice(1, 3), "it|them|that"),
    );
  const withoutTime = (part: Token[]): Token[] => {
    const { all } = timeWordsIn(part);
    return part.filter((token) => !all.has(token));
  };
  const isTimed = (part: Token[]): boolean => withoutTime(part).length < part.length;
  const isBreak = (at: number): boolean =>
    tokens[at]?.kind === "stop" || (isAt(tokens, at, "and|also|plus") && !isAt(tokens, at - 1, "and"));
  const breaks = tokens.flatMap((_token, at) => (isBreak(at) ? at : []));
  let start = 0;
  for (const at of breaks.slice(0, 10 * MAX_CHORES)) {
    const end = tokens.findIndex((token, index) => index > at && token.kind === "stop");
    const [left, right] = [tokens.slice(start, at), trimmed(tokens.slice(at + 1, end < 0 ? undefined : end))];
    const opensWhen =
      isAt(right, 0, "when|whenever") &&
      isTimed(left) &&
      !says(left, "triage|inbox") &&
      !isAt(right, 1, "done|unsure|you|in|it|finished|not");
    const isBegun =
      lexicon.verbs.some(({ recipe }) => recipe?.whole && says(left, recipe.whole)) && !says(left, "<channel>");
    const isSentence = tokens[at]?.kind === "stop";
    const opensOneOff = isSentence && isAt(right, 0, "show|list|count|find|tell|send") && saysNow(right, lexicon);
    if (isBegun || (!isTimed(right) && !opensWhen && !opensOneOff)) continue;
    const next = right.findIndex((_token, index) => index > 0 && isAt(right, index, "and"));
    const opening = withoutTime(right).filter(
      (token, index, rest) => rest.slice(0, index + 1).some((each) => !isGlue(each) && each.kind !== "number") && token,
    );
    const opensOwn =
      opensWhen ||
      ((isSentence || !isAt(right, 0, "at|<clock>") || matchAt("at <clock> <word>", right, 0)) &&
        clausesOf(opening.slice(0, 40), lexicon, true)[0]?.role !== "phrase") ||
      (isSentence && isOrder(withoutTime(right)));
    const ownTime = opensWhen || next < 0 || isTimed(right.slice(0, next)) || isSentence;
    const leftHasTime = isTimed(left) || isSentence || says(left, "when|whenever");
    const isMessage =
      !isSentence &&
      says(left, "remind") &&
      !isTimed(right.slice(0, 2)) &&
      !isAt(right, 0, "remind|when|whenever, <word> me|<channel>|<person>|<quote>");
    if (
      !opensOwn ||
      !ownTime ||
      !leftHasTime ||
      isMessage ||
      !isOrder(withoutTime(left)) ||
      !isOrder(withoutTime(right)) ||
      stretches.length >= MAX_CHORES
    )
      continue;
    stretches.push(left);
    start = at + 1;
  }
  return [...stretches, tokens.slice(start)];
}

/** A "now" in a message for someone else, or beside a "when", is not about when to run. */
function saysNow(tokens: Token[], lexicon: Lexicon): boolean {
  if (!says(tokens, "now $, ^ [right] now, just this once") || says(tokens, "whenever, ^ when|if")) return false;
  return !isAt(tokens, tokens.length - 1, "now") || !clausesOf(tokens, lexicon, true).at(-1)?.text;
}

/** "What's on my calendar today?" asks for now, and "show me" does too when no time is given. */
function isForNow(tokens: Token[], chore: Chore, lexicon: Lexicon, context: ScheduleContext): boolean {
  const said = trimmed(tokens);
  const { when, steps } = chore;
  if (when.kind !== "schedule" || nodesOf(steps, "read").length === 0 || timeWordsIn(tokens).all.size > 0) return false;
  const asks =
    (isAt(said, 0, `[can|could you] (${QUESTION}, show|list|count|find|check|pull, tell me what|which|who|how)`) &&
      !isAt(said, 0, "when !is")) ||
    isAt(tokens, 0, 'any ... "?" $');
  return (asks || saysNow(said, lexicon)) && readSchedule(when.text, context).kind === "none";
}

function readMessage(words: Words, context: ScheduleContext, isTimed: boolean): Chore[] {
  const all = words.lexicon.read(words.text);
  // A mention of Errand itself opens a message in a channel.
  const tokens =
    all[0]?.kind === "person" && !isAt(all, 1, "needs|should|wants|is|has|must|gets|and|or, [<comma>] <person>")
      ? all.slice(1)
      : all;
  const greeting = all.slice(0, all.length - tokens.length);
  const isAsked =
    (isAt(trimmed(tokens), 0, `${QUESTION}, [can|could you] show|list|count`) &&
      !isAt(trimmed(tokens), 0, "when|anything|any, is there a way, is it possible, how do|can i")) ||
    isAt(tokens, 0, 'any ... "?" $');
  return stretchesOf(tokens, words).flatMap((stretch) =>
    readStretch(
      stretch,
      words,
      context,
      isTimed || isAsked || (says(stretch, "now $") && saysNow(stretch, words.lexicon)),
    ).map((chore) => ({
      ...chore,
      spans: [...chore.spans, ...greeting],
      when:
        !isTimed && isForNow(stretch, chore, words.lexicon, context) ? { kind: "now" as const, spans: [] } : chore.when,
    })),
  );
}

/** `isTimed` says that it is to run on a schedule, whatever its words say. */
export function readChores(text: string, lexicon: Lexicon, context: ScheduleContext, isTimed = false): Chore[] {
  return withPhrases(text, lexicon, (rest) => readPlainly(rest, lexicon, context, isTimed));
}

function readPlainly(text: string, lexicon: Lexicon, context: ScheduleContext, isTimed: boolean): Chore[] {
  const tokens = lexicon.read(text);
  const readWithout = (spans: Span[]): Chore[] =>
    readMessage({ text: without(text, spans), lexicon }, context, isTimed).map((chore) => ({
      ...chore,
      spans: [...chore.spans, ...spans],
    }));
  const provisos = PROVISOS.map(([said, honour]) => ({ honour, said: new Scan(tokens).takeAll(said) })).filter(
    ({ said }) => said.length > 0,
  );
  const honoured = (chores: Chore[]): boolean => provisos.every(({ honour }) => honour(chores, lexicon));
  const remarks = provisos.flatMap(({ said }) => said.flatMap((match) => match.tokens));
  const heeded = remarks.length > 0 ? readWithout(remarks) : [];
  const [plain, passed] = remarks.length > 0 && honoured(heeded) ? [heeded, remarks] : [readWithout([]), []];
  const mayTalk =
    tokens.length < MAX_TALK &&
    tokens.some((token, at) => (isPunctuation(token) || isAt(tokens, at, "so|since|because")) && tokens[at + 1]);
  const talk = mayTalk ? talkIn(tokens, clausesOf(tokens, lexicon, true), { text, lexicon }) : [];
  const flaws = (chores: Chore[]): number => flawsIn(chores, tokens, lexicon).count;
  const shortened = (spans: Span[]): Chore[] | undefined => {
    const chores = spans.length > 0 ? readWithout([...passed, ...spans]) : [];
    if (passed.length > 0) honoured(chores);
    return chores.length > 0 && (actsOnAll(plain, lexicon) || !actsOnAll(chores, lexicon)) ? chores : undefined;
  };
  const terse = shortened(talk);
  const best = terse && flaws(terse) <= flaws(plain) ? terse : plain;
  const opening = mayTalk && flaws(best) > 0 ? introductionIn(tokens, { text, lexicon }) : [];
  const rest = shortened(opening.length > 0 ? [...talk, ...opening] : []);
  if (!rest || flaws(rest) > 0 || (actsOnAll(rest, lexicon) && actsOnAll(best, lexicon))) return best;
  rest[0]?.notes.push(`I took ${quote(wordsOf(text, opening), 60)} as an introduction, with nothing to do in it.`);
  return rest;
}
