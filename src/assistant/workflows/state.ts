import type { Tx } from "../../store/store.js";
import { getVersion } from "../../store/workflows/versions.js";
import type { Workflow } from "../../store/workflows/workflows.js";
import { timingOf } from "../../workflow/format/definition.js";
import { shownTime } from "../../workflow/preview/index.js";
import type { WorkflowStatus } from "../../workflow/runs/run.js";
import { stateOf } from "./drafting/drafts.js";

/** `resting` is off until a set time. `spent` is on, with a schedule whose last slot has passed. */
export type WorkflowState = WorkflowStatus | "resting" | "spent";

export async function workflowState(tx: Tx, workflow: Workflow): Promise<WorkflowState> {
  const { id, status, resumeAt, nextRunAt, liveVersion } = workflow;
  if (status === "paused" && resumeAt !== null) return "resting";
  if (status !== "active" || nextRunAt !== null || liveVersion === null) return status;
  return timingOf((await getVersion(tx, id, liveVersion)).definition) ? "spent" : status;
}

/** The next run as people know it: one that starts early, to ask each by their own clock, goes by its hour of asking. */
export async function nextRunShown(tx: Tx, { id, nextRunAt, liveVersion }: Workflow): Promise<number | null> {
  if (nextRunAt === null || liveVersion === null) return nextRunAt;
  return shownTime(nextRunAt, (await getVersion(tx, id, liveVersion)).definition);
}

/** Whether a version's schedule promises nothing. A draft's says what turning it on would do. */
export function isIdleVersion(workflow: Workflow, version: number): boolean {
  const state = stateOf(workflow, version);
  return workflow.deletedAt !== null || state === "archived" || (state === "active" && workflow.nextRunAt === null);
}
