import { HOUR } from "../../common/duration.js";
import type { Address } from "../../workflow/runs/notices.js";
import type { Tx } from "../store.js";
import { readMemo, writeMemo } from "../workflows/memos.js";
import { send } from "./outbox.js";
import { sendForRun } from "./run-messages.js";

/** Under a day, so that a daily run that starts a little earlier is told too. */
const QUIET_MS = 22 * HOUR;

export interface SkipNotice {
  /** What left something out, such as a step. Each tells the owner at most once a day. */
  cause: string;
  text: string;
  to?: Address | null;
  /** The run that left it out, whose message it joins. */
  runId?: string;
}

export async function tellSkipped(
  tx: Tx,
  from: { workflowId: string; workspaceId: string; ownerId: string },
  { cause, text, to, runId }: SkipNotice,
): Promise<void> {
  const { workflowId } = from;
  const toldAt = await readMemo(tx, workflowId, `skipped/${cause}`);
  if (typeof toldAt === "number" && Math.abs(tx.now - toldAt) < QUIET_MS) return;
  await writeMemo(tx, workflowId, `skipped/${cause}`, tx.now);
  const outgoing = { notice: { kind: "text", workflowId, text }, to } as const;
  await (runId ? sendForRun(tx, { ...from, id: runId }, outgoing) : send(tx, from, outgoing));
}
