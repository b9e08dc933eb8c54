import { z } from "zod";
import { CALENDAR_ACCESS, type Calendar, type CalendarEvent, everyEventBetween } from "../../calendar/calendar.js";
import { EXAMPLE_MEETING, eventItem, eventItemSchema, eventItems, spanOf } from "../../calendar/event-item.js";
import { MEETING, narrowMeetings } from "../../calendar/meeting-kind.js";
import { DAY, describeDuration, HOUR, MINUTE, SECOND } from "../../common/duration.js";
import { count } from "../../common/words.js";
import { defineEventSource, type Watch } from "../../workflow/catalog/event-source.js";
import { cursorSchema, isWanted, meetingFilter, meetingWords } from "./meeting-filter.js";
import { meetingRereading } from "./rereading.js";

const DEFAULT_MINUTES = 15;
const WEEK = 7 * DAY;
const SHORTEST_MEETING_MS = 5 * MINUTE;
const minutes = z
  .int()
  .min(0)
  .max(WEEK / MINUTE)
  .optional();

const input = meetingFilter
  .extend({
    minutes_before: minutes.describe(`how many minutes before the start (${DEFAULT_MINUTES} if neither is given)`),
    minutes_after: minutes.describe("how many minutes after the end"),
  })
  .refine(
    (params) => params.minutes_before === undefined || params.minutes_after === undefined,
    "Choose minutes before or minutes after, not both.",
  );

/** Only meetings that have not ended are listed, so downtime brings no stale brief. */
async function starting(
  calendar: Calendar,
  lead: number,
  { now, since, owner, signal }: Watch,
): Promise<CalendarEvent[]> {
  return (await everyEventBetween(calendar, now, now + lead + SECOND, signal)).filter((event) => {
    const { start } = spanOf(event, owner.timezone);
    const atShortNotice = start > since && (event.updatedAt ?? 0) > since;
    return start - lead <= now && (start - lead >= since || atShortNotice);
  });
}

async function ended(
  calendar: Calendar,
  delay: number,
  lastLook: number,
  { now, since, owner, signal }: Watch,
): Promise<CalendarEvent[]> {
  if (now < since) return [];
  const from = Math.max(since, Math.min(lastLook, now) - HOUR, now - WEEK) - delay;
  const events = await everyEventBetween(calendar, from, now - delay + SECOND, signal);
  return events.filter((event) => spanOf(event, owner.timezone).end + delay <= now);
}

/** Meetings that came due while nothing was looking, and that are now too long past to fire for. */
async function passedBy(
  calendar: Calendar,
  delay: number | undefined,
  lastLook: number,
  { now, owner, signal }: Watch,
): Promise<CalendarEvent[]> {
  const [from, to] = delay === undefined ? [lastLook, now] : [lastLook - delay, now - WEEK - delay];
  if (to - from < SHORTEST_MEETING_MS) return [];
  const { events } = await calendar.between(from, to, signal);
  return events.filter((event) => {
    const { start, end } = spanOf(event, owner.timezone);
    return end <= to && (delay !== undefined || start > from);
  });
}

export const meeting = defineEventSource({
  name: "calendar.meeting",
  description:
    "A meeting is about to start, or has ended. All-day events, declined ones and blocks with nobody else never count.",
  wording: [
    {
      gives: MEETING,
      said: "before|ahead|prior, about to start|begin, start~|begin~, come~ up",
      implies: "start~|begin~, before|ahead|prior, in advance",
      inputs: {
        minutes_before: {
          type: "minutes",
          said: "_ ?(before|ahead|prior|early|beforehand, in advance), in _",
          cases: { "?(when|as) ... ?(start|begin) $": 0 },
          default: 15,
          note: "You didn't say how long before, so it comes 15 minutes ahead.",
        },
      },
      narrow: narrowMeetings,
      example: "5 minutes before each meeting, send me its link",
    },
    {
      alias: "calendar.meeting_ended",
      gives: MEETING,
      said: "after|following, end~|finish~|completed, wrap~ [up], $be over|done",
      implies: "after|end~|finish~, $be over|done",
      inputs: { minutes_after: { type: "minutes", said: "_ ?(after|later)", default: 0 } },
      narrow: narrowMeetings,
    },
  ],
  input,
  output: eventItemSchema,
  scopes: [CALENDAR_ACCESS.read],
  gives: "meeting",
  goesByClock: true,
  rereads: meetingRereading("start"),
  preview(shown) {
    const [amount, side, verb] =
      shown.minutes_after === undefined
        ? [shown.minutes_before ?? `${DEFAULT_MINUTES}`, "before", "starts"]
        : [shown.minutes_after, "after", "ends"];
    const length = Number(amount) > 90 ? describeDuration(Number(amount) * MINUTE) : count(Number(amount), "minute");
    const when = amount === "0" ? "Whenever" : `${length} ${side}`;
    return `${when} ${meetingWords(shown)} ${verb}`;
  },
  example: EXAMPLE_MEETING,
  async poll(params, calendar: Calendar, watch, saved) {
    if (saved === undefined) return { events: [], cursor: { at: watch.since, known: [] } };
    const { at, known } = cursorSchema.parse(saved);
    const { minutes_before = DEFAULT_MINUTES, minutes_after } = params;
    const due = await (minutes_after === undefined
      ? starting(calendar, minutes_before * MINUTE, watch)
      : ended(calendar, minutes_after * MINUTE, at, watch));
    const wanted = due.filter((event) => isWanted(event, params, watch.owner));
    const items = await eventItems(wanted, watch.owner);
    const delay = minutes_after === undefined ? undefined : minutes_after * MINUTE;
    // The start is part of the key, so a moved meeting fires again for its new time.
    const events = items.map((item, index) => {
      const { start, end } = spanOf(wanted[index] as CalendarEvent, watch.owner.timezone);
      return { key: `${item.id}/${item.revision}`, item, dueAt: delay === undefined ? start : end + delay };
    });
    const missed = (await passedBy(calendar, delay, at, watch)).filter(
      (event) => isWanted(event, params, watch.owner) && !known.some((key) => key.startsWith(`${event.id}/`)),
    );
    return {
      ...(missed.length > 0 && {
        skipped: `I couldn't check your calendar for a while, and it is too late now for ${count(missed.length, "meeting")}.`,
      }),
      events: events.filter(({ key }) => !known.includes(key)),
      cursor: { at: watch.now, known: events.map(({ key }) => key) },
    };
  },
  async sample(params, calendar, { now, owner, signal }) {
    const looksBack = params.minutes_after !== undefined;
    const from = looksBack ? now - WEEK : now;
    const wanted = (await calendar.between(from, from + WEEK, signal)).events.filter((event) =>
      isWanted(event, params, owner),
    );
    const event = looksBack ? wanted.findLast((candidate) => spanOf(candidate, owner.timezone).end <= now) : wanted[0];
    return event && eventItem(event, owner);
  },
});
