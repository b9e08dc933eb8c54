import { z } from "zod";
import { rememberAnswers } from "../../../store/people/users.js";
import { createRun } from "../../../store/runs/runs.js";
import { writeDraftNotes } from "../../../store/workflows/draft-notes.js";
import { createOneOff } from "../../../store/workflows/one-offs.js";
import { bindVersion, getVersion } from "../../../store/workflows/versions.js";
import type { Workflow } from "../../../store/workflows/workflows.js";
import type { Definition } from "../../../workflow/format/definition.js";
import { OK, okSchema, operation, presentedOperation } from "../../operation.js";
import { workflowFor } from "../../people/access.js";
import { anyone, members, ofWorkflow } from "../../people/who.js";
import { startedSchema } from "../../runs/operations.js";
import { discardDraft, saveDraft, savePlanned } from "../drafting/drafts.js";
import { oneWorkflow, savedSchema, savedView } from "../entry.js";
import { bind } from "../readiness/binding.js";

const planned = z.object({ definition: z.unknown(), not_understood: z.array(z.string()) });

export const savePlannedChore = presentedOperation({
  name: "save_planned_chore",
  summary: "Saves a new workflow as a draft, with the words of its request that it leaves out.",
  input: planned,
  result: savedSchema,
  who: members,
  act: ({ context, caller, input }) => savePlanned(context, caller, input.definition, input.not_understood),
  present: (saved, { context, caller }) => savedView(context, caller, saved),
});

export const savePlannedEdit = presentedOperation({
  name: "save_planned_edit",
  summary: "Saves an edit as a draft, with the words that it leaves out and the version that “undo” goes back to.",
  input: planned.extend({ ...oneWorkflow.shape, definition: z.custom<Definition>(), previous: z.int().nullable() }),
  result: savedSchema,
  who: ofWorkflow("own"),
  async act({ context, caller, target, input: { definition, not_understood: leftOut, previous } }) {
    const saved = await saveDraft(context, caller, { ...definition, workflow_id: target.slug });
    await context.store.tx((tx) => writeDraftNotes(tx, target.id, saved.workflow.lastVersion, { leftOut, previous }));
    return saved;
  },
  present: (saved, { context, caller }) => savedView(context, caller, saved),
});

export const discardVersion = operation({
  name: "discard_draft",
  summary: "Drops the draft, and with it a workflow that was never turned on. 409 if that version is not the draft.",
  input: oneWorkflow.extend({ version: z.coerce.number().int() }),
  result: okSchema,
  who: ofWorkflow("own"),
  run: ({ context, target, input }) => context.store.tx((tx) => discardDraft(tx, target, input.version)).then(() => OK),
});

export const discardDrafts = presentedOperation({
  name: "discard_drafts",
  summary: "Drops the drafts that a card shows: all of them, or none.",
  input: z.object({ drafts: z.array(z.object({ workflow: z.string(), version: z.int() })) }),
  result: okSchema,
  who: anyone,
  act: ({ context, caller, input }) =>
    context.store.tx(async (tx) => {
      const workflows: Workflow[] = [];
      for (const { workflow: id, version } of input.drafts) {
        const workflow = await workflowFor(tx, caller.user, id);
        await discardDraft(tx, workflow, version);
        workflows.push(workflow);
      }
      return workflows;
    }),
  present: () => OK,
});

export const keepAnswers = operation({
  name: "keep_answers",
  summary: "Keeps your answers to the planner that hold for later requests too.",
  input: z.object({ answers: z.record(z.string(), z.string()) }),
  result: okSchema,
  who: anyone,
  run: ({ context, caller, input }) =>
    context.store.tx((tx) => rememberAnswers(tx, caller.user.id, input.answers)).then(() => OK),
});

/** It trusts its definition to be the planner's, so it must get no route. */
export const runOnce = presentedOperation({
  name: "run_once",
  summary: "Runs a request for now, and keeps no workflow of it.",
  input: z.object({
    definition: z.custom<Definition>(),
    request: z.object({ text: z.string(), answers: z.record(z.string(), z.string()) }).optional(),
    account: z.string().optional(),
  }),
  result: startedSchema,
  who: members,
  async act({
    context,
    caller: { user: owner, workspaceId },
    input: { definition, request, account },
    chosen,
    replyTo,
  }) {
    const bindings = await bind(context, definition, { owner, workspaceId }, { account, chosen, earlier: null });
    return context.store.tx(async (tx) => {
      const workflow = await createOneOff(
        tx,
        { workspaceId, ownerId: owner.id },
        definition,
        request ? { request } : {},
      );
      const version = workflow.lastVersion;
      await bindVersion(tx, await getVersion(tx, workflow.id, version), bindings);
      const trigger = { type: "manual", payload: null };
      const run = await createRun(tx, workflow, {
        startKind: "person",
        startedBy: owner.id,
        replyTo,
        version,
        trigger,
      });
      return { workflow, run };
    });
  },
  present: ({ run }) => ({ run_id: run.id }),
});
