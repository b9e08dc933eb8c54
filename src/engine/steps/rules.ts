import { isObject, type Json } from "../../common/json.js";
import { listOf } from "../../common/words.js";
import { callsAt } from "../../workflow/analysis/calls.js";
import type { NodeOf } from "../../workflow/analysis/outline.js";
import { approvalAt, perform } from "../calls/perform.js";
import {
  ALREADY_HANDLED,
  claim,
  conclude,
  concludeUndone,
  describeDone,
  type Ending,
  itemsFor,
  leaveToOpenQuestion,
} from "../items/handling.js";
import type { SortedItem } from "../items/sorting.js";
import { fanOut, type ItemTurn } from "../passes/fan-out.js";
import type { Site } from "../passes/journal.js";
import { done, type Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import { type Scope, siteOf } from "../passes/scope.js";

export function runRules(pass: Pass, scope: Scope, node: NodeOf<"rules">, site: Site): Promise<Outcome> {
  return fanOut(pass, scope, site, {
    list: () => itemsFor(node.id, node.sorterId, scope),
    takeTurn: (turn) => applyRules(pass, node, turn),
  });
}

async function applyRules(pass: Pass, node: NodeOf<"rules">, { scope, value, first }: ItemTurn): Promise<Outcome> {
  const item = value as SortedItem;
  const handling = { item, stepId: node.id, path: scope.path };
  if (first && !(await claim(pass, handling))) return ALREADY_HANDLED;
  if (first && (await leaveToOpenQuestion(pass, handling, false))) return ALREADY_HANDLED;

  let disposition: Ending["disposition"] = "auto";
  let result: Json = null;
  const actions: string[] = [];
  for (const [index, call] of callsAt(node).entries()) {
    if (call.category !== item.category) continue;
    const site = siteOf(scope, node.id, `rule-${index}`);
    const outcome = await perform(pass, scope, { site, call, item });
    if (outcome.kind === "parked") return outcome;
    if (outcome.kind !== "done") return concludeUndone(pass, handling, call, outcome);
    result = outcome.output;
    const approval = approvalAt(pass, site);
    if (approval?.chosenBy === "person") disposition = "interrupt";
    else if (approval && disposition === "auto") disposition = "memory";
    if (pass.run.dryRun && isObject(result) && result.would_ask) disposition = "ask";
    actions.push(describeDone(pass, call, result));
  }
  const words = listOf(actions);
  conclude(pass, handling, {
    disposition: words === "left alone" ? "left" : disposition,
    done: words,
    reason: disposition === "memory" ? `${item.reasoning} You chose “Always allow this” for it.` : item.reasoning,
  });
  return done({ id: item.id, title: item.title, category: item.category, result });
}
