import { z } from "zod";
import { instant, instantSchema } from "../../common/instant.js";
import type { Plan } from "../../planner/index.js";
import { definitionSchema } from "../../workflow/format/definition.js";
import { upcomingRuns } from "../../workflow/preview/index.js";
import type { Context } from "../context.js";
import { listOfSchema, pageQuery, toListing, wholePage } from "../listing.js";
import { cardText } from "../messages/card.js";
import { operation } from "../operation.js";
import type { Caller } from "../people/access.js";
import { anyone } from "../people/who.js";
import { previewText } from "../workflows/cards/preview.js";
import { actorFor } from "../workflows/drafting/drafts.js";
import { planWords } from "../workflows/talk/planning.js";
import { type ChatRequest, chatLocally, localMessages } from "./local-chat.js";

const choreSchema = z.object({
  kind: z.enum(["template", "composed", "starter", "none"]),
  template: z.string().nullable(),
  workflow: definitionSchema.nullable(),
  preview: z.string(),
  next_runs: z.array(instantSchema),
  questions: z.array(z.object({ field: z.string(), text: z.string(), choices: z.array(z.string()) })),
  assumptions: z.array(z.string()),
  not_understood: z.array(z.string()),
  one_off: z.boolean(),
});

const planSchema = choreSchema.extend({ more: z.array(choreSchema) });

const replySchema = z.object({
  conversation_id: z.string(),
  reply: z.string(),
  choices: z.array(z.string()),
  draft: planSchema.extend({ workflow_id: z.string().optional(), version: z.int().optional() }).optional(),
});

const conversationId = z.string().min(1).max(200);

async function choreView(
  context: Context,
  caller: Caller,
  plan: Plan,
  now: number,
): Promise<z.infer<typeof choreSchema>> {
  const { kind, template, workflow, questions, assumptions, notUnderstood, oneOff = false } = plan;
  return {
    kind,
    template,
    workflow,
    questions,
    assumptions,
    not_understood: notUnderstood,
    one_off: oneOff,
    preview: workflow ? await previewText({ ...context, now: () => now }, workflow, actorFor(caller), plan) : "",
    next_runs: workflow ? upcomingRuns(workflow, now, 5).map(instant) : [],
  };
}

async function planView(
  context: Context,
  caller: Caller,
  plan: Plan,
  now: number,
): Promise<z.infer<typeof planSchema>> {
  const more = await Promise.all((plan.more ?? []).map((chore) => choreView(context, caller, chore, now)));
  return { ...(await choreView(context, caller, plan, now)), more };
}

async function converse(context: Context, caller: Caller, request: ChatRequest): Promise<z.infer<typeof replySchema>> {
  const { conversationId: conversation_id, cards, choices, planned } = await chatLocally(context, caller, request);
  const draft = planned && {
    ...(await planView(context, caller, planned.plan, context.now())),
    ...(planned.version && { workflow_id: planned.plan.workflow?.workflow_id, version: planned.version }),
  };
  return {
    conversation_id,
    reply: cards.map(cardText).join("\n\n"),
    choices: choices.map(({ label }) => label),
    draft,
  };
}

export const chat = operation({
  name: "chat",
  summary: "Says something to Errand. Sending a choice's label picks it.",
  input: z.object({
    message: z.string().trim().min(1),
    conversation_id: conversationId.nullish(),
    timezone: z.string().optional(),
  }),
  result: replySchema,
  who: anyone,
  run: ({ context, caller, input }) =>
    converse(context, caller, { ...input, conversationId: input.conversation_id ?? undefined }),
});

export const collectUpdates = operation({
  name: "collect_updates",
  summary: "Collects the cards and digests that have arrived since the conversation's last reply.",
  input: z.object({ id: z.string() }),
  result: replySchema,
  who: anyone,
  run: ({ context, caller, input }) => converse(context, caller, { conversationId: input.id }),
});

export const listMessages = operation({
  name: "list_messages",
  summary: "Lists the newest cards and digests that had no Slack to go to.",
  input: z.object({ limit: pageQuery.limit }),
  result: listOfSchema(z.object({ id: z.string(), text: z.string(), created_at: instantSchema })),
  who: anyone,
  run: async ({ context, caller, input }) =>
    toListing(wholePage(await localMessages(context, caller.user, input.limit)), ({ id, card, createdAt }) => ({
      id,
      text: cardText(card),
      created_at: instant(createdAt),
    })),
});

export const planText = operation({
  name: "plan_text",
  summary: "Turns a sentence into a draft, and saves nothing.",
  input: z.object({
    text: z.string().trim().min(1),
    timezone: z.string().optional(),
    now: z.iso.datetime({ offset: true, error: "Use an ISO 8601 instant, such as 2027-01-31T09:00:00Z." }).optional(),
    answers: z.record(z.string(), z.string()).optional(),
  }),
  result: planSchema,
  who: anyone,
  async run({ context, caller, input }) {
    const now = input.now ? Date.parse(input.now) : context.now();
    return planView(context, caller, await planWords(context, caller, input, now), now);
  },
});
