import { Refusal } from "../../../common/errors.js";
import { listOf } from "../../../common/words.js";
import { describeRule } from "../../../learning/wording.js";
import type { RuleOffer } from "../../../store/rules/rule-offers.js";
import { findRuleFor, type NewRule } from "../../../store/rules/rules.js";
import { plainCard } from "../../messages/card.js";
import { lookBack } from "../cards/rule-proposal.js";
import { bookAt } from "../rule-books.js";
import { putAndSettle } from "../rules.js";
import { type OfferKind, offerButtons } from "./kind.js";

function offeredRule({ workspaceId, ownerId, bucket, domain, noun, option, label }: RuleOffer): NewRule {
  const origin = { ownerId, explicit: false, gateId: null, reversals: 0 };
  return { workspaceId, bucket, field: "domain", value: domain, noun, option, label, ...origin };
}

export const domainOffer: OfferKind = {
  async card(tx, catalog, offer) {
    const rule = offeredRule(offer);
    if (offer.status === "declined")
      return plainCard(`Okay, I'll keep asking about new senders at ${offer.domain}, and won't suggest that again.`);
    if (offer.status === "accepted") return plainCard(`You said yes, so I'll ${describeRule(rule)}.`);
    const book = await bookAt(tx, catalog, offer);
    const summary = `Shall I always ${describeRule(rule)}?`;
    const where = book ? ` in ${listOf(book.workflows.map(({ name }) => name))}` : "";
    return {
      summary,
      blocks: [
        { lines: [[{ strong: summary }], `You chose ${offer.label} for several senders there${where}.`] },
        ...(await lookBack(tx, rule, book)),
        { lines: ["Nothing changes unless you say so."], buttons: offerButtons(offer, "Make it a rule", offer.domain) },
      ],
    };
  },

  async accept(tx, catalog, user, offer) {
    const draft = offeredRule(offer);
    if (await findRuleFor(tx, draft))
      throw new Refusal("conflict", `You have since made a rule for ${offer.domain}, so I kept that one.`);
    return putAndSettle(tx, user, draft, await bookAt(tx, catalog, offer));
  },
};
