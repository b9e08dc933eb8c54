import { z } from "zod";
import { CALENDAR_ACCESS, type Calendar, everyEventBetween } from "../../calendar/calendar.js";
import { EXAMPLE_MEETING, eventItem, eventItemSchema, spanOf } from "../../calendar/event-item.js";
import { MEETING, narrowMeetings } from "../../calendar/meeting-kind.js";
import { DAY, SECOND } from "../../common/duration.js";
import { defineEventSource, type SourceEvent, type Watch } from "../../workflow/catalog/event-source.js";
import { cursorSchema, isWanted, meetingFilter, meetingWords } from "./meeting-filter.js";

const RECENT_DAYS = 3;
const CATCH_UP_DAYS = 7;
const MAX_CATCH_UP_MS = CATCH_UP_DAYS * DAY;
const MAX_REMEMBERED = 500;
const NOTES = /\b(notes|minutes|gemini)\b/i;
const TRANSCRIPT = /\btranscript/i;

/** The documents of meetings that have ended, earliest meeting first, and within a meeting the notes first. */
async function documents(
  filter: z.output<typeof meetingFilter>,
  calendar: Calendar,
  lastLook: number,
  { now, since, owner, signal }: Watch,
): Promise<SourceEvent[]> {
  const from = Math.max(Math.min(lastLook, now), now - MAX_CATCH_UP_MS, since) - RECENT_DAYS * DAY;
  if (from >= now - SECOND) return [];
  const found: SourceEvent[] = [];
  for (const event of await everyEventBetween(calendar, from, now, signal)) {
    const { end } = spanOf(event, owner.timezone);
    if (!isWanted(event, filter, owner) || end > now) continue;
    const docs = event.files.filter(({ isDocument }) => isDocument);
    const named = new Set([NOTES, TRANSCRIPT].flatMap((kind) => docs.filter(({ title }) => kind.test(title))));
    for (const { id: revision, url, title } of named) {
      const item = { ...(await eventItem(event, owner)), revision, notes_url: url, notes_title: title };
      found.push({ key: `${event.id}/${revision}`, item, mark: `drive:${revision}`, dueAt: end + RECENT_DAYS * DAY });
    }
  }
  return found;
}

export const notesReady = defineEventSource({
  name: "calendar.notes_ready",
  description: `A notes or transcript document is attached to a meeting that ended in the last ${RECENT_DAYS} days.`,
  wording: {
    gives: {
      ...MEETING,
      line: "Notes of {{title}}: {{notes}}",
      fields: {
        notes: { type: "text", paths: ["notes_url"], called: "[notes] link|url, notes|transcript [link]" },
        ...MEETING.fields,
      },
    },
    said: "[meeting] notes|transcript ... ($be|become ready|attached|available|added, land|arrive|appear), meeting|call notes|transcript, notes|transcript ?(of|from|for) ... ?(meeting|call)",
    standsAlone: true,
    implies: "become|ready|attached|available|doc|document|after",
    narrow: narrowMeetings,
    example: "When the notes of a meeting are ready, post the link in #team",
  },
  input: meetingFilter,
  output: eventItemSchema.extend({ notes_url: z.string().describe("the document's link"), notes_title: z.string() }),
  scopes: [CALENDAR_ACCESS.read],
  gives: "meeting",
  goesByClock: true,
  preview: (shown) => `Whenever the notes of ${meetingWords(shown)} are ready`,
  example: {
    ...EXAMPLE_MEETING,
    notes_url: "https://docs.google.com/document/d/example/edit",
    notes_title: "Notes: Renewal call",
  },
  async poll(filter, calendar: Calendar, watch, saved) {
    const earlier = saved === undefined ? undefined : cursorSchema.parse(saved);
    const found = await documents(filter, calendar, earlier?.at ?? watch.since, watch);
    const fresh = earlier ? found.filter(({ key }) => !earlier.known.includes(key)) : [];
    // Notes and a transcript that appear together are one happening.
    const events = fresh.filter(({ item }, index) => fresh[index - 1]?.item.id !== item.id);
    const skipped =
      earlier && watch.now - earlier.at > MAX_CATCH_UP_MS
        ? `I couldn't check your calendar for over ${CATCH_UP_DAYS} days. Look for the notes of meetings before that yourself.`
        : undefined;
    // What has left the window is remembered for a while, since a clock that goes back brings it in again.
    const keys = new Set(found.map(({ key }) => key));
    const past = (earlier?.known ?? []).filter((key) => !keys.has(key)).slice(-MAX_REMEMBERED);
    return { events, cursor: { at: watch.now, known: [...past, ...keys] }, ...(skipped && { skipped }) };
  },
  async sample(filter, calendar, watch) {
    const found = await documents(filter, calendar, 0, watch);
    return found.find(({ item }) => item.id === found.at(-1)?.item.id)?.item;
  },
});
