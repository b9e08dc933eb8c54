import { count } from "../../common/words.js";
import { send } from "../../store/messages/outbox.js";
import { auditRule } from "../../store/people/audit.js";
import { deleteRule, findRule, lockRules } from "../../store/rules/rules.js";
import type { ItemOutcome } from "../../store/runs/outcomes.js";
import type { Tx } from "../../store/store.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import { describeRule } from "../wording.js";
import { barFor, type Trial } from "./record.js";
import { loadLearner, saveLearner } from "./storage.js";

const MAX_MISSES_KEPT = 50;

/** Counts a "Wrong" against the likeness rule that acted, if one did. Too many end the rule, and its owner is told. */
export async function noteWrong(tx: Tx, catalog: Catalog, outcome: ItemOutcome): Promise<void> {
  const acted = outcome.ruleId ? await findRule(tx, outcome.ruleId) : undefined;
  if (acted?.field !== "likeness") return;
  await lockRules(tx, acted.workspaceId);
  const [rule, learner] = [await findRule(tx, acted.id), await loadLearner(tx, acted)];
  if (!rule || !learner || learner.misses.some(({ outcomeId }) => outcomeId === outcome.id)) return;
  const { slip } = barFor({ hidesItem: outcome.writes.some(({ action }) => catalog.actions.get(action)?.hidesItem) });
  const misses = [...learner.misses, { ruleId: rule.id, outcomeId: outcome.id, hits: rule.hits }].slice(
    -MAX_MISSES_KEPT,
  );
  const recent = misses.filter(({ ruleId, hits }) => ruleId === rule.id && rule.hits - hits < slip.actions);
  if (recent.length < slip.corrections) return saveLearner(tx, rule, { ...learner, misses });

  // The record that earned the rule no longer says anything, so it must be earned again.
  const trials = learner.trials.map(([sure, answer]): Trial => [sure === rule.option ? null : sure, answer]);
  const past = learner.past && { ...learner.past, options: learner.past.options.filter((id) => id !== rule.option) };
  await saveLearner(tx, rule, { ...learner, past, trials, misses: misses.filter(({ ruleId }) => ruleId !== rule.id) });
  await deleteRule(tx, rule.id);
  await auditRule(tx, rule, "removed");
  const summary = `I've gone back to asking before I ${describeRule(rule)}.`;
  const why = `I got ${count(recent.length, "recent item")} wrong that way. If my record recovers, I'll offer again.`;
  const buttons = [{ label: "Undo what it did", press: { do: "undo", of: "ruleId", id: rule.id } }];
  const card = { summary, blocks: [{ lines: [summary, why], buttons }] };
  await send(tx, rule, { notice: { kind: "card", card }, key: `slip/${rule.id}` });
}
