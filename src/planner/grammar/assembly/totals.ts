/** A total is of all the items, and so is a test on it. */

import { says } from "../../../language/patterns.js";
import type { Token } from "../../../language/tokens.js";
import { allOf, type Node, partsOf, type Test } from "../../tree.js";
import type { Subject } from "../items/subject.js";
import type { Part } from "../orders/objects.js";
import type { Words } from "../words.js";
import type { Assembly } from "./lots.js";
import { tellMe } from "./steps.js";

/** One new row can't be added up, so a total is of the whole sheet. */
export function withWholeRead(steps: Node[], { source, params }: Subject, { lexicon }: Words): Node[] {
  const summed = steps.findIndex((node) => node.kind === "derive" && (lexicon.verb(node.verb)?.rank ?? 3) < 3);
  const whole = lexicon.sources.find(({ role, gives }) => role === "read" && gives.noun === source.gives.noun);
  if (summed < 0 || !whole || !source.entries) return steps;
  return steps.toSpliced(summed, 0, { kind: "read", source: whole.name, params: { ...params }, spans: [] });
}

/** What follows the total is done only if it passes the test. */
export function withTestOfTotal(steps: Node[], test: Test, assembly: Assembly): Node[] {
  const end = steps.findLastIndex(({ kind }) => kind === "derive") + 1;
  const told = end < steps.length ? steps.slice(end) : tellMe(assembly);
  return [...steps.slice(0, end), { kind: "where", test, steps: told, otherwise: [], spans: [] }];
}

const CROSSING =
  "when|whenever, once the|our|my|this, go~|get~|climb~|rise~|drop~|fall~|dip~ past|over|above|beyond|below|under, passes|hits|reaches|crosses";

/** "Goes past 600" happens once, where "is over 600" holds at every run. */
export function crossingIn(tokens: Token[]): { once?: true } {
  return says(tokens, CROSSING) ? { once: true } : {};
}

/** "If the total is over 900" is no test on each row. */
export function takeTestOfTotal(subject: Subject, { derives }: Part, tokens: Token[]): Test | undefined {
  const isTotal = derives.some((node) => "as" in node.params && node.params.as !== "count");
  const parts = partsOf(subject.test);
  const own = parts.find((test) => "guessed" in test && typeof test.value === "number");
  if (!isTotal || !says(tokens, "if|when") || !own || !("op" in own)) return undefined;
  subject.test = allOf(...parts.filter((test) => test !== own));
  return { count: own.op as "gt", value: Number(own.value), ofResult: true, ...crossingIn(tokens) };
}
