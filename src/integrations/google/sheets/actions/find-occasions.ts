import { z } from "zod";
import { DATES, todayIn } from "../../../../common/dates.js";
import { DAY } from "../../../../common/duration.js";
import { ActionError } from "../../../../common/errors.js";
import { called, count, oneLine } from "../../../../common/words.js";
import { dayFrom, dayOf, mondayOf, partsOf } from "../../../../schedule/calendar.js";
import { dateWords } from "../../../../schedule/phrases.js";
import { defineAction } from "../../../../workflow/catalog/action.js";
import type { ItemKind } from "../../../../workflow/catalog/wording.js";
import { itemSchema, toItem } from "../../../../workflow/item.js";
import type { GoogleAccount } from "../../accounts.js";
import { describePlace, placeInputs } from "../api.js";
import { dateOrderInput, habitOf, monthIn, readingsOf } from "../date-order.js";
import { OCCASION_PARAPHRASES } from "../paraphrases.js";
import { SHEET, sheetInputs } from "../row-kind.js";
import { cellIn, describeUnread, headerCalled, type RowItem, rowsOf } from "../rows.js";
import { SHEET_READ } from "./read-traits.js";

const MAX_ROWS = 5000;
const MAX_SKIPPED_DAYS = 6;
const BIRTHDAY = "birthday|bday";
const ANNIVERSARY = "[work|job|company] anniversary|workiversary";
const BY_COLUMN = "(from|in|using|by|under, based on, going by) [the] &<name>|<quote> _ [date] column";
const BY_DATE = "(using|by, based on, going by) [the|their] &(<name> [<word>] date) _ [date] [column]";

const OCCASION: ItemKind = {
  noun: "occasion",
  plural: "birthdays and anniversaries",
  said: `${BIRTHDAY}, ${ANNIVERSARY}`,
  line: "{{title}}",
  fields: {
    title: { type: "text" },
    person: { type: "text", called: "name|person" },
    date: { type: "text", called: "date" },
  },
};

type Yearly = { year: number | undefined; month: number; date: number };

/** Undefined unless there is just one way to read it. */
function yearlyDate(cell: number | string, habit: number | undefined): Yearly | undefined {
  const { whole, readings } = readingsOf(cell);
  const [first, second] = habit === undefined ? readings : [readings[habit] ?? readings[1 - habit]];
  const wall = first ?? second;
  if (wall === undefined || (second ?? wall) !== wall) return undefined;
  return { ...partsOf(dayOf(wall)), ...(!whole && { year: undefined }) };
}

/** 29 February is kept on the 28th in other years. */
function nextAfter({ month, date }: Yearly, first: number): number {
  const inYear = (year: number): number => Math.min(dayFrom(year, month, date), dayFrom(year, month + 1, 1) - 1);
  const { year } = partsOf(first);
  return inYear(year) >= first ? inYear(year) : inYear(year + 1);
}

/** A column such as "Date" or "Married" may as well hold weddings. */
function workIn(header: string): string {
  return /start|hire|join|work|job|employ/i.test(header) ? "work " : "";
}

function personIn({ values }: RowItem): string {
  const under = (name: RegExp): string | undefined => Object.entries(values).find(([header]) => name.test(header))?.[1];
  const parts = [under(/^(first|given) ?name$/i), under(/^((last|family) ?|sur)name$/i)].join(" ").trim();
  const named = under(/^((full|employee|preferred) )?name$/i) || parts || under(/^(person|employee|who)$/i);
  return oneLine(named || (Object.values(values).find((cell) => /\p{L}/u.test(cell)) ?? "Someone"), 100);
}

const input = z.object({
  ...placeInputs,
  date_order: dateOrderInput,
  birthdays: z.string().max(500).optional().describe("the column that holds dates of birth"),
  anniversaries: z.string().max(500).optional().describe("the column that holds the dates on which people started"),
  period: z.enum(["day", "week", "next week", "month", "next month"]).default("day").describe("the days to look at"),
  within_days: z.int().min(0).max(364).optional().describe("how many more days to look at, in place of a period"),
  last_run: z
    .string()
    .max(40)
    .optional()
    .describe("when it last ran, so that a look at one day also covers up to six that were skipped"),
  days_ahead: z.int().min(0).max(364).default(0).describe("how many days from today to start"),
});

function daysOf(
  { period, within_days, days_ahead }: z.output<typeof input>,
  today: number,
  skipped: number,
): [number, number] {
  const first = today + days_ahead;
  const { year, month } = partsOf(first);
  if (within_days !== undefined) return [first, first + within_days];
  if (period === "day") return [first - skipped, first];
  if (period === "week") return [first, first + 6];
  if (period === "next week") return [mondayOf(first) + 7, mondayOf(first) + 13];
  const end = (ahead: number): number => dayFrom(year, month + ahead, 1) - 1;
  return period === "month" ? [first, end(1)] : [end(1) + 1, end(2)];
}

const PERIOD_WORDS: Record<string, string> = {
  week: "in the next seven days",
  "next week": "next week",
  month: "in the rest of this month",
  "next month": "next month",
};

export const findOccasions = defineAction({
  name: "sheets.find_occasions",
  description:
    "Finds the birthdays and work anniversaries of a day or a period in up to 5,000 rows. It never tells an age.",
  wording: {
    gives: OCCASION,
    said: [
      `?(${OCCASION.said}) ... ?(from|in|using|of|on) ... ?(${SHEET}|<spreadsheet>)`,
      `?(${SHEET}|<spreadsheet>) ... ?(${OCCASION.said})`,
      // With no sheet in sight, one person's birthday is only what a reminder is about.
      `?(whose|anyone|anybody|someone|upcoming|team|today|week|month, people|everyone [a] happy) ?(${OCCASION.said})`,
    ].join(", "),
    standsAlone: true,
    daily: true,
    paraphrases: OCCASION_PARAPHRASES,
    fixed: { last_run: { $ref: "run.last_success_at", default: "" } },
    heading: "To celebrate:",
    implies: `${SHEET}|row|listed|where|whose|who|anyone|anybody|someone|somebody|people|person|everyone|team|staff|employee|colleague|teammate|using|happy|celebrate~|fall~|today, [the] dates are, it is, has|have|having [a|an|their]`,
    inputs: {
      ...sheetInputs("Which sheet has the dates?"),
      birthdays: {
        type: "name",
        said: `?(${BIRTHDAY}) [?(in|to <channel>)] ${BY_COLUMN}`,
        cases: { [`?(${BIRTHDAY})`]: "birthday" },
        isField: true,
      },
      anniversaries: {
        type: "name",
        said: [`?(${ANNIVERSARY}) [?(in|to <channel>)] ${BY_COLUMN}`, `?(${ANNIVERSARY}) ... ${BY_DATE}`],
        cases: { [`?(${ANNIVERSARY})`]: "anniversary" },
        isField: true,
      },
      days_ahead: {
        type: "days",
        said: "_ (before|ahead|early, in advance) [of], _ away",
        cases: { "tomorrow, the day before": 1 },
      },
      within_days: { type: "days", said: "[upcoming, come~ up] within|in|over|for [the] [next|coming] _" },
      period: {
        cases: {
          "?today, on the|their [big|actual|very] day [itself] &($, <comma>|<stop>|in|from|using|at)": "day",
          "[upcoming, come~ up] [in|for] next week": "next week",
          "[upcoming, come~ up] [in|for] next month": "next month",
          "[upcoming, come~ up] [in|for] this|that|the [coming] month": "month",
          "[upcoming, come~ up] [in|for] this|that|the [coming] week [ahead], upcoming, come~ up": "week",
        },
      },
    },
    example: "Every day at 9am post today's birthdays and work anniversaries from the People sheet in #team",
  },
  input,
  output: z.object({
    items: z.array(itemSchema.extend({ person: z.string(), date: z.string() })),
    count: z.int(),
    more: z.boolean(),
  }),
  ...SHEET_READ,
  gives: "occasion",
  preview({ birthdays, anniversaries, period = "day", within_days, days_ahead, ...place }) {
    const kinds = [
      birthdays && `birthdays (by “${birthdays}”)`,
      anniversaries && `${workIn(String(anniversaries))}anniversaries (by “${anniversaries}”)`,
    ];
    const ahead = Number(days_ahead) > 0 ? `${count(Number(days_ahead), "day")} from today` : undefined;
    const span = within_days ? `in the next ${count(Number(within_days), "day")}` : PERIOD_WORDS[period];
    const when = span ? `${span}${ahead ? `, counted from ${ahead}` : ""}` : (ahead ?? "today");
    return `Find the ${kinds.filter(Boolean).join(" and ")} in ${describePlace(place)} that fall ${when}`;
  },
  async run(given, account: GoogleAccount, call) {
    if (!given.birthdays && !given.anniversaries)
      throw new ActionError("refused", "Name the column of birthdays, of anniversaries, or both.");
    const { headers, items: rows, more } = await rowsOf(account, call, given, MAX_ROWS);
    const today = Date.parse(todayIn(call.owner.timezone, call.now)) / DAY;
    const ran = Date.parse(given.last_run ?? "");
    const gap = Number.isNaN(ran) ? 0 : today - Date.parse(todayIn(call.owner.timezone, ran)) / DAY - 1;
    const [first, last] = daysOf(given, today, Math.min(Math.max(gap, 0), MAX_SKIPPED_DAYS));
    const unread: { item: RowItem; header: string }[] = [];
    const found = (["birthdays", "anniversaries"] as const).flatMap((sort) => {
      const name = given[sort];
      if (!name) return [];
      const header = headerCalled(name, headers);
      const dated = rows.filter((item) => cellIn(item, header) !== "");
      const habit = habitOf(
        dated.map((item) => cellIn(item, header)),
        given.date_order,
      );
      return dated.flatMap((item) => {
        // A month alone has no day to celebrate on.
        const since = monthIn(item.values[header] ?? "") ? undefined : yearlyDate(cellIn(item, header), habit);
        if (!since) unread.push({ item, header });
        const day = since ? nextAfter(since, first) : Infinity;
        const years = sort === "anniversaries" && since?.year ? partsOf(day).year - since.year : undefined;
        if (day > last || (years ?? 1) < 1) return [];
        const what =
          sort === "birthdays"
            ? "birthday"
            : `${workIn(header)}anniversary${years ? ` (${count(years, "year")})` : ""}`;
        const [person, date] = [personIn(item), dateWords(day, false)];
        const title = `${person}'s ${what} ${day < today ? "was" : "is"} ${day === today ? "today" : `on ${date}`}`;
        // The rest of the row, and a link to it, are not for those who hear of the day.
        const id = `${item.id}-${sort}`;
        return [{ day, item: { ...toItem({ id, revision: String(day), title }), kind: "occasion", person, date } }];
      });
    });
    const [complaint = ""] = describeUnread(unread, DATES.fix);
    if (complaint !== ((await call.recall("unread")) ?? "")) {
      call.remember("unread", complaint);
      if (complaint) call.tellOwner(`${called(call.workflow.name)}: ${complaint}`);
    }
    const items = found.sort((a, b) => a.day - b.day).map(({ item }) => item);
    return { items, count: items.length, more };
  },
});
