import type { JsonObject } from "../../../common/json.js";
import type { User } from "../../../store/people/users.js";
import type { RuleOffer } from "../../../store/rules/rule-offers.js";
import type { Tx } from "../../../store/store.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import type { Button, Card } from "../../messages/card.js";
import type { Saved } from "../rules.js";

/** One kind of offer: how it reads, and what a yes does. */
export interface OfferKind {
  /** The offer with its evidence while it is open, and its outcome afterwards. */
  card(tx: Tx, catalog: Catalog, offer: RuleOffer): Promise<Card>;
  /** Runs once, in the transaction that closes the offer. A refusal leaves it open. */
  accept(tx: Tx, catalog: Catalog, user: User, offer: RuleOffer): Promise<Saved>;
  /** For an offer of several rules: makes one of them, and closes the offer only after the last. */
  acceptPart?(tx: Tx, catalog: Catalog, user: User, offer: RuleOffer, place: number): Promise<Saved>;
  /** Drops what only a yes would have needed. */
  decline?(tx: Tx, offer: RuleOffer): Promise<void>;
  /** The evidence without what no person could read. */
  shown?(evidence: JsonObject): JsonObject;
}

export function offerButtons({ id }: RuleOffer, yes: string, about: string): Button[] {
  return [
    { label: yes, about, style: "primary", press: { do: "accept_offer", offer: id } },
    { label: "Keep asking", about, press: { do: "decline_offer", offer: id } },
  ];
}
