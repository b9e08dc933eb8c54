/** What a retry is asked to do again, besides what had not finished. */

import { Refusal } from "../../common/errors.js";
import { canonical, type Json } from "../../common/json.js";
import { suggest } from "../../common/schema-issues.js";
import { quote } from "../../common/words.js";
import type { Entry } from "../../store/runs/journal.js";
import { callsAt, type WrittenCall } from "../../workflow/analysis/calls.js";
import { changedSteps } from "../../workflow/analysis/changed-steps.js";
import { type Outline, outlineOf, type StepNode } from "../../workflow/analysis/outline.js";
import type { Definition } from "../../workflow/format/definition.js";
import { isFinished } from "../passes/journal.js";

export interface Redoing {
  asks(path: string, stepId: string): boolean;
  /** The paths of items that are left just as they ended. */
  spared: Set<string>;
  /** Whether a person's choice at this gate still means what it did. */
  stands(stepId: string, optionId: string): boolean;
}

export const NOTHING_MORE: Redoing = { asks: () => false, spared: new Set(), stands: () => true };

export function scopesAround(path: string): string[] {
  return path.split("/").map((_name, index, names) => names.slice(0, index).join("/"));
}

export function isWithin(paths: Set<string>, path: string): boolean {
  return [...scopesAround(path), path].some((around) => paths.has(around));
}

/** `start` is a step's id, or the path of that step for one item, which then concerns no other item. */
export function redoingFrom(start: string, entries: Entry[], { all, byId }: Outline): Redoing {
  const first = byId.has(start) ? start : entries.find(({ path }) => path === start)?.stepId;
  if (first === undefined)
    throw new Refusal("invalid", `This run has no step ${quote(start)}.${suggest(start, [...byId.keys()])}`);
  const later = new Set(all.slice(all.findIndex(({ id }) => id === first)).map(({ id }) => id));
  const around = new Set(scopesAround(start));
  const others = entries.filter(
    ({ kind, scope, path }) => kind === "item" && around.has(scope) && !around.has(path) && path !== start,
  );
  const elsewhere = new Set(others.map(({ path }) => path));
  const lists = new Set(entries.filter(({ kind }) => kind === "item").map(({ scope }) => scope));
  return {
    ...NOTHING_MORE,
    asks: (path, stepId) => later.has(stepId) && !(around.has(path) && lists.has(path)) && !isWithin(elsewhere, path),
    spared: new Set(others.filter((item) => isFinished(item) && item.status !== "failed").map(({ path }) => path)),
  };
}

function loopsAround(node: StepNode, outline: Outline): string {
  const loop = outline.byId.get(node.loopId ?? "");
  return loop ? `${loopsAround(loop, outline)}/${loop.id}` : "";
}

function wholeCall({ action, params = {}, category = "", option }: WrittenCall): string {
  return canonical([action, category, option?.id ?? null, params] as Json);
}

/** A write is found again by its step, its loops and its place among the step's calls. */
function keepsPlace({ stepId, path }: Entry, old: Outline, next: Outline): boolean {
  const [was, now] = [old.byId.get(stepId), next.byId.get(stepId)];
  if (!was || now?.kind !== was.kind || loopsAround(was, old) !== loopsAround(now, next)) return false;
  const rule = was.kind === "rules" ? /\/rule-(\d+)(?:\/later)?$/.exec(path)?.[1] : undefined;
  const calls = callsAt(now);
  return callsAt(was).every((call, index) => {
    if (rule !== undefined && Number(rule) !== index) return true;
    const same = calls[index];
    if (same?.action !== call.action || same.category !== call.category || same.option?.id !== call.option?.id)
      return false;
    // A call that was edited is still that call, unless its old form now stands somewhere else.
    return (
      wholeCall(same) === wholeCall(call) ||
      !next.all.flatMap(callsAt).some((other) => wholeCall(other) === wholeCall(call))
    );
  });
}

/** Refuses a version under which a write could happen twice, or to an item that the version would leave out. */
export function redoingFor(
  { definition, number }: { definition: Definition; number: number },
  before: Definition,
  entries: Entry[],
  writes: Set<Entry>,
): Redoing {
  const [old, next, changed] = [outlineOf(before), outlineOf(definition), changedSteps(before, definition)];
  const refuse = (why: string): never => {
    const advice = "Retry it on its own version, or replay it, which does everything anew.";
    throw new Refusal("conflict", `This run can't carry on with version ${number}, which ${why}. ${advice}`);
  };
  for (const write of writes)
    if (!keepsPlace(write, old, next))
      refuse(`renames, moves or replaces ${quote(write.stepId)}, a step that the run has already done`);

  const holdsWrite = new Set([...writes].flatMap(({ path }) => scopesAround(path)));
  const begun = entries.filter(({ kind, path }) => kind === "item" && holdsWrite.has(path));
  for (const id of new Set(begun.map(({ stepId }) => stepId))) {
    const [was, now] = [old.byId.get(id), next.byId.get(id)];
    const isRelisted =
      now?.kind === "loop" ? changed.has(id) : was?.sorterId !== now?.sorterId || changed.has(now?.sorterId ?? "");
    if (isRelisted) refuse(`changes the list that ${quote(id)} is partway through`);
  }

  const troubled = entries.filter(({ status }) => status !== "success" && status !== "skipped");
  const unsound = new Set(troubled.flatMap(({ path }) => [...scopesAround(path), path]));
  const callsOfOption = ({ byId }: Outline, stepId: string, optionId: string): string => {
    const gate = byId.get(stepId);
    return (gate ? callsAt(gate) : []).flatMap((call) => (call.option?.id === optionId ? wholeCall(call) : [])).join();
  };
  return {
    asks: (_path, stepId) => changed.has(stepId),
    spared: new Set(begun.map(({ path }) => path).filter((path) => !unsound.has(path))),
    stands: (stepId, optionId) => callsOfOption(old, stepId, optionId) === callsOfOption(next, stepId, optionId),
  };
}
