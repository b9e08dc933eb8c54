import { HOUR } from "../../common/duration.js";
import type { Address } from "../../workflow/runs/notices.js";
import type { Tx } from "../store.js";
import { readMemo, writeMemo } from "../workflows/memos.js";
import { send } from "./outbox.js";

/** Under a day, so that a daily run that starts a little earlier is told too. */
const QUIET_MS = 22 * HOUR;

export interface SkipNotice {
  /** What left something out, such as a step. Each tells the owner at most once a day. */
  cause: string;
  text: string;
  to?: Address | null;
}

export async function tellSkipped(
  tx: Tx,
  from: { workflowId: string; workspaceId: string; ownerId: string },
  { cause, text, to }: SkipNotice,
): Promise<void> {
  const { workflowId } = from;
  const toldAt = await readMemo(tx, workflowId, `skipped/${cause}`);
  if (typeof toldAt === "number" && Math.abs(tx.now - toldAt) < QUIET_MS) return;
  await writeMemo(tx, workflowId, `skipped/${cause}`, tx.now);
  await send(tx, from, { notice: { kind: "text", workflowId, text }, to });
}
