/** "If I have meetings, send me my agenda" names the same items twice, and they are read and sent once. */

import { allNodes, bodiesOf, type Chore, type Node } from "../tree.js";

/** Today is what a read covers anyway. */
function shapeOf(nodes: Node[]): string {
  return JSON.stringify(nodes, (key, value) =>
    key === "spans" || (key === "day" && value === "today") ? undefined : value,
  );
}

/** "Does it have a feed? Tell me when…" reads as two orders, and nobody wants one message twice. */
export function dropRepeatedOrders({ steps, spans }: Chore): void {
  for (const body of [steps, ...allNodes(steps).flatMap(bodiesOf)])
    for (let at = body.length - 1; at > 0; at -= 1) {
      const pair = body.slice(at - 1, at + 1);
      const isRepeated =
        pair.every(({ kind, written }) => kind === "do" && !written) &&
        shapeOf(pair.slice(1)) === shapeOf(pair.slice(0, 1));
      if (isRepeated) spans.push(...body.splice(at, 1).flatMap((node) => node.spans));
    }
}

export function dropRepeatedRead({ steps }: Chore): void {
  const second = steps.findIndex(({ kind }, at) => at > 1 && kind === "read");
  const [first] = steps;
  if (first?.kind !== "read" || second < 0 || allNodes(steps).some(({ written }) => written)) return;
  if (shapeOf(steps.slice(0, second)) !== shapeOf(steps.slice(second))) return;
  const repeated = allNodes(steps.splice(second));
  for (const [at, node] of allNodes(steps).entries()) node.spans = [...node.spans, ...(repeated[at]?.spans ?? [])];
}
