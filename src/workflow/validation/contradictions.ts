/** Tests of one value that must hold together, and cannot. */

import { AMOUNTS } from "../../common/amounts.js";
import type { Issue } from "../../common/errors.js";
import { asText, canonical, isNested, isObject, type Json } from "../../common/json.js";
import { foldKey } from "../../common/keys.js";
import { quote } from "../../common/words.js";
import { shapeAt } from "../analysis/flow.js";
import { outlineOf } from "../analysis/outline.js";
import type { Place } from "../analysis/places.js";
import { readableBy } from "../editing/readable.js";
import type { Comparison, Operator, Test } from "../format/steps.js";
import { OPERATOR_WORDS } from "../preview/describe.js";
import { dayRange, EQUATING, ORDERINGS } from "../values/comparison.js";
import { OPPOSITES } from "../values/opposites.js";
import { isLiteral, pathsIn, refOf, splitPath } from "../values/values.js";
import { fixedOutcome, shown, solePath } from "./foregone.js";
import { isSentByCaller, sampledAt } from "./samples.js";

const MAX_RIVALS = 200;
const BLANKS: Json[] = [null, "", " ", []];
/** Knowing a value is not enough to settle these: they go by the clock, or by its case. */
const UNSETTLED = /matches|days|during/;

interface Stated {
  test: Test;
  at: string;
  /** The same for all tests of one value. */
  subject: string;
  /** The condition around this step that it belongs to. */
  outer?: string;
}

interface Outcome {
  neverHolds: boolean;
  clashes: [Stated, rival: Stated][];
}

function failsOn(left: Json, test: Test): boolean {
  return fixedOutcome({ ...test, left }) === false;
}

/** Whether a value that equals the right side of `one` must fail `other`. */
function isPinnedAgainst({ op, right = null }: Test, other: Test): boolean {
  if (isNested(right) || UNSETTLED.test(other.op)) return false;
  if (op === "is" && (other.op === "eq" || other.op === "ne")) return false;
  // One amount has many spellings.
  const isComparable = !AMOUNTS.read(right) || EQUATING.has(other.op) || ORDERINGS.includes(other.op);
  return isComparable && failsOn(right, other);
}

/** `isSingle` is asked last. Each entry of a list may pass another test. */
function excludes(one: Test, other: Test, isSingle: () => boolean): boolean {
  const [mine, theirs] = [one.right ?? null, other.right ?? null];
  if (OPPOSITES.get(one.op) === other.op && canonical(mine) === canonical(theirs)) return true;
  if (!isLiteral(mine) || !isLiteral(theirs)) return false;
  const both = (op: Operator): boolean => one.op === op && other.op === op;
  if (one.op === "empty") return other.op !== "matches" && BLANKS.every((blank) => failsOn(blank, other));
  if (one.op === "eq") return isPinnedAgainst(one, other);
  if (one.op === "is") return isPinnedAgainst(one, other) && (other.op === "is_not" || isSingle());
  if (/^gte?$/.test(one.op) && /^lte?$/.test(other.op)) {
    const op = one.op === "gte" && other.op === "lte" ? "gt" : "gte";
    return fixedOutcome({ left: mine, op, right: theirs }) === true;
  }
  if (both("starts_with") || both("ends_with")) return failsOn(mine, other) && failsOn(theirs, one) && isSingle();
  return both("days_away") && dayRange(mine)[1] < dayRange(theirs)[0] && isSingle();
}

function holdsOneValue(left: Json, { node, written, view, scope }: Place, samples: Json[]): boolean {
  const path = solePath(left);
  if (path === undefined) return true;
  const { kind, oneOf } = shapeAt(path, view);
  if (kind !== "unknown" || oneOf) return kind !== "list";
  if (isSentByCaller(path, scope)) return !sampledAt(path, scope, samples).values.some(Array.isArray);
  const known = readableBy(node, scope, written.perItem !== undefined).flatMap(({ values }) => values);
  return known.some((field) => field.path === path && field.type && !field.many);
}

/** The parts that must all hold. */
function partsOf(comparison: Comparison, at: string): [Test | { any: Comparison[] }, string][] {
  return "all" in comparison
    ? comparison.all.flatMap((part, index) => partsOf(part, `${at}.all[${index}]`))
    : [[comparison, at]];
}

function subjectOf({ left }: Test): string {
  return canonical(isObject(left) ? { ...left, $ref: splitPath(refOf(left) ?? "").map(foldKey) } : left);
}

function statedIn(comparison: Comparison, where: string): Stated[] {
  return partsOf(comparison, where).flatMap(([test, at]) =>
    "op" in test && !isLiteral(test.left) ? [{ test, at, subject: subjectOf(test) }] : [],
  );
}

function judge(comparison: Comparison, where: string, given: Stated[], isSingle: (of: Stated) => boolean): Outcome {
  const own = statedIn(comparison, where);
  const known = [...given.slice(-MAX_RIVALS), ...own];
  const direct = own.flatMap((stated): Outcome["clashes"] => {
    const single = (): boolean => isSingle(stated);
    const rival = known
      .slice(0, known.indexOf(stated))
      .slice(-MAX_RIVALS)
      .filter(({ subject }) => subject === stated.subject)
      .findLast(({ test }) => excludes(test, stated.test, single) || excludes(stated.test, test, single));
    return rival ? [[stated, rival]] : [];
  });
  const choices = partsOf(comparison, where).flatMap(([part, at]): Outcome[] => {
    if (!("any" in part)) return [];
    const ways = part.any.map((way, index) => judge(way, `${at}.any[${index}]`, known, isSingle));
    const neverHolds = ways.every((way) => way.neverHolds);
    // While one way is open, it is no mistake that the tests around them rule out another.
    const clashes = ways.flatMap((way) => way.clashes).filter(([, rival]) => neverHolds || !known.includes(rival));
    return [{ neverHolds, clashes }];
  });
  return {
    neverHolds: direct.length > 0 || choices.some(({ neverHolds }) => neverHolds),
    clashes: [...direct, ...choices.flatMap(({ clashes }) => clashes)],
  };
}

/** What the conditions around a step have found to be so. After a wait, it may be so no longer. */
function settledAround({ node, written, scope }: Place): Stated[] {
  const { all } = outlineOf(scope.definition);
  if (!node || all.some(({ kind }) => kind === "wait")) return [];
  return all.flatMap((outer) => {
    if (outer.kind !== "condition" || !node.at.startsWith(`${outer.at}.then[`)) return [];
    const changing = written.perItem || outer.loopId !== node.loopId ? ["run", "item", "index"] : ["run"];
    return statedIn(outer.if, "")
      .filter(({ test }) => !pathsIn(test as Json).some((path) => changing.includes(splitPath(path)[0] ?? "")))
      .map((stated) => ({ ...stated, outer: outer.id }));
  });
}

function inWords({ op, right }: Test): string {
  if (op.endsWith("empty")) return OPERATOR_WORDS[op];
  return op.endsWith("days_away")
    ? `is ${op.startsWith("not") ? "not " : ""}${asText(right)} ${op.includes("working") ? "working " : ""}days away`
    : `${OPERATOR_WORDS[op]} ${shown(right)}`;
}

function issueOf([{ test, at }, rival]: Outcome["clashes"][number], isUntyped: boolean): Issue {
  const path = `${at}.${test.op.endsWith("empty") ? "op" : "right"}`;
  const [subject, theirs] = [shown(test.left), inWords(rival.test)];
  if (rival.outer) {
    const message = `Step ${rival.outer} gets here only when ${subject} ${theirs}, so this can never hold. Change one, or move this step.`;
    return { path, message };
  }
  const ofList =
    isUntyped && test.op === "is" && rival.test.op === "is" ? ` For a list, use ${quote("contains")}.` : "";
  const message = `Another test passes only when ${subject} ${theirs}, so this can never hold. Ask for any of the tests, or change one.`;
  return { path, message: message + ofList };
}

export function findContradictions(comparison: Comparison, place: Place, samples: Json[]): Issue[] {
  const singles = new Map<string, boolean>();
  const isSingle = ({ subject, test }: Stated): boolean => {
    if (!singles.has(subject)) singles.set(subject, holdsOneValue(test.left, place, samples));
    return singles.get(subject) === true;
  };
  return judge(comparison, place.written.at, settledAround(place), isSingle).clashes.map((clash) =>
    issueOf(clash, isSentByCaller(solePath(clash[0].test.left) ?? "", place.scope)),
  );
}
