import { z } from "zod";
import { Refusal } from "../../../common/errors.js";
import type { Plan } from "../../../planner/index.js";
import { send } from "../../../store/messages/outbox.js";
import type { Context } from "../../context.js";
import { sendUnaskedDraft } from "../../conversation/memory.js";
import { asNotice, plainCard } from "../../messages/card.js";
import { operation } from "../../operation.js";
import type { Caller } from "../../people/access.js";
import { members } from "../../people/who.js";
import { previewText } from "../cards/preview.js";
import { actorFor, savePlanned } from "../drafting/drafts.js";
import { choresOf, planWords } from "../talk/planning.js";

const draftSchema = z.object({
  workflow_id: z.string(),
  name: z.string(),
  preview: z.string(),
  assumptions: z.array(z.string()),
  not_understood: z.array(z.string()).describe("Words of the request that the draft leaves out."),
});

const resultSchema = z.object({
  message: z.string(),
  questions: z.array(z.object({ field: z.string(), text: z.string(), choices: z.array(z.string()) })),
  drafts: z.array(draftSchema),
  not_drafted: z.array(z.string()).describe("Why a part of the text gave no draft."),
});

const NOT_A_CHORE = "I couldn't read that as a chore. Say what should happen, and when.";
const FOR_NOW = "That is a request for now, and only a chore that repeats can be drafted. Say when it should run.";

async function offerDraft(context: Context, caller: Caller, chore: Plan): Promise<z.infer<typeof draftSchema>> {
  const { workflow, definition } = await savePlanned(context, caller, chore.workflow, chore.notUnderstood);
  const { id: workflowId, lastVersion: version, name } = workflow;
  const { assumptions, notUnderstood } = chore;
  const lead = plainCard(
    `An assistant with your API token drafted ${name}. It stays off unless you turn it on from its card.`,
  );
  await context.store.tx(async (tx) => {
    await send(tx, workflow, { notice: asNotice(lead) });
    await sendUnaskedDraft(tx, workflow, { kind: "draft", workflowId, version, assumptions, notUnderstood });
  });
  const preview = await previewText(context, definition, actorFor(caller), chore);
  return { workflow_id: workflow.slug, name, preview, assumptions, not_understood: notUnderstood };
}

/** The words go to the planner and never to the conversation, so none of them can agree to anything or start a run. */
export const draftChore = operation({
  name: "draft_chore",
  summary:
    "Drafts a new recurring chore from plain words, and sends its card to the person, who alone can turn it on. If it gives questions, nothing was saved: call it again with the same text and all the answers so far.",
  input: z.object({
    text: z.string().trim().min(1).describe("Such as “every weekday at 9 remind me to check the support queue”."),
    answers: z.record(z.string(), z.string()).optional().describe("Answers in words, by each question's `field`."),
    timezone: z.string().optional().describe("Such as Europe/Amsterdam. By default, the person's own."),
  }),
  result: resultSchema,
  who: members,
  forAssistants: "prepares",
  async run({ context, caller, input }) {
    const chores = choresOf(await planWords(context, caller, input, context.now()));
    const result: z.infer<typeof resultSchema> = {
      message: "Nothing was saved yet. Send the same text again, with answers to these questions.",
      questions: chores.flatMap(({ questions }) =>
        questions.map(({ field, text, choices }) => ({ field, text, choices })),
      ),
      drafts: [],
      not_drafted: [],
    };
    if (result.questions.length > 0) return result;
    for (const [index, chore] of chores.entries()) {
      try {
        if (!chore.workflow || chore.oneOff) throw new Refusal("invalid", chore.workflow ? FOR_NOW : NOT_A_CHORE);
        result.drafts.push(await offerDraft(context, caller, chore));
      } catch (error) {
        if (!(error instanceof Refusal) || chores.length === 1) throw error;
        result.not_drafted.push(`Chore ${index + 1} of ${chores.length}: ${error.message}`);
      }
    }
    const message = "Nothing is on yet. The person has been sent each draft's card, and can turn it on there.";
    return { ...result, message: result.drafts.length > 0 ? message : "Nothing was saved." };
  },
});
