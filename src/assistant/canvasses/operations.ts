import { z } from "zod";
import { OK, okSchema, operation, presentedOperation } from "../operation.js";
import { checking, type Who } from "../people/who.js";
import { giveAnswers, markDone, type Part, partOf, snooze } from "./answering.js";

const oneCanvass = z.object({ id: z.string().describe("The canvass's id.") });

const thoseAsked: Who<{ id: string }, Part> = checking("own", (tx, { user }, { id }) => partOf(tx, user, id));

export const answerCanvass = presentedOperation({
  name: "answer_canvass",
  summary: "Answers what a workflow asked you, in place of any earlier answer.",
  input: oneCanvass.extend({ answers: z.array(z.string()).describe("One for each question.") }),
  result: okSchema,
  who: thoseAsked,
  act: ({ context, caller, input }) => context.store.tx((tx) => giveAnswers(tx, caller.user, input.id, input.answers)),
  present: () => OK,
});

export const markTaskDone = presentedOperation({
  name: "mark_task_done",
  summary: "Marks a task as done, which ends its reminders.",
  input: oneCanvass,
  result: okSchema,
  who: thoseAsked,
  act: ({ context, caller, input }) => context.store.tx((tx) => markDone(tx, caller.user, input.id)),
  present: () => OK,
});

export const snoozeTaskUntil = operation({
  name: "snooze_task",
  summary: "Puts off a task's next reminder.",
  input: oneCanvass.extend({ until: z.iso.datetime() }),
  result: okSchema,
  who: thoseAsked,
  run: ({ context, caller, input }) =>
    context.store.tx((tx) => snooze(tx, caller.user, input.id, Date.parse(input.until))).then(() => OK),
});
