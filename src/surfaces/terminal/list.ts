import { oneLine } from "../../common/words.js";
import type { WorkflowStatus } from "../../workflow/runs/run.js";
import type { Client, WorkflowEntry } from "./api.js";
import type { Terminal } from "./terminal.js";

const STATE_WORDS: Record<WorkflowStatus, string> = {
  draft: "draft",
  active: "on",
  paused: "off",
  "needs-attention": "needs attention",
};

/** In the terminal's zone, which is named because the workflow's may differ. */
export function instantWords(instant: string, timeZone: string): string {
  const day = { weekday: "short", month: "short", day: "numeric", year: "numeric" } as const;
  const time = { hour: "numeric", minute: "2-digit", timeZoneName: "short" } as const;
  return new Date(instant).toLocaleString("en-US", { ...day, ...time, timeZone });
}

function entryText(entry: WorkflowEntry, zone: string): string {
  const { workflow_id, name, status, next_run_at, next_asking_at, last_run, issue } = entry;
  return [
    `${oneLine(name, 200)} (${workflow_id}): ${STATE_WORDS[status]}`,
    issue && `  Problem:  ${oneLine(issue.message, 1000)}`,
    next_run_at && `  Next run: ${instantWords(next_asking_at ?? next_run_at, zone)}`,
    `  Last run: ${last_run ? oneLine(last_run.summary, 1000) : "none yet"}`,
  ]
    .filter(Boolean)
    .join("\n");
}

export async function listWorkflows({ api }: Client, terminal: Terminal, options: { json?: boolean }): Promise<void> {
  const items = await api.all<WorkflowEntry>("/api/workflows");
  if (options.json) return terminal.printJson({ items, total: items.length, next_cursor: null });
  const entries = items.map((entry) => entryText(entry, terminal.timezone));
  terminal.print(entries.join("\n\n") || "No workflows yet. Describe one in “npx errand chat”.");
}
