import { isObject } from "../../common/json.js";
import { trueValue } from "../../store/database/large-values.js";
import type { ItemOutcome } from "../../store/runs/outcomes.js";
import { createRun, getRun, type Run } from "../../store/runs/runs.js";
import { entryAt } from "../../store/runs/undoing.js";
import type { Tx } from "../../store/store.js";
import { getWorkflow } from "../../store/workflows/workflows.js";
import { type NodeOf, outlineOf } from "../../workflow/analysis/outline.js";
import { handlersOf, unsureGate } from "../../workflow/analysis/routing.js";
import type { Definition } from "../../workflow/format/definition.js";
import type { Item } from "../../workflow/item.js";
import { entriesOf } from "../../workflow/values/values.js";

/** The trigger of a run that takes back what was done. With `option`, it then does what was right for one item. */
export type Correction = { type: "correction"; of: "id" | "runId" | "ruleId"; id: string; option?: string };

/** It runs on the version that handled `outcome`, and holds up no scheduled run. */
export async function startCorrection(
  tx: Tx,
  outcome: ItemOutcome,
  start: { id: string; startedBy: string; trigger: Correction },
): Promise<Run> {
  const { id: parentRunId, version, workflowId } = await getRun(tx, outcome.runId);
  const fields = { version, parentRunId, ownerId: outcome.ownerId, startKind: "correction", waited: true } as const;
  return createRun(tx, await getWorkflow(tx, workflowId), { ...start, ...fields });
}

/** The gate whose options say what could have been right for an item that this step ended. */
export function gateBehind(definition: Definition, stepId: string): NodeOf<"gate"> | undefined {
  const node = outlineOf(definition).byId.get(stepId);
  if (node?.kind === "gate") return node;
  return unsureGate(handlersOf((node?.kind === "rules" && node.sorterId) || stepId, definition));
}

/** The item as it was when it was handled. One that no step took is only in its sorter's list. */
export async function itemOf(tx: Tx, { runId, path, itemId }: ItemOutcome): Promise<Item | undefined> {
  const entry = await entryAt(tx, runId, path);
  if (!entry) return undefined;
  const value = await trueValue(tx, runId, entry.kind === "item" ? entry.input : entry.output);
  const items = entry.kind === "item" ? [value] : entriesOf(value);
  return items?.find((item) => isObject(item) && item.id === itemId) as Item | undefined;
}
