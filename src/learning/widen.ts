import { isPublicMailDomain } from "../common/public-mail.js";
import { listDecisions, type PastDecision } from "../store/questions/decisions.js";
import type { Gate } from "../store/questions/gates.js";
import { makeOffer, wasOffered } from "../store/rules/rule-offers.js";
import { findRuleFor, type Rule } from "../store/rules/rules.js";
import type { Tx } from "../store/store.js";
import { ownBucket } from "./home.js";

const SENDERS_BEFORE_OFFER = 3;
export const MAX_DECISIONS_WEIGHED = 1000;

/** Each sender's newest answer, of a list that has the newest first. */
export function standing(decisions: PastDecision[]): PastDecision[] {
  return [...new Map(decisions.toReversed().map((decision) => [decision.sender, decision])).values()];
}

/** Suggests a rule for a whole domain once enough of its senders got the same answer. It saves no rule. */
export async function offerWiderRule(tx: Tx, { ownerId }: Gate, taught: Rule, domain: string): Promise<void> {
  const { workspaceId, bucket, option, label, noun } = taught;
  if (option === null || (await wasOffered(tx, taught, domain))) return;
  const answers = standing(
    await listDecisions(tx, await ownBucket(tx, ownerId, bucket), { domain, limit: MAX_DECISIONS_WEIGHED }),
  );
  const agreeing = answers.filter((answer) => answer.taught && answer.option === option && answer.noun === noun);
  if (agreeing.length < SENDERS_BEFORE_OFFER || isPublicMailDomain(domain)) return;
  if (await findRuleFor(tx, { workspaceId, bucket, field: "domain", value: domain })) return;
  await makeOffer(tx, { kind: "domain", workspaceId, ownerId, bucket, domain, noun, option, label });
}
