import { DAY } from "../../common/duration.js";
import { Refusal } from "../../common/errors.js";
import { toInstant, toWall } from "../../common/wall-clock.js";
import { MORNING } from "../../engine/questions/reminder-days.js";
import { asReader, recheckFor, remindLater, sendWaiting } from "../../engine/questions/reminding.js";
import type { User } from "../../store/people/users.js";
import { dropReminder } from "../../store/questions/reminders.js";
import { dueBack, holdExpiries, openFor, releaseExpiries, setAwayUntil } from "../../store/questions/waiting.js";
import type { Context } from "../context.js";
import { pauseEnd } from "../conversation/periods.js";

const MAX_AWAY_DAYS = 366;
const MAX_CAUGHT_UP = 10;

/** A day with no hour ends in that day's morning, so that the catch-up card does not come at midnight. */
export function awayEnd(when: string, now: number, timezone: string): number | undefined {
  const end = pauseEnd(when, { now, timezone });
  if (end === undefined) return undefined;
  const wall = toWall(end, timezone);
  return wall % DAY === 0 ? toInstant(wall + MORNING, timezone) : end;
}

export async function goAway({ store }: Context, user: User, until: number): Promise<void> {
  await store.tx(async (tx) => {
    if (!(until > tx.now && until <= tx.now + (MAX_AWAY_DAYS + 1) * DAY))
      throw new Refusal("invalid", "Nothing changed. Time away has to end in the future, and within a year.");
    await setAwayUntil(tx, user, until);
    await holdExpiries(tx);
  });
}

/** Ends a person's time away with one catch-up card. False when they were not away. */
export async function comeBack(context: Context, user: User): Promise<boolean> {
  if (user.awayUntil === null) return false;
  await recheckFor(context, user);
  return context.store.tx(async (tx) => {
    if (!(await setAwayUntil(tx, user, null))) return false;
    await releaseExpiries(tx, user);
    await sendWaiting(tx, asReader(user), "return", await openFor(tx, user, MAX_CAUGHT_UP), `return/${tx.newId()}`);
    // The catch-up card is today's reminder.
    await dropReminder(tx, user.slackId ?? user.id);
    await remindLater(tx, user);
    return true;
  });
}

/** Returns whether anyone's time away had run out. */
export async function welcomeBackDue(context: Context): Promise<boolean> {
  const [user] = await context.store.tx((tx) => dueBack(tx, 1));
  return user !== undefined && comeBack(context, user);
}
