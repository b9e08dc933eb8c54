import { largeRead } from "../../store/database/large-reads.js";
import type { Page } from "../../store/queries.js";
import { listGates } from "../../store/questions/gates.js";
import { listRuns } from "../../store/runs/listing.js";
import { pageOutcomes } from "../../store/runs/outcomes.js";
import { countSteps, sliceOfSteps } from "../../store/runs/run-steps.js";
import { findRetryOf, type Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { getVersion } from "../../store/workflows/versions.js";
import { getWorkflow } from "../../store/workflows/workflows.js";
import { outlineOf } from "../../workflow/analysis/outline.js";
import { titleOf } from "../../workflow/editing/palette.js";
import { isOpen } from "../../workflow/runs/run.js";
import type { Context } from "../context.js";
import type { Block, Button, Caution } from "../messages/card.js";
import { namedBlocks } from "../messages/slack-names.js";
import { type Caller, runFor, workflowFor } from "../people/access.js";
import { may, runAsSeenBy } from "../people/rights.js";
import { gateBlock } from "../questions/cards/gate.js";
import { undoRunButtons } from "./cards/digest.js";
import { itemBlock } from "./cards/items.js";
import { type RunRecord, runRecordFor, runRecordWith } from "./history.js";
import { newerVersionFor } from "./runs.js";
import { type Standing, standingOf } from "./summaries.js";

const QUESTIONS_SHOWN = 10;
const ITEMS_SHOWN = 25;
const RUNS_LISTED = 25;
export const STEPS_SHOWN = 50;

export interface RunView {
  run: Run;
  /** It holds one page of the steps. */
  record: RunRecord;
  steps: { from: number; total: number };
  name: string;
  titles: Map<string, string>;
  owns: boolean;
  startedByViewer: boolean;
  workflowIsDeleted: boolean;
  canCancel: boolean;
  canRepeat: boolean;
  /** Versions that came after the run's own: one that it can carry on with, and a draft. */
  newer: { live: number | undefined; draft: number | undefined };
  questions: { blocks: Block[]; total: number };
  items: (Page<Block> & { buttons: Button[] }) | undefined;
  retriedAs: string | undefined;
}

async function loadItems(tx: Tx, run: Run, cursor: string, timezone: string): Promise<RunView["items"]> {
  const outcomes = await pageOutcomes(tx, run.id, { cursor, limit: ITEMS_SHOWN });
  const items: Block[] = [];
  for (const outcome of outcomes.items) items.push(await itemBlock(tx, outcome, timezone));
  return { ...outcomes, items, buttons: await undoRunButtons(tx, run) };
}

/** Steps and items are loaded only for the person whose run it is. */
export async function viewRun(
  context: Context,
  { user }: Caller,
  id: string,
  start: { from: number; cursor: string },
): Promise<RunView> {
  const { catalog, store } = context;
  const shown = await largeRead(store, async (tx): Promise<RunView> => {
    const run = await runFor(tx, user, id, "see");
    const owns = run.ownerId === user.id;
    const { definition } = await getVersion(tx, run.workflowId, run.version);
    const { deletedAt, draftVersion } = await getWorkflow(tx, run.workflowId);
    const gates = await listGates(tx, user, { runId: run.id, status: "pending", limit: QUESTIONS_SHOWN });
    const blocks: Block[] = [];
    for (const gate of gates.items) blocks.push(await gateBlock(tx, gate, catalog, { viewer: user.id }));
    const total = owns ? await countSteps(tx, run.id) : 0;
    const from = Math.max(0, Math.min(start.from, total - 1));
    return {
      run,
      owns,
      startedByViewer: run.startedBy === user.id,
      workflowIsDeleted: deletedAt !== null,
      canCancel: isOpen(run.status) && may(user, "manage", run),
      newer: {
        live: await newerVersionFor(tx, run),
        draft: draftVersion !== null && draftVersion > run.version ? draftVersion : undefined,
      },
      canRepeat:
        owns && deletedAt === null && !isOpen(run.status) && run.trigger !== null && run.startKind !== "correction",
      record: owns
        ? await runRecordWith(tx, run, await sliceOfSteps(tx, run.id, from, STEPS_SHOWN))
        : await runRecordFor(tx, user, run.id),
      steps: { from, total },
      name: definition.name,
      titles: new Map(outlineOf(definition).all.map((node) => [node.id, titleOf(node, catalog)])),
      questions: { blocks, total: gates.total },
      items: owns ? await loadItems(tx, run, start.cursor, user.timezone) : undefined,
      retriedAs: (await findRetryOf(tx, run))?.id,
    };
  });
  return {
    ...shown,
    questions: { ...shown.questions, blocks: await namedBlocks(context, shown.questions.blocks, user) },
  };
}

export type ListedRun = Run & Standing;

function pageOfRuns(
  { store }: Context,
  { user }: Caller,
  { workflowId, workspaceId }: Pick<Run, "workflowId" | "workspaceId">,
  cursor: string,
): Promise<Page<ListedRun>> {
  return store.tx(async (tx) => {
    const found = await listRuns(tx, workspaceId, { workflowId, cursor, limit: RUNS_LISTED });
    const items: ListedRun[] = [];
    for (const run of found.items.map((stored) => runAsSeenBy(user, stored)))
      items.push({ ...run, ...(await standingOf(tx, run)) });
    return { ...found, items };
  });
}

export async function viewRuns(
  context: Context,
  caller: Caller,
  workflowId: string,
  cursor: string,
): Promise<Page<ListedRun>> {
  const { workspaceId } = await context.store.tx((tx) => workflowFor(tx, caller.user, workflowId, "see"));
  return pageOfRuns(context, caller, { workflowId, workspaceId }, cursor);
}

/** Their other runs of the same workflow. */
export async function viewComparable(
  context: Context,
  caller: Caller,
  id: string,
  cursor: string,
): Promise<Page<ListedRun>> {
  const found = await pageOfRuns(context, caller, await context.store.tx((tx) => runFor(tx, caller.user, id)), cursor);
  return { ...found, items: found.items.filter((run) => run.id !== id && run.ownerId === caller.user.id) };
}

/** A replay writes anew, unless it is of a test. */
export function replayCaution({ store }: Context, { user }: Caller, id: string): Promise<Caution | undefined> {
  return store.tx(async (tx) => {
    const { dryRun, workflowId } = await runFor(tx, user, id);
    const { name, liveVersion } = await workflowFor(tx, user, workflowId);
    if (dryRun) return undefined;
    const version = liveVersion === null ? "its draft, which was never turned on" : `version ${liveVersion}`;
    const consequence = `This sends the same event through ${version}. Anything that it sends or changes happens again.`;
    return { question: `Replay this run of ${name}?`, consequence, yes: "Replay for real" };
  });
}
