/** A run can succeed without one of its reads. That read then goes back as far on the next run, so nothing is skipped. */

import { isObject, type JsonObject } from "../../common/json.js";
import { readMemo, writeMemo } from "../../store/workflows/memos.js";
import type { WrittenCall } from "../../workflow/analysis/calls.js";
import { firstIdOf } from "../../workflow/format/definition.js";
import { pathsIn } from "../../workflow/values/values.js";
import { isDispensable } from "../calls/retry-policy.js";
import type { Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import type { Scope } from "../passes/scope.js";

export async function catchingUp(
  pass: Pass,
  scope: Scope,
  call: WrittenCall,
  perform: (scope: Scope) => Promise<Outcome>,
): Promise<Outcome> {
  const action = pass.runtime.catalog.actions.get(call.action);
  if (!action || scope.path || !isDispensable(action, call) || !pathsIn(call.params).includes("run.last_success_at"))
    return perform(scope);
  const { workflowId, dryRun } = pass.run;
  const name = `missed/${firstIdOf(pass.definition, call.node.id)}`;
  const missed = await pass.commit((tx) => readMemo(tx, workflowId, name));
  const run = { ...(scope.roots("run") as JsonObject) };
  if (isObject(missed) && missed.since) run.last_success_at = missed.since;
  const outcome = await perform({ ...scope, roots: (root) => (root === "run" ? run : scope.roots(root)) });
  const since = outcome.kind === "failed" ? (run.last_success_at ?? run.now ?? null) : null;
  if (!dryRun && outcome.kind !== "parked" && (since || missed))
    pass.stage((tx) => writeMemo(tx, workflowId, name, { since }));
  return outcome;
}
