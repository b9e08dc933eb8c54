/** The grammar reads "3 working days" as 3 days. Whatever counts those days is here told to skip weekends. */

import { count, quote } from "../../common/words.js";
import { isWorkingDays } from "../../language/compounds.js";
import { isWithin, type Token, wordsOf } from "../../language/tokens.js";
import { readerOf } from "../../language/values/index.js";
import { readSchedule } from "../../language/when/index.js";
import type { FieldTest, ItemKind } from "../../workflow/catalog/wording.js";
import { writtenTests } from "../edit/conditions.js";
import { objection } from "../grammar/phrases/phrase.js";
import { allNodes, type Chore, fieldTestsIn, type Hole, type Node } from "../tree.js";
import type { Checking } from "./asking.js";
import { withOrigins } from "./sources.js";
import { spansOf } from "./unread.js";

/** "More than 3 days late" starts at the fourth day. */
function counts({ op, value, field, open }: FieldTest, days: number, kind: ItemKind | undefined): boolean {
  if (op !== "days") return !open && value === days && kind?.fields[field]?.hoursAt !== undefined;
  const ends = Array.isArray(value) ? value : [];
  return ends.some((end) => [days, ...(ends.includes(null) ? [days + 1] : [])].includes(Math.abs(Number(end))));
}

function testsOf(node: Node): FieldTest[] {
  if (node.kind === "judge") return node.categories.flatMap(({ test }) => (test ? fieldTestsIn(test) : []));
  return node.kind === "where" ? fieldTestsIn(node.test) : [];
}

/** The schedule reader counts its own, and a message, a name or a question only repeats the words. */
function isSeenTo([number, unit]: [Token, Token], { when, steps }: Chore): boolean {
  const holders = allNodes(steps).filter(({ spans }) => isWithin(unit, spans));
  const said = JSON.stringify(holders, (key, value) =>
    ["spans", "steps", "otherwise"].includes(key) ? undefined : value,
  );
  return (
    (when.kind === "schedule" && isWithin(number, when.spans)) ||
    holders.some(({ kind }) => kind === "hole") ||
    said.includes(unit.value)
  );
}

/** Gives a question for each length that only calendar days can measure. */
export function settleWorkingDays(chore: Chore, { lexicon, request }: Checking): Hole[] {
  const [{ text }, { when }] = [request, chore];
  const tokens = lexicon.read(text);
  const lengthTo = (unit: Token): number => Number(readerOf("days", text)(tokens, tokens.indexOf(unit) - 1)[0]?.value);
  const own = tokens
    .filter(({ word }) => word === "days" || word === "day")
    .filter((unit) => isWithin(unit, spansOf(chore)));
  return own.filter(isWorkingDays).flatMap((unit) => {
    const days = lengthTo(unit);
    const spans: [Token, Token] = [tokens[tokens.indexOf(unit) - 1] as Token, unit];
    const isEdited = writtenTests(chore).some(
      ({ op, right }) => op.includes("working") && [right].flat().includes(days),
    );
    const isAsked =
      when.kind === "schedule" && isWithin(unit, when.spans) && readSchedule(when.text, request).kind === "unclear";
    if (isEdited || isAsked || isSeenTo(spans, chore)) return [];
    const nodes = withOrigins(chore, lexicon);
    const tests = nodes.flatMap(({ node, origin }) =>
      testsOf(node).filter((test) => counts(test, days, origin?.source.gives)),
    );
    const inputs = allNodes(chore.steps).flatMap((node) =>
      node.kind === "recipe" &&
      node.params.days === days &&
      (lexicon.source(node.name) ?? lexicon.verb(node.name))?.inputs?.working_days
        ? [node.params]
        : [],
    );
    // With "3 days" in the same request, the number does not say which test is meant.
    const isSole = own.every((other) => isWorkingDays(other) || lengthTo(other) !== days);
    if (isSole && tests.length + inputs.length > 0) {
      for (const test of tests) test.working = true;
      for (const params of inputs) params.working_days = true;
      return [];
    }
    // The longer one is enough whichever day it starts on.
    const lengths = [days, days + 2 * Math.ceil(days / 5)].map((length) => count(length, "day"));
    const question = `I can't skip weekends for ${quote(wordsOf(text, spans))} here. How many days should I count, weekends included?`;
    return [objection(spans, question, Object.fromEntries(lengths.map((length) => [length, length])))];
  });
}
