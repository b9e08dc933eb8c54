/** What a run that ends early leaves half done, such as a snooze, is finished without it. */

import { z } from "zod";
import { DAY, MINUTE } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import { contentHash, type JsonObject } from "../../common/json.js";
import { send } from "../../store/messages/outbox.js";
import { getUser } from "../../store/people/users.js";
import { waitingCompletions } from "../../store/runs/journal.js";
import { addLeftover, type Leftover, removeLeftover, takeLeftover } from "../../store/runs/leftovers.js";
import type { Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { unguard } from "../../store/vault.js";
import { noteOwnOutput } from "../../store/workflows/memos.js";
import { getVersion } from "../../store/workflows/versions.js";
import { getWorkflow, isOn } from "../../store/workflows/workflows.js";
import { callOutsideRun } from "../calls/outside-run.js";
import type { Runtime } from "../runtime.js";

const PAUSE_MS = 5 * MINUTE;
const PATIENCE_MS = 7 * DAY;

const owedSchema = z.object({
  action: z.string(),
  params: z.custom<JsonObject>(),
  if_stopped: z.string(),
  if_failed: z.string(),
});

/** Runs that end together say it once. It names no workflow by id, so that it goes out though that is being deleted. */
function tell(tx: Tx, whose: Run | Leftover, text: string): Promise<void> {
  const key = `half-done/${contentHash([whose.workflowId, text, Math.floor(tx.now / MINUTE)])}`;
  return send(tx, whose, { notice: { kind: "text", text }, key });
}

export async function handOverHalfDone(tx: Tx, run: Run): Promise<void> {
  for (const { path, output } of await waitingCompletions(tx, run.id)) {
    const owed = owedSchema.safeParse(output && unguard(tx.vault, output)).data;
    if (!owed) continue;
    const { definition, bindings } = await getVersion(tx, run.workflowId, run.version);
    const { action, params, if_stopped, if_failed } = owed;
    await addLeftover(tx, run, path, { action, params, accounts: bindings?.accounts ?? {}, ifFailed: if_failed });
    await tell(tx, run, `A run of ${definition.name} stopped early. ${if_stopped}`);
  }
}

/** Makes one call that is owed. Returns whether one was due. */
export async function finishHalfDone({ store, catalog, now, log }: Runtime): Promise<boolean> {
  const left = await store.tx((tx) => takeLeftover(tx, PAUSE_MS));
  if (!left) return false;
  const { id, ownerId, workspaceId, workflowId, call: owed } = left;
  const action = catalog.actions.get(owed.action);
  try {
    if (!action) throw new ActionError("refused", "That action is no longer installed.");
    const call = await store.tx(async (tx) => {
      const [owner, workflow] = [await getUser(tx, ownerId), await getWorkflow(tx, workflowId)];
      return callOutsideRun(tx, { owner, workspaceId, accounts: owed.accounts, workflow, key: id });
    });
    const output = await action.run(action.input.parse(owed.params), call);
    await store.tx(async (tx) => {
      await removeLeftover(tx, id);
      if (!isOn(await getWorkflow(tx, workflowId))) return;
      for (const mark of action.produced?.(output) ?? []) await noteOwnOutput(tx, workflowId, mark);
    });
  } catch (error) {
    if (!(error instanceof ActionError)) log.warn({ err: error }, "What a run left half done could not be finished");
    const isRefused = error instanceof ActionError && error.code === "refused";
    if (!isRefused && now() < left.createdAt + PATIENCE_MS) return true;
    await store.tx(async (tx) => {
      await removeLeftover(tx, id);
      await tell(tx, left, owed.ifFailed);
    });
  }
  return true;
}
