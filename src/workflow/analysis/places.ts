import type { Catalog } from "../catalog/index.js";
import type { Definition } from "../format/definition.js";
import { type Scope, scopeAround, scopeAt } from "../preview/origin.js";
import { type Written, writtenIn } from "../validation/written.js";
import { flowOf, type View } from "./flow.js";
import { outlineOf, type StepNode } from "./outline.js";

/** Somewhere that references can stand, with what they mean there. The trigger's filter has no `node`. */
export interface Place {
  written: Written;
  node?: StepNode;
  view: View;
  scope: Scope;
}

export function placesIn(definition: Definition, catalog: Catalog): Place[] {
  const [flow, around] = [flowOf(definition, catalog), { definition, catalog }];
  const inStep = (node: StepNode): Place[] =>
    writtenIn(node).map((written) => ({
      written,
      node,
      view: flow.viewOf(node, written.perItem !== undefined),
      scope: (written.perItem ? scopeAt : scopeAround)(node, around),
    }));
  const filter = { at: "trigger.filter", comparison: definition.trigger.filter };
  return [{ written: filter, view: flow.top, scope: around }, ...outlineOf(definition).all.flatMap(inStep)];
}
