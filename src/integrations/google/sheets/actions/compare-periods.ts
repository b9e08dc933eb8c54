import { z } from "zod";
import { asNumber, unitOf } from "../../../../common/amounts.js";
import { DATES, todayIn } from "../../../../common/dates.js";
import { DAY } from "../../../../common/duration.js";
import { ActionError } from "../../../../common/errors.js";
import { count, listOf, quote } from "../../../../common/words.js";
import { dateWords } from "../../../../schedule/phrases.js";
import { defineAction } from "../../../../workflow/catalog/action.js";
import type { ItemKind } from "../../../../workflow/catalog/wording.js";
import { itemSchema, toItem } from "../../../../workflow/item.js";
import type { GoogleAccount } from "../../accounts.js";
import { describePlace, placeInputs } from "../api.js";
import { dateOrderInput } from "../date-order.js";
import { COMPARISON_PARAPHRASES } from "../paraphrases.js";
import { PERIODS, rowsByDate, type Span, spansOf } from "../periods.js";
import { SHEET, sheetInputs } from "../row-kind.js";
import { cellIn, describeUnread, headerCalled, type RowItem, rowsOf } from "../rows.js";
import { SHEET_READ } from "./read-traits.js";

const MAX_ROWS = 50_000;
const MAX_FIGURES = 20;
/** Numbers that name something, and measure nothing. */
const LABEL = /^(id|no\.?|#|week|month|quarter|year|zip|phone)$|\b(id|no\.?|number|#)$/i;

const AGAINST = "against|vs|versus, compare~ [to|with|against], next to, change~ from|since";
const earlier = (unit: string): string => `[the] (${unit} before [that|it|last], previous|prior|preceding ${unit})`;
const EARLIER = earlier("day|week|month|quarter|one");
const UNITS = "week|month|quarter";
const OVER = "week over|on week, month over|on month, week-over-week|week-on-week|month-over-month|month-on-month";

const BY = "[by] [more than, over, at least]";
const UP = "up|rise~|rose|grow~|grew|jump~|increase~|climb~";
const DOWN = "down|drop~|fall~|fell|dip~|decrease~|decline~";
const SINCE = "on|from|since|over|against|vs|versus, compare~ to|with";
const movedSince = (when: string): string => `?(${UP}|${DOWN}) ?(${BY} <number> [percent] (${SINCE}) ${when})`;
const MOVED = movedSince(`last ${UNITS}`);

const FIGURE = `[the|our|my] [total|weekly|monthly] _ !(figure|number|metric|kpi|stat|total|result|week|month|quarter|change|compare|comparison|sheet|spreadsheet|how) ?(in|from|for|did|do|does|is|are|was|were|went|moved|changed|this|last|${AGAINST}, ${OVER})`;

function moving(way: string): ItemKind["fields"][string] {
  const by = (limit: string): string => `[go~] ${way} [by] ${limit} _ [percent] [${SINCE}]`;
  return {
    type: "number",
    cues: [
      { said: by("(more than, over)"), op: "gt", first: true },
      { said: by("[at least]"), op: "gte", first: true },
    ],
  };
}

const FIGURES: ItemKind = {
  noun: "comparison",
  plural: "comparisons",
  said: `?(${AGAINST}) ?(${EARLIER})`,
  line: "{{title}}\n{{text}}\n{{link}}",
  fields: {
    rise: moving(UP),
    fall: moving(DOWN),
    title: { type: "text" },
    text: { type: "text" },
    link: { type: "text", paths: ["url"], called: "link" },
  },
};

function spanWords([first, next]: Span): string {
  return [...new Set([first, next - 1])].map((day) => dateWords(day, false)).join(" – ");
}

function written(value: number, unit: string): string {
  const minimumFractionDigits = /[$£€]/.test(unit) && !Number.isInteger(value) ? 2 : 0;
  const digits = Math.abs(value).toLocaleString("en-US", { minimumFractionDigits, maximumFractionDigits: 2 });
  const sign = value < 0 ? "-" : "";
  return /^[$£€]?$/.test(unit) ? `${sign}${unit}${digits}` : `${sign}${digits}${unit === "%" ? "" : " "}${unit}`;
}

function changeWords(now: number, before: number, unit: string): string {
  if (now === before) return "unchanged";
  const size = Math.abs(now - before);
  const by =
    unit === "%"
      ? `${written(size, "")} point${written(size, "") === "1" ? "" : "s"} `
      : before > 0
        ? `${written(Math.round((size / before) * 1000) / 10, "%")} `
        : "";
  return `${now > before ? "up" : "down"} ${by}from ${written(before, unit)}`;
}

function sumOf(header: string, rows: RowItem[]): number | undefined {
  const counted = rows.filter((item) => asNumber(cellIn(item, header)) !== undefined);
  const sum = counted.reduce((total, item) => total + (asNumber(cellIn(item, header)) ?? 0), 0);
  const isShare = counted.some(({ values }) => unitOf(values[header] ?? "") === "%");
  return counted.length > 0 ? Number((isShare ? sum / counted.length : sum).toPrecision(14)) : undefined;
}

/** In percent. A period with no rows has fallen to nothing. */
function changeIn(header: string, periods: RowItem[][]): number {
  const [now = 0, before = 0] = periods.map((rows) => sumOf(header, rows));
  return before > 0 ? Number((((now - before) / before) * 100).toPrecision(12)) : 0;
}

function figureLine(header: string, periods: RowItem[][]): string {
  const counted = periods.map((rows) => rows.filter((item) => asNumber(cellIn(item, header)) !== undefined));
  const units = [...new Set(counted.flat().map(({ values }) => unitOf(values[header] ?? "")))].filter(Boolean);
  if (units.length > 1) return `• ${header}: not added up, as it mixes ${listOf(units.slice(0, 5))}`;
  const [unit = ""] = units;
  const [now, before] = counted.map((rows) => sumOf(header, rows));
  const name = unit === "%" && counted.some(({ length }) => length > 1) ? `${header} (average)` : header;
  if (now === undefined) return `• ${name}: no figure${before === undefined ? "" : ` (was ${written(before, unit)})`}`;
  return `• ${name}: ${written(now, unit)}, ${before === undefined ? "with no figure before" : changeWords(now, before, unit)}`;
}

export const comparePeriods = defineAction({
  name: "sheets.compare_periods",
  description: `Adds up ${MAX_FIGURES} columns at most, in up to 50,000 dated rows, for the last whole day, week, month or quarter and the one before. Percentages are averaged.`,
  wording: {
    gives: FIGURES,
    single: true,
    said: [
      `?(${AGAINST}) ... ?(${EARLIER})`,
      `?(last|this ${UNITS}, yesterday) ... ?(with|to|and) ?(${EARLIER})`,
      `?(this ${UNITS}) ... ?(${AGAINST}) ... ?(last ${UNITS})`,
      `?(compare~) ... ?(this ${UNITS}) ... ?(with|to|and) ?(last ${UNITS})`,
      `?(compare~ with|to|against, against|vs|versus) ?(last ${UNITS})`,
      OVER,
      MOVED,
      movedSince(EARLIER),
    ].join(", "),
    standsAlone: true,
    paraphrases: COMPARISON_PARAPHRASES,
    implies: `${SHEET}|figure|number|metric|kpi|stat|total|result|how|did|do|does|change~|moved|difference|percent|percentage|comparison|"%", ${AGAINST}, ${earlier("one")}`,
    inputs: {
      ...sheetInputs("Which sheet has the figures?"),
      figures: {
        type: "name",
        many: "list",
        isField: true,
        said: [
          "?(last|this|yesterday [week|month|quarter]) &<name>|<quote> _",
          "&<name>|<quote> _ ?((for|from|of) last|this|yesterday)",
          "?(last|this week|month|quarter, yesterday) [total] _ !(figure|number|metric|kpi|stat|total|result|compare~|week|month|quarter) ?(in|from|against|vs|versus|compare~|with|to|next|and)",
          `?(how [did|do|does|have|has], compare, change in, if|when|whenever) ${FIGURE}`,
          `^ ${FIGURE}`,
        ],
      },
      so_far: { cases: { [`?(this ${UNITS}), ${MOVED}`]: true } },
      period: {
        // Each takes only its own unit, so that “last week against the month before” leaves words to ask about.
        cases: Object.fromEntries([
          ...UNITS.split("|").map((unit) => [
            `[for|from|of] last|this ${unit} [so far], ?(${unit} over|on ${unit}, ${unit}-over-${unit}|${unit}-on-${unit}), ${earlier(unit)}`,
            unit,
          ]),
          [`[for|from|of] yesterday, ${earlier("day")}`, "day"],
        ]),
        ask: "Which should I compare with the one before it?",
        choices: ["Yesterday", "Last week", "Last month", "Last quarter"],
      },
      dated_by: { default: "date", isField: true },
    },
    example: "Every Monday at 9am send me last week's figures from the Metrics sheet against the week before",
  },
  input: z.object({
    ...placeInputs,
    date_order: dateOrderInput,
    period: z.enum(PERIODS).describe("the period: day, week (from Monday), month or quarter"),
    so_far: z.boolean().default(false).describe("whether to compare this period so far with as many days of the last"),
    dated_by: z.string().max(500).describe("the column that holds each row's date"),
    figures: z
      .array(z.string().max(500))
      .max(MAX_FIGURES)
      .optional()
      .describe("the columns to compare, if not all that hold numbers"),
  }),
  output: itemSchema.extend({ rise: z.number(), fall: z.number() }),
  ...SHEET_READ,
  gives: "comparison",
  preview: ({ period = "period", so_far, figures, dated_by = "", ...place }) =>
    `Add up ${figures ? listOf(figures.split(", ")) : "each column of numbers"} in ${describePlace(place)} for ${so_far === "true" ? `this ${period} so far and the same days of the last` : `the last whole ${period} and the one before`}, by the dates under ${quote(dated_by)}`,
  async run({ period, so_far, dated_by, figures, ...place }, account: GoogleAccount, call) {
    const { headers, items, more, url } = await rowsOf(account, call, place, MAX_ROWS);
    if (more)
      throw new ActionError(
        "refused",
        `I can compare up to ${count(MAX_ROWS, "row")}. Move older ones to another tab.`,
      );
    const dates = headerCalled(dated_by, headers);
    const today = Date.parse(todayIn(call.owner.timezone, call.now)) / DAY;
    const spans = spansOf(period, today, so_far);
    const { periods, undated } = rowsByDate(items, dates, spans);
    const within = periods.flat();
    const filled = (header: string): RowItem[] => within.filter((item) => cellIn(item, header) !== "");
    const broken = (header: string): RowItem[] =>
      filled(header).filter((item) => asNumber(cellIn(item, header)) === undefined);
    const columns =
      figures?.map((name) => headerCalled(name, headers)) ??
      headers.filter(
        (header) => header !== dates && !LABEL.test(header) && broken(header).length < filled(header).length,
      );
    const shown = columns.slice(0, MAX_FIGURES);
    const [now, before] = periods.map(({ length }) => count(length, "row"));
    const lines = [
      ...(within.length > 0 ? shown.map((header) => figureLine(header, periods)) : []),
      ...(columns.length > shown.length ? [`…and ${count(columns.length - shown.length, "more column")}`] : []),
      within.length > 0 ? `From ${now}, against ${before}.` : "No row is dated in either of them.",
      ...describeUnread(
        undated.map((item) => ({ item, header: dates })),
        DATES.fix,
      ),
      ...describeUnread(
        shown.flatMap((header) => broken(header).map((item) => ({ item, header }))),
        "Write it as a number.",
      ),
    ];
    const title = `${call.found("spreadsheet").label}, ${spans.map(spanWords).join(", against ")}:`;
    const changes = shown.map((header) => changeIn(header, periods));
    const item = toItem({ title, text: lines.join("\n"), url, kind: "comparison" });
    return { ...item, rise: Math.max(0, ...changes), fall: Math.abs(Math.min(0, ...changes)) };
  },
});
