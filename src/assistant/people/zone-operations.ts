import { z } from "zod";
import { isTimezone } from "../../schedule/problems.js";
import { type User, updateUser } from "../../store/people/users.js";
import type { Context } from "../context.js";
import { operation } from "../operation.js";
import { anyone } from "./who.js";
import { zoneMeant } from "./zone-names.js";

async function zoneInSlack({ directory }: Context, { slackId }: User): Promise<string | undefined> {
  // If Slack can't be asked now, their next message brings it.
  const member = slackId ? await directory?.member(slackId, { fresh: true }).catch(() => undefined) : undefined;
  return member?.timezone && isTimezone(member.timezone) ? member.timezone : undefined;
}

export const setTimezone = operation({
  name: "set_timezone",
  summary: "Sets the zone that your times are shown and read in. Schedules keep the zone that they have.",
  input: z.object({
    timezone: z.string().nullable().describe("Such as Europe/Amsterdam. Null follows your Slack profile again."),
  }),
  result: z.object({ timezone: z.string() }),
  who: anyone,
  async run({ context, caller: { user }, input: { timezone: written } }) {
    const changes =
      written === null
        ? { timezone: (await zoneInSlack(context, user)) ?? user.timezone, zoneSetBy: null }
        : { timezone: zoneMeant(written, user.timezone), zoneSetBy: "person" as const };
    await context.store.tx((tx) => updateUser(tx, user, changes));
    return { timezone: changes.timezone };
  },
});
