import { Refusal } from "../../../common/errors.js";
import { quote } from "../../../common/words.js";
import { readDraftNotes } from "../../../store/workflows/draft-notes.js";
import { getVersion } from "../../../store/workflows/versions.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import { tryPassword } from "../../connections/talk/passwords.js";
import type { Context } from "../../context.js";
import { bullets, type Card, cardText } from "../../messages/card.js";
import { namedBlocks, withChannelLabels } from "../../messages/slack-names.js";
import type { Caller } from "../../people/access.js";
import { changeBlocks } from "../../workflows/cards/changes.js";
import { actorFor } from "../../workflows/drafting/drafts.js";
import { Overtaken, workingVersion } from "../../workflows/drafting/editing.js";
import { attemptEdit, mentionIn, takeAnswer, whyUnchanged } from "../../workflows/talk/edits.js";
import { assertShortEnough } from "../../workflows/talk/planning.js";
import { GIVING_UP } from "../../workflows/talk/requests.js";
import { asksToUndo, nothingToUndo, undoEdit } from "../../workflows/talk/undo.js";
import { saveTurn } from "../memory.js";
import type { Turn } from "../turn.js";
import { beginInConsole } from "./chat.js";

export interface Wording {
  /** What is being asked about the words of an edit that is not saved yet. */
  question: { words: string; field: string; text: string; choices: string[] } | undefined;
  canUndo: boolean;
}

/** Each workflow's page has a conversation of its own, so nothing said there is about another, or reaches Chat. */
function turnAbout(context: Context, { user }: Caller, { id, workspaceId }: Workflow): Promise<Turn> {
  return beginInConsole(context, { user, workspaceId }, `edit:${id}`);
}

export async function viewWording(context: Context, caller: Caller, workflow: Workflow): Promise<Wording> {
  const { id, draftVersion } = workflow;
  const { edit } = (await turnAbout(context, caller, workflow)).memory;
  const notes = draftVersion ? await context.store.read((tx) => readDraftNotes(tx, id, draftVersion)) : undefined;
  return {
    question: edit?.asked && { words: edit.text, field: edit.field, ...edit.asked },
    canUndo: Boolean(notes?.previous),
  };
}

/** The page has the preview and its buttons, so this says only what the last words did. */
async function outcomeOf(turn: Turn, before: Workflow): Promise<Card[]> {
  const { context, caller, planned } = turn;
  if (!planned?.plan.workflow) return turn.cards();
  const { workflow: after, assumptions, notUnderstood } = planned.plan;
  const { definition } = await context.store.read((tx) => getVersion(tx, before.id, workingVersion(before)));
  const summary = `Saved as a draft, version ${planned.version}. It is not on until you turn it on.`;
  const notes = [
    ...bullets("I assumed", assumptions),
    ...bullets(
      "Not understood, so left out",
      notUnderstood.map((words) => quote(words, 300)),
    ),
  ];
  const blocks = [
    { lines: [[{ strong: summary }]] },
    ...(await changeBlocks(context, definition, after, actorFor(caller))),
    ...(await namedBlocks(context, notes, caller.user)),
  ];
  return [{ summary, blocks }];
}

async function hearEdit(turn: Turn, workflow: Workflow, words: string, field: string | undefined): Promise<void> {
  if (field === undefined && asksToUndo(words)) {
    turn.memory.edit = undefined;
    if (await undoEdit(turn, workflow)) return;
    throw new Refusal("conflict", nothingToUndo(workflow));
  }
  const edit =
    field === undefined
      ? { text: mentionIn(turn, words, [workflow])?.text ?? words, answers: {}, memo: {} }
      : takeAnswer(turn, field, words);
  const idle = await attemptEdit(turn, workflow, edit);
  if (idle) throw new Refusal("invalid", whyUnchanged(workflow, idle));
}

/** Words that change nothing are refused, so that they stay in their box. `given_up` is a cancelled change's words. */
export async function editInConsole(
  context: Context,
  caller: Caller,
  workflow: Workflow,
  { words: said, field, basedOn }: { words: string; field?: string | undefined; basedOn: number },
): Promise<{ cards: Card[]; given_up?: string }> {
  assertShortEnough(said);
  const turn = await turnAbout(context, caller, workflow);
  if (tryPassword(turn, said)) return { cards: await turn.cards() };
  const words = await withChannelLabels(context, said.trim(), caller.user);
  const remember = (): Promise<void> => context.store.tx((tx) => saveTurn(tx, turn, []));
  const open = turn.memory.edit;
  if (field !== undefined && (GIVING_UP.test(words) || asksToUndo(words))) {
    turn.memory.edit = undefined;
    await remember();
    return { cards: [], given_up: open?.text ?? "" };
  }
  if (workingVersion(workflow) !== basedOn) throw new Overtaken(workingVersion(workflow));
  await hearEdit(turn, workflow, words, field);
  await remember();
  const asked = turn.memory.edit?.asked;
  if (!asked) return { cards: await outcomeOf(turn, workflow) };
  const isStuck = field !== undefined && asked.text === open?.asked?.text;
  if (isStuck) throw new Refusal("invalid", (await turn.cards()).map(cardText).join(" "));
  return { cards: [] };
}
