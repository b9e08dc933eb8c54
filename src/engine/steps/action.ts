import { callsAt } from "../../workflow/analysis/calls.js";
import type { NodeOf } from "../../workflow/analysis/outline.js";
import { taskOf } from "../../workflow/format/agent-task.js";
import { perform } from "../calls/perform.js";
import { recordIfHidden } from "../items/hiding.js";
import { isFinished, type Site } from "../passes/journal.js";
import { done, type Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import type { Scope } from "../passes/scope.js";
import { catchingUp } from "../recovery/missed.js";
import { runAgent } from "./agent.js";

export async function runAction(pass: Pass, scope: Scope, node: NodeOf<"action">, site: Site): Promise<Outcome> {
  const entry = pass.journal.get(site.path);
  const replayed = entry !== undefined && isFinished(entry);
  const [call] = callsAt(node);
  if (!call) return done();
  const task = taskOf(call);
  const record = (): void => recordIfHidden(pass, scope, site, call);
  const act = (within: Scope): Promise<Outcome> =>
    task ? runAgent(pass, within, call, task, site) : perform(pass, within, { site, call }, record);
  const outcome = await (replayed ? act(scope) : catchingUp(pass, scope, call, act));
  if (node.on_error !== "continue" || outcome.kind !== "failed") return outcome;
  if (!replayed) pass.setback(outcome.error);
  return done();
}
