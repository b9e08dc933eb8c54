import { listOpenOffers } from "../../store/rules/rule-offers.js";
import type { Context } from "../context.js";
import type { Card } from "../messages/card.js";
import type { Caller } from "../people/access.js";
import { rulesCard } from "./cards/rules.js";
import { offerCard } from "./offers/index.js";

export function viewRules({ store, catalog }: Context, caller: Caller, cursor: string): Promise<Card> {
  return store.tx((tx) => rulesCard(tx, catalog, caller, cursor || undefined));
}

const OFFERS_SHOWN = 10;

/** The newest suggestions that wait for an answer. */
export function viewOffers({ store, catalog }: Context, { user }: Caller): Promise<Card[]> {
  return store.tx(async (tx) => {
    const cards: (Card | undefined)[] = [];
    for (const { id } of (await listOpenOffers(tx, user.id, { limit: OFFERS_SHOWN })).items)
      cards.push(await offerCard(tx, catalog, id));
    return cards.filter((card) => card !== undefined);
  });
}
