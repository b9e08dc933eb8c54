import { z } from "zod";
import { Refusal } from "../../../common/errors.js";
import type { Json } from "../../../common/json.js";
import { unguard } from "../../../store/vault.js";
import { noInput, operation } from "../../operation.js";
import { members, ofWorkflow } from "../../people/who.js";
import { startedSchema } from "../../runs/operations.js";
import { saveDraft } from "../drafting/drafts.js";
import { saveEdit } from "../drafting/editing.js";
import { samplesFor, startTrial } from "../drafting/trials.js";
import { oneWorkflow } from "../entry.js";
import { keepTypedSample } from "../readiness/samples.js";

export const addBlankWorkflow = operation({
  name: "add_blank_workflow",
  summary: "Saves the least draft that is valid, for someone who would rather build a workflow step by step.",
  input: noInput,
  result: z.object({ console_id: z.string() }),
  who: members,
  async run({ context, caller }) {
    const steps = [{ id: "start", action: "data.set", params: { note: "Replace this step with your own." } }];
    const blank = { workflow_id: "new-workflow", name: "New workflow", trigger: { type: "manual" }, steps };
    return { console_id: (await saveDraft(context, caller, blank, { asNew: true })).workflow.id };
  },
});

export const editWorkflow = operation({
  name: "edit_workflow",
  summary:
    "Saves a new draft, joined with any that was saved since the version that it is based on, unless the two clash.",
  input: oneWorkflow.extend({ based_on: z.int(), over: z.int().optional(), definition: z.unknown() }),
  result: z.object({ version: z.int() }),
  who: ofWorkflow("own"),
  run: async ({ context, caller, target, input: { definition: raw, based_on: basedOn, over } }) => ({
    version: (await saveEdit(context, caller, target, { raw, basedOn, over })).lastVersion,
  }),
});

export const tryOnSample = operation({
  name: "try_on_sample",
  summary: "Starts a dry run on an event that the workflow received.",
  input: oneWorkflow.extend({ sample: z.string(), version: z.int().optional() }),
  result: startedSchema,
  who: ofWorkflow("own"),
  async run({ context, caller: { user }, target, input: { sample, version } }) {
    const kept = (await context.store.tx((tx) => samplesFor(tx, user, target))).find(({ id }) => id === sample);
    if (!kept) throw new Refusal("not_found", "That event is no longer kept. Pick another.");
    const payload = unguard(context.store.vault, kept.payload);
    return { run_id: (await startTrial(context, user, target, { payload, version })).id };
  },
});

export const tryOnTyped = operation({
  name: "try_on_typed",
  summary: "Starts a dry run on a sample that was written by hand, and keeps the sample for the next test.",
  input: oneWorkflow.extend({ payload: z.custom<Json>().optional(), version: z.int().optional() }),
  result: startedSchema,
  who: ofWorkflow("own"),
  async run({ context, caller: { user }, target, input: { payload, version } }) {
    await context.store.tx((tx) => keepTypedSample(tx, user, target, payload ?? null));
    return { run_id: (await startTrial(context, user, target, { payload, version })).id };
  },
});
