import { count } from "../../../common/words.js";
import type { Correction } from "../../../engine/correction/request.js";
import { trueValue } from "../../../store/database/large-values.js";
import { findRun } from "../../../store/runs/runs.js";
import { countTakenBy, totalOf, type UndoState } from "../../../store/runs/undoing.js";
import type { Tx } from "../../../store/store.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import { isOpen } from "../../../workflow/runs/run.js";
import { type Card, plainCard } from "../../messages/card.js";
import { undoneCard } from "./corrections.js";
import { runResultCard } from "./run-result.js";

async function undoingCard(tx: Tx, runId: string): Promise<Card> {
  const amount = async (state: UndoState): Promise<number> => totalOf(await countTakenBy(tx, runId, state));
  const [left, undone, kept, failed] = [
    await amount("queued"),
    await amount("done"),
    await amount("kept"),
    await amount("failed"),
  ];
  if (left === 0) return plainCard("I'm finishing that now.");
  const trouble = failed > 0 ? `, ${failed.toLocaleString("en-US")} failed` : "";
  const total = count(left + undone + kept + failed, "item");
  return plainCard(`I'm undoing ${total}: ${left.toLocaleString("en-US")} to go${trouble}.`);
}

/** How far a run has got, and once it has ended, what came of it. */
export async function progressCard(tx: Tx, catalog: Catalog, runId: string): Promise<Card | undefined> {
  const run = await findRun(tx, runId);
  if (!run) return undefined;
  if (run.startKind !== "correction" || !run.trigger) return runResultCard(tx, catalog, runId);
  if (isOpen(run.status)) return undoingCard(tx, runId);
  const { of, id } = (await trueValue(tx, runId, run.trigger)) as Correction;
  return undoneCard(tx, catalog, { kind: "undone", runId, of, id });
}
