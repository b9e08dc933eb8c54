/** "Ask @Ana and @Bo what they're working on, and post the answers in #standup at 10." */

import { describeDuration, MINUTE } from "../../../common/duration.js";
import type { JsonObject } from "../../../common/json.js";
import { clockOf } from "../../../common/wall-clock.js";
import { capitalize } from "../../../common/words.js";
import { find, isAt, matchAt, says } from "../../../language/patterns.js";
import { Scan } from "../../../language/scan.js";
import { isPunctuation, type Token, withNames, wordsOf } from "../../../language/tokens.js";
import { readerOf } from "../../../language/values/index.js";
import type { Do, Hole } from "../../tree.js";
import { objection, type PhraseReader, PING, replaceOrder, spanOver } from "./phrase.js";
import { putDirectly } from "./question-text.js";

const VERB =
  "ask|poll|survey, check in with, collect|gather|get .. from, run|hold|do|start [a|an|the|our] [daily|weekly] [async] standup|stand-up|check-in with|for";
const STAND_UP = "What did you get done?\nWhat are you working on now?\nIs anything in your way?";
const CROWD =
  "(everyone|everybody|people|folks, each person, [all] [the] people|members|team) in|of|on [the] <channel>, <channel>";
const ANSWERS = "answer|reply|response|result|vote|tally";
const SHARE = "post|share|send|put|dm|tell|give|show|report|publish|drop|collect|gather|compile|list|summarize";
const TO = "me|<person>|<channel>";
const DELIVERY = `(and|then) ${TO} &($, <stop>), [<comma>|<stop>] [and] [then] (${SHARE} [${TO}] [all] [the|their|his|her|everyones] ${ANSWERS} [back|together], ${SHARE} (them, it all, everything, a|the summary|roundup) &(in|to <channel>|me), (tell|send|dm me, let me know) (what they|he|she say~|said|answer~, who say~|said <word>, the ${ANSWERS}))`;
/** An order after the question, which is no part of it. */
const NEXT_ORDER = `(<comma> [and] [then], and [then], then) (<word> .. the|their ${ANSWERS}, <word> me|<person>|<channel>)`;
const ONE_PLACE =
  "I can post the answers in one Slack channel, or send them to one person. Which should it be? Say, for example, “post the answers in #team”.";
const WH = "what|how|which|where|when|who|why";
const OPENS = `${WH}|whether|if|about|for|to|<quote>, on !<number> &(<word> [<word>] [<word>] <colon>|<bracket>)`;
const CLOCK = "<clock>|<number>|noon|midday";
const OWN_ZONE =
  "[<comma>] [each] (in|at|on|by their|each|everyones [persons] [own|local] (timezone|time|zone|clock, time zone), their [own|local] time, [in] local time)";
const RHYTHM = `(every|each [other] $unit|$weekday|weekday|workday|morning|afternoon|evening [morning|afternoon], daily|weekly, on weekdays|mondays|tuesdays|wednesdays|thursdays|fridays) [at ${CLOCK}] $`;
const NUDGE =
  "[<comma>|<stop>] [and] nudge|remind|chase|ping (anyone|whoever|those|people|them|stragglers) [who|that|if] [they] [has|have|does|do not answer~|reply~|respond~] [once]";
const NO_NUDGE = "[<comma>|<stop>] [and|but|with] (no|without, do not) nudge~|reminder|remind~ [them|anyone]";
const MISSING = "[<comma>] (and|with|including, and say|show|list|note) who [has|have|did] not answer~|reply~|respond~";

/** The people named from `at` on, and where the list ends. */
function peopleAt(tokens: Token[], at: number): { names: string[]; end: number } {
  const names: string[] = [];
  for (let [from, end] = [at, at]; ; ) {
    const one = matchAt(CROWD, tokens, from) ?? matchAt("<person>|me|myself, <name> [<name>]", tokens, from);
    const isTime = isAt(tokens, from, "$weekday|every|today|tomorrow") || isAt(tokens, from, WH);
    if (!one || isTime) return { names, end };
    const last = one.tokens.at(-1) as Token;
    const isPlain = last.kind === "word";
    names.push(
      isAt([last], 0, "me|myself") ? "me" : isPlain ? one.tokens.map(({ value }) => value).join(" ") : last.value,
    );
    end = one.end;
    from = matchAt("<comma> [and], and", tokens, end)?.end ?? end;
  }
}

/** A bare hour is in the working day: "at 10" is the morning, and "at 3" the afternoon. */
function timeOf({ word, value }: Token): string | undefined {
  if (word === "noon" || word === "midday") return "12:00";
  const [, digits = "", minute = "0", half] = /^(\d\d?)(?:[:.h](\d\d))? ?(?:([ap])\.?m\.?)?$/i.exec(value) ?? [];
  const hour = Number(digits);
  if (!digits || hour > 23 || Number(minute) > 59) return undefined;
  const isLate = half ? half.toLowerCase() === "p" : hour === 12 || (hour < 7 && !digits.startsWith("0"));
  return clockOf((hour > 12 ? hour : (hour % 12) + (isLate ? 12 : 0)) * 60 + Number(minute));
}

function takeDelivery(scan: Scan, opening: Token[], text: string): JsonObject {
  const named = scan.take(`in|to|on|into|with [the] ${TO} [channel]`)?.tokens ?? opening;
  const channel = named.find(({ kind }) => kind === "channel" || kind === "person")?.value;
  const wait = scan.take("after|in|within _, _ later", readerOf("minutes", text));
  // A time that comes with a day is the chore's own.
  const clock = says(scan.rest(), "every|each|daily|weekly|weekday|tomorrow|$weekday")
    ? undefined
    : scan.find(`at|by ${CLOCK}`);
  const time = clock && timeOf(clock.tokens.at(-1) as Token);
  if (time) scan.use(clock.tokens);
  if (!time) scan.take("once|when|after everyone|everybody|all|they [has|have] answer~|reply~|respond~");
  return {
    ...(channel && { channel }),
    ...(time && { post_at: time }),
    ...(wait && !time && { wait: describeDuration(Number(wait.values[0]) * MINUTE) }),
  };
}

function choicesIn(tokens: Token[], text: string): { choices: string[]; start: number } | undefined {
  const scale = find("[from, on a scale of|from] <number> to <number> $", tokens);
  const [low = 0, high = 0] =
    scale?.tokens.filter(({ kind }) => kind === "number").map(({ value }) => Number(value)) ?? [];
  if (scale && high > low && high - low < 10)
    return { choices: Array.from({ length: high - low + 1 }, (_, at) => `${low + at}`), start: tokens.length };
  const cue = find(
    "[<comma>|<bracket>] [with] [the] options|choices [are|of] [<colon>], <colon>|<bracket>, between",
    tokens,
  );
  const listed = cue ? tokens.slice(cue.end).filter(({ kind }) => kind !== "bracket" && kind !== "stop") : [];
  const choices = listed.every((token) => isAt([token], 0, "<quote>|<comma>|and|or"))
    ? listed.filter(({ kind }) => kind === "quote").map(({ value }) => value)
    : wordsOf(text, listed).split(/, (?:or |and )?| or | ?\/ ?| and (?!.* or )/);
  const areQuestions = choices.some((choice) => choice.endsWith("?")) || isAt(listed, 0, WH);
  if (!cue || choices.length < 2 || areQuestions) return undefined;
  return { choices: choices.map(capitalize), start: isAt(tokens, cue.start, "between") ? tokens.length : cue.start };
}

function questionIn(tokens: Token[], text: string): JsonObject {
  const listed = choicesIn(tokens, text);
  const own = tokens.slice(0, listed?.start);
  const isQuoted = own.every((token) => isPunctuation(token) || isAt([token], 0, "<quote>|and"));
  const { questions, isClosed } = isQuoted
    ? { questions: own.filter(({ kind }) => kind === "quote").map(({ value }) => value), isClosed: false }
    : putDirectly(wordsOf(text, own));
  const choices = listed?.choices ?? (isClosed ? ["Yes", "No"] : []);
  const question = questions.map((each) => withNames(each).replace(/\s+/g, " ")).join("\n");
  return { question, ...(choices.length > 0 && { choices: choices.join("\n") }) };
}

export const readAsking: PhraseReader = (all, { text, lexicon }) => {
  const verb = find(`!i|we|they|someone|anyone|people|to (${VERB}) &(${CROWD}, <person>|<name>|me)`, all);
  if (!verb || !lexicon.verb("slack.ask_people") || says(all.slice(0, verb.start), "remind ... to")) return undefined;
  const order = all.slice(verb.start, verb.end);
  const extras = new Scan(all);
  const [isLocal, isQuiet] = [extras.take(OWN_ZONE), extras.take(NO_NUDGE)];
  extras.take(NUDGE);
  extras.take(MISSING);
  const unnamed = extras.take("anonymously|anonymous, without [their] names");
  const tokens = extras.rest();
  const start = tokens.indexOf(verb.tokens[0] as Token);
  const { names, end } = peopleAt(tokens, start + order.length);
  const offered = find(DELIVERY, tokens, {}, end);
  const isElsewhere =
    offered &&
    isAt(
      tokens,
      offered.end,
      `in|to|on|into|by|via|as [the|a|an|my] [<name>] [<name>] <address>|sheet|spreadsheet|doc|email|mail, in|to|on|into|with ${TO} and|<comma> [in|to] ${TO}`,
    );
  const delivery = isElsewhere ? undefined : offered;
  const next = find(NEXT_ORDER, tokens, {}, end);
  const isPoll = isAt(tokens, start, "poll|survey");
  const isCollected = isAt(tokens, start, "collect|gather|get");
  const isStandUp = isAt(tokens, start, "run|hold|do|start");
  if (names.every((name) => name === "me") || (isCollected && !(delivery && isAt(tokens, end - 1, "<person>"))))
    return undefined;

  const stop = tokens.findIndex(({ kind, value }, at) => at >= end && kind === "stop" && value !== "?");
  const last = stop < 0 ? tokens.length : stop;
  const other = delivery ? undefined : isElsewhere ? offered : next && next.start < last ? next : undefined;
  const middle = tokens.slice(end, (delivery ?? other)?.start ?? last);
  const opens = middle.findIndex((_token, at) => isAt(middle, at, OPENS));
  const asked = opens < 0 ? [] : middle.slice(opens);
  const question = asked.slice(0, find(RHYTHM, asked)?.start);
  // With no word about the answers, it may be a request for approval, or just a message.
  const isPlainQuestion =
    isAt(question, 0, WH) &&
    !says(question, "and|then|<comma> if|once|when") &&
    !names.some((name) => /^<?#/.test(name));
  const misplaced =
    other && (isElsewhere || says(other.tokens, ANSWERS)) ? tokens.slice(other.start, Math.max(last, other.end)) : [];
  if (!delivery && misplaced.length === 0 && !isPoll && !isStandUp && !isPlainQuestion) return undefined;

  const after = tokens.slice(delivery?.end ?? tokens.length);
  const tail = new Scan(after.slice(0, find("<stop>, and|then", after)?.start));
  const wanted = isCollected ? wordsOf(text, order.slice(1, -1)) : "";
  const params = {
    people: names.join(", "),
    ...(wanted ? { question: `Please share your ${wanted.replace(/^(an?|the) /, "")}.` } : questionIn(question, text)),
    ...(isStandUp && question.length === 0 && { question: STAND_UP }),
    ...(delivery && takeDelivery(tail, delivery.tokens, text)),
    ...(isQuiet && { nudge: false }),
    ...(isLocal && { own_time_zones: true }),
  };
  const head = spanOver(tokens.slice(start, end));
  const rhythm = find("daily|weekly", order)?.tokens[0];
  const named = tokens.slice(start, end).filter((token) => token !== rhythm);
  const spans = [
    ...(rhythm ? named : [head]),
    ...(wanted ? [] : question),
    ...(delivery?.tokens ?? []),
    ...tail.used(),
    ...extras.used(),
    ...misplaced,
  ];
  const at = rhythm ? rhythm.end + 1 : head.start;
  const holes: Hole[] = [];
  const unplaced = misplaced.slice(misplaced.findIndex((token) => !isAt([token], 0, "<comma>|<stop>|and|then")));
  if (misplaced.length > 0) holes.push(objection(unplaced, ONE_PLACE, { "Send them to me": "send me the answers" }));
  if (unnamed)
    holes.push(
      objection(unnamed.tokens, "I show each answer with its person's name, and can't hide that. Go on with names?", {
        "With names": "",
      }),
    );
  return {
    spans,
    standIn: { at, words: PING },
    complete(chores): boolean {
      const node: Do = { kind: "do", verb: isLocal ? "slack.ask_people_locally" : "slack.ask_people", params, spans };
      const chore = replaceOrder(chores, at, [node, ...holes], text);
      if (!chore) return false;
      if (chore.when.kind !== "event") chore.template = "ask-people";
      else if (says(question, "it|this|that")) node.verb = "slack.ask_people_about";
      if (isLocal && chore.when.kind === "schedule")
        chore.notes.push("I get ready ahead of time, so that those east of you are asked on time too.");
      if (says(delivery?.tokens ?? [], "summarize|summary"))
        chore.notes.push("I post the answers together, as they were written.");
      return true;
    },
  };
};
