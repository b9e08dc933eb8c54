/** An island is a stretch of words that makes one test. */

import type { Json } from "../../../common/json.js";
import { isAt, matchAt } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";
import type { Field, FieldOperator } from "../../../workflow/catalog/wording.js";
import { allOf, anyOf, not, type Test } from "../../tree.js";
import { type Comparison, compareWith, comparisonAt } from "./comparing.js";

export interface Island {
  start: number;
  end: number;
  test: Test;
  note?: string | undefined;
}

export type Target = { field: string; open?: true; guessed?: true };

/** A keyword that is typed in the plural should find its singular too. */
function keyword(value: Json, op: FieldOperator, said: Token[]): Json {
  if (op === "ends" && typeof value === "string") return value.replace(/^\*(?=\.)/, "");
  const isBare = op === "contains" && said.some((token) => token.kind === "word" && token.value === value);
  return isBare ? String(value).replace(/(?<=^[a-z\d:-]{2,}[^siu])s$/, "") : value;
}

export function testFor(target: Target, { op, values, negated, match }: Comparison): Test {
  const tests = (values.length > 0 && op !== "empty" ? values : [null]).map(
    (value): Test => ({ ...target, op, value: keyword(value, op, match.tokens) }),
  );
  const needsAll = op === "contains" && !negated && match.tokens.some(({ word }) => word === "and");
  const test = (needsAll ? allOf : anyOf)(...tests) as Test;
  return negated ? not(test) : test;
}

/** Takes a comparison, and any that go on about the same field: "over 500 and under 900", "“a” but not “b”". */
export function islandOf(
  scan: Scan,
  start: number,
  target: Target,
  first: Comparison,
  type: Field["type"] | "open",
  text: string,
): Island {
  let [test, { end }] = [testFor(target, first), first.match];
  scan.use(scan.tokens.slice(start, end));
  for (;;) {
    const joiner = matchAt("[<comma>] and|or|but", scan.tokens, end, scan);
    const isRange = first.match.tokens.some(({ word }) => word === "between");
    const again = [
      isRange
        ? ({ said: "_", op: "lte", type: "number" } as const)
        : { said: "not &<quote>|<address>|<domain> _", op: first.op },
    ];
    const next =
      joiner && (comparisonAt(scan, joiner.end, type, text) ?? compareWith(scan, joiner.end, again, type, text));
    if (
      !joiner ||
      !next ||
      isAt(scan.tokens, joiner.end, "<name>") ||
      (next.op === "contains") !== (first.op === "contains") ||
      (typeof next.values[0] === "number" && isAt(scan.tokens, next.match.end, "<name>")) ||
      isAt(scan.tokens, next.match.end, "in|as $a")
    )
      break;
    test = (isAt(scan.tokens, joiner.end - 1, "or") ? anyOf : allOf)(test, testFor(target, next)) as Test;
    scan.use(scan.tokens.slice(end, next.match.end));
    ({ end } = next.match);
  }
  return { start, end, test };
}
