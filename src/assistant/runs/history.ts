import { z } from "zod";
import { instant, instantOrNull, instantSchema } from "../../common/instant.js";
import { canonical } from "../../common/json.js";
import { findUser, type User } from "../../store/people/users.js";
import { type Entry, OPEN_ENTRY_STATUSES } from "../../store/runs/journal.js";
import { stretchOfSteps } from "../../store/runs/run-steps.js";
import type { Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import { getWorkflow } from "../../store/workflows/workflows.js";
import { isOpen, RUN_STATUSES } from "../../workflow/runs/run.js";
import { runFor } from "../people/access.js";
import { pendingIn, RUN_STATES, standingOf } from "./summaries.js";

const stepRecordSchema = z.object({
  path: z.string(),
  step_id: z.string(),
  status: z.string(),
  attempts: z.int(),
  input: z.unknown(),
  output: z.unknown(),
  error: z.string().nullable(),
  started_at: instantSchema,
  finished_at: instantSchema.nullable(),
  duration_ms: z.int().nullable(),
});

export const runOutlineSchema = z.object({
  id: z.string(),
  workflow_id: z.string(),
  version: z.int(),
  status: z.enum(RUN_STATUSES),
  state: z.enum(RUN_STATES).describe("Its status, unless a person rejected it or has undone it since."),
  summary: z.string(),
  error: z.string().nullable(),
  dry_run: z.boolean(),
  started_by: z.object({ kind: z.string(), name: z.string().nullable() }),
  parent_run_id: z.string().nullable(),
  counts: z.object({ auto: z.int(), interrupt: z.int(), memory: z.int() }),
  other_counts: z.object({ left: z.int(), failed: z.int(), expired: z.int() }),
  pending_gates: z.int(),
  tokens: z.int(),
  wake_at: instantSchema.nullable(),
  created_at: instantSchema,
  started_at: instantSchema.nullable(),
  finished_at: instantSchema.nullable(),
});

export const nextFromSchema = z.int().optional().describe("Set when there are more steps. Send it as `from`.");

export const runRecordSchema = runOutlineSchema.extend({
  trigger: z.unknown(),
  steps: z.array(stepRecordSchema),
  next_from: nextFromSchema,
});

export const stepChangeSchema = z.object({
  path: z.string(),
  changed: z.array(z.string()),
  first: stepRecordSchema.nullable(),
  second: stepRecordSchema.nullable(),
});

export type StepRecord = z.infer<typeof stepRecordSchema>;
export type RunRecord = z.infer<typeof runRecordSchema>;

export async function runOutline(tx: Tx, run: Run): Promise<z.infer<typeof runOutlineSchema>> {
  const { auto, interrupt, memory, ...others } = run.counts;
  const pending = await pendingIn(tx, run);
  return {
    id: run.id,
    workflow_id: (await getWorkflow(tx, run.workflowId)).slug,
    version: run.version,
    status: run.status,
    ...(await standingOf(tx, run)),
    error: run.status === "success" ? null : run.note,
    dry_run: run.dryRun,
    started_by: { kind: run.startKind, name: (run.startedBy && (await findUser(tx, run.startedBy))?.name) ?? null },
    parent_run_id: run.parentRunId,
    counts: { auto, interrupt, memory },
    other_counts: others,
    pending_gates: pending,
    tokens: run.tokens,
    wake_at: run.lease === null ? instantOrNull(run.dueAt) : null,
    created_at: instant(run.createdAt),
    started_at: instantOrNull(run.startedAt),
    finished_at: instantOrNull(run.finishedAt),
  };
}

function stepStatus(run: Run, { status }: Entry): string {
  return OPEN_ENTRY_STATUSES.includes(status) && !isOpen(run.status) ? "cancelled" : status;
}

/** A run as history shows it: redacted and capped. The true values never leave the engine. */
export async function runRecordWith(tx: Tx, run: Run, entries: Entry[]): Promise<RunRecord> {
  const steps = entries.map((entry) => ({
    path: entry.path,
    step_id: entry.stepId,
    status: stepStatus(run, entry),
    attempts: entry.attempts,
    input: entry.input?.shown ?? null,
    output: entry.output?.shown ?? null,
    error: entry.error,
    started_at: instant(entry.startedAt),
    finished_at: instantOrNull(entry.finishedAt),
    duration_ms: entry.finishedAt === null ? null : entry.finishedAt - entry.startedAt,
  }));
  return { ...(await runOutline(tx, run)), trigger: run.trigger?.shown ?? null, steps };
}

export async function runRecord(tx: Tx, run: Run, from = 0): Promise<RunRecord> {
  const { entries, next } = await stretchOfSteps(tx, [run.id], from);
  return { ...(await runRecordWith(tx, run, entries)), ...(next !== null && { next_from: next }) };
}

/** The same stretch of two of a person's runs. */
export async function runPair(tx: Tx, user: User, ids: [string, string], from = 0): Promise<[RunRecord, RunRecord]> {
  const [first, second] = [await runFor(tx, user, ids[0]), await runFor(tx, user, ids[1])];
  const { entries, next } = await stretchOfSteps(tx, [first.id, second.id], from);
  const recordOf = async (run: Run): Promise<RunRecord> => {
    const own = entries.filter(({ runId }) => runId === run.id);
    return { ...(await runRecordWith(tx, run, own)), ...(next !== null && { next_from: next }) };
  };
  return [await recordOf(first), await recordOf(second)];
}

/** Its owner gets all of it. Any other member of its workspace gets the outline, with no steps. */
export async function runRecordFor(tx: Tx, user: User, id: string, from = 0): Promise<RunRecord> {
  const run = await runFor(tx, user, id, "see");
  return run.ownerId === user.id
    ? runRecord(tx, run, from)
    : { ...(await runOutline(tx, run)), trigger: null, steps: [] };
}

/** The steps whose status, input, output or error differ between two runs. */
export function compareRuns(a: RunRecord, b: RunRecord): z.infer<typeof stepChangeSchema>[] {
  const [inFirst, inSecond] = [a, b].map(({ steps }) => new Map(steps.map((step) => [step.path, step])));
  return [...new Set([...a.steps, ...b.steps].map(({ path }) => path))].flatMap((path) => {
    const [first, second] = [inFirst?.get(path) ?? null, inSecond?.get(path) ?? null];
    const changed = (["status", "input", "output", "error"] as const).filter(
      (field) => canonical(first?.[field] ?? null) !== canonical(second?.[field] ?? null),
    );
    return changed.length > 0 ? [{ path, changed, first, second }] : [];
  });
}
