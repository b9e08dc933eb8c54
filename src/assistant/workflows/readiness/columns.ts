import type { JsonObject } from "../../../common/json.js";
import { keyAmong } from "../../../common/keys.js";
import { listOf, oneLine, quote } from "../../../common/words.js";
import { callsOf } from "../../../workflow/analysis/calls.js";
import { columnReads } from "../../../workflow/analysis/column-reads.js";
import type { Actor, Match } from "../../../workflow/catalog/action.js";
import type { Catalog, CatalogAction } from "../../../workflow/catalog/index.js";
import type { Definition } from "../../../workflow/format/definition.js";
import { type Fault, faultOf } from "./readiness.js";

const MAX_LISTED = 30;

interface SheetUse {
  at: string;
  of: Pick<CatalogAction, "columns" | "unplaced"> | undefined;
  params?: JsonObject | undefined;
}

function lacking(path: string, missing: string[], columns: string[]): Fault {
  const named = listOf(
    [...new Set(missing)].map((name) => quote(name, 60)),
    "or",
  );
  const more = columns.length > MAX_LISTED ? [`${columns.length - MAX_LISTED} more`] : [];
  const listed = listOf([...columns.slice(0, MAX_LISTED).map((name) => oneLine(name, 60)), ...more]);
  return { path, message: `The sheet has no column ${named}. Its columns are ${listed}.` };
}

/** Looks up each sheet whose columns the definition names, so that a wrong name does not wait for the first run. */
export async function columnFaults(
  definition: Definition,
  catalog: Catalog,
  actor: Actor,
  matches: Record<string, Match>,
): Promise<Fault[]> {
  const { trigger } = definition;
  const uses: SheetUse[] = callsOf(definition).map((call) => ({ ...call, of: catalog.actions.get(call.action) }));
  if (trigger.type === "event")
    uses.unshift({ at: "trigger", of: catalog.events.get(trigger.source), params: trigger.params });
  const reads = uses.some(({ of }) => of?.columns) ? columnReads(definition, catalog) : [];

  const faults: Fault[] = [];
  for (const { at, of, params = {} } of uses) {
    const own = reads.filter((read) => read.of === at);
    // Against no columns at all, `unplaced` tells whether the step names any.
    if (!of?.columns || (own.length === 0 && !of.unplaced?.(params, []).length)) continue;
    const columns = await of.columns(params, actor, matches).catch((error: unknown): string[] => {
      faults.push(faultOf(`${at}.params`, error));
      return [];
    });
    if (columns.length === 0) continue;
    const unread = own.filter(({ column }) => keyAmong(columns, column) === undefined);
    if (unread[0])
      faults.push(
        lacking(
          unread[0].at,
          unread.map(({ column }) => column),
          columns,
        ),
      );
    const unplaced = of.unplaced?.(params, columns) ?? [];
    if (unplaced.length > 0) faults.push(lacking(`${at}.params`, unplaced, columns));
  }
  return faults;
}
