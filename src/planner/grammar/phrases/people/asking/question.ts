/** Finds where a question starts and ends, and gives it as it is to be put. */

import type { JsonObject } from "../../../../../common/json.js";
import { capitalize } from "../../../../../common/words.js";
import { find, isAt, matchAt, says } from "../../../../../language/patterns.js";
import { isPunctuation, type Token, withNames, wordsOf } from "../../../../../language/tokens.js";
import { timeWordsIn } from "../../../message/time-words.js";
import { CLOCK } from "../../later-times.js";
import { BARE_CHOICES, choicesAfter, choicesWithin, OPTIONS, scaleIn, YES_NO } from "./choices.js";
import { type Order, PROPOSING, WH } from "./order.js";
import { putDirectly } from "./question-text.js";

export const OPENS = `!<word> that, ${WH}|whether|if|about|for|to|rate|rank|score|vote|pick|choose|name|mark|<quote>, on !<number> &(<word> [<word>] [<word>] <colon>|<bracket>), <colon> &(<word>|<quote>), <stop> &(${BARE_CHOICES} $), on &(the|their|his|her|where|what|which|when|whether|today|tomorrow <word>)`;
export const APPROVAL =
  "approve~|approval|permission|sign-off|first|before, is|its|for|to|their|his|her|an ok|okay, sign off, and|then|<comma> if|once|when";
const HELPER = "is|are|was|were|do|does|did|has|have|can|will";
const DAYS_OFF = "(except, but not) ([on|at] weekend|$weekday, in <name>)";
const RHYTHM = `[<comma>] (every|each [other] $unit|$weekday|weekday|workday|morning|afternoon|evening [morning|afternoon], daily|weekly, [only] on|<comma> weekdays|mondays|tuesdays|wednesdays|thursdays|fridays [only], <comma> $weekday to|through $weekday) [[at] ${CLOCK}] [<comma>] [${DAYS_OFF}] [<comma>] $, at ${CLOCK} (every|each day|weekday|workday|$weekday, [from] $weekday to|through $weekday) [${DAYS_OFF}] [<comma>] $, <comma> ${DAYS_OFF} [<comma>] $`;
/** The order is given a second time, after the people and the time: "run standup for …, ask what…". */
const ASK_AGAIN = `<comma>|<stop>|<colon>|and ask~ [them|everyone, each of them] &(${OPENS})`;
const LEADS_IN =
  "(this|these|the|one [following] question, <number>|two|three|four things|questions, the following, !<word> questions) &<colon>|<quote>";
/** The parts of a form: "a form with hours worked, materials used and near misses". */
const FIELDS = "with|for|covering &(<word> ... <comma>|and)";
/** Words for Errand, which nobody is to be asked. */
const PROVISO =
  "(<comma> [but|and], but) (unless|except|excluding|skip~|until, only if|when, not on|if|when|during), unless, [<comma>] and if he|she|they|anyone|someone say~|answer~|pick~, <comma> since|because|as|so &(the|i|we|it|they|that), and keep asking|nagging|reminding|at|on, [<comma>] [and <word> them|him|her] until|till he|she|they answer~|reply~|respond~, <comma> [and] (give|send|remind|nudge|chase|ping them|him|her, at|by <clock> $)";
const JOINT = "<comma>|and|then|but";
const FOR_ERRAND = `me|<channel>, at|by|before (${CLOCK})`;
/** One more question ("and what they need from me"), or one more choice ("Friday at 2"). */
const GOES_ON = `${WH}|whether|about|for|any|anything|or|$weekday|<clock>|<number>|<channel>, if ... from|with|for me`;
/** Tasks that are done by answering. */
export const TO_VOTE = "[to] vote|pick|choose";
export const TO_ANSWER = "to rate|rank|score|vote|pick|choose|nominate|suggest|name|describe|estimate";
const STAND_UP = "What did you get done?\nWhat are you working on now?\nIs anything in your way?";

export interface Question {
  tokens: Token[];
  /** Words that lead into it and say nothing. */
  leading: Token[];
  /** A proviso, or what follows a phrase that was taken out and may be the rest of that phrase. */
  severed: Token[];
}

/** A question that opens the request: "Who's in tomorrow? Ask @Ana that at 4." */
function askedBefore(all: Token[], { verb: { start: order }, inside }: Order): Token[] {
  const end = all.findIndex(({ kind }) => kind === "stop");
  const own = all.slice(0, end);
  return end < order &&
    (inside.length > 0 || says(all.slice(order), "<person>|<channel>")) &&
    all[end]?.value === "?" &&
    (inside.length > 0 || !says(own, `can|could|would|will you, <person>|me, ${PROPOSING}`))
    ? own
    : [];
}

/** Where a list such as "yesterday / today / blockers" starts. */
function slashedFrom(tokens: Token[], text: string): number | undefined {
  const first = tokens.findIndex(({ end }) => text.startsWith(" / ", end));
  return first < 0 ? undefined : tokens.slice(0, first).findLastIndex(isPunctuation) + 1;
}

/** Whatever its verb, a clause that names the asker, a channel or an hour is likely to be meant for Errand. */
function turnsToErrand(question: Token[], at: number): boolean {
  const joint = matchAt(`${JOINT} [${JOINT}] [${JOINT}]`, question, at);
  if (!joint) return false;
  const clause = question.slice(joint.end, find(JOINT, question, {}, joint.end)?.start);
  const endsList = isAt(joint.tokens, 0, "<comma> $") && isAt(clause, 0, "<word> or");
  return says(clause, FOR_ERRAND) && !isAt(clause, 0, GOES_ON) && !endsList;
}

/** `middle` is the words between the order and whatever comes next. */
export function questionIn(middle: Token[], all: Token[], order: Order, text: string): Question {
  const { tellingEnd, form, end } = order;
  const times = timeWordsIn(middle).all;
  const isDate = (at: number): boolean =>
    isAt(middle, at, "to $weekday, on the first|last, on $weekday|weekday [at <clock>|<number>|noon] <colon>") ||
    (isAt(middle, at, "on the") && /^\d/.test(middle[at + 2]?.word ?? ""));
  const isTime = (at: number): boolean =>
    times.has(middle[at] as Token) ||
    isAt(middle, at, "[on|to|through|from] $weekday, at <number>|<clock>|noon") ||
    isAt(middle, at - 1, "at <number>");
  const afterTime = (from: number): number => middle.findIndex((_token, at) => at >= from && !isTime(at));
  const earlier = askedBefore(all, order);
  const pointer = earlier.length > 0 ? matchAt("that|this", middle, afterTime(0)) : undefined;
  if (
    pointer ||
    (earlier.length > 0 && !middle.some((_token, at) => isAt(middle, at, OPENS) && !isTime(at) && !isDate(at)))
  ) {
    const listed = find(OPTIONS, middle);
    const options = listed ? middle.slice(listed.start) : (find(YES_NO, middle)?.tokens ?? []);
    return { tokens: [...earlier, ...options], leading: pointer?.tokens ?? [], severed: [] };
  }
  const isAsked = says(middle.slice(0, find(ASK_AGAIN, middle)?.start), `${WH}|whether|if|about|<quote>`);
  const again = find(LEADS_IN, middle) ?? (isAsked ? undefined : find(ASK_AGAIN, middle));
  const told = tellingEnd === undefined ? 0 : tellingEnd - end;
  const isBare =
    isAt(middle, 0, `${BARE_CHOICES} ["?"] $, <word> or <word> for|on the|our`) ||
    (form === "poll" && isAt(middle, 0, FIELDS) && !says(middle, "<quote>"));
  const slashed = form === "stand-up" && !isAsked ? slashedFrom(middle, text) : undefined;
  const opens =
    isBare || tellingEnd
      ? afterTime(told)
      : (again?.end ??
        slashed ??
        middle.findIndex((_token, at) => isAt(middle, at, `${OPENS}, ${OPTIONS}`) && !isDate(at)));
  const asked = opens < 0 ? [] : middle.slice(opens);
  const whole = asked.slice(0, find(RHYTHM, asked)?.start);
  const cut = whole.findIndex(
    (token, at) =>
      at > 0 &&
      (isAt(whole, at, PROVISO) ||
        turnsToErrand(whole, at) ||
        (all[all.indexOf(token) - 1] !== whole[at - 1] &&
          !isAt(whole, at, "and|<comma>|<stop>|<colon>|<bracket>|<quote>"))),
  );
  const leading = again?.tokens ?? middle.slice(0, told);
  return cut < 0
    ? { tokens: whole, leading, severed: [] }
    : { tokens: whole.slice(0, cut), leading, severed: whole.slice(cut) };
}

/** The question that asks for a thing: "the burn rate", "a 1-5 rating". */
function requestFor(wanted: string): JsonObject {
  const thing = wanted.replace(/\b(their|his|her)\b/g, "your").replace(/\b(they|he|she)\b/g, "you");
  const choices = scaleIn(wanted)?.join("\n");
  return {
    question: `Please share ${/^(an?|the|one|two|three|any|\d+|your|this|last|next) |^\S+['’]s /.test(thing) ? "" : "your "}${thing}.`,
    ...(choices && { choices }),
  };
}

function asPut(tokens: Token[], text: string, { isOwn, inside }: Order): JsonObject {
  const listed = choicesAfter(tokens, text);
  const own = tokens.slice(Number(isAt(tokens, 0, "<colon>|<stop>")), listed?.start);
  const isQuoted = own.every((token) => isPunctuation(token) || isAt([token], 0, "<quote>|and"));
  const said = wordsOf(text, own).replace(/,$/, "");
  const put = isQuoted
    ? { questions: own.filter(({ kind }) => kind === "quote").map(({ value }) => value), isClosed: false }
    : putDirectly(
        inside.length > 0 ? said.replace(wordsOf(text, inside), inside.length > 1 ? "they" : "he") : said,
        isOwn,
      );
  const questions = put.questions.map((each) =>
    withNames(each)
      .replace(/ +/g, " ")
      .replace(/(?<!\?)\s*\n\s*/g, " "),
  );
  const question = questions.join("\n");
  const choices = listed?.choices ?? choicesWithin(question) ?? (put.isClosed ? ["Yes", "No"] : []);
  return { ...(question && { question }), ...(choices.length > 0 && { choices: choices.join("\n") }) };
}

/** The question and its choices, with those of its words that they account for. */
export function wordingOf(question: Token[], order: Order, text: string): { params: JsonObject; used: Token[] } {
  const { form, collected, tellingEnd, verb } = order;
  if (says(verb.tokens, "standup|stand-up|check-in") && form !== "poll" && question.length === 0)
    return { params: { question: STAND_UP }, used: [] };
  const isSlashed = form === "stand-up" && slashedFrom(question, text) !== undefined;
  const isListed =
    isSlashed ||
    (form === "poll" && isAt(question, 0, FIELDS)) ||
    (order.hasFields && isAt(question, 0, "<colon> <word> [<word>] [<word>] [<word>] <comma>"));
  if (isListed && !says(question, `<quote>|or, <word> <colon>, ${OPTIONS}`) && !isAt(question, 1, `${WH}|${HELPER}`)) {
    const listed = question.slice(Number(!isSlashed || isAt(question, 0, "<colon>")));
    const fields = wordsOf(text, listed).split(isSlashed ? / ?\/ ?/ : /,? and (?!.*,)|, /);
    return { params: { question: fields.map((field) => `${capitalize(field)}?`).join("\n") }, used: question };
  }
  if (isAt(collected, 0, `${WH}|whether`)) return { params: asPut(collected, text, order), used: [] };
  const told = tellingEnd ? question : undefined;
  const purpose = form === "collect" && isAt(question, 0, "for my|our|the, on|about their|his|her") ? question : [];
  const isThingTold = told && !isAt(told, 0, `${WH}|if|whether`);
  const thing = form === "collect" && !isAt(question, 0, "<colon>") ? collected : isThingTold ? told : [];
  const wanted = [thing, purpose]
    .map((part) => wordsOf(text, part))
    .join(" ")
    .replace(/ for my /, " for the ")
    .trim();
  if (wanted) return { params: requestFor(wanted), used: told ? question : purpose };
  return { params: asPut(question, text, order), used: question };
}

/** "…and if she agrees, post it" goes on with an order, where "…and if they need help" is one more question. */
function dependsOnAnswer(question: Token[]): boolean {
  const joint = find("and|then|<comma> if|once|when", question);
  const rest = question.slice(joint?.start);
  const isFurther =
    isAt(rest, 0, "and if|when they|he|she|there|anything") &&
    !says(rest, "<comma>|then|say~|agree~|confirm~|do|does|tell|post|send|let|approve~");
  return joint !== undefined && !isFurther;
}

/** With no word about the answers, other words may be a request for approval, or just a message. */
export function isPlainQuestion(question: Token[], { isOnEvent, tellingEnd }: Order): boolean {
  const isAlone = question.length === 1 || isAt(question, 1, `${OPTIONS}, with ${BARE_CHOICES} [<stop>] $`);
  const isQuoted = question[0]?.kind === "quote" && question[0].value.endsWith("?") && isAlone;
  const isOpened =
    isQuoted ||
    tellingEnd !== undefined ||
    isAt(question, 0, `if|whether|for, <colon> ${HELPER}, ${TO_ANSWER}, ${TO_VOTE}`);
  return (
    (isAt(question, 0, `[<colon>] ${WH}`) || (!isOnEvent && !says(question, APPROVAL) && isOpened)) &&
    !dependsOnAnswer(question)
  );
}
