import { z } from "zod";
import { DAY } from "../../../common/duration.js";
import { Refusal } from "../../../common/errors.js";
import { isObject, type Json } from "../../../common/json.js";
import { quote } from "../../../common/words.js";
import { listWorkflows as pageOfWorkflows } from "../../../store/workflows/listing.js";
import { lockWorkflow, updateWorkflow } from "../../../store/workflows/workflows.js";
import { definitionSchema, verifyOf } from "../../../workflow/format/definition.js";
import { WORKFLOW_STATUSES } from "../../../workflow/runs/run.js";
import { MAX_PAUSE_DAYS } from "../../conversation/periods.js";
import { listOfSchema, pageQuery, toListing } from "../../listing.js";
import { OK, okSchema, operation, presentedOperation } from "../../operation.js";
import { members, ofWorkflow } from "../../people/who.js";
import { startedSchema } from "../../runs/operations.js";
import { startRun } from "../../runs/runs.js";
import { previewText } from "../cards/preview.js";
import { actorFor, definitionAsSeenBy, revisable, saveDraft, versionOf } from "../drafting/drafts.js";
import { leftOutOf } from "../drafting/left-out.js";
import { startTrial } from "../drafting/trials.js";
import { entryOf, entrySchema, oneWorkflow, savedSchema, savedView } from "../entry.js";
import { activate, pause, recheck, removeWorkflow, rotateWebhook } from "../lifecycle/activation.js";
import { handOver } from "../lifecycle/handover.js";
import { webhookSchema, webhookUrl } from "../lifecycle/webhook.js";

const payload = z.custom<Json>().optional();

export const listWorkflows = operation({
  name: "list_workflows",
  summary: "Lists workflows.",
  input: z.object({ ...pageQuery, q: z.string().max(200).optional(), status: z.enum(WORKFLOW_STATUSES).optional() }),
  result: listOfSchema(entrySchema),
  who: members,
  forAssistants: "reads",
  run: ({ context, caller, input }) =>
    context.store.tx(async (tx) =>
      toListing(await pageOfWorkflows(tx, caller.workspaceId, input), (workflow) => entryOf(tx, caller, workflow)),
    ),
});

export const showWorkflow = operation({
  name: "show_workflow",
  summary: "Shows a workflow, with its live definition, or its draft if it was never turned on.",
  input: oneWorkflow,
  result: entrySchema.extend({ definition: definitionSchema, preview: z.string(), webhook_url: z.string().nullable() }),
  who: ofWorkflow("see"),
  forAssistants: "reads",
  async run({ context, caller, target: workflow }) {
    const version = workflow.liveVersion ?? workflow.draftVersion;
    const { notUnderstood, ...found } = await context.store.tx(async (tx) => ({
      ...(await entryOf(tx, caller, workflow)),
      definition: definitionAsSeenBy(caller.user, await versionOf(tx, workflow, version)),
      notUnderstood: await leftOutOf(tx, workflow, version),
    }));
    const hasWebhook = workflow.webhookTokenHash || (found.active_version !== null && verifyOf(found.definition));
    const isIdle = found.active_version !== null && found.next_run_at === null;
    return {
      ...found,
      webhook_url: hasWebhook ? webhookUrl(context, workflow) : null,
      preview: await previewText(context, found.definition, actorFor(caller), { isIdle, notUnderstood }),
    };
  },
});

export const saveWorkflow = operation({
  name: "save_workflow",
  summary: "Saves a definition as a new draft version. Any member can save under a new id. The body is JSON or YAML.",
  input: oneWorkflow.extend({ definition: z.unknown() }),
  result: savedSchema,
  who: {
    level: "own",
    async admit(context, caller, input) {
      await members.admit(context, caller, input);
      await context.store.tx((tx) => revisable(tx, caller, input.id));
    },
  },
  async run({ context, caller, input: { id, definition } }) {
    if (isObject(definition) && typeof definition.workflow_id === "string" && definition.workflow_id !== id) {
      const message = `It is ${quote(definition.workflow_id)}, but the address says ${quote(id)}. Make them the same.`;
      throw new Refusal("invalid", `workflow_id: ${message}`, [{ path: "workflow_id", message }]);
    }
    return savedView(context, caller, await saveDraft(context, caller, definition));
  },
});

export const deleteWorkflow = operation({
  name: "delete_workflow",
  summary: "Deletes a workflow and cancels its open runs. Its run history stays.",
  input: oneWorkflow,
  result: okSchema,
  who: ofWorkflow("manage"),
  run: ({ context, caller, target }) =>
    context.store.tx(async (tx) => removeWorkflow(tx, await lockWorkflow(tx, target), caller.user)).then(() => OK),
});

export const activateWorkflow = presentedOperation({
  name: "activate_workflow",
  summary: "Turns on the draft, or else the version that was last on.",
  input: oneWorkflow.extend({
    version: z.int().optional(),
    account: z.string().max(320).optional(),
    partial: z
      .boolean()
      .optional()
      .describe("Turns on a draft that leaves out words of its request. Otherwise that is a 409."),
  }),
  result: entrySchema.extend({ webhook: webhookSchema.optional() }),
  who: ofWorkflow("own"),
  act({ context, caller, target, chosen, input: { account, partial, version: wanted } }) {
    const version = wanted ?? target.draftVersion ?? target.liveVersion;
    return activate(context, target, { account, chosen, partial, version }, caller.user);
  },
  present: async ({ workflow, webhook }, { context, caller }) => ({
    ...(await context.store.read((tx) => entryOf(tx, caller, workflow))),
    webhook,
  }),
});

export const recheckWorkflow = presentedOperation({
  name: "recheck_workflow",
  summary: "Clears a workflow's issue if its cause is gone. 422 names what still stands in the way.",
  input: oneWorkflow,
  result: entrySchema,
  who: ofWorkflow("own"),
  act: ({ context, caller, target }) => recheck(context, target, caller.user),
  present: ({ workflow }, { context, caller }) => context.store.read((tx) => entryOf(tx, caller, workflow)),
});

export const pauseWorkflow = operation({
  name: "pause_workflow",
  summary: "Turns a workflow off and cancels its queued runs.",
  input: oneWorkflow,
  result: entrySchema,
  who: ofWorkflow("manage"),
  run: ({ context, caller, target }) =>
    context.store.tx(async (tx) => entryOf(tx, caller, await pause(tx, target, caller.user))),
});

export const pauseWorkflowUntil = operation({
  name: "pause_workflow_until",
  summary: "Turns a workflow off, and back on by itself at a time within a year.",
  input: oneWorkflow.extend({ until: z.iso.datetime({ offset: true }) }),
  result: entrySchema,
  who: ofWorkflow("own"),
  run: ({ context, caller, target, input }) =>
    context.store.tx(async (tx) => {
      const resumeAt = Date.parse(input.until);
      if (resumeAt <= context.now() || resumeAt > context.now() + MAX_PAUSE_DAYS * DAY)
        throw new Refusal("invalid", "Nothing changed. A pause has to end within the coming year.");
      if (target.liveVersion === null) throw new Refusal("conflict", `${target.name} has never been turned on.`);
      return entryOf(tx, caller, await updateWorkflow(tx, await pause(tx, target, caller.user), { resumeAt }));
    }),
});

export const handOverWorkflow = operation({
  name: "hand_over_workflow",
  summary: "Gives a workflow to another person, moves it to another workspace, or both. It arrives as a draft.",
  input: oneWorkflow.extend({ to: z.string().max(320).optional(), workspace: z.string().max(200).optional() }),
  result: z.object({
    workflow_id: z.string(),
    name: z.string(),
    console_id: z.string().describe("Names it in the console's addresses."),
    owner_id: z.string(),
  }),
  who: ofWorkflow("manage"),
  async run({ context, caller, target, input }) {
    const { id, slug, name, ownerId } = await handOver(context, caller.user, target, input);
    return { workflow_id: slug, name, console_id: id, owner_id: ownerId };
  },
});

export const runWorkflow = operation({
  name: "run_workflow",
  summary: "Runs the live version now. A draft that was never turned on needs confirm: true.",
  input: oneWorkflow.extend({ payload, confirm: z.boolean().optional() }),
  result: startedSchema,
  who: ofWorkflow("own"),
  run: async ({ context, caller, target, input, replyTo }) => ({
    run_id: (await startRun(context, caller.user, target, { ...input, replyTo })).id,
  }),
});

export const tryWorkflow = operation({
  name: "try_workflow",
  summary: "Starts a dry run of the newest version.",
  input: oneWorkflow.extend({ payload, version: z.int().optional() }),
  result: startedSchema,
  who: ofWorkflow("own"),
  forAssistants: "prepares",
  run: async ({ context, caller, target, input, replyTo }) => ({
    run_id: (await startTrial(context, caller.user, target, { ...input, replyTo })).id,
  }),
});

export const rotateWebhookToken = operation({
  name: "rotate_webhook_token",
  summary: "Replaces the webhook's token. The old one stops working at once.",
  input: oneWorkflow,
  result: z.object({ webhook: webhookSchema }),
  who: ofWorkflow("own"),
  run: async ({ context, caller, target }) => ({
    webhook: await context.store.tx((tx) => rotateWebhook(context, tx, target, caller.user)),
  }),
});
