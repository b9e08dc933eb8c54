import { count } from "../../../common/words.js";
import { describeInstant } from "../../../schedule/wording.js";
import { getUser } from "../../../store/people/users.js";
import { type RunTally, runsBetween, talliesBetween } from "../../../store/runs/listing.js";
import type { Run } from "../../../store/runs/runs.js";
import type { Tx } from "../../../store/store.js";
import { listWorkflows } from "../../../store/workflows/listing.js";
import { findWorkflows, type Workflow } from "../../../store/workflows/workflows.js";
import type { Counts } from "../../../workflow/runs/run.js";
import type { Period } from "../../conversation/periods.js";
import type { Block, Card } from "../../messages/card.js";
import type { Caller } from "../../people/access.js";
import { runAsSeenBy } from "../../people/rights.js";
import { workflowBlock } from "../../workflows/cards/lists.js";
import { describeCounts, type RunState, summaryOf } from "../summaries.js";

const MAX_SHOWN = 12;
const MAX_WORKFLOWS = 25;
const MAX_TALLIED = 10_000;

async function byRun(tx: Tx, { user }: Caller, runs: Run[]): Promise<Block> {
  const workflows = await findWorkflows(
    tx,
    runs.map(({ workflowId }) => workflowId),
  );
  const lines: Block["lines"] = [];
  for (const run of runs.slice(0, MAX_SHOWN)) {
    const when = describeInstant(run.createdAt, user.timezone, tx.now);
    lines.push([
      { strong: workflows.get(run.workflowId)?.name ?? "" },
      `, ${when}: ${await summaryOf(tx, runAsSeenBy(user, run))}`,
    ]);
  }
  return { lines, note: runs.length > MAX_SHOWN ? `These are the latest ${MAX_SHOWN}.` : undefined };
}

function describeRuns(runs: RunTally[], owner: string | undefined): string {
  const among = (words: string, ...states: RunState[]): string[] => {
    const amount = runs.filter(({ status, rejected }) => states.includes(rejected ? "rejected" : status)).length;
    return amount > 0 ? [`${amount.toLocaleString("en-US")} ${words}`] : [];
  };
  const parts = [
    ...among("still waiting", "waiting", "queued"),
    ...among("with problems", "failed", "partial_success"),
    ...among("rejected", "rejected"),
    ...among("cancelled", "cancelled"),
  ];
  const total: Counts = { auto: 0, memory: 0, interrupt: 0, left: 0, failed: 0, expired: 0 };
  for (const { counts } of runs) for (const name of Object.keys(total) as (keyof Counts)[]) total[name] += counts[name];
  const items = describeCounts(total, undefined, owner);
  return `${[count(runs.length, "run"), ...parts].join(", ")}.${items && ` Items: ${items}.`}`;
}

/** A workflow that runs for each mail would fill the list by itself, so a busy period is added up. */
async function byWorkflow(tx: Tx, { user, workspaceId }: Caller, period: Period): Promise<Block> {
  const runs = await talliesBetween(tx, workspaceId, period, MAX_TALLIED);
  const ids = [...new Set(runs.map(({ workflowId }) => workflowId))];
  const shown = ids.slice(0, MAX_WORKFLOWS);
  const workflows = await findWorkflows(tx, shown);
  const lines: Block["lines"] = [];
  for (const id of shown) {
    const { name = "", ownerId = user.id } = workflows.get(id) ?? {};
    const owner = ownerId === user.id ? undefined : (await getUser(tx, ownerId)).name;
    const own = runs.filter(({ workflowId }) => workflowId === id);
    lines.push([{ strong: name }, `: ${describeRuns(own, owner)}`]);
  }
  if (ids.length > shown.length) lines.push(`And ${count(ids.length - shown.length, "more workflow")}.`);
  return {
    lines,
    note: runs.length < MAX_TALLIED ? undefined : `This counts the latest ${count(MAX_TALLIED, "run")}.`,
  };
}

/** The runs of a period, or only those that went wrong, followed by whatever is stopped now. */
export async function activityCard(tx: Tx, caller: Caller, period: Period, onlyFailures: boolean): Promise<Card> {
  const { workspaceId } = caller;
  const runs = await runsBetween(
    tx,
    workspaceId,
    period,
    MAX_SHOWN + 1,
    onlyFailures ? ["failed", "partial_success"] : undefined,
  );
  const verb = onlyFailures ? "failed" : "ran";
  const summary = runs.length > 0 ? `What ${verb} ${period.words}:` : `Nothing ${verb} ${period.words}.`;
  const isBusy = runs.length > MAX_SHOWN && !onlyFailures;
  const { lines, note } = await (isBusy ? byWorkflow(tx, caller, period) : byRun(tx, caller, runs));
  const { items } = await listWorkflows(tx, workspaceId, { status: "needs-attention", limit: MAX_SHOWN });
  return { summary, blocks: [{ lines: [summary, ...lines], note }, ...(await statusBlocks(tx, caller, items))] };
}

export async function statusBlocks(tx: Tx, caller: Caller, workflows: Workflow[]): Promise<Block[]> {
  const blocks: Block[] = [];
  for (const workflow of workflows.slice(0, MAX_SHOWN)) blocks.push(await workflowBlock(tx, caller, workflow));
  const rest = workflows.length - MAX_SHOWN;
  return rest > 0 ? [...blocks, { lines: [`And ${rest} more. Say “list” to see them all.`] }] : blocks;
}
