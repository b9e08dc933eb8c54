import { index, integer, sqliteTable, text, uniqueIndex } from "drizzle-orm/sqlite-core";

import { createdAt, flag, id, ownerId, workflowId, workspaceId } from "./columns.js";

export type RuleField = "list" | "sender" | "domain" | "subject" | "likeness";
export type RuleSource = "answer" | "statement" | "offer" | "conduct";

export const rules = sqliteTable(
  "rules",
  {
    id,
    workspaceId,
    ownerId,
    bucket: text("bucket").notNull(),
    field: text("field").$type<RuleField>().notNull(),
    value: text("value").notNull(),
    /** Null means "always ask". */
    option: text("option"),
    /** The option that the person ruled out, in a rule that asks. `label` is then that option's. */
    never: text("never"),
    label: text("label").notNull(),
    /** What it applies to, as people call it: "mail". */
    noun: text("noun").notNull(),
    /** The person said "Always", so it may hide a colleague's mail. */
    explicit: integer("explicit", flag).notNull(),
    gateId: text("gate_id"),
    reversals: integer("reversals").notNull(),
    hits: integer("hits").notNull(),
    createdAt,
  },
  (table) => [
    uniqueIndex("rules_match").on(table.workspaceId, table.bucket, table.field, table.value),
    index("rules_workspace").on(table.workspaceId, table.id),
  ],
);

/** What people chose, kept after the runs that asked are gone. */
export const decisions = sqliteTable(
  "decisions",
  {
    id,
    workspaceId,
    bucket: text("bucket").notNull(),
    /** The item's list, or else its sender. */
    origin: text("origin").notNull(),
    sender: text("sender").notNull(),
    domain: text("domain").notNull(),
    /** Encrypted. */
    title: text("title").notNull(),
    noun: text("noun").notNull(),
    option: text("option").notNull(),
    label: text("label").notNull(),
    /** False for an answer that was meant just this once. */
    taught: integer("taught", flag).notNull(),
    createdAt,
  },
  (table) => [
    index("decisions_origin").on(table.workspaceId, table.bucket, table.origin, table.id),
    index("decisions_domain").on(table.workspaceId, table.bucket, table.domain, table.id),
    index("decisions_bucket").on(table.workspaceId, table.bucket, table.id),
  ],
);

/** Something wider than an origin that Errand suggested. The row stays once it is answered, so that it is not suggested twice. */
export const ruleOffers = sqliteTable(
  "rule_offers",
  {
    id,
    workspaceId,
    ownerId,
    bucket: text("bucket").notNull(),
    kind: text("kind").$type<"domain" | "likeness" | "habit">().notNull().default("domain"),
    /** Empty, unless that is its kind. */
    domain: text("domain").notNull(),
    /** What the offer rests on, in the shape that its kind gives it. Encrypted. */
    evidence: text("evidence"),
    noun: text("noun").notNull(),
    option: text("option").notNull(),
    label: text("label").notNull(),
    status: text("status").$type<"open" | "accepted" | "declined" | "withdrawn">().notNull(),
    createdAt,
  },
  (table) => [index("rule_offers_domain").on(table.workspaceId, table.bucket, table.domain)],
);

/** What one person's answers in one bucket have in common. It is in their personal workspace. */
export const learners = sqliteTable(
  "learners",
  {
    id,
    workspaceId,
    ownerId,
    bucket: text("bucket").notNull(),
    /** What it learns about, as people call it: "mail". */
    noun: text("noun").notNull(),
    /** New at every change, so that a reader can keep the opened state. */
    revision: text("revision").notNull(),
    /** Its weights and its record. Encrypted. */
    state: text("state").notNull(),
    createdAt,
  },
  (table) => [uniqueIndex("learners_bucket").on(table.workspaceId, table.bucket, table.noun)],
);

/** The reading of a mailbox's past that a workflow began. The row stays when it ends, so that it is not read twice. */
export const pastReadings = sqliteTable(
  "past_readings",
  {
    workflowId,
    ownerId,
    bucket: text("bucket").notNull(),
    /** What has been read so far, until the reading ends. Encrypted. */
    state: text("state"),
    /** In a row. */
    failures: integer("failures").notNull(),
    dueAt: integer("due_at"),
  },
  (table) => [uniqueIndex("past_readings_workflow").on(table.workflowId), index("past_readings_due").on(table.dueAt)],
);
