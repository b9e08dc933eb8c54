import { oneLine } from "../common/words.js";
import { auditRule } from "../store/people/audit.js";
import { recordDecision } from "../store/questions/decisions.js";
import type { Gate } from "../store/questions/gates.js";
import { type Bucket, findRuleFor, lockRules, putRule, type Rule } from "../store/rules/rules.js";
import type { Tx } from "../store/store.js";
import type { Lesson, OfferedOption } from "../workflow/asking/question.js";
import { domainOf, type Item, whyGuarded } from "../workflow/item.js";
import { homeOfRules, ownBucket } from "./home.js";
import { learnUntested } from "./likeness/teach.js";
import { forbids, isAbout, nounOf, type Origin, originOf, rulesCovering } from "./match.js";
import { offerWiderRule } from "./widen.js";

const REVERSALS_BEFORE_ALWAYS_ASK = 2;
const MAX_TITLE_KEPT = 150;

export interface Teaching {
  option: OfferedOption;
  userId: string;
  /** True is an explicit "Always", false is "Just this once". */
  remember?: boolean | undefined;
  /** One press answered for several origins, so it teaches a rule for none. */
  acrossOrigins?: boolean | undefined;
}

export interface Learned {
  lesson: Lesson | null;
  rule?: Rule;
}

export interface Correction extends Bucket {
  item: Item;
  /** What would have been right. */
  option: OfferedOption;
  /** The workflow does not offer that option, so the rule is to ask. */
  asksInstead?: boolean;
  userId: string;
  /** Whose item it was. The record of the decision quotes it, so it is theirs alone. */
  ownerId: string;
}

interface Choice extends Correction {
  origin: Origin;
  explicit: boolean;
  gateId: string | null;
}

/** A forged item's origin proves nothing, so it teaches nothing. */
function provenOrigin(item: Item): Origin | undefined {
  return item.forged === true ? undefined : originOf(item);
}

function hidesGuarded({ option, item }: Correction): boolean {
  return option.hidesItem === true && whyGuarded(item) !== undefined;
}

/** Turns one answer into at most one rule, for the item's origin. */
export async function learn(tx: Tx, gate: Gate, { option, userId, remember }: Teaching): Promise<Learned> {
  const { item, bucket, aboutMail } = gate.question;
  const origin = item && provenOrigin(item);
  if (!item || !origin || bucket === undefined) return { lesson: null };

  const explicit = remember === true;
  const home = await homeOfRules(tx, gate, bucket, aboutMail);
  const choice = { ...home, item, option, userId, ownerId: gate.ownerId, origin, explicit, gateId: gate.id };
  const needsRequest = !explicit && (option.id === "skip" || hidesGuarded(choice));
  // It was asked about for being damaged, so its answer says nothing against the rule for the rest of its origin.
  const isOddOneOut = !explicit && item.unreadable === true && (await findRuleFor(tx, { ...home, ...origin }));
  const rule = remember === false || needsRequest || isOddOneOut ? undefined : await ruleFrom(tx, choice);
  await record(tx, choice, rule);
  if (!rule) return { lesson: needsRequest && remember !== false ? { kind: "offer" } : null };
  const domain = domainOf(item.sender);
  if (domain && !hidesGuarded(choice)) await offerWiderRule(tx, gate, rule, domain);
  const varies = rule.option === null && !rule.explicit;
  return { rule, lesson: { kind: varies ? "always_ask" : "learned", ruleId: rule.id } };
}

/**
 * Learns from "Wrong" as from an answer. A wider rule stays, and gets an exception for the item's origin.
 * Undefined when the item can teach nothing: it is forged, or has neither list nor sender.
 */
export async function correctRule(tx: Tx, correction: Correction): Promise<Rule | undefined> {
  const { ownerId, bucket, item, option } = correction;
  await learnUntested(tx, ownerId, bucket, [item], option.id);
  const origin = provenOrigin(item);
  if (!origin) return undefined;
  const choice = { ...correction, origin, explicit: false, gateId: null };
  const rule = await ruleFrom(tx, choice);
  await record(tx, choice, rule);
  return rule;
}

async function ruleFrom(tx: Tx, choice: Choice): Promise<Rule | undefined> {
  const { workspaceId, bucket, item, option, origin, explicit, gateId } = choice;
  const match = { workspaceId, bucket, ...origin };
  await lockRules(tx, workspaceId);
  const existing = await findRuleFor(tx, match);
  const earlier = existing && isAbout(existing, item) ? existing : undefined;
  // An entry that borrows an address must not displace the rule for that address's real mail.
  if (existing && !earlier && item.via_webhook === true) return undefined;

  if (!explicit) {
    if (earlier && (earlier.option === null || earlier.option === option.id)) return earlier;
    const ban = (await rulesCovering(tx, match, item)).find((rule) => forbids(rule, option.id));
    if (ban && !earlier?.explicit) return ban;
  }
  const reversals = earlier && !explicit ? earlier.reversals + 1 : 0;
  const outcome =
    choice.asksInstead || reversals >= REVERSALS_BEFORE_ALWAYS_ASK || (!explicit && hidesGuarded(choice))
      ? { option: null, label: "Always ask" }
      : { option: option.id, label: option.label };
  const rule = await putRule(tx, {
    ...match,
    ...outcome,
    noun: nounOf(item),
    explicit,
    reversals,
    ownerId: choice.userId,
    gateId,
  });
  await auditRule(tx, rule, "taught");
  return rule;
}

async function record(
  tx: Tx,
  { ownerId, bucket, item, option, origin }: Choice,
  rule: Rule | undefined,
): Promise<void> {
  await recordDecision(tx, {
    ...(await ownBucket(tx, ownerId, bucket)),
    origin: origin.value,
    sender: item.sender,
    domain: domainOf(item.sender) ?? "",
    title: oneLine(item.title, MAX_TITLE_KEPT),
    noun: nounOf(item),
    option: option.id,
    label: option.label,
    taught: rule?.option === option.id,
  });
}
