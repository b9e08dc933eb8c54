import { Refusal } from "../../../common/errors.js";
import type { User } from "../../../store/people/users.js";
import { closeOffer, findOffer, type RuleOffer } from "../../../store/rules/rule-offers.js";
import type { Tx } from "../../../store/store.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import type { Card } from "../../messages/card.js";
import { mayUse } from "../../people/access.js";
import type { Saved } from "../rules.js";
import { domainOffer } from "./domain.js";
import type { OfferKind } from "./kind.js";
import { likenessOffer } from "./likeness.js";

const KINDS: Partial<Record<RuleOffer["kind"], OfferKind>> = {
  domain: domainOffer,
  likeness: likenessOffer,
};

export async function offerCard(tx: Tx, catalog: Catalog, id: string): Promise<Card | undefined> {
  const offer = await findOffer(tx, id);
  return offer && KINDS[offer.kind]?.card(tx, catalog, offer);
}

export async function offerFor(tx: Tx, user: User, id: string): Promise<RuleOffer> {
  const offer = await findOffer(tx, id);
  if (!offer || !mayUse(user, offer)) throw new Refusal("not_found", "You have no such suggestion.");
  return offer;
}

/** Undefined after a no. */
export async function answerOffer(
  tx: Tx,
  catalog: Catalog,
  user: User,
  id: string,
  accept: boolean,
): Promise<Saved | undefined> {
  const offer = await offerFor(tx, user, id);
  if (offer.status === "withdrawn") throw new Refusal("conflict", "I have taken that suggestion back.");
  if (!(await closeOffer(tx, id, accept ? "accepted" : "declined")))
    throw new Refusal("conflict", "You have already answered that suggestion.");
  return accept ? KINDS[offer.kind]?.accept(tx, catalog, user, offer) : undefined;
}
