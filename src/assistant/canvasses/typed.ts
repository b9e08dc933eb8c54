/** Answers, “done” and “snooze”, when they are typed and not pressed. */

import { DAY, parseDuration } from "../../common/duration.js";
import { Refusal } from "../../common/errors.js";
import { oneLine, quote } from "../../common/words.js";
import { plainText, withNames } from "../../language/tokens.js";
import { noticeOf, postedAt } from "../../store/messages/outbox.js";
import { type Canvass, canvassesAwaiting, findCanvass } from "../../store/questions/canvasses.js";
import type { Tx } from "../../store/store.js";
import { isCommand } from "../conversation/commands.js";
import { readIntents } from "../conversation/intents.js";
import type { Turn } from "../conversation/turn.js";
import { choiceIn, partOf } from "./answering.js";
import { disclosure, taskButtons } from "./cards.js";
import { answer, finishTask, snoozeTask } from "./presses.js";

const DONE =
  /^(?:(?:ok|okay|yes|yep),? )?(?:(?:it['’]?s|it is|that['’]?s|i['’]?m|all|mark (?:it )?(?:as )?) ?)?(?:done|finished|(?:i )?did it)(?: now)?(?:,? thanks)?[.!]*$/i;
const SNOOZE = /^snooze(?: it)?(?: (?:for|until|till))?(?: (.{1,40}?))?[.!]*$/i;
const OPENS_A_CHORE = /^(every|each|when|whenever|if|remind|ask|tell me|please|can you|could you)\b/i;
const MAX_SNOOZE_MS = 31 * DAY;

function snoozeLength(said: string | undefined): number | "tomorrow" | undefined {
  if (said === undefined) return undefined;
  if (said.toLowerCase() === "tomorrow") return "tomorrow";
  const length = parseDuration(said.replace(/^an? /i, "1 "));
  if (length && length <= MAX_SNOOZE_MS) return length;
  throw new Refusal("invalid", "Say how long, up to 31 days, as in “snooze 2 hours” or “snooze until tomorrow”.");
}

async function tryTask(turn: Turn, tasks: Canvass[], text: string): Promise<boolean> {
  const [task, another] = tasks;
  const snoozed = SNOOZE.exec(text);
  if (!task || !(snoozed || DONE.test(text))) return false;
  if (another) {
    const blocks = tasks.map((each) => {
      const what = oneLine(withNames(each.state.matter.kind === "task" ? each.state.matter.text : ""), 150);
      return { lines: [what], buttons: taskButtons(each, what) };
    });
    turn.show({ summary: "Which one?", blocks: [{ lines: ["Which one?"] }, ...blocks] }, { secret: true });
  } else turn.say(await (snoozed ? snoozeTask(turn, task.id, snoozeLength(snoozed[1])) : finishTask(turn, task.id)));
  return true;
}

async function canvassAbove(tx: Tx, channel: string, thread: string): Promise<Canvass | undefined> {
  const message = await postedAt(tx, channel, thread);
  const notice = message && noticeOf(tx.vault, message);
  return notice?.kind === "asked" ? findCanvass(tx, notice.canvass) : undefined;
}

/** Whatever is written under a question is its answer, even if it reads like an order. */
export async function tryCanvassThread(turn: Turn, text: string): Promise<boolean> {
  const { replyTo } = turn.place;
  if (replyTo.target !== "slack" || !replyTo.thread) return false;
  const { channel, thread } = replyTo;
  const { store } = turn.context;
  const canvass = await store.tx((tx) => canvassAbove(tx, channel, thread));
  if (!canvass) return false;
  const { matter } = canvass.state;
  if (matter.kind === "task") return tryTask(turn, [canvass], text);
  const { person } = await store.tx((tx) => partOf(tx, turn.caller.user, canvass.id));
  // A second message adds to the first, as it does in any conversation.
  const earlier = matter.choices.length === 0 ? (person.answers ?? []) : [];
  const last = [...earlier.slice(-1), withNames(plainText(text))].filter(Boolean).join("\n");
  turn.say(await answer(turn, canvass.id, [...earlier.slice(0, -1), last]));
  return true;
}

/** A message outside any thread may be meant for Errand alone, so it is passed on only once its writer says so. */
export async function tryLooseAnswer(turn: Turn, text: string): Promise<boolean> {
  const { caller, context, memory, place } = turn;
  if (place.channel) return false;
  const { user } = caller;
  const open = await context.store.read((tx) => canvassesAwaiting(tx, user.slackId ?? user.id));
  const tasks = open.filter(({ state }) => state.matter.kind === "task");
  if (await tryTask(turn, tasks, text)) return true;
  const canvass = open.find((each) => !tasks.includes(each));
  const matter = canvass?.state.matter;
  if (!canvass || matter?.kind !== "question" || memory.request || memory.edit) return false;
  const wasDeclined = memory.looseAnswer?.canvass === canvass.id && memory.looseAnswer.text === undefined;
  const isOther = wasDeclined || isCommand(text) || readIntents(text).length > 0 || OPENS_A_CHORE.test(text);
  if (matter.choices.length > 0 ? !choiceIn(matter, text) : isOther) return false;
  const { person } = await context.store.tx((tx) => partOf(tx, user, canvass.id));
  const at = Math.max(context.now(), (memory.looseAnswer?.at ?? 0) + 1);
  memory.looseAnswer = { canvass: canvass.id, at, text: withNames(plainText(text)) };
  const press = { do: "loose_answer", canvass: canvass.id, at };
  turn.say(`Is that your answer to ${quote(matter.questions.join(" "))}? ${disclosure(canvass, matter, person)}`, [
    { label: "Send it", style: "primary", press: { ...press, sends: true } },
    { label: "No, it's for you", press: { ...press, sends: false } },
  ]);
  return true;
}
