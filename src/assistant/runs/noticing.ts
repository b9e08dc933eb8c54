/** Notices what people take back by hand where an item lives, and counts it as "Wrong". */

import { MINUTE } from "../../common/duration.js";
import { quote } from "../../common/words.js";
import { getUser } from "../../store/people/users.js";
import { findOutcome, type ItemOutcome, updateOutcome } from "../../store/runs/outcomes.js";
import { getRun } from "../../store/runs/runs.js";
import { lockUndoing } from "../../store/runs/undoing.js";
import { takeDueLook, updateAll } from "../../store/runs/watched.js";
import type { Tx } from "../../store/store.js";
import { getVersion } from "../../store/workflows/versions.js";
import { getWorkflow, isOn } from "../../store/workflows/workflows.js";
import type { Actor } from "../../workflow/catalog/action.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import type { Change, Fate, Reversal } from "../../workflow/catalog/reversal.js";
import type { Context } from "../context.js";
import { learnFromReversal } from "./correcting.js";

interface Watched extends Change {
  outcome: ItemOutcome;
  path: string;
}

/** The changes that one action made in one account. */
interface Check {
  reversal: Reversal<Actor>;
  actor: Actor;
  changes: Watched[];
}

/** Nothing is read for a workflow that is off. */
async function actorOf(tx: Tx, { runId, workflowId, ownerId, workspaceId }: ItemOutcome): Promise<Actor | undefined> {
  if (!isOn(await getWorkflow(tx, workflowId))) return undefined;
  const { bindings } = await getVersion(tx, workflowId, (await getRun(tx, runId)).version);
  return { owner: await getUser(tx, ownerId), workspaceId, accounts: bindings?.accounts ?? {} };
}

async function checksFor(tx: Tx, catalog: Catalog, outcomes: ItemOutcome[]): Promise<Check[]> {
  const [actors, checks] = [new Map<string, Actor | undefined>(), new Map<string, Check>()];
  for (const outcome of outcomes) {
    const { runId, itemId, watch, createdAt, lookedAt } = outcome;
    if (!actors.has(runId)) actors.set(runId, await actorOf(tx, outcome));
    const actor = actors.get(runId);
    if (!actor || !watch) continue;
    const times = { receivedAt: watch.receivedAt, madeAt: createdAt, stoodAt: lookedAt ?? createdAt };
    for (const { path, action: name, output } of watch.writes) {
      const action = catalog.actions.get(name);
      if (!action?.reversal) continue;
      const key = JSON.stringify([name, actor.accounts[action.integration.name]]);
      const check = checks.get(key) ?? { reversal: action.reversal, actor, changes: [] };
      check.changes.push({ outcome, path, output, item: { id: itemId, revision: watch.revision }, ...times });
      checks.set(key, check);
    }
  }
  return [...checks.values()];
}

async function settle(tx: Tx, catalog: Catalog, { reversal }: Check, change: Watched, fate: Fate): Promise<void> {
  await lockUndoing(tx, change.outcome.ownerId);
  const outcome = await findOutcome(tx, change.outcome.id);
  // An undo may have begun during the look.
  if (!outcome?.watch || outcome.lookAt === null || outcome.undo !== "possible" || outcome.correctedTo) return;
  const { id, watch, title } = outcome;
  if (fate === "moot") {
    const writes = watch.writes.filter(({ path }) => path !== change.path);
    return updateOutcome(tx, id, { watch: { ...watch, writes }, ...(writes.length === 0 && { lookAt: null }) });
  }
  const noticed = {
    what: `You ${reversal.said(quote(title, 60), change.output)}.`,
    lesson: await learnFromReversal(tx, catalog, outcome),
  };
  // What else was done stays: a ticket may well be wanted, and nobody pressed a button.
  const writes = outcome.writes.map((write) =>
    write.path === change.path ? { ...write, state: "reversed" as const } : write,
  );
  const undo = writes.some(({ state }) => state === "done") ? "possible" : "done";
  await updateOutcome(tx, id, { noticed, writes, undo, lookAt: null, lookedAt: tx.now });
}

/** Looks at one person's recently handled items. Returns whether a look was due. */
export async function noticeReversals({ store, catalog, log, now }: Context): Promise<boolean> {
  const checks = await store.tx(async (tx) => {
    const due = await takeDueLook(tx);
    return due && checksFor(tx, catalog, due);
  });
  for (const check of checks ?? []) {
    const { reversal, actor, changes } = check;
    const look = { now: now(), signal: AbortSignal.timeout(MINUTE) };
    const fates = await reversal.find(changes, actor, look).catch((err: unknown) => {
      log.debug({ err }, "Handled items could not be looked at, so they wait for the next look");
    });
    if (!fates) continue;
    for (const change of changes) {
      const fate = fates.get(change);
      if (fate) await store.tx((tx) => settle(tx, catalog, check, change, fate));
    }
    const standing = changes.flatMap((change) => (fates.has(change) ? [] : change.outcome));
    await store.tx((tx) => updateAll(tx, standing, { lookedAt: look.now }));
  }
  return checks !== undefined;
}
