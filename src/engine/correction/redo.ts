import type { Json } from "../../common/json.js";
import { trueValue } from "../../store/database/large-values.js";
import { type ItemOutcome, recordOutcome } from "../../store/runs/outcomes.js";
import { getRun, type Run, withTrigger } from "../../store/runs/runs.js";
import { entryAt } from "../../store/runs/undoing.js";
import type { Tx } from "../../store/store.js";
import { callsOfOption, optionsOf } from "../../workflow/analysis/options.js";
import { pathsIn, splitPath } from "../../workflow/values/values.js";
import { done, failed, type Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import { watchOf, writesOfOption } from "../passes/record.js";
import { topScope, withItem } from "../passes/scope.js";
import { carryOutOption } from "../questions/choice.js";
import { gateBehind, itemOf } from "./request.js";

async function firstRun(tx: Tx, id: string): Promise<Run> {
  const run = await getRun(tx, id);
  return run.startKind === "correction" && run.parentRunId ? firstRun(tx, run.parentRunId) : run;
}

/** What an option's params refer to, as it stood in the run that first handled the item. */
async function valuesFor(tx: Tx, outcome: ItemOutcome, params: Json): Promise<{ run: Run; steps: Map<string, Json> }> {
  const run = await firstRun(tx, outcome.runId);
  const steps = new Map<string, Json>();
  const names = outcome.path.split("/");
  for (const [name = ""] of pathsIn(params).map(splitPath)) {
    for (let depth = names.length; depth >= 0 && !steps.has(name); depth -= 1) {
      const entry = await entryAt(tx, run.id, [...names.slice(0, depth), name].join("/"));
      if (entry?.output) steps.set(name, await trueValue(tx, run.id, entry.output));
    }
  }
  return { run: await withTrigger(tx, run), steps };
}

/** Does for an item what its owner says was right. Their click is the consent, as it is at a gate. */
export async function redo(pass: Pass, outcome: ItemOutcome, optionId: string): Promise<Outcome> {
  const { run, journal } = pass;
  const { path } = outcome;
  const gate = gateBehind(pass.definition, outcome.stepId);
  const option = gate && optionsOf(gate).find(({ id }) => id === optionId);
  const item = await pass.commit((tx) => itemOf(tx, outcome));
  if (!gate || !option || !item) return failed("That item's details have been deleted.");

  const params = callsOfOption(option).map((call) => call.params ?? null);
  const earlier = await pass.commit((tx) => valuesFor(tx, outcome, params));
  const { roots } = await topScope(pass, earlier.run);
  const scope = { path, roots: withItem((name) => earlier.steps.get(name) ?? roots(name), item, 0) };
  await pass.loadScope(path);
  const { words, result, halted } = await carryOutOption(pass, scope, gate, option, { item, chosenBy: "person" });
  // What was done before a later call failed is still recorded, so that it can be undone.
  if (halted && (halted.outcome.kind === "parked" || !words)) return halted.outcome;

  journal.put({ path, scope: "", stepId: gate.id, kind: "item" }, { status: "success", input: item });
  const reason = `${(await pass.actor()).owner.name} corrected it to “${option.label}”.`;
  const writes = writesOfOption(pass, gate, optionId, path);
  const record = {
    path,
    stepId: gate.id,
    done: words,
    reason,
    ruleId: null,
    writes,
    watch: watchOf(pass, item, writes),
  };
  // The claim stays with the first run, so no later run takes the item again.
  pass.stage((tx) => recordOutcome(tx, run, item, { ...record, disposition: "interrupt", basis: { by: "person" } }));
  return halted?.outcome ?? done(result);
}
