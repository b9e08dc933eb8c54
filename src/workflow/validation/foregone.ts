import { AMOUNTS } from "../../common/amounts.js";
import { DATES } from "../../common/dates.js";
import { ActionError, type Issue } from "../../common/errors.js";
import { asText, canonical, isEmpty, isNested, type Json } from "../../common/json.js";
import { listOf, quote } from "../../common/words.js";
import { shapeOfValue, type View } from "../analysis/flow.js";
import type { Comparison, Operator, Test } from "../format/steps.js";
import { EQUATING, holds, ORDERINGS, testsIn } from "../values/comparison.js";
import { isLiteral, refOf } from "../values/values.js";

const NEVER = "so this can never hold";
/** With these, a fixed date is compared with the day of the run. */
const BY_THE_CLOCK: Operator[] = ["days_away", "not_days_away"];

function fixedHolds(test: Test): boolean {
  try {
    return holds(test, () => undefined);
  } catch (error) {
    if (error instanceof ActionError) return false;
    throw error;
  }
}

function shown(value: Json | undefined): string {
  return quote(refOf(value) ?? asText(value), 60);
}

/** `1 eq 1` is a way to say "always", but a word on the left was meant for a field. */
function inFixed(test: Test, at: string): Issue[] {
  const { left, op } = test;
  if (BY_THE_CLOCK.includes(op) ? DATES.read(left) : typeof left !== "string" && fixedHolds(test)) return [];
  const what = typeof left === "string" ? `the fixed words ${shown(left)}` : "fixed values";
  const message = `This checks ${what}, so it comes out the same every time. Insert the value to check, or put its path under $ref.`;
  return [{ path: `${at}.left`, message }];
}

/** Why no value of what is `read` can be compared with the `fixed` side. */
function mismatch(read: Json, op: Operator, fixed: Json, view: View): string | undefined {
  if (ORDERINGS.includes(op)) {
    if (AMOUNTS.read(fixed) ?? DATES.read(fixed)) return undefined;
    return `${isEmpty(fixed) ? "This" : shown(fixed)} is not a number or a date, ${NEVER}. Write one, such as 100 or 2027-03-15.`;
  }
  if (!EQUATING.has(op) || isEmpty(fixed) || isNested(fixed)) return undefined;
  const { kind, oneOf } = shapeOfValue(read, view);
  if (kind === "number" && !AMOUNTS.read(fixed))
    return `${shown(read)} is a number, and never ${shown(fixed)}. Write a number.`;
  const values = kind === "boolean" ? ["true", "false"] : oneOf;
  const equality = op === "eq" || op === "ne" ? "eq" : "is";
  if (!values || values.some((left) => fixedHolds({ left, op: equality, right: fixed }))) return undefined;
  return `${shown(read)} is never ${shown(fixed)}. Use ${listOf([...values], "or")}.`;
}

function inTest(test: Test, at: string, view: View): Issue[] {
  const { left, op, right = null } = test;
  if (isLiteral(left) && isLiteral(right)) return inFixed(test, at);
  const [side, read, fixed] = isLiteral(left) ? ["left", right, left] : ["right", left, right];
  const message = isLiteral(fixed) && mismatch(read, op, fixed, view);
  return message ? [{ path: `${at}.${side}`, message }] : [];
}

/** One value that must be exactly one thing, and also pass a test that this thing fails. */
function contradictions(comparison: Comparison, at: string): Issue[] {
  if ("any" in comparison) return comparison.any.flatMap((part, index) => contradictions(part, `${at}.any[${index}]`));
  if (!("all" in comparison)) return [];
  const isPlain = (part: Comparison): part is Test => "op" in part && !isLiteral(part.left) && !isNested(part.right);
  const exact = comparison.all.filter(isPlain).filter(({ op }) => op === "eq");
  return comparison.all.flatMap((part, index) => {
    if (!isPlain(part)) return contradictions(part, `${at}.all[${index}]`);
    const rival = exact.find(({ left }) => canonical(left) === canonical(part.left));
    if (!rival || !EQUATING.has(part.op) || fixedHolds({ ...part, left: rival.right ?? null })) return [];
    const message = `${shown(part.left)} must also be exactly ${shown(rival.right)}, ${NEVER}. Ask for any of the tests, or remove one.`;
    return [{ path: `${at}.all[${index}].right`, message }];
  });
}

/** Tests that come out the same whatever a run reads. */
export function findForegone(comparison: Comparison, where: string, view: View): Issue[] {
  return [
    ...testsIn(comparison, where).flatMap(({ test, at }) => inTest(test, at, view)),
    ...contradictions(comparison, where),
  ];
}
