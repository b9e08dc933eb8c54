import { z } from "zod";
import { instant, instantOrNull, instantSchema } from "../../common/instant.js";
import { largeRead } from "../../store/database/large-reads.js";
import { findUser } from "../../store/people/users.js";
import { type Gate, listGates, remarksOf } from "../../store/questions/gates.js";
import type { Tx } from "../../store/store.js";
import { getWorkflow } from "../../store/workflows/workflows.js";
import { MAX_REASON_LENGTH } from "../../workflow/asking/question.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import { listOfSchema, pageQuery, toListing } from "../listing.js";
import { operation, presentedOperation } from "../operation.js";
import { gateFor } from "../people/access.js";
import { answerers, anyone, checking } from "../people/who.js";
import { groupAt } from "./cards/gate-group.js";
import { checkEdits, editableAt, editablesOf } from "./gate-edits.js";
import { answerGate, answerGroup, openGateFor, optionOf, rememberAnswer } from "./gates.js";

const status = z.enum(["pending", "decided", "expired", "cancelled", "closed"]);

const gateSchema = z.object({
  id: z.string(),
  run_id: z.string(),
  workflow_id: z.string(),
  step_id: z.string(),
  kind: z.enum(["choice", "approval", "unknown_outcome"]),
  status,
  message: z.string(),
  item: z.unknown(),
  action: z.string().nullable(),
  input: z.unknown().describe("Exactly what the action will run with."),
  options: z.array(z.object({ id: z.string(), label: z.string() })),
  editable: z.record(z.string(), z.array(z.string())).describe("The inputs that `edits` may set, by option."),
  can_always_allow: z.boolean(),
  edits: z.unknown(),
  reason: z.string().nullable(),
  suggested_option: z.string().nullable(),
  option: z.string().nullable(),
  decided_by: z.string().nullable(),
  rule_id: z.string().nullable().describe("The rule that the answer taught, or that settled it."),
  created_at: instantSchema,
  expires_at: instantSchema.nullable(),
});

async function gateView(tx: Tx, catalog: Catalog, gate: Gate): Promise<z.infer<typeof gateSchema>> {
  const { question, lesson } = gate;
  const { edits = null, reason = null } = remarksOf(tx, gate);
  const taught = lesson && "ruleId" in lesson ? lesson.ruleId : gate.ruleId;
  return {
    id: gate.id,
    run_id: gate.runId,
    workflow_id: (await getWorkflow(tx, gate.workflowId)).slug,
    step_id: question.stepId,
    kind: question.kind,
    status: gate.status,
    message: question.message,
    item: question.item ?? null,
    action: question.action ?? null,
    input: question.input ? { ...question.input, ...edits } : null,
    options: question.options.map(({ id, label }) => ({ id, label })),
    editable: Object.fromEntries(editablesOf(question, catalog).map(({ option, names }) => [option.id, names])),
    can_always_allow: question.grant !== undefined,
    edits,
    reason,
    suggested_option: question.suggestion ?? null,
    option: gate.option,
    decided_by: (gate.decidedBy && (await findUser(tx, gate.decidedBy))?.name) ?? null,
    rule_id: lesson?.kind === "allowed" ? lesson.grantId : taught,
    created_at: instant(gate.createdAt),
    expires_at: instantOrNull(gate.expiresAt),
  };
}

const oneQuestion = z.object({ id: z.string().describe("The question's id.") });

export const listQuestions = operation({
  name: "list_questions",
  summary: "Lists the questions that you may answer, oldest first.",
  input: z.object({ ...pageQuery, status: status.optional(), run_id: z.string().optional() }),
  result: listOfSchema(gateSchema),
  who: anyone,
  forAssistants: "reads",
  run: ({ context, caller, input }) =>
    largeRead(context.store, async (tx) =>
      toListing(await listGates(tx, caller.user, { ...input, runId: input.run_id }), (gate) =>
        gateView(tx, context.catalog, gate),
      ),
    ),
});

export const showQuestion = operation({
  name: "show_question",
  summary: "Shows a question.",
  input: oneQuestion,
  result: gateSchema,
  who: answerers,
  forAssistants: "reads",
  run: ({ context, target }) => context.store.tx((tx) => gateView(tx, context.catalog, target)),
});

export const answerQuestion = presentedOperation({
  name: "answer_question",
  summary:
    "Answers a question. remember: true means “Always” (for an approval, “Always allow this”), and false “Just this once”.",
  input: oneQuestion.extend({
    option: z.string().max(100),
    remember: z.boolean().optional(),
    edits: z.record(z.string(), z.string()).optional().describe("New text for the inputs listed in `editable`."),
    reason: z.string().max(MAX_REASON_LENGTH).optional().describe("Why an approval is rejected."),
  }),
  result: gateSchema,
  who: answerers,
  act: ({ context, caller, input: { id, ...answer } }) =>
    context.store.tx(async (tx) => {
      const gate = await openGateFor(tx, caller.user, id);
      const { edits: typed = {}, option } = answer;
      const editable =
        Object.keys(typed).length > 0 && editableAt(gate.question, context.catalog, optionOf(gate, option));
      const edits = editable ? checkEdits(editable, typed) : undefined;
      return answerGate(tx, caller.user, gate.id, { ...answer, edits });
    }),
  present: (gate, { context }) => context.store.read((tx) => gateView(tx, context.catalog, gate)),
});

export const rememberQuestionAnswer = presentedOperation({
  name: "remember_answer",
  summary: "Makes a rule of an answer that did not teach one by itself.",
  input: oneQuestion,
  result: gateSchema,
  who: answerers,
  act: ({ context, caller, input }) => context.store.tx((tx) => rememberAnswer(tx, caller.user, input.id)),
  present: (gate, { context }) => context.store.read((tx) => gateView(tx, context.catalog, gate)),
});

const entrySchema = oneQuestion.extend({
  group: z.string().optional().describe("Names the questions that were shown with it, which get the same answer."),
  remember: z.boolean().optional(),
});

export const answerQuestions = presentedOperation({
  name: "answer_questions",
  summary: "Gives one answer to several questions, or groups of them. If one can't take it, none does.",
  input: z.object({ entries: z.array(entrySchema).min(1), option: z.string(), reason: z.string().optional() }),
  result: z.object({ settled: z.int() }),
  who: checking("own", (tx, { user }, { entries }: { entries: { id: string }[] }) =>
    gateFor(tx, user, entries[0]?.id ?? ""),
  ),
  act: ({ context, caller: { user }, input: { entries, ...answer } }) =>
    context.store.tx(async (tx) => {
      const settled: Gate[][] = [];
      for (const { id, group: shown, remember } of entries) {
        const gate = await gateFor(tx, user, id);
        // The rule from an earlier entry may have settled this one.
        if (settled.length > 0 && gate.status !== "pending") continue;
        const group = groupAt(gate, shown, user);
        const decision = { ...answer, remember };
        settled.push(
          group ? await answerGroup(tx, user, id, group, decision) : [await answerGate(tx, user, id, decision)],
        );
      }
      return settled.flat();
    }),
  present: ({ length }) => ({ settled: length }),
});
