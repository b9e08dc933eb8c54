import { DAY, HOUR, MINUTE } from "../../common/duration.js";
import { toInstant, toWall } from "../../common/wall-clock.js";
import { dayOf } from "../../schedule/calendar.js";
import { alsoShows, send } from "../../store/messages/outbox.js";
import { messageOfRun, sendForRun } from "../../store/messages/run-messages.js";
import { findSlackUser, findUser, getUser, type User } from "../../store/people/users.js";
import type { Gate } from "../../store/questions/gates.js";
import { dropReminder, planReminder, type Reminder, takeDueReminder } from "../../store/questions/reminders.js";
import { type Asked, apartFrom, askedBy, countFor, openFor } from "../../store/questions/waiting.js";
import type { Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import type { Address } from "../../workflow/runs/notices.js";
import type { Runtime } from "../runtime.js";
import { recheck } from "./recheck.js";
import { MIN_AGE_MS, MORNING, noteReminded, scheduledAskers, wasRemindedToday } from "./reminder-days.js";

const EVENING = 18 * HOUR;
const LEASE_MS = 10 * MINUTE;
const MAX_SHOWN = 10;
const MAX_CHECKED = 100;
const SLACK_ID = /^[UW][A-Z\d]+$/;

type Reader = Asked &
  Pick<User, "timezone" | "awayUntil"> & { from: Pick<Reminder, "ownerId" | "workspaceId">; to: Address };

/** The first 9:00 on a person's clock that is not before `earliest`. */
function morningFrom(earliest: number, timezone: string): number {
  return toInstant(Math.ceil((toWall(earliest, timezone) - MORNING) / DAY) * DAY + MORNING, timezone);
}

export function asReader(user: User): Reader {
  return { ...user, from: { ownerId: user.id, workspaceId: user.workspaceId }, to: { target: "owner" } };
}

async function readerOf(tx: Tx, { person, ownerId, workspaceId }: Omit<Reminder, "dueAt">): Promise<Reader> {
  const user = (await findSlackUser(tx, person)) ?? (await findUser(tx, person));
  if (user) return asReader(user);
  const { timezone } = await getUser(tx, ownerId);
  const to: Address = { target: "slack", channel: person };
  return { id: person, slackId: person, email: null, timezone, awayUntil: null, from: { ownerId, workspaceId }, to };
}

/** Makes sure that an owner and their approvers are reminded once a question asked now is old enough. */
export async function remindLater(tx: Tx, owner: User, approvers: string[] = []): Promise<void> {
  const people = new Set([owner.slackId ?? owner.id, ...approvers.filter((name) => SLACK_ID.test(name))]);
  for (const person of [...people].sort()) {
    const reminder = { person, ownerId: owner.id, workspaceId: owner.workspaceId };
    const { timezone } = await readerOf(tx, reminder);
    await planReminder(tx, { ...reminder, dueAt: morningFrom(tx.now + MIN_AGE_MS, timezone) });
  }
}

/** One message with the oldest of these questions. It follows their cards, so it shows how each is settled. */
export async function sendWaiting(
  tx: Tx,
  reader: Reader,
  occasion: "reminder" | "return",
  open: Gate[],
  key: string,
): Promise<void> {
  const shown = open.slice(0, MAX_SHOWN);
  const others = (await countFor(tx, reader, "pending")) - shown.length;
  const notice = { kind: "waiting", occasion, gates: shown.map(({ id }) => id), others } as const;
  await send(tx, reader.from, { notice, key, to: reader.to });
  await alsoShows(
    tx,
    key,
    shown.flatMap(({ batch }) => batch ?? []),
  );
}

export function isDaytime(now: number, timezone: string): boolean {
  const time = toWall(now, timezone) % DAY;
  return time >= MORNING && time < EVENING;
}

/** Downtime or a change of time zone can make a reminder due at night. It then waits for the morning. */
function mayDisturb({ timezone, awayUntil }: Reader, now: number): boolean {
  return awayUntil === null && isDaytime(now, timezone);
}

async function remind(tx: Tx, reminder: Reminder): Promise<void> {
  await dropReminder(tx, reminder.person);
  const reader = await readerOf(tx, reminder);
  // The next question, or their return, plans it again.
  if ((await openFor(tx, reader, 1)).length === 0 || reader.awayUntil !== null) return;
  await planReminder(tx, { ...reminder, dueAt: morningFrom(tx.now + 1, reader.timezone) });
  if (!mayDisturb(reader, tx.now)) return;
  const { resting, early } = await scheduledAskers(tx, reader);
  const open = await openFor(tx, reader, MAX_SHOWN, apartFrom(tx, resting));
  const old = open.filter(({ createdAt }) => createdAt <= tx.now - MIN_AGE_MS);
  if (old.length === 0) return;
  for (const workflowId of early) await noteReminded(tx, workflowId);
  const key = `reminder/${reader.slackId ?? reader.id}/${dayOf(toWall(tx.now, reader.timezone))}`;
  await sendWaiting(tx, reader, "reminder", old, key);
}

/** Once a day, a scheduled run adds its workflow's older questions to its message. With no message, they are it. */
export async function remindWithRun(tx: Tx, run: Run): Promise<void> {
  if (run.startKind !== "schedule") return;
  const owner = await getUser(tx, run.ownerId);
  const older = askedBy(tx, run.workflowId, tx.now - MIN_AGE_MS);
  const shown = await openFor(tx, owner, MAX_SHOWN, older);
  if (shown.length === 0 || owner.awayUntil !== null) return;
  if (await wasRemindedToday(tx, run.workflowId, owner.timezone)) return;
  const isAlone = !(await messageOfRun(tx, run.id));
  if (isAlone && toWall(tx.now, owner.timezone) % DAY < MORNING) return;
  await noteReminded(tx, run.workflowId);
  const others = (await countFor(tx, owner, "pending", older)) - shown.length;
  const [key, gates] = [`reminder/${run.id}`, shown.map(({ id }) => id)];
  await sendForRun(tx, run, {
    notice: { kind: "waiting", occasion: isAlone ? "reminder" : "run", gates, others },
    key,
  });
  await alsoShows(
    tx,
    key,
    shown.flatMap(({ batch }) => batch ?? []),
  );
}

/** Closes those of a person's oldest questions that no longer need them, before they are shown again. */
export async function recheckFor(runtime: Runtime, person: Asked): Promise<void> {
  await recheck(runtime, await runtime.store.tx((tx) => openFor(tx, person, MAX_CHECKED)));
}

/** Sends one person's daily reminder. Returns whether one was due. */
export async function remindDue(runtime: Runtime): Promise<boolean> {
  const { store, now } = runtime;
  const reminder = await store.tx((tx) => takeDueReminder(tx, LEASE_MS));
  if (!reminder) return false;
  const reader = await store.tx((tx) => readerOf(tx, reminder));
  if (mayDisturb(reader, now())) await recheckFor(runtime, reader);
  await store.tx((tx) => remind(tx, reminder));
  return true;
}
