import { LRUCache } from "lru-cache";
import { SECOND } from "../../../common/duration.js";
import { contentHash, type JsonObject } from "../../../common/json.js";
import { keyAmong } from "../../../common/keys.js";
import { nearest } from "../../../common/schema-issues.js";
import { listOf, oneLine, quote } from "../../../common/words.js";
import { callsOf } from "../../../workflow/analysis/calls.js";
import { columnReads } from "../../../workflow/analysis/column-reads.js";
import type { Actor, Match } from "../../../workflow/catalog/action.js";
import type { Catalog, CatalogAction } from "../../../workflow/catalog/index.js";
import type { Definition } from "../../../workflow/format/definition.js";
import type { Context } from "../../context.js";
import { orNothing } from "./patience.js";
import { type Fault, faultOf } from "./readiness.js";

const MAX_LISTED = 30;
const MAX_GLANCES = 10;
const MAX_GLANCES_KEPT = 200;
const GLANCE_KEPT_MS = 20 * SECOND;

interface SheetUse {
  at: string;
  name: string;
  of: Pick<CatalogAction, "columns" | "unplaced"> | undefined;
  params: JsonObject;
}

/** By where the step or trigger that uses a sheet is written, its headers. */
export type SheetColumns = Record<string, string[]>;

function lacking(path: string, missing: string[], columns: string[]): Fault {
  const named = [...new Set(missing)].map((name) => quote(name, 60));
  const more = columns.length > MAX_LISTED ? [`${columns.length - MAX_LISTED} more`] : [];
  const listed = listOf([...columns.slice(0, MAX_LISTED).map((name) => oneLine(name, 60)), ...more]);
  const near = named.length === 1 ? nearest(missing[0] ?? "", columns) : undefined;
  const guess = near === undefined ? "" : ` Did you mean ${quote(near, 60)}?`;
  return { path, message: `The sheet has no column ${listOf(named, "or")}. Its columns are ${listed}.${guess}` };
}

function sheetUses(definition: Definition, catalog: Catalog): SheetUse[] {
  const { trigger } = definition;
  const uses = callsOf(definition).map(
    ({ at, action: name, params = {} }): SheetUse => ({ at, name, params, of: catalog.actions.get(name) }),
  );
  if (trigger.type === "event")
    uses.unshift({
      at: "trigger",
      name: trigger.source,
      params: trigger.params ?? {},
      of: catalog.events.get(trigger.source),
    });
  return uses.filter(({ of }) => of?.columns);
}

/** The names that a definition uses and its sheets lack. A sheet whose columns are not known is let through. */
export function missingColumns(definition: Definition, catalog: Catalog, known: SheetColumns): Fault[] {
  const uses = sheetUses(definition, catalog).filter(({ at }) => known[at]?.length);
  const reads = uses.length > 0 ? columnReads(definition, catalog) : [];
  return uses.flatMap(({ at, of, params }) => {
    const columns = known[at] ?? [];
    const unread = reads.filter((read) => read.of === at && keyAmong(columns, read.column) === undefined);
    const namesAt = (path: string): string[] => unread.filter((read) => read.at === path).map(({ column }) => column);
    const unplaced = of?.unplaced?.(params, columns) ?? [];
    return [
      ...[...new Set(unread.map((read) => read.at))].map((path) => lacking(path, namesAt(path), columns)),
      ...(unplaced.length > 0 ? [lacking(`${at}.params`, unplaced, columns)] : []),
    ];
  });
}

/** Looks up each sheet whose columns the definition names, so that a wrong name does not wait for the first run. */
export async function columnFaults(
  definition: Definition,
  catalog: Catalog,
  actor: Actor,
  matches: Record<string, Match>,
): Promise<Fault[]> {
  const uses = sheetUses(definition, catalog);
  const reads = uses.length > 0 ? columnReads(definition, catalog) : [];
  const faults: Fault[] = [];
  const known: SheetColumns = {};
  for (const { at, of, params } of uses) {
    // Against no columns at all, `unplaced` tells whether the step names any.
    if (!of?.columns || (!reads.some((read) => read.of === at) && !of.unplaced?.(params, []).length)) continue;
    known[at] = await of.columns(params, actor, matches).catch((error: unknown): string[] => {
      faults.push(faultOf(`${at}.params`, error));
      return [];
    });
  }
  return [...faults, ...missingColumns(definition, catalog, known)];
}

const glances = new WeakMap<Catalog, LRUCache<string, { at: number; columns: Promise<string[]> }>>();

/** For a page, which does without a sheet that is slow or out of reach. Turning on always looks afresh. */
export async function glanceAtColumns(
  { catalog, now }: Context,
  definition: Definition,
  actor: Actor,
): Promise<SheetColumns> {
  const kept = glances.get(catalog) ?? new LRUCache({ max: MAX_GLANCES_KEPT });
  glances.set(catalog, kept);
  const glance = async ({ at, name, of, params }: SheetUse): Promise<[string, string[]]> => {
    const key = contentHash([actor.owner.id, actor.accounts, name, params]);
    const earlier = kept.get(key);
    if (!earlier || Math.abs(now() - earlier.at) >= GLANCE_KEPT_MS)
      kept.set(key, { at: now(), columns: of?.columns?.(params, actor) ?? Promise.resolve([]) });
    return [at, (await orNothing(kept.get(key)?.columns)) ?? []];
  };
  return Object.fromEntries(await Promise.all(sheetUses(definition, catalog).slice(0, MAX_GLANCES).map(glance)));
}
