/** The ways to compare a field with a value, whatever the field. */

import type { Json } from "../../../common/json.js";
import { remembered } from "../../../common/remembered.js";
import { isAt, matchAt, type PatternMatch, says, type ValueReader } from "../../../language/patterns.js";
import type { Scan } from "../../../language/scan.js";
import { readerOf } from "../../../language/values/index.js";
import { listOf } from "../../../language/values/lists.js";
import { isManner } from "../../../language/words.js";
import type { Field, FieldOperator, ValueType } from "../../../workflow/catalog/wording.js";
import { WEEK_AHEAD_END, wholePeriod } from "../../../workflow/values/period-ends.js";

export interface Comparison {
  op: FieldOperator;
  values: Json[];
  negated: boolean;
  match: PatternMatch<Json[]>;
}

export interface Comparator {
  said: string;
  op: FieldOperator;
  /** How `_` is read, if not as the field's type. */
  type?: ValueType;
  not?: true;
  value?(read: Json[]): Json;
}

/** In "term sheet" and "code review", the first word is part of what is looked for. */
const ALSO_VALUES = "term|string|text|reference|code";
export const WORDS = `[either|both, any|one of] [[the|these] word|phrase|keyword, the|these [${ALSO_VALUES}], ${ALSO_VALUES} &<quote>|<colon>|<name>|<number>|<key>]`;
const LINK =
  "[column|field|value|cell] [<colon>] [that|which] [also] [$be|does|do|has|must|should] [not|never|(no longer)] [be|been|still|yet|already]";
const linked = remembered((said: string): string => `${LINK} (${said})`);
const NEXT_TEST = "between|within|includes|mentions|says|exceeds|empty|blank, starts|begins|ends with, has passed";
const RISING = "[go~|rise~|climb~|get~, change~ to]";
const FALLING = "[go~|drop~|fall~|dip~|get~, change~ to]";
const first = ([value]: Json[]): number => Number(value);

const NUMBERS: Comparator[] = [
  {
    said: `${RISING} (over|above|exceed~|tops|topped, more|greater|higher|bigger|larger than|then) _, (go~|get~|climb~ past|beyond, passes|crosses) _`,
    op: "gt",
  },
  { said: "[go~|turn~|become~] negative", op: "lt", value: () => 0 },
  // Zero is reached from above.
  { said: 'hit~|reach~ zero|"0"', op: "lte", value: () => 0 },
  { said: `${FALLING} (under|below, less|fewer|lower|smaller than|then) _`, op: "lt" },
  {
    said: "at least _, [of] _ or|and more|over|higher|above|greater|up|later, (reach~|hit~, gets to) _, greater than or equal to _",
    op: "gte",
  },
  { said: "between _ &(and <number>)", op: "gte" },
  {
    said: "(drop~|fall~|dip~ [down], get~|go~ down, down) to _ [or less|fewer|below|lower|under], at most _, up to _, [of] _ or|and less|under|lower|below|fewer|earlier, less than or equal to _",
    op: "lte",
  },
].map((comparator) => ({ ...comparator, type: "number" }) as Comparator);

const DATE_WORDS: Pick<Comparator, "said" | "value">[] = [
  {
    said: "[fall~|come~ up] (within|in|inside) [the] [next|coming] _, [in] less than _ [away], under _ away, _ or less away",
    value: (days) => [0, first(days)],
  },
  { said: "[exactly] _ (away|out, from now|today), in exactly _", value: (days) => [first(days), first(days)] },
  { said: "within|in the last|past _, less than _ ago", value: (days) => [-first(days), 0] },
  {
    said: "(more than, over) _ (ago|old|overdue|late, past due), (older than, overdue by more than) _",
    value: (days) => [null, -first(days) - 1],
  },
  {
    said: "_ (overdue|late, past due), overdue|late by [at least] _, at least _ (ago|old|overdue|late, past due)",
    value: (days) => [null, -first(days)],
  },
  { said: "at least _ away|out", value: (days) => [first(days), null] },
  { said: "(more than, over) _ away|out", value: (days) => [first(days) + 1, null] },
  { said: "today, that|the [same] day", value: () => [0, 0] },
  { said: "tomorrow, the next day", value: () => [1, 1] },
  { said: "yesterday", value: () => [-1, -1] },
  { said: "today or tomorrow", value: () => [0, 1] },
  { said: "today or earlier|before|overdue, on or before today, by today", value: () => [null, 0] },
  {
    said: "[fall~] [in|within] (this|that [calendar|coming], the current) week, by the end of the|this week",
    value: () => [0, WEEK_AHEAD_END],
  },
  { said: "[in|within] the [coming|next] week", value: () => [0, 6] },
  ...(["next_week", "next_month"] as const).map((period) => ({
    said: `[fall~] [in] !the ${period.replace("_", " [calendar] ")}`,
    value: () => wholePeriod(period),
  })),
  { said: "[fall~] in|within a|the [coming|next] fortnight", value: () => [0, 14] },
  { said: "[in|within] (this|that [calendar], the current) month", value: () => wholePeriod("month") },
  { said: "[in|within] this|the [coming|next] month", value: () => [0, 30] },
  {
    said: "[already] (past due, passed|past|overdue !<name>), in the past, (before, earlier than) today",
    value: () => [null, -1],
  },
  { said: "in the future, (after, later than) today", value: () => [1, null] },
];
const DATES: Comparator[] = [
  ...DATE_WORDS.map((comparator): Comparator => ({ ...comparator, op: "days", type: "days" })),
  { said: "(before, earlier than) _", op: "lt", type: "date" },
  { said: "(after, later than) _", op: "gt", type: "date" },
  { said: "(by, on or before) _", op: "lte", type: "date" },
];

const TEXTS: Comparator[] = [
  { said: "[left] empty|blank|missing|unset", op: "empty" },
  { said: "filled|present|set [in] &($, and|or|<comma>)", op: "empty", not: true },
  {
    said: `(contain~|include~|mention~|has|have|having|with|match~|say~|like|about) ${WORDS} _ [in it]`,
    op: "contains",
  },
  { said: "(say~|reads) _", op: "contains", type: "phrase" },
  { said: `start~|begin~ with ${WORDS} _`, op: "starts" },
  { said: "end~ with _, end~ in _ !$unit", op: "ends" },
  { said: "(change~|set|move~|switch~|flip~|go~|turn~|update~ to, become~) _", op: "becomes" },
  {
    said: "([something] different|other than|from|to, anything|something but|except, anything|something other than) _",
    op: "is",
    not: true,
  },
  { said: "(equal~|equivalent|identical [to], [the] same as, exactly|reads, marked [as]) _", op: "is" },
];

export const AGES: Comparator[] = [
  {
    said: "older than [<colon>] _, [$be|has|have] [been|sat|stayed|remained] [open|waiting|sitting|pending] [around|there] [for] (over, more|longer than) _ [old|ago], [been|sat|stayed|remained] open|waiting|sitting|lying [around|there] for _",
    op: "gt",
  },
  {
    said: "[been] [open|waiting|sitting] [for] at least _ [old], _ [old] or more|older|longer [old], _ old",
    op: "gte",
  },
  { said: "newer|younger than [<colon>] _, (under, less than) _ old", op: "lt" },
].map((comparator) => ({ ...comparator, type: "days" }) as Comparator);

/** An open field may hold anything, so its value says which comparison is meant. */
function comparatorsFor(type: Field["type"] | "open"): Comparator[] {
  if (type === "open") return [...DATES, ...NUMBERS, ...TEXTS];
  return { text: TEXTS, who: TEXTS, number: NUMBERS, days: AGES, date: DATES, flag: [] }[type];
}

export function valuesOf(type: Field["type"] | "open" | ValueType, text: string): ValueReader<Json[]> {
  const [name, who] = [readerOf("name", text), readerOf("who", text)];
  const anything: ValueReader<Json> = (tokens, at) => {
    const { kind, word = "" } = tokens[at] ?? {};
    if (
      kind === "address" ||
      (/^(no|none|not)$/.test(word) &&
        (/^N(o|one|ot|O|ONE|OT)$/.test(tokens[at]?.value ?? "") ||
          (word === "no" && (!tokens[at + 1] || isAt(tokens, at + 1, "and|or|<comma>|in|to")))))
    )
      return [{ value: tokens[at]?.value ?? "", end: at + 1 }];
    if (/^ok(ay)?$/i.test(tokens[at]?.value ?? "") && isAt(tokens, at - 1, "is|not|than|equals|to"))
      return [{ value: tokens[at]?.value ?? "", end: at + 1 }];
    // After "says", even a word such as "asap", or "holly" with its adverb's ending, is what to look for.
    if (
      tokens[at] &&
      isManner(tokens[at]) &&
      isAt(
        tokens,
        at - 1,
        "say~|contain~|mention~|word <word> &($, and|or|<comma>|in), with|has|have|or <word> &([or <word>] in it|them)",
      )
    )
      return [{ value: tokens[at].value, end: at + 1 }];
    return name(tokens, at);
  };
  if (type === "who") return listOf(who);
  // In "Paid is No and Total between 1 and 5", Total opens a test of its own.
  if (type === "open")
    return (tokens, at) =>
      listOf(anything)(tokens, at).filter(
        ({ value, end }) =>
          value.length === 1 ||
          !says(tokens.slice(at, end), "and") ||
          !(isAt(tokens, at, "yes|no|true|false and") || isAt(tokens, end, NEXT_TEST)),
      );
  return listOf(type === "text" || type === "flag" || type === "date" ? anything : readerOf(type, text));
}

export function compareWith(
  scan: Scan,
  at: number,
  comparators: Comparator[],
  type: Field["type"] | "open",
  text: string,
  link = false,
): Comparison | undefined {
  let best: Comparison | undefined;
  for (const { said, op, type: own, not, value } of comparators) {
    const read = own
      ? listOf(readerOf(own, text), own === "number" ? "or" : undefined)
      : valuesOf(type === "who" && op !== "is" ? "text" : type, text);
    const match = matchAt(link ? linked(said) : said, scan.tokens, at, { taken: scan.taken, read });
    // "Has passed, …" is no list of things that a cell has.
    if (!match || match.end <= (best?.match.end ?? 0) || (best?.op === "days" && op === "contains")) continue;
    const values = match.values.flat();
    best = { op, values: value ? [value(values)] : values, negated: isNegated(match) !== Boolean(not), match };
  }
  return best;
}

function isNegated({ tokens }: PatternMatch<Json[]>): boolean {
  return tokens
    .slice(0, 5)
    .some(
      ({ word, value }) =>
        ["not", "never", "longer"].includes(word) &&
        !/^Not?$/.test(value) &&
        (word !== "longer" || tokens.some((other) => other.word === "no")),
    );
}

/** What follows a field's name: "is not over 500", "contains “urgent”", "is Unpaid". */
export function comparisonAt(
  scan: Scan,
  at: number,
  type: Field["type"] | "open",
  text: string,
): Comparison | undefined {
  const stated = compareWith(scan, at, comparatorsFor(type), type, text, true);
  if (stated || type === "date" || type === "days") return stated;
  const copula =
    "[column|field|value|cell] [that|which] (is|are|was|be|being [not|(no longer)], <colon>, must|should be, not) [still|already] [<bracket>] _ [<bracket>]";
  // Gmail's "subject:word" looks for the word.
  const op = type === "text" && isAt(scan.tokens, at, "<colon>") ? "contains" : "is";
  return compareWith(scan, at, [{ said: copula, op }], type, text);
}

/** A number or a date that is compared with no field named: "over $500", "due today". */
export function bareComparisonAt(
  scan: Scan,
  at: number,
  type: "number" | "date",
  text: string,
): Comparison | undefined {
  return compareWith(scan, at, type === "date" ? DATES : NUMBERS, type, text);
}
