import fc from "fast-check";
import { expect, test } from "vitest";
import type { Json } from "../../src/common/json.js";
import type { Operator } from "../../src/workflow/format/steps.js";
import { holds } from "../../src/workflow/values/comparison.js";

const seeded = { seed: 12, numRuns: 300 };
const json = fc.jsonValue({ maxDepth: 2 }) as fc.Arbitrary<Json>;
const compare = (left: Json | undefined, op: Operator, right?: Json) =>
  holds({ left: { $ref: "left" }, op, right: { $ref: "right" } }, (name) => (name === "left" ? left : right));

test("eq is reflexive and symmetric, and ne and not_empty are exact opposites", () => {
  fc.assert(
    fc.property(json, json, (a, b) => {
      expect([compare(a, "eq", a), compare([b, a], "contains", a)]).toEqual([true, true]);
      expect(compare(a, "eq", b)).toBe(compare(b, "eq", a));
      expect(compare(a, "ne", b)).toBe(!compare(a, "eq", b));
      expect(compare(a, "not_empty")).toBe(!compare(a, "empty"));
    }),
    seeded,
  );
});

test("numbers, numbers as text and dates order as numbers do", () => {
  const forms = fc.constantFrom<(n: number) => Json>(
    (n) => n,
    String,
    (n) => new Date(n * 1000).toISOString(),
  );
  fc.assert(
    fc.property(fc.integer(), fc.integer(), forms, (a, b, write) => {
      const results = (["gt", "gte", "lt", "lte"] as const).map((op) => compare(write(a), op, write(b)));
      expect(results).toEqual([a > b, a >= b, a < b, a <= b]);
    }),
    seeded,
  );
});

test("all and any agree with every and some", () => {
  fc.assert(
    fc.property(fc.array(fc.boolean(), { minLength: 1 }), (truths) => {
      const parts = truths.map((left) => ({ left, op: "eq" as const, right: true }));
      expect([holds({ all: parts }, () => null), holds({ any: parts }, () => null)]).toEqual([
        !truths.includes(false),
        truths.includes(true),
      ]);
    }),
    seeded,
  );
});

test.each<[Json | undefined, Operator, Json, boolean]>([
  ["5.0", "eq", 5, true],
  ["$1,200.50", "eq", 1200.5, true],
  ["-£1,200", "eq", -1200, true],
  ["30 €", "lt", 31, true],
  ["86%", "gt", 80, true],
  ["1,200,000", "gt", "1,199,999.99", true],
  ["007", "eq", "7", false],
  ["true", "eq", true, true],
  ["Open", "eq", "open", false],
  ["dana@example.com", "eq", "Dana@Example.com", true],
  ["URGENT: call", "contains", "urgent", true],
  ["anything", "contains", "", false],
  [["urgently"], "contains", "urgent", false],
  ["Invoice 12", "matches", "(?i)^invoice \\d+$", true],
  [`${"a".repeat(5000)}!`, "matches", "^(a+)+$", false],
  [undefined, "lt", 1, false],
  [undefined, "ne", "x", true],
  [0, "empty", null, false],
  [" ", "empty", null, true],
  ["2027-01-04 09:00", "gt", "2027-01-04T09:30+01:00", true],
])("worked example %#", (left, op, right, expected) => {
  expect(compare(left, op, right)).toBe(expected);
});

test("ordering words is an error, not a guess", () => {
  for (const unclear of ["€1.200,50", "12,50 €", "$5k", "$", "31/31/2027"]) {
    expect(() => compare(unclear, "gt", 5), unclear).toThrow("both must be numbers");
  }
});

test("a value with two readings counts only where they agree", () => {
  expect([compare("1,200", "gt", 1), compare("€1.200", "gt", 5000)]).toEqual([true, false]);
  expect([compare("3/4/2027", "lt", "2027-05-01"), compare("3/4/2027", "lt", "3/15/2027")]).toEqual([true, true]);
  expect(() => compare("1,200", "gt", 5)).toThrow("“1,200” can be read two ways. Write it with no separator");
  expect(() => compare("3/4/2027", "lt", "20 Mar 2027")).toThrow("“3/4/2027” can be read two ways. Write it as");
});

test.each<[Json | undefined, Operator, Operator, Json, boolean]>([
  [" Unpaid ", "is", "is_not", "unpaid", true],
  ["$5.00", "is", "is_not", 5, true],
  [["Bug", "UI"], "is", "is_not", "ui", true],
  [undefined, "is", "is_not", "x", false],
  ["Re: hello", "contains", "not_contains", "HELLO", true],
  ["Re: hello", "starts_with", "not_starts_with", "re:", true],
  ["Rex", "starts_with", "not_starts_with", "re ", false],
  ["Re: hello", "starts_with", "not_starts_with", "", false],
  [["a.txt", "b.PDF"], "ends_with", "not_ends_with", ".pdf", true],
  ["a@x.example, Lee <lee@Mail.Acme.example>", "at_domain", "not_at_domain", "@acme.example", true],
  ["lee@notacme.example", "at_domain", "not_at_domain", "acme.example", false],
  ["lee@acme.example.net", "at_domain", "not_at_domain", "acme.example", false],
  ['"lee@acme.example, Lee" <lee@x.example>', "at_domain", "not_at_domain", "acme.example", false],
])("%j %s and %s %j", (left, op, negation, right, expected) => {
  expect([compare(left, op, right), compare(left, negation, right)]).toEqual([expected, !expected]);
});

const away = (left: Json, right: Json, op: Operator = "days_away") =>
  holds({ left, op, right }, () => ({ today: "2027-03-10", timezone: "Asia/Tokyo" }));

test.each([
  ...["2027-03-15", "2027-03-14T16:00:00Z", "2027-03-15 23:30", "2027-03-15 9:00:00", "2027/3/15", "15 Mar 2027"],
  ...["March 15, 2027", "Monday, March 15th, 2027 at 9pm", "15-Mar-27", "3/15/2027", "15/3/2027", "15.3.2027"],
  ...["3/15/2027 11:59:00 PM", "15.03.2027 08:00"],
])("%s is five days away", (date) => {
  expect([away(date, [5, 5]), away(date, [null, 4]), away(date, [6, null])]).toEqual([true, false, false]);
});

test("days_away passes over a blank, and refuses what it would have to guess", () => {
  expect([away("", [null, null]), away("", [0, 30], "not_days_away")]).toEqual([false, true]);
  expect(away("3/4/2027", [-30, 30])).toBe(true);
  expect(() => away("3/4/2027", [0, 30])).toThrow("“3/4/2027” can be read two ways");
  for (const text of ["soon", "30 Feb 2027", "15 Mar 2027 25:00"])
    expect(() => away(text, [0, 30])).toThrow("is not a date");
  for (const range of [30, [30, 0], [0.5, 1], [1]]) expect(() => away("", range)).toThrow("first and last day");
});
