import { z } from "zod";
import { AMOUNTS, digitsOf, unitOf } from "../../common/amounts.js";
import { ActionError } from "../../common/errors.js";
import { isEmpty, type Json } from "../../common/json.js";
import { type LongNumber, numberFrom } from "../../common/long-numbers.js";
import { agreed, shownValue } from "../../common/readings.js";
import { listOf } from "../../common/words.js";
import { defineAction } from "../../workflow/catalog/action.js";
import { describeRest } from "../../workflow/runs/listing.js";
import { cellText, entriesInput, fieldName, fieldOf, meaningIn, pathInput } from "./entries.js";

const MAX_GROUPS = 50;
const WAYS = ["count", "sum", "average", "min", "max"] as const;
type Way = (typeof WAYS)[number];

const input = z.object({
  items: entriesInput.describe("the items to count or add up"),
  field: pathInput.optional().describe("the path of the field that holds the amount"),
  as: z.enum(WAYS).describe("what to work out: count, sum, average, min or max"),
  group_by: pathInput.optional().describe("the path of the field to group them by"),
});

/** Fifteen digits drop the error that binary fractions pick up, so 0.1 and 0.2 make 0.3. */
const tidy = (number: number): number => Number(number.toPrecision(15));
const sum = (numbers: number[]): number => tidy(numbers.reduce((total, number) => tidy(total + number), 0));

const WORK: Record<Way, { words: string; of(numbers: number[]): number | null }> = {
  count: { words: "Count", of: (numbers) => numbers.length },
  sum: { words: "Add up", of: sum },
  average: { words: "Average", of: (numbers) => (numbers.length > 0 ? tidy(sum(numbers) / numbers.length) : null) },
  min: { words: "Find the lowest of", of: (numbers) => (numbers.length > 0 ? Math.min(...numbers) : null) },
  max: { words: "Find the highest of", of: (numbers) => (numbers.length > 0 ? Math.max(...numbers) : null) },
};

function amountsIn(values: Json[]): number[] {
  const amounts = agreed(AMOUNTS, values, (numbers) => numbers);
  if (amounts) return amounts;
  const unreadable = shownValue(values.find((value) => !AMOUNTS.read(value)) ?? null);
  throw new ActionError("refused", `${unreadable} is not an amount. Write it as a number, or leave it blank.`);
}

/** Past fifteen digits, only whole numbers can be worked out without rounding. */
function exactly(values: Json[], way: Way, grouped: boolean): number | LongNumber {
  const digits = values.map((value) => digitsOf(value) ?? "");
  if (grouped || way === "average" || !digits.every((text) => /^-?\d{1,100}$/.test(text))) {
    throw new ActionError(
      "refused",
      "Amounts of over 15 digits can only be added up or compared as whole numbers, with no groups.",
    );
  }
  const pick = (a: bigint, b: bigint): bigint => (way === "sum" ? a + b : a < b === (way === "min") ? a : b);
  return numberFrom(String(digits.map(BigInt).reduce(pick)));
}

function sharedCurrency(values: Json[]): string {
  const currencies = [...new Set(values.map((value) => (typeof value === "string" && unitOf(value)) || undefined))];
  const named = currencies.filter((currency) => currency !== undefined);
  if (named.length > 1)
    throw new ActionError("refused", `The amounts mix ${listOf(named)}. Keep to one currency at a time.`);
  return (currencies.length === 1 && named[0]) || "";
}

function written(value: number | null, currency: string): string {
  if (value === null) return "none";
  const minimumFractionDigits = currency && !Number.isInteger(value) ? 2 : 0;
  const maximumFractionDigits = currency || Math.abs(value) >= 1 ? 2 : 6;
  const digits = Math.abs(value).toLocaleString("en-US", { minimumFractionDigits, maximumFractionDigits });
  const amount = /^[$£€]?$/.test(currency)
    ? `${currency}${digits}`
    : `${digits}${currency === "%" ? "" : " "}${currency}`;
  return `${value < 0 ? "-" : ""}${amount}`;
}

/** Largest first. Names that differ only in case are one group. */
function groupLines(names: string[], numbers: number[], way: Way, currency: string): string[] {
  const groups = new Map<string, { name: string; members: number[] }>();
  for (const [at, name] of names.entries()) {
    const group = groups.get(name.toLowerCase()) ?? { name, members: [] };
    group.members.push(numbers[at] ?? 0);
    groups.set(name.toLowerCase(), group);
  }
  const lines = [...groups.values()]
    .map(({ name, members }) => ({ name, value: WORK[way].of(members) ?? 0 }))
    .sort((a, b) => b.value - a.value)
    .slice(0, MAX_GROUPS)
    .map(({ name, value }) => `• ${name}: ${written(value, currency)}`);
  return [...lines, ...describeRest({ entries: [], more: groups.size - lines.length })];
}

export const total = defineAction<undefined, typeof input>({
  name: "data.total",
  description: "Counts items, or gives the sum, average, lowest or highest of a field, in all or for each group.",
  wording: {
    said: "count|tally|total|sum|average [up], add up [... ?(in|of) ... ?(sheet|spreadsheet)], (make|calculate|compute|find, work out) .. ?(sum|total|average|count|number)",
    derives:
      "^ [the|a] count|tally|total|sum|average|avg, ?(the <name>) total|sum|average !(of|<name>|column), how many|much, [the] [total] number|count of, a count, [the] (total|sum|average), add~ up to, summed|totalled|totaled [up], the highest|lowest|maximum|minimum|max|min",
    title: "work out a total",
    rank: 1,
    inputs: {
      as: {
        cases: {
          "?(how many, how much message|email|mail|row, number|count of, !<name> count|tally)": "count",
          "?(average|avg)": "average",
          "?(highest|maximum|max)": "max",
          "?(lowest|minimum|min)": "min",
          "?(total~|sum~|much|add~)": "sum",
        },
        default: "sum",
      },
      group_by: {
        type: "name",
        said: "((grouped|split|broken [down], ?summed|totalled|totaled [up]) by, per, for each) _ [column], by &(person|sender|author|status|label|<name>) _ [column]",
        isField: true,
      },
      field: {
        type: "name",
        said: [
          "?(total|sum|add|average|avg|highest|lowest|maximum|minimum|max|min) [?up] [of] [all] [the] [column] _ (?column &(in|of|from <name>), [column])",
          "^ [the] _ [column] ?(of|in|for|from|on|across)",
          "[the] [whole] _ column",
          "the &<name> _ ?(total|sum|average) !(of|<name>)",
          "_ ?(summed|totalled|totaled|added up)",
        ],
        isField: true,
        skipIf: { as: "count" },
        ask: "Which column should I use?",
      },
    },
    implies: "there are|were, in total|all, number",
    example: "Every Friday at 4pm tell me the total Amount in the Invoices sheet",
  },
  risk: "read",
  pure: "computes",
  input,
  entries: { input: "items", paths: ({ field, group_by }) => [field, group_by] },
  output: z.object({ value: z.number().nullable(), count: z.int(), text: z.string() }),
  gives: "total",
  preview: ({ items = "the items", field, as, group_by }) =>
    `${WORK[WAYS.find((way) => way === as) ?? "sum"].words} ${field ? `the ${fieldName(field)} in ` : ""}${items}${group_by ? `, by ${fieldName(group_by)}` : ""}`,
  run({ items, field, as: way, group_by }) {
    const valueIn = (entry: Json): Json => (field ? meaningIn(entry, field) : entry);
    const counted = items.filter((entry) => !isEmpty(valueIn(entry)));
    const values = counted.map(valueIn);
    const numbers = way === "count" ? values.map(() => 1) : amountsIn(values);
    const currency =
      way === "count" ? "" : sharedCurrency(counted.map((entry) => (field ? fieldOf(entry, field) : entry)));
    if (numbers.some((number) => Math.abs(number) >= 1e15)) {
      const exact = exactly(values, way, Boolean(group_by));
      return {
        value: exact,
        count: counted.length,
        text: `${currency}${BigInt(String(exact)).toLocaleString("en-US")}`,
      };
    }
    const value = WORK[way].of(numbers);
    const names = group_by ? counted.map((entry) => cellText(fieldOf(entry, group_by)) || "(blank)") : [];
    const text = names.length > 0 ? groupLines(names, numbers, way, currency).join("\n") : written(value, currency);
    return { value, count: counted.length, text };
  },
});
