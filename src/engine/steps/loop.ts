import type { Json } from "../../common/json.js";
import { count } from "../../common/words.js";
import { inSameScope, type NodeOf, type StepNode } from "../../workflow/analysis/outline.js";
import { fanOut } from "../passes/fan-out.js";
import type { Site } from "../passes/journal.js";
import { done, LimitReached, type Outcome } from "../passes/outcome.js";
import type { Pass } from "../passes/pass.js";
import { pathIn, type Scope } from "../passes/scope.js";
import { readList } from "./list.js";

type Walk = (pass: Pass, scope: Scope, nodes: StepNode[]) => Promise<Outcome>;

export function runLoop(pass: Pass, scope: Scope, node: NodeOf<"loop">, site: Site, walk: Walk): Promise<Outcome> {
  const stepIds = inSameScope(node.body).map(({ id }) => id);
  return fanOut(pass, scope, site, {
    list(): Json[] {
      const list = readList(node.for_each, scope);
      const limit = pass.limits.loop_items;
      if (list.length <= limit) return list;
      const size = count(list.length, "item");
      throw new LimitReached(
        `A loop got ${size}, past its limit of ${limit}. To allow more, raise “Items in one loop” in its options (limits.loop_items).`,
      );
    },
    async takeTurn({ scope: inner }): Promise<Outcome> {
      const outcome = await walk(pass, inner, node.body);
      if (outcome.kind === "stopped" && outcome.cause !== "already_handled") pass.setback();
      if (outcome.kind !== "done") return outcome;
      return done(Object.fromEntries(stepIds.map((id) => [id, pass.journal.outputAt(pathIn(inner, id)) ?? null])));
    },
  });
}
