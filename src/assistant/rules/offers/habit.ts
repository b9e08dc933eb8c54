import { Refusal } from "../../../common/errors.js";
import { quote } from "../../../common/words.js";
import { likenessMatch } from "../../../learning/likeness/judge.js";
import { unpackWeights } from "../../../learning/likeness/storage.js";
import { adoptPast } from "../../../learning/likeness/teach.js";
import type { User } from "../../../store/people/users.js";
import { closeOffer, evidenceOf, type RuleOffer, setEvidence } from "../../../store/rules/rule-offers.js";
import { findRuleFor, type RuleMatch } from "../../../store/rules/rules.js";
import type { Tx } from "../../../store/store.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import { bookAt } from "../rule-books.js";
import { putAndSettle, type Saved } from "../rules.js";
import { type HabitEvidence, habitCard, type OfferedHabit } from "./habit-card.js";
import type { OfferKind } from "./kind.js";
import { likenessOffer } from "./likeness.js";

function matchOf(offer: RuleOffer, { field, value, option }: OfferedHabit): RuleMatch {
  const { workspaceId, bucket } = offer;
  return field === "likeness" ? likenessMatch(offer, option) : { workspaceId, bucket, field, value };
}

/** Makes rules of the habit at one place, or of all that are left. One that has been overtaken since is passed over. */
async function follow(tx: Tx, catalog: Catalog, user: User, offer: RuleOffer, place?: number): Promise<Saved> {
  const evidence = evidenceOf<HabitEvidence>(tx, offer);
  const chosen = evidence?.habits.filter((_, index) => place === undefined || index === place) ?? [];
  if (!evidence || chosen.length === 0) throw new Refusal("not_found", "That suggestion has no such habit.");
  const book = await bookAt(tx, catalog, offer);
  const made: Saved[] = [];
  let obstacle = "You have already accepted that habit.";
  for (const habit of chosen.filter(({ accepted }) => !accepted)) {
    const offered = book?.options.find(({ id }) => id === habit.option);
    const match = matchOf(offer, habit);
    if (!offered || (await findRuleFor(tx, match))) {
      obstacle = offered
        ? "You have since made a rule for that mail, so I kept that one."
        : `${evidence.workflow} no longer offers ${quote(habit.label)}.`;
      continue;
    }
    const picks = { option: offered.id, label: offered.label };
    if (habit.field === "likeness") {
      await adoptPast(tx, offer, unpackWeights(evidence.weights ?? []), offered.id);
      made.push(await likenessOffer.accept(tx, catalog, user, { ...offer, ...picks }));
    } else {
      const origin = { ownerId: offer.ownerId, noun: offer.noun, explicit: false, gateId: null, reversals: 0 };
      made.push(await putAndSettle(tx, user, { ...match, ...picks, ...origin }, book));
    }
    habit.accepted = true;
  }
  const [first, ...others] = made;
  if (!first) throw new Refusal("conflict", obstacle);
  const isDone = place === undefined || evidence.habits.every(({ accepted }) => accepted);
  if (isDone) await closeOffer(tx, offer.id, "accepted");
  await setEvidence(tx, offer.id, isDone ? withoutWeights(evidence) : evidence);
  return { rule: first.rule, others: others.map(({ rule }) => rule), settled: made.flatMap(({ settled }) => settled) };
}

function withoutWeights({ weights: _, ...evidence }: HabitEvidence): HabitEvidence {
  return evidence;
}

export const habitOffer: OfferKind = {
  card: async (tx, _catalog, offer) => habitCard(offer, evidenceOf<HabitEvidence>(tx, offer)),
  accept: follow,
  acceptPart: follow,
  async decline(tx, offer) {
    const evidence = evidenceOf<HabitEvidence>(tx, offer);
    const habits = evidence?.habits.filter(({ accepted }) => accepted) ?? [];
    if (evidence) await setEvidence(tx, offer.id, { ...withoutWeights(evidence), habits, unusable: [] });
  },
  shown: (evidence) => withoutWeights(evidence as HabitEvidence),
};
