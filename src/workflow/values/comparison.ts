import { createRequire } from "node:module";
import type { RE2JS } from "re2js";
import { AMOUNTS, asNumber, compareAmounts } from "../../common/amounts.js";
import { DATES, datesIn } from "../../common/dates.js";
import { HOUR } from "../../common/duration.js";
import { ActionError, messageOf } from "../../common/errors.js";
import { asText, canonical, isEmpty, isNested, isNumeric, isObject, type Json } from "../../common/json.js";
import { agreed, shownValue } from "../../common/readings.js";
import { remembered } from "../../common/remembered.js";
import { describeSize, MB, sizeOf } from "../../common/size.js";
import { readMoment } from "../../common/wall-clock.js";
import { quote } from "../../common/words.js";
import { dayOf } from "../../schedule/calendar.js";
import { workingDaysAway, workingDaysBefore } from "../../schedule/working-days.js";
import { type Comparison, OPERATORS, type Operator, type Test } from "../format/steps.js";
import { hoursIn, isDuring } from "./hours.js";
import { dayOfEnd, isPeriodEnd } from "./period-ends.js";
import { isTextPath, pathsIn, type Roots, readMeant, readPath, refOf, resolveValue } from "./values.js";

const MAX_PATTERN_LENGTH = 1000;
const MAX_CACHED_PATTERNS = 200;
const MAX_COMPARED_BYTES = 32 * MB;
const MAX_ADDRESS_LENGTH = 400;
const MAIL_ADDRESS = /^[^\s@/]+@[^\s@/]+$/;
const ADDRESS_DOMAIN = /@([^\s@<>]+)>?$/;

type Operation = (left: Json, right: Json, roots: Roots) => boolean;

/** RE2 matches in linear time, so no pattern or text can stall the service. It loads on first use. */
export const compilePattern = remembered((source: string): RE2JS => {
  if (source.length > MAX_PATTERN_LENGTH) {
    throw new ActionError("refused", `A pattern can have up to ${MAX_PATTERN_LENGTH} characters.`);
  }
  const re2: typeof import("re2js") = createRequire(import.meta.url)("re2js");
  try {
    return re2.RE2JS.compile(source);
  } catch (error) {
    throw new ActionError("refused", `${quote(source)} is not an RE2 pattern: ${messageOf(error)}.`);
  }
}, MAX_CACHED_PATTERNS);

/** An item's sender is lower-cased, and people write addresses with capitals. */
function comparable(text: string): string {
  return MAIL_ADDRESS.test(text) ? text.toLowerCase() : text;
}

function equal(left: Json, right: Json): boolean {
  if (isNumeric(left) || isNumeric(right)) return compareAmounts(left, right) === 0;
  if (typeof left === "object" || typeof right === "object") return canonical(left) === canonical(right);
  return comparable(String(left)) === comparable(String(right));
}

/** False when a side is absent. */
function ordered(test: (left: number, right: number) => boolean): Operation {
  return (left, right) => {
    if (isEmpty(left) || isEmpty(right)) return false;
    for (const scale of [AMOUNTS, DATES]) {
      const verdict = agreed(scale, [left, right], ([a = 0, b = 0]) =>
        a === b ? test(compareAmounts(left, right) ?? 0, 0) : test(a, b),
      );
      if (verdict !== undefined) return verdict;
    }
    const sides = `${shownValue(left)} with ${shownValue(right)}`;
    throw new ActionError("refused", `Can't compare ${sides}: both must be numbers, or both dates.`);
  };
}

function contains(left: Json, right: Json): boolean {
  if (Array.isArray(left)) return left.some((entry) => equal(entry, right));
  // Every text contains the empty one, so a blank field would otherwise match everything.
  return right !== null && right !== "" && asText(left).toLowerCase().includes(asText(right).toLowerCase());
}

function folded(value: Json): string {
  return asText(value).trim().toLowerCase();
}

function alike(left: Json, right: Json): boolean {
  return isNumeric(left) || isNumeric(right) ? equal(left, right) : folded(left) === folded(right);
}

/** "Lee" is in "Dana Lee" and in lee@example.com, and not in "Ashlee". A whole address has to be there whole. */
function hasWord(left: Json, right: Json): boolean {
  const breaks = /.@/.test(asText(right)) ? /[\s,;<>]+/ : /[^\p{L}\d]+/u;
  const [text, words = ""] = [left, right].map((side) => folded(side).split(breaks).filter(Boolean).join(" "));
  return words !== "" && ` ${text} `.includes(` ${words} `);
}

/** Digits may touch the word, as in "PO1234". */
function mentions(left: Json, right: Json): boolean {
  const word = folded(right);
  const forms = [word, `${word}s`, ...(/[sxz]$/.test(word) ? [`${word}es`] : [])];
  return (
    word !== "" &&
    folded(left)
      .split(/\P{L}+/u)
      .some((each) => forms.includes(each))
  );
}

function atDomain(left: Json, right: Json): boolean {
  const domain = folded(right).replace(/^@/, "");
  // A display name can be made to look like an address, so quoted text and all but the last address are passed over.
  const addresses = folded(left)
    .replace(/"[^"]*"/g, "")
    .split(/[,;]/);
  return addresses.some((address) => {
    const host = ADDRESS_DOMAIN.exec(address.trim().slice(-MAX_ADDRESS_LENGTH))?.[1];
    return host !== undefined && domain !== "" && `.${host}`.endsWith(`.${domain}`);
  });
}

type Distance = (today: number, day: number) => number;
const daysBetween: Distance = (today, day) => day - today;

/** The first and last day that `days_away` allows. */
export function dayRange(written: Json, today?: number, away: Distance = daysBetween): [number, number] {
  const ends = Array.isArray(written) && written.length === 2 ? written : [];
  const [from = Number.NaN, to = Number.NaN] = ends.map((end, side) => {
    const open = side === 0 ? -Infinity : Infinity;
    if (end === null) return open;
    if (isPeriodEnd(end)) return today === undefined ? open : away(today, dayOfEnd(end, today));
    const days = asNumber(end);
    return Number.isInteger(days) ? days : undefined;
  });
  // On some days a range that goes by the calendar holds no day.
  if (from <= to || (from > to && ends.some(isPeriodEnd))) return [from, to];
  throw new ActionError("refused", "Give the first and last day, counted from today, as in [0, 30] or [null, -1].");
}

function zoneOf(roots: Roots): string {
  return asText(readPath("run.timezone", roots)) || "UTC";
}

function isWithinDays(left: Json, right: Json, roots: Roots, away: Distance): boolean {
  const today = dayOf(Date.parse(asText(readPath("run.today", roots))));
  const [from, to] = dayRange(right, today, away);
  if (isEmpty(left)) return false;
  const dates = datesIn(zoneOf(roots));
  const verdict = agreed(
    dates,
    [left],
    ([wall = 0]) => away(today, dayOf(wall)) >= from && away(today, dayOf(wall)) <= to,
  );
  if (verdict === undefined) throw new ActionError("refused", `${shownValue(left)} is not a date. ${dates.fix}`);
  return verdict;
}

const daysAway: Operation = (left, right, roots) => isWithinDays(left, right, roots, daysBetween);
const workingAway: Operation = (left, right, roots) => isWithinDays(left, right, roots, workingDaysAway);

/** The left side is how many hours something has lasted until now. */
function lastedWorkingDays(left: Json, right: Json, roots: Roots): boolean {
  if (isEmpty(left)) return false;
  const [hours, days] = [asNumber(left), asNumber(right)];
  if (hours === undefined || days === undefined)
    throw new ActionError(
      "refused",
      `Can't compare ${shownValue(left)} hours with ${shownValue(right)} working days: both must be numbers.`,
    );
  const now = Number(readPath("run.clock", roots));
  return now - hours * HOUR <= workingDaysBefore(now, days, zoneOf(roots));
}

function during(left: Json, right: Json, roots: Roots): boolean {
  const hours = hoursIn(asText(right));
  if (isEmpty(left)) return false;
  const zone = zoneOf(roots);
  const moment = readMoment(asText(left), zone);
  if (Number.isNaN(moment)) throw new ActionError("refused", `${shownValue(left)} is not a date with a time.`);
  return isDuring(moment, zone, hours);
}

function anyEntry(test: Operation): Operation {
  return (left, right, roots) => (Array.isArray(left) ? left : [left]).some((entry) => test(entry, right, roots));
}

function not(test: Operation): Operation {
  return (left, right, roots) => !test(left, right, roots);
}

const is = anyEntry(alike);
const startsWith = anyEntry(
  (left, right) => !isEmpty(right) && folded(left).startsWith(asText(right).toLowerCase().trimStart()),
);
const endsWith = anyEntry(
  (left, right) => !isEmpty(right) && folded(left).endsWith(asText(right).toLowerCase().trimEnd()),
);

const OPERATIONS: Record<Operator, Operation> = {
  eq: equal,
  ne: not(equal),
  is,
  is_not: not(is),
  contains,
  not_contains: not(contains),
  starts_with: startsWith,
  not_starts_with: not(startsWith),
  ends_with: endsWith,
  not_ends_with: not(endsWith),
  has_word: anyEntry(hasWord),
  not_has_word: not(anyEntry(hasWord)),
  mentions: anyEntry(mentions),
  not_mentions: not(anyEntry(mentions)),
  at_domain: anyEntry(atDomain),
  not_at_domain: not(anyEntry(atDomain)),
  days_away: anyEntry(daysAway),
  not_days_away: not(anyEntry(daysAway)),
  working_days_away: anyEntry(workingAway),
  not_working_days_away: not(anyEntry(workingAway)),
  lasted_working_days: lastedWorkingDays,
  not_lasted_working_days: not(lastedWorkingDays),
  during,
  not_during: not(during),
  matches: (left, right) =>
    left !== null && right !== null && compilePattern(asText(right)).matcher(asText(left)).find(),
  gt: ordered((left, right) => left > right),
  gte: ordered((left, right) => left >= right),
  lt: ordered((left, right) => left < right),
  lte: ordered((left, right) => left <= right),
  empty: isEmpty,
  not_empty: (left) => !isEmpty(left),
};

export const ORDERINGS: Operator[] = ["gt", "gte", "lt", "lte"];
/** These go by what a sheet's cell stands for, and the rest by what it shows. */
const MEASURING = new Set<Operator>([...ORDERINGS, ...OPERATORS.filter((op) => op.endsWith("days_away"))]);
export const EQUATING = new Set<Operator>(["eq", "ne", "is", "is_not"]);

export function holds(comparison: Comparison, roots: Roots): boolean {
  let left = MAX_COMPARED_BYTES;
  const decide = (part: Comparison): boolean => {
    if ("all" in part) return part.all.every(decide);
    if ("any" in part) return part.any.some(decide);
    const measures = MEASURING.has(part.op) || (EQUATING.has(part.op) && isNumeric(part.right ?? null));
    const side = (value: Json): Json =>
      (measures ? readMeant(refOf(value) ?? "", roots) : undefined) ??
      resolveValue(value, roots, { lenient: true, whole: true });
    const sides = [side(part.left), side(part.right ?? null)] as const;
    if (part.op !== "empty" && part.op !== "not_empty") left -= sizeOf(sides[0], left) + sizeOf(sides[1], left);
    if (left >= 0) return OPERATIONS[part.op](...sides, roots);
    const limit = describeSize(MAX_COMPARED_BYTES);
    throw new ActionError("refused", `A condition can compare up to ${limit} in all. Test fewer or smaller fields.`);
  };
  return decide(comparison);
}

/** Each single test in a comparison, with where it is written. */
export function testsIn(comparison: Comparison, at: string): { test: Test; at: string }[] {
  if ("all" in comparison) return comparison.all.flatMap((part, index) => testsIn(part, `${at}.all[${index}]`));
  if ("any" in comparison) return comparison.any.flatMap((part, index) => testsIn(part, `${at}.any[${index}]`));
  return [{ test: comparison, at }];
}

const testingText = new WeakMap<object, boolean>();

/** Whether a comparison anywhere in a definition reads a `text`. */
export function testsText(definition: object): boolean {
  const within = (value: Json): boolean => {
    if (!isNested(value)) return false;
    const isTest = isObject(value) && "op" in value && "left" in value;
    return (isTest && pathsIn(value).some(isTextPath)) || Object.values(value).some(within);
  };
  const found = testingText.get(definition) ?? within(definition as Json);
  testingText.set(definition, found);
  return found;
}
