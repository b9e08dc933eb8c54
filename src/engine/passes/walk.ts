import { ActionError } from "../../common/errors.js";
import { callsAt } from "../../workflow/analysis/calls.js";
import type { StepNode } from "../../workflow/analysis/outline.js";
import { pathsIn, splitPath } from "../../workflow/values/values.js";
import { hasLeftBranch, scopeAfter } from "../calls/second-look.js";
import { runAction } from "../steps/action.js";
import { runApproval } from "../steps/approval.js";
import { runClassify } from "../steps/classify.js";
import { chooseBranch } from "../steps/condition.js";
import { runFilter } from "../steps/filter.js";
import { runGate } from "../steps/gate.js";
import { runLoop } from "../steps/loop.js";
import { runRules } from "../steps/rules.js";
import { runWait } from "../steps/wait.js";
import { isFinished, replay, type Site } from "./journal.js";
import { done, failed, type Outcome, type Parked } from "./outcome.js";
import type { Pass } from "./pass.js";
import { type Scope, siteOf } from "./scope.js";

type RecordedNode = Exclude<StepNode, { kind: "action" | "condition" | "wait" }>;

/** Runs steps in order until one does not finish. A step that finished in an earlier pass costs nothing. */
export async function walk(pass: Pass, start: Scope, nodes: StepNode[]): Promise<Outcome> {
  let scope = start;
  let held: { by: StepNode; parked: Parked } | undefined;
  for (const node of nodes) {
    if (held && !runsAlongside(held.by, node)) break;
    await pass.checkpoint();
    const outcome = await runStep(pass, scope, node);
    if (outcome.kind === "parked") held = { by: node, parked: held ? either(held.parked, outcome) : outcome };
    else if (outcome.kind !== "done") return outcome;
    if (node.kind === "wait" || node.kind === "condition") scope = scopeAfter(pass, scope, node);
  }
  return held?.parked ?? done();
}

/** One item's approval under a rules step must not keep the gate after it from asking about other items. */
function runsAlongside(waiting: StepNode, next: StepNode): boolean {
  if (waiting.kind !== "rules" || next.kind !== "gate" || waiting.sorterId !== next.sorterId) return false;
  const readsIt = callsAt(next).some(({ params }) => pathsIn(params).some((path) => splitPath(path)[0] === waiting.id));
  return !readsIt && waiting.rules.every(({ category }) => category !== next.category);
}

function either(a: Parked, b: Parked): Parked {
  const wakeAt = a.wakeAt === null || b.wakeAt === null ? (a.wakeAt ?? b.wakeAt) : Math.min(a.wakeAt, b.wakeAt);
  return { kind: "parked", wakeAt, busy: a.busy || b.busy };
}

async function runStep(pass: Pass, scope: Scope, node: StepNode): Promise<Outcome> {
  const site = siteOf(scope, node.id);
  try {
    if (node.kind === "action") return await runAction(pass, scope, node, site);
    if (node.kind === "condition") {
      const outcome = await walk(pass, scope, chooseBranch(pass, scope, node, site));
      return outcome.kind === "stopped" && hasLeftBranch(pass, site) ? done() : outcome;
    }
    if (node.kind === "wait") return await runWait(pass, scope, node, site);
    const entry = pass.journal.get(site.path);
    if (entry && isFinished(entry)) return replay(pass.journal, entry);
    return pass.journal.note(site, await dispatch(pass, scope, node, site));
  } catch (error) {
    if (!(error instanceof ActionError)) throw error;
    return pass.journal.note(site, failed(error.message));
  }
}

function dispatch(pass: Pass, scope: Scope, node: RecordedNode, site: Site): Outcome | Promise<Outcome> {
  switch (node.kind) {
    case "classify":
      return runClassify(pass, scope, node, site);
    case "rules":
      return runRules(pass, scope, node, site);
    case "gate":
      return runGate(pass, scope, node, site);
    case "approval":
      return runApproval(pass, scope, node, site);
    case "filter":
      return runFilter(pass, scope, node);
    case "loop":
      return runLoop(pass, scope, node, site, walk);
  }
}
