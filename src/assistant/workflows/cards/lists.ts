import type { JsonObject } from "../../../common/json.js";
import { count } from "../../../common/words.js";
import { describeInstant } from "../../../schedule/wording.js";
import { getUser } from "../../../store/people/users.js";
import { listRuns, recentRuns } from "../../../store/runs/listing.js";
import type { Tx } from "../../../store/store.js";
import { listWorkflows } from "../../../store/workflows/listing.js";
import { findWorkflows, isOn, type Workflow } from "../../../store/workflows/workflows.js";
import { type Block, type Button, type Card, plainCard } from "../../messages/card.js";
import type { Caller } from "../../people/access.js";
import { may, runAsSeenBy, workflowAsSeenBy } from "../../people/rights.js";
import { summaryOf } from "../../runs/summaries.js";
import { nextRunShown, type WorkflowState, workflowState } from "../state.js";
import { describeIssue, issueButtons } from "./issue.js";

export const PAGE = 12;

export const STATUS_WORDS: Record<WorkflowState, string> = {
  draft: "is a draft",
  active: "is on",
  spent: "is on, with no more runs planned",
  paused: "is off",
  resting: "is paused",
  "needs-attention": "needs attention",
};

export function moreBlock(view: string, cursor: string | null): Block[] {
  return cursor
    ? [{ lines: ["There are more."], buttons: [{ label: "Show more", press: { do: "more", view, cursor } }] }]
    : [];
}

export async function workflowBlock(
  tx: Tx,
  { user }: Caller,
  workflow: Workflow,
  view: JsonObject = {},
): Promise<Block> {
  const { id, name, resumeAt, issue, liveVersion, draftVersion } = workflowAsSeenBy(user, workflow);
  const time = (at: number): string => describeInstant(at, user.timezone, tx.now);
  const next = await nextRunShown(tx, workflow);
  const [last] = await recentRuns(tx, id, 1);
  const turnOn: Button = {
    label: "Turn on",
    about: name,
    press: { do: "activate", workflow: id, version: liveVersion ?? draftVersion, ...view },
  };
  const turnOff: Button = { label: "Turn off", about: name, press: { do: "pause", workflow: id, ...view } };
  const owner = workflow.ownerId === user.id ? undefined : await getUser(tx, workflow.ownerId);
  const ownButtons = issue ? issueButtons(workflow, issue, view) : [isOn(workflow) ? turnOff : turnOn];
  return {
    lines: [
      [
        { strong: name },
        ` ${STATUS_WORDS[await workflowState(tx, workflow)]}${resumeAt ? ` until ${time(resumeAt)}` : ""}.`,
        next ? ` Next run: ${time(next)}.` : "",
      ],
      ...(issue ? [owner ? issue.message : describeIssue(issue)] : []),
      last
        ? `Last run, ${time(last.createdAt)}: ${await summaryOf(tx, runAsSeenBy(user, last))}`
        : "It hasn't run yet.",
    ],
    shows: [id],
    note: owner && `It belongs to ${owner.name}.`,
    buttons: owner ? (isOn(workflow) && may(user, "manage", workflow) ? [turnOff] : []) : ownButtons,
  };
}

export async function workflowsCard(tx: Tx, caller: Caller, cursor?: string): Promise<Card> {
  const { items, total, nextCursor } = await listWorkflows(tx, caller.workspaceId, { limit: PAGE, cursor });
  if (total === 0) return plainCard("You have no workflows yet. Tell me about a chore, and I'll draft one.");
  const blocks: Block[] = [];
  for (const workflow of items)
    blocks.push(await workflowBlock(tx, caller, workflow, { view: "list", ...(cursor && { cursor }) }));
  return { summary: `You have ${count(total, "workflow")}.`, blocks: [...blocks, ...moreBlock("list", nextCursor)] };
}

export async function runsCard(tx: Tx, { workspaceId, user }: Caller, only?: Workflow): Promise<Card> {
  const { items } = await listRuns(tx, workspaceId, { workflowId: only?.id, limit: PAGE });
  if (items.length === 0) return plainCard(only ? `${only.name} hasn't run yet.` : "Nothing has run yet.");
  const workflows = await findWorkflows(
    tx,
    items.map(({ workflowId }) => workflowId),
  );
  const lines: Block["lines"] = [];
  for (const run of items) {
    const when = describeInstant(run.createdAt, user.timezone, tx.now);
    lines.push([
      { strong: workflows.get(run.workflowId)?.name ?? "" },
      `, ${when}: ${await summaryOf(tx, runAsSeenBy(user, run))}`,
    ]);
  }
  return { summary: "Recent runs", blocks: [{ lines, shows: [...workflows.keys()] }] };
}
