import { Refusal } from "../../../common/errors.js";
import { count, oneLine, quote } from "../../../common/words.js";
import { noticeOf, postedAt } from "../../../store/messages/outbox.js";
import { partsOf } from "../../../store/messages/run-messages.js";
import { countOpenOnCard, membersOf } from "../../../store/questions/gate-groups.js";
import type { Gate } from "../../../store/questions/gates.js";
import type { Tx } from "../../../store/store.js";
import type { OfferedOption } from "../../../workflow/asking/question.js";
import { isCommand } from "../../conversation/commands.js";
import { readIntents } from "../../conversation/intents.js";
import type { Turn } from "../../conversation/turn.js";
import { gateFor } from "../../people/access.js";
import { ON_CARD, roughly } from "../cards/gate-group.js";
import { PAGE_SIZE } from "../cards/questions.js";
import { answerQuestions } from "../operations.js";
import { entriesAt, matchAnswer, type Reading, type Sheet } from "./match-answer.js";
import { readAnswer, type TypedAnswer } from "./typed-answer.js";

const MAX_ANSWER_LENGTH = 1500;
const OTHER_TALK = /^(always(?! allow)|never|why|forget|undo|remind|every|(i['’]?m|i am) (away|back|out|off))\b/i;

async function settle(
  turn: Turn,
  { batch, entries, option, answer }: Exclude<Reading, { question: string }> & { batch: string },
): Promise<string> {
  const { remember, reason } = answer;
  const { length: settled } = await turn.carryOut(answerQuestions, {
    entries: entries.map(({ first: { id }, alone }) =>
      alone ? { id, remember: false } : { id, remember, group: ON_CARD },
    ),
    option: option.id,
    reason,
  });
  const title = entries[0]?.first.question.item?.title;
  const what = settled > 1 ? ` for ${count(settled, "item")}` : title ? ` for ${quote(oneLine(title, 100))}` : "";
  const left = await turn.context.store.tx((tx) => countOpenOnCard(tx, batch));
  return `You chose ${option.label}${what}.${left > 0 ? ` Still open: ${roughly(left, "question")}.` : ""}`;
}

async function sheetIn(tx: Tx, channel: string, thread: string): Promise<(Sheet & { any: Gate }) | undefined> {
  const message = await postedAt(tx, channel, thread);
  const shown = message ? [message, ...(await partsOf(tx, message))] : [];
  const notice = shown.map((part) => noticeOf(tx.vault, part)).find(({ kind }) => kind === "questions");
  if (notice?.kind !== "questions") return undefined;
  const { batch, page = 0 } = notice;
  const [any] = await membersOf(tx, { batch, place: 0 }, 1);
  if (!any) return undefined;
  const entries = await entriesAt(
    tx,
    batch,
    Array.from({ length: PAGE_SIZE }, (_, index) => page * PAGE_SIZE + index),
  );
  const offered = (entries.length > 0 ? entries.map(({ first }) => first) : [any]).flatMap(
    ({ question }) => question.options,
  );
  return { batch, entries, any, options: [...new Map(offered.map((option) => [option.id, option])).values()] };
}

/** Takes a message in the thread of a card of questions. False for any other, and for talk about something else. */
export async function tryThreadAnswer(turn: Turn, text: string): Promise<boolean> {
  const { place, memory, caller, context } = turn;
  const { replyTo } = place;
  if (replyTo.target !== "slack" || !replyTo.thread || OTHER_TALK.test(text)) return false;
  const { channel, thread } = replyTo;
  const half = memory.halfAnswer;
  memory.halfAnswer = undefined;
  const heard = await context.store.tx(async (tx) => {
    const sheet = await sheetIn(tx, channel, thread);
    if (!sheet) return undefined;
    const answer = readAnswer(text.slice(0, MAX_ANSWER_LENGTH), sheet.options);
    // A "yes" here answers what was asked in the thread, not the card above it.
    if (memory.request || memory.edit || (memory.yesNo && /^(yes|no|ok|okay)\W*$/i.test(text))) return undefined;
    const talking = memory.yesNo || isCommand(text) || readIntents(text).length > 0;
    if (answer.options.length === 0 && (talking || answer.words.length > 3)) return undefined;
    await gateFor(tx, caller.user, sheet.any.id);
    if (text.length > MAX_ANSWER_LENGTH)
      throw new Refusal("invalid", "That is too long for an answer. Please shorten it.");
    if ((await countOpenOnCard(tx, sheet.batch)) === 0) return "Everything on this card is already settled.";

    const reading = await matchAnswer(tx, sheet, completed(text, half, sheet.options));
    if ("question" in reading) {
      memory.halfAnswer = halfOf(answer);
      return reading.question;
    }
    return { ...reading, batch: sheet.batch };
  });
  if (heard) turn.say(typeof heard === "string" ? heard : await settle(turn, heard));
  return heard !== undefined;
}

/** The part of an unclear answer that was clear, which the next message can complete. */
function halfOf({ options: [option, another], numbers, hedged, remember, reason }: TypedAnswer): string | undefined {
  if (hedged || another) return undefined;
  if (!option) return numbers.join(" ") || undefined;
  const choice = remember ? "always allow" : option.label;
  return `${choice}${remember === false ? " once" : ""}${reason ? `: ${reason}` : ""}`;
}

/** Joins a message with the half that it lacks: an option, or a number. */
function completed(text: string, half: string | undefined, options: OfferedOption[]): TypedAnswer {
  const answer = readAnswer(text, options);
  if (!half) return answer;
  if (answer.options.length === 0) return readAnswer(`${text} ${half}`, options);
  const lacksItem = !answer.all && answer.numbers.length + answer.words.length === 0;
  return lacksItem && /^[\d ]+$/.test(half) ? readAnswer(`${half} ${text}`, options) : answer;
}
