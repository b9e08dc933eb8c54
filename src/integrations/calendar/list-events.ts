import { z } from "zod";
import { CALENDAR_ACCESS, type Calendar } from "../../calendar/calendar.js";
import { withClashes } from "../../calendar/clashes.js";
import { eventItemSchema, eventItems, spanOf } from "../../calendar/event-item.js";
import { MEETING } from "../../calendar/meeting-kind.js";
import { DAY_NAMES, momentIn } from "../../calendar/moments.js";
import { parseDuration } from "../../common/duration.js";
import { ActionError } from "../../common/errors.js";
import { asText } from "../../common/json.js";
import { readEnd } from "../../common/wall-clock.js";
import { capitalize } from "../../common/words.js";
import { defineAction, textInput } from "../../workflow/catalog/action.js";
import type { ItemKind } from "../../workflow/catalog/wording.js";
import { meetingRereading } from "./rereading.js";

const input = z.object({
  day: textInput(100).optional().describe("the day to list: today, tomorrow or a date"),
  from: textInput(100).optional().describe("the start of a longer period: a date, an instant, or a length of time ago"),
  to: textInput(100).optional().describe("the end of that period: its last day, an instant, or its length"),
  only: z.enum(["first", "last"]).optional().describe("just that one of the events that have a time of day"),
});

const PLANS = "meeting|calendar|agenda|schedule|diary|event|appointment";
/** "My Monday meeting" is one that goes by that name. */
const DAYS_PLANS = "meetings|calls|events|appointments|calendar|agenda|schedule|diary";
const CLASHING = "overlap~|clash~|conflict~|collide~|double-booked|double-booking, double booked|booking";

/** Only among the others of its day can a meeting be seen to clash. */
const LISTED: ItemKind = {
  ...MEETING,
  said: `${MEETING.said}, ?(double-booked|double-booking, double booked|booking), what is on &(today|tomorrow)`,
  fields: {
    ...MEETING.fields,
    clash: {
      type: "text",
      cues: [
        {
          said: `[i am] [two] (${CLASHING}) [with] [each other, one another, another]`,
          op: "empty",
          not: true,
          first: true,
        },
      ],
    },
  },
};

function periodOf({ day, from, to }: z.output<typeof input>, now: number, zone: string): [number, number] {
  if (day && (from || to)) throw new ActionError("refused", "Give either a day, or from and to, but not both.");
  const endOf = (date: string): number => readEnd(date, zone) + 1;
  if (!from && !to) {
    const { date } = momentIn(day || "today", now, zone);
    return [momentIn(date, now, zone).at, endOf(date)];
  }
  const ago = parseDuration(from ?? "");
  const start = ago === undefined ? momentIn(from || "now", now, zone).at : now - ago;
  const until = to || (ago === undefined ? momentIn("now", Math.max(start, now), zone).date : "now");
  const last = momentIn(until, parseDuration(until) === undefined ? now : start, zone);
  const end = last.wholeDay ? endOf(last.date) : last.at;
  if (end <= start) throw new ActionError("refused", "That period ends before it starts. Check from and to.");
  return [start, end];
}

function periodWords(day: string, from?: string, to?: string): string {
  const named = (words: string): string =>
    words.replace(/\w+day/, (word) => (DAY_NAMES.includes(word) ? capitalize(word) : word));
  if (!from && !to) return `for ${named(day)}`;
  const start = `from ${named(from ?? "now")}`;
  if (!to) return from === "now" ? "for the rest of today" : start;
  return parseDuration(to) === undefined ? `${start} to ${named(to)}` : `for ${to} ${start}`;
}

export const listEvents = defineAction({
  name: "calendar.list_events",
  description:
    "Lists up to 2,500 events of a day or a period, earliest first, leaving out declined and cancelled ones.",
  wording: [
    {
      gives: LISTED,
      heading: ({ day, only }) =>
        `${["tomorrow", ...DAY_NAMES].includes(asText(day)) ? capitalize(asText(day)) : "Today"}${only ? `, ${only}` : ""} on the calendar:`,
      morningUnless: "tomorrow|had|attended|recap|wrap-up|tonight, wrap up, next|following day",
      implies: "have|got [on], come~ up, upcoming|planned|scheduled|booked, look~ like, on my plate, day|morning|daily",
      inputs: {
        day: {
          cases: {
            "tomorrow, [the] next|following day": "tomorrow",
            ...Object.fromEntries(
              DAY_NAMES.map((day) => [`&<owner> ${day} &(${PLANS}), ?(my|our) ${day} &(${DAYS_PLANS})`, day]),
            ),
            "today, that day, for the day, this|my|the morning|afternoon|evening &(meetings|calendar|agenda|appointments|calls|events)":
              "today",
          },
        },
      },
      example: "Send me my agenda every weekday at 8am",
    },
    {
      alias: "calendar.list_week",
      gives: { ...LISTED, listed: ["date", "time", "clash", "location", "attendees"] },
      said: "?(meeting|calendar|agenda|schedule|event|call|appointment) ... ([the] this|coming|upcoming|the, the next) week [ahead], ([the] this|coming|upcoming|the, the next) week ?(meeting|calendar|agenda|schedule|event|call|appointment), [my|the] week s ?(meeting|calendar|agenda|schedule|event|call), this week on|in my ?(calendar|agenda|schedule), week ahead, my week, [the] next|coming 7|seven days",
      unless: `(${PLANS}) [for] !the next week, !the next week [s] (${PLANS})`,
      fixed: { from: "today", to: "7 days" },
      heading: "The next seven days on the calendar:",
      implies: "have|got [on], come~ up, upcoming|planned|scheduled|booked, look~ like",
    },
    {
      alias: "calendar.list_next_week",
      gives: { ...LISTED, listed: ["date", "time", "clash", "location", "attendees"] },
      said: `?(${PLANS}) [for] next week, next week [s] ?(${PLANS}), next week on|in my ?(${PLANS})`,
      fixed: { from: "next monday", to: "7 days" },
      heading: "Next week on the calendar:",
    },
    {
      alias: "calendar.list_rest",
      gives: LISTED,
      said: `[the] (rest of today|(my|the day), afternoon) [s] ?(${PLANS})`,
      standsAlone: true,
      fixed: { from: "now" },
      heading: "The rest of today on the calendar:",
      unless: "tomorrow",
    },
    {
      alias: "calendar.list_weekend",
      gives: { ...LISTED, listed: ["date", "time", "clash", "location", "attendees"] },
      said: `?(${PLANS}) for|over [the] [this|coming] weekend, ?(${PLANS}) this weekend, the|this|my weekend [s] ?(${PLANS})`,
      fixed: { from: "saturday", to: "2 days" },
      heading: "The weekend on the calendar:",
    },
  ],
  input,
  output: z.object({ items: z.array(eventItemSchema), count: z.int(), more: z.boolean().optional() }),
  risk: "read",
  scopes: [CALENDAR_ACCESS.read],
  gives: "event",
  rereads: meetingRereading("date"),
  preview: ({ day = "today", from, to, only }) =>
    `Read ${only ? `the ${only} timed event on ` : ""}your calendar ${periodWords(day, from, to)}`,
  async run(period, calendar: Calendar, { owner, now, signal }) {
    const [from, to] = periodOf(period, now, owner.timezone);
    const { events, more } = await calendar.between(from, to, signal);
    // A provider places all-day events in the calendar's zone, which need not be the owner's.
    const within = events.filter((event) => {
      const { start, end } = spanOf(event, owner.timezone);
      return start < to && end > from;
    });
    const all = withClashes(await eventItems(within, owner));
    const timed = all.filter(({ all_day }) => !all_day);
    const items = period.only ? (period.only === "first" ? timed.slice(0, 1) : timed.slice(-1)) : all;
    return { items, count: items.length, ...(more && { more }) };
  },
});
