import type { Page } from "../../store/queries.js";
import { listOpenOffers } from "../../store/rules/rule-offers.js";
import type { Context } from "../context.js";
import type { Block, Card } from "../messages/card.js";
import type { Caller } from "../people/access.js";
import { ruleBlocks, wordsBlocks } from "./cards/rules.js";
import { offerCard } from "./offers/index.js";
import { rulesMatching } from "./search.js";

const RULES_SHOWN = 25;
const OFFERS_SHOWN = 10;

export function viewRules(
  { store, catalog }: Context,
  caller: Caller,
  { q, cursor }: { q: string; cursor: string },
): Promise<Page<Block>> {
  return store.tx(async (tx) => {
    const found = await rulesMatching(tx, catalog, caller, { q, limit: RULES_SHOWN, cursor: cursor || undefined });
    const view = { view: "rules", ...(cursor && { cursor }) };
    return { ...found, items: await ruleBlocks(tx, caller.user, found.items, view) };
  });
}

/** The newest suggestions that wait for an answer. */
export function viewOffers({ store, catalog }: Context, { user }: Caller): Promise<Page<Card>> {
  return store.tx(async (tx) => {
    const open = await listOpenOffers(tx, user.id, { limit: OFFERS_SHOWN });
    const cards: (Card | undefined)[] = [];
    for (const { id } of open.items) cards.push(await offerCard(tx, catalog, id));
    return { ...open, items: cards.filter((card) => card !== undefined) };
  });
}

export function viewWords({ store }: Context, { user }: Caller): Promise<Block[]> {
  return store.read((tx) => wordsBlocks(tx, user));
}
