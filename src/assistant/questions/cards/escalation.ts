import { describeDuration } from "../../../common/duration.js";
import { listOf } from "../../../common/words.js";
import { membersOf, nextOpenPlace } from "../../../store/questions/gate-groups.js";
import { awaitsEscalation } from "../../../store/questions/waiting.js";
import type { Tx } from "../../../store/store.js";
import { unpackRoute } from "../../../workflow/asking/audience.js";
import type { Card } from "../../messages/card.js";

/** Says under the heading of a card with open questions who else will be asked, or has been. */
export async function withEscalation(tx: Tx, batch: string, card: Card | undefined): Promise<Card | undefined> {
  const [first] = await membersOf(tx, { batch, place: 0 }, 1);
  const { escalation } = unpackRoute(first?.route ?? "");
  if (!card || !escalation || (await nextOpenPlace(tx, batch)) === undefined) return card;
  const [people, time] = [listOf(escalation.to.map(({ label }) => label)), describeDuration(escalation.afterMs)];
  const line = (await awaitsEscalation(tx, batch))
    ? `With no answer after ${time}, I'll also ask ${people}.`
    : `There was no answer after ${time}, so ${people} can now answer too.`;
  const blocks = card.blocks.map((block, index) => (index === 0 ? { ...block, lines: [...block.lines, line] } : block));
  return { ...card, blocks };
}
