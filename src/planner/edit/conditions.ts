/** Narrows or widens the items that a workflow is about. */

import { asText, canonical, type Json } from "../../common/json.js";
import { isAt } from "../../language/patterns.js";
import type { Comparison, Operator } from "../../workflow/format/steps.js";
import { testsIn } from "../../workflow/values/comparison.js";
import type { Origin } from "../check/sources.js";
import { fieldCalled } from "../compile/scope.js";
import { comparisonOf } from "../compile/tests.js";
import { allOf, anyOf, type Chore, fieldTestsIn, type Node, nodesOf, rewrite, type Test } from "../tree.js";
import { DROPPING, type Editing, type Editor, freshId, isSame, originMeant, redirect } from "./editing.js";

type Leaf = ReturnType<typeof testsIn>[number]["test"];

/** The last word of the path that a test reads. */
export function fieldOf({ left }: Leaf): string {
  return /([\p{L}\d_ -]+)[^\p{L}\d]*$/u.exec(canonical(left).replace(/,"default".*/, ""))?.[1] ?? "";
}

/** The compiler tests by itself whether there are items, and whether there were more. */
function isAsked(test: Leaf): boolean {
  const field = fieldOf(test);
  return !/^(more|added|changed)$/.test(field) && !(field === "count" && test.right === 0);
}

/** The tests in a lifted tree that a person may have asked for. */
export function writtenTests({ when, steps }: Chore): Leaf[] {
  const tests = [
    ...nodesOf(steps, "where").map(({ test }) => test),
    ...nodesOf(steps, "judge").flatMap(({ categories }) => categories.flatMap(({ test }) => test ?? [])),
  ];
  return [
    when.kind === "written" ? when.trigger.filter : undefined,
    ...nodesOf(steps, "opaque").map(({ written }) => written.where as Comparison | undefined),
    ...tests.map((test) => ("written" in test ? test.written : undefined)),
  ]
    .flatMap((comparison) => (comparison ? testsIn(comparison, "") : []))
    .map(({ test }) => test)
    .filter(isAsked);
}

/** Two tests are rivals when they ask the same kind of thing of the same fields, as "over 500" and "over 900" do. */
function aimOf(comparison: Comparison): string {
  const sort = (op: Operator): string => (/^[gl]t/.test(op) ? op.slice(0, 1) : "is");
  // Exceptions add up, so each has an aim of its own.
  if (testsIn(comparison, "").some(({ test }) => /^not_|_not$|^ne$/.test(test.op))) return canonical(comparison);
  return [
    ...new Set(
      testsIn(comparison, "").map(
        ({ test }) => `${canonical(test.left).toLowerCase().replace("sender_name", "sender")} ${sort(test.op)}`,
      ),
    ),
  ]
    .sort()
    .join();
}

/** Takes the rival of a new test out of a written comparison. Gives what is left of it, and the rival. */
function withoutRival(
  written: Comparison | undefined,
  next: Comparison,
): { left: Comparison | undefined; rival: Comparison | undefined } {
  const parts = !written ? [] : "all" in written ? written.all : [written];
  const rival = parts.find((part) => aimOf(part) === aimOf(next));
  const left = parts.filter((part) => part !== rival);
  return { left: left.length > 1 ? { all: left } : left[0], rival };
}

/** A search for mail names its senders in the query, and an event in a param. */
const SENDERS =
  /(?<![-\w])(?:\{(?: ?from:[^\s{}]+)+\}|\((?:from:[^\s()]+(?: OR )?)+\)|from:\([^()]+\)|from:[^\s(]+) ?/g;

export function sendersOf({ params }: Origin): Test | undefined {
  const searched = (asText(params.query).match(SENDERS) ?? []).flatMap((terms) =>
    terms.split(/from:|\bOR\b|[\s(){}"]/),
  );
  const senders = [...asText(params.from).split(/, */), ...searched].filter(Boolean);
  return anyOf(...senders.map((value): Test => ({ field: "sender", op: "is", value })));
}

function forgetSenders({ params }: Origin): void {
  delete params.from;
  if (typeof params.query === "string") params.query = params.query.replace(SENDERS, "").trim();
}

function where(test: Test, steps: Node[], id?: string): Node {
  return { kind: "where", test, steps, otherwise: [], spans: [], ...(id && { id }) };
}

/** Whether some of a source's items never reach the steps. */
export function isNarrowed(origin: Origin, { when, steps }: Chore): boolean {
  const { source, params } = origin;
  if (sendersOf(origin)) return true;
  if (source.role !== "event") return nodesOf(steps, "opaque").some(({ written }) => written.filter !== undefined);
  return Boolean(params.label || params.query || (when.kind === "written" && when.trigger.filter));
}

/** "When I label it Todo instead" is another thing to wait for, and no further test on the old one. */
function forgetOccasion(test: Test, { source, params }: Origin, { chore: { when }, scan, replaces }: Editing): void {
  if (!replaces || source.role !== "event" || when.kind !== "written" || "not" in test) return;
  const isMarking = fieldTestsIn(test).some(({ field }) => field === "label" || field === "starred");
  if (!isMarking && !scan.find("arrive~|receive~, come~ in, i get")) return;
  delete params.label;
  if (!isMarking || !scan.find("when|whenever")) return;
  delete params.from;
  delete params.query;
  delete when.trigger.filter;
}

export function addTest(test: Test, origin: Origin, editing: Editing): boolean {
  const { chore, adds, scan } = editing;
  const { when, steps } = chore;
  const { source } = origin;
  forgetOccasion(test, origin, editing);
  const isEither = adds && scan.find("only") === undefined && !("not" in test);
  aimAtNumber(test, chore);
  const namesSender = !("not" in test) && fieldTestsIn(test).every(({ field }) => field === "sender");
  const senders = namesSender ? sendersOf(origin) : undefined;
  if (namesSender) forgetSenders(origin);
  const joinedWith = (rival: Test | undefined): Test => (isEither ? anyOf(rival, senders, test) : test) as Test;
  const aimedAt = (path: string): Comparison => comparisonOf(test, { kind: source.gives, path, many: false });
  const [loop] = nodesOf(steps, "each");
  if (source.role === "event" && !source.entries && when.kind === "written") {
    const { left, rival } = withoutRival(when.trigger.filter, aimedAt("trigger.payload"));
    if (left) when.trigger.filter = left;
    else delete when.trigger.filter;
    chore.steps = [where(joinedWith(rival && { written: rival }), steps)];
    return true;
  }
  if (source.entries && loop) {
    const [only] = loop.steps;
    const tested =
      only?.kind === "where" && loop.steps.length === 1 && "written" in only.test
        ? { written: only.test.written, steps: only.steps }
        : undefined;
    const { left, rival } = withoutRival(tested?.written, aimedAt("item"));
    loop.steps = [
      where(
        allOf(left && { written: left }, joinedWith(rival && { written: rival })) as Test,
        tested?.steps ?? loop.steps,
      ),
    ];
    return true;
  }
  const isGathering = (node: Node): boolean =>
    node === origin.node || (node.kind === "do" && node.verb === "data.merge_lists");
  const at = steps.findLastIndex(isGathering) + 1;
  const list = asText(steps[at - 1]?.written?.id);
  if (!list) return false;
  const filter = steps[at];
  const isFilter = filter?.kind === "opaque" && filter.written.filter !== undefined;
  const { left, rival } = withoutRival(isFilter ? (filter.written.where as Comparison) : undefined, aimedAt("item"));
  const id = isFilter ? asText(filter.written.id) : freshId("matching", chore);
  const later = isFilter ? steps.slice(at + 1) : redirect(steps.slice(at), list, id);
  chore.steps = [
    ...steps.slice(0, at),
    where(allOf(left && { written: left }, joinedWith(rival && { written: rival })) as Test, later, id),
  ];
  return true;
}

/** A test for less of what the workflow wants more of, or for another value, is about items that it now keeps out. */
export function isOutside(test: Test | undefined, chore: Chore): boolean {
  return fieldTestsIn(test).some(({ field, op, value, guessed }) =>
    writtenTests(chore).some((own) => {
      if (!guessed && fieldOf(own).toLowerCase() !== field.toLowerCase()) return false;
      if (op === "is") return own.op === "eq" && !isSame(own.right as Json, value ?? null);
      return /^(gl|lg)$/.test(op.slice(0, 1) + own.op.slice(0, 1));
    }),
  );
}

/** A bare "not above 900" is about the number that is tested already. */
export function aimAtNumber(test: Test | undefined, chore: Chore): void {
  const [counted, another] = new Set(
    writtenTests(chore)
      .filter(({ right }) => typeof right === "number")
      .map(fieldOf),
  );
  for (const each of fieldTestsIn(test)) {
    if (!each.guessed || typeof each.value !== "number" || !counted || another) continue;
    each.field = counted;
    delete each.guessed;
  }
}

/** Lets in all of a source's items, with what the chore did so far kept for those that it was for. */
export function widen(origin: Origin, { chore }: Editing): boolean {
  const { when } = chore;
  const { source, params } = origin;
  if (when.kind !== "written" || source.role !== "event" || source.entries || params.query || params.label)
    return false;
  const { filter } = when.trigger;
  const test = allOf(filter && { written: filter }, sendersOf(origin));
  delete when.trigger.filter;
  delete params.from;
  if (test) chore.steps = [where(test, chore.steps)];
  return true;
}

/** What is left of a comparison once these tests always pass. */
function without(comparison: Comparison | undefined, gone: (test: Leaf) => boolean): Comparison | undefined {
  if (!comparison) return undefined;
  if ("any" in comparison) return comparison.any.every((part) => without(part, gone)) ? comparison : undefined;
  if (!("all" in comparison)) return isAsked(comparison) && gone(comparison) ? undefined : comparison;
  const all = comparison.all.flatMap((part) => without(part, gone) ?? []);
  return all.length > 1 ? { all } : all[0];
}

function dropTests(chore: Chore, gone: (test: Leaf) => boolean): void {
  const { when } = chore;
  if (when.kind === "written") {
    const filter = without(when.trigger.filter, gone);
    if (filter) when.trigger.filter = filter;
    else delete when.trigger.filter;
  }
  const emptied: [string, string][] = [];
  rewrite(chore.steps, (node) => {
    if (node.kind === "where" && "written" in node.test && node.otherwise.length === 0) {
      const written = without(node.test.written, gone);
      return written ? [{ ...node, test: { written } }] : node.steps;
    }
    if (node.kind !== "opaque" || typeof node.written.filter !== "string") return [node];
    const left = without(node.written.where as Comparison, gone);
    if (left) return [{ ...node, written: { ...node.written, where: left as Json } }];
    emptied.push([asText(node.written.id), node.written.filter.replace(/\.items$/, "")]);
    return [];
  });
  for (const [id, list] of emptied.reverse()) chore.steps = redirect(chore.steps, id, list);
}

/** "Drop the filter", "the subject doesn't matter", "from anyone". */
export const dropCondition: Editor = (editing) => {
  const { chore, scan } = editing;
  const origin = originMeant(editing);
  const kind = origin?.source.gives;
  const namesOf = (word: string): string[] => {
    const key = kind && fieldCalled(word, kind);
    const { paths = [], namePath, slackPath } = (key && kind.fields[key]) || {};
    return [word, key, namePath, slackPath, ...paths].flatMap((path) => path?.split(".").at(-1) ?? []);
  };
  const condition = "condition|filter|check|test|limit|threshold|restriction|requirement|minimum";
  const match =
    scan.find(`from anyone|everyone|whoever`) ??
    scan.find(
      `${DROPPING} [the] ${condition} on|about|for [the] _, ${DROPPING} [the|that|all] [_] ${condition},
        (${DROPPING}, never mind, do not care|worry) [about] the _ [column|field] &($, <comma>|<stop>),
        [the] _ does not matter, (regardless of, no matter [what], whatever|any|ignore) [the] _ &($, is|will|<comma>|<stop>)`,
      (tokens, at) =>
        tokens[at]?.kind === "word" && !isAt(tokens, at, `the|that|all|${condition}`)
          ? [{ value: tokens[at].word, end: at + 1 }]
          : [],
    );
  if (!match) return;
  const word = match.tokens[0]?.word === "from" ? "sender" : match.values[0];
  const names = word === undefined ? undefined : namesOf(word);
  const before = canonical(chore as unknown as Json);
  dropTests(chore, (test) => names?.includes(fieldOf(test).toLowerCase()) ?? true);
  if (origin && (names?.includes("sender") ?? true)) forgetSenders(origin);
  if (canonical(chore as unknown as Json) === before) return;
  scan.use(match.tokens);
  scan.take(`all|every [the] (${kind?.said ?? "item"}) &($, <comma>|<stop>)`);
};
