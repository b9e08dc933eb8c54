import type { Definition } from "../../workflow/format/definition.js";
import type { Tx } from "../store.js";
import { readMemo, writeMemo } from "./memos.js";
import { addDraft } from "./versions.js";
import { createWorkflow, type Owned, updateWorkflow, type Workflow } from "./workflows.js";

/** `request` is there when the same words can be planned again with a schedule. */
export type OneOff = { request?: { text: string; answers: Record<string, string> } };

const MEMO = "#one-off";

/** A run needs a workflow. This one is deleted from the start, so no list shows it and no limit counts it. */
export async function createOneOff(tx: Tx, owned: Owned, definition: Definition, oneOff: OneOff): Promise<Workflow> {
  const created = await createWorkflow(tx, owned, { ...definition, workflow_id: `once-${tx.newId().toLowerCase()}` });
  const drafted = await addDraft(tx, created, { ...definition, workflow_id: created.slug });
  await writeMemo(tx, created.id, MEMO, oneOff);
  return updateWorkflow(tx, drafted, { deletedAt: tx.now });
}

export async function findOneOff(tx: Tx, workflowId: string): Promise<OneOff | undefined> {
  return (await readMemo(tx, workflowId, MEMO)) as OneOff | undefined;
}
