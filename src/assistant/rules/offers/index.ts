import { Refusal } from "../../../common/errors.js";
import type { JsonObject } from "../../../common/json.js";
import type { User } from "../../../store/people/users.js";
import { closeOffer, evidenceOf, findOffer, type RuleOffer } from "../../../store/rules/rule-offers.js";
import { lockRules } from "../../../store/rules/rules.js";
import type { Tx } from "../../../store/store.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import type { Card } from "../../messages/card.js";
import { mayUse } from "../../people/access.js";
import type { Saved } from "../rules.js";
import { domainOffer } from "./domain.js";
import { habitOffer } from "./habit.js";
import type { OfferKind } from "./kind.js";
import { likenessOffer } from "./likeness.js";

const KINDS: Record<RuleOffer["kind"], OfferKind> = {
  domain: domainOffer,
  likeness: likenessOffer,
  habit: habitOffer,
};

export async function offerCard(tx: Tx, catalog: Catalog, id: string): Promise<Card | undefined> {
  const offer = await findOffer(tx, id);
  return offer && KINDS[offer.kind].card(tx, catalog, offer);
}

export async function offerFor(tx: Tx, user: User, id: string): Promise<RuleOffer> {
  const offer = await findOffer(tx, id);
  if (!offer || !mayUse(user, offer)) throw new Refusal("not_found", "You have no such suggestion.");
  return offer;
}

export function shownEvidence(tx: Tx, offer: RuleOffer): JsonObject | null {
  const evidence = evidenceOf(tx, offer);
  return evidence ? (KINDS[offer.kind].shown?.(evidence) ?? evidence) : null;
}

/** Undefined after a no. */
export async function answerOffer(
  tx: Tx,
  catalog: Catalog,
  user: User,
  { id, accept, habit }: { id: string; accept: boolean; habit?: number | undefined },
): Promise<Saved | undefined> {
  await lockRules(tx, (await offerFor(tx, user, id)).workspaceId);
  const offer = await offerFor(tx, user, id);
  const kind = KINDS[offer.kind];
  if (offer.status === "withdrawn") throw new Refusal("conflict", "I have taken that suggestion back.");
  if (offer.status !== "open") throw new Refusal("conflict", "You have already answered that suggestion.");
  if (habit !== undefined) {
    if (!accept || !kind.acceptPart)
      throw new Refusal("invalid", "“habit” is only for accepting one of several habits.");
    return kind.acceptPart(tx, catalog, user, offer, habit);
  }
  await closeOffer(tx, id, accept ? "accepted" : "declined");
  if (accept) return kind.accept(tx, catalog, user, offer);
  await kind.decline?.(tx, offer);
  return undefined;
}
