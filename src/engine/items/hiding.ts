import { isObject } from "../../common/json.js";
import { recordOutcome } from "../../store/runs/outcomes.js";
import type { WrittenCall } from "../../workflow/analysis/calls.js";
import { itemPointedAt } from "../calls/subject.js";
import type { Site } from "../passes/journal.js";
import type { Pass } from "../passes/pass.js";
import { watchOf, writeAt } from "../passes/record.js";
import type { Scope } from "../passes/scope.js";

/** What a plain step took out of sight goes on record, as under a rule, so that its owner can ask why and undo it. */
export function recordIfHidden(pass: Pass, scope: Scope, { path, stepId }: Site, call: WrittenCall): void {
  const { journal, run, runtime } = pass;
  const action = runtime.catalog.actions.get(call.action);
  if (!action?.hidesItem || run.dryRun) return;
  const input = journal.read(journal.get(path)?.input ?? null);
  const item = isObject(input) ? itemPointedAt(input, scope.roots) : undefined;
  const writes = writeAt(pass, path, call.action);
  if (!item || writes.length === 0) return;
  const ending = { disposition: "auto", done: action.done ?? "done", reason: "Your workflow says so." } as const;
  const watch = watchOf(pass, item, writes);
  pass.stage((tx) =>
    recordOutcome(tx, run, item, { ...ending, path, stepId, ruleId: null, basis: { by: "owner" }, writes, watch }),
  );
}
