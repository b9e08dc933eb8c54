import { ActionError } from "../../common/errors.js";
import { isObject } from "../../common/json.js";
import { inSameScope, type NodeOf, type StepNode } from "../../workflow/analysis/outline.js";
import { holds } from "../../workflow/values/comparison.js";
import type { Site } from "../passes/journal.js";
import { done } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import { type Scope, siteOf } from "../passes/scope.js";

/** Decides once, and records the other branch as skipped. */
export function chooseBranch(pass: Pass, scope: Scope, node: NodeOf<"condition">, site: Site): StepNode[] {
  const { journal } = pass;
  const error = journal.get(site.path)?.error;
  if (error) throw new ActionError("refused", error);
  const recorded = journal.outputAt(site.path);
  const result = isObject(recorded) ? recorded.result === true : holds(node.if, scope.roots);
  const [taken, other] = result ? [node.body, node.otherwise] : [node.otherwise, node.body];
  if (recorded === undefined) journal.note(site, done({ result }));
  for (const { id } of inSameScope(other)) {
    const skipped = siteOf(scope, id);
    if (!journal.get(skipped.path)) journal.put(skipped, { status: "skipped", attempts: 0 });
  }
  return taken;
}
