import { z } from "zod";
import { webhookSchema } from "../../workflows/lifecycle/webhook.js";

const changeSchema = z.object({
  kind: z.enum(["workflow", "skill", "agent", "tool_server", "rule"]),
  action: z.enum(["create", "update", "remove"]),
  name: z.string(),
  details: z.array(z.string()),
  without_asking: z.array(z.string()).describe("Every write that it would make without asking."),
});

export const importReportSchema = z.object({
  applied: z.boolean(),
  plan: z.string().describe("Send this back, and the import goes ahead only if the plan is still the same."),
  changes: z.array(changeSchema),
  warnings: z.array(z.string()),
  attention: z.array(z.string()).describe("What is meant to be working after the import, but is not."),
  webhooks: z.array(webhookSchema.extend({ name: z.string() })).describe("Shown once."),
  next_runs: z.array(z.object({ name: z.string(), at: z.string() })).describe("Of the workflows that were turned on."),
});

export type ImportReport = z.infer<typeof importReportSchema>;
export type PlannedChange = z.infer<typeof changeSchema>;

export function change(
  kind: PlannedChange["kind"],
  action: PlannedChange["action"],
  name: string,
  details: string[] = [],
): PlannedChange {
  return { kind, action, name, details, without_asking: [] };
}
