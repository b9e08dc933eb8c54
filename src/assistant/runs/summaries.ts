import { count } from "../../common/words.js";
import { countPending } from "../../store/questions/gates.js";
import type { Run } from "../../store/runs/runs.js";
import type { Tx } from "../../store/store.js";
import type { Counts } from "../../workflow/runs/run.js";
import { describeCuts, describeRepeats } from "../../workflow/runs/skips.js";

const COUNT_WORDS: [keyof Counts, string][] = [
  ["auto", "handled alone"],
  ["memory", "handled by your rules"],
  ["interrupt", "decided by you"],
  ["left", "left alone"],
  ["failed", "failed"],
  ["expired", "never answered"],
];

export function describeCounts(counts: Counts, only?: (keyof Counts)[]): string {
  return COUNT_WORDS.filter(([name]) => counts[name] > 0 && (!only || only.includes(name)))
    .map(([name, words]) => `${counts[name].toLocaleString("en-US")} ${words}`)
    .join(", ");
}

/** A dry run handles nothing, so its counts must not read as if it had. */
function describeTrial({ auto, memory }: Counts): string {
  return auto + memory > 0 ? `it would handle ${count(auto + memory, "item")} without asking` : "";
}

export function summarizeRun(run: Run, pendingGates: number): string {
  return [describeState(run, pendingGates), ...describeRepeats(run.skips), ...describeCuts(run.skips)].join(" ");
}

function describeState(run: Run, pendingGates: number): string {
  const counts = run.dryRun ? describeTrial(run.counts) : describeCounts(run.counts);
  const sentences = (...parts: (string | null)[]): string => parts.filter(Boolean).join(" ");
  const withCounts = (state: string): string => (counts ? `${state}: ${counts}.` : `${state}.`);
  switch (run.status) {
    case "queued":
      return run.dueAt === null ? "Held until the workflow is repaired." : "About to start.";
    case "running":
      return withCounts("Running");
    case "waiting":
      return withCounts(pendingGates > 0 ? `Waiting for ${count(pendingGates, "answer")}` : "Waiting until later");
    case "success":
      return run.note ?? withCounts(run.dryRun ? "Dry run, nothing changed" : "Done");
    case "partial_success":
      return sentences(withCounts(run.dryRun ? "Dry run, with problems" : "Partly done"), run.note);
    case "failed":
      return sentences("Failed.", run.note);
    case "cancelled":
      return run.note ?? "Cancelled.";
  }
}

export async function pendingIn(tx: Tx, run: Run): Promise<number> {
  return run.status === "waiting" || run.status === "running" ? countPending(tx, run.id) : 0;
}

export async function summaryOf(tx: Tx, run: Run): Promise<string> {
  return summarizeRun(run, await pendingIn(tx, run));
}
