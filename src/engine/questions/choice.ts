import type { Json } from "../../common/json.js";
import { listOf } from "../../common/words.js";
import { callsAt, type WrittenCall } from "../../workflow/analysis/calls.js";
import type { NodeOf } from "../../workflow/analysis/outline.js";
import type { Catalog } from "../../workflow/catalog/index.js";
import type { Option } from "../../workflow/format/steps.js";
import { perform, type Use } from "../calls/perform.js";
import { describeDone } from "../items/handling.js";
import type { Done, Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import { choiceName } from "../passes/record.js";
import { type Scope, siteOf } from "../passes/scope.js";

export interface Carried {
  /** What was done, in the words of a digest. Empty when the first call did not get through. */
  words: string;
  /** The output of the option's own action. */
  result: Json;
  /** The call that did not get through. Those after it were not tried. */
  halted?: { call: WrittenCall; outcome: Exclude<Outcome, Done> };
}

/** The one call of an option whose text a person may rewrite. */
export function editableCall(gate: NodeOf<"gate">, optionId: string, catalog: Catalog): WrittenCall | undefined {
  return callsAt(gate).find(({ option, action }) => option?.id === optionId && catalog.actions.get(action)?.editable);
}

/** Makes the calls of a chosen option, in order. */
export async function carryOutOption(
  pass: Pass,
  scope: Scope,
  gate: NodeOf<"gate">,
  { id, label }: Pick<Option, "id" | "label">,
  { edits, ...use }: Pick<Use, "item" | "chosenBy" | "edits">,
): Promise<Carried> {
  const calls = callsAt(gate).filter(({ option }) => option?.id === id);
  if (calls.length === 0) return { words: id === "skip" ? "skipped" : `marked “${label}”`, result: null };
  const edited = edits && editableCall(gate, id, pass.runtime.catalog)?.at;
  const finished: { words: string; output: Json }[] = [];
  const soFar = (): Carried => {
    const actions = [...new Set(finished.map(({ words }) => words))];
    const words = listOf(actions.length > 1 ? actions.filter((action) => action !== "left alone") : actions);
    return { words, result: finished[0]?.output ?? null };
  };
  for (const [position, call] of calls.entries()) {
    const site = siteOf(scope, gate.id, choiceName(position));
    const outcome = await perform(pass, scope, { ...use, site, call, edits: call.at === edited ? edits : undefined });
    if (outcome.kind !== "done") return { ...soFar(), halted: { call, outcome } };
    finished.push({ words: describeDone(pass, call, outcome.output), output: outcome.output });
  }
  return soFar();
}
