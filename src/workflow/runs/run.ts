import type { HealthCode } from "../../common/errors.js";

export const RUN_STATUSES = [
  "queued",
  "running",
  "waiting",
  "success",
  "partial_success",
  "failed",
  "cancelled",
] as const;
export type RunStatus = (typeof RUN_STATUSES)[number];

export const OPEN_STATUSES: RunStatus[] = ["queued", "running", "waiting"];

export const WORKFLOW_STATUSES = ["draft", "active", "paused", "needs-attention"] as const;
export type WorkflowStatus = (typeof WORKFLOW_STATUSES)[number];

export type StartKind = "person" | "schedule" | "webhook" | "event" | "retry" | "replay" | "reply" | "correction";

/** How an item ended. Each item has exactly one of these. */
export type Disposition = "auto" | "interrupt" | "memory" | "left" | "failed" | "expired";
export type Counts = Record<Disposition, number>;

export const NO_COUNTS: Readonly<Counts> = { auto: 0, interrupt: 0, memory: 0, left: 0, failed: 0, expired: 0 };

export type IssueCode =
  | HealthCode
  | "workspace_archived"
  | "owner_left"
  | "source_stalled"
  | "repeated_failure"
  | "input_missing"
  | "not_ready";

/** Why a workflow needs attention. It has at most one. */
export interface WorkflowIssue {
  code: IssueCode;
  message: string;
  /** The slot that was next when it stopped. */
  heldSlot?: number;
  /** When it stopped and why, which a recheck that meets another fault leaves as it is. */
  began?: { at: number; message: string };
  /** How often Errand has rechecked it by itself, and whether any of those checks met a fault. */
  rechecks?: number;
  checkFailed?: boolean;
}

export function isOpen(status: RunStatus): boolean {
  return OPEN_STATUSES.includes(status);
}
