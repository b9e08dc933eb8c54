import { isEmpty, type Json, type JsonObject } from "../common/json.js";
import { wholeTextOf, withoutWholeText } from "../common/long-text.js";
import { getUser } from "../store/people/users.js";
import { workspaceIssue } from "../store/people/workspaces.js";
import { createRun } from "../store/runs/runs.js";
import type { Tx } from "../store/store.js";
import { findEvent, recordEvent } from "../store/workflows/events.js";
import { flagWorkflow } from "../store/workflows/stopped.js";
import { type LiveWorkflow, lockWorkflow } from "../store/workflows/workflows.js";
import type { SourceEvent } from "../workflow/catalog/event-source.js";
import type { Definition } from "../workflow/format/definition.js";
import { summarize } from "../workflow/runs/summary.js";
import { holds, testsText } from "../workflow/values/comparison.js";
import { needsZone, runValues } from "../workflow/values/run-values.js";

export interface Signal {
  kind: "schedule" | "webhook" | "event";
  source: string;
  /** A second signal with the same key starts nothing. */
  key: string | null;
  payload: Json;
  /** More for `trigger`, such as a schedule's slot. */
  details?: JsonObject;
  /** Its run waits until then. */
  notBefore?: number | null;
}

export function signalOf(source: string, { key, item }: SourceEvent): Signal & { key: string } {
  return { kind: "event", source, key: `${source}/${key}`, payload: item, details: { source } };
}

export interface Receipt {
  runId: string | null;
  outcome: "started" | "repeat" | "empty" | "filtered" | "closed";
}

function passesFilter({ trigger: { filter } }: Definition, trigger: JsonObject, now: number, zone: string): boolean {
  // Only the run knows when the last one succeeded, so it checks such a filter itself.
  if (!filter || JSON.stringify(filter).includes("last_success_at")) return true;
  const roots: JsonObject = {
    trigger: { ...trigger, summary: summarize(trigger.payload ?? null) },
    run: runValues({ startedAt: now, lastSuccessAt: null }, now, zone),
  };
  try {
    return holds(filter, (name) => roots[name]);
  } catch {
    // The run checks the filter again, and fails where its owner can see why.
    return true;
  }
}

/**
 * Stores an event and its run together. While the workflow needs attention, the run is held and not lost.
 * Only a workspace that is closed to its owner takes nothing.
 */
export async function accept(tx: Tx, { workflow, definition }: LiveWorkflow, signal: Signal): Promise<Receipt> {
  const { kind, source, key, details } = signal;
  const payload =
    wholeTextOf(signal.payload) && !testsText(definition) ? withoutWholeText(signal.payload) : signal.payload;
  const closed = await workspaceIssue(tx, workflow);
  if (closed) return flagWorkflow(tx, workflow.id, closed).then(() => ({ runId: null, outcome: "closed" }));
  if (kind !== "schedule" && isEmpty(payload)) return { runId: null, outcome: "empty" };
  const trigger = { type: definition.trigger.type, ...details, payload };
  const zone =
    definition.trigger.filter && needsZone(definition) ? (await getUser(tx, workflow.ownerId)).timezone : "UTC";
  const runId = passesFilter(definition, trigger, tx.now, zone) ? tx.newId() : null;
  if (!(await recordEvent(tx, workflow, { source, key, payload, runId }))) {
    return { runId: (await findEvent(tx, workflow.id, key ?? ""))?.runId ?? null, outcome: "repeat" };
  }
  if (runId === null) return { runId, outcome: "filtered" };
  // A repair on another replica must either see a held run, or be seen by it.
  const { status } = workflow.status === "active" ? workflow : await lockWorkflow(tx, workflow);
  const dueAt = status === "active" ? (signal.notBefore ?? tx.now) : null;
  await createRun(tx, workflow, { id: runId, version: workflow.liveVersion ?? 0, startKind: kind, trigger, dueAt });
  return { runId, outcome: "started" };
}
