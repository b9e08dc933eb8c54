import type { JsonObject } from "../../common/json.js";
import { called, count } from "../../common/words.js";
import { tellSkipped } from "../../store/messages/skip-notices.js";
import { findOneOff } from "../../store/workflows/one-offs.js";
import { outlineOf } from "../../workflow/analysis/outline.js";
import type { CatalogAction } from "../../workflow/catalog/index.js";
import type { Pass } from "../passes/pass.js";

/** An event that looks up this few things wants the newest for context, and not all of them. */
const MAX_GLANCE = 10;

export function noteRepeats({ run }: Pass, why: "handled" | "asking", amount = 1): void {
  if (amount > 0) run.skips = { ...run.skips, [why]: (run.skips?.[why] ?? 0) + amount };
}

/** Puts in the run's summary and digest that a step left something out. */
export function noteCut({ run }: Pass, stepId: string, sentence: string): void {
  run.skips = { ...run.skips, cuts: { ...run.skips?.cuts, [stepId]: sentence } };
}

/** The same, for what nobody would otherwise miss: the owner also gets a message, once a day for each step. */
export function reportCut(pass: Pass, stepId: string, sentence: string): void {
  const { run, definition } = pass;
  noteCut(pass, stepId, sentence);
  if (run.dryRun) return;
  const mayAsk = outlineOf(definition).all.some(({ kind }) => ["gate", "rules", "approval"].includes(kind));
  pass.stage(async (tx) => {
    // Whoever started a run reads its summary, unless questions come in its place or they asked for an answer alone.
    if (run.replyTo && !mayAsk && !(await findOneOff(tx, run.workflowId))) return;
    const text = run.replyTo ? sentence : `${called(definition.name)}: ${sentence}`;
    await tellSkipped(tx, run, { cause: `step/${stepId}`, text, to: run.replyTo, runId: run.id });
  });
}

export function isCut(output: JsonObject): boolean {
  return output.more === true || output.truncated === true;
}

/** Every action says with `more` or `truncated` that it stopped at a limit, so none can do so in silence. */
export function reportIfCut(
  pass: Pass,
  stepId: string,
  action: CatalogAction,
  input: JsonObject,
  output: JsonObject,
): void {
  if (!isCut(output)) return;
  const read = count(Number(output.count ?? 0), action.gives ?? "item");
  const sentence =
    action.cutShort?.(output) ??
    `I took only ${read} from ${action.integration.title}, and there was more. Narrow what I read${"max_results" in input ? ", or raise its limit" : ""}.`;
  const isGlance = pass.definition.trigger.type === "event" && Number(input.max_results) <= MAX_GLANCE;
  (isGlance ? noteCut : reportCut)(pass, stepId, sentence);
}
