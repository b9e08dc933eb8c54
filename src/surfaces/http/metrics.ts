import { collectDefaultMetrics, Gauge, Registry } from "prom-client";
import type { z } from "zod";
import type { showFigures } from "../../assistant/runs/observing.js";
import { SECOND } from "../../common/duration.js";
import { RUN_STATUSES, WORKFLOW_STATUSES } from "../../workflow/runs/run.js";

const ofProcess = new Registry();
collectDefaultMetrics({ register: ofProcess });

/** Errand's figures come from the database, so every replica reports the same ones. */
export async function metricsResponse(figures: z.infer<typeof showFigures.result>): Promise<Response> {
  const registry = Registry.merge([ofProcess]);
  const gauge = (name: string, help: string, labelNames: string[] = []): Gauge =>
    new Gauge({ name: `errand_${name}`, help, labelNames, registers: [registry] });
  const byStatus = (metric: Gauge, statuses: readonly string[], rows: { status: string; amount: number }[]): void => {
    for (const status of statuses) metric.set({ status }, rows.find((row) => row.status === status)?.amount ?? 0);
  };
  byStatus(gauge("workflows", "Workflows, by status.", ["status"]), WORKFLOW_STATUSES, figures.workflows);
  byStatus(
    gauge("runs_last_hour", "Runs created in the last hour, by status.", ["status"]),
    RUN_STATUSES,
    figures.recentRuns,
  );
  gauge("gates_pending", "Questions waiting for an answer.").set(figures.pendingGates);
  gauge("runs_due", "Runs waiting for a worker.").set(figures.dueRuns);
  gauge("messages_due", "Messages waiting to be sent.").set(figures.dueMessages);
  gauge("schedule_lag_seconds", "How long the most overdue schedule has been due.").set(figures.scheduleLagMs / SECOND);
  return new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } });
}
