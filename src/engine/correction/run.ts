import { SECOND } from "../../common/duration.js";
import { count, quote } from "../../common/words.js";
import { send } from "../../store/messages/outbox.js";
import { findOutcome, updateOutcome } from "../../store/runs/outcomes.js";
import { countTakenBy, isUndoing, totalOf } from "../../store/runs/undoing.js";
import { done, failed, type Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import { redo } from "./redo.js";
import type { Correction } from "./request.js";
import { undoQueued } from "./undo.js";

function report(pass: Pass, { of, id }: Correction): void {
  pass.stage((tx) => send(tx, pass.run, { notice: { kind: "undone", runId: pass.run.id, of, id } }));
}

function reportedFailure(error: string): Outcome {
  return { ...failed(error), reported: true };
}

async function correctItem(pass: Pass, correction: Correction): Promise<Outcome> {
  const { id, option } = correction;
  const outcome = await pass.commit((tx) => findOutcome(tx, id));
  if (!outcome) return done();
  const undoer = option && outcome.undo === "queued" && (await pass.commit((tx) => isUndoing(tx, outcome)));
  if (undoer) return { kind: "parked", wakeAt: pass.runtime.now() + SECOND, busy: true };

  let problem = outcome.undo === "failed" ? outcome.problem : null;
  if (option && !problem) {
    const result = await redo(pass, outcome, option);
    if (result.kind === "parked") return result;
    if (result.kind !== "done") problem = result.error;
  }
  if (problem) pass.stage((tx) => updateOutcome(tx, id, { correctedTo: null, problem }));
  // The person has the answer to their click already, unless it went wrong or took more than one go.
  if (problem || pass.run.passes > 1) report(pass, correction);
  const what = `what I did with ${quote(outcome.title, 60)}.`;
  if (problem) return reportedFailure(`Couldn't ${option ? "correct" : "undo"} ${what} ${problem}`);
  const kept = outcome.writes.flatMap(({ keptBecause }) => keptBecause ?? []);
  const untouched = !option && !outcome.writes.some(({ state }) => state === "undone") && kept.length > 0;
  pass.run.note = [`${option ? "Corrected" : untouched ? "Didn't undo" : "Undid"} ${what}`, ...kept].join(" ");
  return done();
}

/** Takes the place of a workflow's steps in a run that a person started to put things right. */
export async function runCorrection(pass: Pass): Promise<Outcome> {
  const correction = pass.trigger as Correction;
  const parked = await undoQueued(pass);
  if (parked) return parked;
  if (correction.of === "id") return correctItem(pass, correction);
  const { run } = pass;
  const undone = totalOf(await pass.commit((tx) => countTakenBy(tx, run.id, "done")));
  run.setbacks = totalOf(await pass.commit((tx) => countTakenBy(tx, run.id, "failed")));
  report(pass, correction);
  const left = run.setbacks > 0 ? ` Couldn't undo ${count(run.setbacks, "item")}.` : "";
  if (left && undone === 0) return reportedFailure(left.trim());
  const kept = totalOf(await pass.commit((tx) => countTakenBy(tx, run.id, "kept")));
  const changed = kept > 0 ? ` Kept what has been changed since, for ${count(kept, "item")}.` : "";
  run.note = `Undid what I did with ${count(undone, "item")}.${changed}${left}`;
  return done();
}
