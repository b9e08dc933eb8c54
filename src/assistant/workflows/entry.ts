import { z } from "zod";
import { instant, instantOrNull, instantSchema } from "../../common/instant.js";
import { getUser } from "../../store/people/users.js";
import { recentRuns } from "../../store/runs/listing.js";
import type { Tx } from "../../store/store.js";
import type { Workflow } from "../../store/workflows/workflows.js";
import { timingOf } from "../../workflow/format/definition.js";
import { shownTime } from "../../workflow/preview/index.js";
import { RUN_STATUSES, WORKFLOW_STATUSES } from "../../workflow/runs/run.js";
import type { Context } from "../context.js";
import { issuesSchema } from "../operation.js";
import type { Caller } from "../people/access.js";
import { runAsSeenBy, workflowAsSeenBy } from "../people/rights.js";
import { summaryOf } from "../runs/summaries.js";
import { type Saved, versionOf } from "./drafting/drafts.js";

export const entrySchema = z.object({
  workflow_id: z.string(),
  name: z.string(),
  owner: z.object({ id: z.string(), name: z.string() }),
  status: z.enum(WORKFLOW_STATUSES),
  version: z.int().describe("The newest saved version."),
  active_version: z.int().nullable(),
  draft_version: z.int().nullable(),
  next_run_at: instantSchema.nullable(),
  next_asking_at: instantSchema
    .optional()
    .describe("The hour of asking, where the run starts early to ask each person by their own clock."),
  timezone: z.string().nullable(),
  issue: z.object({ code: z.string(), message: z.string() }).nullable(),
  last_run: z.object({ id: z.string(), status: z.enum(RUN_STATUSES), summary: z.string() }).nullable(),
});

export const savedSchema = entrySchema.extend({ warnings: issuesSchema });

export async function entryOf(tx: Tx, { user }: Caller, workflow: Workflow): Promise<z.infer<typeof entrySchema>> {
  const { slug, name, status, issue, lastVersion, liveVersion, draftVersion } = workflowAsSeenBy(user, workflow);
  const { definition } = await versionOf(tx, workflow, liveVersion ?? lastVersion);
  const timing = timingOf(definition);
  const shown = workflow.nextRunAt && shownTime(workflow.nextRunAt, definition);
  const [last] = await recentRuns(tx, workflow.id, 1);
  return {
    workflow_id: slug,
    name,
    owner: { id: workflow.ownerId, name: (await getUser(tx, workflow.ownerId)).name },
    status,
    version: lastVersion,
    active_version: liveVersion,
    draft_version: draftVersion,
    next_run_at: instantOrNull(workflow.nextRunAt),
    ...(shown && shown !== workflow.nextRunAt && { next_asking_at: instant(shown) }),
    timezone: timing ? (timing.timezone ?? "UTC") : null,
    issue: issue && { code: issue.code, message: issue.message },
    last_run: last ? { id: last.id, status: last.status, summary: await summaryOf(tx, runAsSeenBy(user, last)) } : null,
  };
}

export async function savedView(
  { store }: Context,
  caller: Caller,
  { workflow, warnings }: Saved,
): Promise<z.infer<typeof savedSchema>> {
  return { ...(await store.tx((tx) => entryOf(tx, caller, workflow))), warnings };
}

export const oneWorkflow = z.object({ id: z.string().describe("The workflow's id or whole name.") });
