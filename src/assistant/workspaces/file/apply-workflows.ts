import type { Tx } from "../../../store/store.js";
import { flagWorkflow } from "../../../store/workflows/stopped.js";
import { bindVersion, getVersion, type Version } from "../../../store/workflows/versions.js";
import { getWorkflow, isOn, updateWorkflow, type Workflow } from "../../../store/workflows/workflows.js";
import type { WorkflowIssue } from "../../../workflow/runs/run.js";
import type { Context } from "../../context.js";
import type { Caller } from "../../people/access.js";
import { storeDraft } from "../../workflows/drafting/drafts.js";
import { type Activated, assertRoom, goLive, pause, removeWorkflow } from "../../workflows/lifecycle/activation.js";
import { openWebhook } from "../../workflows/lifecycle/webhook.js";
import type { Outcome } from "./turning-on.js";
import type { WorkflowEdit, WorkflowsPlan } from "./workflows.js";

function asLive({ draftVersion }: Workflow, { number, definition }: Version): Partial<Workflow> {
  return { name: definition.name, liveVersion: number, draftVersion: draftVersion === number ? null : draftVersion };
}

/** It is on but stopped, as after a lost connection: its owner is told, and a recheck starts it. */
async function holdForAttention(
  context: Context,
  tx: Tx,
  current: Workflow,
  version: Version,
  issue: WorkflowIssue,
): Promise<Activated> {
  const { definition } = version;
  await assertRoom(context, tx, current);
  const { webhook, stored } = openWebhook(context, current, definition);
  const workflow = await updateWorkflow(tx, current, {
    ...asLive(current, version),
    ...(isOn(current) ? { issue } : { status: "active", resumeAt: null }),
    ...stored,
  });
  await flagWorkflow(tx, workflow.id, issue);
  return { workflow, definition, ...(webhook && { webhook }) };
}

async function stored(tx: Tx, caller: Caller, { held, same, definition }: WorkflowEdit): Promise<[Workflow, Version]> {
  const workflow = held && same ? await getWorkflow(tx, held.workflow.id) : await storeDraft(tx, caller, definition);
  const version = same ?? (await getVersion(tx, workflow.id, workflow.lastVersion));
  // Whenever it is turned on, it goes on with the accounts that it had.
  if (!version.bindings && held?.current.bindings) await bindVersion(tx, version, held.current.bindings);
  return [workflow, version];
}

/** Turning off comes first, to make room under the workspace's limit. Gives those that are meant to be on. */
export async function applyWorkflows(
  context: Context,
  tx: Tx,
  caller: Caller,
  { edits, removed }: WorkflowsPlan,
  outcomes: Map<WorkflowEdit, Outcome>,
): Promise<Activated[]> {
  for (const { workflow } of removed) await removeWorkflow(tx, workflow, caller.user);
  for (const edit of edits.filter(({ status }) => status !== "active")) {
    const [current, version] = await stored(tx, caller, edit);
    const off = await pause(tx, current, caller.user);
    const asDraft = { name: version.definition.name, liveVersion: null, draftVersion: version.number };
    await updateWorkflow(tx, off, {
      ...(edit.status === "draft" ? asDraft : asLive(off, version)),
      status: edit.status,
    });
  }
  const activated: Activated[] = [];
  for (const [edit, outcome] of outcomes) {
    const [current, version] = await stored(tx, caller, edit);
    activated.push(
      "issue" in outcome
        ? await holdForAttention(context, tx, current, version, outcome.issue)
        : await goLive(context, tx, current, version, outcome.bindings),
    );
  }
  return activated;
}
