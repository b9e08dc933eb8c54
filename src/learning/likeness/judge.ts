import { listOf, quote } from "../../common/words.js";
import type { LearnerKey } from "../../store/rules/learners.js";
import { type Bucket, findRuleFor, type Rule, type RuleMatch } from "../../store/rules/rules.js";
import type { Tx } from "../../store/store.js";
import type { OfferedOption } from "../../workflow/asking/question.js";
import type { Item } from "../../workflow/item.js";
import { ownBucket } from "../home.js";
import { nounOf, rulesCovering } from "../match.js";
import { sureOf } from "./learner.js";
import { loadLearner } from "./storage.js";
import type { Guess } from "./weights.js";

export interface Likeness extends Guess {
  /** The rule under which it may act. Without one, it only suggests. */
  rule?: Rule | undefined;
}

/** A learner is its owner's alone, and each kind of item has its own, so a webhook's entries teach nothing about mail. */
export async function learnerKey(tx: Tx, ownerId: string, bucket: string, item: Item): Promise<LearnerKey> {
  return { ...(await ownBucket(tx, ownerId, bucket)), ownerId, noun: nounOf(item) };
}

export function likenessMatch({ workspaceId, bucket, noun }: LearnerKey, option: string): RuleMatch {
  return { workspaceId, bucket, field: "likeness", value: `similar ${noun}: ${option}` };
}

/** What the learner is sure of. `home` holds the item's other rules, and any of them comes first. */
export async function likenessOf(
  tx: Tx,
  ownerId: string,
  home: Bucket,
  item: Item,
  options: OfferedOption[],
): Promise<Likeness | undefined> {
  const key = await learnerKey(tx, ownerId, home.bucket, item);
  const learner = await loadLearner(tx, key);
  const sure = learner && sureOf(learner, item, options);
  if (!sure) return undefined;
  const covering = await rulesCovering(tx, home, item);
  // Where answers have only varied, a suggestion contradicts nothing.
  if (covering.length > 0) return covering.every(({ option, explicit }) => !option && !explicit) ? sure : undefined;
  return { ...sure, rule: await findRuleFor(tx, likenessMatch(key, sure.option)) };
}

/** ", going by “prize”, “winner” and “claim”" */
export function goingBy({ words }: Guess): string {
  return `, going by ${words.length > 0 ? listOf(words.map((word) => quote(word))) : "where it came from"}`;
}
