import { DAY } from "../../common/duration.js";
import { toInstant, toWall } from "../../common/wall-clock.js";
import { isDaytime } from "../../engine/questions/reminding.js";
import { send } from "../../store/messages/outbox.js";
import { takeOwed, zonesInUse } from "../../store/people/weekly-notes.js";
import { listOpenOffers } from "../../store/rules/rule-offers.js";
import type { Context } from "../context.js";
import { weeklyCard } from "./card.js";

const WEEK = 7 * DAY;
/** 1970 began on a Thursday. */
const FIRST_MONDAY = 4 * DAY;
const WORKING_DAYS = 5 * DAY;

/** Sends one person last week's note: on Monday at 9:00, or the first working hour after. Returns whether one was due. */
export function sendWeeklyNoteDue({ store, catalog }: Context): Promise<boolean> {
  return store.tx(async (tx) => {
    for (const timezone of await zonesInUse(tx)) {
      const wall = toWall(tx.now, timezone);
      const week = Math.floor((wall - FIRST_MONDAY) / WEEK);
      const monday = FIRST_MONDAY + week * WEEK;
      if (wall - monday >= WORKING_DAYS || !isDaytime(tx.now, timezone)) continue;
      const user = await takeOwed(tx, timezone, week);
      if (!user) continue;
      const period = { from: toInstant(monday - WEEK, timezone), to: toInstant(monday, timezone) };
      const [offer] = (await listOpenOffers(tx, user.id, { limit: 1 })).items;
      const notice = { kind: "weekly", ...period, ...(offer && { offerId: offer.id }) } as const;
      const outgoing = { notice, key: `weekly/${user.id}/${week}`, ...(offer && { subject: offer.id }) };
      if (await weeklyCard(tx, catalog, user, notice))
        await send(tx, { ownerId: user.id, workspaceId: user.workspaceId }, outgoing);
      return true;
    }
    return false;
  });
}
