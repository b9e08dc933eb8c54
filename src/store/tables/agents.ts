import { integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { LibraryKind } from "../../workflow/format/library.js";

import { json, workspaceId } from "./columns.js";

/** A workspace's skills and agents. */
export const library = sqliteTable(
  "library",
  {
    workspaceId,
    kind: text("kind").$type<LibraryKind>().notNull(),
    name: text("name").notNull(),
    content: json("content").notNull(),
    /** Who added it, unless it was imported. */
    ownerId: text("owner_id"),
    updatedAt: integer("updated_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.kind, table.name] })],
);

export const tokenUse = sqliteTable(
  "token_use",
  {
    workspaceId,
    /** Whole days since 1970, in UTC. */
    day: integer("day").notNull(),
    tokens: integer("tokens").notNull(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.day] })],
);
