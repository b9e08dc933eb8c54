import type { Definition } from "../format/definition.js";
import { kindOf, type Step, type StepKind, type StepShapes } from "../format/steps.js";

interface Placement {
  /** Where the step is written, such as `steps[2].then[0]`. */
  at: string;
  depth: number;
  /** The innermost loop around it. */
  loopId: string | undefined;
  /** The nearest classify step before it, within the same loop. */
  sorterId: string | undefined;
  /** Ids of the steps that may have run before it. */
  earlier: readonly string[];
  /** A loop's steps, or a condition's `then`. */
  body: StepNode[];
  otherwise: StepNode[];
}

export type NodeOf<Kind extends StepKind> = StepShapes[Kind] & Placement & { kind: Kind };
export type StepNode = { [Kind in StepKind]: NodeOf<Kind> }[StepKind];

export interface Outline {
  roots: StepNode[];
  /** Every step, in the order written. */
  all: StepNode[];
  byId: Map<string, StepNode>;
}

type Surroundings = Pick<Placement, "depth" | "loopId" | "sorterId" | "earlier">;

const outlines = new WeakMap<Definition, Outline>();

/** The steps of a definition, each tagged with its kind and with what it can see. */
export function outlineOf(definition: Definition): Outline {
  let outline = outlines.get(definition);
  if (!outline) {
    const start = { depth: 1, loopId: undefined, sorterId: undefined, earlier: [] };
    const roots = place(definition.steps, "steps", start);
    const all = flatten(roots);
    outline = { roots, all, byId: new Map(all.map((node) => [node.id, node])) };
    outlines.set(definition, outline);
  }
  return outline;
}

function flatten(nodes: StepNode[]): StepNode[] {
  return nodes.flatMap((node) => [node, ...flatten(node.body), ...flatten(node.otherwise)]);
}

/** A condition's branches share the scope around it; a loop's body has its own. */
export function inSameScope(nodes: StepNode[]): StepNode[] {
  return nodes.flatMap((node) =>
    node.kind === "condition" ? [node, ...inSameScope([...node.body, ...node.otherwise])] : [node],
  );
}

function place(steps: Step[], at: string, surroundings: Surroundings): StepNode[] {
  let around = surroundings;
  return steps.map((step, index) => {
    const placement: Placement = { ...around, at: `${at}[${index}]`, body: [], otherwise: [] };
    const node = { ...step, ...placement, kind: kindOf(step) } as StepNode;
    const inside = { ...around, depth: around.depth + 1 };
    if (node.kind === "condition") {
      node.body = place(node.then, `${node.at}.then`, inside);
      node.otherwise = place(node.else ?? [], `${node.at}.else`, inside);
    } else if (node.kind === "loop") {
      node.body = place(node.steps, `${node.at}.steps`, { ...inside, loopId: node.id, sorterId: undefined });
    }
    around = {
      ...around,
      earlier: [...around.earlier, ...inSameScope([node]).map(({ id }) => id)],
      sorterId: node.kind === "classify" ? node.id : around.sorterId,
    };
    return node;
  });
}
