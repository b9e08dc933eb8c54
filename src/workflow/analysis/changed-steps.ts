import { canonical, type Json } from "../../common/json.js";
import type { Definition } from "../format/definition.js";
import { writtenIn } from "../validation/written.js";
import { pathsIn, splitPath } from "../values/values.js";
import { callsAt } from "./calls.js";
import { type Outline, outlineOf, type StepNode } from "./outline.js";

/** A step's own settings, the branch or loop that it stands in, and for a sorter, which steps take what. */
function signatureOf(node: StepNode, { all }: Outline): string {
  const { at, depth, earlier, body, otherwise, ...own } = node;
  const parent = all.find((other) => other.body.includes(node) || other.otherwise.includes(node));
  const handlers = all
    .filter(({ sorterId, kind }) => sorterId === node.id && (kind === "rules" || kind === "gate"))
    .map((step) => [step.id, step.kind === "gate" ? step.category : callsAt(step).map(({ category }) => category)]);
  const settings = Object.entries(own).filter(([name]) => !["then", "else", "steps"].includes(name));
  const place = [parent?.id, parent?.otherwise.includes(node)];
  return canonical(JSON.parse(JSON.stringify([Object.fromEntries(settings), place, handlers])));
}

function stepsReadBy(node: StepNode): string[] {
  const paths = writtenIn(node).flatMap((written) =>
    pathsIn("value" in written ? written.value : (written.comparison as Json | undefined)),
  );
  const takesSorted = node.kind === "rules" || node.kind === "gate";
  return [...paths.map((path) => splitPath(path)[0] ?? ""), ...(takesSorted && node.sorterId ? [node.sorterId] : [])];
}

/** The ids of steps whose results under one version can't stand under another: those edited, and all that follows. */
export function changedSteps(before: Definition, after: Definition): Set<string> {
  const [old, next] = [outlineOf(before), outlineOf(after)];
  const changed = new Set(old.all.filter(({ id }) => !next.byId.has(id)).map(({ id }) => id));
  const holdsChange = (node: StepNode | undefined): boolean =>
    node !== undefined && (changed.has(node.id) || [...node.body, ...node.otherwise].some(holdsChange));
  const givesOther = (id: string): boolean => holdsChange(next.byId.get(id)) || holdsChange(old.byId.get(id));
  for (const node of next.all) {
    const was = old.byId.get(node.id);
    const isEdited = !was || signatureOf(was, old) !== signatureOf(node, next);
    if (isEdited || stepsReadBy(node).some(givesOther)) changed.add(node.id);
    if (changed.has(node.id)) for (const { id } of [...node.body, ...node.otherwise]) changed.add(id);
  }
  return changed;
}
