/** The answers to choose from, which become buttons. */

import { capitalize } from "../../../../../common/words.js";
import { find, isAt, matchAt, says } from "../../../../../language/patterns.js";
import { type Token, tokenize, wordsOf } from "../../../../../language/tokens.js";
import { isFunctionWord, splitAt } from "../../../../../language/words.js";
import { ARTICLE, DEGREE, firstChoice } from "./first-choice.js";
import { WH } from "./order.js";

const MAX_CHOICE_WORDS = 4;
const CHOICE = "<word> [<word>]";
export const BARE_CHOICES = `${CHOICE} [<comma> ${CHOICE}] [<comma> ${CHOICE}] [<comma> ${CHOICE}] [<comma>] or ${CHOICE}`;
export const YES_NO = '(yes or|and no, yes/no, yes "/" no, yes no)';
const YES_OR_NO = `[<comma>|<bracket>|<stop>] [as|with] [a] ${YES_NO} [button|answer|question, is fine|enough] [<bracket>|<stop>] $`;
const NAMED_LIST = "[<comma>|<bracket>] [with] [the] options|choices|buttons [are|of|for] [<colon>]";
export const OPTIONS = `${NAMED_LIST}, ${YES_OR_NO}`;
const UNPUNCTUATED = `<word> !(at|in|on|not|too|very|the|a|${DEGREE}) <word> or <word> [<stop>] $`;
const LIST_FOLLOWS = `${NAMED_LIST}, <colon>|<bracket>, between, <comma> &(${UNPUNCTUATED}, yes <comma> no), [<comma>] with &(... button|option|choice $), !<word> with &((${BARE_CHOICES}, ${CHOICE} <comma> ${CHOICE} [<comma> ${CHOICE}] [<comma>] and ${CHOICE}) [<comma>|<stop>] $)`;
/** Such a question is whole before its comma. In "whether they can do Monday, Tuesday, …" the list has begun by then. */
const WHOLE_QUESTION = "[<colon>] (which|how|where|when|for|about|on, [to] vote, what <word> they|he|she)";
const AFTER_COMMA = `<comma> &(${CHOICE} <comma> ${BARE_CHOICES} [<stop>] $, ${CHOICE} <comma> ${CHOICE} [<comma>] or ${CHOICE} $)`;
const MODAL = "can|could|will|would|shall|should|do|does|did";
const WANTS_ONE = `${MODAL}|is|are|was|were|which, [please] rate|pick|choose|vote, [please] tell us|me whether, ... prefer~|rather`;
/** With these, "or" widens what may be told, and offers no choice. */
const OPEN_ENDED =
  "any|anything|anyone|question|concern|blocker|problem|issue|comment|idea|update|feedback|help, or more|less|fewer|so|two|later|earlier";
const OPPOSITES = "pass fail, true false, in out, good bad, up down, agree disagree, go no-go";
/** What follows these is the list itself, and then perhaps what it is for: "vote ship or hold on the release". */
const PICKING = "[please] vote|pick|choose [on|for|from] [either]";
const PURPOSE = "for|on|as|about|regarding &<word>";
const TOPIC = "day|date|time|slot|place|venue|location|spot|topic|theme|name|format";
const OCCASION =
  "(works|suits ..., today|tonight|tomorrow|yesterday, [for] this|next|last $unit|$weekday|weekend|morning|afternoon|evening|sprint, on $weekday, for <word> [<word>] [<word>], at <clock>|<number>, as|on the|our <word>) $";
const DAY_OF_VOTE = "for this|next|today|tonight|tomorrow|$weekday";
const PURPOSE_OF_VOTE = `${DAY_OF_VOTE}, for|as|on|at|in|about the|our|their|this|next`;

export function scaleIn(said: string): string[] | undefined {
  const scale = /(?:(\d+) ?(?:to|-|–|and) ?|out of )(\d+)(?:\)?\??$| (?:rating|score|scale)\b)/.exec(said);
  const [low, high] = [Number(scale?.[1] ?? 1), Number(scale?.[2] ?? 0)];
  return high > low && high - low < 10 ? Array.from({ length: high - low + 1 }, (_, at) => `${low + at}`) : undefined;
}

/** The last choice, less words that hold for all of them: "A, B and Remote for next week's session". */
function withoutOccasion(choices: string[], occasion: string): string {
  const last = choices.at(-1) ?? "";
  const tokens = tokenize(last);
  const ending = find(occasion, tokens, {}, 1);
  const isParallel = choices.slice(0, -1).some((choice) => says(tokenize(choice).slice(1), occasion));
  const kept = tokens.slice(0, ending?.start);
  return !ending || isParallel || isAt(kept, kept.length - 1, "not|out|off|away") ? last : wordsOf(last, kept);
}

/** Choices that are set apart from the question, which then ends at `start`. */
export function choicesAfter(tokens: Token[], text: string): { choices: string[]; start: number } | undefined {
  const closed = find(YES_OR_NO, tokens);
  if (closed) return { choices: ["Yes", "No"], start: closed.start };
  const slashed = /[,:(] ?(\p{L}+(?: ?\/ ?\p{L}+)+)\)?[.?]?$/u.exec(wordsOf(text, tokens))?.[1];
  const mark = tokens.findLastIndex(
    (token, at) => at < tokens.length - 1 && isAt([token], 0, "<comma>|<colon>|<bracket>"),
  );
  if (slashed && mark > 0) return { choices: slashed.split(/ ?\/ ?/).map(capitalize), start: mark };
  const scale = scaleIn(wordsOf(text, tokens));
  if (scale) return { choices: scale, start: tokens.length };
  // A colon that opens the question is not the one before its choices.
  const from = Number(isAt(tokens, 0, `<colon> <quote>|${WH}|${MODAL}|is|are`));
  const isWhole = isAt(tokens, 0, WHOLE_QUESTION) && !says(tokens, OPEN_ENDED);
  const cue = find(LIST_FOLLOWS, tokens, {}, from) ?? (isWhole ? find(AFTER_COMMA, tokens) : undefined);
  if (!cue) return undefined;
  const end = find("[as] [the] buttons|options|choices $", tokens, {}, cue.end)?.start;
  const stop = find("<stop> <word>, <bracket> [<comma>] and", tokens, {}, cue.end + 1)?.start;
  const listed = tokens.slice(cue.end, stop ?? end).filter(({ kind }) => kind !== "bracket" && kind !== "stop");
  const choices = listed.every((token) => isAt([token], 0, "<quote>|<comma>|and|or"))
    ? listed.filter(({ kind }) => kind === "quote").map(({ value }) => value)
    : isAt(listed, 0, "<word> <word> or <word> $") && isAt(tokens, cue.start, "<comma>")
      ? listed.filter(({ word }) => word !== "or").map(({ value }) => value)
      : wordsOf(text, listed).split(/, (?:or |and )?| or | ?\/ ?| and (?!.* or )/);
  const areQuestions = choices.some((choice) => choice.endsWith("?")) || isAt(listed, 0, WH);
  // "One win and one worry" are both wanted.
  const areAllWanted = isAt(tokens, cue.start, "<colon>") && says(listed, "and") && !says(listed, "or|<comma>|<quote>");
  if (choices.length < 2 || areQuestions || areAllWanted) return undefined;
  const isBetween = isAt(tokens, cue.start, "between");
  const isQuoted = isAt(listed, listed.length - 1, "<quote>");
  const occasion = isBetween ? `${OCCASION}, ${PURPOSE_OF_VOTE}` : DAY_OF_VOTE;
  const last = isQuoted ? (choices.at(-1) ?? "") : withoutOccasion(choices, occasion);
  // What was cut from the last choice stays in the question.
  const isAll = (cue.start === 0 && !isAt(tokens, 0, NAMED_LIST)) || isBetween || last !== choices.at(-1);
  choices.splice(-1, 1, last);
  // In "dinner on Friday or Saturday", the first choice is a day like the others.
  const [first = "", ...others] = choices;
  if (others.every((choice) => /^\w+day$/.test(choice))) choices[0] = /\w+day$/.exec(first)?.[0] ?? first;
  return { choices: choices.map(capitalize), start: isAll ? tokens.length : cue.start };
}

/** The words before the first comma say what is chosen, and are no choice: "the meeting day, Thursday or Friday". */
function namesTopic(head: Token[], rest: Token[][]): boolean {
  const areTimes = rest.every((choice) => isAt(choice, 0, "$weekday|<clock>"));
  if (areTimes) return !says(head, "$weekday|<clock>|<number>|noon|today|tonight|tomorrow|weekend");
  return says(head, `${ARTICLE}|<owner> .. ${TOPIC} $`) && !isAt(rest[0] ?? [], 0, ARTICLE);
}

function listIn(part: Token[], isBare: boolean): Token[][] | undefined {
  const [head = [], ...others] = splitAt(part, (token) => isAt([token], 0, "<comma>|or"));
  const last = others.pop();
  if (!last || !says(part.slice(part.indexOf((others.at(-1) ?? head).at(-1) as Token)), "or")) return undefined;
  // In "did it pass its test, pass or fail", the two are all that there is to choose.
  if (others.length === 1 && says([...(others[0] ?? []), ...last], `^ (${OPPOSITES}) $`)) return [...others, last];
  const picking = matchAt(PICKING, head, 0);
  const picked = head.slice(picking?.end);
  const isPicked =
    picking && picked.length > 0 && picked.every((token) => !isFunctionWord(token) || token.word === "it");
  const ending = isPicked ? `${OCCASION}, ${PURPOSE}` : OCCASION;
  const isParallel = says(others.at(-1) ?? picked, ending);
  const final = last.slice(0, isParallel ? undefined : find(ending, last, {}, 1)?.start);
  const rest = [...others, final];
  const isWhole = (isBare || isPicked) && !says(head, "$weekday $");
  const first = isWhole ? picked : firstChoice(head, rest);
  const isTopic = others.length > 0 && namesTopic(head, rest);
  // "Vote on the team lunch, pizza or sushi" has two choices, and "on the escape room, bowling or darts" has three.
  const mayBeTopic = picking && isAt(picked, 0, "the|our <word> <word>") && !isAt(others[0] ?? last, 0, ARTICLE);
  if (others.length > 0 && mayBeTopic && !isTopic) return undefined;
  const choices = isTopic ? rest : first && [first, ...rest];
  if (!choices) return undefined;
  const isClause = (choice: Token[]): boolean =>
    says(choice, `${WH}|you|them|if|have|need|${MODAL}`) || (!isPicked && says(choice, "it"));
  // In "have you called or emailed the client", both verbs share what follows.
  const sharesEnd =
    !isPicked && others.length === 0 && says(last.slice(1), ARTICLE) && !isFunctionWord(last[0] as Token);
  return sharesEnd || choices.some((choice) => choice.length > MAX_CHOICE_WORDS || isClause(choice))
    ? undefined
    : choices;
}

/** Choices that are spoken as part of the question: "Can you cover Saturday, Sunday or neither?" */
export function choicesWithin(question: string): string[] | undefined {
  if (question.includes("\n")) return undefined;
  const tokens = tokenize(question);
  const isBreak = (token: Token): boolean => isAt([token], 0, '<colon>|<stop>|<bracket>|"-"|"–"|"—"');
  const parts = splitAt(tokens, isBreak);
  const [part, another] = parts.filter((each) => says(each, "or"));
  if (!part || another || says(part, OPEN_ENDED) || parts.filter((each) => isAt(each, 0, `${WH}|${MODAL}`)).length > 1)
    return undefined;
  if (says(part, "or not $") && !says(part, "<comma>")) return ["Yes", "No"];
  const isBare = !isAt(part, 0, `${WANTS_ONE}, ${WH}|please|tell|have|has`);
  // "How was your week, good or bad?"
  const apart = isAt(part, 0, WH) ? part.slice(part.findIndex(({ kind }) => kind === "comma") + 1) : part;
  const isApart = apart.length < part.length && isAt(part, 0, "how|which");
  if (!isBare && !isApart && !isAt(part, 0, WANTS_ONE)) return undefined;
  const choices = listIn(isApart ? apart : part, isBare || isApart)?.map((choice) =>
    capitalize(wordsOf(question, choice)),
  );
  // "Will you be late or absent?" has a third answer.
  const mayBeNeither = isAt(part, 0, `${MODAL}|is|are|was|were`) && !says(part, "prefer~|rather|neither|no|not");
  return choices?.length === 2 && mayBeNeither ? [...choices, "Neither"] : choices;
}
