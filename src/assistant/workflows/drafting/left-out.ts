import { Refusal } from "../../../common/errors.js";
import { called, listOf, quote } from "../../../common/words.js";
import { withNames } from "../../../planner/index.js";
import type { Tx } from "../../../store/store.js";
import { readDraftNotes, writeDraftNotes } from "../../../store/workflows/draft-notes.js";
import type { Workflow } from "../../../store/workflows/workflows.js";

const MAX_QUOTED = 5;

/** The draft lacks some of what was asked, and nobody has chosen to do without it. */
export class Incomplete extends Refusal {
  /** For a surface that has its own way to go on. */
  readonly reason: string;

  constructor({ name }: Workflow, leftOut: string[]) {
    const words = listOf(leftOut.slice(0, MAX_QUOTED).map((part) => quote(withNames(part))));
    const reason = `I haven't turned on this draft of ${called(name)}, because it leaves out ${words}.`;
    super("conflict", `${reason} Choose “Turn on without that part”, which is partial: true in a call to activate.`);
    this.reason = reason;
  }
}

export function isOpenDraft(workflow: Workflow, version: number): boolean {
  return workflow.deletedAt === null && workflow.draftVersion === version;
}

/** The words that the open draft does not honour. A version that was turned on has been agreed to as it is. */
export async function leftOutOf(tx: Tx, workflow: Workflow, version: number | null): Promise<string[]> {
  if (version === null || !isOpenDraft(workflow, version)) return [];
  return (await readDraftNotes(tx, workflow.id, version))?.leftOut ?? [];
}

export async function assertComplete(tx: Tx, workflow: Workflow, version: number): Promise<void> {
  const leftOut = await leftOutOf(tx, workflow, version);
  if (leftOut.length > 0) throw new Incomplete(workflow, leftOut);
}

/** A draft that is made from another, and does no more, lacks the same words. */
export async function carryLeftOut(tx: Tx, from: Workflow, to: Workflow): Promise<string[]> {
  const leftOut = await leftOutOf(tx, from, from.draftVersion);
  const previous = from.id === to.id ? from.draftVersion : null;
  if (leftOut.length > 0) await writeDraftNotes(tx, to.id, to.lastVersion, { leftOut, previous });
  return leftOut;
}
