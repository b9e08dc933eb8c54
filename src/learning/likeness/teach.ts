import type { Gate } from "../../store/questions/gates.js";
import { countLearners, type LearnerKey } from "../../store/rules/learners.js";
import { evidenceOf, likenessOffers, makeOffer, reviseEvidence, withdrawOffer } from "../../store/rules/rule-offers.js";
import { findRuleFor, lockRules } from "../../store/rules/rules.js";
import type { Tx } from "../../store/store.js";
import { getWorkflow } from "../../store/workflows/workflows.js";
import type { OfferedOption } from "../../workflow/asking/question.js";
import type { Item } from "../../workflow/item.js";
import { learnerKey, likenessMatch } from "./judge.js";
import { isTelling, type Learner, sureByWords, taught, tested, UNTAUGHT } from "./learner.js";
import { barFor, isProven, type Tally, tallyOf } from "./record.js";
import { loadLearner, saveLearner } from "./storage.js";
import type { Weights } from "./weights.js";

const MAX_KINDS_IN_BUCKET = 10;

export type LikenessEvidence = Tally & { workflow: string; hides: boolean; words: string[] };

async function learnerToTeach(tx: Tx, key: LearnerKey): Promise<Learner | undefined> {
  await lockRules(tx, key.workspaceId);
  return (await loadLearner(tx, key)) ?? ((await countLearners(tx, key)) < MAX_KINDS_IN_BUCKET ? UNTAUGHT : undefined);
}

/** Learns from answers that are no fair test: a correction, or the rest of a group that one press settled. */
export async function learnUntested(
  tx: Tx,
  ownerId: string,
  bucket: string,
  items: Item[],
  option: string,
): Promise<void> {
  for (const item of items.filter(isTelling)) {
    const key = await learnerKey(tx, ownerId, bucket, item);
    const learner = await learnerToTeach(tx, key);
    if (learner) await saveLearner(tx, key, taught(learner, item, option));
  }
}

/** Lets the learner go by what a mailbox's past has taught, for one more option. */
export async function adoptPast(tx: Tx, key: LearnerKey, weights: Weights, option: string): Promise<void> {
  const learner = (await learnerToTeach(tx, key)) ?? UNTAUGHT;
  const past = learner.past ?? { weights, options: [] };
  await saveLearner(tx, key, { ...learner, past: { ...past, options: [...past.options, option] } });
}

/** Tests the learner on its owner's answer and trains it. It offers to act alone once its record has earned that. */
export async function learnLikeness(tx: Tx, gate: Gate, answer: OfferedOption, userId: string): Promise<void> {
  const { item, bucket, options } = gate.question;
  if (!item || bucket === undefined || userId !== gate.ownerId || !isTelling(item)) return;
  const key = await learnerKey(tx, gate.ownerId, bucket, item);
  const before = await learnerToTeach(tx, key);
  if (!before) return;
  const learner = tested(before, item, options, answer.id);
  await saveLearner(tx, key, learner);

  const sure = sureByWords(before, item, options);
  const option = options.find(({ id }) => id === sure?.option);
  if (!sure || !option) return;
  const tally = tallyOf(learner.trials, option.id);
  const proven = isProven(tally, barFor(option));
  const offers = (await likenessOffers(tx, key)).filter((offer) => offer.option === option.id);
  const open = offers.find(({ status }) => status === "open");
  if (option.id !== answer.id) {
    // An offer must not go on showing a better record than there is.
    if (open && proven) await reviseEvidence(tx, open.id, { ...evidenceOf(tx, open), ...tally });
    else if (open) await withdrawOffer(tx, open.id);
    return;
  }
  if (!proven || open || offers.some(({ status }) => status === "declined")) return;
  if (await findRuleFor(tx, likenessMatch(key, option.id))) return;
  const { name: workflow } = await getWorkflow(tx, gate.workflowId);
  const evidence: LikenessEvidence = { ...tally, workflow, hides: option.hidesItem === true, words: sure.words };
  await makeOffer(tx, { ...key, kind: "likeness", domain: "", option: option.id, label: option.label, evidence });
}
