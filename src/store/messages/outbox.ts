import { and, desc, eq, gt, inArray, isNotNull, isNull, lte, type Placeholder, type SQL, sql } from "drizzle-orm";
import type { Address, Notice } from "../../workflow/runs/notices.js";
import { prepared, type Tables, type Tx } from "../store.js";
import type { Vault } from "../vault.js";

const MAX_DRAFTS_TOUCHED = 10;

export type Message = Tables["outbox"]["$inferSelect"];

export interface Outgoing {
  notice: Notice;
  /** The owner, unless given. */
  to?: Address | null | undefined;
  /** Sending the same key again edits the first message. */
  key?: string;
  /** The id of the thing that it shows, for `touch`. */
  subject?: string;
  /** The run whose message this is. */
  reportOf?: string;
  /** The message that shows it. */
  partOf?: string;
}

function revised(outbox: Tables["outbox"], now: number | Placeholder): { revision: SQL; dueAt: SQL } {
  // A later due time is a lease or a rate limit, and stands.
  return { revision: sql`${outbox.revision} + 1`, dueAt: sql`coalesce(${outbox.dueAt}, ${now})` };
}

const FLOODS: Notice["kind"][] = ["text", "questions", "digest", "run_result"];

/** Only what workflows send to one person can be folded, and a quiet workflow's words never with a busy one's. */
export function seriesOf(ownerId: string, to: Address, notice: Notice): string | null {
  const isToPerson = to.target === "slack" && !to.thread && /^[UW][A-Z\d]+$/.test(to.channel);
  if (!FLOODS.includes(notice.kind) || !(isToPerson || to.target === "owner")) return null;
  return [ownerId, isToPerson ? to.channel : "", notice.kind === "text" ? notice.workflowId : notice.kind].join("/");
}

export async function send(tx: Tx, from: Pick<Message, "workspaceId" | "ownerId">, outgoing: Outgoing): Promise<void> {
  const { outbox } = tx.tables;
  const { notice, key, subject, reportOf, partOf } = outgoing;
  const to = outgoing.to ?? { target: "owner" };
  await tx.db
    .insert(outbox)
    .values({
      id: tx.newId(),
      workspaceId: from.workspaceId,
      ownerId: from.ownerId,
      ...to,
      series: partOf ? null : seriesOf(from.ownerId, to, notice),
      reportOf,
      foldedInto: partOf,
      key,
      subject,
      notice: tx.vault.seal(notice),
      revision: 1,
      seenRevision: 0,
      doubtful: false,
      attempts: 0,
      dueAt: partOf ? null : tx.now,
      createdAt: tx.now,
    })
    .onConflictDoUpdate({ target: outbox.key, set: revised(outbox, tx.now) });
  tx.announce("outbox");
}

const copiesOf = prepared(({ db, tables: { copies } }) =>
  db
    .select({ key: copies.messageKey })
    .from(copies)
    .where(eq(copies.subject, sql.placeholder("subject"))),
);

const reviseSubject = prepared(({ db, tables: { outbox } }) =>
  db
    .update(outbox)
    .set(revised(outbox, sql.placeholder("now")))
    .where(eq(outbox.subject, sql.placeholder("subject"))),
);

/** Marks every message about something as out of date. */
export async function touch(tx: Tx, subject: string): Promise<void> {
  const { outbox } = tx.tables;
  await reviseSubject(tx, { subject, now: tx.now });
  const keys = (await copiesOf(tx, { subject })).map(({ key }) => key);
  if (keys.length > 0) await tx.db.update(outbox).set(revised(outbox, tx.now)).where(inArray(outbox.key, keys));
  tx.announce("outbox");
}

/** From now on, touching any of these subjects also refreshes the message with this key. */
export async function alsoShows(tx: Tx, messageKey: string, subjects: string[]): Promise<void> {
  const rows = [...new Set(subjects)].map((subject) => ({ subject, messageKey }));
  if (rows.length > 0) await tx.db.insert(tx.tables.copies).values(rows).onConflictDoNothing();
}

export async function replaceNotices(tx: Tx, subject: string, notice: Notice): Promise<void> {
  const { outbox } = tx.tables;
  await tx.db
    .update(outbox)
    .set({ notice: tx.vault.seal(notice) })
    .where(eq(outbox.subject, subject));
  await touch(tx, subject);
}

export async function noticeAbout(tx: Tx, subject: string): Promise<Notice | undefined> {
  const { outbox } = tx.tables;
  const [message] = await tx.db.select().from(outbox).where(eq(outbox.subject, subject)).limit(1);
  return message && noticeOf(tx.vault, message);
}

export async function postedAt(tx: Tx, channel: string, ts: string): Promise<Message | undefined> {
  const { outbox } = tx.tables;
  const [message] = await tx.db
    .select()
    .from(outbox)
    .where(and(eq(outbox.postedChannel, channel), eq(outbox.postedTs, ts)));
  return message;
}

export function noticeOf(vault: Vault, message: Message): Notice {
  return vault.open<Notice>(message.notice);
}

const due = prepared(({ db, tables: { outbox }, skipLocked }) =>
  skipLocked(
    db
      .select()
      .from(outbox)
      .where(lte(outbox.dueAt, sql.placeholder("now")))
      .orderBy(outbox.dueAt, outbox.id)
      .limit(sql.placeholder("limit")),
  ),
);

export async function dueMessages(tx: Tx, limit: number): Promise<Message[]> {
  return due(tx, { now: tx.now, limit });
}

/** Applies only if the due time is still the one that was read, so the due time doubles as a lease. */
export async function moveMessage(tx: Tx, message: Message, changes: Partial<Message>): Promise<Message | undefined> {
  const { outbox } = tx.tables;
  const [moved] = await tx.db
    .update(outbox)
    .set(changes)
    .where(and(eq(outbox.id, message.id), eq(outbox.dueAt, message.dueAt ?? -1)))
    .returning();
  return moved;
}

export interface LocalInbox {
  ownerId: string;
  /** The targets that Slack does not serve for this person. */
  targets: Address["target"][];
}

function inInbox({ tables: { outbox } }: Tx, { ownerId, targets }: LocalInbox): ReturnType<typeof and> {
  return and(eq(outbox.ownerId, ownerId), inArray(outbox.target, targets), isNull(outbox.postedTs));
}

/** The messages that a terminal or API conversation has not shown as they now stand, oldest first. */
export async function takeUnseen(tx: Tx, inbox: LocalInbox, limit: number): Promise<Message[]> {
  const { outbox } = tx.tables;
  const unseen = await tx.db
    .select()
    .from(outbox)
    .where(and(inInbox(tx, inbox), gt(outbox.revision, outbox.seenRevision)))
    .orderBy(outbox.id)
    .limit(limit);
  const ids = unseen.map(({ id }) => id);
  if (ids.length > 0) await tx.db.update(outbox).set({ seenRevision: outbox.revision }).where(inArray(outbox.id, ids));
  return unseen;
}

/** Newest first. */
export async function listLocal(tx: Tx, inbox: LocalInbox, limit: number): Promise<Message[]> {
  const { outbox } = tx.tables;
  return tx.db.select().from(outbox).where(inInbox(tx, inbox)).orderBy(desc(outbox.id)).limit(limit);
}

/** A draft's card says what is still to be connected, so it is out of date once something has been. */
export async function touchDrafts(tx: Tx, ownerId: string): Promise<void> {
  const { workflows } = tx.tables;
  const drafts = await tx.db
    .select({ id: workflows.id })
    .from(workflows)
    .where(and(eq(workflows.ownerId, ownerId), isNotNull(workflows.draftVersion), isNull(workflows.deletedAt)))
    .orderBy(desc(workflows.id))
    .limit(MAX_DRAFTS_TOUCHED);
  for (const { id } of drafts) await touch(tx, id);
}
