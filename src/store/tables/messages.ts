import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { JsonObject } from "../../common/json.js";
import type { Address } from "../../workflow/runs/notices.js";

import { createdAt, flag, id, json, ownerId, workspaceId } from "./columns.js";

export const outbox = sqliteTable(
  "outbox",
  {
    id,
    /** Makes sending idempotent. */
    key: text("key").unique(),
    workspaceId,
    ownerId,
    target: text("target").$type<Address["target"]>().notNull(),
    channel: text("channel"),
    thread: text("thread"),
    /** What it shows. When that changes, every message on the subject is sent again as an edit. */
    subject: text("subject"),
    /** Encrypted, since it may quote incoming content. */
    notice: text("notice").notNull(),
    revision: integer("revision").notNull(),
    /** Slack's channel and timestamp, once it is posted. */
    postedChannel: text("posted_channel"),
    postedTs: text("posted_ts"),
    /** A post was begun and never confirmed, so it may already be there. */
    doubtful: integer("doubtful", flag).notNull(),
    /** The revision that was last shown in a terminal or API conversation. */
    seenRevision: integer("seen_revision").notNull(),
    attempts: integer("attempts").notNull(),
    dueAt: integer("due_at"),
    /** The queue that it stands in, and its place there. The one at the front has an empty ticket. */
    lane: text("lane"),
    ticket: text("ticket"),
    /** Shared by the like messages to one person, which are folded when they come in a flood. */
    series: text("series"),
    /** The message that shows this one in its stead. */
    foldedInto: text("folded_into"),
    /** The run whose one message to its owner this is. The rest of what the run has for them is folded into it. */
    reportOf: text("report_of"),
    /** The timestamps of a long card's further messages. */
    laterParts: json("later_parts").$type<string[]>(),
    /** How many layouts Slack has refused. */
    layout: integer("layout").notNull().default(0),
    createdAt,
  },
  (table) => [
    index("outbox_due").on(table.dueAt).where(sql`due_at is not null`),
    index("outbox_posted").on(table.postedChannel, table.postedTs),
    index("outbox_lane").on(table.lane, table.ticket).where(sql`lane is not null`),
    index("outbox_series").on(table.series, table.id).where(sql`series is not null`),
    index("outbox_folded").on(table.foldedInto, table.id).where(sql`folded_into is not null`),
    index("outbox_report").on(table.reportOf).where(sql`report_of is not null`),
    index("outbox_subject").on(table.subject),
    index("outbox_owner").on(table.ownerId, table.id),
  ],
);

export const conversations = sqliteTable(
  "conversations",
  {
    id,
    workspaceId,
    ownerId,
    state: json("state").$type<JsonObject>().notNull(),
    updatedAt: integer("updated_at").notNull(),
  },
  (table) => [index("conversations_age").on(table.updatedAt)],
);
