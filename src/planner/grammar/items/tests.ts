import { isAt, matchAt, says } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import type { Token } from "../../../language/tokens.js";
import { isGlue } from "../../../language/words.js";
import type { ItemKind } from "../../../workflow/catalog/wording.js";
import { allOf, anyOf, fieldTestsIn, not, type Test } from "../../tree.js";
import type { Island } from "./islands.js";
import { findIslands } from "./known-fields.js";

const MAX_REACH = 7;
/** These rule out all the tests that follow, and the others only the next. */
const EXCEPTING =
  "$except|unless|besides, [with the] exception of, save for, barring, but leave|keep|spare, but not, all|everything|anything|anyone|anybody|everyone but, any|every <word> but";
const DENYING = "not|no|never|without|neither|nor|lack~";
const SUBJECTS = "that|which|who|it|they|i|we|if|when|whenever|anything|everything|one|those|but|and";

/** In "waiting for a review for two days", the time is that of the wait. */
function placeLengths(islands: Island[], { tokens }: Scan, { fields }: ItemKind): void {
  const all = islands.flatMap(({ test }) => fieldTestsIn(test));
  for (const [key, { timeOf }] of Object.entries(fields)) {
    const isBeside = timeOf?.tests.some(({ field, value }) =>
      all.some((test) => test.field === field && (value === undefined || test.value === value)),
    );
    if (!timeOf || !isBeside) continue;
    for (const { start, end, test } of islands)
      for (const part of says(tokens.slice(Math.max(start - 1, 0), end), timeOf.unless) ? [] : fieldTestsIn(test))
        if (fields[part.field]?.type === "days" && fields[part.field]?.hoursAt) part.field = key;
  }
}

/** The negation that stands before an island, with nothing between them but glue and the item's noun. */
function negationBefore(
  scan: Scan,
  { start }: Island,
  floor: number,
  kind: ItemKind,
  happening: string,
): "all" | "one" | undefined {
  for (let at = start - 1; at >= Math.max(floor, start - MAX_REACH); at -= 1) {
    const token = scan.tokens[at] as Token;
    const wide = [at - 3, at - 2, at - 1, at]
      .map((from) => (from >= floor ? matchAt(EXCEPTING, scan.tokens, from, scan) : undefined))
      .find((match) => match && match.end > at);
    const match = wide ?? matchAt(DENYING, scan.tokens, at, scan);
    // "Don't let mail from Lee…" denies an order, and must never come to mean all other mail.
    if (
      match &&
      isAt(scan.tokens, at - 1, "do not") &&
      !says(scan.tokens.slice(0, at - 1), `${kind.said}, ${SUBJECTS}`)
    )
      return undefined;
    if (match) {
      scan.use(match.tokens);
      // "Anyone other than Ben" is about who alone.
      return wide && !isAt(scan.tokens, wide.start - 1, "$someone other") ? "all" : "one";
    }
    const isPassed =
      isGlue(token) ||
      token.word === "if" ||
      token.word === "when" ||
      isAt(scan.tokens, at, `${kind.said}, ${happening}, $holds`);
    if (!isPassed || token.kind === "comma" || isAt(scan.tokens, at, "need|want")) return undefined;
  }
  return undefined;
}

export interface Tests {
  test: Test | undefined;
  notes: string[];
  /** From here on, the words make an exception. */
  exceptingAt: number | undefined;
}

/** `happening` is what says that an item came or changed, which is never a field or a value. */
export function takeTests(scan: Scan, kind: ItemKind, text: string, happening: string): Tests {
  const islands = findIslands(scan, kind, text, happening);
  placeLengths(islands, scan, kind);
  const [wanted, unwanted] = [[] as Test[], [] as Test[]];
  let exceptingAt: number | undefined;
  let [floor, wasDenied, isExcepting] = [0, false, false];
  for (const island of islands) {
    const negation = negationBefore(scan, island, floor, kind, happening);
    const between = scan.tokens.slice(floor, island.start).map(({ word, kind: type }) => word || type);
    // An exception ends with its clause, and one that opens the phrase ends where the items are named.
    const gap = scan.tokens.slice(floor, island.start);
    const isPastClause =
      gap.some(({ start, end }) => start === end) ||
      (wanted.length === 0 &&
        isAt(scan.tokens, 0, EXCEPTING) &&
        says(gap, `<comma> [$a] (${kind.said}, anything|everything)`));
    if (between.includes("only") || isPastClause) isExcepting = false;
    if (negation === "all") [isExcepting, exceptingAt] = [true, exceptingAt ?? island.start];
    const group = isExcepting ? unwanted : wanted;
    const last = group.at(-1);
    const isOr = between.includes("or") || between.includes("nor");
    // "Not from Lee or Kim" denies both.
    wasDenied = negation === "one" || (wasDenied && isOr && !between.includes("is"));
    // In "the subject has “red” but not “blue”", the second is looked for in the subject too.
    const isBare = scan.tokens[island.start]?.kind === "quote" && island.end === island.start + 1 && gap.length <= 3;
    if (isBare && last && "op" in last && last.op === "contains" && "field" in island.test)
      island.test.field = last.field;
    const test = wasDenied ? not(island.test) : island.test;
    // Nothing is from two senders at once, so there "and" means either.
    const isRival =
      last && "field" in last && "field" in test && last.field === test.field && last.op === "is" && test.op === "is";
    // "Drafts and bots" are two lots, and not one lot that is both.
    const isNextLot =
      island.end === floor + 2 &&
      scan.tokens[floor]?.word === "and" &&
      [floor - 1, floor + 1].every((at) => (scan.tokens[at]?.nouns.length ?? 0) > 1) &&
      [last, test].every((each) => each && "field" in each && each.value === true);
    const isOtherLot = says(gap, "and anything|everything|any|ones|those");
    const isEither =
      isNextLot ||
      isOtherLot ||
      (isOr && !wasDenied) ||
      isRival ||
      (isExcepting && between.some((word) => word === "and" || word === "comma"));
    if (last && isEither) group[group.length - 1] = anyOf(last, test) as Test;
    else group.push(test);
    floor = Math.max(floor, island.end);
  }
  const exception = allOf(...unwanted);
  return {
    test: allOf(...wanted, exception && not(exception)),
    notes: islands.flatMap(
      ({ note, test }) => note ?? fieldTestsIn(test).flatMap(({ field }) => kind.fields[field]?.note ?? []),
    ),
    exceptingAt,
  };
}
