import { Refusal } from "../../common/errors.js";
import { count, listOf, quote } from "../../common/words.js";
import { gateBehind, itemOf, startCorrection } from "../../engine/correction/request.js";
import { offeredBy } from "../../engine/items/sorting.js";
import { settleCovered } from "../../engine/questions/decisions.js";
import { bucketFor } from "../../learning/home.js";
import { type Correction, correctRule } from "../../learning/learn.js";
import { noteWrong } from "../../learning/likeness/slips.js";
import { originOf, ruleKeyOf } from "../../learning/match.js";
import { describeRule } from "../../learning/wording.js";
import type { User } from "../../store/people/users.js";
import { findOutcome, type ItemOutcome } from "../../store/runs/outcomes.js";
import { getRun, type Run } from "../../store/runs/runs.js";
import { lockUndoing, newestOf, queueUndo, reserveCorrection, type Selection } from "../../store/runs/undoing.js";
import type { Tx } from "../../store/store.js";
import { getVersion } from "../../store/workflows/versions.js";
import { callsAt } from "../../workflow/analysis/calls.js";
import { optionsOf } from "../../workflow/analysis/options.js";
import type { OfferedOption } from "../../workflow/asking/question.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import { type Definition, learns } from "../../workflow/format/definition.js";
import { isOpen } from "../../workflow/runs/run.js";
import type { Context } from "../context.js";
import { runFor } from "../people/access.js";

export const NOTHING_TO_UNDO = "There is nothing left that I can undo there.";

const SKIP = { id: "skip", label: "Skip" };

export interface Corrected {
  outcome: ItemOutcome;
  /** What happens to such items from now on. Only a new answer has it. */
  lesson?: string | undefined;
  ruleId?: string | undefined;
  runId?: string | undefined;
}

export async function outcomeFor(tx: Tx, user: User, id: string): Promise<ItemOutcome> {
  const outcome = await findOutcome(tx, id);
  if (!outcome) throw new Refusal("not_found", "There is no such item. Its run's details may have been deleted.");
  if (outcome.ownerId !== user.id) throw new Refusal("forbidden", "Only this workflow's owner can correct that.");
  return outcome;
}

/** An item that failed or went unanswered comes round again by itself. */
export function isCorrectable({ dryRun, disposition }: ItemOutcome): boolean {
  return !dryRun && disposition !== "failed" && disposition !== "expired";
}

async function definitionOf(tx: Tx, outcome: ItemOutcome): Promise<Definition> {
  const { workflowId, version } = await getRun(tx, outcome.runId);
  return (await getVersion(tx, workflowId, version)).definition;
}

/** The gate's options, without any that would repeat something that cannot be taken back. */
export async function optionsFor(tx: Tx, catalog: Catalog, outcome: ItemOutcome): Promise<OfferedOption[]> {
  const gate = gateBehind(await definitionOf(tx, outcome), outcome.stepId);
  if (!gate) return [];
  const lasting = outcome.writes
    .filter(({ state }) => state === "lasting" || state === "kept")
    .map(({ action }) => action);
  const repeats = callsAt(gate).filter(({ action }) => lasting.includes(action));
  return offeredBy(gate, catalog).filter(({ id }) => !repeats.some(({ option }) => option?.id === id));
}

function optionNamed(options: OfferedOption[], written: string): OfferedOption {
  const name = written.trim().toLowerCase();
  const option =
    options.find(({ id }) => id.toLowerCase() === name) ?? options.find(({ label }) => label.toLowerCase() === name);
  if (option) return option;
  const ids = options.map(({ id }) => id);
  const fix = ids.length > 0 ? `Use ${listOf(ids, "or")}.` : "It has none, so leave the option out.";
  throw new Refusal("invalid", `${quote(written)} is not an option for this item. ${fix}`);
}

/** What to do about a mistake that no learned rule can override. */
export async function adviceFor(tx: Tx, outcome: ItemOutcome): Promise<string | undefined> {
  const definition = await definitionOf(tx, outcome);
  const change = `To stop it happening again, say “show ${definition.name}” and tell me what to change.`;
  if (outcome.basis.by === "owner")
    return `A condition that you wrote sorted it, and that comes before any rule. ${change}`;
  if (gateBehind(definition, outcome.stepId) && learns(definition)) return undefined;
  return `${definition.name} doesn't learn from answers. ${change}`;
}

async function teach(
  tx: Tx,
  catalog: Catalog,
  outcome: ItemOutcome,
  right: Pick<Correction, "option" | "asksInstead">,
): Promise<Omit<Corrected, "outcome">> {
  const { ownerId } = outcome;
  const item = await itemOf(tx, outcome);
  if (!item || (await adviceFor(tx, outcome))) return {};
  const bucket = await bucketFor(tx, { run: outcome, definition: await definitionOf(tx, outcome) }, item, catalog);
  const rule = await correctRule(tx, { ...bucket, ...right, item, userId: ownerId, ownerId });
  const origin = originOf(item);
  if (rule && origin) {
    const settled = await settleCovered(tx, outcome.workspaceId, ruleKeyOf(bucket.bucket, origin), rule, ownerId);
    const also = settled > 0 ? ` That settles ${count(settled, "open question")}.` : "";
    return { lesson: `From now on I'll ${describeRule(rule)}.${also}`, ruleId: rule.id };
  }
  const why = item.forged === true ? "it failed its sender check" : "it has no sender or list to go by";
  return { lesson: `I learned no rule from it, because ${why}.` };
}

/** "Wrong", said by taking the change back by hand: doing nothing would have been right. Returns what follows from it. */
export async function learnFromReversal(tx: Tx, catalog: Catalog, outcome: ItemOutcome): Promise<string> {
  const gate = gateBehind(await definitionOf(tx, outcome), outcome.stepId);
  const idle = (gate ? optionsOf(gate) : []).filter(({ action }) => !action);
  // Among several such options, as in a vote, none stands for leaving it alone.
  const leave = idle.find(({ id }) => id === SKIP.id) ?? (idle.length === 1 ? idle[0] : undefined);
  const { id, label } = leave ?? SKIP;
  await noteWrong(tx, catalog, outcome);
  const { lesson } = await teach(tx, catalog, outcome, { option: { id, label }, asksInstead: !leave });
  return (
    lesson ?? (await adviceFor(tx, outcome)) ?? "I learned no rule from it, because its details have been deleted."
  );
}

/** Undoes an item and, given what was right, does that and corrects the rule. Asking twice does each once. */
export async function correctItem(context: Context, user: User, id: string, written?: string): Promise<Corrected> {
  const { store, catalog } = context;
  const started = await store.tx(async (tx): Promise<Omit<Corrected, "outcome">> => {
    await lockUndoing(tx, user.id);
    const outcome = await outcomeFor(tx, user, id);
    if (outcome.dryRun) throw new Refusal("conflict", "That was a dry run, so there is nothing to undo.");
    if (!isCorrectable(outcome))
      throw new Refusal("conflict", "That item wasn't handled, so there is nothing to correct.");
    const option = written === undefined ? undefined : optionNamed(await optionsFor(tx, catalog, outcome), written);
    const chosen = option && (await reserveCorrection(tx, id, option.label)) ? option : undefined;
    if (option && !chosen && outcome.correctedTo && outcome.correctedTo !== option.label) {
      throw new Refusal("conflict", `You already corrected that one to “${outcome.correctedTo}”.`);
    }
    await noteWrong(tx, catalog, outcome);
    const runId = tx.newId();
    const queued = await queueUndo(tx, { ownerId: user.id, of: "id", id }, runId);
    if (queued === 0 && !chosen) return {};
    const trigger = { type: "correction", of: "id", id, ...(chosen && { option: chosen.id }) } as const;
    await startCorrection(tx, outcome, { id: runId, startedBy: user.id, trigger });
    return { runId, ...(chosen && (await teach(tx, catalog, outcome, { option: chosen }))) };
  });
  return { ...started, outcome: await store.tx((tx) => outcomeFor(tx, user, id)) };
}

/** The correction as it stands after waiting for its run. */
export async function followCorrection(
  context: Context,
  user: User,
  corrected: Corrected,
  { briefly = false } = {},
): Promise<Corrected & { isUnderWay: boolean }> {
  const { runId, outcome } = corrected;
  if (!runId) return { ...corrected, isUnderWay: false };
  await context.follow(runId, { briefly });
  return context.store.tx(async (tx) => ({
    ...corrected,
    isUnderWay: isOpen((await getRun(tx, runId)).status),
    outcome: await outcomeFor(tx, user, outcome.id),
  }));
}

/** A rule's items are found by the record, so they can be undone after the rule is gone. */
export async function selectionFor(tx: Tx, user: User, of: "runId" | "ruleId", id: string): Promise<Selection> {
  if (of === "runId" && (await runFor(tx, user, id)).ownerId !== user.id)
    throw new Refusal("forbidden", "Only this workflow's owner can undo that.");
  return { ownerId: user.id, of, id };
}

export async function startUndo(tx: Tx, user: User, selection: Selection): Promise<{ run: Run; amount: number }> {
  const runId = tx.newId();
  const [newest, amount] = [await newestOf(tx, selection), await queueUndo(tx, selection, runId)];
  if (!newest || amount === 0) throw new Refusal("conflict", NOTHING_TO_UNDO);
  const trigger = { type: "correction", of: selection.of, id: selection.id } as const;
  return { run: await startCorrection(tx, newest, { id: runId, startedBy: user.id, trigger }), amount };
}
