import { called } from "../../../common/words.js";
import type { Tx } from "../../../store/store.js";
import { readDraftNotes } from "../../../store/workflows/draft-notes.js";
import { isOn, type Workflow } from "../../../store/workflows/workflows.js";
import { inView, workflowsOf } from "../../conversation/subject.js";
import type { Turn } from "../../conversation/turn.js";
import { withoutLeadIn } from "../../conversation/wording.js";
import { workflowFor } from "../../people/access.js";
import { versionOf } from "../drafting/drafts.js";
import { discardVersion } from "../operations/planned.js";
import { saveChange } from "./save-edit.js";

const WHAT = "(?:that|it|this|(?:that|the|my)(?: last)? (?:change|edit))";
const VERSION = "(?:how it was|what it was|before|the (?:previous|earlier|old|last) (?:one|version))(?: before)?";
const UNDO = new RegExp(
  `^(?:please |(?:can|could) you |let['’]?s )?(?:(?:undo|revert|roll ?back)(?: ${WHAT})?|go back|(?:change|put|take|roll|switch|set) ${WHAT} back|scratch that)(?: to ${VERSION})?(?: again| too| once more)?(?:,? please)?\\W*$`,
  "i",
);

/** A draft that was saved elsewhere has no notes, and goes back to what is live, or else to the version before it. */
async function previousOf(
  tx: Tx,
  { id, liveVersion, draftVersion }: Workflow,
  version: number,
): Promise<number | null> {
  const notes = await readDraftNotes(tx, id, version);
  if (notes) return notes.previous;
  return version === draftVersion ? (liveVersion ?? (version - 1 || null)) : null;
}

export function asksToUndo(text: string): boolean {
  return UNDO.test(withoutLeadIn(text));
}

export function nothingToUndo({ name }: Workflow): string {
  return `${called(name)} has no earlier edit to undo.`;
}

/** Each further undo goes one edit further back. False when there is none left. */
export async function undoEdit(turn: Turn, workflow: Workflow): Promise<boolean> {
  const { store } = turn.context;
  const base = await store.tx((tx) => versionOf(tx, workflow, workflow.draftVersion ?? workflow.liveVersion));
  const target = await store.tx((tx) => previousOf(tx, workflow, base.number));
  if (target === null) return false;
  const [{ definition, bindings }, notes, previous] = await store.tx(
    async (tx) =>
      [
        await versionOf(tx, workflow, target),
        await readDraftNotes(tx, workflow.id, target),
        await previousOf(tx, { ...workflow, draftVersion: workflow.liveVersion === null ? target : null }, target),
      ] as const,
  );
  // A version that has been on was agreed to as it is.
  const notUnderstood = bindings && target <= (workflow.liveVersion ?? 0) ? [] : (notes?.leftOut ?? []);
  await saveChange(turn, workflow, base, { definition, assumptions: [], notUnderstood }, previous);
  return true;
}

/** Takes back the last edit of the workflow in view. */
export async function tryUndo(turn: Turn, text: string): Promise<boolean> {
  const { context, caller, memory } = turn;
  if (memory.request || !asksToUndo(text)) return false;
  if (memory.edit || memory.unsettled) {
    Object.assign(memory, { edit: undefined, unsettled: undefined });
    turn.say("Okay, nothing changed.");
    return true;
  }
  // Under another question, such as whether to delete it, these words are a no.
  if (memory.yesNo && memory.yesNo.yes.do !== "activate") return false;
  const seen = inView(turn, await workflowsOf(turn));
  if (!seen || (seen.draftVersion === null && !isOn(seen))) return false;
  const workflow = await context.store.tx((tx) => workflowFor(tx, caller.user, seen.id));
  if (await undoEdit(turn, workflow)) return true;
  if (workflow.liveVersion === null && workflow.lastVersion === 1) {
    await turn.carryOutOn(workflow, discardVersion, { version: 1 });
    memory.yesNo = undefined;
    turn.say("Discarded.");
  } else turn.say(nothingToUndo(workflow));
  return true;
}
