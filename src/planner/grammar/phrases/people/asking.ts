/** "Ask @Ana and @Bo what they're working on, and post the answers in #standup at 10." */

import { describeDuration, MINUTE } from "../../../../common/duration.js";
import type { JsonObject } from "../../../../common/json.js";
import { capitalize, quote } from "../../../../common/words.js";
import { find, isAt, matchAt, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { isPunctuation, type Token, withNames, wordsOf } from "../../../../language/tokens.js";
import { readerOf } from "../../../../language/values/index.js";
import { type Do, type Hole, nodesOf, rewrite } from "../../../tree.js";
import { without } from "../../message/talk.js";
import { objection, type PhraseReader, PING, reasonBefore, replaceOrder, spanOver } from "../phrase.js";
import {
  ANSWERS,
  answersIn,
  BARE_DELIVERY,
  CLOCK,
  DELIVERY,
  fedWith,
  NEXT_ORDER,
  ONWARD,
  PRIVATE,
  RENAMED,
  SEVERAL_PLACES,
  takeAudience,
  takeDeadline,
  timeOf,
} from "./answers.js";
import { putDirectly } from "./question-text.js";

const TELLING = "tell|give|send|dm me|us, let me|us know, report|share";
const VERB = `ask|poll|survey|quiz, !are|is|was|were|has|have|keep|for|about|by asking|asked, hit up, enquire|inquire of|with, check [in] with, check-in with, touch base with, find out from, have|get &(<person> ... (rate|rank|score|vote, ${TELLING})), dm|message|ping &(<person> ... for|asking), (collect|gather|get|request|grab, i need|want) ... from, take|run|hold|do|start|post a|the [quick] vote|poll|survey in|with|among|of, run|hold|do|start [a|an|the|our] [daily|weekly] [async] standup|stand-up|check-in with|for`;
/** The one to ask stands inside the question: "check which days @Sam can drive". */
const FINDING = "(check|see|ask, find out) &(what|how|which|where|when|whether|if [<word>] [<word>] [<word>] <person>)";
const STAND_UP = "What did you get done?\nWhat are you working on now?\nIs anything in your way?";
const CROWD =
  "(everyone|everybody|people|folks, each person, [all] [the] people|members|team) in|of|on [the] <channel>, [the] <channel> [lot|crowd|folks|people|members|team]";
/** A name for those who are then listed: "my team (@Ana and @Bo)". */
const GROUP = "my|our|the [<word>] team|report|lead|manager|engineer <bracket>|<colon>|<comma>";
const ONE_PLACE =
  "I can post the answers in one Slack channel, or send them to one person. Which should it be? Say, for example, “post the answers in #team”.";
const WH = "what|how|which|where|when|who|why";
const OPENS = `!<word> that, ${WH}|whether|if|about|for|to|rate|rank|score|vote|<quote>, on !<number> &(<word> [<word>] [<word>] <colon>|<bracket>), <colon> &(<word>|<quote>), on &(the|their|his|her|where|what|which|when|whether <word>)`;
const CHOICE = "<word> [<word>]";
const BARE_CHOICES = `${CHOICE} [<comma> ${CHOICE}] [<comma> ${CHOICE}] [<comma> ${CHOICE}] [<comma>] or ${CHOICE}`;
const OWN_ZONE =
  "[<comma>] [each] (in|at|on|by their|each|everyones [persons] [own|local] (timezone|time|zone|clock, time zone), their [own|local] time, in [the] (timezone, time zone) of each [person], [in] local time)";
const RHYTHM = `[<comma>] (every|each [other] $unit|$weekday|weekday|workday|morning|afternoon|evening [morning|afternoon], daily|weekly, on|<comma> weekdays|mondays|tuesdays|wednesdays|thursdays|fridays) [[at] ${CLOCK}] [<comma>] $`;
const NO_ANSWER =
  "(has|have|does|do|did not [answer~|reply~|respond~] [yet], go~|stay~|is|are [still|being] quiet|silent|late|slow|behind|missing [to answer|reply|respond], forget~|lag~)";
const NUDGE = `[<comma>|<stop>] [and] (nudge|remind|chase|ping|poke [up] ([the] anyone|whoever|those|people|them|him|her|stragglers|non-responders [up] [once], once), (with|send~ [them|him|her]) a|one [single|gentle] reminder|nudge [to anyone|whoever|those]) [[who|that|if] [they|he|she] ${NO_ANSWER}, if needed|necessary] [once]`;
const NO_NUDGE =
  "[<comma>|<stop>] [and|but|with] (no|without, do not, no need to) nudge~|reminder|remind~|chase~ [them|anyone]";
const MISSING =
  "[<comma>|<stop>] (and|with|including, [and] (say|show|list|note|name|flag, tell me, let me know)) (who|anyone|whoever [who] [has|have|did] not answer~|reply~|respond~, who is missing)";
const LATE =
  "<comma>|<stop> [and] (if $someone|somebody answer~|reply~|respond~|is late, late answer|reply|response) [<comma>] [just|simply|should|can] add~|update~|edit~|go~ [it|them] [in|to|into] [the] [post|message]";
const ITEMS =
  "message|post|email|mail|dm|file|ticket|issue|pr|request|invite|link|anything|everything|approval|sign-off|notification|alert|mention|reminder";
const APPROVAL =
  "approve~|approval|permission|sign-off|first|before, is|its|for|to|their|his|her|an ok|okay, sign off, and|then|<comma> if|once|when";

/** The people named from `at` on, and where the list ends. */
export function peopleAt(tokens: Token[], at: number, joiner = "and"): { names: string[]; end: number } {
  const names: string[] = [];
  for (let [from, end] = [at, at]; ; ) {
    const one = matchAt(CROWD, tokens, from) ?? matchAt("<person>|me|myself, <name> [<name>]", tokens, from);
    const isTime = isAt(tokens, from, "$weekday|every|today|tomorrow|dm|slack") || isAt(tokens, from, WH);
    if (!one || isTime) return { names, end };
    const last = one.tokens.find(({ kind }) => kind === "channel") ?? (one.tokens.at(-1) as Token);
    const isPlain = last.kind === "word";
    names.push(
      isAt([last], 0, "me|myself") ? "me" : isPlain ? one.tokens.map(({ value }) => value).join(" ") : last.value,
    );
    end = one.end;
    from = matchAt(`<comma> [${joiner}], ${joiner}`, tokens, end)?.end ?? end;
  }
}

function scaleIn(said: string): string[] | undefined {
  const scale = /(?:(\d+) ?(?:to|-|–|and) ?|out of )(\d+)(?:\)?\??$| (?:rating|score|scale)\b)/.exec(said);
  const [low, high] = [Number(scale?.[1] ?? 1), Number(scale?.[2] ?? 0)];
  return high > low && high - low < 10 ? Array.from({ length: high - low + 1 }, (_, at) => `${low + at}`) : undefined;
}

/** The question that asks for a thing: "the burn rate", "a 1-5 rating". */
function requestFor(wanted: string): JsonObject {
  const thing = wanted
    .replace(/^(their|his|her) /, "your ")
    .replace(/\b(their|his|her)\b/g, "your")
    .replace(/\b(they|he|she)\b/g, "you");
  const choices = scaleIn(wanted)?.join("\n");
  return {
    question: `Please share ${/^(an?|the|one|two|three|any|\d+|your|this|last|next) |^\S+['’]s /.test(thing) ? "" : "your "}${thing}.`,
    ...(choices && { choices }),
  };
}

function choicesIn(tokens: Token[], text: string): { choices: string[]; start: number } | undefined {
  const closed = find(
    `[<comma>|<bracket>] [as] [a] (yes or no, yes/no, yes "/" no, yes no) [is fine|enough] [<bracket>|<stop>] $`,
    tokens,
  );
  if (closed) return { choices: ["Yes", "No"], start: closed.start };
  const scale = scaleIn(wordsOf(text, tokens));
  if (scale) return { choices: scale, start: tokens.length };
  if (isAt(tokens, 0, `${BARE_CHOICES} ["?"] $`) && !isAt(tokens, 0, OPENS))
    return {
      choices: wordsOf(text, tokens)
        .replace(/\?$/, "")
        .split(/,? or |, /)
        .map(capitalize),
      start: tokens.length,
    };
  const cue = find(
    `[<comma>|<bracket>] [with] [the] options|choices [are|of] [<colon>], <colon>|<bracket>, between, <comma> &(<word> [<comma>] <word> [<comma>] or <word> [<stop>] $), is|are|be|prefer~|want~|like~ &(${CHOICE} <comma> ${BARE_CHOICES} [<stop>] $)`,
    tokens,
  );
  const listed = cue ? tokens.slice(cue.end).filter(({ kind }) => kind !== "bracket" && kind !== "stop") : [];
  const choices = listed.every((token) => isAt([token], 0, "<quote>|<comma>|and|or"))
    ? listed.filter(({ kind }) => kind === "quote").map(({ value }) => value)
    : isAt(listed, 0, "<word> <word> or <word> $") && isAt(tokens, cue?.start ?? 0, "<comma>")
      ? listed.filter(({ word }) => word !== "or").map(({ value }) => value)
      : wordsOf(text, listed).split(/, (?:or |and )?| or | ?\/ ?| and (?!.* or )/);
  const areQuestions = choices.some((choice) => choice.endsWith("?")) || isAt(listed, 0, WH);
  if (!cue || choices.length < 2 || areQuestions) return undefined;
  const isAll = cue.start === 0 || isAt(tokens, cue.start, "between|is|are|be|prefer~|want~|like~");
  return { choices: choices.map(capitalize), start: isAll ? tokens.length : cue.start };
}

function questionIn(tokens: Token[], text: string, isOwn: boolean, inside: Token[]): JsonObject {
  const listed = choicesIn(tokens, text);
  const own = tokens.slice(Number(isAt(tokens, 0, "<colon>")), listed?.start);
  const isQuoted = own.every((token) => isPunctuation(token) || isAt([token], 0, "<quote>|and"));
  const { questions, isClosed } = isQuoted
    ? { questions: own.filter(({ kind }) => kind === "quote").map(({ value }) => value), isClosed: false }
    : putDirectly(
        inside.length > 0
          ? wordsOf(text, own).replace(wordsOf(text, inside), inside.length > 1 ? "they" : "he")
          : wordsOf(text, own),
        isOwn,
      );
  const choices = listed?.choices ?? (isClosed ? ["Yes", "No"] : []);
  const question = questions
    .map((each) =>
      withNames(each)
        .replace(/ +/g, " ")
        .replace(/(?<!\?)\s*\n\s*/g, " "),
    )
    .join("\n");
  return { question, ...(choices.length > 0 && { choices: choices.join("\n") }) };
}

export const readAsking: PhraseReader = (all, { text, lexicon }) => {
  const direct = find(
    `!i|we|they|someone|anyone|people|to (${VERB}) &(${CROWD}, ${GROUP} <person>, <person>|<name>|me)`,
    all,
  );
  const verb = direct ?? find(`!i|we|they|to ${FINDING}`, all);
  if (!verb || !lexicon.verb("slack.ask_people") || says(all.slice(0, verb.start), "remind ... to")) return undefined;
  const order = all.slice(verb.start, verb.end);
  const extras = new Scan(all);
  const [isLocal, isQuiet] = [extras.take(OWN_ZONE), extras.take(NO_NUDGE)];
  extras.take(NUDGE);
  extras.take(MISSING);
  extras.take(LATE);
  const group = matchAt(GROUP, all, verb.end);
  if (group) extras.use([...group.tokens, ...(matchAt("<bracket>", all, peopleAt(all, group.end).end)?.tokens ?? [])]);
  extras.take("!(is|are) asking [them|him|her] &(what|how|which|where|when|whether|if|for|about)");
  extras.take("<comma>|<stop> [so] ask him|her|them [for it] &(and|<comma>|<stop>, $)");
  // The answers name whoever has given none.
  const until =
    extras.take(
      `[<comma>|<stop>] [and] (if $someone|he|she ${NO_ANSWER} by (${CLOCK}) [<comma>] (tell me, let me know), (tell me, let me know) if $someone|he|she ${NO_ANSWER} by (${CLOCK}))`,
    ) ??
    extras.take(
      `[<comma>|<stop>] [and] (give them|him|her|people|everyone, wait) until|till (${CLOCK}) [to answer|reply|respond]`,
    );
  const closesAt = until && timeOf(find(CLOCK, until.tokens)?.tokens[0] as Token);
  extras.use(reasonBefore(all, verb.start));
  const isPrivate = extras.take(PRIVATE) !== undefined;
  extras.take("[<comma>] [along] with (the|todays date [and [their] name], [their] name and [the] date)");
  const allowed = extras.take(
    "[<comma>|<stop>] [and] (give them|people|everyone, wait) _ [to answer|reply|respond]",
    readerOf("minutes", text),
  );
  const unnamed = extras.take("anonymously|anonymous, without [their] names");
  const tokens = extras.rest();
  const start = tokens.indexOf(verb.tokens[0] as Token);
  const listAt = direct ? start + order.length : tokens.findIndex(({ kind }, at) => at > start && kind === "person");
  const { names, end: listEnd } = peopleAt(tokens, listAt);
  const end = direct ? listEnd : start + order.length;
  const isPoll = isAt(tokens, start, "poll|survey, <word> a|the [quick] vote|poll|survey");
  const isCollected = isAt(order, 0, "(collect|gather|get|request|grab, i need|want) ... from $");
  const telling = isAt(order, 0, "have|get $") ? matchAt(`[to] (${TELLING})`, tokens, end) : undefined;
  const isEvent = says(tokens.slice(0, start), "when|whenever|if, each|every time");
  // Only what is said of the answers tells these from a message, or from a look at what someone has done.
  const needsDelivery = !direct || isAt(order, 0, "dm|message|ping");
  const isStandUp = !isPoll && isAt(tokens, start, "run|hold|do|start");
  const isOwn = names.every((name) => name === "me");
  const onward = find(ONWARD, tokens, {}, end);
  const bare = find(BARE_DELIVERY, tokens, {}, end);
  const lead = tokens.slice(end, bare?.start);
  const isAboutItem = bare && says(bare.tokens, "it|that") && says(tokens.slice(0, start), "when|whenever, !it if");
  const isReal = isCollected || isPoll || isStandUp || telling || (says(lead, OPENS) && !isAt(lead, 0, "to"));
  const renamed = isReal && !isEvent ? find(RENAMED, tokens, {}, end) : undefined;
  const isOfAnswers = renamed && !lexicon.kinds.some(({ said }) => says(renamed.tokens.slice(2), said));
  const offered =
    (isCollected ? matchAt("for &(<channel> $)", tokens, end) : undefined) ??
    find(DELIVERY, tokens, {}, telling?.end ?? end) ??
    (isReal && !isAboutItem && !says(lead, APPROVAL) ? (bare ?? (isOfAnswers ? renamed : undefined)) : undefined);
  const isScattered = offered && isAt(tokens, offered.end, SEVERAL_PLACES);
  const delivery =
    isScattered || (onward && offered && onward.start <= offered.start && offered.start < onward.end)
      ? undefined
      : offered;
  const next = find(NEXT_ORDER, tokens, {}, end);
  const what = order.slice(isAt(order, 0, "i") ? 2 : 1, -1);
  const isFromPeople =
    isAt(tokens, end - 1, "<person>, !from <channel>") &&
    !says(what, `${ITEMS}, ${APPROVAL}, go-ahead|blessing|sheet|<stop>|<channel>|<person>|me, green light`);
  if (
    names.length === 0 ||
    (isOwn && !onward && !(delivery && says(tokens.slice(end), "<channel>") && says(lead, "what|how|which, for my"))) ||
    (isCollected && !(isFromPeople && (delivery || onward || !(isEvent || next || says(tokens, "<channel>"))))) ||
    (needsDelivery && !onward && !delivery) ||
    (!direct && says(tokens.slice(start, (delivery ?? onward)?.start), ITEMS))
  )
    return undefined;

  const stop = tokens.findIndex(({ kind, value }, at) => at >= end && kind === "stop" && value !== "?");
  const last = stop < 0 ? tokens.length : stop;
  const other = delivery || onward ? undefined : isScattered ? offered : next && next.start < last ? next : undefined;
  const ends = [delivery, onward, other].flatMap((match) => match?.start ?? []);
  // A question that is reported ends with its sentence. One that is spelled out may run to several.
  const isSpelled = says(tokens.slice(end, last), "<colon>|<quote>") || tokens[last]?.value !== ".";
  const middle = tokens.slice(end, Math.min(...ends, ends.length > 0 && isSpelled ? tokens.length : last));
  const opens =
    isAt(middle, 0, `${BARE_CHOICES} ["?"] $`) || telling
      ? 0
      : middle.findIndex((_token, at) => isAt(middle, at, OPENS) && !isAt(middle, at, "to $weekday"));
  const asked = opens < 0 ? [] : middle.slice(opens);
  const whole = asked.slice(0, find(RHYTHM, asked)?.start);
  // What follows a phrase that was taken out may be the rest of that phrase.
  const cut = whole.findIndex(
    (token, at) =>
      at > 0 &&
      all[all.indexOf(token) - 1] !== whole[at - 1] &&
      !isAt(whole, at, "and|<comma>|<stop>|<colon>|<bracket>|<quote>"),
  );
  const [question, severed] = cut < 0 ? [whole, []] : [whole.slice(0, cut), whole.slice(cut)];
  if (
    onward &&
    ((says(question, APPROVAL) && !isAt(question, 0, WH)) || (question.length === 0 && !isCollected && !isStandUp))
  )
    return undefined;
  // With no word about the answers, it may be a request for approval, or just a message.
  const isPlainQuestion =
    (isAt(question, 0, WH) ||
      (!isEvent &&
        !says(question, APPROVAL) &&
        (telling || isAt(question, 0, "if|whether|for, to rate|rank|score|vote|pick|choose")))) &&
    !says(question, "and|then|<comma> if|once|when") &&
    (allowed !== undefined ||
      isAt(tokens, start + order.length, "everyone|everybody|people|each|all, the team|people") ||
      !names.some((name) => /^<?#/.test(name)));
  const misplaced =
    other && (isScattered || says(other.tokens, ANSWERS)) ? tokens.slice(other.start, Math.max(last, other.end)) : [];
  const isForAnswers = isPoll || isStandUp || isCollected || isPrivate || isPlainQuestion;
  if (!delivery && !onward && misplaced.length === 0 && !isForAnswers) return undefined;

  const closing = delivery ?? onward;
  const before = tokens.slice(0, closing?.start);
  const after = tokens.slice(closing?.end ?? tokens.length);
  const tail = new Scan(after.slice(0, find("<stop>, and|then", after)?.start));
  const audience =
    delivery &&
    takeAudience(
      tail,
      [...delivery.tokens, ...(isAt(delivery.tokens, 0, "for") ? (tail.take("<channel>")?.tokens ?? []) : [])],
      before,
    );
  tail.take("only|privately|directly|instead $");
  const deadline = closing ? takeDeadline(tail, before, text) : {};
  const told = telling ? question.slice(telling.end - end) : undefined;
  const purpose = isCollected && isAt(question, 0, "for my|our|the") ? question : [];
  const thing =
    isCollected && !isAt(question, 0, "<colon>") ? what : told && !isAt(told, 0, `${WH}|if|whether`) ? told : [];
  const wanted = [thing, purpose]
    .map((part) => wordsOf(text, part))
    .join(" ")
    .replace(/ for my /, " for the ")
    .trim();
  const params: JsonObject = {
    people: names.join(", "),
    ...(wanted
      ? requestFor(wanted)
      : questionIn(told ?? question, text, isOwn, direct ? [] : tokens.slice(listAt, listEnd))),
    ...(isStandUp && question.length === 0 && { question: STAND_UP }),
    ...audience,
    // An answer that comes after the next step has run is lost to it.
    ...(onward && !deadline.post_at && { wait: "1 day" }),
    ...(allowed && { wait: describeDuration(Number(allowed.values[0]) * MINUTE) }),
    ...(closesAt && { post_at: closesAt }),
    ...deadline,
    ...(onward && !isOwn && { passed_on: true }),
    ...((isQuiet || isOwn) && { nudge: false }),
    ...(isLocal && { own_time_zones: true }),
  };
  const head = spanOver(tokens.slice(start, end));
  const rhythm = find("daily|weekly", order)?.tokens[0];
  const named = tokens.slice(start, end).filter((token) => token !== rhythm);
  const spans = [
    ...(rhythm ? named : [head]),
    ...(wanted && !told ? purpose : question),
    ...(delivery?.tokens ?? []),
    ...tail.used(),
    ...extras.used(),
    ...misplaced,
    ...severed,
    ...(onward ? answersIn(onward.tokens) : []),
  ];
  const at = rhythm ? rhythm.end + 1 : head.start;
  const holes: Hole[] = [];
  const unplaced = misplaced.slice(misplaced.findIndex((token) => !isAt([token], 0, "<comma>|<stop>|and|then")));
  if (misplaced.length > 0) holes.push(objection(unplaced, ONE_PLACE, { "Send them to me": "send me the answers" }));
  if (severed.length > 0)
    holes.push(
      objection(severed, `I can't tell what ${quote(wordsOf(text, severed), 80)} belongs to. What should stand there?`),
    );
  if (isPrivate && audience?.channel)
    holes.push(objection(tail.used(), "Should the answers go there, or only to you?", { "Only to me": "to me" }));
  if (unnamed)
    holes.push(
      objection(unnamed.tokens, "I show each answer with its person's name, and can't hide that. Go on with names?", {
        "With names": "",
      }),
    );
  // With nothing to send, "email to jo@example.com" would be mail to look for.
  const [mailed] =
    onward && says(onward.tokens, "email|mail") && isAt(tokens, onward.end, "to") ? answersIn(onward.tokens) : [];
  const ping = head.end - at < PING.length ? "dm me" : PING;
  const between = mailed ? `${without(text, spans).slice(at + ping.length, mailed.start)}it` : "";
  return {
    spans,
    standIn: { at, words: ping + between },
    complete(chores): boolean {
      const node: Do = { kind: "do", verb: isLocal ? "slack.ask_people_locally" : "slack.ask_people", params, spans };
      const chore = replaceOrder(chores, at, [node, ...holes], text);
      if (!chore) return false;
      if (chore.when.kind !== "event") chore.template = "ask-people";
      else if (says(question, "it|this|that")) node.verb = "slack.ask_people_about";
      if (onward) {
        const from = spanOver(onward.tokens).start;
        const later = nodesOf(chore.steps, "do").filter(
          (each) => each !== node && each.spans.some((span) => span.start >= from),
        );
        if (later.length === 0) return false;
        const id = node.verb.replace("slack.", "");
        rewrite(chore.steps, (each) => [later.includes(each as Do) ? fedWith(each as Do, id, isOwn, lexicon) : each]);
        chore.notes.push("An answer that comes after that is not passed on.");
      }
      if (isLocal && chore.when.kind === "schedule")
        chore.notes.push("I get ready ahead of time, so that those east of you are asked on time too.");
      if (says(delivery?.tokens ?? [], "summarize|summary"))
        chore.notes.push("I post the answers together, as they were written.");
      return true;
    },
  };
};
