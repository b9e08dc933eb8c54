import { count, listOf, quote } from "../../../common/words.js";
import { describeInstant } from "../../../schedule/wording.js";
import { findOutcome, type ItemOutcome } from "../../../store/runs/outcomes.js";
import { getRun } from "../../../store/runs/runs.js";
import {
  type Amount,
  countLasting,
  countTakenBy,
  countUndoable,
  listTakenBy,
  nextTakenBy,
  type Selection,
  totalOf,
} from "../../../store/runs/undoing.js";
import type { ItemWrite } from "../../../store/schema.js";
import type { Tx } from "../../../store/store.js";
import { getWorkflow } from "../../../store/workflows/workflows.js";
import type { Catalog } from "../../../workflow/catalog/index.js";
import type { Notice } from "../../../workflow/runs/notices.js";
import { type Block, type Button, type Card, type Line, lineText, plainCard, withLinks } from "../../messages/card.js";
import type { Caller } from "../../people/access.js";
import { adviceFor, type Corrected, optionsFor } from "../correcting.js";
import { findItems } from "../explaining.js";
import { forgetButtons, itemLine } from "./items.js";

const FAILURES_NAMED = 10;

function writeLine(
  catalog: Catalog,
  { undo }: ItemOutcome,
  { action: name, state, url, keptBecause }: ItemWrite,
): Line {
  const action = catalog.actions.get(name);
  const words = action?.done ?? "handled";
  if (state === "undone") return `It was ${words}, and I have undone that.`;
  if (state === "reversed") return `It was ${words}, and you have undone that yourself.`;
  if (state === "kept") return withLinks(`It was ${words}. ${keptBecause}${url ? ` ${url}` : ""}`);
  if (state === "done")
    return undo === "failed" ? `It was ${words}, and that still stands.` : `It was ${words}, and I'm undoing that now.`;
  const where = action?.integration.title ?? "that service";
  return withLinks(`It was ${words}, which I can't undo. Deal with it in ${where}${url ? `: ${url}` : "."}`);
}

/** What has been undone for an item and what cannot be, as things stand. */
export function undoLines(catalog: Catalog, outcome: ItemOutcome): Line[] {
  const { writes, problem, undo } = outcome;
  const lines = writes.map((write) => writeLine(catalog, outcome, write));
  const failure = `${undo === "failed" ? "I couldn't undo it." : "I couldn't do what you chose."} ${problem}`;
  return [
    ...(lines.length > 0 ? lines : ["I changed nothing, so there is nothing to undo."]),
    ...(problem ? [failure] : []),
  ];
}

export async function correctionCard(tx: Tx, catalog: Catalog, { outcome, lesson, ruleId }: Corrected): Promise<Card> {
  const { id: item, correctedTo, undo } = outcome;
  const lines = undoLines(catalog, outcome);
  const again: Button[] = undo === "failed" ? [{ label: "Try again", press: { do: "wrong", item } }] : [];
  const blocks: Block[] = [{ lines: [itemLine(outcome), ...lines], buttons: again, shows: [outcome.workflowId] }];

  const advice = await adviceFor(tx, outcome);
  const said = [correctedTo && `Corrected to “${correctedTo}”.`, lesson, advice].filter(Boolean).join(" ");
  if (said) blocks.push({ lines: [said], buttons: await forgetButtons(tx, ruleId) });
  const options = correctedTo ? [] : await optionsFor(tx, catalog, outcome);
  const buttons = options.map(({ id, label }): Button => ({ label, press: { do: "wrong", item, option: id } }));
  if (buttons.length > 0) blocks.push({ lines: [[{ strong: "What was right?" }]], buttons });
  if (outcome.ruleId && outcome.disposition === "memory") {
    const rule = { ownerId: outcome.ownerId, of: "ruleId", id: outcome.ruleId } as const;
    const others = totalOf(await countUndoable(tx, rule)) - again.length;
    const all: Button = { label: "Undo those too", press: { do: "undo", of: rule.of, id: rule.id } };
    if (others > 0) blocks.push({ lines: [`The same rule acted on ${count(others, "other item")}.`], buttons: [all] });
  }
  return { summary: lines.map(lineText).join(" "), blocks };
}

function describeAmounts(amounts: Amount[]): string {
  return listOf(amounts.map(({ done, amount }) => `${amount.toLocaleString("en-US")} ${done}`));
}

async function lastingLines(tx: Tx, selection: Selection): Promise<string[]> {
  const lasting = await countLasting(tx, selection);
  return lasting.length > 0 ? [`These can't be undone, and stay as they are: ${describeAmounts(lasting)}.`] : [];
}

async function keptLines(tx: Tx, undoRunId: string): Promise<string[]> {
  const example = await nextTakenBy(tx, undoRunId, "kept");
  if (!example) return [];
  const amount = totalOf(await countTakenBy(tx, undoRunId, "kept"));
  const reasons = example.writes.flatMap(({ keptBecause }) => keptBecause ?? []);
  const others = amount > 1 ? [`I also left something as it is for ${count(amount - 1, "other item")}.`] : [];
  return [[`${quote(example.title, 60)}:`, ...reasons].join(" "), ...others];
}

async function failureLines(tx: Tx, undoRunId: string): Promise<string[]> {
  const [failed, unreached] = [
    totalOf(await countTakenBy(tx, undoRunId, "failed")),
    totalOf(await countTakenBy(tx, undoRunId, "queued")),
  ];
  const named = await listTakenBy(tx, undoRunId, "failed", FAILURES_NAMED);
  return [
    ...(failed > 0 ? [`I couldn't undo ${count(failed, "item")}.`] : []),
    ...named.map(({ title, problem }) => `• ${quote(title, 60)}: ${problem}`),
    ...(failed > named.length ? [`…and ${count(failed - named.length, "more item")}.`] : []),
    ...(unreached > 0 ? [`I was stopped with ${count(unreached, "item")} to go.`] : []),
  ];
}

export async function confirmUndoCard(tx: Tx, selection: Selection): Promise<Card> {
  const { of, id } = selection;
  const [undoable, lasting] = [await countUndoable(tx, selection), await lastingLines(tx, selection)];
  if (undoable.length === 0) return plainCard(["There is nothing left that I can undo there.", ...lasting].join(" "));
  const amount = count(totalOf(undoable), "item");
  const summary = `Undo what this ${of === "runId" ? "run" : "rule"} did to ${amount}? That is ${describeAmounts(undoable)}.`;
  const buttons: Button[] = [
    { label: `Undo ${amount}`, style: "danger", press: { do: "undo", of, id, confirm: true } },
  ];
  const note = "Your rules stay as they are, and later runs leave these items alone.";
  return { summary, blocks: [{ lines: [summary, ...lasting], note, buttons }] };
}

export async function undoLatestCard(tx: Tx, caller: Caller, timezone: string): Promise<Card> {
  const [newest] = (await findItems(tx, caller, "", { limit: 1 })).items;
  if (!newest) return plainCard("I have sorted no items for you here, so there is nothing to undo.");
  const { id, ownerId, workflowId, createdAt } = await getRun(tx, newest.runId);
  const { name } = await getWorkflow(tx, workflowId);
  const which = `The last run to handle an item was ${name}, on ${describeInstant(createdAt, timezone, tx.now)}.`;
  const { summary, blocks } = await confirmUndoCard(tx, { ownerId, of: "runId", id });
  return { summary, blocks: [{ lines: [which] }, ...blocks] };
}

/** The one message that an undo ends with. */
export async function undoneCard(
  tx: Tx,
  catalog: Catalog,
  { runId, of, id }: Notice & { kind: "undone" },
): Promise<Card | undefined> {
  if (of === "id") {
    const outcome = await findOutcome(tx, id);
    return outcome && correctionCard(tx, catalog, { outcome });
  }
  const { ownerId } = await getRun(tx, runId);
  const undone = await countTakenBy(tx, runId, "done");
  const kept = await keptLines(tx, runId);
  const short = kept.length > 0 ? "I didn't undo everything." : "I undid nothing.";
  const summary = undone.length > 0 ? `I undid ${count(totalOf(undone), "item")}: ${describeAmounts(undone)}.` : short;
  const trouble = await failureLines(tx, runId);
  const again: Button[] =
    trouble.length > 0 ? [{ label: "Try again", press: { do: "undo", of, id, confirm: true } }] : [];
  const lines = [summary, ...kept, ...trouble, ...(await lastingLines(tx, { ownerId, of, id }))];
  return {
    summary,
    blocks: [{ lines, buttons: [...again, ...(await forgetButtons(tx, of === "ruleId" ? id : null))] }],
  };
}
