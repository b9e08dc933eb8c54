import { sql } from "drizzle-orm";
import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { JsonObject } from "../../common/json.js";
import type { Disposition } from "../../workflow/runs/run.js";

import { createdAt, delivery, flag, id, json, ownerId, runId, workflowId, workspaceId } from "./columns.js";
import type { RuleSource } from "./rules.js";

/** Which revisions of which items a workflow has taken, so that none is handled or asked about twice. */
export const claims = sqliteTable(
  "claims",
  {
    workflowId,
    itemId: text("item_id").notNull(),
    revision: text("revision").notNull(),
    stepId: text("step_id").notNull(),
    runId,
    path: text("path").notNull(),
    state: text("state").$type<"open" | "handled" | "released">().notNull(),
    receivedAt: integer("received_at"),
    delivery,
  },
  (table) => [
    primaryKey({ columns: [table.workflowId, table.itemId, table.revision, table.stepId] }),
    index("claims_open").on(table.runId).where(sql`state = 'open'`),
    index("claims_delivery").on(table.delivery).where(sql`delivery is not null`),
  ],
);

/** A change that was made for an item. Its input and output are in the journal, at `path`. */
export interface ItemWrite {
  path: string;
  action: string;
  /** The link to what it made. */
  url: string | null;
  /** `lasting` means that the service has no way to take it back, `kept` that a person has changed it since, and `reversed` that they took it back by hand. */
  state: "done" | "undone" | "reversed" | "lasting" | "kept";
  keptBecause?: string;
}

/** What it takes to see whether an item's owner has taken its changes back by hand. */
export interface Watch {
  revision: string;
  receivedAt: number;
  writes: { path: string; action: string; output: JsonObject }[];
}

/** What settled an item. It is a copy, so it still explains the item once the rule is gone. */
export interface Basis {
  by: "owner" | "rule" | "signal" | "model" | "person" | "unsure";
  confidence?: number;
  rule?: { author: string; isOwn?: boolean; at: number; fromAnswer: boolean; source?: RuleSource };
}

/** What became of each item, and why. */
export const outcomes = sqliteTable(
  "outcomes",
  {
    id,
    workspaceId,
    ownerId,
    workflowId,
    runId,
    path: text("path").notNull(),
    stepId: text("step_id").notNull(),
    itemId: text("item_id").notNull(),
    dryRun: integer("dry_run", flag).notNull(),
    title: text("title").notNull(),
    /** Its title, sender, sender's name, list, category and what was done, in the form that searches compare. */
    words: text("words").notNull(),
    sender: text("sender").notNull(),
    url: text("url"),
    /** `ask` only occurs in a dry run. */
    disposition: text("disposition").$type<Disposition | "ask">().notNull(),
    /** "archived", "skipped". */
    done: text("done").notNull(),
    reason: text("reason").notNull(),
    ruleId: text("rule_id"),
    basis: json("basis").$type<Basis>().notNull(),
    writes: json("deeds").$type<ItemWrite[]>().notNull(),
    /** Null when there is nothing to take back. */
    undo: text("undo").$type<"possible" | "queued" | "done" | "kept" | "failed">(),
    undoRunId: text("undo_run_id"),
    /** The label of the option that its owner said was right. */
    correctedTo: text("corrected_to"),
    /** Why the last undo or correction failed. */
    problem: text("problem"),
    watch: json("watch").$type<Watch>(),
    /** Null once it is no longer watched. */
    lookAt: integer("look_at"),
    lookedAt: integer("looked_at"),
    /** What its owner took back by hand, and what that taught, each as a sentence. */
    noticed: json("noticed").$type<{ what: string; lesson: string }>(),
    /** The run whose digest says so. */
    toldIn: text("told_in"),
    createdAt,
  },
  (table) => [
    index("outcomes_run").on(table.runId, table.id),
    index("outcomes_workspace").on(table.workspaceId, table.id),
    index("outcomes_rule").on(table.ruleId, table.id).where(sql`rule_id is not null`),
    index("outcomes_look").on(table.lookAt).where(sql`look_at is not null`),
    index("outcomes_watched").on(table.ownerId, table.itemId).where(sql`look_at is not null`),
    index("outcomes_noticed").on(table.workflowId, table.toldIn).where(sql`noticed is not null`),
    index("outcomes_reversed").on(table.ownerId, table.itemId).where(sql`noticed is not null`),
    index("outcomes_undo").on(table.undoRunId, table.undo, table.id).where(sql`undo_run_id is not null`),
  ],
);

/** How many items ended in each week, and how many of them took a question. Retention leaves it alone. */
export const weeks = sqliteTable(
  "weeks",
  {
    workspaceId,
    /** Monday, 00:00 UTC. */
    startsAt: integer("starts_at").notNull(),
    items: integer("items").notNull(),
    questions: integer("questions").notNull(),
  },
  (table) => [primaryKey({ columns: [table.workspaceId, table.startsAt] })],
);
