import { z } from "zod";
import { instant, instantSchema } from "../../common/instant.js";
import { capitalize } from "../../common/words.js";
import { describeRule } from "../../learning/wording.js";
import { touch } from "../../store/messages/outbox.js";
import { audit } from "../../store/people/audit.js";
import { findUser } from "../../store/people/users.js";
import type { Grant } from "../../store/rules/grants.js";
import { forgetLearners, learnersOf } from "../../store/rules/learners.js";
import { listOpenOffers } from "../../store/rules/rule-offers.js";
import type { Rule } from "../../store/rules/rules.js";
import type { Tx } from "../../store/store.js";
import { getWorkflow } from "../../store/workflows/workflows.js";
import { listOfSchema, pageQuery, toListing } from "../listing.js";
import { cardText } from "../messages/card.js";
import { OK, okSchema, operation, presentedOperation } from "../operation.js";
import { anyone, checking, members } from "../people/who.js";
import { forgetRule, removableRule } from "../questions/gates.js";
import { describeGrant, grantFor, isGrant, revokeGrant, rulesSeenBy } from "./grants.js";
import { answerOffer, offerCard, offerFor, shownEvidence } from "./offers/index.js";
import { type Saved, saveRule, statedRuleSchema } from "./rules.js";

const ruleSchema = z.object({
  id: z.string(),
  kind: z.literal("rule"),
  text: z.string(),
  preference_key: z.string(),
  match: z.object({ field: z.string(), value: z.string() }),
  option: z.string().nullable().describe("Null means that Errand always asks."),
  never: z.string().nullable().describe("The option that it rules out."),
  hits: z.int(),
  gate_id: z.string().nullable().describe("The decision that it came from."),
  created_by: z.string().nullable(),
  created_at: instantSchema,
});

async function ruleView(tx: Tx, rule: Rule): Promise<z.infer<typeof ruleSchema>> {
  const { id, bucket, field, value, option, never, hits, gateId } = rule;
  return {
    id,
    kind: "rule",
    text: capitalize(describeRule(rule)),
    preference_key: bucket,
    match: { field, value },
    option,
    never,
    hits,
    gate_id: gateId,
    created_by: (await findUser(tx, rule.ownerId))?.name ?? null,
    created_at: instant(rule.createdAt),
  };
}

const grantSchema = ruleSchema
  .pick({ id: true, text: true, hits: true, gate_id: true, created_by: true, created_at: true })
  .extend({
    kind: z.literal("always_allow"),
    workflow_id: z.string(),
    step_id: z.string(),
    expires_at: instantSchema,
  });

async function grantView(tx: Tx, grant: Grant): Promise<z.infer<typeof grantSchema>> {
  return {
    id: grant.id,
    kind: "always_allow",
    text: await describeGrant(tx, grant),
    workflow_id: (await getWorkflow(tx, grant.workflowId)).slug,
    step_id: grant.stepId,
    hits: grant.hits,
    gate_id: grant.gateId,
    created_by: (await findUser(tx, grant.ownerId))?.name ?? null,
    created_at: instant(grant.createdAt),
    expires_at: instant(grant.expiresAt),
  };
}

const listedSchema = z.discriminatedUnion("kind", [ruleSchema, grantSchema]);

const savedSchema = ruleSchema.extend({ settled: z.int().describe("How many open questions it answered.") });

async function savedView(tx: Tx, { rule, settled }: Saved): Promise<z.infer<typeof savedSchema>> {
  return { ...(await ruleView(tx, rule)), settled: settled.length };
}

const offerSchema = z.object({
  id: z.string(),
  kind: z.enum(["domain", "likeness", "habit"]),
  text: z.string().describe("The rule, what it would have done, and the answers that it goes against."),
  preference_key: z.string(),
  domain: z.string().describe("Empty, unless that is its kind."),
  option: z.string(),
  evidence: z.record(z.string(), z.unknown()).nullable().describe("The figures behind a likeness or a habit."),
});

export const stateRule = presentedOperation({
  name: "state_rule",
  summary: "Saves a rule in place of any with the same match, and settles the open questions that it covers.",
  input: statedRuleSchema,
  result: savedSchema,
  who: members,
  act: ({ context, caller, input }) => context.store.tx((tx) => saveRule(tx, context.catalog, caller, input)),
  present: (saved, { context }) => context.store.read((tx) => savedView(tx, saved)),
});

export const listRuleOffers = operation({
  name: "list_rule_offers",
  summary: "Lists the wider rules that Errand has suggested and you have not answered.",
  input: z.object(pageQuery),
  result: listOfSchema(offerSchema),
  who: anyone,
  run: ({ context, caller, input }) =>
    context.store.tx(async (tx) =>
      toListing(await listOpenOffers(tx, caller.user.id, input), async (offer) => {
        const { id, kind, bucket, domain, option } = offer;
        const card = await offerCard(tx, context.catalog, id);
        const evidence = shownEvidence(tx, offer);
        return { id, kind, text: card ? cardText(card) : "", preference_key: bucket, domain, option, evidence };
      }),
    ),
});

export const answerRuleOffer = presentedOperation({
  name: "answer_rule_offer",
  summary: "Accepts or declines a suggested rule. A domain is not suggested again.",
  input: z.object({
    id: z.string(),
    accept: z.boolean(),
    habit: z.int().min(0).optional().describe("Accepts only the habit at this place in `evidence.habits`, from 0."),
  }),
  result: z.object({
    rule: savedSchema.nullable(),
    other_rules: z.array(ruleSchema).optional().describe("The rest, where several habits were accepted."),
  }),
  who: checking("own", (tx, { user }, { id }: { id: string }) => offerFor(tx, user, id)),
  act: ({ context, caller: { user }, input, replyTo }) =>
    context.store.tx(async (tx) => {
      const saved = await answerOffer(tx, context.catalog, user, input);
      // In a chat without Slack, a changed card would arrive again on top of the reply.
      if (replyTo?.target !== "local" || user.slackId) await touch(tx, input.id);
      return saved;
    }),
  present: (saved, { context }) =>
    context.store.read(async (tx) => ({
      rule: saved ? await savedView(tx, saved) : null,
      ...(saved?.others && { other_rules: await Promise.all(saved.others.map((rule) => ruleView(tx, rule))) }),
    })),
});

export const listRules = operation({
  name: "list_rules",
  summary: "Lists learned rules and each “Always allow this”, newest first.",
  input: z.object({ ...pageQuery, preference_key: z.string().optional() }),
  result: listOfSchema(listedSchema),
  who: members,
  forAssistants: "reads",
  run: ({ context, caller, input }) =>
    context.store.tx(async (tx) => {
      const page = await rulesSeenBy(tx, context.catalog, caller, { ...input, bucket: input.preference_key });
      return toListing<Rule | Grant, z.infer<typeof listedSchema>>(page, (entry) =>
        isGrant(entry) ? grantView(tx, entry) : ruleView(tx, entry),
      );
    }),
});

export const removeRule = presentedOperation({
  name: "remove_rule",
  summary: "Forgets a rule, or ends an “Always allow this”.",
  input: z.object({ id: z.string() }),
  result: okSchema,
  who: checking(
    "manage",
    async (tx, { user }, { id }: { id: string }) => (await grantFor(tx, user, id)) ?? removableRule(tx, user, id),
  ),
  act: ({ context, caller: { user }, input: { id } }) =>
    context.store.tx(async (tx) => (await revokeGrant(tx, user, id)) ?? forgetRule(tx, user, id)),
  present: () => OK,
});

export const forgetLikeness = operation({
  name: "forget_likeness",
  summary:
    "Forgets all that was learned from the words in your items, with the likeness rules and offers that rest on it.",
  input: z.object({}),
  result: okSchema,
  who: anyone,
  run: ({ context, caller: { user } }) =>
    context.store.tx(async (tx) => {
      const homes = await learnersOf(tx, user.id);
      for (const home of homes) await forgetLearners(tx, home);
      if (homes.length > 0) await audit(tx, user, user.workspaceId, "rule", "removed what was learned from words");
      return OK;
    }),
});

export const removeGrant = presentedOperation({
  name: "remove_grant",
  summary: "Ends an “Always allow this”, if it has not ended already.",
  input: z.object({ id: z.string() }),
  result: okSchema,
  who: anyone,
  act: ({ context, caller, input }) => context.store.tx((tx) => revokeGrant(tx, caller.user, input.id)),
  present: () => OK,
});
