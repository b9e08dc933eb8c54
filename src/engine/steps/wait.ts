import { parseDuration } from "../../common/duration.js";
import type { NodeOf } from "../../workflow/analysis/outline.js";
import { lookAfter, lookBefore } from "../calls/second-look.js";
import { isFinished, replay, type Site } from "../passes/journal.js";
import { done, type Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import type { Scope } from "../passes/scope.js";

export async function runWait(pass: Pass, scope: Scope, node: NodeOf<"wait">, site: Site): Promise<Outcome> {
  const { journal } = pass;
  const entry = journal.get(site.path);
  const before = entry ? done() : await lookBefore(pass, scope, node);
  if (before.kind !== "done") return before;
  const waited = entry && isFinished(entry) ? replay(journal, entry) : journal.note(site, sitOut(pass, node, site));
  return waited.kind === "done" ? lookAfter(pass, scope, node) : waited;
}

function sitOut(pass: Pass, node: NodeOf<"wait">, site: Site): Outcome {
  const now = pass.runtime.now();
  const wakeAt = pass.journal.get(site.path)?.wakeAt ?? now + (parseDuration(node.wait) ?? 0);
  const output = { until: new Date(wakeAt).toISOString() };
  if (pass.run.dryRun) return { ...done(output), previewed: true };
  return wakeAt > pass.runtime.sureNow() ? { kind: "parked", wakeAt, busy: false } : done(output);
}
