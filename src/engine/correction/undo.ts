import { ActionError, isHealthCode, messageOf } from "../../common/errors.js";
import type { JsonObject } from "../../common/json.js";
import { type ItemOutcome, updateOutcome } from "../../store/runs/outcomes.js";
import { getRun } from "../../store/runs/runs.js";
import { entryAt, nextTakenBy } from "../../store/runs/undoing.js";
import { stopWatching } from "../../store/runs/watched.js";
import type { ItemWrite } from "../../store/schema.js";
import type { Tx } from "../../store/store.js";
import { noteOwnOutput } from "../../store/workflows/memos.js";
import { getVersion } from "../../store/workflows/versions.js";
import type { Kept } from "../../workflow/catalog/action.js";
import { parseInput } from "../calls/call-input.js";
import { recoveryFrom } from "../calls/retry-policy.js";
import type { Site } from "../passes/journal.js";
import { done, type Parked } from "../passes/outcome.js";
import { endsPass, type Pass } from "../passes/pass.js";

const SITE: Site = { path: "(undo)", scope: "", stepId: "undo", kind: "step" };
/** Putting something back twice leaves it put back. */
const REPEATABLE = { risk: "external_write", safeToRepeat: true } as const;

async function takeBack(pass: Pass, outcome: ItemOutcome, write: ItemWrite): Promise<Kept | undefined> {
  const { journal, runtime } = pass;
  const { entry, bindings } = await runtime.store.tx(async (tx) => {
    const { workflowId, version } = await getRun(tx, outcome.runId);
    return { ...(await getVersion(tx, workflowId, version)), entry: await entryAt(tx, outcome.runId, write.path) };
  });
  const action = runtime.catalog.actions.get(write.action);
  const undo = action?.undo;
  if (!action || !undo || !entry?.output)
    throw new ActionError("refused", "I no longer have what it takes to undo it.");
  const input = parseInput(action, journal.read(entry.input) as JsonObject);
  // A rule can serve several workflows, each with accounts of its own.
  const actor = { ...(await pass.actor()), accounts: bindings?.accounts ?? {} };
  const output = journal.read(entry.output) as JsonObject;
  const marks = action.producedByUndo?.(output) ?? [];
  const noteMarks = async (tx: Tx): Promise<void> => {
    for (const mark of marks) await noteOwnOutput(tx, outcome.workflowId, mark);
  };
  // Before, for a poll that comes meanwhile, and after, since a mark covers only what happened until then.
  if (marks.length > 0) await pass.commit(noteMarks);
  try {
    return await pass.watch(() => undo(input, output, actor));
  } finally {
    pass.stage(noteMarks);
  }
}

/** Last change first, saving each, so that a second attempt takes up where this one stopped. */
async function undoItem(pass: Pass, outcome: ItemOutcome): Promise<ActionError | undefined> {
  const { id, writes } = outcome;
  await pass.commit((tx) => stopWatching(tx, outcome.ownerId, outcome.itemId));
  try {
    for (const write of writes.filter(({ state }) => state === "done").reverse()) {
      const left = await takeBack(pass, outcome, write);
      Object.assign(write, left ? { state: "kept", keptBecause: left.kept } : { state: "undone" });
      await pass.commit((tx) => updateOutcome(tx, id, { writes }));
    }
    return undefined;
  } catch (error) {
    if (endsPass(error)) throw error;
    if (error instanceof ActionError) return error;
    pass.runtime.log.error({ err: error, run: pass.run.id }, "An undo threw an unexpected error");
    return new ActionError("refused", messageOf(error));
  }
}

/** Works through the items that this run was handed, one at a time. Each service's client keeps to its own quota. */
export async function undoQueued(pass: Pass): Promise<Parked | undefined> {
  const { run, journal, runtime } = pass;
  let attempts = journal.get(SITE.path)?.attempts ?? 0;
  // A lost connection would fail every further item of that workflow in the same way.
  const broken = new Map<string, ActionError>();
  for (;;) {
    const outcome = await pass.commit((tx) => nextTakenBy(tx, run.id, "queued"));
    if (!outcome) break;
    // The time limit is for each item, since a quota can stretch thousands of them over many minutes.
    pass.renewBudget();
    await pass.checkpoint();
    const error = broken.get(outcome.workflowId) ?? (await undoItem(pass, outcome));
    const recovery = error && (await recoveryFrom(pass, error, attempts + 1, REPEATABLE, {}));
    if (error && recovery?.do === "retry") {
      const wakeAt = runtime.now() + recovery.afterMs;
      journal.put(SITE, { status: "retrying", attempts: attempts + 1, wakeAt, error: error.message });
      return { kind: "parked", wakeAt, busy: true };
    }
    if (error && isHealthCode(error.code)) broken.set(outcome.workflowId, error);
    attempts = 0;
    const ending = outcome.writes.some(({ state }) => state === "kept") ? "kept" : "done";
    journal.put(SITE, { status: "running", attempts });
    pass.stage((tx) =>
      updateOutcome(tx, outcome.id, { undo: error ? "failed" : ending, problem: error?.message ?? null }),
    );
  }
  if (journal.get(SITE.path)) journal.note(SITE, done());
  return undefined;
}
