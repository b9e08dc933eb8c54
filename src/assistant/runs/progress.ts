import { isOpen } from "../../workflow/runs/run.js";
import type { Context } from "../context.js";
import type { Card } from "../messages/card.js";
import { renderNotice } from "../messages/notices.js";
import { type Caller, runFor } from "../people/access.js";

export interface Progress {
  runId: string;
  card: Card | undefined;
  done: boolean;
}

export async function viewProgress(context: Context, { user }: Caller, runId: string): Promise<Progress> {
  // Read before the card, so that an ended run is never left with the words of one that was still going.
  const { status } = await context.store.tx((tx) => runFor(tx, user, runId));
  return { runId, card: await renderNotice(context, user, { kind: "progress", runId }), done: !isOpen(status) };
}
