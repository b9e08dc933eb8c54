/** What a run leaves half done, such as a snooze, is finished without it. */

import { DAY, MINUTE } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import { contentHash } from "../../common/json.js";
import { called } from "../../common/words.js";
import { send } from "../../store/messages/outbox.js";
import { getUser } from "../../store/people/users.js";
import { entryAt } from "../../store/runs/journal.js";
import {
  addLeftover,
  heldLeftovers,
  holdLeftover,
  type Leftover,
  leftoverId,
  postponeLeftover,
  releaseLeftover,
  removeLeftover,
  takeLeftover,
} from "../../store/runs/leftovers.js";
import type { Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { noteOwnOutput } from "../../store/workflows/memos.js";
import { findVersion, getVersion } from "../../store/workflows/versions.js";
import { getWorkflow, isOn, type Workflow } from "../../store/workflows/workflows.js";
import { callsOf } from "../../workflow/analysis/calls.js";
import type { Invocation } from "../calls/invoke.js";
import { callOutsideRun } from "../calls/outside-run.js";
import type { Site } from "../passes/journal.js";
import { type Pass, WRITE_OVERTIME_MS } from "../passes/pass.js";
import type { Runtime } from "../runtime.js";

const PAUSE_MS = 5 * MINUTE;
const PATIENCE_MS = 7 * DAY;
const LAST_TRY_MS = 366 * DAY;

/** Runs that end together say it once. It names no workflow by id, so that it goes out though that is being deleted. */
function tell(tx: Tx, whose: Run | Leftover, text: string): Promise<void> {
  const key = `half-done/${contentHash([whose.workflowId, text, Math.floor(tx.now / MINUTE)])}`;
  return send(tx, whose, { notice: { kind: "text", text }, key });
}

/** The debt goes on disk with the intent, so that nothing can come between a call and the record of what it leaves to do. */
export function owe(pass: Pass, { site, action: { later }, input }: Invocation): void {
  if (!later) return;
  const { action, ifStopped, ifFailed } = later;
  const call = { action, params: later.params(input), accounts: pass.bindings.accounts, ifStopped, ifFailed };
  pass.stage((tx) => holdLeftover(tx, pass.run, site.path, call));
}

export function settle(pass: Pass, { path }: Site): void {
  pass.stage((tx) => removeLeftover(tx, leftoverId(pass.run, path)));
}

/** A first call that was given up on may still be on its way, and must not land after the one that completes it. */
async function release(tx: Tx, run: Run, path: string): Promise<void> {
  const hasLanded = (await entryAt(tx, run.id, path))?.status === "success";
  await releaseLeftover(tx, leftoverId(run, path), tx.now + (hasLanded ? 0 : WRITE_OVERTIME_MS));
}

export function handOver(pass: Pass, { path }: Site): void {
  pass.stage((tx) => release(tx, pass.run, path));
}

export async function handOverHalfDone(tx: Tx, run: Run): Promise<void> {
  const owed = await heldLeftovers(tx, run);
  if (owed.length === 0) return;
  for (const { path } of owed) await release(tx, run, path);
  const { definition } = await getVersion(tx, run.workflowId, run.version);
  for (const text of new Set(owed.map(({ call }) => call.ifStopped)))
    await tell(tx, run, `A run of ${called(definition.name)} stopped early. ${text}`);
}

/** A restore has no catalog to say which actions leave something to do, so that is worked out when Errand next runs. */
export async function oweUnrecorded(tx: Tx, { id, ownerId, workspaceId, liveVersion }: Workflow): Promise<void> {
  if (liveVersion === null) return;
  const call = { version: liveVersion };
  await addLeftover(tx, { id: `${id}/restored`, workflowId: id, ownerId, workspaceId, dueAt: tx.now, call });
}

async function spellOut(tx: Tx, { actions }: Runtime["catalog"], left: Leftover, number: number): Promise<void> {
  await removeLeftover(tx, left.id);
  const version = await findVersion(tx, left.workflowId, number);
  if (!version) return;
  const accounts = version.bindings?.accounts ?? {};
  const completions = callsOf(version.definition).flatMap(({ action }) => actions.get(action)?.later ?? []);
  for (const { forAll, ifStopped, ifFailed } of completions) {
    const call = { action: forAll, params: {}, accounts, ifStopped, ifFailed };
    await addLeftover(tx, { ...left, id: `${left.id}/${forAll}`, dueAt: tx.now, call });
  }
}

/** Makes one call that is owed. Returns whether one was due. */
export async function finishHalfDone({ store, catalog, now, log }: Runtime): Promise<boolean> {
  const left = await store.tx((tx) => takeLeftover(tx, PAUSE_MS));
  if (!left) return false;
  const { id, ownerId, workspaceId, workflowId, call: owed } = left;
  if ("version" in owed) {
    await store.tx((tx) => spellOut(tx, catalog, left, owed.version));
    return true;
  }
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
    if (owed.ifFailed && !isRefused && now() < left.createdAt + PATIENCE_MS) return true;
    await store.tx(async (tx) => {
      if (owed.ifFailed) await tell(tx, left, owed.ifFailed);
      if (tx.now >= left.createdAt + LAST_TRY_MS) await removeLeftover(tx, id);
      else await postponeLeftover(tx, { ...left, call: { ...owed, ifFailed: null } }, tx.now + DAY);
    });
  }
  return true;
}
