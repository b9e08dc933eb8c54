import type { Catalog } from "../catalog/index.js";
import type { Definition } from "../format/definition.js";
import { leavesIn } from "../validation/written.js";
import { pathsIn, splitInnerPath, splitPath } from "../values/values.js";
import { callsOf, handlesItems } from "./calls.js";
import { flowOf, shapeOfValue } from "./flow.js";
import { type Place, placesIn } from "./places.js";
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

function readsIn({ written, view }: Place): ColumnRead[] {
  return leavesIn(written).flatMap(({ at, value }) =>
    pathsIn(value)
      .map(splitPath)
      .flatMap(([root = "", ...names]) => readAlong(view(root), names, at)),
  );
}

/** Every sheet column that a valid definition reads by name. */
export function columnReads(definition: Definition, catalog: Catalog): ColumnRead[] {
  const flow = flowOf(definition, catalog);
  const inEntries = callsOf(definition).flatMap((call) => {
    const { at, node, action, params = {} } = call;
    const entries = catalog.actions.get(action)?.entries;
    if (!entries) return [];
    const entry = entryShape(shapeOfValue(params[entries.input], flow.viewOf(node, handlesItems(call))));
    const paths = entries.paths(params).filter((path) => typeof path === "string");
    return paths.flatMap((path) => readAlong(entry, splitInnerPath(path.trim()), `${at}.params`));
  });
  return [...placesIn(definition, catalog).flatMap(readsIn), ...inEntries];
}
