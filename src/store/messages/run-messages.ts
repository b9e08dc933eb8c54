import { and, desc, eq, gt, isNotNull } from "drizzle-orm";
import { DAY, HOUR } from "../../common/duration.js";
import { firstIdAt } from "../ids.js";
import type { Tx } from "../store.js";
import { listFolded } from "./folds.js";
import { alsoShows, type Message, noticeOf, type Outgoing, send, touch } from "./outbox.js";

/** An edit makes no sound, so what a run has to say later than this is a new message. */
const GATHERS_MS = HOUR;
/** More would not fit beside a page of questions. */
const MAX_PARTS = 6;

type Sender = Pick<Message, "workspaceId" | "ownerId">;

/** What a run's message shows besides its own notice. */
export async function partsOf(tx: Tx, message: Message): Promise<Message[]> {
  return message.reportOf === null ? [] : listFolded(tx, message.id, MAX_PARTS, 0);
}

export async function messageOfRun(tx: Tx, runId: string): Promise<Message | undefined> {
  const { outbox } = tx.tables;
  const [message] = await tx.db
    .select()
    .from(outbox)
    .where(and(eq(outbox.reportOf, runId), eq(outbox.target, "owner"), gt(outbox.createdAt, tx.now - GATHERS_MS)))
    .orderBy(desc(outbox.id))
    .limit(1);
  return message;
}

async function hasRoom(tx: Tx, host: Message, { notice }: Outgoing): Promise<boolean> {
  const parts = await partsOf(tx, host);
  if (parts.length === MAX_PARTS) return false;
  // A failure has to be heard.
  if (notice.kind === "failures") return host.postedTs === null && !host.doubtful && host.foldedInto === null;
  // A number typed in the thread must mean one question.
  return notice.kind !== "questions" || [host, ...parts].every((one) => noticeOf(tx.vault, one).kind !== "questions");
}

async function join(tx: Tx, from: Sender, host: Message | undefined, outgoing: Outgoing): Promise<boolean> {
  if (!host?.key || host.key === outgoing.key || !(await hasRoom(tx, host, outgoing))) return false;
  await send(tx, from, { ...outgoing, partOf: host.id });
  // A message that shows open questions is kept for as long as they are.
  await alsoShows(tx, host.key, [host.id, ...(outgoing.notice.kind === "questions" ? [outgoing.notice.batch] : [])]);
  await touch(tx, host.id);
  return true;
}

/** What a run has for its owner is one message. What is for anywhere else goes as it is. */
export async function sendForRun(tx: Tx, run: Sender & { id: string }, outgoing: Outgoing): Promise<void> {
  if (outgoing.to && outgoing.to.target !== "owner") return send(tx, run, outgoing);
  if (await join(tx, run, await messageOfRun(tx, run.id), outgoing)) return;
  await send(tx, run, { key: tx.newId(), ...outgoing, reportOf: run.id });
}

/** For what follows from an answer: it joins the owner's latest message from a run, if that is under a day old. */
export async function sendAfterRun(tx: Tx, from: Sender, outgoing: Outgoing): Promise<void> {
  const { outbox } = tx.tables;
  const isRecent = and(eq(outbox.ownerId, from.ownerId), gt(outbox.id, firstIdAt(tx.now - DAY)));
  const [latest] = await tx.db
    .select()
    .from(outbox)
    .where(and(isRecent, isNotNull(outbox.reportOf), eq(outbox.target, "owner")))
    .orderBy(desc(outbox.id))
    .limit(1);
  if (!(await join(tx, from, latest, outgoing))) await send(tx, from, outgoing);
}

/** When a run's message cannot go to Slack, its parts follow it. */
export async function moveParts(tx: Tx, message: Message, target: Message["target"]): Promise<void> {
  const { outbox } = tx.tables;
  if (message.reportOf !== null)
    await tx.db.update(outbox).set({ target, foldedInto: null }).where(eq(outbox.foldedInto, message.id));
}
