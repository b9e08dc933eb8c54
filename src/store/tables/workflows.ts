import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";
import type { Match } from "../../workflow/catalog/action.js";
import type { WorkflowIssue, WorkflowStatus } from "../../workflow/runs/run.js";
import type { Guarded } from "../vault.js";

import { createdAt, definition, delivery, id, json, ownerId, workflowId, workspaceId } from "./columns.js";

export const workflows = sqliteTable(
  "workflows",
  {
    id,
    workspaceId,
    ownerId,
    /** The `workflow_id` of its definition. */
    slug: text("slug").notNull(),
    name: text("name").notNull(),
    status: text("status").$type<WorkflowStatus>().notNull(),
    liveVersion: integer("live_version"),
    draftVersion: integer("draft_version"),
    lastVersion: integer("last_version").notNull(),
    nextRunAt: integer("next_run_at"),
    /** When a pause ends by itself. */
    resumeAt: integer("resume_at"),
    issue: json("issue").$type<WorkflowIssue>(),
    /** While it has an issue, when Errand next looks whether the cause has gone. */
    recheckAt: integer("recheck_at").notNull().default(0),
    webhookTokenHash: text("webhook_token_hash"),
    createdAt,
    deletedAt: integer("deleted_at"),
    /** Once it is deleted: whether its content is to go now, or has gone. Otherwise that waits for its runs to age. */
    erasure: text("erasure").$type<"due" | "done">(),
  },
  (table) => [
    uniqueIndex("workflows_slug").on(table.workspaceId, table.slug).where(sql`deleted_at is null`),
    index("workflows_workspace").on(table.workspaceId, table.id),
    index("workflows_status").on(table.workspaceId, table.status, table.deletedAt),
    index("workflows_erasure").on(table.erasure, table.deletedAt).where(sql`deleted_at is not null`),
    index("workflows_resuming").on(table.resumeAt).where(sql`resume_at is not null`),
    index("workflows_stopped").on(table.recheckAt).where(sql`issue is not null`),
    index("workflows_due").on(table.nextRunAt).where(sql`next_run_at is not null`),
  ],
);

/** What the names in a definition stood for, and which accounts it used, when it was turned on. */
export interface Bindings {
  accounts: Record<string, string>;
  /** The definition's `accounts` that these were chosen for, under the key that is stored. */
  wishes?: Record<string, string> | undefined;
  matches: Record<string, Match>;
}

export const versions = sqliteTable(
  "versions",
  {
    workflowId,
    number: integer("number").notNull(),
    workspaceId,
    ownerId,
    definition: definition("definition").notNull(),
    bindings: json("bindings").$type<Bindings>(),
    createdAt,
  },
  (table) => [primaryKey({ columns: [table.workflowId, table.number] })],
);

/** What a workflow keeps between runs: cursors, and the results of once-per-item actions. */
export const memos = sqliteTable(
  "memos",
  {
    workflowId,
    name: text("name").notNull(),
    value: json("value").$type<Guarded>().notNull(),
    savedAt: integer("saved_at").notNull(),
    delivery,
  },
  (table) => [
    primaryKey({ columns: [table.workflowId, table.name] }),
    index("memos_own").on(table.savedAt).where(sql`substr(name, 1, 4) = 'own/'`),
    index("memos_delivery").on(table.delivery).where(sql`delivery is not null`),
  ],
);

/** MCP servers, which admins install for everyone. */
export const toolServers = sqliteTable("tool_servers", {
  name: text("name").primaryKey(),
  ownerId,
  /** Encrypted, since it may hold credentials. */
  settings: text("settings").notNull(),
  createdAt,
});
