/** "If I have meetings, send me my agenda" names the same items twice, and they are read and sent once. */

import { allNodes, type Chore, type Node } from "../tree.js";

/** Today is what a read covers anyway. */
function shapeOf(nodes: Node[]): string {
  return JSON.stringify(nodes, (key, value) =>
    key === "spans" || (key === "day" && value === "today") ? undefined : value,
  );
}

export function dropRepeatedRead({ steps }: Chore): void {
  const second = steps.findIndex(({ kind }, at) => at > 1 && kind === "read");
  const [first] = steps;
  if (first?.kind !== "read" || second < 0 || allNodes(steps).some(({ written }) => written)) return;
  if (shapeOf(steps.slice(0, second)) !== shapeOf(steps.slice(second))) return;
  const repeated = allNodes(steps.splice(second));
  for (const [at, node] of allNodes(steps).entries()) node.spans = [...node.spans, ...(repeated[at]?.spans ?? [])];
}
