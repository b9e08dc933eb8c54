import { Refusal } from "../../common/errors.js";
import { count, listOf, quote } from "../../common/words.js";
import { postAnswers } from "../../engine/questions/canvassing.js";
import { send, touch } from "../../store/messages/outbox.js";
import type { User } from "../../store/people/users.js";
import { type Canvass, cardSubject, findCanvass, lockForAnswer, saveCanvass } from "../../store/questions/canvasses.js";
import { wakeRun } from "../../store/runs/queue.js";
import type { Tx } from "../../store/store.js";
import { type Asked, MAX_ANSWER_LENGTH, type Survey } from "../../workflow/asking/canvass.js";

export interface Part {
  canvass: Canvass;
  person: Asked;
}

function partIn(canvass: Canvass | undefined, user: User): Part {
  const person = canvass?.state.people.find(({ id }) => id === user.slackId || id === user.id);
  if (!canvass || !person) throw new Refusal("not_found", "That is no longer open, or it was meant for someone else.");
  if (canvass.ending === "cancelled") throw new Refusal("conflict", "That was stopped, so no answer is needed.");
  if (canvass.ending === "replaced") throw new Refusal("conflict", "A newer reminder took over. Use that one.");
  return { canvass, person };
}

/** Only someone who was asked has a part. Not even the asker answers for another. */
export async function partOf(tx: Tx, user: User, id: string): Promise<Part> {
  return partIn(await findCanvass(tx, id), user);
}

async function change(tx: Tx, user: User, id: string, apply: (part: Part) => void): Promise<Part> {
  // The run is locked first, as its worker does.
  await wakeRun(tx, (await partOf(tx, user, id)).canvass.runId);
  const part = partIn(await lockForAnswer(tx, id), user);
  apply(part);
  await saveCanvass(tx, part.canvass);
  await touch(tx, cardSubject(id, part.person.id, part.person.sent));
  await touch(tx, id);
  return part;
}

export function choiceIn({ choices }: Survey, text: string): string | undefined {
  const plain = (words: string): string =>
    words
      .trim()
      .toLowerCase()
      .replace(/[.!]+$/, "");
  return choices.find((choice) => plain(choice) === plain(text));
}

/** Why these answers can't be taken, if they can't. */
export function faultIn(survey: Survey, answers: string[]): string | undefined {
  if (answers.every((answer) => !answer.trim())) return "The answer is empty. Please write something.";
  if (answers.some(({ length }) => length > MAX_ANSWER_LENGTH))
    return `An answer can have ${count(MAX_ANSWER_LENGTH, "character")}. Please shorten it.`;
  const isChosen = survey.choices.length === 0 || choiceIn(survey, answers[0] ?? "");
  return isChosen ? undefined : `Please choose ${listOf(survey.choices, "or")}.`;
}

/** A later answer takes the place of an earlier one, in the post too. A step that has run cannot take it, so the asker is told. */
export async function giveAnswers(tx: Tx, user: User, id: string, answers: string[]): Promise<Part> {
  const part = await change(tx, user, id, ({ canvass: { state }, person }) => {
    const { matter } = state;
    if (matter.kind !== "question") throw new Refusal("invalid", "That is a reminder. Press Done or Snooze.");
    const fault = faultIn(matter, answers);
    if (fault) throw new Refusal("invalid", fault);
    person.answers = answers.map((answer) => choiceIn(matter, answer) ?? answer.trim());
    person.nextAfter = null;
  });
  const { canvass, person } = part;
  const { matter } = canvass.state;
  if (canvass.state.posted && matter.kind === "question" && matter.onlyIf) await postAnswers(tx, canvass, matter);
  if (canvass.ending && matter.kind === "question" && matter.passedOn) {
    const text = `${person.name} answered ${quote(matter.questions.join(" "))} after I had passed on the answers, so add this one yourself:\n${person.answers?.join("\n")}`;
    await send(tx, canvass, { notice: { kind: "text", workflowId: canvass.workflowId, text } });
  }
  return part;
}

function assertTask({ state }: Canvass): void {
  if (state.matter.kind !== "task") throw new Refusal("invalid", "That is a question, so it needs an answer.");
}

/** Whoever set the task for someone else is told. */
export async function markDone(tx: Tx, user: User, id: string): Promise<Part> {
  const part = await change(tx, user, id, ({ canvass, person }) => {
    assertTask(canvass);
    Object.assign(person, { answers: [], nextAfter: null, snoozed: false });
  });
  const { canvass, person } = part;
  if (person.id !== canvass.state.asker.id) {
    const text = `${person.name} marked ${quoteTask(canvass)} as done.`;
    const notice = { kind: "text", workflowId: canvass.workflowId, text } as const;
    await send(tx, canvass, { notice, key: `${id}/${person.id}/done` });
  }
  return part;
}

export function quoteTask({ state: { matter } }: Canvass): string {
  return quote(matter.kind === "task" ? matter.text : "");
}

export function snooze(tx: Tx, user: User, id: string, until: number): Promise<Part> {
  return change(tx, user, id, ({ canvass, person }) => {
    assertTask(canvass);
    if (person.nextAfter === null)
      throw new Refusal("conflict", "That reminder is over, so there is nothing to snooze.");
    Object.assign(person, { nextAfter: until - canvass.createdAt, setAt: tx.now, snoozed: true });
  });
}
