import { AMOUNTS } from "../../common/amounts.js";
import { DATES } from "../../common/dates.js";
import { ActionError, type Issue } from "../../common/errors.js";
import { asText, isEmpty, isNested, isObject, type Json } from "../../common/json.js";
import { listOf, quote } from "../../common/words.js";
import { shapeOfValue, type View } from "../analysis/flow.js";
import { without } from "../editing/form.js";
import { type Comparison, OPERATORS, type Operator, type Test } from "../format/steps.js";
import { OPERATOR_WORDS } from "../preview/describe.js";
import { EQUATING, holds, ORDERINGS, testsIn } from "../values/comparison.js";
import { OPPOSITES } from "../values/opposites.js";
import { isLiteral, refOf, templateOf } from "../values/values.js";

const NEVER = "so this can never hold";
/** With these, a fixed date is compared with the day of the run. */
const BY_THE_CLOCK: Operator[] = OPERATORS.filter((op) => /days_away|working_days/.test(op));

/** Undefined where the two sides cannot be compared. */
export function fixedOutcome(test: Test): boolean | undefined {
  try {
    return holds(test, () => undefined);
  } catch (error) {
    if (error instanceof ActionError) return undefined;
    throw error;
  }
}

/** The path of a reference, or of a template that is nothing else. */
export function solePath(value: Json | undefined): string | undefined {
  return refOf(value) ?? /^\{\{([^{}]+)\}\}$/.exec(templateOf(value) ?? "")?.[1]?.trim();
}

export function shown(value: Json | undefined): string {
  return quote(solePath(value) ?? templateOf(value) ?? asText(value), 60);
}

/** `1 eq 1` is a way to say "always", but a word on the left was meant for a field. */
function inFixed(test: Test, at: string): Issue[] {
  const { left, op } = test;
  if (BY_THE_CLOCK.includes(op) ? DATES.read(left) : typeof left !== "string" && fixedOutcome(test)) return [];
  const what = typeof left === "string" ? `the fixed words ${shown(left)}` : "fixed values";
  const message = `This checks ${what}, so it comes out the same every time. Insert the value to check, or put its path under $ref.`;
  return [{ path: `${at}.left`, message }];
}

/** Where all that a value can be is known, a test has to name one of those. */
function unknownName(read: Json, test: Test, side: "left" | "right", view: View): string | undefined {
  const path = solePath(read);
  const { kind, oneOf } = shapeOfValue(
    isObject(read) && path ? { $ref: path, ...without(read, "$template") } : read,
    view,
  );
  const values = kind === "boolean" && EQUATING.has(test.op) ? ["true", "false"] : oneOf;
  const op = /^ne$|not/.test(test.op) ? OPPOSITES.get(test.op) : test.op;
  const fixed = test[side] ?? null;
  if (!values || !op || /empty|days|during/.test(op)) return undefined;
  // A fixed list on the left offers several names, and each has to exist.
  const wanted = side === "left" && Array.isArray(fixed) ? fixed.map((entry) => [entry]) : [fixed];
  const other = side === "left" ? "right" : "left";
  const unmet = wanted.find(
    (name) => !isEmpty(name) && !values.some((value) => fixedOutcome({ ...test, op, [side]: name, [other]: value })),
  );
  if (unmet === undefined) return undefined;
  const name = Array.isArray(unmet) && side === "left" ? unmet[0] : unmet;
  const never = EQUATING.has(op) || side === "left" ? "is never" : `never ${OPERATOR_WORDS[op]}`;
  return `${shown(read)} ${never} ${shown(name)}. Use ${listOf([...values], "or")}.`;
}

/** Why no value of what is `read` can be compared with the `fixed` side. */
function mismatch(read: Json, op: Operator, fixed: Json, view: View): string | undefined {
  if (ORDERINGS.includes(op)) {
    if (AMOUNTS.read(fixed) ?? DATES.read(fixed)) return undefined;
    return `${isEmpty(fixed) ? "This" : shown(fixed)} is not a number or a date, ${NEVER}. Write one, such as 100 or 2027-03-15.`;
  }
  if (!EQUATING.has(op) || isEmpty(fixed) || isNested(fixed)) return undefined;
  if (shapeOfValue(read, view).kind !== "number" || AMOUNTS.read(fixed)) return undefined;
  return `${shown(read)} is a number, and never ${shown(fixed)}. Write a number.`;
}

function inTest(test: Test, at: string, view: View): Issue[] {
  const { left, op, right = null } = test;
  if (isLiteral(left) && isLiteral(right)) return inFixed(test, at);
  const [side, read, fixed] = isLiteral(left) ? (["left", right, left] as const) : (["right", left, right] as const);
  if (!isLiteral(fixed)) return [];
  const message =
    mismatch(read, op, fixed, view) ?? (ORDERINGS.includes(op) ? undefined : unknownName(read, test, side, view));
  return message ? [{ path: `${at}.${side}`, message }] : [];
}

/** Tests that come out the same whatever a run reads. */
export function findForegone(comparison: Comparison, where: string, view: View): Issue[] {
  return testsIn(comparison, where).flatMap(({ test, at }) => inTest(test, at, view));
}
