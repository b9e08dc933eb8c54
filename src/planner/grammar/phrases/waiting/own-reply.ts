/** Mail that the person received, and has not answered. */

import { DAY, describeDuration, MINUTE } from "../../../../common/duration.js";
import type { Json } from "../../../../common/json.js";
import { find, isAt, says } from "../../../../language/patterns.js";
import { Scan } from "../../../../language/scan.js";
import { isWithin, type Span, type Token, wordsOf } from "../../../../language/tokens.js";
import { readerOf } from "../../../../language/values/index.js";
import type { Lexicon } from "../../../lexicon.js";
import { allNodes, type Chore, type Node, nodesOf, type Read } from "../../../tree.js";
import { ONE_DAY } from "../../items/window.js";
import { objection, type PhraseReader, spanOver } from "../phrase.js";
import { ifUnansweredAfter } from "./silence.js";

const MAIL = "email|mail|message|thread|one";
const ANSWER = "(reply~|answer~|respond~ [to], write~|written|get~|got|gotten back [to])";
const A_REPLY = "[a|an|any] reply|answer|response";
const I_HAVE_NOT = `i [still] (have|has|had|do|did not, never, forget~|fail~ to, need|have [yet] to) [yet] ${ANSWER}`;
const FROM_ME = `([still] [has|have|get~|with] [had] no reply|answer|response, [is|are] [still] (without, wait~|await~ [for|on], need~) ${A_REPLY}) from me, [is|are] [still] (wait~|await~ [for|on], need~) my reply|answer|response`;
const LEFT = "[is|are|go~|sit~|stay~|remain~, has|have been|gone|sat] [still] [left] unanswered|unreplied [by me]";
/** The mail is the object: "if I haven't replied to an email from…". */
const BEFORE_MAIL = `?(if|when|whenever) (${I_HAVE_NOT}, i leave~ &(... unanswered))`;
const AFTER_MAIL = `[that|which|and|but, [and|but] if] (${I_HAVE_NOT} [it|them] [yet], i [still] owe ${A_REPLY} [to|on], ${FROM_ME})`;
const LENGTH = "[<comma>] (within|inside|in|for|after) [more|longer than, over, at least] _ [or more|longer]";
const ELSEWHERE = "slack|dm|pr|ticket|issue|invitation|invite";
const DICTATED =
  "saying, reply|respond|answer|say|write|them <colon>, tell~|reply~|write~ [them|him|her|<person>] that, tell them|him|her|<person> $";
const LOOK_BACK = 14 * DAY;
const SPARED =
  "I count any later mail of yours in the thread as an answer. Newsletters, automatic mail and a closing “Thanks!” need none.";

interface Owed {
  own: Token[];
  standIn?: string;
}

function owedIn(scan: Scan): Owed | undefined {
  const { tokens } = scan;
  const opening = find(BEFORE_MAIL, tokens);
  const next = opening?.end ?? 0;
  if (opening && isAt(tokens, next, `<address>|<domain>, .. ${MAIL}, anything|something|someone|anyone from|at`)) {
    scan.use(opening.tokens);
    if (says(opening.tokens, "leave~")) scan.take("unanswered");
    const isSender = isAt(tokens, next, "<address>|<domain>|someone|anyone");
    return { own: opening.tokens, standIn: isSender ? "mail from" : "i get" };
  }
  // Without "I", only mail that came from someone waits for the owner.
  const isIncoming =
    says(tokens, `${MAIL} from <address>|<domain>, unanswered by me`) &&
    !says(tokens, `my|sent|outgoing ${MAIL}, i [have] send~|sent|write~|email~`);
  const own = (scan.take(AFTER_MAIL) ?? (isIncoming ? scan.take(`[that|which] ${LEFT}`) : undefined))?.tokens;
  return own && { own };
}

const startOf = (nodes: Node[]): number =>
  Math.min(...allNodes(nodes).flatMap(({ spans }) => spans.map(({ start }) => start)));

/** The steps that wait. Tests on the mail come before them, and so does "label it" in "label it, and if I haven't…". */
function waitingIn(steps: Node[], start: number): [body: Node[], from: number] | undefined {
  const [only, another] = steps.filter(({ kind }) => kind !== "hole");
  if (only?.kind === "where" && !another && only.otherwise.length === 0) return waitingIn(only.steps, start);
  const isLater = (node: Node): boolean => startOf([node]) > start;
  const orders = nodesOf(steps, "do").filter(({ spans }) => spans.length > 0);
  if (orders.every(isLater) || !orders.some(isLater)) return [steps, 0];
  const from = steps.findIndex((node) =>
    nodesOf([node], "do").some((order) => orders.includes(order) && isLater(order)),
  );
  return nodesOf(steps.slice(from), "do").every(isLater) ? [steps, from] : undefined;
}

function awaitAnswer(chore: Chore, span: Span, minutes: Json | undefined, lexicon: Lexicon): boolean {
  const check = chore.when.kind === "event" ? lexicon.source(chore.when.source)?.gives.replyCheck : undefined;
  const [body, from] = waitingIn(chore.steps, span.start) ?? [];
  if (!check || !body || from === undefined) return false;
  const length = describeDuration(minutes === undefined ? DAY : Number(minutes) * MINUTE);
  const steps = body.splice(from);
  for (const order of nodesOf(steps, "do")) {
    const who = lexicon.verb(order.verb)?.reaches?.who;
    if (!who || who === "address" || order.text !== undefined || order.show) continue;
    order.text = who === "me" ? `You haven't answered this in ${length}:` : `Not answered in ${length}:`;
    order.show = ["@default"];
  }
  // A later step would be taken whether or not an answer came meanwhile.
  const pause = nodesOf(steps, "wait")[0]?.spans;
  if (pause?.length)
    steps.push(objection(pause, "I check for your answer once, and can't wait again. Should I leave that out?"));
  body.push(...ifUnansweredAfter(length, "answer", steps, [check.action, check.field]));
  if (minutes === undefined) chore.notes.push(`You didn't say how long to wait, so I wait ${length}.`);
  return true;
}

function listUnanswered(chore: Chore, read: Read, minutes: Json | undefined, tokens: Token[]): void {
  read.params.unanswered_for = minutes === undefined ? "any time" : describeDuration(Number(minutes) * MINUTE);
  const own = tokens.filter((token) => isWithin(token, read.spans));
  if (says(own, ONE_DAY)) read.params.since ??= "1 day";
  read.params.since ??= describeDuration(Math.ceil((Number(minutes ?? 0) * MINUTE) / DAY) * DAY + LOOK_BACK);
  if (nodesOf(chore.steps, "judge").length > 0) chore.notes.push("A mail that I have sorted is listed only once.");
}

/** "If I haven't replied to mail from Dana within 2 days, remind me", and "the emails I haven't answered". */
export const readOwnReply: PhraseReader = (tokens, { text, lexicon }) => {
  if (!says(tokens, "email|mail|gmail|inbox|<address>|<domain>")) return undefined;
  const scan = new Scan(tokens);
  const owed = owedIn(scan);
  const before = tokens.slice(0, tokens.indexOf(owed?.own[0] as Token));
  if (!owed || says(before, `${ELSEWHERE} $, ${DICTATED}`)) return undefined;
  const span = spanOver(owed.own);
  const length = find(LENGTH, tokens, { read: readerOf("minutes", text) }, tokens.indexOf(owed.own.at(-1) as Token));
  // With no time to wait, "mail that needs my reply" is a sort of mail, which is judged.
  if (!length && says(owed.own, "my reply|answer|response")) return undefined;
  const spans = [span, ...scan.used(), ...(length?.tokens ?? [])];
  const distance = ({ spans: own }: { spans: Span[] }): number =>
    Math.min(...own.map(({ start }) => Math.abs(start - span.start)), text.length);
  return {
    spans,
    ...(owed.standIn && { standIn: { at: span.start, words: owed.standIn } }),
    complete(chores): boolean {
      const [nearest] = chores
        .flatMap((chore) => [chore.when, ...nodesOf(chore.steps, "read")].map((node) => ({ chore, node })))
        .filter(({ node }) => "source" in node && lexicon.source(node.source)?.gives.replyCheck)
        .sort((one, other) => distance(one.node) - distance(other.node));
      if (!nearest && !isAt(tokens, 0, `[any] ${MAIL} from`)) return false;
      // With no word for an event, the mail was taken for the words of a reminder.
      if (!nearest) {
        const fix = `If I haven't answered ${text.slice(0, span.start)}${wordsOf(text, length?.tokens ?? [])}`;
        const whole = { start: 0, end: Math.max(...spans.map(({ end }) => end)) };
        chores[0]?.steps.push(objection([whole], "Is this for every such mail that arrives?", { Yes: fix }));
        return chores.length > 0;
      }
      const { chore, node } = nearest;
      if (node.kind === "read") listUnanswered(chore, node, length?.values[0], tokens);
      else if (!awaitAnswer(chore, span, length?.values[0], lexicon)) return false;
      chore.spans.push(...spans);
      chore.notes.push(SPARED);
      return true;
    },
  };
};
