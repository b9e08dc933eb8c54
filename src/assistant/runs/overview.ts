import type { Page } from "../../store/queries.js";
import { listRuns } from "../../store/runs/listing.js";
import type { Run } from "../../store/runs/runs.js";
import { questionsByWeek, type Week } from "../../store/runs/weeks.js";
import type { Tx } from "../../store/store.js";
import { listWorkflows } from "../../store/workflows/listing.js";
import { findWorkflows, type Workflow } from "../../store/workflows/workflows.js";
import type { Context } from "../context.js";
import type { Card } from "../messages/card.js";
import type { Caller } from "../people/access.js";
import { runAsSeenBy } from "../people/rights.js";
import { pendingCard } from "../questions/cards/questions.js";
import { withExpired } from "../questions/cards/waiting.js";
import { nextRunShown } from "../workflows/state.js";
import { type ListedWorkflow, viewWorkflows } from "../workflows/views.js";
import { type Standing, standingOf } from "./summaries.js";

export interface Activity extends Standing {
  run: Run;
  name: string;
}

export interface Overview {
  waiting: Card;
  stopped: Page<ListedWorkflow>;
  due: { workflow: Workflow; at: number }[];
  activity: Activity[];
  weeks: Week[];
}

const PAGE = 500;
const LISTED = 6;
const WEEKS_SHOWN = 8;

/** The workflows whose next run comes soonest. */
async function upcoming(tx: Tx, { workspaceId }: Caller, amount: number): Promise<Overview["due"]> {
  const starts: Overview["due"] = [];
  let cursor: string | undefined;
  do {
    const { items, nextCursor } = await listWorkflows(tx, workspaceId, { status: "active", limit: PAGE, cursor });
    for (const workflow of items) if (workflow.nextRunAt !== null) starts.push({ workflow, at: workflow.nextRunAt });
    cursor = nextCursor ?? undefined;
  } while (cursor);
  const due: Overview["due"] = [];
  for (const { workflow, at } of starts.sort((one, other) => one.at - other.at)) {
    // None is shown as earlier than it starts, so the rest need not be read.
    if (at >= (due[amount - 1]?.at ?? Infinity)) break;
    due.push({ workflow, at: (await nextRunShown(tx, workflow)) ?? at });
    due.sort((one, other) => one.at - other.at);
  }
  return due.slice(0, amount);
}

async function recentActivity(tx: Tx, { user, workspaceId }: Caller, limit: number): Promise<Activity[]> {
  const { items } = await listRuns(tx, workspaceId, { limit });
  const workflows = await findWorkflows(
    tx,
    items.map(({ workflowId }) => workflowId),
  );
  const activity: Activity[] = [];
  for (const run of items.map((stored) => runAsSeenBy(user, stored)))
    activity.push({ run, name: workflows.get(run.workflowId)?.name ?? "", ...(await standingOf(tx, run)) });
  return activity;
}

/** `cursor` pages the questions. */
export async function viewOverview(context: Context, caller: Caller, cursor: string): Promise<Overview> {
  const { user, workspaceId } = caller;
  const stopped = await viewWorkflows(context, caller, { status: "needs-attention", limit: LISTED });
  return context.store.tx(async (tx) => ({
    stopped,
    waiting: await withExpired(tx, user, await pendingCard(tx, context.catalog, user, cursor)),
    due: await upcoming(tx, caller, LISTED),
    activity: await recentActivity(tx, caller, LISTED),
    weeks: await questionsByWeek(tx, workspaceId, WEEKS_SHOWN),
  }));
}
