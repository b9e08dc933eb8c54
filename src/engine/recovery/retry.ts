import type { Json, JsonObject } from "../../common/json.js";
import { sizeOf } from "../../common/size.js";
import { trueValue } from "../../store/database/large-values.js";
import { touch } from "../../store/messages/outbox.js";
import { type Entry, entriesOfRun, saveEntries } from "../../store/runs/journal.js";
import { addBytes, createRun, type NewRun, type Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { unguard } from "../../store/vault.js";
import { getVersion } from "../../store/workflows/versions.js";
import { getWorkflow } from "../../store/workflows/workflows.js";
import { callsAt } from "../../workflow/analysis/calls.js";
import { type Outline, outlineOf } from "../../workflow/analysis/outline.js";
import type { Answer } from "../../workflow/asking/question.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import { actionAtPath } from "../../workflow/format/agent-task.js";
import { entriesOf } from "../../workflow/values/values.js";
import { isInTurn, precedesWrite } from "../agent/inherit.js";
import type { SortedItem } from "../items/sorting.js";
import { isFinished } from "../passes/journal.js";
import { isWithin, NOTHING_MORE, type Redoing, redoingFor, redoingFrom, scopesAround } from "./redoing.js";

/** Steps that can be worked out again without asking anyone or waiting. */
const COMPUTED_KINDS = ["action", "condition", "filter", "loop"];
const SETBACKS = ["failed", "rejected", "expired"];

interface RetryRequest extends Pick<NewRun, "startedBy" | "replyTo"> {
  /** Reads are done again from this step on. Without it, only what had not finished is, and what followed from it. */
  fromStep?: string | undefined;
  /** Another version to carry on with, in place of `fromStep`. What it changes is done again, but never a write. */
  version?: number | undefined;
}

/** Starts a child run, seeded with the part of the parent's journal that must not happen again. */
export async function retryRun(
  tx: Tx,
  catalog: Catalog,
  parent: Run,
  { fromStep, version = parent.version, ...start }: RetryRequest,
): Promise<Run> {
  const { definition } = await getVersion(tx, parent.workflowId, parent.version);
  const target = await getVersion(tx, parent.workflowId, version);
  const journal = await entriesOfRun(tx, parent.id);
  const writes = writesIn(journal, outlineOf(definition), catalog);
  let redoing = NOTHING_MORE;
  if (version !== parent.version) redoing = redoingFor(target, definition, journal, writes);
  else if (fromStep !== undefined) redoing = redoingFrom(fromStep, journal, outlineOf(definition));
  const entries = inherit(journal, writes, outlineOf(target.definition), redoing, (entry) =>
    unguard(tx.vault, entry.output),
  );
  const child = await createRun(tx, await getWorkflow(tx, parent.workflowId), {
    ...start,
    version,
    // An item that is left as it ended is not walked again, but still counts against the run.
    setbacks: entries.filter((entry) => SETBACKS.includes(entry.status) && !isInTurn(entry)).length,
    startKind: "retry",
    dryRun: parent.dryRun,
    trigger: (await trueValue(tx, parent.id, parent.trigger)) as JsonObject,
    parentRunId: parent.id,
    rootRunId: parent.rootRunId ?? parent.id,
    lastSuccessAt: parent.lastSuccessAt,
  });
  await saveEntries(
    tx,
    entries.map((entry) => ({ ...entry, runId: child.id })),
  );
  if (parent.reportedWith) await touch(tx, parent.reportedWith);
  await addBytes(tx, child.id, Math.min(parent.bytes, sizeOf(entries)));
  return child;
}

/**
 * Whether a step worked from a failure that the run carried on past. That holds for the steps after the failed one,
 * in its own item and around it, and never for a loop's other items.
 */
function followsFailure(failures: Entry[], { all }: Outline): (path: string) => boolean {
  const order = new Map(all.map(({ id }, index) => [id, index]));
  const firstFailure = new Map<string, number>();
  for (const { path, stepId } of failures) {
    for (const scope of scopesAround(path)) {
      firstFailure.set(scope, Math.min(order.get(stepId) ?? Infinity, firstFailure.get(scope) ?? Infinity));
    }
  }
  return (path) => {
    const names = path.split("/");
    return scopesAround(path).some(
      (scope, depth) => (order.get(names[depth] ?? "") ?? -1) > (firstFailure.get(scope) ?? Infinity),
    );
  };
}

function listsIn(entries: Entry[]): Set<string> {
  return new Set(entries.filter(({ kind }) => kind === "item").map(({ scope }) => scope));
}

/** The writes that were made, or may have been. */
function writesIn(entries: Entry[], { byId }: Outline, catalog: Catalog): Set<Entry> {
  const lists = listsIn(entries);
  const isWrite = (entry: Entry): boolean => {
    const node = entry.kind === "step" && !lists.has(entry.path) ? byId.get(entry.stepId) : undefined;
    const tool = actionAtPath(entry.path);
    const actions = tool ? [tool] : (node ? callsAt(node) : []).map(({ action }) => action);
    return actions.some((action) => catalog.actions.get(action)?.risk !== "read") && entry.input !== null;
  };
  // A write that was under way stays so, which makes the child ask about it instead of repeating it.
  const inDoubt = ({ status, attempts }: Entry): boolean =>
    attempts > 0 && ["running", "waiting", "expired"].includes(status);
  return new Set(entries.filter((entry) => isWrite(entry) && (entry.status === "success" || inDoubt(entry))));
}

function inherit(
  entries: Entry[],
  writes: Set<Entry>,
  outline: Outline,
  { asks, spared, stands }: Redoing,
  outputOf: (entry: Entry) => Json,
): Entry[] {
  const { byId } = outline;
  const partlySorted = entries.filter(
    (entry) =>
      byId.get(entry.stepId)?.kind === "classify" &&
      (entriesOf(outputOf(entry)) as SortedItem[] | undefined)?.some(({ unsorted }) => unsorted),
  );
  const failures = entries.filter((entry) => entry.status === "failed" && !isInTurn(entry));
  const isStale = followsFailure([...failures, ...partlySorted], outline);
  const mayGrow = ({ stepId, path, scope }: Entry): boolean => {
    const node = byId.get(stepId);
    if ((node?.kind !== "rules" && node?.kind !== "gate") || path !== (scope ? `${scope}/${stepId}` : stepId))
      return false;
    return partlySorted.some((sort) => sort.stepId === node.sorterId);
  };
  const redone = (path: string, stepId: string): boolean =>
    asks(path, stepId) || (COMPUTED_KINDS.includes(byId.get(stepId)?.kind ?? "") && isStale(path));
  const lists = listsIn(entries);

  // Writes are found by their item's position, so a list that holds one must stay as it was.
  const holdsWrite = new Set([...writes].flatMap(({ path }) => scopesAround(path)));
  const keepsList = (path: string, stepId: string): boolean => !redone(path, stepId) || holdsWrite.has(path);
  const relisted = new Set(
    entries.filter(({ path, stepId }) => lists.has(path) && !keepsList(path, stepId)).map(({ path }) => path),
  );
  const isReplayed = precedesWrite(writes);
  const reopened = { error: null, finishedAt: null };

  return entries.flatMap((entry): Entry[] => {
    if (isWithin(spared, entry.path) && !isWithin(relisted, entry.path)) return [entry];
    if (writes.has(entry)) return [entry.status === "success" ? entry : { ...entry, ...reopened, status: "running" }];
    if (isWithin(relisted, entry.path)) return [];
    if (isInTurn(entry)) return entry.kind === "step" && isFinished(entry) && isReplayed(entry) ? [entry] : [];
    if (entry.kind === "item") return [{ ...entry, ...reopened, status: "running", attempts: 0, wakeAt: 0 }];
    if (partlySorted.includes(entry) && !asks(entry.path, entry.stepId))
      return [{ ...entry, ...reopened, status: "running" }];
    // Its saved batches hold the answers that were of no use.
    if (partlySorted.some(({ path }) => entry.path.startsWith(`${path}/`))) return [];
    if (mayGrow(entry)) return [{ ...entry, ...reopened, status: "running", output: null, attempts: 0 }];
    if (lists.has(entry.path)) return [{ ...entry, ...reopened, status: "running", output: null }];
    if (entry.status !== "success") return [];
    // An approval was for one exact input, so a call that runs again asks again. A choice for an item stands.
    const isAnswer = byId.get(entry.stepId)?.kind === "gate" && entry.path.endsWith("/answer");
    const answer = isAnswer ? (outputOf(entry) as Answer | null) : null;
    const isChoice =
      answer?.status === "decided" && (holdsWrite.has(entry.scope) || stands(entry.stepId, answer.option));
    // An agent that wrote and finished is a finished write: asked again, it could do the same in other words.
    const isKept = holdsWrite.has(entry.path) || !redone(entry.path, entry.stepId);
    return (entry.kind === "step" && isKept) || isChoice ? [entry] : [];
  });
}
