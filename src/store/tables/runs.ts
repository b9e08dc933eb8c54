import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Address } from "../../workflow/runs/notices.js";
import type { Counts, RunStatus, StartKind } from "../../workflow/runs/run.js";
import type { Skips } from "../../workflow/runs/skips.js";
import type { Guarded } from "../vault.js";

import { createdAt, flag, id, json, ownerId, runId, workflowId, workspaceId } from "./columns.js";

export const runs = sqliteTable(
  "runs",
  {
    id,
    workspaceId,
    ownerId,
    workflowId,
    version: integer("version").notNull(),
    status: text("status").$type<RunStatus>().notNull(),
    dryRun: integer("dry_run", flag).notNull(),
    startKind: text("start_kind").$type<StartKind>().notNull(),
    startedBy: text("started_by"),
    /** Where the person who started it wants the result. */
    replyTo: json("reply_to").$type<Address>(),
    trigger: json("trigger").$type<Guarded>(),
    parentRunId: text("parent_run_id"),
    /** The first run in a chain of retries. Its id keys the chain's outside writes. */
    rootRunId: text("root_run_id"),
    /** When a worker should look next. Retry, sleep and lease expiry all use it. */
    dueAt: integer("due_at"),
    lease: text("lease"),
    passes: integer("passes").notNull(),
    /** It has waited once, so it no longer holds up the next scheduled run. */
    waited: integer("waited", flag).notNull(),
    workedMs: integer("worked_ms").notNull(),
    operations: integer("operations").notNull(),
    tokens: integer("tokens").notNull(),
    /** The size of its trigger and journal, as common/size.ts counts it. */
    bytes: integer("bytes").notNull().default(0),
    /** How many passes in a row ended with their process, and finished no step. */
    crashes: integer("crashes").notNull().default(0),
    counts: json("counts").$type<Counts>().notNull(),
    /** Failures that the run carried on past. */
    setbacks: integer("setbacks").notNull(),
    /** Why it failed or did not start, in words for its owner. */
    note: text("note"),
    /** It failed only in that a person said no. */
    rejected: integer("rejected", flag).notNull().default(false),
    skips: json("skips").$type<Skips>(),
    /** How many of its changed items were put back. It is set when those items go, and only if any were. */
    undone: json("undone").$type<{ changed: number; undone: number }>(),
    /** The message that lists its failure, named by the first run on it. */
    reportedWith: text("reported_with"),
    lastSuccessAt: integer("last_success_at"),
    createdAt,
    startedAt: integer("started_at"),
    finishedAt: integer("finished_at"),
    purgeAt: integer("purge_at"),
  },
  (table) => [
    index("runs_due").on(table.dueAt, table.workflowId).where(sql`due_at is not null`),
    index("runs_workspace").on(table.workspaceId, table.id),
    index("runs_workflow").on(table.workflowId, table.id),
    index("runs_status").on(table.workspaceId, table.status, table.id),
    index("runs_workflow_status").on(table.workflowId, table.status, table.id),
    index("runs_parent").on(table.parentRunId).where(sql`parent_run_id is not null`),
    index("runs_root").on(table.rootRunId).where(sql`root_run_id is not null`),
    index("runs_reported").on(table.reportedWith, table.id).where(sql`reported_with is not null`),
    index("runs_purge").on(table.purgeAt).where(sql`purge_at is not null`),
  ],
);

export type EntryStatus =
  "running" | "retrying" | "waiting" | "success" | "previewed" | "skipped" | "failed" | "rejected" | "expired";

export const journal = sqliteTable(
  "journal",
  {
    runId,
    path: text("path").notNull(),
    /** The path of the item that a step runs for, or of the step that an item belongs to. Empty at the top. */
    scope: text("scope").notNull(),
    kind: text("kind").$type<"step" | "item" | "answer">().notNull(),
    stepId: text("step_id").notNull(),
    /** The order of steps within the run, and of items within their step. */
    position: integer("position").notNull(),
    status: text("status").$type<EntryStatus>().notNull(),
    attempts: integer("attempts").notNull(),
    input: json("input").$type<Guarded>(),
    output: json("output").$type<Guarded>(),
    error: text("error"),
    wakeAt: integer("wake_at"),
    startedAt: integer("started_at").notNull(),
    finishedAt: integer("finished_at"),
  },
  (table) => [
    primaryKey({ columns: [table.runId, table.path] }),
    index("journal_scope").on(table.runId, table.scope, table.status, table.wakeAt),
  ],
);

export const largeValues = sqliteTable(
  "large_values",
  { runId, key: text("key").notNull(), sealed: text("sealed").notNull() },
  (table) => [primaryKey({ columns: [table.runId, table.key] })],
);

/** Calls that a run owes, or still owed when it ended, such as the end of a snooze. They outlive their workflow. */
export const leftovers = sqliteTable(
  "leftovers",
  {
    id,
    workspaceId,
    ownerId,
    workflowId,
    call: json("call").$type<Guarded>().notNull(),
    dueAt: integer("due_at").notNull(),
    createdAt,
  },
  (table) => [index("leftovers_due").on(table.dueAt)],
);
