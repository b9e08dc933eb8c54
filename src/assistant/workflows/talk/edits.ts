import { Refusal } from "../../../common/errors.js";
import { canonical } from "../../../common/json.js";
import { called, listOf, quote } from "../../../common/words.js";
import { editCue, findMention, leansOnOne, pointsBack, standsAlone, unknownName } from "../../../planner/edit/cues.js";
import { fragmentIn } from "../../../planner/edit/fragments.js";
import type { Revision } from "../../../planner/edit/index.js";
import { withNames } from "../../../planner/index.js";
import type { Version } from "../../../store/workflows/versions.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import { inView, isJustSeen, settle, workflowsOf } from "../../conversation/subject.js";
import type { OpenEdit, Turn } from "../../conversation/turn.js";
import { workflowFor } from "../../people/access.js";
import { versionOf } from "../drafting/drafts.js";
import { ask, withAnswer } from "./open-question.js";
import { type Request, reviseFor, sizeUp } from "./planning.js";
import { saveEdit } from "./save-edit.js";

const WHAT_CAN_CHANGE = "Say it as you would in a new chore, such as “also star it”, “only from Lee” or “make it 9am”.";
const IF_NEW = "For a separate chore, start with “New workflow:”.";

const MAX_TRIED = 50;

type Edit = Pick<OpenEdit, "text" | "answers" | "earlier" | "asked"> & Pick<Request, "memo">;

/** Edits pile up on the draft, if there is one. */
async function read(turn: Turn, workflow: Workflow, edit: Edit): Promise<{ base: Version; revision: Revision }> {
  const { context } = turn;
  const base = await context.store.tx((tx) => versionOf(tx, workflow, workflow.draftVersion ?? workflow.liveVersion));
  return { base, revision: await reviseFor(turn, base.definition, edit) };
}

export function whyUnchanged({ name, liveVersion, draftVersion }: Workflow, revision: Revision): string {
  const words = listOf(revision.notUnderstood.slice(0, 5).map((part) => quote(withNames(part))));
  const isWaiting = liveVersion !== null && draftVersion !== null;
  if (words) return `Nothing changed in ${called(name)}: I couldn't apply ${words}. ${WHAT_CAN_CHANGE}`;
  if (!revision.understood) return `Nothing changed. Tell me what to change in ${called(name)}. ${WHAT_CAN_CHANGE}`;
  return `Nothing changed: ${isWaiting ? `the draft of ${called(name)}, which is not on yet,` : called(name)} is already like that.`;
}

/** Asks the edit's next question, or saves it. When it would change nothing, this gives how it was read. */
export async function attemptEdit(turn: Turn, workflow: Workflow, edit: Edit): Promise<Revision | undefined> {
  await turn.context.store.tx((tx) => workflowFor(tx, turn.caller.user, workflow.id));
  const { base, revision } = await read(turn, workflow, edit);
  const [question] = revision.questions;
  turn.focus(workflow);
  turn.memory.request = undefined;
  turn.memory.edit = question && { ...edit, workflow: workflow.id, ...ask(turn, "answer_edit", question, edit) };
  if (question) return undefined;
  if (canonical(base.definition) === canonical(revision.definition)) return revision;
  await saveEdit(turn, workflow, base, revision);
  return undefined;
}

async function apply(turn: Turn, workflow: Workflow, edit: Edit): Promise<void> {
  const idle = await attemptEdit(turn, workflow, edit);
  if (idle) turn.say(whyUnchanged(workflow, idle) + (idle.notUnderstood.length > 0 ? ` ${IF_NEW}` : ""));
}

/** Closes the open question about `field`, and gives its edit with the answer. */
export function takeAnswer({ memory }: Turn, field: string, answer: string): OpenEdit {
  const { edit } = memory;
  if (edit?.field !== field) throw new Refusal("conflict", "That question is no longer open.");
  memory.edit = undefined;
  return { ...edit, ...withAnswer(edit, answer) };
}

export async function answerEdit(turn: Turn, field: string, answer: string): Promise<void> {
  const edit = takeAnswer(turn, field, answer);
  await apply(turn, await turn.context.store.tx((tx) => workflowFor(tx, turn.caller.user, edit.workflow)), edit);
}

/** The workflows that a message names, and the change that it asks of them. */
export function mentionIn(
  turn: Turn,
  message: string,
  workflows: Workflow[],
): { text: string; matches: Workflow[] } | undefined {
  const found = findMention(message, workflows);
  return found && editCue(found.text, { timezone: turn.timezone, now: turn.context.now() }) ? found : undefined;
}

export function isAboutWords({ field }: Revision["questions"][number]): boolean {
  return /^(trigger|source|condition|action) /.test(field);
}

/** Whether every word reads as a change to the workflow in view. */
export async function fitsInView(turn: Turn, text: string): Promise<boolean> {
  const subject = inView(turn, await workflowsOf(turn));
  const { revision } = subject ? await read(turn, subject, { text, answers: {} }) : {};
  return revision?.understood === true && revision.notUnderstood.length + revision.questions.length === 0;
}

/** The workflows that doubtful words could be about. Words that could be a new chore must fit in full. */
async function suitedTo(turn: Turn, edit: Edit, workflows: Workflow[]): Promise<Workflow[]> {
  const mayBeNew = !pointsBack(edit.text) && (await sizeUp(turn, edit.text)).kind !== "none";
  const suits = async (workflow: Workflow): Promise<boolean> => {
    const { understood, notUnderstood, questions } = (await read(turn, workflow, edit)).revision;
    return understood && (!mayBeNew || notUnderstood.length + questions.filter(isAboutWords).length === 0);
  };
  const subject = inView(turn, workflows);
  // A model may read an edit that the grammar can't.
  if (subject && ((turn.context.model && pointsBack(edit.text)) || (await suits(subject)))) return [subject];
  if (!leansOnOne(edit.text)) return [];
  const suited: Workflow[] = [];
  for (const workflow of workflows.slice(-MAX_TRIED)) if (await suits(workflow)) suited.push(workflow);
  return suited.length === 0 && subject && !mayBeNew ? [subject] : suited;
}

/** A chore that is whole by itself is a new one, unless it names a workflow or adds to the one just seen. */
async function isNewChore(turn: Turn, message: string, named: Workflow[] = []): Promise<boolean> {
  const { kind, workflow, oneOff, questions, notUnderstood } = await sizeUp(turn, message);
  const isWhole = (kind === "template" || kind === "composed") && !oneOff && !questions.some(isAboutWords);
  if (!workflow || !isWhole || !standsAlone(message, workflow)) return false;
  // A message with a time is told from an edit by its cue, and "10am, in #eng" would pass for a chore.
  if (workflow.trigger.type !== "event") return false;
  // Names are made of the words of rules, so a new rule often holds part of one.
  const isNamed = ({ name }: Workflow): boolean =>
    message.toLowerCase().includes(name.toLowerCase()) || /\b(workflow|rule)\b/i.test(message);
  if (named.some(isNamed)) return false;
  const subject = pointsBack(message) && isJustSeen(turn) ? inView(turn, await workflowsOf(turn)) : undefined;
  if (!subject) return true;
  // Any words can pass for a category of mail, so a model gets to read those as an edit.
  const isDoubtful = notUnderstood.length > 0 || workflow.steps.some((step) => "categories" in step);
  if (turn.context.model && isDoubtful) return false;
  const { revision } = await read(turn, subject, { text: message, answers: {} });
  return !revision.understood || revision.notUnderstood.length > 0;
}

/** Takes what would make only half a chore, or a guess at one, as a change to the workflow just seen. */
export async function tryFragment(turn: Turn, text: string): Promise<boolean> {
  const { context, timezone } = turn;
  const subject = isJustSeen(turn) ? inView(turn, await workflowsOf(turn)) : undefined;
  if (!subject) return false;
  const known = { catalog: context.catalog, templates: context.templates() };
  const fragment = fragmentIn(text, { timezone, now: context.now() }, known);
  if (!fragment || (fragment === "loose" && !(await fitsInView(turn, text)))) return false;
  await apply(turn, subject, { text, answers: {}, memo: {} });
  return true;
}

/** Takes a message that changes a workflow. `picked` is the answer to "which one?". */
export async function tryEdit(turn: Turn, message: string, picked?: Workflow): Promise<boolean> {
  const workflows = await workflowsOf(turn);
  const context = { timezone: turn.timezone, now: turn.context.now() };
  const mention = mentionIn(turn, message, workflows);
  const edit = { text: mention?.text ?? message, answers: {} };
  const cue = editCue(edit.text, context);
  const unknown = !mention && unknownName(message);
  if (unknown && cue !== "sure" && workflows.length > 0 && !(await fitsInView(turn, message))) {
    throw new Refusal("not_found", `You have no workflow called ${quote(unknown)}. Say “list” to see them.`);
  }
  if (!cue || (!picked && (await isNewChore(turn, message, mention?.matches)))) return false;

  const isOpen = cue === "likely" && !picked && !mention;
  const matches = isOpen ? await suitedTo(turn, edit, workflows) : mention?.matches;
  if (matches?.length === 0) return false;
  const workflow = picked ?? settle(turn, message, workflows, matches);
  if (workflow) await apply(turn, workflow, { ...edit, memo: {} });
  return true;
}
