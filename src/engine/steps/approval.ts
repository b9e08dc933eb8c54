import type { NodeOf } from "../../workflow/analysis/outline.js";
import { APPROVAL_OPTIONS, type Question } from "../../workflow/asking/question.js";
import { toItem } from "../../workflow/item.js";
import { resolveValue, TextBudget } from "../../workflow/values/values.js";
import { unapproved } from "../calls/perform.js";
import type { Site } from "../passes/journal.js";
import { AWAITING_ANSWER, done, type Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import type { Scope } from "../passes/scope.js";
import { answerSite, ask, unanswered } from "../questions/ask.js";

export function runApproval(pass: Pass, scope: Scope, node: NodeOf<"approval">, site: Site): Outcome {
  const compose = (): Question => {
    const message = new TextBudget().textOf(resolveValue(node.params.message, scope.roots));
    const item = scope.roots("item");
    pass.journal.put(site, { status: "waiting", input: { message } });
    const about = item === undefined ? {} : { item: toItem(item) };
    return { kind: "approval", stepId: node.id, message, options: APPROVAL_OPTIONS, ...about };
  };
  if (pass.run.dryRun) return { ...done({ option: "approve", message: compose().message }), previewed: true };

  const answer = ask(pass, answerSite(site, "answer"), compose, node);
  if (!answer) return AWAITING_ANSWER;
  if (answer.status === "expired") return unanswered(answer);
  pass.run.counts.interrupt += 1;
  return unapproved(answer) ?? done({ option: answer.option, by: answer.by });
}
