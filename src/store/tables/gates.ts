import { sql } from "drizzle-orm";
import { index, integer, sqliteTable, text } from "drizzle-orm/sqlite-core";
import type { Chooser } from "../../workflow/asking/consent.js";
import type { GateStatus, Lesson } from "../../workflow/asking/question.js";

import { createdAt, flag, id, json, ownerId, runId, workflowId, workspaceId } from "./columns.js";

export const gates = sqliteTable(
  "gates",
  {
    id,
    workspaceId,
    ownerId,
    workflowId,
    runId,
    path: text("path").notNull(),
    status: text("status").$type<GateStatus>().notNull(),
    /** Encrypted, since it holds true values. */
    question: text("question").notNull(),
    /** The bucket and origin that an answer here would teach a rule for. */
    ruleKey: text("rule_key"),
    /** Who may answer besides the owner, each between commas. */
    approvers: text("approvers").notNull(),
    /** The card that shows it. Null until the run announces its questions. */
    batch: text("batch"),
    /** Its position on that card, which the questions of one group share. */
    place: integer("place"),
    /** Shared by questions that one rule or one grant would cover. */
    coverKey: text("cover_key"),
    /** The answer's edits and reason, encrypted. */
    remarks: text("remarks"),
    expiresAt: integer("expires_at"),
    /** The time that it had left when someone who may answer went away. `expiresAt` is null meanwhile. */
    heldMs: integer("held_ms"),
    /** Its channel and escalation, packed by store/audience.ts. */
    route: text("route").notNull().default(""),
    escalateAt: integer("escalate_at"),
    /** Set when the item's service can say whether it has been dealt with there. */
    watchedItem: text("watched_item"),
    checkedAt: integer("checked_at").notNull().default(0),
    /** What was already true of the item when it was first checked, and so is no reason to close. */
    known: json("known").$type<string[]>(),
    closedBecause: text("closed_because"),
    option: text("option"),
    chosenBy: text("chosen_by").$type<Chooser>(),
    decidedBy: text("decided_by"),
    ruleId: text("rule_id"),
    lesson: json("lesson").$type<Lesson>(),
    /** It is settled, and its run has yet to take the answer. */
    unread: integer("unread", flag).notNull(),
    createdAt,
    settledAt: integer("settled_at"),
  },
  (table) => [
    index("gates_run").on(table.runId, table.status, table.batch),
    index("gates_unread").on(table.runId, table.unread),
    index("gates_batch").on(table.batch, table.place, table.id),
    index("gates_batch_status").on(table.batch, table.status, table.place, table.id),
    index("gates_cover").on(table.coverKey, table.status, table.id),
    index("gates_owner").on(table.ownerId, table.status, table.id),
    index("gates_approvers").on(table.status, table.id).where(sql`approvers <> ''`),
    index("gates_rule_key").on(table.workspaceId, table.ruleKey, table.status),
    index("gates_escalation").on(table.escalateAt).where(sql`escalate_at is not null`),
    index("gates_item").on(table.workflowId, table.watchedItem).where(sql`watched_item is not null`),
    index("gates_check").on(table.workflowId, table.status, table.checkedAt).where(sql`watched_item is not null`),
    index("gates_expiry").on(table.expiresAt).where(sql`expires_at is not null`),
  ],
);
