import { Refusal } from "../../../common/errors.js";
import { clip, listOf, quote } from "../../../common/words.js";
import type { Plan } from "../../../planner/index.js";
import { withNames } from "../../../planner/index.js";
import type { OneOff } from "../../../store/workflows/one-offs.js";
import { callsOf } from "../../../workflow/analysis/calls.js";
import { type Catalog, changesThings } from "../../../workflow/catalog/index.js";
import type { Definition } from "../../../workflow/format/definition.js";
import type { Turn } from "../../conversation/turn.js";
import { type Button, plainCard } from "../../messages/card.js";
import { needsSignIn } from "../cards/issue.js";
import { repeatButton } from "../cards/one-off.js";
import { runOnce } from "../operations/planned.js";
import { type Answers, NeedsChoice } from "../readiness/choice.js";
import { Blocked } from "../readiness/readiness.js";

const MAX_CHOICES = 20;

function writes(definition: Definition, { actions }: Catalog): boolean {
  return callsOf(definition).some(({ action }) => changesThings(actions.get(action)));
}

function sayPrivately(turn: Turn, text: string, buttons?: Button[]): void {
  turn.show(plainCard(text, buttons), { secret: true });
}

function explainObstacle(
  turn: Turn,
  waiting: OneOff & { definition: Definition },
  answers: Answers,
  error: unknown,
): void {
  if (error instanceof NeedsChoice) {
    turn.memory.oneOff = waiting;
    const buttons = error.options.slice(0, MAX_CHOICES).map(({ label, answer }): Button => {
      const chosen = { ...answers.chosen, ...("chosen" in answer && answer.chosen) };
      const account = "account" in answer ? answer.account : answers.account;
      return { label: clip(label, 75), press: { do: "run_once", chosen, ...(account && { account }) } };
    });
    sayPrivately(turn, error.question, buttons);
    return;
  }
  if (!(error instanceof Blocked)) throw error;
  const reasons = [...new Set(error.faults.map(({ message }) => message))].join(" ");
  const connect: Button[] = needsSignIn(reasons)
    ? [{ label: "Connect", press: { do: "connect" }, style: "primary" }]
    : [];
  sayPrivately(turn, `I can't do that yet. ${reasons} Then ask me again.`, connect);
}

async function start(turn: Turn, waiting: OneOff & { definition: Definition }, answers: Answers): Promise<void> {
  const { context, memory } = turn;
  const { account, chosen } = answers;
  const started = await turn
    .carryOut(runOnce, { ...waiting, account }, { chosen })
    .catch((error: unknown) => explainObstacle(turn, waiting, answers, error));
  if (!started) return;
  const { workflow, run } = started;
  turn.runIds.push(run.id);
  turn.focus(workflow);
  if (!waiting.request) return;
  // The offer arrives after this turn has ended, and can be typed all the same.
  const repeat = repeatButton(workflow.id);
  memory.buttons = [repeat, ...(memory.buttons ?? [])];
  // Where it may ask for approval, a yes must not be taken for the offer.
  if (!writes(waiting.definition, context.catalog)) turn.yesNo = { yes: repeat.press, no: { do: "keep" } };
}

/** Runs a request for now. Nobody has seen a preview of it, so it posts no report and confirms every write. */
export async function runOneOff(
  turn: Turn,
  { completion: _report, ...planned }: Definition,
  { assumptions, notUnderstood }: Plan,
  request: OneOff["request"],
): Promise<void> {
  const definition: Definition = writes(planned, turn.context.catalog)
    ? { ...planned, approval: "strict_confirm" }
    : planned;
  const leftOut = listOf(notUnderstood.map((words) => quote(withNames(words))));
  const notes = [...(leftOut ? [`I didn't understand ${leftOut}, so I left that out.`] : []), ...assumptions];
  if (turn.privateAddress !== turn.place.replyTo) turn.say("I'll answer you directly.");
  if (notes.length > 0) sayPrivately(turn, notes.join(" "));
  await start(turn, { definition, ...(request && { request: { text: request.text, answers: request.answers } }) }, {});
}

/** Goes on after "which account?" or "which one of these?". */
export async function resumeOneOff(turn: Turn, answers: Answers): Promise<void> {
  const waiting = turn.memory.oneOff;
  if (!waiting) throw new Refusal("conflict", "That question is no longer open. Please ask me again.");
  turn.memory.oneOff = undefined;
  await start(turn, waiting, answers);
}
