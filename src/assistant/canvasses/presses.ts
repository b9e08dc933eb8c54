import { z } from "zod";
import { DAY, HOUR } from "../../common/duration.js";
import { Refusal } from "../../common/errors.js";
import { instant } from "../../common/instant.js";
import { toInstant, toWall } from "../../common/wall-clock.js";
import { MORNING } from "../../engine/questions/reminder-days.js";
import { describeInstant } from "../../schedule/wording.js";
import { showForm } from "../conversation/forms.js";
import { onPress, STALE } from "../conversation/press-handler.js";
import type { Turn } from "../conversation/turn.js";
import { hearRequest } from "../workflows/talk/requests.js";
import { faultIn, partOf, quoteTask } from "./answering.js";
import { disclosure, ONLY_YOU, readersOf } from "./cards.js";
import { answerCanvass, markTaskDone, snoozeTaskUntil } from "./operations.js";

const canvass = z.string();

export async function answer(turn: Turn, id: string, answers: string[]): Promise<string> {
  const part = await turn.carryOut(answerCanvass, { id, answers });
  const { matter } = part.canvass.state;
  const readers = matter.kind === "question" ? readersOf(part.canvass, matter, part.person) : "";
  return readers === ONLY_YOU ? "Thanks, noted." : `Thanks. Your answer goes to ${readers}.`;
}

export async function finishTask(turn: Turn, id: string): Promise<string> {
  const part = await turn.carryOut(markTaskDone, { id });
  return `${quoteTask(part.canvass)} is done. I'll stop reminding you.`;
}

export async function snoozeTask(turn: Turn, id: string, length: number | "tomorrow" = HOUR): Promise<string> {
  const { context, timezone } = turn;
  const now = context.now();
  const morning = (Math.floor(toWall(now, timezone) / DAY) + 1) * DAY + MORNING;
  const until = length === "tomorrow" ? toInstant(morning, timezone) : now + length;
  await turn.carryOut(snoozeTaskUntil, { id, until: instant(until) });
  return `Snoozed until ${describeInstant(until, timezone, now)}.`;
}

/** In Slack the card itself is rewritten. Elsewhere the outcome has to be said. */
function sayIfLocal(turn: Turn, outcome: string): void {
  if (turn.isLocal) turn.say(outcome);
}

const respond = onPress(
  { canvass, choice: z.int().optional(), values: z.record(z.string(), z.string()).optional() },
  async (turn, { canvass: id, choice, values }) => {
    const part = await turn.context.store.tx((tx) => partOf(tx, turn.caller.user, id));
    const { matter } = part.canvass.state;
    if (matter.kind !== "question") throw new Refusal("invalid", STALE);
    if (choice !== undefined) return sayIfLocal(turn, await answer(turn, id, [matter.choices[choice] ?? ""]));
    const typed = values && matter.questions.map((_question, at) => values[`answer_${at + 1}`] ?? "");
    const fault = typed && faultIn(matter, typed);
    if (typed && !fault) return sayIfLocal(turn, await answer(turn, id, typed));
    const fields = matter.questions.map((label, at) => ({
      name: `answer_${at + 1}`,
      label,
      value: (typed ?? part.person.answers)?.[at],
      multiline: true,
      optional: matter.questions.length > 1,
    }));
    const intro = [...(fault ? [[{ strong: fault }]] : []), disclosure(part.canvass, matter, part.person)];
    showForm(turn, { title: "Your answer", submit: "Send", intro, fields, press: { do: "respond", canvass: id } });
  },
);

export const CANVASS_PRESSES = {
  respond,
  task_done: onPress({ canvass }, async (turn, press) => sayIfLocal(turn, await finishTask(turn, press.canvass))),
  snooze: onPress({ canvass, tomorrow: z.boolean().optional() }, async (turn, press) =>
    sayIfLocal(turn, await snoozeTask(turn, press.canvass, press.tomorrow ? "tomorrow" : undefined)),
  ),
  loose_answer: onPress({ at: z.number(), sends: z.boolean() }, async (turn, { at, sends }) => {
    const held = turn.memory.looseAnswer;
    if (held?.at !== at || held.text === undefined) throw new Refusal("invalid", STALE);
    if (sends) turn.say(await answer(turn, held.canvass, [held.text]));
    turn.memory.looseAnswer = { canvass: held.canvass, at };
    if (!sends) await hearRequest(turn, held.text);
  }),
};
