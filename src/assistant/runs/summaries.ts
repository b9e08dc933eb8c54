import { count } from "../../common/words.js";
import { getUser } from "../../store/people/users.js";
import { countPending } from "../../store/questions/gates.js";
import type { Run } from "../../store/runs/runs.js";
import { tallyUndone } from "../../store/runs/undoing.js";
import type { Tx } from "../../store/store.js";
import { type Counts, RUN_STATUSES } from "../../workflow/runs/run.js";
import { describeCuts, describeRepeats } from "../../workflow/runs/skips.js";
import type { Seen } from "../people/rights.js";

/** A run's status, with what became of it: a rejection is no fault, and an undo comes later. */
export const RUN_STATES = [...RUN_STATUSES, "rejected", "undone", "partly_undone"] as const;
export type RunState = (typeof RUN_STATES)[number];

export interface Standing {
  state: RunState;
  summary: string;
}

/** `owner` is their name, for a reader who is someone else. */
export function describeCounts(counts: Counts, only?: (keyof Counts)[], owner?: string): string {
  const words: [keyof Counts, string][] = [
    ["auto", "handled alone"],
    ["memory", `handled by ${owner ? `${owner}'s` : "your"} rules`],
    ["interrupt", `decided by ${owner ?? "you"}`],
    ["left", "left alone"],
    ["failed", "failed"],
    ["expired", "never answered"],
  ];
  return words
    .filter(([name]) => counts[name] > 0 && (!only || only.includes(name)))
    .map(([name, said]) => `${counts[name].toLocaleString("en-US")} ${said}`)
    .join(", ");
}

/** A dry run handles nothing, so its counts must not read as if it had. */
function describeTrial({ auto, memory }: Counts): string {
  return auto + memory > 0 ? `it would handle ${count(auto + memory, "item")} without asking` : "";
}

function describeState(run: Run, pendingGates: number, owner: string | undefined): string {
  const counts = run.dryRun ? describeTrial(run.counts) : describeCounts(run.counts, undefined, owner);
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
      return run.rejected ? (run.note ?? "It was rejected.") : sentences("Failed.", run.note);
    case "cancelled":
      return run.note ?? "Cancelled.";
  }
}

export async function pendingIn(tx: Tx, run: Run): Promise<number> {
  return run.status === "waiting" || run.status === "running" ? countPending(tx, run.id) : 0;
}

/** Nothing, unless some of what the run did has been undone. */
export async function undoneIn(tx: Tx, run: Run): Promise<{ isWhole: boolean; sentence: string } | undefined> {
  if (Object.values(run.counts).every((amount) => amount === 0)) return undefined;
  const { changed, undone } = run.undone ?? (await tallyUndone(tx, run.id));
  if (undone === 0) return undefined;
  return { isWhole: undone === changed, sentence: `${count(undone, "item was", "items were")} put back.` };
}

export async function standingOf(tx: Tx, run: Seen<Run>): Promise<Standing> {
  const undone = await undoneIn(tx, run);
  const isDone = run.status === "success";
  if (isDone && undone?.isWhole) return { state: "undone", summary: `Undone: ${undone.sentence}` };
  const owner = run.isSomeoneElses && (await getUser(tx, run.ownerId)).name;
  const sentences = [
    describeState(run, await pendingIn(tx, run), owner),
    ...(undone ? [undone.sentence] : []),
    ...describeRepeats(run.skips),
    ...describeCuts(run.skips),
  ];
  const state = run.rejected ? "rejected" : isDone && undone ? "partly_undone" : run.status;
  return { state, summary: sentences.join(" ") };
}

export async function summaryOf(tx: Tx, run: Seen<Run>): Promise<string> {
  return (await standingOf(tx, run)).summary;
}
