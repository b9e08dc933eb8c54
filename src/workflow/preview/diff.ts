import { canonical, isObject, type Json } from "../../common/json.js";
import { capitalize, clip, humanize, listOf, quote } from "../../common/words.js";
import { outlineOf } from "../analysis/outline.js";
import type { Catalog } from "../catalog/index.js";
import { renameSteps, renamesBetween } from "../editing/renaming.js";
import type { Definition } from "../format/definition.js";
import type { StepKind } from "../format/steps.js";
import { listSource, pathsIn, refOf, splitPath } from "../values/values.js";
import { describeComparison } from "./comparisons.js";
import { describeValue, withFieldNames } from "./describe.js";
import type { Surroundings } from "./flows.js";
import { previewOf } from "./index.js";
import { withAllNames } from "./mentions.js";
import { type Scope, scopeAround, scopeAt } from "./origin.js";
import { reorderedLike } from "./reordering.js";
import { lineSentence } from "./sentences.js";
import { type Silences, silencesBetween } from "./silences.js";
import { previewLinesOf } from "./steps.js";

/** One difference, in the preview's words. A side is null when the thing is only in the other version. */
export interface Change {
  part: string;
  before: string | null;
  after: string | null;
}

const MAX_VALUE_LENGTH = 300;
const MAX_LABEL_LENGTH = 60;
const CONTEXT_LENGTH = 40;
const NESTED = ["then", "else", "steps"];
const LISTS = ["for_each", "filter", "input_from"];

/** Where the old value and the new one are written. */
type Scopes = (Scope | undefined)[];

function changed(part: string, before: string | undefined, after: string | undefined): Change[] {
  return before === after ? [] : [{ part, before: before ?? null, after: after ?? null }];
}

function missingFrom(others: string[], lines: string[]): string[] {
  const left = [...others];
  return lines.filter((line) => {
    const index = left.indexOf(line);
    if (index !== -1) left.splice(index, 1);
    return index === -1;
  });
}

function inList(part: string, before: string[], after: string[]): Change[] {
  const [gone, added] = [missingFrom(after, before), missingFrom(before, after)];
  if (gone.length === 1 && added.length === 1) return changed(part, gone[0], added[0]);
  return [
    ...gone.flatMap((line) => changed(part, line, undefined)),
    ...added.flatMap((line) => changed(part, undefined, line)),
  ];
}

/** For values that read alike, the steps that they come from. */
function withSteps(value: Json, scope: Scope | undefined): string {
  const steps = new Set(pathsIn(value).map((path) => quote(humanize(splitPath(path)[0] ?? ""))));
  return `${describeValue(value, scope)}${steps.size > 0 ? `, from the step ${listOf([...steps])}` : ""}`;
}

/** Two long values are shown from just before the place where they part. */
function inValue(part: string, before: Json | undefined, after: Json | undefined, scopes: Scopes): Change {
  const both = (show: (value: Json, scope: Scope | undefined) => string): (string | null)[] =>
    [before, after].map((value, side) => (value === undefined ? null : show(value, scopes[side]) || "nothing"));
  const named = both((value, scope) => describeValue(part.endsWith(", fields") ? withFieldNames(value) : value, scope));
  const wordings = [named, both(withSteps), both((value) => canonical(value))];
  const [old = null, next = null] = wordings.find(([one, other]) => one !== other) ?? [];
  const parting = old && next ? old.split("").findIndex((letter, index) => letter !== next[index]) : 0;
  const shared = parting === -1 ? (old?.length ?? 0) : parting;
  const from = shared > MAX_VALUE_LENGTH - CONTEXT_LENGTH ? shared - CONTEXT_LENGTH : 0;
  const show = (text: string | null): string | null =>
    text === null ? null : clip(`${from > 0 ? "…" : ""}${text.slice(from)}`, MAX_VALUE_LENGTH);
  return { part: capitalize(part), before: show(old), after: show(next) };
}

function inFields(path: string[], before: unknown, after: unknown, scopes: Scopes = []): Change[] {
  if (canonical(before) === canonical(after)) return [];
  const [old = {}, next = {}] = [before, after];
  if (
    !isObject(old) ||
    !isObject(next) ||
    canonical(old) === canonical(next) ||
    [old, next].some((side) => "$ref" in side || "$template" in side)
  ) {
    return [inValue(path.join(", "), before as Json | undefined, after as Json | undefined, scopes)];
  }
  return Object.keys({ ...old, ...next }).flatMap((key) =>
    inFields(key === "params" ? path : [...path, humanize(key)], old[key], next[key], scopes),
  );
}

interface StepView {
  fields: object;
  scope: Scope;
  /** What the preview says about it. */
  said: string;
  label: string;
}

const STEP_LABELS: Partial<Record<StepKind, string>> = {
  classify: "Sorting",
  condition: "A condition",
  loop: "A loop",
  wait: "A wait",
};

function stepsOf(definition: Definition, catalog: Catalog): Map<string, StepView> {
  const previewLines = previewLinesOf(definition, catalog);
  const placement = [...NESTED, "at", "depth", "loopId", "sorterId", "earlier", "body", "otherwise", "kind"];
  return new Map(
    outlineOf(definition).all.map((node) => {
      const fields = Object.fromEntries(
        Object.entries(node)
          .filter(([key, value]) => !placement.includes(key) && canonical(value) !== "{}")
          .map(([key, value]) => [key, LISTS.includes(key) ? listSource(value) : value]),
      );
      const scope = (node.kind === "filter" ? scopeAt : scopeAround)(node, { definition, catalog });
      const own = previewLines.filter(({ stepId }) => stepId === node.id);
      // A condition shows in the sentences of the steps under it.
      const showsTest =
        node.kind === "condition" && previewLines.some(({ stepId }) => node.body.some(({ id }) => id === stepId));
      const said = showsTest
        ? describeComparison(node.if, scopeAround(node, { definition, catalog }))
        : own.map(lineSentence).join();
      const opening = clip(withAllNames(own[0]?.text ?? "").replace(/[,:]? [“(].*|[,.:] .*/s, ""), MAX_LABEL_LENGTH);
      return [node.id, { fields, scope, said, label: STEP_LABELS[node.kind] ?? (opening || "Preparing") }];
    }),
  );
}

/** A filter that came or went has its own line, so the steps after it are compared as if they read its list. */
function pastFilters(view: StepView | undefined, definition: Definition, other: Definition): string {
  const filters = outlineOf(definition).all.filter(({ id }) => !outlineOf(other).byId.has(id));
  return filters.reduceRight(
    (fields, node) => {
      const list = node.kind === "filter" ? refOf(listSource(node.filter))?.replace(/\.items$/, "") : undefined;
      const path = new RegExp(`("\\$ref":"|\\{\\{)${node.id}(?![\\w-])`, "g");
      return list ? fields.replace(path, (_whole, lead: string) => lead + list) : fields;
    },
    canonical(view?.fields ?? null),
  );
}

/** A call whose result no other step reads, so that it cannot show in their sentences. */
function standsApart(definition: Definition, id: string): boolean {
  const mentions = JSON.stringify(definition.steps).match(new RegExp(`(?<![\\w-])${id}[."}[]`, "g"));
  return outlineOf(definition).byId.get(id)?.kind === "action" && mentions?.length === 1;
}

/** Changes to steps that the previews do not show. */
function unspoken(
  before: Definition,
  after: Definition,
  catalog: Catalog,
  reworded: boolean,
  silent: Silences,
): Change[] {
  const [old, next] = [stepsOf(before, catalog), stepsOf(after, catalog)];
  const kept = (own: typeof old, other: typeof old): string[] => [...own.keys()].filter((id) => other.has(id));
  const inOrder = (ids: string[]): string => ids.map((id) => next.get(id)?.label).join("; ");
  const fields = [...new Set([...old.keys(), ...next.keys()])].flatMap((id) => {
    const [was, is] = [old.get(id), next.get(id)];
    if ((!was || !is) && !(was ?? is)?.said && standsApart(was ? before : after, id))
      return changed("Steps", was && quote(humanize(id)), is && quote(humanize(id)));
    // Categories show in the sentences of the rules that use them, and a step that came or went in those around it.
    const showsElsewhere = reworded && (!was || !is || outlineOf(after).byId.get(id)?.kind === "classify");
    if (reworded && pastFilters(was, before, after) === pastFilters(is, after, before)) return [];
    if ((was?.said ?? "") !== (is?.said ?? "") || showsElsewhere)
      return was && is ? inFields([is.label], ...silent.inStep(id), [was.scope, is.scope]) : [];
    return inFields([(is ?? was)?.label ?? ""], was?.fields, is?.fields, [was?.scope, is?.scope]);
  });
  const [first, second] = [kept(old, next), kept(next, old)];
  const moved =
    first.join() === second.join() ? [] : [{ part: "Order of steps", before: inOrder(first), after: inOrder(second) }];
  return [...fields, ...moved];
}

function settingsOf({
  name: _name,
  trigger: _trigger,
  steps: _steps,
  first_ids: _firstIds,
  completion,
  mcp_tools,
  accounts,
  ...rest
}: Definition): object {
  return {
    ...rest,
    account: accounts && Object.values(accounts).join(", "),
    may_use: mcp_tools?.join(", "),
    report_message: completion?.message,
  };
}

/** What differs between two definitions, in plain words. It is empty only when they are equal. */
export function diffDefinitions(
  earlier: Definition,
  after: Definition,
  catalog: Catalog,
  known?: Surroundings,
): Change[] {
  const renames = renamesBetween(earlier, after);
  const [reorderings, before] = reorderedLike(renameSteps(earlier, renames), after);
  const [old, next] = [previewOf(before, catalog, known), previewOf(after, catalog, known)];
  const previewLines = [
    ...inList("Reads and prepares", old.reads, next.reads),
    ...inList("Does without asking", old.automatic, next.automatic),
    ...inList("Asks first", old.asks, next.asks),
  ];
  const silent = silencesBetween(before, after, catalog);
  const changes = [
    ...changed("Name", before.name, after.name),
    ...[...renames].flatMap(([id, next]) => changed("Step name", id, next)),
    ...(old.when === next.when
      ? inFields(["When"], before.trigger, after.trigger)
      : [...changed("When", old.when, next.when), ...inFields(["When"], ...silent.inTrigger())]),
    ...reorderings,
    ...previewLines,
    ...inList("Who sees it", old.shares, next.shares),
    ...unspoken(before, after, catalog, previewLines.length > 0, silent),
    ...changed("Reports", old.reports, next.reports),
    ...inFields([], settingsOf(before), settingsOf(after)),
  ];
  return changes.length > 0 ? changes : inFields([], before, after);
}

export function describeChange({ part, before, after }: Change): string {
  const bare = (text: string | null): string => text?.replace(/\.$/, "") ?? "";
  if (before === null) return `Added to “${part}”: ${bare(after)}.`;
  if (after === null) return `Removed from “${part}”: ${bare(before)}.`;
  return `${part}: ${bare(after)}. Before: ${bare(before)}.`;
}
