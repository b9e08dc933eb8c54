import type { Catalog } from "../catalog/index.js";
import type { Definition } from "../format/definition.js";
import { type Written, writtenIn } from "../validation/written.js";
import { testsIn } from "../values/comparison.js";
import { pathsIn, splitInnerPath, splitPath } from "../values/values.js";
import { callsOf, handlesItems } from "./calls.js";
import { flowOf, shapeOfValue, type View } from "./flow.js";
import { outlineOf } from "./outline.js";
import { entryShape, fieldShape, type Shape } from "./shapes.js";

export interface ColumnRead {
  /** Where it is read. */
  at: string;
  column: string;
  /** Where the step or trigger that gives the rows is written. */
  of: string;
}

function readAlong(shape: Shape, [name, ...rest]: string[], at: string): ColumnRead[] {
  if (name === undefined) return [];
  return shape.columnsOf ? [{ at, column: name, of: shape.columnsOf }] : readAlong(fieldShape(shape, name), rest, at);
}

function readsIn(written: Written, view: View): ColumnRead[] {
  const tests = "comparison" in written && written.comparison ? testsIn(written.comparison, written.at) : [];
  const values =
    "value" in written ? [written] : tests.map(({ test, at }) => ({ at, value: [test.left, test.right ?? null] }));
  return values.flatMap(({ at, value }) =>
    pathsIn(value)
      .map(splitPath)
      .flatMap(([root = "", ...names]) => readAlong(view(root), names, at)),
  );
}

/** Every sheet column that a valid definition reads by name. */
export function columnReads(definition: Definition, catalog: Catalog): ColumnRead[] {
  const flow = flowOf(definition, catalog);
  const inSteps = outlineOf(definition).all.flatMap((node) =>
    writtenIn(node).flatMap((written) => readsIn(written, flow.viewOf(node, written.perItem !== undefined))),
  );
  const inEntries = callsOf(definition).flatMap((call) => {
    const { at, node, action, params = {} } = call;
    const entries = catalog.actions.get(action)?.entries;
    if (!entries) return [];
    const entry = entryShape(shapeOfValue(params[entries.input], flow.viewOf(node, handlesItems(call))));
    const paths = entries.paths(params).filter((path) => typeof path === "string");
    return paths.flatMap((path) => readAlong(entry, splitInnerPath(path.trim()), `${at}.params`));
  });
  return [
    ...readsIn({ at: "trigger.filter", comparison: definition.trigger.filter }, flow.top),
    ...inSteps,
    ...inEntries,
  ];
}
