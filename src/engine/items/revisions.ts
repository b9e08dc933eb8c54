/** Tells a changed entry from a repeat, in a list that is read again and again and whose entries bring no revision. */

import { z } from "zod";
import { contentHash, isEmpty, isNumeric, isObject, type Json, type JsonObject, mapValues } from "../../common/json.js";
import { called, count } from "../../common/words.js";
import { tellSkipped } from "../../store/messages/skip-notices.js";
import { readMemo, writeMemo } from "../../store/workflows/memos.js";
import { callsAt } from "../../workflow/analysis/calls.js";
import { outlineOf } from "../../workflow/analysis/outline.js";
import { categoriesOf } from "../../workflow/analysis/routing.js";
import { type Definition, firstIdOf } from "../../workflow/format/definition.js";
import type { Item } from "../../workflow/item.js";
import { pathsIn, splitPath } from "../../workflow/values/values.js";
import type { Pass } from "../passes/pass.js";
import { isDelivered } from "./provenance.js";
import { noteCut } from "./skips.js";

/** An entry as it was read, its item, and the category that the owner's conditions put it in. */
export type Reading = { entry: Json; item: Item; category?: string | undefined };

const MAX_TWINS = 100;
const INSTANT = /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*(Z|[+-][\d:]+)?$/;

/** `measured` can be compared only under the same `terms`, or editing a workflow would make every entry new. */
const stateSchema = z.object({
  words: z.string(),
  terms: z.string(),
  measured: z.string(),
  whole: z.string(),
  revision: z.string(),
});
/** What one id stood for in the latest run that read it, and in the run before. Entries of one list may share an id. */
const memoSchema = z.object({
  run: z.string(),
  states: z.int(),
  latest: z.array(stateSchema),
  before: z.array(stateSchema),
});

export function lacksRevision({ entry, item }: Reading): boolean {
  return !isDelivered(item) && (!isObject(entry) || isEmpty(entry.revision));
}

/** A counter or a time of reading differs in every run. */
function withoutMeasures(value: Json): Json {
  if (isNumeric(value) || (typeof value === "string" && INSTANT.test(value))) return 0;
  if (Array.isArray(value)) return value.map(withoutMeasures);
  return isObject(value) ? mapValues(value, withoutMeasures) : value;
}

/** The fields that a step passes on, tests or shows. The empty name stands for the whole entry. */
function fieldsUsedBy(definition: Definition): string[] {
  const paths = outlineOf(definition).all.flatMap((node) => [
    ...callsAt(node).flatMap(({ params }) => pathsIn(params)),
    ...(node.kind === "condition" ? pathsIn(node.if as Json) : []),
    ...(node.kind === "gate" ? (node.present ?? []).map((field) => `item.${field}`) : []),
  ]);
  const names = paths.map((path) => splitPath(path.replace(/^trigger\.payload/, "item")));
  return [...new Set(names.flatMap(([root, field = ""]) => (root === "item" ? [field] : [])))].sort();
}

/** Any change makes a new revision, even one back to an earlier state, except in numbers and times that nothing uses. */
export async function revise(pass: Pass, stepId: string, readings: Reading[]): Promise<Map<Item, string>> {
  const { run, definition } = pass;
  const step = outlineOf(definition).byId.get(stepId);
  const used = fieldsUsedBy(definition);
  const conditions = step?.kind === "classify" ? categoriesOf(step).filter(({ when }) => when) : [];
  const terms = contentHash([used, conditions.map(({ name, when }) => [name, when])]);
  const runId = run.rootRunId ?? run.id;
  const revisions = new Map<Item, string>();

  const drifted = await pass.commit(async (tx) => {
    const memos = new Map<string, z.infer<typeof memoSchema>>();
    let drifted = 0;
    for (const { entry, item, category = null } of readings) {
      const name = `entry/${firstIdOf(definition, stepId)}/${item.id}`;
      let memo = memos.get(name) ?? memoSchema.safeParse(await readMemo(tx, run.workflowId, name)).data;
      if (memo?.run !== runId) memo = { run: runId, states: memo?.states ?? 0, latest: [], before: memo?.latest ?? [] };
      const words = contentHash([item.revision, withoutMeasures(entry)]);
      const values = used.map((field) => (field ? ((item as JsonObject)[field] ?? null) : entry));
      const [measured, whole] = [contentHash([category, values]), contentHash(entry)];
      const same = [...memo.latest, ...memo.before].find(
        (state) => state.words === words && (state.terms !== terms || state.measured === measured),
      );
      if (same && same.whole !== whole) drifted += 1;
      const revision = same?.revision ?? (memo.states++ === 0 ? item.revision : `${item.revision}:${memo.states}`);
      const others = memo.latest.filter((state) => state.revision !== revision).slice(1 - MAX_TWINS);
      memos.set(name, { ...memo, latest: [...others, { words, terms, measured, whole, revision }] });
      revisions.set(item, revision);
    }
    if (!run.dryRun) for (const [name, memo] of memos) await writeMemo(tx, run.workflowId, name, memo);
    return drifted;
  });
  if (drifted > 0) reportDrift(pass, stepId, drifted);
  return revisions;
}

/** Every run's summary says it. The owner gets a message the first time, since a counter would cause one every day. */
function reportDrift(pass: Pass, stepId: string, amount: number): void {
  const { run, definition } = pass;
  const sentence = `${count(amount, "entry", "entries")} changed only in numbers or times that no step uses, which I take for a repeat.`;
  const cause = `drift/${firstIdOf(definition, stepId)}`;
  noteCut(pass, cause, sentence);
  if (run.dryRun) return;
  const text = `${called(definition.name)}: ${sentence} If such a change matters, use that field in a condition, a message or a question.`;
  pass.stage(async (tx) => {
    if (await readMemo(tx, run.workflowId, cause)) return;
    await writeMemo(tx, run.workflowId, cause, true);
    await tellSkipped(tx, run, { cause, text, runId: run.id });
  });
}
