/** "Ask @Ana and @Bo what they're working on, and post the answers in #standup at 10." */

import { asText, type JsonObject } from "../../../../../common/json.js";
import { quote } from "../../../../../common/words.js";
import { find, isAt, matchAt, says } from "../../../../../language/patterns.js";
import { type Span, type Token, wordsOf } from "../../../../../language/tokens.js";
import { allNodes, type Do, type Hole } from "../../../../tree.js";
import { without } from "../../../message/talk.js";
import { objection, type Phrase, type PhraseReader, PING, replaceOrder, spanOver } from "../../phrase.js";
import { ANSWERS, answersIn } from "./answers.js";
import { type Asides, takeAsides } from "./asides.js";
import { OPTIONS } from "./choices.js";
import { type Delivery, deliveryIn, termsOf } from "./delivery.js";
import { itemsAfter } from "./items.js";
import { MESSAGING, type Order, orderIn, VOTERS, verbIn, WH } from "./order.js";
import { APPROVAL, isPlainQuestion, type Question, questionIn, TO_VOTE, wordingOf } from "./question.js";
import { passOn, relate } from "./steps.js";

const ITEMS =
  "message|post|email|mail|dm|file|ticket|issue|pr|request|invite|link|anything|everything|approval|sign-off|notification|alert|mention|reminder";
const NO_ANSWER = `${ITEMS}, ${APPROVAL}, go-ahead|blessing|sheet|<stop>|<channel>|<person>|me, green light`;
/** The owner is asked what Errand is to do ("whether to archive them"), or reminded until a thing is done. */
const OFFER = `^ (when|if .. unsure|sure|doubt|uncertain|unclear $, whether|if (to, i want [you] to, i|it should), ${WH} [<word>] [<word>] !(i|want|need|plan|have|going|like) to), you|them|those, until i say|confirm|press|answer|reply`;
const SECOND_QUESTION = `[<comma>] [and] [then] ask <person> ${WH}|whether|if`;
const ONE_QUESTION =
  "One chore puts its questions to one set of people. Shall I leave the second out, for you to ask for by itself?";
const ONE_ANSWER =
  "I can keep quiet unless someone picks one of the question's choices, but only if the answers go nowhere else. Go on without that?";
const WHO_VOTES = "Who should I ask? Mention them, or name a channel to ask everyone in it.";
const WHERE_TO = "Where should the answers go? Say, for example, “post the answers in #team”.";

/** A request, cut into its parts. `tokens` are its words less the asides and the items. */
interface Parts {
  tokens: Token[];
  order: Order;
  asides: Asides;
  items: Token[];
  delivery: Delivery;
  question: Question;
  /** An order about the answers that can't be followed. */
  misplaced: Token[];
}

/** The words up to the next order, and that order if it speaks of the answers and is no delivery. */
function divide(tokens: Token[], { end }: Order, { post, onward, next }: Delivery): [Token[], Token[]] {
  const stop = tokens.findIndex(
    ({ kind, value }, at) =>
      at >= end && kind === "stop" && value !== "?" && !isAt(tokens, at + 1, "questions <colon>"),
  );
  const last = stop < 0 ? tokens.length : stop;
  const other = !post && !onward && next && next.start < last ? next : undefined;
  const ends = [post, onward, other].flatMap((match) => match?.start ?? []);
  // A question that is reported ends with its sentence. One that is spelled out may run to several.
  const isSpelled = says(tokens.slice(end, last), "<colon>|<quote>") || !/[.;]/.test(tokens[last]?.value ?? "");
  const isMisplaced = other && (says(other.tokens, ANSWERS) || isAt(tokens, other.start, SECOND_QUESTION));
  return [
    tokens.slice(end, Math.min(...ends, ends.length > 0 && isSpelled ? tokens.length : last)),
    isMisplaced ? tokens.slice(other.start, Math.max(last, other.end)) : [],
  ];
}

function isOwnPosted({ tokens, order, delivery: { post, lead } }: Parts): boolean {
  return post !== undefined && says(tokens.slice(order.end), "<channel>") && says(lead, "what|how|which, for my");
}

/** The same verbs fetch mail, send a message, ask for approval, or look at what someone has done. */
function isOtherOrder(parts: Parts): boolean {
  const { tokens, order, question, delivery } = parts;
  const { post, onward, next } = delivery;
  const { verb, start, end, form, isOwn, isOnEvent } = order;
  const isPassed = post !== undefined || onward !== undefined;
  const isOwnAsked =
    !isOnEvent &&
    isAt(verb.tokens, 0, "ask") &&
    isPlainQuestion(question.tokens, order) &&
    !says([...question.tokens, ...question.severed], OFFER);
  const isFromPeople = isAt(tokens, end - 1, "<person>, !from <channel>") && !says(order.collected, NO_ANSWER);
  const isCollected = isFromPeople && (isPassed || !(isOnEvent || next || says(tokens, "<channel>")));
  return (
    (isOwn && !onward && !isOwnPosted(parts) && !isOwnAsked) ||
    (verb.isUnspoken && !post) ||
    (form === "collect" && !isCollected) ||
    (!isPassed && (!verb.isDirect || isAt(verb.tokens, 0, MESSAGING))) ||
    (!verb.isDirect && says(tokens.slice(start, (post ?? onward)?.start), ITEMS))
  );
}

function wantsAnswers({
  tokens,
  order,
  asides,
  items,
  delivery,
  question: { tokens: question, leading },
  misplaced,
}: Parts): boolean {
  if (delivery.onward)
    return question.length === 0
      ? order.form === "collect" || order.form === "stand-up"
      : !says(question, APPROVAL) || isAt(question, 0, WH);
  if (delivery.post || misplaced.length > 0 || order.form !== "ask" || asides.isPrivate || asides.flagged) return true;
  if (says(question, OPTIONS) || says(leading, "question") || (items.length > 0 && says(question, "<quote>")))
    return true;
  // A question for a channel may be just a post there.
  const isForEach =
    asides.params.wait !== undefined ||
    isAt(question, 0, TO_VOTE) ||
    isAt(tokens, order.start + order.verb.tokens.length, "everyone|everybody|people|each|all, the team|people") ||
    !order.names.some((name) => /^<?#/.test(name));
  return isForEach && isPlainQuestion(question, order);
}

function objectionsTo(
  { tokens, order, asides, question: { severed }, misplaced }: Parts,
  place: Token[],
  text: string,
): Hole[] {
  const unplaced = misplaced.slice(misplaced.findIndex((token) => !isAt([token], 0, "<comma>|<stop>|and|then")));
  const holes = [
    objection(matchAt(VOTERS, tokens, order.start + order.verb.tokens.length)?.tokens ?? [], WHO_VOTES, {}),
    isAt(misplaced, 0, SECOND_QUESTION)
      ? objection(misplaced, ONE_QUESTION)
      : objection(unplaced, WHERE_TO, { "Send them to me": "send me the answers" }),
    objection(severed, `I can't tell what ${quote(wordsOf(text, severed), 80)} belongs to. What should stand there?`),
    objection(asides.isPrivate ? place : [], "Should the answers go there, or only to you?", { "Only to me": "to me" }),
    objection(asides.unnamed, "I show each answer with its person's name, and can't hide that. Go on with names?", {
      "With names": "",
    }),
  ];
  return holes.filter(({ spans }) => spans.length > 0);
}

function standInFor(
  { tokens, delivery: { onward } }: Parts,
  head: Span,
  spans: Span[],
  text: string,
): Phrase["standIn"] & {} {
  const ping = head.end - head.start < PING.length ? "dm me" : PING;
  // With nothing to send, "email to jo@example.com" would be mail to look for, and a column would have no value.
  const isMailed = onward && says(onward.tokens, "email|mail") && isAt(tokens, onward.end, "to");
  const isCell = onward && isAt(tokens, onward.end, "<word> [the|its] .. column");
  const [answers] = isMailed || isCell ? answersIn(onward.tokens) : [];
  const between = answers ? without(text, spans).slice(head.start + ping.length, answers.start) : "";
  return { at: head.start, words: ping + between + (answers ? (isCell ? "Xq" : "it") : "") };
}

export const readAsking: PhraseReader = (all, { text, lexicon }) => {
  const verb = verbIn(all);
  if (!verb || !lexicon.verb("slack.ask_people")) return undefined;
  const asides = takeAsides(all, verb, text);
  const items = itemsAfter(asides.rest, orderIn(asides.rest, verb).end, lexicon);
  const tokens = asides.rest.filter((token) => !items.includes(token));
  const order = orderIn(tokens, verb);
  if (order.names.length === 0) return undefined;
  const delivery = deliveryIn(tokens, order, lexicon);
  const [middle, misplaced] = divide(tokens, order, delivery);
  const question = questionIn(
    middle,
    all.filter((token) => !items.includes(token)),
    order,
    text,
  );
  const parts = { tokens, order, asides, items, delivery, question, misplaced };
  if (isOtherOrder(parts) || !wantsAnswers(parts)) return undefined;

  const { post, onward } = delivery;
  const [wording, terms] = [wordingOf(question.tokens, order, text), termsOf(tokens, delivery, text)];
  const params: JsonObject = {
    people: order.names.join(", "),
    ...wording.params,
    ...(terms.params.channel !== undefined && { channel: terms.params.channel }),
    // An answer that comes after the next step has run is lost to it.
    ...(onward && !terms.params.post_at && { wait: "1 day" }),
    ...asides.params,
    ...terms.params,
    ...(onward && !order.isOwn && { passed_on: true }),
    ...(order.isOwn && { nudge: false }),
  };
  const named = tokens.slice(order.start + Number(isAt(verb.tokens, 0, "<colon>")), order.end);
  const rhythm = find("daily|weekly", verb.tokens)?.tokens[0];
  const head = { ...spanOver(named), ...(rhythm && { start: rhythm.end + 1 }) };
  const spans = [
    ...(rhythm ? named.filter((token) => token !== rhythm) : [head]),
    ...[
      wording.used,
      question.leading,
      question.severed,
      post?.tokens ?? [],
      terms.used,
      asides.used,
      misplaced,
    ].flat(),
    ...(order.earlier.length > 0 ? [{ start: 0, end: spanOver(order.earlier).end }] : []),
    ...(onward ? answersIn(onward.tokens) : []),
  ];
  if (!params.choices && /^(yes|no)$/i.test(asides.flagged) && !isAt(question.tokens, 0, `${WH}|for`))
    params.choices = "Yes\nNo";
  const flagged = asText(params.choices)
    .split("\n")
    .find((choice) => choice.toLowerCase() === asides.flagged.toLowerCase());
  const isFlagged = flagged && !post && !onward;
  if (isFlagged) params.only_if = flagged;
  const holes = objectionsTo(parts, params.channel ? terms.used : [], text);
  if (asides.flagged && !isFlagged) holes.push(objection(asides.onlyIf, ONE_ANSWER, { "Send me every answer": "" }));
  return {
    spans,
    standIn: standInFor(parts, head, spans, text),
    complete(chores): boolean {
      const action = params.own_time_zones ? "slack.ask_people_locally" : "slack.ask_people";
      const node: Do = { kind: "do", verb: action, params, spans };
      const chore = replaceOrder(chores, head.start, [node, ...holes], text, items);
      if (!chore) return false;
      // Beside other work, "ask me…" is about that work.
      if (order.isOwn && !onward && !isOwnPosted(parts) && allNodes(chore.steps).length > holes.length + 1)
        return false;
      relate(chore, node, question.tokens, items.length > 0, lexicon);
      if (onward && !passOn(chore, node, onward, lexicon)) return false;
      if (params.own_time_zones && chore.when.kind === "schedule")
        chore.notes.push("I get ready ahead of time, so that those east of you are asked on time too.");
      if (says(post?.tokens ?? [], "summarize|summary"))
        chore.notes.push("I post the answers together, as they were written.");
      return true;
    },
  };
};
