import { capitalize, count, oneLine } from "../../../common/words.js";
import { describeInstant } from "../../../schedule/wording.js";
import { findRule } from "../../../store/rules/rules.js";
import type { ItemOutcome } from "../../../store/runs/outcomes.js";
import type { Tx } from "../../../store/store.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import type { Block, Button, Card, Line } from "../../messages/card.js";
import { gateBlock, titleSpan } from "../../questions/cards/gate.js";
import { isCorrectable } from "../correcting.js";
import { explain, type Meant } from "../explaining.js";

const WAITING_SHOWN = 3;
const NOTICED_SHOWN = 10;

export function itemLine(outcome: ItemOutcome): Line {
  return [titleSpan(outcome), outcome.sender ? ` · from ${outcome.sender}` : ""];
}

/** "Forget rule" while the rule that settled this item still stands. */
export async function forgetButtons(tx: Tx, ruleId: string | null | undefined): Promise<Button[]> {
  const rule = ruleId ? await findRule(tx, ruleId) : undefined;
  return rule ? [{ label: "Forget rule", about: rule.value, press: { do: "forget", rule: rule.id } }] : [];
}

/** One item, what became of it and why. */
export async function itemBlock(tx: Tx, outcome: ItemOutcome, timezone: string): Promise<Block> {
  const { id, title, disposition, done, dryRun, undo, correctedTo, ruleId } = outcome;
  const would = disposition === "ask" ? "I would ask you" : `Would be ${done}`;
  const described = dryRun && disposition !== "failed" ? would : capitalize(done);
  const byRule = outcome.basis.by === "rule";
  const forget = byRule && !dryRun ? await forgetButtons(tx, ruleId) : [];
  const since = [
    byRule && !dryRun && forget.length === 0 && "That rule has since been changed or forgotten.",
    outcome.noticed?.what ?? (undo === "done" && "Since undone."),
    outcome.noticed &&
      undo === "done" &&
      outcome.writes.some(({ state }) => state === "undone") &&
      "The rest is undone.",
    ...outcome.writes.map(({ keptBecause }) => keptBecause),
    undo === "kept" && outcome.writes.some(({ state }) => state === "undone") && "The rest is undone.",
    undo === "failed" && "Undoing it failed.",
    correctedTo && `You corrected it to “${correctedTo}”.`,
  ].filter(Boolean);
  const wrong: Button = { label: "Wrong", about: oneLine(title, 60), press: { do: "wrong", item: id } };
  return {
    lines: [itemLine(outcome), [`${described}.`, explain(outcome, timezone, tx.now), ...since].join(" ")],
    buttons: [...(isCorrectable(outcome) && !correctedTo ? [wrong] : []), ...forget],
    shows: [outcome.workflowId],
  };
}

/** What the owner took back by hand, and what each taught. */
export function noticedBlock(outcomes: ItemOutcome[]): Block[] {
  const lines = outcomes
    .slice(0, NOTICED_SHOWN)
    .flatMap(({ noticed }) => (noticed ? `${noticed.what} ${noticed.lesson}` : []));
  const left = outcomes.length - lines.length;
  const note = `${left > 0 ? `And ${left} more. ` : ""}Say “rules” to see or forget what I have learned.`;
  return lines.length > 0 ? [{ lines, note, shows: outcomes.slice(0, 1).map(({ workflowId }) => workflowId) }] : [];
}

export async function whyCard(tx: Tx, catalog: Catalog, meant: Meant, timezone: string): Promise<Card> {
  const { handled, differs, waiting } = meant;
  const blocks: Block[] = differs ? [{ lines: ["That is not what my record shows. Here is what happened."] }] : [];
  for (const outcome of handled.items) {
    blocks.push({
      ...(await itemBlock(tx, outcome, timezone)),
      note: describeInstant(outcome.createdAt, timezone, tx.now),
    });
  }
  const open = waiting.slice(0, WAITING_SHOWN);
  if (open.length > 0)
    blocks.push({ lines: [[{ strong: "Still waiting for your answer, so I have done nothing yet" }]] });
  for (const gate of open) blocks.push(await gateBlock(tx, gate, catalog));
  const others = handled.total - handled.items.length + waiting.length - open.length;
  if (others > 0)
    blocks.push({
      lines: [`${count(others, "other item")} also matched. Add a word from the subject to narrow it down.`],
    });
  return { summary: "What I did, and why", blocks };
}
