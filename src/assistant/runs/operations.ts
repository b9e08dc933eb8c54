import { z } from "zod";
import type { Json } from "../../common/json.js";
import { largeRead } from "../../store/database/large-reads.js";
import { listRuns as pageOfRuns } from "../../store/runs/listing.js";
import { getVersion } from "../../store/workflows/versions.js";
import { workflowIdForHistory } from "../../store/workflows/workflows.js";
import { type Definition, definitionSchema } from "../../workflow/format/definition.js";
import { RUN_STATUSES } from "../../workflow/runs/run.js";
import { withoutCredentials } from "../../workflow/workspace-file/credentials.js";
import { listOfSchema, pageQuery, toListing } from "../listing.js";
import { operation } from "../operation.js";
import { runAsSeenBy } from "../people/rights.js";
import { members, ofRun } from "../people/who.js";
import {
  compareRuns,
  nextFromSchema,
  runOutline,
  runOutlineSchema,
  runPair,
  runRecord,
  runRecordFor,
  runRecordSchema,
  stepChangeSchema,
} from "./history.js";
import { cancel, replay, retry, retryAll } from "./runs.js";

export const oneRun = z.object({ id: z.string().describe("The run's id.") });
export const startedSchema = z.object({ run_id: z.string() });
const carryOn = oneRun.extend({
  version: z
    .int()
    .optional()
    .describe("A newer version that was turned on, to carry on with in place of the run's own."),
});
const stepsOfRun = oneRun.extend({ from: z.coerce.number().int().min(0).default(0) });

export const listRuns = operation({
  name: "list_runs",
  summary: "Lists runs, newest first.",
  input: z.object({ ...pageQuery, workflow_id: z.string().optional(), status: z.enum(RUN_STATUSES).optional() }),
  result: listOfSchema(runOutlineSchema),
  who: members,
  forAssistants: "reads",
  run: ({ context, caller: { user, workspaceId }, input }) =>
    context.store.tx(async (tx) => {
      const workflowId =
        input.workflow_id && ((await workflowIdForHistory(tx, workspaceId, input.workflow_id)) ?? "none");
      return toListing(await pageOfRuns(tx, workspaceId, { ...input, workflowId }), (run) =>
        runOutline(tx, runAsSeenBy(user, run)),
      );
    }),
});

export const showRun = operation({
  name: "show_run",
  summary: "Shows a run, with its steps if it was yours.",
  input: stepsOfRun,
  result: runRecordSchema,
  who: ofRun("see"),
  forAssistants: "reads",
  run: ({ context, caller, input }) =>
    largeRead(context.store, (tx) => runRecordFor(tx, caller.user, input.id, input.from)),
});

export const exportRun = operation({
  name: "export_run",
  summary: "Gives a run, its steps and the definition that it ran, as one document.",
  input: stepsOfRun,
  result: runRecordSchema.extend({ definition: definitionSchema }),
  who: ofRun("own"),
  run: ({ context, input, target: run }) =>
    largeRead(context.store, async (tx) => {
      const { definition } = await getVersion(tx, run.workflowId, run.version);
      return {
        ...(await runRecord(tx, run, input.from)),
        definition: withoutCredentials(definition as Json) as Definition,
      };
    }),
});

export const compareTwoRuns = operation({
  name: "compare_runs",
  summary: "Lists the steps that differ between two runs.",
  input: stepsOfRun.extend({ other: z.string() }),
  result: z.object({
    first: runOutlineSchema,
    second: runOutlineSchema,
    differences: z.array(stepChangeSchema),
    next_from: nextFromSchema,
  }),
  who: ofRun("own"),
  async run({ context, caller, input }) {
    const [first, second] = await largeRead(context.store, (tx) =>
      runPair(tx, caller.user, [input.id, input.other], input.from),
    );
    return {
      first: runOutlineSchema.parse(first),
      second: runOutlineSchema.parse(second),
      differences: compareRuns(first, second),
      next_from: first.next_from,
    };
  },
});

export const cancelRun = operation({
  name: "cancel_run",
  summary: "Stops a run, aborts its calls and closes its questions.",
  input: oneRun,
  result: runRecordSchema,
  who: ofRun("manage"),
  async run({ context, caller, input }) {
    await context.store.tx((tx) => cancel(tx, caller.user, input.id));
    return largeRead(context.store, (tx) => runRecordFor(tx, caller.user, input.id));
  },
});

export const retryRun = operation({
  name: "retry_run",
  summary: "Starts a child run that repeats no finished write. Reads are done again from from_step on.",
  input: carryOn.extend({ from_step: z.string().optional().describe("A step's id, or its path for one item.") }),
  result: startedSchema,
  who: ofRun("own"),
  run: async ({ context, caller, input, replyTo }) => ({
    run_id: (
      await retry(context, caller.user, input.id, { fromStep: input.from_step, version: input.version, replyTo })
    ).id,
  }),
});

export const retryFailures = operation({
  name: "retry_failures",
  summary: "Retries a failed run, and the failures of its workflow that followed it.",
  input: carryOn,
  result: z.object({
    retried: z.int(),
    refused: z.int().describe("How many could not carry on with that version."),
    reason: z.string().nullable().describe("Why the first of those could not."),
  }),
  who: ofRun("own"),
  run: ({ context, caller, target, input }) => retryAll(context, caller.user, target, input.version),
});

export const replayRun = operation({
  name: "replay_run",
  summary: "Sends the same payload through the live version.",
  input: oneRun.extend({ confirm: z.boolean().optional() }),
  result: startedSchema,
  who: ofRun("own"),
  run: async ({ context, caller, input }) => ({
    run_id: (await replay(context, caller.user, input.id, input.confirm)).id,
  }),
});
