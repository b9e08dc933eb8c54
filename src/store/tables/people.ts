import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

import { createdAt, flag, id, json, ownerId, workspaceId } from "./columns.js";

export const users = sqliteTable(
  "users",
  {
    id,
    slackId: text("slack_id").unique(),
    name: text("name").notNull(),
    email: text("email"),
    timezone: text("timezone").notNull(),
    /** Null while the zone follows their Slack profile, or has yet to be learned. */
    zoneSetBy: text("zone_set_by").$type<"browser" | "person">(),
    admin: integer("admin", flag).notNull(),
    /** Facts about them that are asked only once, such as their GitHub login, by the field of the question. */
    remembered: json("remembered").$type<Record<string, string>>(),
    /** When Slack said that their account was deactivated. */
    deactivatedAt: integer("deactivated_at"),
    /** Their personal workspace. */
    workspaceId,
    /** Their reminders, and the expiry of their questions, are held until then. */
    awayUntil: integer("away_until"),
    weeklyNote: integer("weekly_note", flag).notNull().default(true),
    /** The last week in which their note was seen to, counted from 1970 on their own clock. */
    notedWeek: integer("noted_week"),
    createdAt,
  },
  (table) => [index("users_away").on(table.awayUntil)],
);

export const workspaces = sqliteTable("workspaces", {
  id,
  name: text("name").notNull(),
  /** A shared workspace's name, without letter case or separators. */
  handle: text("handle").unique(),
  ownerId,
  archivedAt: integer("archived_at"),
  createdAt,
});

export const connections = sqliteTable(
  "connections",
  {
    ownerId,
    service: text("service").notNull(),
    account: text("account").notNull(),
    scopes: json("scopes").$type<string[]>().notNull(),
    secret: text("secret").notNull(),
    nickname: text("nickname"),
    problem: text("problem"),
    createdAt,
  },
  (table) => [primaryKey({ columns: [table.ownerId, table.service, table.account] })],
);

export const secrets = sqliteTable(
  "secrets",
  { workspaceId, name: text("name").notNull(), ownerId, value: text("value").notNull(), createdAt },
  (table) => [primaryKey({ columns: [table.workspaceId, table.name] })],
);

/** Short-lived, single-use tokens, such as a sign-in under way. Only their hash is kept. */
export const tickets = sqliteTable("tickets", {
  hash: text("hash").primaryKey(),
  ownerId,
  purpose: text("purpose").notNull(),
  /** Encrypted. */
  details: text("details").notNull(),
  expiresAt: integer("expires_at").notNull(),
});
