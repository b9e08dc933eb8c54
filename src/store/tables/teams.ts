import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

import { createdAt, flag, id, ownerId, workspaceId } from "./columns.js";

export type Role = "owner" | "member";

/** Who is in each shared workspace. A personal workspace has no rows here. */
export const members = sqliteTable(
  "members",
  {
    workspaceId,
    userId: text("user_id").notNull(),
    role: text("role").$type<Role>().notNull(),
    /** This is the workspace that they are looking at in chat. */
    viewing: integer("viewing", flag).notNull(),
    createdAt,
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.userId] }), index("members_user").on(table.userId)],
);

export const apiTokens = sqliteTable(
  "api_tokens",
  {
    id,
    ownerId,
    name: text("name").notNull(),
    hash: text("hash").notNull().unique(),
    createdAt,
    lastUsedAt: integer("last_used_at"),
    forAssistant: integer("for_assistant", flag).notNull().default(false),
  },
  (table) => [index("api_tokens_owner").on(table.ownerId)],
);

/** An entry's owner is the person who acted. */
export const auditLog = sqliteTable(
  "audit_log",
  {
    id,
    workspaceId,
    ownerId,
    kind: text("kind").notNull(),
    what: text("what").notNull(),
    createdAt,
  },
  (table) => [index("audit_workspace").on(table.workspaceId, table.id), index("audit_age").on(table.createdAt)],
);
