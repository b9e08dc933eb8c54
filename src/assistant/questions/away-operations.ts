import { z } from "zod";
import { Refusal } from "../../common/errors.js";
import { instantOrNull, instantSchema } from "../../common/instant.js";
import { readMoment, toInstant } from "../../common/wall-clock.js";
import { quote } from "../../common/words.js";
import { MORNING } from "../../engine/questions/reminder-days.js";
import { getUser } from "../../store/people/users.js";
import { noInput, operation, presentedOperation } from "../operation.js";
import { anyone } from "../people/who.js";
import { awayEnd, comeBack, goAway } from "./away.js";

const awaySchema = z.object({ away_until: instantSchema.nullable() });

function endOf(until: string, now: number, timezone: string): number {
  const day = readMoment(until, "UTC");
  if (Number.isNaN(day))
    return awayEnd(/^(for|through|until) /i.test(until) ? until : `until ${until}`, now, timezone) ?? Number.NaN;
  return until.includes("T") ? readMoment(until, timezone) : toInstant(day + MORNING, timezone);
}

export const showAway = operation({
  name: "show_away",
  summary: "Shows until when you are away.",
  input: noInput,
  result: awaySchema,
  who: anyone,
  run: async ({ caller }) => ({ away_until: instantOrNull(caller.user.awayUntil) }),
});

export const setAway = operation({
  name: "set_away",
  summary: "Holds your reminders and the expiry of your questions.",
  input: z.object({
    until: z
      .string()
      .trim()
      .max(100)
      .describe("An ISO date or time, or words such as “Monday”. A day ends at 9:00 in your time zone."),
  }),
  result: awaySchema,
  who: anyone,
  async run({ context, caller: { user }, input }) {
    const until = endOf(input.until, context.now(), user.timezone);
    if (Number.isNaN(until))
      throw new Refusal("invalid", `I can't tell when ${quote(input.until)} is. Write a day such as 2027-01-12.`);
    await goAway(context, user, until);
    return { away_until: instantOrNull(until) };
  },
});

export const endAway = presentedOperation({
  name: "end_away",
  summary: "Ends your time away, and sends the catch-up card.",
  input: noInput,
  result: awaySchema,
  who: anyone,
  act: async ({ context, caller }) => comeBack(context, await context.store.tx((tx) => getUser(tx, caller.user.id))),
  present: () => ({ away_until: null }),
});
